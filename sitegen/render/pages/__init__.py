"""Every kind of file in the output. Each kind is a module of this package, and is listed here."""

import posixpath
from collections.abc import Iterator
from contextlib import suppress
from types import ModuleType
from typing import Any

from sitegen.errors import SiteError
from sitegen.render import urls
from sitegen.render.bundle import Bundle
from sitegen.render.pages import (
    aspects,
    catalog,
    content,
    data,
    diary,
    feed,
    fixed,
    index,
    methods,
    movie,
    people,
    posters,
    search,
    sitemap,
    static,
    stats,
    topics,
    year,
)
from sitegen.render.site import SiteData, movie_data
from sitegen.render.tables import published_rows
from sitegen.render.theme import Theme

# Each of these has `bundles_for(site, movies)`, which gives the files under movies/<slug>/.
MOVIE_KINDS = (movie, posters)
# Each of these has `bundles(site)`. The preview asks them in this order, so the quickest are first.
KINDS = (
    static,
    fixed,
    methods,
    index,
    catalog,
    feed,
    stats,
    diary,
    year,
    topics,
    aspects,
    data,
    search,
    people,
)


def always_collected(theme: Theme) -> list[tuple[Any, ...]]:
    """List the functions that every build runs on each movie's `Profile`, with their arguments.

    A build calls them just after it computes a `Profile`, to avoid loading that from the cache.
    """
    return [(movie_data, theme.aspects, theme.translator), (published_rows,), (search.documents,)]


class Pages:
    """Finds a site's output files: all of them for a build, or one at a time for the preview."""

    def __init__(self, site: SiteData) -> None:
        self.site = site
        self._listed: dict[ModuleType, list[Bundle]] = {}

    def all_bundles(self) -> list[Bundle]:
        bundles = [b for kind in MOVIE_KINDS for b in kind.bundles_for(self.site, self.site.movies)]
        bundles += [bundle for kind in (*KINDS, content) for bundle in self.bundles_of(kind)]
        return [*bundles, *sitemap.bundles(self.site, bundles)]

    def bundles_of(self, kind: ModuleType) -> list[Bundle]:
        if kind not in self._listed:
            self._listed[kind] = [b for b in kind.bundles(self.site) if not self._is_replaced(b)]
        return self._listed[kind]

    def candidates(self, path: str) -> Iterator[Bundle]:
        """Yield the groups of output files that may include `path`, the likeliest first."""
        folder = posixpath.dirname(path)
        for bundles in self._places(path):
            yield from (bundle for bundle in bundles if path in bundle.paths)
            yield from (b for b in bundles if b.folder and path.startswith(b.folder))
            if folder:
                yield from (b for b in bundles if b.path == f"{folder}/{urls.INDEX}" != path)

    def _places(self, path: str) -> Iterator[list[Bundle]]:
        """Yield lists of `Bundle`s that may render the output file `path`, cheapest first."""
        if self.site.is_taken(path.casefold()):
            yield self.bundles_of(content)
        if slug := movie_slug(path):
            bundles: list[Bundle] = []
            if listing := self.site.by_slug.get(slug):
                for kind in MOVIE_KINDS:
                    with suppress(SiteError):  # A poster may have been deleted since this version.
                        bundles += kind.bundles_for(self.site, [listing.card.movie])
            yield bundles
        else:
            yield from map(self.bundles_of, KINDS)
            if path.endswith(".xml"):
                yield self.all_bundles()  # The sitemap is made from the list of all the others.

    def _is_replaced(self, bundle: Bundle) -> bool:
        """Say whether a built-in page is left out because the curator has a page at the same path.

        If the curator replaces the first page of a list, the list's later pages are left out too.
        """
        if not bundle.optional:
            return False
        folder, name = posixpath.split(path := bundle.path.casefold())
        is_later_page = name.startswith("page-")
        is_taken = self.site.is_taken
        return is_taken(path) or (is_later_page and is_taken(f"{folder}/{urls.INDEX}"))


def movie_slug(path: str) -> str | None:
    """Return the slug in a path under movies/<slug>/, or None for any other path."""
    match path.split("/"):
        case ["movies", slug, _, *_]:
            return slug
    return None
