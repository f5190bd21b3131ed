"""Every kind of file in the output. A new kind is a module with `bundles(site)`, listed here."""

import posixpath

from sitegen.render import urls
from sitegen.render.bundle import Bundle
from sitegen.render.pages import (
    aspects,
    catalog,
    compare,
    content,
    data,
    diary,
    feed,
    index,
    methods,
    movie,
    not_found,
    people,
    posters,
    sitemap,
    static,
    stats,
    topics,
)
from sitegen.render.site import SiteData

KINDS = (
    movie,
    posters,
    index,
    catalog,
    aspects,
    people,
    topics,
    diary,
    feed,
    stats,
    data,
    compare,
    methods,
    not_found,
    static,
    content,
)


def all_bundles(site: SiteData) -> list[Bundle]:
    """The whole site, with its sitemap."""
    bundles: list[Bundle] = [bundle for kind in KINDS for bundle in kind.bundles(site)]
    taken = {bundle.path.casefold() for bundle in bundles if not bundle.optional}
    bundles = [b for b in bundles if not (b.optional and _gives_way(b.path.casefold(), taken))]
    return [*bundles, *sitemap.bundles(site, bundles)]


def _gives_way(path: str, taken: set[str]) -> bool:
    """Say whether a path is taken. The later pages of a list go with its first."""
    folder, name = posixpath.split(path)
    return path in taken or (name.startswith("page-") and f"{folder}/{urls.INDEX}" in taken)
