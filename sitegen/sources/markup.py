"""Small operations on the Markdown of a review: its plain text, its links, and escaping."""

import re
from collections.abc import Mapping

from sitegen.formatting.characters import without_controls
from sitegen.formatting.reviews import parse_review
from sitegen.formatting.syntax import EMPHASIS, OUTER_EMPHASIS
from sitegen.sources.comments import split_comments
from sitegen.sources.dialects import tidy

_ADDRESS = re.compile(
    r"(?:\]\(|^ {0,3}\[[^\[\]^\n]++\]:) *+(?:<([^<>\n]++)>|((?:[^\s()<>\]]|\([^\s()]*+\))++))"
    r"""|\b(?:src|href|poster) ?= ?(?:"([^"<>]++)"|'([^'<>]++)'|([^\s"'<>]++))""",
    re.M,
)
# Each match is one character, which a backslash keeps from being read as a comment or a quotation.
_SYNTAX_OF_POSTS = re.compile(r"%(?=%)|(?<=%)%|(?<=\{)#|(?<=\{/)\*|^>(?![ >\d!]|$)", re.M)
_LINE_START = r"(?:^|(?<=<p>)|(?<=<br>)|(?<=<br/>)|(?<=<br />)) *+"
_BLOCK_MARK = re.compile(
    rf"{_LINE_START}(?:\d++(?=[.)] )|(?=#++ |[-+*•:] |>(?!!)|[-=_*~`]{{2}}|\[[^\[\]]*+\]:))", re.M
)
_INLINE_MARK = r"\\(?=[\W_])|(?<=\])[(\[]|(?<=\[)[\[^]|(?<=\{)[{%:]|(?<==)=|(?<= )\^(?=\w{6}$)"
_BETWEEN_ROWS = re.compile(r"(?<=\|)\n\n(?=\|)")  # of a Markdown table


def plain_text(markup: str) -> str:
    """Return a review's words without markup. Paragraphs that are quotations start with "> "."""
    return parse_review(without_controls(tidy(split_comments(markup)[0]))).text


def cell_as_markdown(cell: str, *, is_markdown: bool = True) -> str:
    """Convert the text of a table's cell, or of a feed's item, to Markdown.

    Each line becomes a paragraph, since nobody wraps lines in a cell. %% and {# are escaped, so
    that they start no comment. If `is_markdown` is false, as for Letterboxd's HTML, all of
    Markdown's special characters are escaped too.
    """
    if not is_markdown:
        cell = _escaped(cell)
    if "%" in cell or "{" in cell or "\n" in cell or cell.startswith(">"):
        cell = _SYNTAX_OF_POSTS.sub(r"\\\g<0>", cell)
    if "\n" not in cell or re.search("<p[ >]", cell):
        return cell
    cell = "\n\n".join(filter(None, map(str.strip, cell.split("\n"))))
    has_table = is_markdown and re.search(r"\n\|[ :]*+--", cell)
    return _BETWEEN_ROWS.sub("\n", cell) if has_table else cell


def _escaped(html: str) -> str:
    """Put a backslash before each character that Markdown would read as a mark, outside tags."""
    bare = html.replace("\\", " ")
    has_emphasis = EMPHASIS.search(bare) or OUTER_EMPHASIS.search(bare)
    marks = rf"{_INLINE_MARK}|[*_~`]" if has_emphasis else _INLINE_MARK
    pattern = re.compile(rf"(<[a-zA-Z][^<>]*+>)|{marks}", re.M)
    html = pattern.sub(lambda found: found[1] or f"\\{found[0]}", html)
    return _BLOCK_MARK.sub(r"\g<0>\\", html)


def linked_addresses(markdown: str) -> list[str]:
    """Return the address of each link and image, as it is written."""
    return [next(filter(None, found), "") for found in _ADDRESS.findall(markdown)]


def replace_addresses(markdown: str, new: Mapping[str, str]) -> str:
    """Change the addresses of links and images. `new` maps each old address to its new one."""

    def replaced(link: re.Match[str]) -> str:
        address = link[link.lastindex or 0]
        return new[address].join(link[0].rsplit(address, 1)) if address in new else link[0]

    return _ADDRESS.sub(replaced, markdown) if new else markdown
