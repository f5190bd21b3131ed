"""Markdown as people write it, as HTML that can run nothing."""

import re
from collections.abc import Callable
from functools import cache
from html import escape
from typing import TYPE_CHECKING

from markupsafe import Markup

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_inline import StateInline

AttributeFilter = Callable[[str, str, str], str | None]  # tag, attribute and value; None drops it

_EMBEDS = {"audio", "body", "font", "html", "iframe", "script", "spoiler", "style", "video"}
_TAGS = {"big", "main", "picture", "section", "tfoot"}
_BARE_TAG = re.compile(r"<([a-zA-Z][\w-]*+)([^<>=/]*+)>")
_MASKED_LETTERS = re.compile(r"(?<=\w)\*++(?=\w)")


def parse(markdown: str, *, prose: bool = False) -> str:
    """Return HTML that is not yet safe.

    `prose` was not always typed as Markdown, so an indent or the stars of "f**k" mean nothing.
    """
    import nh3

    html: str = _parser(prose).render(markdown)
    known = nh3.ALLOWED_TAGS | _TAGS | _EMBEDS | set(re.findall(r"</([\w-]+)", html.lower()))

    def unless_words(tag: re.Match[str]) -> str:
        """Keep "<Parasite>" and "x <a and b> y", which a sanitiser would take for tags."""
        is_tag = tag[1].lower() in known and (not tag[2].strip() or f"</{tag[1]}>" in html)
        return tag[0] if is_tag else escape(tag[0])

    return _BARE_TAG.sub(unless_words, html)


def sanitise(html: str, attribute_filter: AttributeFilter) -> Markup:
    """Remove scripts, frames and every inline style but a table cell's alignment."""
    import nh3

    attributes = nh3.ALLOWED_ATTRIBUTES | {"*": {"class", "id", "lang", "title"}}
    attributes |= {cell: attributes[cell] | {"style"} for cell in ("td", "th")}
    clean = nh3.clean(
        html,
        tags=nh3.ALLOWED_TAGS | _TAGS,
        attributes=attributes,
        attribute_filter=attribute_filter,
        filter_style_properties={"text-align"},
        link_rel=None,
        set_tag_attribute_values={"table": {"tabindex": "0"}},  # so that keys can scroll a wide one
    )
    return Markup(clean)


def lower_headings(html: str, top: int) -> str:
    """Move all headings down alike, so that none is above the level `top`."""
    shift = top - min([top, *map(int, re.findall(r"<h([1-6])\b", html, re.I))])
    return re.sub(r"<(/?)[hH]([1-6])\b", lambda h: f"<{h[1]}h{min(6, int(h[2]) + shift)}", html)


@cache
def _parser(prose: bool) -> "MarkdownIt":
    from markdown_it import MarkdownIt
    from mdit_py_plugins.anchors import anchors_plugin
    from mdit_py_plugins.deflist import deflist_plugin
    from mdit_py_plugins.footnote import footnote_plugin

    parser = MarkdownIt("js-default", {"html": True, "typographer": True})
    parser.validateLink = lambda url: True  # type: ignore[method-assign]  # the sanitiser decides
    parser.use(footnote_plugin).use(deflist_plugin)
    if prose:
        parser.disable(["code", "replacements"])
        parser.inline.ruler.before("emphasis", "masked_letters", _masked_letters)
    else:
        parser.use(anchors_plugin, max_level=6)
    return parser


def _masked_letters(state: "StateInline", silent: bool) -> bool:
    stars = _MASKED_LETTERS.match(state.src, state.pos)
    if stars:
        state.pending += "" if silent else stars[0]
        state.pos = stars.end()
    return bool(stars)
