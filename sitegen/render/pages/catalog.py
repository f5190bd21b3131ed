"""Every movie in brief, for search, filters and the compare page."""

from collections.abc import Iterator

import msgspec

from sitegen.render.bundle import Bundle, Files
from sitegen.render.site import SiteData

PATH = "movies.js"


def bundles(site: SiteData) -> Iterator[Bundle]:
    catalog = {"aspects": site.theme.aspects, "movies": site.listings}
    yield Bundle.of(PATH, _script, catalog, path=PATH)


def _script(catalog: object) -> Files:
    """Wrap the data in a script: a page opened from disk may load one, but may not fetch JSON."""
    return {PATH: b"sitegenCatalog(%s);\n" % msgspec.json.encode(catalog, order="deterministic")}
