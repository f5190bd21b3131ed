"""The version of the site that the preview serves. Each save replaces it, and requests read it."""

import threading
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple
from uuid import uuid4

from sitegen.build import SiteFiles
from sitegen.cache.library import CachedLibrary
from sitegen.cache.movies import CachedMovie
from sitegen.errors import Problem, Report
from sitegen.render.pages import Pages
from sitegen.render.site import SiteData
from sitegen.render.theme import Theme


class Snapshot(NamedTuple):
    pages: Pages | None = None  # the last good site
    files: SiteFiles | None = None  # that it was made from
    earlier_templates: Mapping[str, bytes] = {}  # the last ones that are not known to fail
    library: CachedLibrary | None = None  # the latest profiles, even if there are errors
    base_path: str = "/"
    errors: Sequence[Problem] = ()
    warnings: Sequence[Problem] = ()
    is_loading: bool = False
    version: str = ""  # An open page reloads when this changes.

    def fallback(self) -> Pages | None:
        """Return the site with its earlier templates, to render a page that fails.

        All else is current, so the page cannot show something that has since been hidden.
        """
        if not (self.pages and self.files):
            return None
        site, aspects = self.pages.site, self.files.site.matrix.aspects
        theme = Theme(dict(self.earlier_templates), site.theme.config, aspects, site.content.pages)
        return Pages(SiteData(theme, site.content, site.results, site.library))


class PreviewState:
    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self._changed = threading.Condition()
        self._movies: dict[str, CachedMovie] = {}  # of the last good site, by slug
        self._base_paths = [snapshot.base_path]  # all that the site has had, the latest first
        self._renamed: dict[str, str] = {}  # the new slug for each old one
        self._failed_templates: Mapping[str, bytes] | None = None

    def when_loaded(self, seconds: float) -> Snapshot:
        """Return the site to serve, after waiting up to `seconds` for a saved change to load.

        There is no limit on the wait for the very first version.
        """
        with self._changed:
            limit = seconds if self.snapshot.version else None
            self._changed.wait_for(lambda: not self.snapshot.is_loading, limit)
            return self.snapshot

    def next_version(self, version: str | None, seconds: float) -> str:
        """Wait up to `seconds` for the site to differ from `version`, and return its version."""
        with self._changed:
            self._changed.wait_for(lambda: self.snapshot.version != version, seconds)
            return self.snapshot.version

    def begin_loading(self) -> None:
        with self._changed:
            self.snapshot = self.snapshot._replace(is_loading=True)

    def show(
        self,
        pages: Pages,
        files: SiteFiles | None,
        library: CachedLibrary | None,
        warnings: list[Problem],
    ) -> None:
        movies = library.by_slug if library else {}
        self._renamed |= _renames(self._movies, movies)
        self._movies, base_path = movies, pages.site.theme.config.base_path
        self._base_paths = [*dict.fromkeys([base_path, *self._base_paths])]
        before, earlier = self.snapshot.files, self.snapshot.earlier_templates
        if before and files and before.templates not in (files.templates, self._failed_templates):
            earlier = before.templates
        self._replace(Snapshot(pages, files, earlier, library, base_path, (), warnings))

    def fail(self, errors: Sequence[Problem], library: CachedLibrary | None) -> None:
        self._replace(self.snapshot._replace(errors=errors, library=library))

    def add_problems(self, pages: Pages, report: Report) -> Report:
        """Add to the preview the problems that were found while rendering a page.

        They are shown until the next save. Return those that were not already shown.
        """
        new = Report()
        with self._changed:
            shown = self.snapshot
            if shown.pages is not pages:
                return new
            new.errors = [one for one in report.errors if one not in shown.errors]
            new.warnings = [one for one in report.warnings if one not in shown.warnings]
            errors, warnings = [*shown.errors, *new.errors], [*new.warnings, *shown.warnings]
            self.snapshot = shown._replace(errors=errors, warnings=warnings)
            if shown.files and any(error.file.startswith("templates/") for error in new.errors):
                self._failed_templates = shown.files.templates
            if new.errors:  # The file may be an image. Its page must reload to show the error.
                self.snapshot = self.snapshot._replace(version=uuid4().hex)
                self._changed.notify_all()
        return new

    def new_addresses(self, path: str) -> Iterator[str]:
        """Yield a page's possible new URL paths, after `base_url` or a movie's slug has changed."""
        for base in (base for base in self._base_paths if path.startswith(base)):
            parts = path.removeprefix(base).split("/")
            if len(parts) > 1 and parts[0] == "movies":
                parts[1] = self.current_slug(parts[1])
            yield self.snapshot.base_path + "/".join(parts)

    def current_slug(self, slug: str) -> str:
        return slug if slug in self._movies else self._renamed.get(slug, slug)

    def _replace(self, snapshot: Snapshot) -> None:
        with self._changed:
            self.snapshot = snapshot._replace(version=uuid4().hex, is_loading=False)
            self._changed.notify_all()


def _renames(before: dict[str, CachedMovie], after: dict[str, CachedMovie]) -> dict[str, str]:
    """Map the old slug of each renamed movie to its new slug.

    A movie is taken to be renamed if it has disappeared, and a new movie has appeared with the same
    counts of verdicts.
    """
    if not (gone := before.keys() - after.keys()):
        return {}
    new = {_verdicts(after[slug]): slug for slug in after.keys() - before.keys()}
    return {slug: new[key] for slug in gone if (key := _verdicts(before[slug])) in new}


def _verdicts(movie: CachedMovie) -> object:
    return movie.card and (movie.card.reviews, movie.card.tallies)
