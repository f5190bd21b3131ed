"""A page for each genre and each tag, and the lists of them."""

from collections.abc import Iterator

from sitegen.render import taxonomies, urls
from sitegen.render.bundle import Bundle
from sitegen.render.pages.index import CARDS_PER_PAGE
from sitegen.render.paging import paginate
from sitegen.render.site import SiteData

_KINDS = (("genre", taxonomies.genres, urls.GENRES), ("tag", taxonomies.tags, urls.TAGS))


def bundles(site: SiteData) -> Iterator[Bundle]:
    for kind, group_by, path in _KINDS:
        topics = group_by(site.movies)
        for topic in topics:
            for pager, movies in paginate(topic.movies, CARDS_PER_PAGE, topic.path):
                yield site.theme.bundle(
                    "topic.html",
                    pager.path,
                    optional=True,
                    kind=kind,
                    name=topic.name,
                    slug=urls.slug_of(topic.path),
                    total=len(topic.movies),
                    listings=[site.by_slug[movie.slug] for movie in movies],
                    pager=pager,
                )
        if topics:
            rows = [(topic.path, topic.name, len(topic.movies)) for topic in topics]
            yield site.theme.bundle("topics.html", path, optional=True, kind=kind, topics=rows)
