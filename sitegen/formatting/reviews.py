"""Split a review into the plain text that is analysed, and the HTML tags that format it."""

import re
from html import unescape
from itertools import pairwise
from typing import NamedTuple

from sitegen.formatting.characters import one_line
from sitegen.formatting.documents import render
from sitegen.formatting.folds import without_spoiler_marks
from sitegen.formatting.lines import is_wrapped
from sitegen.formatting.syntax import BLOCK_TAGS, EMPHASIS, ITALIC_OPENS_BOLD, OUTER_EMPHASIS
from sitegen.model import Formatting

_PARAGRAPH_TAG = re.compile(r"</?p>|<br ?/?>(?:\s*+<br ?/?>)++", re.I)
_BREAK_TAG = re.compile(r"<br ?/?>[ \t]*+\n?", re.I)
_BLANK_LINE = re.compile(r"\n\s*\n")
# A text needs the parser if one of these matches. Each is tried only if the text has its character,
# because that test is many times faster than a pattern.
_INLINE_MARKUP = [
    ("<", re.compile(r"<[a-zA-Z/]")),
    ("]", re.compile(r"\][(:]")),
    ("&", re.compile(r"&#?\w++;")),
    ("\\", re.compile(r"\\\W|\\_")),
    ("|", re.compile(r"\|")),
    *((mark, EMPHASIS) for mark in "*_~`"),
    *((mark, OUTER_EMPHASIS) for mark in "*`"),
    ("*", re.compile(ITALIC_OPENS_BOLD)),
]
_BLOCK_MARKUP = re.compile(
    r"\n[^\S\n]*+(?:(?:[-+•*:]|#++|\d++[.)])\s|>|```|~~~|[-=_* ]++[^\S\n]*+(?:\n|$))"
)
_ORNAMENT = re.compile("^~~~~", re.M)  # a dividing line, and not a fence around code
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|]*+\|)?([^\[\]]*+)\]\]")
# The sanitiser writes HTML in one regular form, so these patterns are enough to read it back.
_TOKEN = re.compile(
    r'(?P<unscored><a (?:[^>"]|"[^"]*+")*?class="(?:footnote-ref|footnote-backref|video)".*?</a>)'
    r'|<(?P<closing>/?)(?P<tag>\w++)(?:[^>"]|"[^"]*+")*+>|(?P<words>[^<]++)',
    re.S,
)
_ITEM_NUMBER = re.compile(r'<li data-number="(\d++[.)])"')
_SPACE = re.compile(r"(^\s++|\s++$|\s{2,}+|[^\S ])")  # all but a single space between two words


class FormattedText(NamedTuple):
    """A review's plain text, and its HTML tags with the position of each in that text."""

    text: str
    formatting: Formatting


def parse_review(markdown: str) -> FormattedText:
    """Return the plain text and the formatting of a review in Markdown, HTML or both."""
    markdown = without_spoiler_marks(markdown)
    markdown = _WIKI_LINK.sub(r"\1", markdown)
    if "~" in markdown:
        markdown = _ORNAMENT.sub(r"\\\g<0>", markdown)
    if "<" in markdown:
        markdown = _PARAGRAPH_TAG.sub("\n\n", markdown)
    if "<" in markdown:
        markdown = "\n".join(map(_with_line_breaks, markdown.split("\n")))
    paragraphs = _plain_paragraphs(markdown)
    if paragraphs is not None:
        return FormattedText("\n\n".join(filter(None, map(one_line, paragraphs))), ())
    return _Splitter().split(render(markdown, is_review=True))


def _with_line_breaks(line: str) -> str:
    """Turn each <br> in a line into a real line break, unless the line is a table's row.

    Markdown finds a list only at the start of a real line.
    """
    return line if line.startswith("|") else _BREAK_TAG.sub("  \n", line).removesuffix("\n")


def _plain_paragraphs(markdown: str) -> list[str] | None:
    """Return the paragraphs of a text that has no markup, as most reviews do, or else None."""
    for mark, pattern in _INLINE_MARKUP:
        if mark in markdown and pattern.search(markdown):
            return None
    if _BLOCK_MARKUP.search(f"\n{markdown}"):
        return None
    paragraphs = _BLANK_LINE.split(markdown.strip())
    for paragraph in (paragraph for paragraph in paragraphs if "\n" in paragraph):
        for line, following in pairwise(paragraph.split("\n")):
            if line.endswith("  ") or not is_wrapped(line.strip(), following.lstrip()):
                return None
    return paragraphs


class _Splitter:
    """Reads sanitised HTML, and separates the review's plain words from the tags around them."""

    def __init__(self) -> None:
        self.pieces: list[str] = []
        self.length = 0  # of the text so far
        self.formatting: list[tuple[int, int, str]] = []
        self.html: list[str] = []  # seen since the last words
        self.gap = "\n\n"  # what separates the next words from the last ones in the text
        self.number = ""  # of the list item that the next words begin
        self.depths = {"blockquote": 0, "pre": 0}

    def split(self, html: str) -> FormattedText:
        for token in _TOKEN.finditer(html):
            if token["words"]:
                self._add_text(unescape(token["words"]))
            else:
                self.html.append(token[0])
                self._note_tag(token)
        self.formatting.append((self.length, self.length, "".join(self.html)))
        return FormattedText("".join(self.pieces), tuple(self.formatting))

    def _note_tag(self, token: re.Match[str]) -> None:
        tag = token["tag"]
        if tag in BLOCK_TAGS:
            self.gap = "\n\n"
        elif tag in ("td", "th"):
            self.gap = self.gap or " "
        if tag in self.depths:
            self.depths[tag] += -1 if token["closing"] else 1
        elif tag == "li":
            number = _ITEM_NUMBER.match(token[0])
            self.number = f"{number[1]} " if number else ""

    def _add_text(self, text: str) -> None:
        if not self.depths["pre"] and not text.isspace():
            text = text.replace("\n", " ")
        is_tidy = text.isprintable() and "  " not in text and text == text.strip()
        for part in [text] if is_tidy else _SPACE.split(text):
            if part.isspace():
                self.html.append(part)
                self.gap = self.gap or " "
            elif words := one_line(part):
                self._add_words(words)

    def _add_words(self, words: str) -> None:
        lead = self.gap if self.pieces else ""
        if self.gap == "\n\n":
            lead += "> " * bool(self.depths["blockquote"]) + self.number
        self.formatting.append((self.length, self.length + len(lead), "".join(self.html)))
        self.pieces += [lead, words]
        self.length += len(lead) + len(words)
        self.html, self.gap, self.number = [], "", ""
