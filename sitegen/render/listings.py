"""Pages that list movies: the index, the rankings, and the data behind search and compare."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

import msgspec
from msgspec import Struct

from sitegen.model import Aspect, Card, Page
from sitegen.render import urls
from sitegen.render.bundle import Bundle, Files
from sitegen.render.content import title_of, to_html
from sitegen.render.paging import Pager, paginate
from sitegen.render.standing import Reception, Standing, reception, standings
from sitegen.render.theme import Theme
from sitegen.render.wording import summary

CARDS_PER_PAGE = 36
RANKS_PER_PAGE = 50
# One new review can move a movie down every page of a ranking. The index sorts the rest.
MOST_RANKED = 200
_ON_CARD = 4  # aspects
_LEADERS = 3
_CATALOG = "movies.js"


class Listing(Struct, frozen=True, array_like=True):
    """A movie in brief. static/catalog.js reads these fields by position."""

    slug: str
    title: str
    year: int | None
    director: tuple[str, ...]
    cast: tuple[str, ...]
    poster: str | None  # its path in the output
    reviews: int
    reception: Reception
    summary: str
    standings: dict[str, Standing]

    @property
    def most_discussed(self) -> list[tuple[str, Standing]]:
        ordered = sorted(self.standings.items(), key=lambda pair: (-pair[1].voices, pair[0]))
        return ordered[:_ON_CARD]


class Ranked(Struct, frozen=True, array_like=True):
    rank: int  # shared by ties
    slug: str
    title: str
    year: int | None
    standing: Standing


def listing(card: Card, lead: str, aspects: Sequence[Aspect]) -> Listing:
    movie, judged = card.movie, standings(card.aspects)
    return Listing(
        movie.slug,
        movie.title,
        movie.year,
        movie.director,
        movie.cast,
        urls.poster_path(movie),
        card.reviews,
        reception(card, lead),
        summary(judged, aspects, card.reviews),
        judged,
    )


def listing_bundles(
    theme: Theme, listings: Sequence[Listing], home: Page | None
) -> Iterator[Bundle]:
    listings = sorted(listings, key=lambda m: (-m.reviews, m.title.casefold(), m.slug))
    catalog = _catalog(listings, theme.aspects)
    yield Bundle(_CATALOG, catalog, lambda: {_CATALOG: catalog})

    for pager, shown in paginate(listings, CARDS_PER_PAGE, urls.INDEX):
        inputs = pager, shown, len(listings), home if pager.number == 1 else None
        yield Bundle(f"page {pager.number} of the index", inputs, partial(_index, theme, *inputs))

    leaders = []
    for aspect in theme.aspects:
        total, ranking = _ranking(listings, aspect)
        praised = [row for row in ranking[:_LEADERS] if row.standing.stance == "praised"]
        leaders.append((aspect, total, praised))
        for pager, rows in paginate(ranking, RANKS_PER_PAGE, urls.aspect_path(aspect.id)):
            yield page_bundle(
                theme,
                "aspect.html",
                pager.path,
                aspect=aspect,
                pager=pager,
                rows=rows,
                cut=total > MOST_RANKED,
            )
    yield page_bundle(theme, "aspects.html", urls.ASPECTS, leaders=leaders)
    yield page_bundle(theme, "compare.html", urls.COMPARE)


def page_bundle(theme: Theme, template: str, path: str, **context: Any) -> Bundle:
    return Bundle(f"the page {path}", context, partial(theme.page, template, path, **context))


def _index(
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


def _ranking(listings: Sequence[Listing], aspect: Aspect) -> tuple[int, list[Ranked]]:
    """How many movies have a standing, and the first of them in order."""
    judged = [(standing, m) for m in listings if (standing := m.standings.get(aspect.id))]
    judged.sort(key=lambda pair: -pair[0].lean)
    ranks: dict[int, int] = {}
    return len(judged), [
        Ranked(ranks.setdefault(standing.lean, place), m.slug, m.title, m.year, standing)
        for place, (standing, m) in enumerate(judged[:MOST_RANKED], 1)
    ]


def _catalog(listings: Sequence[Listing], aspects: Sequence[Aspect]) -> bytes:
    """A script, because a page opened from disk may load scripts but may not fetch JSON."""
    data = msgspec.json.encode({"aspects": aspects, "movies": listings}, order="deterministic")
    return b"sitegenCatalog(" + data + b");\n"
