"""Find one movie by its folder, slug or title, and read it with its corrections."""

from pathlib import Path

from sitegen.errors import Problem, Report, SiteError
from sitegen.site.corrections.by_movie import EntriesByMovie
from sitegen.site.corrections.movies import CuratedMovie, read_curated
from sitegen.site.lookup import MovieNames
from sitegen.site.settings import Config
from sitegen.sources import load_folder
from sitegen.sources.folders import REVIEWS


class MovieFinder:
    """Reads a site's movies by name. A movie is read again only if its folder has changed."""

    def __init__(self, root: Path, config: Config, entries: EntriesByMovie) -> None:
        self._root, self._config, self._entries = root, config, entries
        self._found: dict[str, tuple[str, CuratedMovie]] = {}  # each with its folder's digest

    def find(self, name: str) -> CuratedMovie:
        """Read a movie and its corrections, given its folder, slug, title or "Title (1999)"."""
        if name in self._found:
            digest, curated = self._found[name]
            if load_folder(self._root, curated.movie.folder).digest == digest:
                return curated
        folder, report = load_folder(self._root, MovieNames(self._root).find_one(name)), Report()
        read = read_curated(folder, self._config, self._entries.about(folder.name), report)
        report.check()
        if not read:
            raise SiteError(Problem(f"{REVIEWS}/{folder.name}", "this movie is held back"))
        self._found[name] = folder.digest, read
        return read
