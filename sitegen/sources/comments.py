"""Remove what a writer hid within a text: comments, hidden elements and parts for members only."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from sitegen.formatting.syntax import may_have_markup, without_code
from sitegen.model import Span


class _Syntax(NamedTuple):
    """One way to write a comment: regular expressions for its opening and its closing."""

    opening: str
    closing: str
    # If the opening can be nothing but a comment, it hides the rest when it is never closed.
    # Otherwise it is taken for prose, as in "my {# 1 film" or "<!-- this way".
    is_unmistakable: bool = False


_SYNTAXES = [
    # Ghost's block for members, and the paywalls of Ghost and WordPress
    _Syntax(
        r"<!--\s*+kg-gated-block:begin(?![^>]{0,200}nonMember:\W?true)",
        r"kg-gated-block:end\s*+-->",
        True,
    ),
    _Syntax(r"<!--\s*+(?:members-only|wp:jetpack/paywall)\b", r"\Z", True),
    _Syntax(r"<!--", r"-->"),
    # Obsidian's callout, which ends with its last quoted line
    _Syntax(r"^> ?\[!private\]", r"\n(?!>)", True),
    # Liquid
    _Syntax(r"\{%-?\s*+comment\b", r"\{%-?\s*+endcomment\s*+-?%\}", True),
    _Syntax(r"\{%-?\s*+if false\b", r"\{%-?\s*+endif\s*+-?%\}", True),
    _Syntax(r"\{%-?\s*+#", r"%\}"),
    # Hugo
    _Syntax(r"\{\{-?\s*+/\*", r"\*/\s*+-?\}\}", True),
    _Syntax(
        r"\{\{[<%] ?(?:comment|hidden|private) ?[>%]",
        r"/ ?(?:comment|hidden|private)\W{0,9}\}\}",
        True,
    ),
    # Nunjucks and Jinja, MDX, kramdown, and a Markdown link that leads nowhere
    _Syntax(r"\{#-?\s", r"#\}"),
    _Syntax(r"\{/\*", r"\*/\}"),
    _Syntax(r"\{::comment\}", r"\{:/(?:comment)?\}", True),
    _Syntax(r"^\[[^\[\]\n]*+\]: *+(?:#|<>)(?=[ (\"'])", r"[)\"'][ \t]*+$", True),
]
_HIDDEN_ELEMENT = (
    r"<(?!img|input|br|hr|iframe)(?P<tag>[a-z][a-z0-9]*+)(?=\s)[^<>]{0,300}?"
    r"(?:\shidden(?:=\S*+)?(?=\s*+>|\s++[\w-]++=)|display: ?none|visibility: ?hidden)"
)
_OPENING = re.compile(
    "|".join([*(f"({syntax.opening})" for syntax in _SYNTAXES), _HIDDEN_ELEMENT]), re.I | re.M
)
_CLOSINGS = {syntax: re.compile(syntax.closing, re.I | re.M) for syntax in _SYNTAXES}
_WORDPRESS_BLOCK = re.compile(r"<!--\s*+(/?)wp:([\w/-]++)((?:(?!-->|<!--).)*+)-->", re.S)
# WordPress hides a block with blockVisibility: false. The plugin of that name has the other keys.
_HIDING_SETTING = re.compile(
    r'"(?:blockVisibility":\s*+false|hideBlock":\s*+true|visibilityByRole":\s*+"(?!public|logged-out))'
)
# The shortcodes of WordPress's membership plugins. Unless it is closed, "[private]" is prose.
_FOR_MEMBERS = re.compile(r"\[(/?)(?:private|hidden|hide|members?|restrict\w*+)\b[^\[\]]*+\]", re.I)
_PERCENT_MARK = re.compile("%%")
_IN_WORD = re.compile(r"(?<=[\d#$@&])%%|(?<=[^\W\d])%%+[^\W\d]")  # as in 100%%, $#@%%! and f%%k
_AFTER_NUMBER = re.compile(r"(?<=\d )%%")
_TOOL_MARKER = re.compile(
    r"<!--\s*+(?:/?wp:(?!jetpack/paywall)|more|break|nextpage|excerpt|prettier|markdownlint"
    r"|kg-card|kg-gated-block:end|kg-gated-block:begin nonMember:true)"
)


def split_comments(markup: str, *, keep_code: bool = False) -> tuple[str, bool]:
    """Return a text without its comments and hidden parts, and whether any of them held words.

    Markers that tools add, such as <!--more-->, are removed too but do not count as words. With
    `keep_code`, a comment within a Markdown code sample is left alone.
    """
    if "%%" not in markup and not may_have_markup(markup):
        return markup, False
    outside = without_code(markup) if keep_code else markup
    comments = list(_comments_and_hidden_elements(outside))
    others = [*_wordpress_blocks(outside), *_parts_for_members(outside)]
    others += _percent_comments(_replaced(outside, comments, " "))
    has_words = bool(others) or any(not _TOOL_MARKER.match(markup, start) for start, _ in comments)
    return _replaced(markup, [*comments, *others], ""), has_words


def _comments_and_hidden_elements(markup: str) -> Iterator[Span]:
    """Yield the start and end of each comment and each hidden HTML element in a text."""
    never_closed: set[_Syntax] = set()  # so that the text is searched to its end only once for each
    position = 0
    while opening := _OPENING.search(markup, position):
        position = opening.end()
        if opening["tag"]:
            position = _end_of_element(markup, opening["tag"], position)
        elif (syntax := _SYNTAXES[(opening.lastindex or 0) - 1]) in never_closed:
            continue
        elif closing := _CLOSINGS[syntax].search(markup, position):
            position = closing.end()
        elif syntax.is_unmistakable:
            position = len(markup)
        else:
            never_closed.add(syntax)
            continue
        yield opening.start(), position


def _end_of_element(markup: str, name: str, start: int) -> int:
    depth = 1
    for tag in re.compile(rf"<(/?){name}\b[^<>]*+>", re.I).finditer(markup, start):
        depth += -1 if tag[1] else 1
        if not depth:
            return tag.end()
    return len(markup)


def _wordpress_blocks(markup: str) -> Iterator[Span]:
    """Yield the start and end of each WordPress block that is hidden or for paying readers."""
    start, hidden_name, depth = 0, "", 0
    for block in _WORDPRESS_BLOCK.finditer(markup):
        is_closing, name, settings = block.groups()
        if settings.endswith("/"):  # a block with no content
            continue
        is_hidden = name.startswith("premium-content/") or _HIDING_SETTING.search(settings)
        if depth and name == hidden_name:
            depth += -1 if is_closing else 1
            if not depth:
                yield start, block.end()
        elif not depth and not is_closing and is_hidden:
            start, hidden_name, depth = block.start(), name, 1
    if depth:
        yield start, len(markup)


def _parts_for_members(markup: str) -> Iterator[Span]:
    start = None
    for shortcode in _FOR_MEMBERS.finditer(markup):
        if not shortcode[1] and start is None:
            start = shortcode.start()
        elif shortcode[1] and start is not None:
            yield start, shortcode.end()
            start = None


def _percent_comments(markup: str) -> list[Span]:
    """Return the start and end of each Obsidian comment, which stands between two %% marks.

    Ordinary text may have such marks too, as in "100%%", so the likeliest pairs are chosen.
    """
    marks = [mark.start() for mark in _PERCENT_MARK.finditer(markup)]
    apart = [mark for mark in marks if not _IN_WORD.match(markup, mark)]
    clear = [mark for mark in apart if not _AFTER_NUMBER.match(markup, mark)]
    readings = [apart, clear, marks] if clear else [apart]
    used = next((reading for reading in readings if len(reading) % 2 == 0), clear)
    return [(start, end + 2) for start, end in zip(used[::2], used[1::2], strict=False)]


def _replaced(markup: str, spans: list[Span], filler: str) -> str:
    """Replace each character in some (start, end) parts of a text with `filler`."""
    pieces, kept = [], 0
    for start, end in sorted(spans):
        pieces += [markup[kept:start], filler * (end - start)]
        kept = max(kept, end)
    return "".join([*pieces, markup[kept:]])
