"""Markdown and HTML, reduced to the plain paragraphs of a Review.

Reviews are seldom valid in either: "f**k", "<3" and "** out of ****" must survive, where a full
parser would take them for markup. So only what is clearly markup goes, in linear time.
"""

import html
import re
import unicodedata
from collections.abc import Iterator, Mapping

from sitegen.sources.comments import split_comments
from sitegen.sources.dialects import QUOTE_TAG, tidy

_BLOCK = re.compile(
    "p|div|br|hr|li|ul|ol|dl|dt|dd|h[1-6]|tr|table|pre|section|article|aside|header|footer|main"
    "|figure|figcaption|details"
)
_INLINE = re.compile(
    "a|b|i|u|s|q|em|strong|span|font|img|sub|sup|small|big|del|ins|strike|mark|code|cite|abbr"
    "|center|td|th|tbody|thead|summary|spoiler|iframe|video|audio|source|html|body|blockquote"
)
_TAG = re.compile(r"<(/?)([a-zA-Z][\w:-]*+)(\s[^<>]*+|/)?>")
_ATTRIBUTES = re.compile(r"\s++[\w:-]++\s*+=|.*=[\"']|.*/$", re.S)
_ADDRESS = re.compile(
    r"\](?:\(|:) *+(?:<([^<>\n]++)>|((?:[^\s()<>\]]|\([^\s()]*+\))++))"
    r"""|\b(?:src|href|poster) ?= ?(?:"([^"<>]++)"|'([^'<>]++)'|([^\s"'<>]++))"""
)
_NOT_MARKDOWN = re.compile(r"%(?=%)|(?<=%)%|^>(?![ >\d]|$)", re.M)

_NO_TEXT = re.compile(r"[-=_][-=_ ]+|\*(?: ?\*){2}|(?:```|~~~)\w*|\[[^\]]+\]: (?:http|/).*|")
_QUOTE_MARK = re.compile(r"(?:> ?)+(?:(?<= )|(?=[^\W\d]|[\s\"'“‘*(\[_]|$))")
_BLOCK_MARK = re.compile(r"(#{1,6}) +|[-+•] +|\* +(?!out of)")
_SHORT_LINE = 40  # characters: nobody wraps text this narrowly

_TARGET = r"\((?:[^()]|\([^()]*\))*\)"
_LINK = re.compile(
    rf"!\[[^\[\]]*\]{_TARGET}|\[\^[\w-]+\]:?|\[([^\[\]]*)\](?:{_TARGET}|(?<!\d\])\[\d*\])"
)
# The mark comes before the look behind it, so that the search can skip from mark to mark.
_EMPHASIS = re.compile(
    r"([*_~`](?<![\w*\\].)(?:(?<=\*)\*{0,2}|(?<=_)_{0,2}|(?<=~)~|(?<=`)))"
    r"(?![\s/])([^*_~`]+)(?<![\s\\])\1(?!\w)"
)
_ESCAPE = re.compile(
    r"\\([\\`*_{}\[\]()#+.!<>%\"'-])|&(?:#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|\w{2,32});"
)
_CONTROL = re.compile(
    "\x1b\\[[\\d;]*m|[\0-\x08\x0e-\x1f\x7f-\x9f\u200b\u202a-\u202e\ufeff\ufffe\uffff\ud800-\udfff]"
)


def plain_text(markup: str) -> str:
    """Return paragraphs with a blank line between them. A quotation opens with "> "."""
    return text_of(tidy(split_comments(markup)[0]))


def cell_as_markdown(cell: str) -> str:
    """Nobody wraps lines within a cell, and nobody writes Obsidian's comments there."""
    if "%%" in cell or "\n>" in cell or cell.startswith(">"):
        cell = _NOT_MARKDOWN.sub(r"\\\g<0>", cell)
    if "\n" not in cell or re.search("<p[ >]", cell):
        return cell
    return "\n\n".join(line for line in map(str.strip, cell.split("\n")) if line)


def text_of(markdown: str) -> str:
    """Return the plain text of Markdown that is already tidy."""
    paragraphs, depth = [], 0
    parts = QUOTE_TAG.split(markdown.replace("<br />", "\n\n"))  # by far the commonest tag
    closed = {name.lower() for name in re.findall(r"</([\w:-]++)", markdown)}
    for closing, part in zip([None, *parts[1::2]], parts[::2], strict=True):
        if closing is not None:
            depth = max(0, depth - 1) if closing else depth + 1
        for quoted, lines in _paragraphs(_TAG.sub(lambda tag: _without_tag(tag, closed), part)):
            if text := one_line(_without_marks(" ".join(lines))):
                paragraphs.append(f"> {text}" if quoted or depth else text)
    return "\n\n".join(paragraphs)


def linked_addresses(markdown: str) -> list[str]:
    """Return the address of each link and image, as it is written."""
    return [next(filter(None, found), "") for found in _ADDRESS.findall(markdown)]


def replace_addresses(markdown: str, new: Mapping[str, str]) -> str:
    def replaced(link: re.Match[str]) -> str:
        address = link[link.lastindex or 0]
        return new[address].join(link[0].rsplit(address, 1)) if address in new else link[0]

    return _ADDRESS.sub(replaced, markdown) if new else markdown


def one_line(text: str) -> str:
    """Text with single spaces and no control characters."""
    if "  " in text or not text.isprintable():
        text = " ".join(_CONTROL.sub(_intended_character, text).split())
    return unicodedata.normalize("NFC", text.strip())


def without_controls(markdown: str) -> str:
    return markdown if markdown.isascii() else _CONTROL.sub(_intended_character, markdown)


def _intended_character(control: re.Match[str]) -> str:
    """Scraped pages hold Windows-1252's dashes and quotes as control characters."""
    is_windows = "\x80" <= control[0] <= "\x9f"
    return control[0].encode("latin-1").decode("cp1252", "ignore") if is_windows else ""


def _without_tag(tag: re.Match[str], closed: set[str]) -> str:
    """Any name makes a tag if it has attributes or is closed. "<Parasite>" has neither."""
    name, rest = tag[2].lower(), tag[3] or ""
    is_block = _BLOCK.fullmatch(name)
    is_known = not rest.strip(" /") and (is_block or _INLINE.fullmatch(name))
    if not (is_known or name in closed or _ATTRIBUTES.match(rest)):
        return tag[0]
    return "\n\n" if is_block else " " if name in ("td", "th") else ""


def _paragraphs(markdown: str) -> Iterator[tuple[bool, list[str]]]:
    """Whether each paragraph is a quotation, and its lines."""
    lines: list[str] = []
    quoted = False
    for line in map(str.strip, markdown.split("\n")):
        if not line and not lines:
            continue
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
        text = _LINK.sub(lambda link: link[1] or "", text)
    if "*" in text or "_" in text or "~" in text or "`" in text:
        text = _EMPHASIS.sub(r"\2", _EMPHASIS.sub(r"\2", text))  # twice, for italics within bold
    if "&" in text or "\\" in text:
        text = _ESCAPE.sub(lambda escape: escape[1] or html.unescape(escape[0]), text)
    return text
