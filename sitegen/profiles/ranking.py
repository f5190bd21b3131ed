"""Order movies by how they stand on one aspect."""

from collections.abc import Iterable

from sitegen.model import AspectScore
from sitegen.profiles.stance import Standing

Contender = tuple[str, Standing, AspectScore, float | None]  # with a movie's slug and rating
Merit = tuple[bool, int, int, float]


def merit(standing: Standing, rating: float | None) -> Merit:
    """What a rank goes by. Praise from anyone comes first, and the movie's rating breaks a tie."""
    return standing.praised > 0, standing.lean, standing.voices, -1 if rating is None else rating


def rank(movies: Iterable[Contender]) -> dict[str, int]:
    """Give each movie's rank by its slug, the best first.

    Movies of equal merit share a rank, and stand in order of how strongly reviews put it.
    """
    rows = [(merit(standing, rating), score.mean, slug) for slug, standing, score, rating in movies]
    rows.sort(key=lambda row: row[:2], reverse=True)
    ranks: dict[Merit, int] = {}
    return {slug: ranks.setdefault(key, place) for place, (key, _, slug) in enumerate(rows, 1)}
