"""Markdown and HTML, reduced to the plain paragraphs of a Review.

Reviews are seldom valid in either: "f**k", "<3" and "** out of ****" must survive, where a full
parser would take them for markup. So only what is clearly markup goes, in linear time.
"""

import html
import re
import unicodedata
from collections.abc import Iterator

_BLOCKS = "p|div|br|hr|li|ul|ol|h[1-6]|tr|table|pre|section|article|figure|figcaption|details"
_INLINE = (
    "a|b|i|u|s|q|em|strong|span|font|img|sub|sup|small|big|del|ins|strike|mark|code|cite|abbr"
    "|center|td|th|tbody|thead|summary|spoiler|iframe|video|audio|source|html|body"
)
_ATTRIBUTES = r"(?:\s+[\w:-]+\s*=[^<>]*)?\s*/?>"
_HIDDEN = re.compile(
    r"<!--(?:(?!<!--).)*?-->|<(script|style)\b(?:(?!<\1).)*?</\1>"
    r"|%%.+?%%|```(?:dataview|query|base).*?(?:```|\Z)"  # Obsidian's comments and searches
    r"|\{\{[<% ][^{}]*\}\}|\{%[^{}]*%\}",  # Hugo's shortcodes and Jekyll's tags
    re.I | re.S,
)
_QUOTE_TAG = re.compile(rf"<(/?)blockquote{_ATTRIBUTES}", re.I)
_BLOCK_TAG = re.compile(rf"</?(?:{_BLOCKS}){_ATTRIBUTES}", re.I)
_INLINE_TAG = re.compile(rf"</?(?:{_INLINE}){_ATTRIBUTES}", re.I)

_NO_TEXT = re.compile(r"[-=_][-=_ ]+|\*(?: ?\*){2}|(?:```|~~~)\w*|\[[^\]]+\]: (?:http|/).*|")
_QUOTE_MARK = re.compile(r"(?:> ?)+(?=[\w\s\"'“‘*(\[]|$)")
_BLOCK_MARK = re.compile(r"(#{1,6}) +|[-+•] +|\* +(?!out of)")
_SHORT_LINE = 40  # characters: nobody wraps text this narrowly

_TARGET = r"\((?:[^()]|\([^()]*\))*\)"
_LINK = re.compile(
    rf"!\[\[[^\[\]]*\]\]|!\[[^\[\]]*\]{_TARGET}|\[\^\w+\]:?"
    rf"|\[\[(?:[^\[\]|]*\|)?([^\[\]]*)\]\]|\[([^\[\]]*)\](?:{_TARGET}|(?<!\d\])\[\w*\])"
)
_EMPHASIS = re.compile(r"(?<![\w*\\])(\*{1,3}|_{1,3}|~~|`)(?![\s/])([^*_~`]+)(?<![\s\\])\1(?!\w)")
_ESCAPE = re.compile(r"\\([\\`*_{}\[\]()#+.!<>\"'-])|&(?:#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|\w{2,32});")
_CONTROL = re.compile(
    "\x1b\\[[\\d;]*m|[\0-\x08\x0e-\x1f\x7f-\x9f\u200b\u202a-\u202e\ufeff\ufffe\uffff\ud800-\udfff]"
)


def plain_text(markup: str) -> str:
    """Paragraphs with a blank line between them. One that quotes someone else opens with "> "."""
    if "<" in markup or "%" in markup or "{" in markup or "`" in markup:
        markup = _HIDDEN.sub("", markup)
    paragraphs, depth = [], 0
    parts = _QUOTE_TAG.split(markup)
    for closing, part in zip([None, *parts[1::2]], parts[::2], strict=True):
        if closing is not None:
            depth = max(0, depth - 1) if closing else depth + 1
        for quoted, lines in _paragraphs(_INLINE_TAG.sub("", _BLOCK_TAG.sub("\n\n", part))):
            if text := one_line(_without_marks(" ".join(lines))):
                paragraphs.append(f"> {text}" if quoted or depth else text)
    return "\n\n".join(paragraphs)


def without_comments(markup: str) -> str:
    return _HIDDEN.sub("", markup)


def as_markdown(text: str) -> str:
    """Markdown whose plain text is `text`."""
    if plain_text(text) == text:
        return text
    marks = r"(?m)[\\`*_~\[<&%{]|(?:^|(?<=^> ))[-+•#=]|^>(?! )|(?<=^> )>"
    return re.sub(marks, lambda mark: f"&#{ord(mark[0])};", text)


def one_line(text: str) -> str:
    """Text with single spaces and no control characters."""
    if not text.isprintable():
        text = _CONTROL.sub(_intended_character, text)
    if "  " in text or not text.isprintable():
        text = " ".join(text.split())
    return unicodedata.normalize("NFC", text.strip())


def _intended_character(control: re.Match[str]) -> str:
    """Scraped pages hold Windows-1252's dashes and quotes as control characters."""
    is_windows = "\x80" <= control[0] <= "\x9f"
    return control[0].encode("latin-1").decode("cp1252", "ignore") if is_windows else ""


def _paragraphs(markdown: str) -> Iterator[tuple[bool, list[str]]]:
    """Whether each paragraph is a quotation, and its lines."""
    lines: list[str] = []
    quoted = False
    for line in map(str.strip, markdown.split("\n")):
        if quote := _QUOTE_MARK.match(line):
            line = line[quote.end() :].lstrip()
        blank, mark = _NO_TEXT.fullmatch(line), _BLOCK_MARK.match(line)
        if lines:
            wrapped = len(lines[-1]) >= _SHORT_LINE or line[:1].islower() or (quote and quoted)
            if blank or mark or not wrapped or (quote and not quoted):
                yield quoted, lines
                lines = []
        if not lines:
            quoted = bool(quote)
        if mark and mark[1]:
            yield quoted, [line[mark.end() :]]
        elif not blank:
            lines.append(line[mark.end() :] if mark else line)
    yield quoted, lines


def _without_marks(text: str) -> str:
    if "[" in text:
        text = _LINK.sub(lambda link: link[1] or link[2] or "", text)
    if any(mark in text for mark in "*_~`"):
        text = _EMPHASIS.sub(r"\2", _EMPHASIS.sub(r"\2", text))  # twice, for italics within bold
    if "&" in text or "\\" in text:
        text = _ESCAPE.sub(lambda escape: escape[1] or html.unescape(escape[0]), text)
    return text
