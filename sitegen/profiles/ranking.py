"""Order movies by how they stand on each aspect."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from operator import attrgetter

from msgspec import Struct

from sitegen.model import AspectScore
from sitegen.profiles.stance import Standing

Merit = tuple[bool, int, int, float]
Ranks = dict[str, int]  # by slug, the best first


class Contender(Struct, frozen=True, array_like=True):
    """One movie in the ranking of one aspect."""

    slug: str
    merit: Merit
    strength: float  # how strongly its reviews put it


def contender(slug: str, bar: Standing, score: AspectScore, rating: float | None) -> Contender:
    """Praise from anyone comes first, and the movie's rating breaks a tie."""
    merit = bar.praised > 0, bar.lean, bar.voices, -1.0 if rating is None else rating
    return Contender(slug, merit, score.mean)


def rankings(movies: Iterable[Mapping[str, Contender]]) -> dict[str, Ranks]:
    """Rank the movies on each aspect that any is praised or faulted for."""
    by_aspect = defaultdict(list)
    for movie in movies:
        for aspect, one in movie.items():
            by_aspect[aspect].append(one)
    return {aspect: _ranks(contenders) for aspect, contenders in by_aspect.items()}


def _ranks(contenders: list[Contender]) -> Ranks:
    """Movies of equal merit share a rank, and stand in order of strength."""
    contenders.sort(key=attrgetter("strength"), reverse=True)
    contenders.sort(key=attrgetter("merit"), reverse=True)
    firsts: dict[Merit, int] = {}
    return {c.slug: firsts.setdefault(c.merit, place) for place, c in enumerate(contenders, 1)}
