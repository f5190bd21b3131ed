"""Read a site for the preview. When a review is saved, only its movie's folder is read again."""

from collections.abc import Collection
from copy import deepcopy
from pathlib import Path

from sitegen.build import SiteFiles, check_movies, profile_movies, read_site, retry_without_cache
from sitegen.cache.library import MemoryLibrary
from sitegen.cache.movies import CachedMovie
from sitegen.errors import Report
from sitegen.render.pages import Pages
from sitegen.serve.checks import Checks
from sitegen.serve.watcher import EVERYTHING
from sitegen.site.folder import open_site
from sitegen.sources.folders import MOVIE_FILE, REVIEWS
from sitegen.support.locks import exclusive


class Loader:
    """Reads and analyses a site for the preview, and keeps the results between saves."""

    def __init__(self, root: Path) -> None:
        self.library: MemoryLibrary | None = None  # the latest, even if a later check failed
        self.files: SiteFiles | None = None  # None if they must be read again
        self._root = root
        self._report = Report()  # from reading `files`
        self._movies: dict[str, CachedMovie] = {}  # by folder; only those that have not changed
        self._profiling_key = ""
        self.checks = Checks()

    def load(self, changes: Collection[str] = ()) -> tuple[Pages, Report]:
        """Read again what the changed paths affect, and return the site. May raise SiteError."""
        for path in changes:
            self._forget(path)
        return retry_without_cache(self._root, self._load)

    def _forget(self, path: str) -> None:
        top, name, inside = (*path.split("/", 2), "", "")[:3]
        if top == REVIEWS and name:
            self._movies.pop(name, None)
        elif top in (REVIEWS, EVERYTHING):
            self._movies.clear()
        # A change to a review leaves the list of folders, the settings and the theme as they were.
        is_review = top == REVIEWS and inside.lower() not in ("", MOVIE_FILE)
        if not (is_review and (self._root / REVIEWS / name).is_dir()):
            self.files = None
        if self.files and (name not in self.files.folders or self.files.site.entries.searched):
            self.files = None

    def _load(self) -> tuple[Pages, Report]:
        if not self.files:
            self.files, self._report = self._read_files()
        files, report = self.files, deepcopy(self._report)
        site, known = files.site, self._movies
        with exclusive(self._root):
            changed = [name for name in files.folders if name not in known]
            found = known | profile_movies(site, changed, report, files.theme)
            movies = {name: found[name] for name in files.folders}
            library = MemoryLibrary(site, movies, self.library)
            if not self.library:
                library.evict_unused()
        self._movies, self.library = dict(movies), library
        check_movies(site, library, report)
        pages = files.for_movies(library, report).pages(library)
        self.checks.check_site(files, pages, report)
        return pages, report

    def _read_files(self) -> tuple[SiteFiles, Report]:
        report = Report()
        site = open_site(self._root, report)
        files = read_site(site, report)
        if site.profiling_key != self._profiling_key:
            self._movies, self._profiling_key = {}, site.profiling_key
        self._movies = {name: m for name, m in self._movies.items() if m.is_current(site, name)}
        return files, report
