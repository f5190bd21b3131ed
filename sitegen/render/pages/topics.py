"""A page for each genre and each tag, and the lists of them."""

from collections.abc import Iterator, Sequence
from typing import Any

from sitegen.render import groups, urls
from sitegen.render.bundle import Bundle, Files
from sitegen.render.extracts import Brief
from sitegen.render.listings import listings
from sitegen.render.pages.index import CARDS_PER_PAGE
from sitegen.render.paging import Pager, paginate
from sitegen.render.site import SiteData
from sitegen.render.theme import Theme

_KINDS = (("genre", groups.genres, urls.GENRES), ("tag", groups.tags, urls.TAGS))


def bundles(site: SiteData) -> Iterator[Bundle]:
    for kind, group_by, path in _KINDS:
        topics = group_by(site.movies)
        for topic in topics:
            context = {"kind": kind, "name": topic.name, "total": len(topic.movies)}
            for pager, movies in paginate(topic.movies, CARDS_PER_PAGE, topic.path):
                source = f"the page {pager.path}"
                arguments = site.theme, pager, site.in_brief(movies), context
                yield Bundle.of(source, _page, *arguments, path=pager.path, optional=True)
        if topics:
            rows = [(topic.path, topic.name, len(topic.movies)) for topic in topics]
            yield site.theme.bundle("topics.html", path, optional=True, kind=kind, topics=rows)


def _page(theme: Theme, pager: Pager, movies: Sequence[Brief], context: dict[str, Any]) -> Files:
    shown, slug = listings(theme, movies), urls.slug_of(pager.first)
    return theme.page("topic.html", pager.path, pager=pager, listings=shown, slug=slug, **context)
