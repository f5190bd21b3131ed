"""Read a film's title and year as people write them."""

import html
import re
import unicodedata
from functools import lru_cache

from sitegen.formatting.characters import one_line

_LONGEST_TITLE = 300  # characters
_TITLE_AND_YEAR = re.compile(
    r"(.*\S) ?[(\[](?:TV [A-Za-z -]{1,20} |Video )?((?:18|19|20)\d\d)"
    r"(?:[ ,/–-][^()\[\]]{0,40})?[)\]]"
)
_AROUND_TITLE = re.compile(
    r"^(?:film |movie )?review(?::| [-–—|]) |(?:(?<=\))| [-–—|]|:) (?:a )?(?:film |movie )?review$"
    r"| (?:film|movie) review$|(?: [-–—|])? [★½☆]+$",
    re.I,
)
_AFTER_YEAR = re.compile(r"(?<=\d{4}\))(?: ?[:,]| [-–—|]| (?=\d[\d.]*/\d|[★⭐])) *(.+)")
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
    title = _MARKDOWN_EMPHASIS.sub(r"\2", _AROUND_TITLE.sub("", title))
    named, year = split_year(title)
    return (named, year) if year else split_year(_AFTER_YEAR.sub("", title))


def after_film(written: str) -> str:
    """Return the text after the film's name and year: "3/5" for "Dune (1984): 3/5". "" if none."""
    rest = _AFTER_YEAR.search(written[:_LONGEST_TITLE])
    return rest[1] if rest and not re.fullmatch(r"(a )?(\w+ )?review", rest[1], re.I) else ""


def find_year(written: str) -> int | None:
    """Return the first year in a cell, which may also hold a whole date."""
    match = _YEAR.search(unicodedata.normalize("NFKC", written))
    return int(match[1] + match[2]) if match else None
