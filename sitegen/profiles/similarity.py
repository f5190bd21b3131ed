"""Find movies that were praised and faulted for the same things."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from operator import attrgetter

from msgspec import Struct

from sitegen.model import OVERALL, Movie
from sitegen.profiles.stance import Standing

_SHOWN = 3
_CANDIDATES = 500  # Only the movies with the longest vectors are offered, to keep the search fast.
_BLOCK = 100  # movies compared at a time
_MIN_COSINE = 0.5
_MIN_SHARED = 2  # aspects
_FIRM = 2  # the weight of an aspect that has three reviews or more
_SIGNS = {"praised": 1, "faulted": -1, "divided": 0}


class Similar(Struct, frozen=True, array_like=True):
    """Another movie that is like this one, and the aspects on which their reviews agree."""

    slug: str
    title: str
    year: int | None
    praised: tuple[str, ...]  # ids of the aspects that both movies are praised for
    faulted: tuple[str, ...]


class MovieVector(Struct, frozen=True, array_like=True):
    """A movie's name, and a number for each aspect: above 0 if praised, below 0 if faulted."""

    slug: str
    title: str
    year: int | None
    weights: dict[str, int]
    square: int  # the square of the vector's length


def movie_vector(movie: Movie, standings: dict[str, Standing]) -> MovieVector:
    """Describe a movie by a number for each aspect, for finding similar movies.

    The number is 2 for a praised aspect and -2 for a faulted one, or 1 and -1 if only one or two
    reviews judge it. These steps are coarse, so one more review seldom changes which movies are
    similar.
    """
    weights = {
        id: sign if standing.thin else _FIRM * sign
        for id, standing in standings.items()
        if id != OVERALL and (sign := _SIGNS[standing.stance])
    }
    square = sum(weight**2 for weight in weights.values())
    return MovieVector(movie.slug, movie.title, movie.year, weights, square)


def similar_movies(
    movies: Iterable[MovieVector], slugs: Collection[str]
) -> dict[str, tuple[Similar, ...]]:
    """Find the three movies most like each of those in `slugs`, by what is praised and faulted."""
    ordered, wanted = sorted(movies, key=attrgetter("slug")), set(slugs)
    rows = [n for n, movie in enumerate(ordered) if movie.slug in wanted]
    return {
        ordered[row].slug: tuple([_likeness(ordered[row].weights, ordered[n]) for n in others])
        for row, others in zip(rows, _nearest(ordered, rows), strict=True)
    }


def _nearest(movies: Sequence[MovieVector], positions: Sequence[int]) -> Iterator[list[int]]:
    """Yield, for the movie at each position, the positions of the most similar other movies.

    Similarity is the cosine of two movies' vectors.
    """
    import numpy as np

    count = len(movies)
    squares = np.array([movie.square or 1 for movie in movies], np.float32)
    pool = np.argsort(-squares, kind="stable")[:_CANDIDATES].astype(np.int32)
    ids = sorted({id for n in pool.tolist() for id in movies[n].weights})

    def arrays(some: Sequence[int]) -> tuple[np.ndarray, np.ndarray]:
        """Return two matrices with a row for each movie at the positions in `some`.

        The first has the movie's weight for each aspect. The second has two columns for each
        aspect: one is 1 if the aspect is praised, and the other is 1 if it is faulted.
        """
        # Sums of small whole numbers are exact, so every machine finds the same order.
        vectors = np.array([[movies[n].weights.get(id, 0) for id in ids] for n in some], ndmin=2)
        return vectors.astype(np.float32), np.hstack([vectors > 0, vectors < 0]).astype(np.float32)

    pool_vectors, pool_sides = arrays(pool.tolist())
    for start in range(0, len(positions), _BLOCK):
        rows = np.array(positions[start : start + _BLOCK], np.int32)
        vectors, sides = arrays(rows.tolist())
        cosine = vectors @ pool_vectors.T / np.sqrt(squares[rows, None] * squares[pool])
        shared = sides @ pool_sides.T  # the number of aspects on which two movies agree
        # Ties go to the next slug along, so that no one movie is on every page.
        ahead = pool - rows[:, None]
        ahead += (ahead < 0) * np.int32(count)
        merit = (cosine * 1000).astype(np.int32) * count - ahead
        merit *= (cosine >= _MIN_COSINE) & (shared >= _MIN_SHARED) & (ahead > 0)
        for merits, order in zip(merit, np.argsort(-merit)[:, :_SHOWN], strict=True):
            yield [int(pool[n]) for n in order if merits[n] > 0]


def _likeness(own: dict[str, int], other: MovieVector) -> Similar:
    """Name the aspects on which two movies agree, preferring those with three reviews or more."""
    theirs = other.weights
    shared = [id for id, weight in own.items() if weight * theirs.get(id, 0) > 0]
    firm = [id for id in shared if own[id] * theirs[id] == _FIRM**2]
    reasons = firm if len(firm) >= _MIN_SHARED else shared
    praised = tuple(id for id in reasons if own[id] > 0)
    faulted = tuple(id for id in reasons if own[id] < 0)
    return Similar(other.slug, other.title, other.year, praised, faulted)
