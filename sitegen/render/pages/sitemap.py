"""The sitemap, which follows from the list of all the other bundles."""

import posixpath
from collections.abc import Iterator, Sequence
from html import escape

from sitegen.render import urls
from sitegen.render.bundle import Bundle, Files
from sitegen.render.site import SiteData

PATH = "sitemap.xml"


def bundles(site: SiteData, others: Sequence[Bundle]) -> Iterator[Bundle]:
    if base_url := site.theme.config.base_url:
        paths = [path for bundle in others for path in (bundle.path, *bundle.others)]
        yield Bundle.of("the sitemap", _sitemap, base_url, sorted(paths), path=PATH, download=True)


def _sitemap(base_url: str, paths: Sequence[str]) -> Files:
    pages = [path for path in paths if posixpath.basename(path) == urls.INDEX]
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        '<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">',
        *(f"<url><loc>{escape(urls.absolute_url(base_url, path))}</loc></url>" for path in pages),
        "</urlset>\n",
    ]
    return {PATH: "\n".join(lines).encode()}
