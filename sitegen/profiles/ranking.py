"""Order movies by how they stand on one aspect."""

from collections.abc import Iterable

from msgspec import Struct

from sitegen.model import Movie
from sitegen.profiles.stance import Standing


class Ranked(Struct, frozen=True):
    rank: int  # shared by ties
    slug: str
    title: str
    year: int | None
    standing: Standing


def rank(standings: Iterable[tuple[Movie, Standing]], most: int) -> list[Ranked]:
    """The first `most` movies, from the most praised down. Ties keep the order they came in."""
    ordered = sorted(standings, key=lambda pair: -pair[1].lean)[:most]
    ranks: dict[int, int] = {}
    return [
        Ranked(ranks.setdefault(standing.lean, place), m.slug, m.title, m.year, standing)
        for place, (m, standing) in enumerate(ordered, 1)
    ]
