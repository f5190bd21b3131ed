"""The sitemap, which lists the site's pages for search engines."""

import posixpath
from collections.abc import Iterable, Iterator, Sequence
from html import escape

from sitegen.render import urls
from sitegen.render.bundle import Bundle, Files
from sitegen.render.site import SiteData

PATH = "sitemap.xml"
MOST_ADDRESSES = 50_000  # in one file, by the rules of sitemaps.org


def bundles(site: SiteData, others: Sequence[Bundle]) -> Iterator[Bundle]:
    """Yield the `Bundle`s that render the sitemap, if the site has a `base_url`.

    If there are more than 50,000 pages, sitemap.xml is an index of several smaller sitemaps.
    """
    if not (base_url := site.theme.config.base_url):
        return
    paths = (path for bundle in others for path in (bundle.path, *bundle.others))
    pages = sorted(path for path in paths if posixpath.basename(path) == urls.INDEX)
    if len(pages) <= MOST_ADDRESSES:
        yield Bundle.of("the sitemap", _sitemap, PATH, base_url, pages, path=PATH)
        return
    parts = {
        f"sitemap-{number}.xml": pages[start : start + MOST_ADDRESSES]
        for number, start in enumerate(range(0, len(pages), MOST_ADDRESSES), 1)
    }
    yield Bundle.of("the sitemap", _index, base_url, [*parts], path=PATH)
    for path, part in parts.items():
        yield Bundle.of(path, _sitemap, path, base_url, part, path=path)


def _sitemap(path: str, base_url: str, pages: Sequence[str]) -> Files:
    return {path: _xml("urlset", "url", (urls.absolute_url(base_url, page) for page in pages))}


def _index(base_url: str, sitemaps: Sequence[str]) -> Files:
    return {PATH: _xml("sitemapindex", "sitemap", (base_url + path for path in sitemaps))}


def _xml(root: str, item: str, addresses: Iterable[str]) -> bytes:
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        f'<{root} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">',
        *(f"<{item}><loc>{escape(address)}</loc></{item}>" for address in addresses),
        f"</{root}>\n",
    ]
    return "\n".join(lines).encode()
