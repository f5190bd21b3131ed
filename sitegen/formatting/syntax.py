"""Patterns for Markdown and HTML that do not match ordinary prose, such as "f**k" or "<3"."""

import re
from collections.abc import Callable

ESCAPABLE = "<%\"'|~=:$^•"  # a backslash escapes these, besides the usual ones of Markdown
TAG = re.compile(r"""(<(/?)([a-zA-Z][\w:-]*+)(\s(?:=\s*+"[^"<]*+"|[^<>])*+|/)?>)""")
# An opening mark, the words, and the same mark again. The pattern starts with the mark itself and
# only then looks behind it, because that lets the search skip quickly from mark to mark.
EMPHASIS = re.compile(
    r"([*_~`](?<![\w*\\].)(?:(?<=\*)\*{0,2}|(?<=_)_{0,2}|(?<=~)~|(?<=`)))"
    r"(?![\s/])([^*_~`]++)(?<![\s\\])\1(?!\w)"
)
# The same around words that hold other marks, as in "**the_end**", once the inner ones are read.
OUTER_EMPHASIS = re.compile(
    r"(\*(?<![\w*\\].)\*{0,2})(?![\s/])([^*]++)(?<![\s\\])\1(?![\w*])"
    r"|(`(?<![\w`].))(?!\s)([^`\n]++)(?<!\s)`(?![\w`])"
)
# The italic part of "***So* good**".
ITALIC_OPENS_BOLD = r"(\*(?<=\*{3})(?<!\*{4}))(\w[^*]*+)(?<!\s)\*(?=[^*]++(?<!\s)\*\*)"
BLOCK_TAGS = frozenset(
    {"p", "div", "br", "hr", "li", "ul", "ol", "dl", "dt", "dd", "tr", "table", "pre", "blockquote"}
    | {"h1", "h2", "h3", "h4", "h5", "h6", "section", "article", "aside", "header", "footer"}
    | {"main", "figure", "figcaption", "details", "summary"}
)
_OTHER_TAGS = re.compile(
    "a|b|i|u|s|q|em|strong|span|font|img|sub|sup|small|big|del|ins|strike|mark|code|cite|abbr|wbr"
    "|center|td|th|tbody|thead|spoilers?|iframe|video|audio|source|html|body|script|style"
)
_NOT_A_BREAK = re.compile("<(?!br />)")
_CODE = re.compile(r"^(```|~~~)(?:(?!^\1).)*+\1|`[^`\n]++`", re.M | re.S)
_ATTRIBUTES = re.compile(r"\s++[\w:-]++\s*+=|.*=[\"']|.*/$", re.S)


def is_markup(tag: re.Match[str], closed: set[str]) -> bool:
    """Whether a text in angle brackets is an HTML tag, and not words such as "<Parasite>".

    It is a tag if it has attributes, if it is well known, or if its name is in `closed`, which
    holds the names of the document's closing tags.
    """
    name, rest = tag[3].lower(), tag[4] or ""
    is_known = not rest.strip(" /") and (name in BLOCK_TAGS or _OTHER_TAGS.fullmatch(name))
    return bool(is_known or name in closed or _ATTRIBUTES.match(rest))


def may_have_markup(text: str) -> bool:
    """Whether a text could hold a link, code, a blog's template tag, or HTML other than <br />.

    Most reviews have none of these, and this test is much faster than searching for them.
    """
    has_tag = "<" in text and bool(_NOT_A_BREAK.search(text))
    return has_tag or "[" in text or "{" in text or "`" in text


def without_code(markdown: str) -> str:
    """Replace each piece of code in Markdown with spaces, so that the text keeps its length."""
    return _CODE.sub(lambda code: " " * len(code[0]), markdown)


def replace_outside_code(
    pattern: re.Pattern[str], replacement: Callable[[re.Match[str]], str], markdown: str
) -> str:
    """Replace a pattern's matches in Markdown, except those that start within code."""
    outside = without_code(markdown)
    return pattern.sub(lambda m: m[0] if outside[m.start()] == " " else replacement(m), markdown)
