"""The home page, and the further pages of its list of movies."""

from collections.abc import Iterator, Sequence

from sitegen.model import Page
from sitegen.render import urls
from sitegen.render.bundle import Bundle, Files
from sitegen.render.content import title_of, to_html
from sitegen.render.listings import Listing
from sitegen.render.paging import Pager, paginate
from sitegen.render.site import SiteData
from sitegen.render.theme import Theme

CARDS_PER_PAGE = 36


def bundles(site: SiteData) -> Iterator[Bundle]:
    for pager, shown in paginate(site.listings, CARDS_PER_PAGE, urls.INDEX):
        home = site.content.home if pager.number == 1 else None
        arguments = site.theme, pager, shown, len(site.listings), home
        yield Bundle.of(f"page {pager.number} of the index", _page, *arguments, path=pager.path)


def _page(
    theme: Theme, pager: Pager, listings: Sequence[Listing], total: int, home: Page | None
) -> Files:
    headline = (home and title_of(home)) or theme.config.title
    return theme.page(
        "index.html",
        pager.path,
        headline=headline,
        introduction=home and to_html(home, pager.path, headline),
        pager=pager,
        listings=listings,
        total=total,
    )
