"""Find one movie of a site by any of its names, without building the site."""

from collections.abc import Sequence
from contextlib import suppress
from difflib import get_close_matches
from pathlib import Path

from sitegen.errors import Problem, Report, SiteError
from sitegen.model import Movie, Review
from sitegen.site.corrections.entries import folder_names, title_names
from sitegen.site.folder import Site
from sitegen.site.schema import parse_toml
from sitegen.sources import load_folder, movie_folders, read_movie, read_text
from sitegen.sources.folders import MOVIE_FILE, REVIEWS
from sitegen.sources.movies import MovieFile, title_and_year
from sitegen.support.slugs import fold


class MovieFinder:
    """A finder reads a movie again only when its folder has changed."""

    def __init__(self, site: Site) -> None:
        self._site = site
        self._found: dict[str, tuple[str, Movie, Sequence[Review]]] = {}

    def find(self, name: str) -> tuple[Movie, Sequence[Review]]:
        """`name` is a folder's name, a slug, a title, or a title with its year in brackets."""
        root, report = self._site.root, Report()
        if name in self._found:
            digest, movie, reviews = self._found[name]
            if load_folder(root, movie.folder).digest == digest:
                return movie, reviews
        folder = load_folder(root, _folder_named(root, name))
        read = read_movie(folder, self._site.config, report)
        report.check()
        if not read:
            raise SiteError(Problem(f"{REVIEWS}/{folder.name}", "this movie is held back"))
        self._found[name] = folder.digest, *read
        return read


def _folder_named(root: Path, name: str) -> str:
    folders = movie_folders(root, Report())
    if same := [folder for folder in folders if fold(name) in folder_names(folder)]:
        return same[0]
    titles = {folder: _titles(root, folder) for folder in folders}
    match [folder for folder in folders if fold(name) in titles[folder]]:
        case [only]:
            return only
        case []:
            names = {known: f for f in folders for known in (*titles[f], *folder_names(f))}
            close = get_close_matches(fold(name), names, 1)
            fix = f"Did you mean '{names[close[0]]}'?" if close else "Give its folder or its title"
            raise SiteError(Problem("", f"There is no movie '{name}'", fix))
        case several:
            cause = f"Several movies are called '{name}'"
            raise SiteError(Problem("", cause, f"Give one's folder: {', '.join(several)}"))


def _titles(root: Path, folder: str) -> tuple[str, ...]:
    file = f"{REVIEWS}/{folder}/{MOVIE_FILE}"
    with suppress(SiteError):  # Another movie's mistake is no reason to refuse this one.
        facts = parse_toml(read_text(root, file) or "", MovieFile, file)
        return title_names(*title_and_year(facts, folder))
    return ()
