"""A movie in brief, as cards and search show it."""

from collections.abc import Iterable, Sequence

from msgspec import Struct, structs

from sitegen.model import Aspect, Card
from sitegen.profiles.stance import Reception, Standing, reception, standings
from sitegen.render import urls
from sitegen.render.extracts import Brief, Tile
from sitegen.render.theme import Theme
from sitegen.render.wording import summary
from sitegen.site.settings import Config

FEW_REVIEWS = 2
_ON_CARD = 4  # aspects


class Listing(Struct, frozen=True):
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
    tile: Tile

    @property
    def most_discussed(self) -> list[tuple[str, Standing]]:
        ordered = sorted(self.standings.items(), key=lambda pair: (-pair[1].voices, pair[0]))
        return ordered[:_ON_CARD]


def writing_leads(card: Card, config: Config) -> bool:
    """Say whether a movie's reviews speak for themselves, with no chart or summary above them."""
    return card.reviews <= FEW_REVIEWS or bool(config.author)


def listing(card: Card, lead: str, aspects: Sequence[Aspect]) -> Listing:
    movie, by_aspect = card.movie, standings(card.aspects)
    thumbnail = urls.thumbnail_path(movie)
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
        Tile(movie.slug, movie.title, movie.year, thumbnail, card.rating, card.rating_text),
    )


def listings(theme: Theme, movies: Iterable[Brief]) -> list[Listing]:
    """Movies as their cards show them: where the writing leads, under the writer's own headline."""
    made = []
    for movie in movies:
        one = listing(movie.card, theme.config.lead, theme.aspects)
        line = (movie.headline or "") if writing_leads(movie.card, theme.config) else one.summary
        made.append(structs.replace(one, summary=line, tile=movie.tile))
    return made
