"""Find movies that were praised and faulted for the same things."""

from collections.abc import Sequence

from msgspec import Struct

from sitegen.model import OVERALL, Card
from sitegen.render.standing import standings

_SHOWN = 3
_CANDIDATES = 500  # the best attested movies; the bound keeps the search linear
_BLOCK = 100  # movies compared at a time
_MIN_COSINE = 0.5
_MIN_SHARED = 2  # aspects
_SIGNS = {"praised": 1, "faulted": -1}


class Similar(Struct, frozen=True):
    slug: str
    title: str
    year: int | None
    praised: tuple[str, ...]  # ids of the aspects that both movies are praised for
    faulted: tuple[str, ...]


def similar_movies(cards: Sequence[Card]) -> dict[str, tuple[Similar, ...]]:
    """The nearest profiles by cosine, by slug.

    Profiles are coarse on purpose: one more review seldom changes one, and so other pages.
    """
    import numpy as np

    cards = sorted(cards, key=lambda card: card.movie.slug)
    profiles = [_profile(card) for card in cards]
    ids = sorted({id for profile in profiles for id in profile})
    # Sums of small whole numbers are exact, so every machine finds the same order.
    vectors = np.array([[p.get(id, 0) for id in ids] for p in profiles], np.float32, ndmin=2)
    squares = np.maximum((vectors**2).sum(axis=1), 1)
    pool = np.argsort(-squares, kind="stable")[:_CANDIDATES]
    pool_sides = np.hstack([vectors[pool] > 0, vectors[pool] < 0]).astype(np.float32)

    similar = {}
    for start in range(0, len(cards), _BLOCK):
        rows = np.arange(start, min(start + _BLOCK, len(cards)))
        cosine = vectors[rows] @ vectors[pool].T / np.sqrt(squares[rows, None] * squares[pool])
        shared = np.hstack([vectors[rows] > 0, vectors[rows] < 0]) @ pool_sides.T
        # Ties go to the next slug along, so that no one movie is on every page.
        ahead = pool - rows[:, None]
        ahead += (ahead < 0) * len(cards)
        merit = (cosine * 1000).astype(np.int64) * len(cards) - ahead
        merit *= (cosine >= _MIN_COSINE) & (shared >= _MIN_SHARED) & (ahead > 0)
        found: list[list[int]] = [[] for _ in rows]
        for _ in range(_SHOWN):
            best = np.arange(len(rows)), merit.argmax(axis=1)
            for row in np.flatnonzero(merit[best] > 0).tolist():
                found[row].append(pool[best[1][row]])
            merit[best] = 0
        for row, others in zip(rows.tolist(), found, strict=True):
            similar[cards[row].movie.slug] = tuple(
                _likeness(profiles[row], cards[other], profiles[other]) for other in others
            )
    return similar


def _profile(card: Card) -> dict[str, int]:
    """Plus for praised and minus for faulted, with thin evidence at half weight."""
    return {
        id: _SIGNS[standing.stance] * (1 if standing.thin else 2)
        for id, standing in sorted(standings(card.aspects).items())
        if id != OVERALL and standing.stance in _SIGNS
    }


def _likeness(profile: dict[str, int], other: Card, its_profile: dict[str, int]) -> Similar:
    shared = [id for id, weight in profile.items() if weight * its_profile.get(id, 0) > 0]
    praised = tuple([id for id in shared if profile[id] > 0])
    faulted = tuple([id for id in shared if profile[id] < 0])
    return Similar(other.movie.slug, other.movie.title, other.movie.year, praised, faulted)
