"""Everything in the output that is not one movie's."""

from collections.abc import Iterator, Sequence
from functools import partial
from html import escape
from importlib.util import find_spec
from pathlib import Path

from sitegen.model import Card, Content, Page
from sitegen.render import urls
from sitegen.render.bundle import Bundle, Files
from sitegen.render.content import title_of, to_html
from sitegen.render.listings import Listing, listing_bundles, page_bundle
from sitegen.render.study import study_bundle
from sitegen.render.theme import Theme


def site_bundles(
    theme: Theme,
    cards: Sequence[Card],
    listings: Sequence[Listing],
    content: Content,
    results: bytes,
) -> Iterator[Bundle]:
    yield from listing_bundles(theme, listings, content.home)
    yield study_bundle(theme, results, cards)
    for page in content.pages:
        yield Bundle(page.source, page, partial(_content_page, theme, page))
    yield page_bundle(theme, "404.html", urls.NOT_FOUND)
    yield Bundle("templates/static", None, lambda: theme.static | {".nojekyll": b""})
    yield Bundle("plotly", None, _plotly)
    if theme.config.base_url:
        paths = [urls.INDEX, urls.ASPECTS, urls.COMPARE, urls.METHODS]
        paths += [urls.aspect_path(aspect.id) for aspect in theme.aspects]
        paths += [urls.page_path(page.source) for page in content.pages]
        paths += [urls.movie_path(card.movie.slug) for card in cards]
        paths.sort()
        yield Bundle("the sitemap", paths, partial(_sitemap, theme.config.base_url, paths))


def _content_page(theme: Theme, page: Page) -> Files:
    path, title = urls.page_path(page.source), title_of(page)
    return theme.page("page.html", path, heading=title, body=to_html(page, path, title))


def _plotly() -> Files:
    """Copy plotly's own build of plotly.js, without the cost of importing the package."""
    spec = find_spec("plotly")
    assert spec and spec.origin
    script = Path(spec.origin).parent / "package_data" / "plotly.min.js"
    return {f"static/{script.name}": script.read_bytes()}


def _sitemap(base_url: str, paths: Sequence[str]) -> Files:
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        '<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">',
        *(f"<url><loc>{escape(urls.absolute_url(base_url, path))}</loc></url>" for path in paths),
        "</urlset>\n",
    ]
    return {"sitemap.xml": "\n".join(lines).encode()}
