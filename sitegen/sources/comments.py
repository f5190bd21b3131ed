"""What a writer hid within a text: the comments of HTML, Liquid, Hugo, kramdown and Obsidian."""

import re
from collections.abc import Iterator

from sitegen.model import Span

_PAIRS = {
    r"<!--": r"-->",
    r"\{%-?\s*+comment\b": r"\{%-?\s*+endcomment\s*+-?%\}",
    r"\{%-?\s*+#": r"%\}",
    r"\{\{-?\s*+/\*": r"\*/\s*+-?\}\}",
    r"\{\{[<%] ?(?:comment|hidden|private) ?[>%]": r"/ ?(?:comment|hidden|private)\W{0,9}\}\}",
    r"\{#\s|\{/\*": r"#\}|\*/\}",
    r"\{%-?\s*+if false\b": r"\{%-?\s*+endif\s*+-?%\}",
    r"\{::comment\}": r"\{:/(?:comment)?\}",
    r"^\[[^\[\]\n]*+\]: *+(?:#|<>)(?=[ (\"'])": r"[)\"'][ \t]*+$",
}
_HIDDEN_ELEMENT = (
    r"<(?!img|input|br|hr|iframe)(?P<tag>[a-z][a-z0-9]*+)(?=\s)[^<>]{0,300}?"
    r"(?:\shidden(?:=\S*+)?(?=\s*+>|\s++[\w-]++=)|display: ?none|visibility: ?hidden)"
)
_OPENING = re.compile("|".join([*(f"({p})" for p in _PAIRS), _HIDDEN_ELEMENT]), re.I | re.M)
_CLOSINGS = [re.compile(closing, re.I | re.M) for closing in _PAIRS.values()]
# WordPress's plugins have these. Unless it is closed, "[private]" is prose.
_FOR_MEMBERS = re.compile(r"\[(/?)(?:private|hidden|hide|members?|restrict\w*+)\b[^\[\]]*+\]", re.I)
_PERCENT_MARK = re.compile("%%")
_IN_PROSE = re.compile(r"(?<=\d)%%|(?<=[^\W\d])%%+[^\W\d]")  # as in 100%% and f%%k
_CODE = re.compile(r"^(```|~~~)(?:(?!^\1).)*+\1|`[^`\n]++`", re.M | re.S)
_MARKER = re.compile(r"<!--\s*+(?:/?wp:|more|break|nextpage|excerpt|kg-card|prettier|markdownlint)")


def split_comments(markup: str, *, keep_code: bool = False) -> tuple[str, bool]:
    """Return the text without its comments, and whether any was more than a tool's marker.

    A comment that is never closed runs to the end, as it does for the tools that know it.
    """
    spans = []
    if _may_have_comment(markup):
        outside = _CODE.sub(lambda code: " " * len(code[0]), markup) if keep_code else markup
        spans = sorted([*_delimited(outside), *_percent_comments(outside), *_for_members(outside)])
    pieces, kept = [], 0
    for start, end in spans:
        pieces.append(markup[kept:start])
        kept = max(kept, end)
    has_words = any(not _MARKER.match(markup, start) for start, _ in spans)
    return "".join([*pieces, markup[kept:]]), has_words


def _may_have_comment(markup: str) -> bool:
    """Most reviews have none, and a plain search is many times faster than a pattern."""
    if "%%" in markup or "<!--" in markup or "{" in markup or "]:" in markup or "[/" in markup:
        return True
    lower = markup.lower() if "<" in markup else ""
    return "hidden" in lower or "display:" in lower


def _delimited(markup: str) -> Iterator[Span]:
    end = 0
    while opening := _OPENING.search(markup, end):
        if opening["tag"]:
            end = _end_of_element(markup, opening["tag"], opening.end())
        else:
            closing = _CLOSINGS[(opening.lastindex or 0) - 1].search(markup, opening.end())
            end = closing.end() if closing else len(markup)
        yield opening.start(), end


def _end_of_element(markup: str, name: str, start: int) -> int:
    depth = 1
    for tag in re.compile(rf"<(/?){name}\b[^<>]*+>", re.I).finditer(markup, start):
        depth += -1 if tag[1] else 1
        if not depth:
            return tag.end()
    return len(markup)


def _for_members(markup: str) -> Iterator[Span]:
    start = None
    for shortcode in _FOR_MEMBERS.finditer(markup):
        if not shortcode[1] and start is None:
            start = shortcode.start()
        elif shortcode[1] and start is not None:
            yield start, shortcode.end()
            start = None


def _percent_comments(markup: str) -> Iterator[Span]:
    """Obsidian's marks come in pairs, so those in prose count only if the rest do not pair up."""
    marks = [mark.start() for mark in _PERCENT_MARK.finditer(markup)]
    clear = [mark for mark in marks if not _IN_PROSE.match(markup, mark)]
    used = marks if len(clear) % 2 and not len(marks) % 2 else clear
    for start, closing in zip(used[::2], [*used[1::2], len(markup)], strict=False):
        yield start, closing + 2
