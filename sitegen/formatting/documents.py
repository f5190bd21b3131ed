"""Convert a page or a review from Markdown to well-formed HTML, with all scripts removed."""

import re
from collections import Counter
from collections.abc import Callable
from html import escape, unescape

import nh3

from sitegen.formatting.characters import one_line

AttributeFilter = Callable[[str, str, str], str | None]  # tag, attribute and value; None drops it

# Python-Markdown's time grows with the number of marks, and with that number times the length of
# the text. Past either limit a text is shown as it was typed.
MOST_MARKS = 20_000
_MOST_MARKS_TIMES_LENGTH = 2_000_000_000
_PAGE_ALLOWANCE = 2  # A page may have this many times more, but its quotation marks count too.
_MARKS = "\n[<*_`~\\&"

_MORE_TAGS = {"big", "main", "picture", "section", "tfoot"}
_ITEM_NUMBER = re.compile(r'<li>(\s*+<p>)?<data value="((\d++)[.)])" />')
_EMPTY_PARAGRAPH = re.compile(r"<p>\s*+</p>\n?")
_HEADING = re.compile(r"<(h[1-6])>((?:(?!<h[1-6]).)*?)(?: \{#([\w-]++)\})?</\1>", re.S)


def render(markdown: str, *, is_review: bool = False) -> str:
    """Convert a page or a review from Markdown to safe HTML. Links stay as they were written."""
    from sitegen.formatting.parser import to_html

    marks = sum(map(markdown.count, _MARKS))
    if not is_review:
        marks = (marks + sum(map(markdown.count, "\"'|"))) // _PAGE_ALLOWANCE
    if marks > MOST_MARKS or marks * len(markdown) > _MOST_MARKS_TIMES_LENGTH:
        return _as_typed(markdown)
    try:
        html = to_html(markdown, is_review=is_review)
    except RecursionError:  # from quotations or lists that are nested hundreds deep
        return _as_typed(markdown)
    html = _ITEM_NUMBER.sub(_numbered_item, html)
    html = html.replace('<div class="footnote">', '<div class="footnotes">')
    return _with_heading_ids(_EMPTY_PARAGRAPH.sub("", sanitise(html)))


def sanitise(html: str, attribute_filter: AttributeFilter | None = None) -> str:
    """Remove scripts, frames and every inline style but a table cell's alignment."""
    attributes = nh3.ALLOWED_ATTRIBUTES | {"*": {"class", "id", "lang", "title"}}
    attributes |= {cell: attributes[cell] | {"style"} for cell in ("td", "th")}
    attributes |= {"li": {"value", "data-number"}, "details": {"open"}}
    return nh3.clean(
        html,
        tags=nh3.ALLOWED_TAGS | _MORE_TAGS,
        clean_content_tags={"script", "style", "iframe"},
        attributes=attributes,
        attribute_filter=attribute_filter,
        filter_style_properties={"text-align"},
        link_rel=None,
        set_tag_attribute_values={"table": {"tabindex": "0"}},  # so that keys can scroll a wide one
    )


def _as_typed(markdown: str) -> str:
    return "".join(f"<p>{escape(part, quote=False)}</p>" for part in markdown.split("\n\n"))


def _numbered_item(item: re.Match[str]) -> str:
    """Return an <li> tag with the number that the writer typed, so that a list can go 3, 2, 1.

    If every item was typed as "1.", the browser is left to number the items 1, 2, 3.
    """
    value = "" if item[3] == "1" and not _follows_two(item) else f' value="{item[3]}"'
    return f'<li data-number="{item[2]}"{value}>{item[1] or ""}'


def _follows_two(item: re.Match[str]) -> bool:
    marker = '<data value="'
    previous = item.string.rfind(marker, 0, item.start())
    return previous >= 0 and item.string.startswith(("2.", "2)"), previous + len(marker))


def _with_heading_ids(html: str) -> str:
    """Give each heading the id that GitHub and Hugo would, or the one written as {#id} after it."""
    uses: Counter[str] = Counter()

    def with_id(heading: re.Match[str]) -> str:
        tag, inner, own_id = heading.groups()
        words = one_line(unescape(re.sub("<[^>]*+>", "", inner))).lower()
        name = own_id or re.sub(r"[^\w-]", "", words.replace(" ", "-")) or "section"
        repeat = f"-{uses[name]}" if uses[name] else ""
        uses[name] += 1
        return f'<{tag} id="{name}{repeat}">{inner}</{tag}>'

    return _HEADING.sub(with_id, html)
