"""Split a table's cell into the names of people or genres."""

import ast
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress

from sitegen.formatting.characters import one_line
from sitegen.sources.movies import split_names
from sitegen.support.languages import ENGLISH, LANGUAGES, language_data

_NOT_A_NAME = re.compile(r"nm\d+|[\d\W]*")  # IMDb's id of a person, or a rating under "Stars"
_LONGEST_LIST = 100_000  # characters


def names_in(cell: str, field: str) -> Iterator[str]:
    """Yield the names in "A, B and C", in "['A', 'B']" and in '[{"id": 1, "name": "A"}]'."""
    parts = (part for line in cell.splitlines() for part in split_names(line))
    names: Iterable[object] = (name for part in parts for name in _split_pair(part, field))
    if cell.startswith("[") and len(cell) < _LONGEST_LIST:
        with suppress(ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
            items = ast.literal_eval(re.sub(r": ?(null|true|false)\b", ": None", cell))
            names = [item.get("name") if isinstance(item, dict) else item for item in items]
    for name in names:
        if isinstance(name, str) and not _NOT_A_NAME.fullmatch(name):
            yield one_line(name)


def _split_pair(text: str, field: str) -> list[str]:
    """Split two names joined by "and" or a similar word, as in "Ada Reel and Bo Frame".

    "Action & Adventure" stays one genre, and "Ana Paz y Soto" stays one person.
    """
    words = text.split()
    always = {*_joining(ENGLISH), *(() if field == "genres" else ("&",))}
    between_full_names = {word for language in LANGUAGES for word in _joining(language)}
    for place, word in enumerate(words):
        first, rest = words[:place], words[place + 1 :]
        if word in always or (word in between_full_names and min(len(first), len(rest)) > 1):
            if field == "director" and len(first) == 1 and len(rest) == 2:
                first.append(rest[-1])  # Siblings who direct together give their surname once.
            return [" ".join(first), *_split_pair(" ".join(rest), field)]
    return [text]


def _joining(language: str) -> list[str]:
    return list(language_data(language, "credits")["joining"])
