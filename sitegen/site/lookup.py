"""Find a movie's folder by any of the movie's names, without building the site."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from difflib import get_close_matches
from functools import cached_property, lru_cache
from pathlib import Path

from sitegen.errors import Problem, Report, SiteError
from sitegen.site.schema import parse_toml
from sitegen.sources import movie_folders, read_text
from sitegen.sources.folders import MOVIE_FILE, REVIEWS
from sitegen.sources.movies import MovieFile, title_and_year
from sitegen.support.films import FilmIndex, FilmName
from sitegen.support.slugs import fold, slugify


class MovieNames:
    """Finds a movie's folder from the folder's name, or from the movie's slug or title.

    The titles are read from disk only when they are needed.
    """

    def __init__(self, root: Path) -> None:
        self._root = root

    @cached_property
    def folders(self) -> list[str]:
        return movie_folders(self._root, Report()) if (self._root / REVIEWS).is_dir() else []

    def find(self, name: str) -> list[str]:
        """Return the movie folder with this name or slug, or else those with this title.

        A title may end with its year, as in "Heat (1995)".
        """
        if name in self._exact:
            return [name]
        if folder := self._by_folder_name.get(fold(name)):
            return [folder]
        return self._by_title.find(name)

    def find_one(self, name: str) -> str:
        """Return the folder of the movie with this name. Raise SiteError for none or several."""
        match self.find(name):
            case [only]:
                return only
            case []:
                known = self._by_folder_name | {fold(film.title): f for f, film in self._films()}
                close = similar_names(name, known)
                fix = f"Did you mean '{known[close[0]]}'?" if close else "Give its folder or title"
                raise SiteError(Problem("", f"There is no movie '{name}'", fix))
            case several:
                cause = f"Several movies are called '{name}'"
                raise SiteError(Problem("", cause, f"Give one's folder: {', '.join(several)}"))

    @cached_property
    def _exact(self) -> set[str]:
        return set(self.folders)

    @cached_property
    def _by_folder_name(self) -> dict[str, str]:
        return {name: folder for folder in self.folders for name in folder_names(folder)}

    @cached_property
    def _by_title(self) -> FilmIndex[str]:
        index = FilmIndex[str]()
        for folder, film in self._films():
            index.add(*film, folder)
        return index

    def _films(self) -> Iterator[tuple[str, FilmName]]:
        for folder in self.folders:
            with suppress(SiteError):  # A mistake in one movie.toml must not hide the other movies.
                text = read_text(self._root, f"{REVIEWS}/{folder}/{MOVIE_FILE}")
                yield folder, _film_name(text or "", folder)


def similar_names(name: str, names: Iterable[str]) -> list[str]:
    """Suggest what a mistyped name means: the closest of `names`, or those that contain it."""
    folded = {fold(other): other for other in names}
    close = get_close_matches(fold(name), folded, 1)
    return [folded[key] for key in close or (key for key in folded if fold(name) in key)]


@lru_cache(maxsize=20_000)
def folder_names(folder: str) -> tuple[str, str]:
    """Return a folder's name in lower case, and its slug."""
    return fold(folder), slugify(folder)


@lru_cache(maxsize=20_000)
def _film_name(movie_file: str, folder: str) -> FilmName:
    return FilmName(*title_and_year(parse_toml(movie_file, MovieFile, MOVIE_FILE), folder))
