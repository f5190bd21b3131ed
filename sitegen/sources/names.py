"""Read a film's title and year as people write them."""

import html
import re
import unicodedata
from functools import lru_cache

from sitegen.formatting.characters import one_line
from sitegen.sources.columns import Rank, meanings

_LONGEST_TITLE = 300  # characters
_TITLE_AND_YEAR = re.compile(
    r"(.*\S) ?[(\[](?:TV [A-Za-z -]{1,20} |Video )?((?:18|19|20)\d\d)"
    r"(?:[ ,/–-][^()\[\]]{0,40})?[)\]]"
)
_LABEL = re.compile(r"(\w[\w ]{0,30}?)(?: ?:| [-–—|]) ")
_QUOTED = re.compile(r"^[“‘«„\"'] ?([^“”«»\"]+?) ?[”’»“\"']$")
_AROUND_TITLE = re.compile(
    r"(?:(?<=\))| [-–—|]|:) (?:a )?(?:film |movie )?review$"
    r"| (?:film|movie) review$|(?: [-–—|])? [★½☆]+$",
    re.I,
)
_AFTER_YEAR = re.compile(
    r"(?<=\d{4}\))(?i: (?:film |movie )?review)?(?: ?[:,]| [-–—|]| (?=\d[\d.]*/\d|[★⭐])) *(.+)"
)
_EMPHASIS = re.compile(r"</?(?:i|em|b|strong|u|cite|span|a)(?: [^<>]*)?>", re.I)
_MARKDOWN_EMPHASIS = re.compile(r"^(\*{1,3}|_{1,3})([^*_]+)\1(?!\w)")
_YEAR = re.compile(r"\b([12])[,. ]?([089]\d\d)\b")  # alone, in a date, or formatted as 2,019


def split_year(name: str) -> tuple[str, int | None]:
    """Split "Duel (1971 TV Movie)" into a title and a year. A year must be in brackets."""
    match = _TITLE_AND_YEAR.fullmatch(name)
    return (match[1], int(match[2])) if match else (name, None)


@lru_cache(4096)
def film_named(written: str) -> tuple[str, int | None]:
    """Return the title and year in a cell or a post's title, such as "Review: Dune (1984)"."""
    title = written[:_LONGEST_TITLE].removeprefix("[[").removesuffix("]]")
    title = one_line(_EMPHASIS.sub("", html.unescape(title) if ";" in title else title))
    label = _LABEL.match(title)
    bare = title[label.end() :] if label and _means_review(label[1]) else title
    bare = _MARKDOWN_EMPHASIS.sub(r"\2", _AROUND_TITLE.sub("", bare))
    named, year = split_year(bare)
    if not year:
        named, year = split_year(bare := _AFTER_YEAR.sub("", bare))
    # Quotation marks in a headline are the writer's. Around a whole cell they may be the film's.
    return named if bare == title else _QUOTED.sub(r"\1", named), year


def after_film(written: str) -> str:
    """Return the text after the film's name and year: "3/5" for "Dune (1984): 3/5". "" if none."""
    rest = _AFTER_YEAR.search(written[:_LONGEST_TITLE])
    if not rest or _means_review(rest[1]) or re.fullmatch(r"(a )?(\w+ )?review", rest[1], re.I):
        return ""
    return rest[1]


def find_year(written: str) -> int | None:
    """Return the first year in a cell, which may also hold a whole date."""
    match = _YEAR.search(unicodedata.normalize("NFKC", written))
    return int(match[1] + match[2]) if match else None


def _means_review(words: str) -> bool:
    """Whether some words are a label such as "Film review" or "Crítica", in any language."""
    return meanings(words).get("text") is Rank.USUAL
