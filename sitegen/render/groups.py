"""Movies grouped by a name that they share: a person's, a genre's or a tag's."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import NamedTuple

from sitegen.model import Card, Movie
from sitegen.render import urls


class Group(NamedTuple):
    path: str  # of its page
    name: str  # as it is most often spelled
    cards: list[Card]


def people(cards: Iterable[Card]) -> list[Group]:
    return grouped(cards, lambda movie: movie.director + movie.cast, urls.person_path)


def genres(cards: Iterable[Card]) -> list[Group]:
    return grouped(cards, lambda movie: movie.genres, urls.genre_path)


def tags(cards: Iterable[Card]) -> list[Group]:
    return grouped(cards, lambda movie: movie.tags, urls.tag_path)


def grouped(
    cards: Iterable[Card],
    names_of: Callable[[Movie], Iterable[str]],
    path_of: Callable[[str], str],
) -> list[Group]:
    """The largest group comes first. In each, the movies keep their order."""
    members: dict[str, list[Card]] = {}
    spellings: dict[str, list[str]] = {}
    for card in cards:
        for path, name in {path_of(name): name for name in names_of(card.movie)}.items():
            members.setdefault(path, []).append(card)
            spellings.setdefault(path, []).append(name)
    paths = sorted(sorted(members), key=lambda path: -len(members[path]))
    return [Group(path, _commonest(spellings[path]), members[path]) for path in paths]


def _commonest(names: list[str]) -> str:
    if names.count(names[0]) == len(names):
        return names[0]
    return Counter(sorted(names)).most_common(1)[0][0]
