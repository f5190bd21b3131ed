"""Find folds: parts of a text that are hidden until the reader clicks, such as <details>."""

import re

from sitegen.formatting.syntax import may_have_markup, replace_outside_code

_SPOILER_TAG = re.compile(r"<(/?)spoilers?(?:\s[^<>]*+)?>", re.I)
# Discord's ||text|| and Reddit's >!text!<. A single bar inside would mean a table's empty cells.
_BARS = re.compile(r"(?<![|\\])\|\|(?=[^|]*?[^\W_])([^|]++)\|\|(?!\|)")
_ARROWS = re.compile(r"(?<![>\\])>!(?!\[)([^<>]+)!<(?![a-zA-Z/]++[ >])")
_OTHER_FOLD = re.compile(
    r"<details(?![^<>]*\sopen\b)[\s>]|\[!?spoilers?\](?!\()"
    r"""|<\w++\s[^<>]*?class=["']?[^"'<>]{0,200}?(?:(?<!no-)spoiler(?!-free)|kg-toggle-card)""",
    re.I,
)


def has_fold(markdown: str) -> bool:
    """Whether a text has a part that is hidden until the reader clicks it, such as ||this||."""
    markdown = _with_spoiler_tags(markdown)
    return may_have_markup(markdown) and bool(
        _SPOILER_TAG.search(markdown) or _OTHER_FOLD.search(markdown)
    )


def without_spoiler_marks(markdown: str) -> str:
    """Remove spoiler marks, such as <spoiler> and ||, from a review. Keep the words between them.

    The marks are not needed, because the site hides the whole of a review that has spoilers.
    """
    markdown = _with_spoiler_tags(markdown)
    return _SPOILER_TAG.sub("", markdown) if may_have_markup(markdown) else markdown


def with_details(markdown: str) -> str:
    """Turn each spoiler in a page, such as ||this||, into a <details> element that hides it."""
    opening = '<details class="spoiler"><summary>Spoiler</summary>'
    markdown = replace_outside_code(_BARS, _as_spoiler_tag, markdown)
    markdown = replace_outside_code(_ARROWS, _as_spoiler_tag, markdown)
    return replace_outside_code(
        _SPOILER_TAG, lambda tag: "</details>" if tag[1] else opening, markdown
    )


def _with_spoiler_tags(markdown: str) -> str:
    if "||" in markdown:
        markdown = _BARS.sub(_as_spoiler_tag, markdown)
    return _ARROWS.sub(_as_spoiler_tag, markdown) if ">!" in markdown else markdown


def _as_spoiler_tag(fold: re.Match[str]) -> str:
    return f"<spoiler>{fold[1]}</spoiler>"
