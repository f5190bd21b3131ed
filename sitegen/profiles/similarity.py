"""Find movies that were praised and faulted for the same things."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from sitegen.model import OVERALL, Movie
from sitegen.profiles.stance import Standing

_SHOWN = 3
_CANDIDATES = 500  # the best attested movies; the bound keeps the search linear
_BLOCK = 100  # movies compared at a time
_MIN_COSINE = 0.5
_MIN_SHARED = 2  # aspects
_FIRM = 2  # the weight of evidence that is not thin
_SIGNS = {"praised": 1, "faulted": -1, "divided": 0}

Leanings = dict[str, int]  # by aspect: plus for praised, minus for faulted


class Similar(Struct, frozen=True, array_like=True):
    slug: str
    title: str
    year: int | None
    praised: tuple[str, ...]  # ids of the aspects that both movies are praised for
    faulted: tuple[str, ...]


class MovieVector(Struct, frozen=True, array_like=True):
    """All that the search knows of a movie."""

    slug: str
    title: str
    year: int | None
    leanings: Leanings


def movie_vector(movie: Movie, standings: dict[str, Standing]) -> MovieVector:
    """The vector is coarse, so that one more review seldom changes other movies' pages."""
    leanings = {
        id: sign if standing.thin else _FIRM * sign
        for id, standing in standings.items()
        if id != OVERALL and (sign := _SIGNS[standing.stance])
    }
    return MovieVector(movie.slug, movie.title, movie.year, leanings)


def similar_movies(movies: Sequence[MovieVector]) -> dict[str, tuple[Similar, ...]]:
    movies = sorted(movies, key=lambda movie: movie.slug)
    nearest = _nearest([movie.leanings for movie in movies])
    return {
        movie.slug: tuple([_likeness(movie.leanings, movies[n]) for n in others])
        for movie, others in zip(movies, nearest, strict=True)
    }


def _nearest(leanings: Sequence[Leanings]) -> Iterator[list[int]]:
    """Yield, for each movie, the positions of the nearest others by cosine."""
    import numpy as np

    count, ids = len(leanings), sorted(set[str]().union(*leanings))
    # Sums of small whole numbers are exact, so every machine finds the same order.
    vectors = np.array([[own.get(id, 0) for id in ids] for own in leanings], np.float32, ndmin=2)
    sides = np.hstack([vectors > 0, vectors < 0]).astype(np.float32)
    squares = np.maximum((vectors**2).sum(axis=1), 1)
    pool = np.argsort(-squares, kind="stable")[:_CANDIDATES].astype(np.int32)
    for start in range(0, count, _BLOCK):
        rows = np.arange(start, min(start + _BLOCK, count), dtype=np.int32)
        cosine = vectors[rows] @ vectors[pool].T / np.sqrt(squares[rows, None] * squares[pool])
        shared = sides[rows] @ sides[pool].T
        # Ties go to the next slug along, so that no one movie is on every page.
        ahead = pool - rows[:, None]
        ahead += (ahead < 0) * np.int32(count)
        merit = (cosine * 1000).astype(np.int32) * count - ahead
        merit *= (cosine >= _MIN_COSINE) & (shared >= _MIN_SHARED) & (ahead > 0)
        picks = []
        for _ in range(_SHOWN):
            best = rows - start, merit.argmax(axis=1)
            picks.append(np.where(merit[best] > 0, pool[best[1]], -1).tolist())
            merit[best] = 0
        yield from ([n for n in found if n >= 0] for found in zip(*picks, strict=True))


def _likeness(own: Leanings, other: MovieVector) -> Similar:
    """Thin evidence is given as a reason only when there is too little of any other."""
    theirs = other.leanings
    shared = [id for id, lean in own.items() if lean * theirs.get(id, 0) > 0]
    firm = [id for id in shared if own[id] * theirs[id] == _FIRM**2]
    reasons = firm if len(firm) >= _MIN_SHARED else shared
    praised = tuple([id for id in reasons if own[id] > 0])
    faulted = tuple([id for id in reasons if own[id] < 0])
    return Similar(other.slug, other.title, other.year, praised, faulted)
