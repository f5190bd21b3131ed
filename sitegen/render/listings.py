"""A movie in brief, as cards, lists and search show it."""

from collections.abc import Sequence

from msgspec import Struct

from sitegen.model import Aspect, Card
from sitegen.profiles.stance import Reception, Standing, reception, standings
from sitegen.render import urls
from sitegen.render.wording import summary

_ON_CARD = 4  # aspects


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


def listing(card: Card, lead: str, aspects: Sequence[Aspect]) -> Listing:
    movie, by_aspect = card.movie, standings(card.aspects)
    return Listing(
        movie.slug,
        movie.title,
        movie.year,
        movie.director,
        movie.cast,
        urls.poster_path(movie),
        card.reviews,
        reception(card, lead),
        summary(by_aspect, aspects, card.reviews),
        by_aspect,
    )
