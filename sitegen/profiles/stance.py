"""Turn counts of reviews into labels, such as "Praised", "Divided" or "Mostly positive"."""

from collections import Counter
from math import sqrt
from typing import Literal

from msgspec import Struct

from sitegen.model import AspectScore, Card
from sitegen.support.metrics import Z
from sitegen.support.phrases import N_

Stance = Literal["praised", "faulted", "divided", "neutral"]

CLEAR_MAJORITY = 0.6
_SURE = 0.85  # the confidence that the model needs before a summary names an aspect
_BEYOND_CHANCE = 1.28  # standard deviations: an even split leans this far one time in ten

# Pages translate these words when they show them.
_STANCES = {"praised": N_("Praised"), "faulted": N_("Faulted"), "divided": N_("Divided")}
_UNANIMOUS = {"positive": N_("Positive"), "negative": N_("Negative")}
_MOSTLY = {"positive": N_("Mostly positive"), "negative": N_("Mostly negative")}


class Standing(Struct, frozen=True, array_like=True):
    """How many reviews praise and fault one aspect of a movie, and which side wins."""

    praised: int
    faulted: int
    stance: Stance
    thin: bool  # Fewer than three reviews take a side.
    low: int  # the 95% interval of the share that praise, in percent
    high: int
    sure: bool  # The model is confident enough for a summary to name it.

    @property
    def voices(self) -> int:
        return self.praised + self.faulted

    @property
    def rank_score(self) -> int:
        """The number by which movies are ranked on an aspect, from -1000 (bad) to 1000 (good).

        It is the middle of the 95% Wilson interval for the share of reviews that praise the aspect,
        scaled to that range. So it is near 0 if there are few reviews.
        """
        return round(1000 * (self.praised - self.faulted) / (self.voices + Z**2))

    @property
    def leans(self) -> bool:
        """Say whether an aspect is labelled "divided" although two thirds of its reviews agree.

        That happens when there are too few reviews to rule out chance.
        """
        return self.stance == "divided" and 3 * abs(self.praised - self.faulted) >= self.voices

    @property
    def words(self) -> str:
        if self.leans:
            return N_("Leans for") if self.praised > self.faulted else N_("Leans against")
        return _STANCES[self.stance]

    def speaks_for(self, reviews: int) -> bool:
        """Say whether an aspect's result is reliable enough for the search's good and bad filters.

        The model must be sure of the result. Also, at least three reviews must judge the aspect, or
        at least half of `reviews`, which is the number of reviews that the movie has.
        """
        return self.sure and (not self.thin or 2 * self.voices >= reviews)


class Reception(Struct, frozen=True, array_like=True):
    """How a movie was received overall, as in "Mostly positive": 8 of 10 reviews."""

    stance: Stance
    words: str
    positive: int
    total: int
    predicted: int = 0  # how many of the total have no rating

    @property
    def percent(self) -> int:
        """The share of positive reviews. It is never rounded up to 100 or down to 0."""
        share = round(100 * self.positive / (self.total or 1))
        return min(max(share, 1), 99) if 0 < self.positive < self.total else share


def standings(scores: dict[str, AspectScore]) -> dict[str, Standing]:
    """Return the counts and the label of each aspect that some review praises or faults."""
    return {id: _standing(score) for id, score in scores.items() if score.praised or score.faulted}


def _standing(score: AspectScore) -> Standing:
    return Standing(
        score.praised,
        score.faulted,
        stance_of(score.praised, score.faulted),
        score.thin,
        low=round(50 * (score.low + 1)),
        high=round(50 * (score.high + 1)),
        sure=score.confidence >= _SURE,
    )


def stance_of(praised: int, faulted: int) -> Stance:
    """Label an aspect "praised" or "faulted" if that side is clearly ahead, or else "divided"."""
    more, fewer = max(praised, faulted), min(praised, faulted)
    voices = more + fewer
    clear = more >= CLEAR_MAJORITY * voices and more - fewer >= _BEYOND_CHANCE * sqrt(voices)
    if more == fewer or (fewer and not clear):
        return "divided"
    return "praised" if praised > faulted else "faulted"


def reception(card: Card, method: str | None) -> Reception:
    """Count a movie's positive reviews, and label the result, as in "Mostly positive".

    A review's rating decides whether it is positive. For an unrated review, the prediction of
    `method` decides. If `method` is None, unrated reviews are not counted.
    """
    sides = Counter[str]()
    for tally in card.tallies:
        if tally.method == method and not tally.actual and tally.predicted != "neutral":
            sides[tally.predicted] += tally.count
    predicted = sides.total()
    for actual, count in card.actuals.items():
        sides[actual] += count
    positive, total = sides["positive"], sides.total()
    majority, side = max((positive, "positive"), (sides["negative"], "negative"))
    if not total:
        return Reception("neutral", N_("No verdict"), 0, 0)
    if majority < CLEAR_MAJORITY * total:
        return Reception("divided", N_("Mixed"), positive, total, predicted)
    stance: Stance = "praised" if side == "positive" else "faulted"
    words = (_UNANIMOUS if majority == total else _MOSTLY)[side]
    return Reception(stance, words, positive, total, predicted)
