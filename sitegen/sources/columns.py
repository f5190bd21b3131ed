"""Work out which field of a review, such as its text or rating, a column's name stands for.

Keys of front matter are read in the same way. The names are in data/languages/*/columns.toml.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Mapping
from enum import IntEnum
from functools import cache, lru_cache
from itertools import pairwise

from sitegen.support.languages import in_all_languages


class Rank(IntEnum):
    """How certain it is that a column holds a field, such as the date, judging by its name.

    A lower number is more certain. The first four members match sections of the file columns.toml.
    """

    SPECIFIC = 0  # "review_date"
    USUAL = 1  # "date"
    WEAK = 2  # "pubdate"
    LAST = 3  # "created_at"
    OF_THE_FILM = 4  # "movie.rating", which may be an average of other people's ratings
    HINTED = 5  # "star_time", which is not listed but holds a word for the field


Meanings = Mapping[str, Rank]  # by field, the most usual meaning first

_FILM_FACTS = {"year", "director", "cast", "genres", "original_title", "id", "imdb_id", "tmdb_id"}
# The field that a name of two words stands for, by the fields of its words in either order.
_COMPOUNDS = {
    frozenset(words.split()): meaning
    for words, meaning in {
        "text": ("text", Rank.SPECIFIC),
        "text movie": ("text", Rank.USUAL),
        "text own": ("text", Rank.USUAL),
        "text title": ("summary", Rank.SPECIFIC),
        "text rating": ("rating", Rank.SPECIFIC),
        "text date": ("date", Rank.SPECIFIC),
        "text url": ("url", Rank.USUAL),
        "text language": ("language", Rank.SPECIFIC),
        "rating": ("rating", Rank.USUAL),
        "rating own": ("rating", Rank.SPECIFIC),
        "rating author": ("rating", Rank.USUAL),
        "movie title": ("movie", Rank.SPECIFIC),
        "movie name": ("movie", Rank.SPECIFIC),
        "movie year": ("year", Rank.SPECIFIC),
        "author name": ("author", Rank.USUAL),
        "watched date": ("watched", Rank.SPECIFIC),
    }.items()
}
# The scale of Letterboxd, TMDB, IMDb and NeoDB, by a column that only that service has.
_SERVICE_SCALES = {
    "letterboxduri": 5,
    "memberrating": 5,
    "authordetailsrating": 10,
    "const": 10,
    "shelftype": 10,
}
_SCALE_IN_NAME = re.compile(
    r"(?:out ?_?of|sur|sobre|von|/|\b[01] ?(?:-|–|to|a|à|bis)|max|\()[ _]?(\d{1,3})(?: stars)?\W*$"
    r"|%\W*$"
)


@lru_cache(4096)
def normal(name: str) -> str:
    """Simplify a column's name for comparison: "My Rating (1-5)" gives "myrating"."""
    name = _SCALE_IN_NAME.sub("", name[:200].casefold())
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name)))


def words_of(name: str) -> list[str]:
    """Split a name such as "verdictOfCritic" or "web_url" into words, in lower case."""
    name = unicodedata.normalize("NFC", name[:200])  # An accent typed apart would end a word.
    return re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).casefold())


@lru_cache(4096)
def meanings(name: str) -> Meanings:
    """Return the fields of a review, such as "text", that a column with this name may hold.

    There may be several: a column named "Note" holds text in English, but a rating in French.
    """
    if listed := _listed().get(normal(name)):
        return listed
    outer, dot, inner = name[:200].partition(".")
    return _meanings_of_nested(outer, inner) if dot and inner else _meanings_of_pair(name)


def field_of(name: str) -> str | None:
    """Return the field, such as "rating", that a column's name usually means. None if unknown."""
    return next(iter(meanings(name)), None)


def is_known(name: str) -> bool:
    return bool(meanings(name))


def columns_for(field: str, names: Iterable[str]) -> list[str]:
    """Return the columns whose names can mean a field such as "rating", the likeliest first."""
    return sorted((n for n in names if field in meanings(n)), key=lambda n: meanings(n)[field])


def names_for(field: str) -> list[str]:
    """Return all known column names for a field such as "rating", without case or punctuation."""
    return [name for name, fields in _listed().items() if field in fields]


def hints_at(field: str, name: str) -> bool:
    """Whether a word in a column's name suggests `field`, as "user_comment" suggests "text"."""
    words = _words(name)
    has_word = not words.isdisjoint(_vocabulary("hints", field))
    return (has_word or field in map(_field_of_word, words)) and not rules_out(field, name)


def rules_out(field: str, name: str) -> bool:
    """Whether a word in a column's name shows that the column does not hold `field`.

    For example, "imdb" shows that the column "imdb_rating" does not hold the reviewer's rating.
    """
    return not _words(name).isdisjoint(_vocabulary("not_hints", field))


def is_title(name: str) -> bool:
    """Whether a column's name is just the word "title", in any language that we know.

    Such a column may hold either the film's title or the review's headline.
    """
    return _listed().get(normal(_unwrapped(name)), {}).get("movie") is Rank.WEAK


def is_notes(name: str) -> bool:
    """Whether a column is named "note" or "notes", in any language. Its text may be private."""
    return normal(name) in _vocabulary("words", "notes")


def names_a_watchlist(path: str) -> bool:
    """Whether a path or a sheet has words such as "watchlist" or "to watch" in its name."""
    words = words_of(path[-200:])
    phrases = map(normal, [*words, *map("".join, pairwise(words))])
    return not _vocabulary("words", "watchlists").isdisjoint(phrases)


def find(wanted: str, names: Iterable[str]) -> list[str]:
    """Return the columns that match a name typed by the user, such as the value of --text-column.

    An exact match is preferred, then one that differs in case, punctuation or a prefix such as
    "extra.", and then a nested key that ends with the name.
    """
    if not wanted:
        return []
    names, key = list(names), normal(_unwrapped(wanted))
    return (
        [name for name in names if name == wanted]
        or [name for name in names if key and normal(_unwrapped(name)) == key]
        or [name for name in names if name.casefold().endswith(f".{wanted.casefold()}")]
    )


def is_wrapper(name: str) -> bool:
    """Whether a JSON key only wraps a review's data, as "review" in {"review": {"text": ...}}."""
    return normal(name) in _vocabulary("words", "wrappers") or _field_of_word(name) == "text"


def is_letterboxd(names: Iterable[str]) -> bool:
    return "letterboxduri" in map(normal, names)


def is_neodb(names: Iterable[str]) -> bool:
    return "shelftype" in map(normal, names)


def declared_scale(rating: str, names: Iterable[str]) -> float | None:
    """Return the highest possible rating in a table, if its column names show it.

    It may be written out, as in "Rating (1-5)", or follow from the service that made the file.
    """
    if match := _SCALE_IN_NAME.search(rating[:200].casefold()):
        return float(match[1] or 100) or None
    scales = (_SERVICE_SCALES.get(normal(name)) for name in names)
    return next((float(scale) for scale in scales if scale), None)


def _meanings_of_nested(outer: str, inner: str) -> Meanings:
    """Return the fields that a nested key such as "movie.year" or "user.name" can mean."""
    within = meanings(inner)
    outer_field = _field_of_word(outer)
    if outer_field == "movie" or normal(outer) in _vocabulary("words", "film_objects"):
        if within.keys() & {"movie", "name"} and "original_title" not in within:
            return {"movie": Rank.SPECIFIC}
        if "rating" in within:
            return {"rating": Rank.OF_THE_FILM}
        return {field: rank for field, rank in within.items() if field in {*_FILM_FACTS, "watched"}}
    if outer_field == "author":
        return {"author": Rank.USUAL} if within.keys() & {"author", "name"} else {}
    if outer_field == "text" and is_title(inner):
        return {"summary": Rank.SPECIFIC}
    if outer_field == "text" and normal(inner) == "id":
        return {"review_id": Rank.USUAL}
    return within if is_wrapper(outer) else {}


def _meanings_of_pair(name: str) -> Meanings:
    """Return the field that a column name of two known words means, as "Titre du film" does."""
    words = words_of(_SCALE_IN_NAME.sub("", unicodedata.normalize("NFC", name[:200])))
    words = [word for word in words if normal(word) not in _vocabulary("words", "joining")]
    meaning = _COMPOUNDS.get(frozenset(map(_field_of_word, words))) if len(words) == 2 else None
    return dict([meaning]) if meaning else {}


@lru_cache(4096)
def _field_of_word(word: str) -> str:
    """Return the field of a review, such as "rating", that one word in a column's name means.

    A word such as "my" returns "own", and an unknown word returns "".
    """
    if normal(word) in _vocabulary("words", "own"):
        return "own"
    if is_notes(word):
        return ""
    field, rank = next(iter(_listed().get(normal(word), {}).items()), ("", None))
    return "title" if (field, rank) == ("movie", Rank.WEAK) else field


@lru_cache(4096)
def _words(name: str) -> frozenset[str]:
    return frozenset(map(normal, words_of(name)))


def _unwrapped(name: str) -> str:
    outer, _, inner = name.partition(".")
    return inner if inner and normal(outer) in _vocabulary("words", "wrappers") else name


@cache
def _listed() -> dict[str, dict[str, Rank]]:
    """Return the fields that each name in the columns.toml files can mean, English ones first."""
    table: dict[str, dict[str, Rank]] = defaultdict(dict)
    for sections in in_all_languages("columns"):
        for rank in Rank:
            for field, names in sections.get(rank.name.lower(), {}).items():
                for name in names:
                    table[normal(name)].setdefault(field, rank)
    return dict(table)


@cache
def _vocabulary(section: str, key: str) -> frozenset[str]:
    """Return the word list under `section` and `key` in columns.toml, merged for all languages."""
    lists = (file.get(section, {}).get(key, ()) for file in in_all_languages("columns"))
    return frozenset(normal(word) for words in lists for word in words)
