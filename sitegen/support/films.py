"""Find a film by its title and year, even if the title is spelled a little differently."""

import re
import string
import unicodedata
from collections import defaultdict
from typing import Generic, NamedTuple, TypeVar

from sitegen.support.accents import without_accents
from sitegen.support.slugs import fold

T = TypeVar("T")

_TRAILING_ARTICLE = re.compile(r"(.+), (the|an?|l[ae]s?|l'|el|il|d(?:er|ie|as))")
_ASCII_PUNCTUATION = (string.punctuation + string.whitespace).encode()


class FilmName(NamedTuple):
    title: str
    year: int | None = None

    def __str__(self) -> str:
        return f"{self.title} ({self.year})" if self.year else self.title


class FilmIndex(Generic[T]):
    """An index that looks up values, such as folders, by a film's title and year."""

    def __init__(self) -> None:
        self._by_title: dict[str, list[tuple[FilmName, T]]] = defaultdict(list)
        self._by_title_and_year: dict[str, list[tuple[FilmName, T]]] = defaultdict(list)

    def add(self, title: str, year: int | None, item: T) -> None:
        """Store an item under a film title and year. For another title, call this again."""
        key, entry = title_key(title), (FilmName(title, year), item)
        self._by_title[key].append(entry)
        if year:
            self._by_title_and_year[f"{key}{year}"].append(entry)

    def remove(self, title: str, year: int | None, item: T) -> None:
        """Remove an item that was added under this title and year, if there is one."""
        key, entry = title_key(title), (FilmName(title, year), item)
        for entries in self._by_title[key], self._by_title_and_year[f"{key}{year}"]:
            entries[:] = [other for other in entries if other != entry]

    def namesakes(self, title: str) -> list[T]:
        """Return the items with this title, whatever their year."""
        return list(dict.fromkeys(item for _, item in self._by_title.get(title_key(title), ())))

    def find(self, title: str, year: int | None = None) -> list[T]:
        """Return the items that best match a film's name. Several mean that it is ambiguous.

        The year may be part of `title`, as in "Dune (1984)" or "dune-1984". A film spelled the same
        way is preferred to one that differs in accents or punctuation.
        """
        key = title_key(title)
        found = self._by_title.get(key, [])
        if year:
            found = [entry for entry in found if entry[0].year == year]
        else:
            found = found or self._by_title_and_year.get(key, [])
        if len(found) > 1:
            spelling = fold(title)
            same = [e for e in found if spelling in (fold(e[0].title), fold(str(e[0])))]
            found = same or found
        return list(dict.fromkeys(item for _, item in found))


def title_key(title: str) -> str:
    """Return the title without case, accents or punctuation. "Fly, The" gives "thefly"."""
    text = title.lower().replace("&", "and")
    if ", " in text and (inverted := _TRAILING_ARTICLE.fullmatch(text)):
        text = inverted[2] + inverted[1]
    if text.isascii():  # IMDb's dumps have millions of these, and this way is much faster.
        return text.encode().translate(None, _ASCII_PUNCTUATION).decode() or text
    return "".join(plain_words(text)) or text


def plain_words(text: str) -> list[str]:
    """Split text into words without case or accents. Vowel signs of Indic scripts are kept."""
    letters = without_accents(unicodedata.normalize("NFKD", text).casefold())
    return "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in letters).split()
