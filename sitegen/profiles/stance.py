"""How an aspect or a movie stands with its reviewers, in the terms that pages use."""

from functools import lru_cache
from typing import Literal

from msgspec import Struct

from sitegen.model import AspectScore, Card

Stance = Literal["praised", "faulted", "divided", "neutral"]


class Standing(Struct, frozen=True, array_like=True):
    """One aspect of one movie. static/catalog.js reads these fields by position."""

    praised: int
    faulted: int
    stance: Stance
    thin: bool
    low: int  # the 95% interval of the share that praise, in percent
    high: int
    lean: int  # from -1000 to 1000: the share on the larger side that the interval vouches for

    @property
    def voices(self) -> int:
        return self.praised + self.faulted


class Reception(Struct, frozen=True, array_like=True):
    """The verdict at a glance."""

    stance: Stance
    words: str
    positive: int
    total: int


# Counts are small, so a whole site has few distinct scores.
@lru_cache(maxsize=4096)
def _standing(praised: int, faulted: int, thin: bool, low: float, high: float) -> Standing:
    low, high = (low + 1) / 2, (high + 1) / 2
    lean = 0 if praised == faulted else low if praised > faulted else high - 1
    shares = round(100 * low), round(100 * high), round(1000 * lean)
    return Standing(praised, faulted, stance_of(praised, faulted), thin, *shares)


def standings(scores: dict[str, AspectScore]) -> dict[str, Standing]:
    """The aspects that someone praises or faults."""
    return {
        id: _standing(score.praised, score.faulted, score.thin, score.low, score.high)
        for id, score in scores.items()
        if score.praised or score.faulted
    }


def reception(card: Card, lead: str) -> Reception:
    """A review counts as its rating says or, if it has none, as the lead method predicts."""
    sides = dict.fromkeys(("positive", "negative", "mixed", "neutral"), 0)
    for tally in card.tallies:
        if tally.method == lead:
            sides[tally.actual or tally.predicted] += tally.count
    positive, negative = sides["positive"], sides["negative"]
    total = positive + negative + sides["mixed"]
    stance = stance_of(positive, negative)
    majority, side = max((positive, "positive"), (negative, "negative"))
    if not total:
        return Reception("neutral", "No verdict", 0, 0)
    if stance == "divided" or 2 * majority <= total:
        return Reception("divided", "Mixed", positive, total)
    words = side.capitalize() if majority == total else f"Mostly {side}"
    return Reception(stance, words, positive, total)


def stance_of(praised: int, faulted: int) -> Stance:
    """A side wins if it is unopposed, or has twice the other's voices and leads by two."""
    more, fewer = max(praised, faulted), min(praised, faulted)
    if more == fewer or (fewer and more < max(2 * fewer, fewer + 2)):
        return "divided"
    return "praised" if praised > faulted else "faulted"
