"""A ranking of the movies for each aspect, and the page that shows the leaders of all."""

from collections.abc import Iterator

from sitegen.profiles.ranking import rank
from sitegen.render import urls
from sitegen.render.bundle import Bundle
from sitegen.render.paging import paginate
from sitegen.render.site import SiteData

RANKS_PER_PAGE = 50
# One new review can move a movie down every page of a ranking. The index sorts the rest.
MOST_RANKED = 200
_LEADERS = 3


def bundles(site: SiteData) -> Iterator[Bundle]:
    leaders = []
    for aspect in site.theme.aspects:
        standings = [
            (card.movie, listing.standings[aspect.id])
            for card, listing in zip(site.cards, site.listings, strict=True)
            if aspect.id in listing.standings
        ]
        ranking, cut = rank(standings, MOST_RANKED), len(standings) > MOST_RANKED
        praised = [row for row in ranking[:_LEADERS] if row.standing.stance == "praised"]
        leaders.append((aspect, len(standings), praised))
        for pager, rows in paginate(ranking, RANKS_PER_PAGE, urls.aspect_path(aspect.id)):
            yield site.theme.bundle(
                "aspect.html", pager.path, aspect=aspect, pager=pager, rows=rows, cut=cut
            )
    yield site.theme.bundle("aspects.html", urls.ASPECTS, leaders=leaders)
