"""The home page, and the further pages of its list of movies."""

from collections.abc import Iterator, Sequence
from typing import Any

from sitegen.model import Page
from sitegen.render import taxonomies, urls
from sitegen.render.bundle import Bundle, Files
from sitegen.render.content import title_of, to_html
from sitegen.render.listings import Listing
from sitegen.render.paging import Pager, paginate
from sitegen.render.site import SiteData
from sitegen.render.theme import Theme

CARDS_PER_PAGE = 36
_LATEST = 5  # reviews
_MOST_CHOICES = 60  # in the menu of genres or of tags. The page of any other leads to its filter.


def bundles(site: SiteData) -> Iterator[Bundle]:
    choices = {
        "genre": _choices(taxonomies.genres(site.movies), site.theme),
        "tag": _choices(taxonomies.tags(site.movies), site.theme),
    }
    rated = any(listing.rating is not None for listing in site.listings)
    for pager, movies in paginate(site.listings, CARDS_PER_PAGE, urls.INDEX):
        home = site.content.home if pager.number == 1 else None
        latest = site.latest(_LATEST) if pager.number == 1 else []
        context = {"total": len(site.movies), "choices": choices, "rated": rated, "latest": latest}
        arguments = site.theme, pager, movies, home, context
        yield Bundle.of(f"page {pager.number} of the index", _page, *arguments, path=pager.path)


def _choices(topics: Sequence[taxonomies.NamedMovies], theme: Theme) -> list[tuple[str, str]]:
    """Return the slug and name of the commonest genres or tags, in alphabetical order."""
    choices = [(urls.slug_of(topic.path), topic.name) for topic in topics[:_MOST_CHOICES]]
    return sorted(choices, key=lambda choice: theme.translator.sort_key(choice[1]))


def _page(
    theme: Theme,
    pager: Pager,
    movies: Sequence[Listing],
    home: Page | None,
    context: dict[str, Any],
) -> Files:
    headline = (home and title_of(home)) or theme.config.title
    return theme.page(
        "index.html",
        pager.path,
        headline=headline,
        introduction=home and to_html(home, pager.path, headline),
        pager=pager,
        listings=movies,
        **context,
    )
