"""Group movies by person, genre or tag."""

from collections.abc import Callable, Collection, Iterable
from statistics import mode
from typing import NamedTuple

from sitegen.model import Movie
from sitegen.render import urls


class NamedMovies(NamedTuple):
    """One person, genre or tag, with the movies that have it."""

    path: str  # of its page
    name: str  # as it is most often spelled
    movies: list[Movie]


def people(movies: Iterable[Movie]) -> list[NamedMovies]:
    return _by_name(movies, lambda movie: movie.director + movie.cast, urls.person_path)


def seen_again(movies: Collection[Movie]) -> dict[str, list[NamedMovies]]:
    """Find the people who direct, or act in, two or more of these movies.

    The keys are "directors" and "actors". A key is left out if it would list nobody.
    """
    roles = {
        "directors": _by_name(movies, lambda movie: movie.director, urls.person_path),
        "actors": _by_name(movies, lambda movie: movie.cast, urls.person_path),
    }
    roles = {role: [one for one in found if len(one.movies) > 1] for role, found in roles.items()}
    return {role: found for role, found in roles.items() if found}


def genres(movies: Iterable[Movie]) -> list[NamedMovies]:
    return _by_name(movies, lambda movie: movie.genres, urls.genre_path)


def tags(movies: Iterable[Movie]) -> list[NamedMovies]:
    return _by_name(movies, lambda movie: map(urls.without_hash, movie.tags), urls.tag_path)


def _by_name(
    movies: Iterable[Movie],
    names_of: Callable[[Movie], Iterable[str]],
    path_of: Callable[[str], str],
) -> list[NamedMovies]:
    """Group movies by the names that each has, such as its genres. The largest group is first.

    Names that have the same page are one group. Within a group, the movies keep their order.
    """
    members: dict[str, list[Movie]] = {}
    spellings: dict[str, list[str]] = {}
    for movie in movies:
        for path, name in {path_of(name): name for name in names_of(movie)}.items():
            members.setdefault(path, []).append(movie)
            spellings.setdefault(path, []).append(name)
    paths = sorted(sorted(members), key=lambda path: -len(members[path]))
    return [NamedMovies(path, mode(sorted(spellings[path])), members[path]) for path in paths]
