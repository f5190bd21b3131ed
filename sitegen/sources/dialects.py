"""Translate the syntax of Hugo, Jekyll, Pelican, WordPress and Obsidian into plain Markdown."""

import re
from itertools import zip_longest

from sitegen.formatting.syntax import may_have_markup, replace_outside_code
from sitegen.sources.media import with_standard_media

_QUOTE_TAG = re.compile(r"<(/?)(?i:blockquote)(?:\s[^<>]*+)?>")
_PARAGRAPH_END = re.compile(r"\n[ \t]*+\n|<br|</p>", re.I)
# Code that only the original blog could run: scripts, queries, shortcodes and template tags.
_PROGRAM = re.compile(
    r"<(script|style)\b(?:(?!<\1).)*?</\1>|```(?:dataview|query|base).*?(?:```|\Z)"
    r"|\{\{[<%][^{}]*+\}\}|\{\{ ?(?:site|page)\.[^{}]*+\}\}|\{%-? ?[a-z][^{}]*%\}|\{:[ .#][^{}]*+\}"
    r"|(?<=\()\{(?:static|attach|filename)\}|__GHOST_URL__",
    re.I | re.S,
)
# A shortcode is a blog's own tag, such as [quote] in WordPress or {{< details >}} in Hugo. These
# make a quotation or a fold, which is text that stays hidden until the reader clicks it.
_FOLD_OR_QUOTE = re.compile(
    r"(?:\[|(?P<braces>\{\{[<%] ?|\{%-? ?))(?P<closing>/ ?|end)?"
    r"(?P<name>(?:su_)?spoilers?|details|collaps(?:e|ible)|expand|accordion|toggle|(?:block)?quote)"
    r"(?P<arguments>(?(braces)\b[^{}]*+\}\}?|(?:(?:=| \w++=)[^\[\]{}]*+\]|\](?![(\[]))))",
    re.I,
)
_SHORTCODE = re.compile(r"\[/?([a-z][\w-]*+)( \w++=[^\[\]]*+|[ =]https?://[^\[\]]*+)?\](?!\()")
_CLOSING_SHORTCODE = re.compile(r"\[/([\w-]++)\]")
_REFERENCE = re.compile(  # to another post, in Hugo, Jekyll and Zola
    r"\{\{[<%] ?(?:rel)?ref +(?:path=)?[\"'`]?([^\"'`{}\s]++)[^{}]*+\}\}"
    r"|\{%-? ?(?:post_url|link) +([^{}\s]+?) ?-?%\}|\{\{ ?[\"']([^\"'{}]*+)[\"'] ?\|[^{}]*+\}\}"
)
_LINK_TO_NOWHERE = re.compile(r"(?<!!)\[([^\[\]]*+)\]\(\)")
_EMBEDDED_NOTE = re.compile(r"!\[\[[^\[\]]*+\]\]")
_CALLOUT = re.compile(r"^> ?\[!([\w-]++)\]([-+]?)(.*+)((?:\n>.*+)*+)", re.M)
_HIGHLIGHT = re.compile(r"(?<![\w=])==(?=\w)([^=\n]++)(?<=\S)==(?!=)")
_BLOCK_ID = re.compile(r" \^[a-z0-9]{6}$", re.M)
# Of the things that `tidy` removes, those that showed nothing by themselves, such as closing tags.
_INVISIBLE = re.compile(
    r"<style|\{:|\{[a-z]|__GHOST|\{\{ ?site\.(?:base)?url|\{%-? ?(?:raw|end)|(?:\[|\{\{. ?)/"
    r"|\[(?!gallery)[\w-]++\]",
    re.I,
)
_UNSUPPORTED_TAG = re.compile(
    r"<(?:iframe|video|audio|object|embed|form|svg|canvas)\b[^<>]*+>", re.I
)


def tidy(markup: str, lost: list[str] | None = None) -> str:
    """Turn a blog post into plain Markdown, by translating or removing its blog's special syntax.

    Each piece that cannot be translated, such as a gallery or a script, is added to `lost`.
    """

    def removed(piece: re.Match[str]) -> str:
        if lost is not None and not _INVISIBLE.match(piece[0]):
            lost.append(piece[0])
        return ""

    if "=" in markup or "^" in markup:
        markup = _BLOCK_ID.sub("", _HIGHLIGHT.sub(r"<mark>\1</mark>", markup))
    if not may_have_markup(markup):
        return markup.strip()
    markup = _REFERENCE.sub(lambda found: found[found.lastindex or 0], markup)
    markup = with_standard_media(markup)
    if "{" in markup or "[/" in markup:  # Otherwise "[spoiler]" is a warning, and not a shortcode.
        closed = {name.lower() for name in _CLOSING_SHORTCODE.findall(markup)}
        markup = _FOLD_OR_QUOTE.sub(lambda shortcode: _as_tag(shortcode, closed), markup)
    if "{" in markup or "```" in markup or "</" in markup or "__GHOST" in markup:
        markup = _LINK_TO_NOWHERE.sub(r"\1", _PROGRAM.sub(removed, markup))
    markup = _EMBEDDED_NOTE.sub(removed, _CALLOUT.sub(_without_callout, markup))
    # Any name makes a shortcode if it has attributes or is closed. "[sic]" has neither.
    names = {"gallery", *_CLOSING_SHORTCODE.findall(markup)}
    markup = _SHORTCODE.sub(lambda m: removed(m) if m[2] or m[1] in names else m[0], markup)
    if lost is not None:
        lost += _UNSUPPORTED_TAG.findall(markup)  # These stay, but no page shows them.
    return _close_quotes(markup).strip()


def with_standard_folds(markdown: str) -> str:
    """Turn a blog's syntax for click-to-show text, such as [spoiler], into HTML tags.

    This is for the pages of content/, in which all other syntax is left as it is.
    """
    closed = {name.lower() for name in _CLOSING_SHORTCODE.findall(markdown)}
    markdown = replace_outside_code(_FOLD_OR_QUOTE, lambda one: _as_tag(one, closed), markdown)
    return replace_outside_code(
        _CALLOUT, lambda one: _without_callout(one) if _is_folded(one) else one[0], markdown
    )


def _as_tag(shortcode: re.Match[str], closed: set[str]) -> str:
    """Turn a blog's tag, such as [quote] or [/details], into the matching HTML tag.

    If the text has no closing tag such as [/quote], then [quote] is left as ordinary words.
    [spoiler] is always converted.
    """
    name, arguments = shortcode["name"].lower(), shortcode["arguments"]
    if not shortcode["braces"] and name not in closed and "spoiler" not in name:
        return shortcode[0]
    tag = "spoiler" if "spoiler" in name else "blockquote" if "quote" in name else "details"
    if shortcode["closing"]:
        return f"</{tag}>"
    if tag != "details":
        return f"<{tag}>"
    state = " open" if re.search(r"\bopen=\"?true", arguments) else ""
    label = re.search(r'(?:(?:summary|title)=|^=| )"([^"<>]*+)"', arguments)
    return f"<details{state}>" + (f"<summary>{label[1]}</summary>" if label else "")


def _is_folded(callout: re.Match[str]) -> bool:
    return callout[1].lower().startswith("spoiler") or callout[2] == "-"


def _without_callout(callout: re.Match[str]) -> str:
    """Turn an Obsidian callout, such as "> [!note]", into ordinary text.

    A callout is typed like a quotation, but it holds the writer's own words, which must be scored.
    """
    kind, title, body = callout[1].lower(), callout[3].strip(), callout[4]
    if kind in ("quote", "cite") and not _is_folded(callout):
        return f"> {title}{body}"
    if kind not in ("quote", "cite"):
        body = re.sub(r"\n> ?", "\n", body)
    if kind.startswith("spoiler"):
        return f"<spoiler>\n\n{title}{body}\n\n</spoiler>"
    if _is_folded(callout):
        summary = f"<summary>{title}</summary>" if title else ""
        return f"<details>{summary}\n{body}\n\n</details>"
    return title + body


def _close_quotes(markup: str) -> str:
    """Close each <blockquote> that was left open, at the next one or at its paragraph's end."""
    open_tags: list[re.Match[str]] = []
    for tag in _QUOTE_TAG.finditer(markup):
        if not tag[1]:
            open_tags.append(tag)
        elif open_tags:
            open_tags.pop()
    pieces, kept = [], 0
    for opening, closing in zip_longest(open_tags[::2], open_tags[1::2]):
        if closing:
            pieces += [markup[kept : closing.start()], "</blockquote>"]
            kept = closing.end()
        elif end := _PARAGRAPH_END.search(markup, opening.end()):
            pieces += [markup[kept : end.start()], "</blockquote>"]
            kept = end.start()
        else:
            pieces.append(markup[kept : opening.start()])
            kept = opening.end()
    return "".join([*pieces, markup[kept:]])
