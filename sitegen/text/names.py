"""Where a review names its film, its director or its cast."""

import re
import unicodedata
from collections import defaultdict
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from sitegen.model import Credits

_NO_NAMES = frozenset({"Jr", "Sr", "II", "III", "The", "Mr", "Mrs", "Dr"})


class Role(IntEnum):
    NONE = 0
    TITLE = 1
    DIRECTOR = 2
    CAST = 3
    DIRECTOR_AND_CAST = 4


class Name(NamedTuple):
    start: int
    end: int
    role: Role
    people: tuple[str, ...]  # several if they share the name, and none for the title


def find_names(text: str, credits: Credits) -> list[Name]:
    """A name of one word needs its capital, if the writer uses any: Stone is no stone."""
    pattern, meanings = _forms(credits)
    if not meanings:
        return []
    no_capitals = text.islower()
    return [
        Name(*match.span(), *meaning)
        for match in pattern.finditer(text)
        if (meaning := meanings.get(match[0].lower()))
        and (no_capitals or " " in match[0] or not match[0].islower())
    ]


@lru_cache(maxsize=256)
def _forms(credits: Credits) -> tuple[re.Pattern[str], dict[str, tuple[Role, tuple[str, ...]]]]:
    bearers: dict[str, list[str]] = defaultdict(list)
    for person in dict.fromkeys(credits.director + credits.cast):
        words = [word.strip(".,") for word in person.split()]
        parts = [word for word in words if len(word) > 1 and word not in _NO_NAMES]
        for form in _spellings(person, *parts[:1], *parts[-1:]):
            bearers[form].append(person)
    meanings = {form: (_role(people, credits), tuple(people)) for form, people in bearers.items()}
    meanings |= dict.fromkeys(_spellings(credits.title), (Role.TITLE, ()))
    alternatives = "|".join(map(re.escape, sorted(meanings, key=len, reverse=True)))
    return re.compile(rf"(?<!\w)(?:{alternatives})(?!\w)", re.IGNORECASE), meanings


def _role(people: list[str], credits: Credits) -> Role:
    directs = any(person in credits.director for person in people)
    acts = any(person in credits.cast for person in people)
    return Role.DIRECTOR_AND_CAST if directs and acts else Role.DIRECTOR if directs else Role.CAST


def _spellings(*names: str) -> set[str]:
    """Each name in lower case, with its accents and without them."""
    written = {name.strip().lower() for name in names} - {""}
    decomposed = (unicodedata.normalize("NFD", name) for name in written)
    return written | {"".join(c for c in d if not unicodedata.combining(c)) for d in decomposed}
