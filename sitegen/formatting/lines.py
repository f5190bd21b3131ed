"""Rewrite lines as people type them into the stricter form that Python-Markdown needs.

Python-Markdown wants a blank line before a list or a table, and four spaces for each level of a
list. Most writers follow GitHub's rules, which need neither.
"""

import re
from itertools import groupby

_SHORT_LINE = 40  # characters: nobody wraps text this narrowly

# Some keyboards type a no-break space after the mark of a heading, a list or a quotation.
_HARD_SPACE = re.compile(r"^( *+(?:#++|[-+*>]|\d++[.)]))\xa0")
_QUOTE = re.compile(r" {0,3}(?:> |>(?=>*+(?:[^\W\d]|[\s\"'“‘*(\[_]|$)))")
_ITEM = re.compile(r"(?:[-+•]|\*(?! +out of)|(\d{1,9})[.)]) ++(?=\S)")
_FOOTNOTE = re.compile(r"\[\^[^\[\]]++\]:")
_HEADING = re.compile(r"#{1,6} +\S")
_RULE = re.compile(r"[-=_][-=_ ]++|\*(?: ?\*){2}")
_STARS = re.compile(r"\*[* ]*+(?:$|(?<= )(?:1/2|½|out of))")  # a rating, such as "* * * 1/2"
_UNDERLINE = re.compile(r"--++|==++")
_TABLE_RULE = re.compile(r"(?=[^|]*+\|)(?=[^-]*+-)[-|: ]++")
_ADDRESS = r"<|[#/]|\.\.?/|\w++://|mailto:|\S*\.\w{2,4}(?:\s|$)"
# The start of a line of prose that Python-Markdown would take for a block, as in "#1", ">90 min",
# ": )" and "[Edit]: typo". The match is the one character that needs a backslash.
_LOOKALIKE = re.compile(
    rf"[#>]|[-+=](?= |$)|:(?= \W)|\*(?=[* ]*+$| )|\[(?=[^\[\]^]*+\]:(?! *+(?:{_ADDRESS})))"
)


def standard_lines(lines: list[str], *, is_review: bool) -> list[str]:
    """Rewrite a text's lines so that Python-Markdown formats them as the writer intended.

    In a review, an indented line is never read as code, and the line break after a short line is
    kept.
    """
    lines = [_HARD_SPACE.sub(r"\1 ", line) for line in lines]
    return [*_Rewriter(is_review, breaks_lines=is_review).rewrite([*lines, ""]), ""]


def is_wrapped(line: str, following: str) -> bool:
    """Whether a line ends only because it was full, so that the next one continues it."""
    return len(line) >= _SHORT_LINE or following[:1].islower()


class _Rewriter:
    """Rewrites Markdown lines, adding the blank lines and indents that Python-Markdown needs."""

    def __init__(self, is_review: bool, breaks_lines: bool) -> None:
        self.is_review, self.breaks_lines = is_review, breaks_lines
        self.output: list[str] = []
        self.items: list[tuple[int, int]] = []  # columns of each open item's marker and its text
        self.paragraph: list[str] = []  # the lines of text that the next line may continue
        self.list_depth: int | None = None  # of the item that began this block, if one did

    def rewrite(self, lines: list[str]) -> list[str]:
        for is_quoted, group in groupby(lines, key=lambda line: bool(_QUOTE.match(line))):
            run = list(group)
            if is_quoted:
                self._add_quotation(run)
            else:
                for line, following in zip(run, [*run[1:], ""], strict=True):
                    self._add(line, following.strip())
        return self.output

    def _add_quotation(self, lines: list[str]) -> None:
        self._close_items(_indent(lines[0]))
        inner = [line.lstrip()[1:].removeprefix(" ") for line in lines]
        self._end_block()
        for line in _Rewriter(self.is_review, breaks_lines=False).rewrite(inner):
            self._write(f"> {line}")
        self.paragraph = [inner[-1].strip()] if inner[-1].strip() else []
        if self.is_review and not is_wrapped(inner[-1], ""):
            self._end_block()  # The next line is the writer's own.

    def _add(self, line: str, following: str) -> None:
        text, indent = line.strip(), _indent(line)
        margin = self.items[-1][1] if self.items else 0
        if not text:
            self._end_block()
        elif not self.is_review and indent >= margin + 4 and not self.paragraph:
            self._write(line[margin:])  # a line of code
        elif len(self.paragraph) == 1 and not self.items and _UNDERLINE.fullmatch(text):
            self._write(text)
            self._end_block()
        elif _RULE.fullmatch(text):
            self._add_alone("***", indent)
        elif _HEADING.match(text):
            self._add_alone(text, indent)
        elif _FOOTNOTE.match(text):
            self._add_alone(text, 0)
            self.output.pop()  # Its text may go on in the next line.
            self.items, self.paragraph = [(0, 4)], [text]
        elif (marker := _ITEM.match(text)) and self._may_start_item(marker):
            self._add_item(marker, line.lstrip(), indent)
        else:
            self._add_text(line.lstrip(), indent, following)

    def _may_start_item(self, marker: re.Match[str]) -> bool:
        """Whether a "-", "*" or "3." at the start of a line begins a list item.

        A star rating such as "* * *" is not a list item. Nor is "1984." within a paragraph.
        """
        if _STARS.match(marker.string):
            return False
        return marker[1] in (None, "1") or bool(self.items) or not self.paragraph

    def _add_item(self, marker: re.Match[str], text: str, indent: int) -> None:
        self._close_items(indent)
        if self.list_depth is None or len(self.items) < self.list_depth:
            self._end_block()
            self.list_depth = len(self.items)
        rest = text[marker.end() :]
        # Python-Markdown forgets the numbers, so each one travels in an element of its own.
        opening = f'1. <data value="{marker[0].strip()}" />' if marker[1] else "- "
        self._write(opening + (_as_prose(rest) if self.is_review else rest))
        self.items.append((indent, indent + marker.end()))
        self.paragraph = [rest.strip()]

    def _add_text(self, text: str, indent: int, following: str) -> None:
        if "|" in text and _TABLE_RULE.fullmatch(following):
            self._end_block()
        if not self.paragraph:
            self._close_items(indent)
        elif self.breaks_lines and not is_wrapped(self.paragraph[-1], text):
            self.output[-1] += "  "
        self._write(_as_prose(text), is_continuation=bool(self.paragraph))
        self.paragraph.append(text.strip())

    def _add_alone(self, text: str, indent: int) -> None:
        self._close_items(indent)
        self._end_block()
        self._write(text)
        self._end_block()

    def _close_items(self, indent: int) -> None:
        while self.items and indent < self.items[-1][0] + 2:
            self.items.pop()

    def _end_block(self) -> None:
        if self.output and self.output[-1]:
            self.output.append("")
        self.paragraph, self.list_depth = [], None

    def _write(self, text: str, *, is_continuation: bool = False) -> None:
        self.output.append(text if is_continuation else "    " * len(self.items) + text)


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip(" "))


def _as_prose(text: str) -> str:
    return f"\\{text}" if _LOOKALIKE.match(text) else text
