"""Divide a movie's reviews by group or by date, and find the aspects on which they disagree."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import combinations
from math import exp, lgamma
from statistics import mode
from typing import Generic, NamedTuple, TypeVar

from sitegen.model import AspectScore, JudgedReview, Profile, Review
from sitegen.profiles.profile import ENOUGH_VOICES
from sitegen.support.slugs import slugify

Group = TypeVar("Group")

_YEAR = re.compile(r"\b(?:19|20)\d\d\b")
_SIGNIFICANCE = 0.05
_LEAST_GAP = 0.25  # between two groups' shares of reviews that praise an aspect


class Periods(NamedTuple):
    """A movie's reviews, divided into those from the time of its release and the later ones."""

    last_early_year: int
    early: list[JudgedReview]
    later: list[JudgedReview]


class Disagreement(NamedTuple, Generic[Group]):
    """An aspect on which two groups of reviews differ by more than chance."""

    aspect: str
    warmer: Group  # the group in which the larger share of reviews praises the aspect
    cooler: Group
    clear: bool  # It is significant even after allowing for the number of comparisons.


def by_group(reviews: Sequence[JudgedReview]) -> dict[str, list[JudgedReview]]:
    """Divide reviews by their `group`, such as "Critics". The groups are in order of name.

    Names that differ only in case, accents or punctuation are one group, with the commonest
    spelling.
    """
    members = defaultdict(list)
    for judged in reviews:
        if judged.review.group:
            members[slugify(judged.review.group)].append(judged)
    groups = (members[slug] for slug in sorted(members))
    return {mode(str(one.review.group) for one in group): group for group in groups}


def by_period(profile: Profile) -> Periods | None:
    """Divide a movie's dated reviews into early and later ones. Return None if either has too few.

    A review is early if it is from the movie's year or the next, by when most cinemas have shown
    it. If the movie's year is unknown, the year of its first review is used.
    """
    dated = [(year, one) for one in profile.reviews if (year := _year_of(one.review))]
    if not dated:
        return None
    last = (profile.card.movie.year or min(year for year, _ in dated)) + 1
    early = [one for year, one in dated if year <= last]
    later = [one for year, one in dated if year > last]
    return Periods(last, early, later) if min(len(early), len(later)) >= ENOUGH_VOICES else None


def _year_of(review: Review) -> int | None:
    if day := review.day or review.watched:
        return day.year
    year = _YEAR.search(review.date or "")
    return int(year[0]) if year else None


def disagreements(groups: Mapping[Group, Mapping[str, AspectScore]]) -> list[Disagreement[Group]]:
    """Find the aspects on which two groups of reviews differ by more than chance, clearest first.

    `groups` holds each group's scores by aspect. Among ten aspects, one may look significant by
    luck. So a disagreement is marked `clear` only if it passes Bonferroni's correction.
    """
    tests, comparisons = [], 0
    for first, second in combinations(groups, 2):
        for aspect in groups[first].keys() & groups[second].keys():
            cooler, warmer = sorted((first, second), key=lambda group: groups[group][aspect].score)
            low, high = groups[cooler][aspect], groups[warmer][aspect]
            if not (low.thin or high.thin):
                comparisons += 1
                if (high.score - low.score) / 2 >= _LEAST_GAP:
                    tests.append((_p_value(low, high), aspect, warmer, cooler))

    found: dict[str, Disagreement[Group]] = {}
    for p_value, aspect, warmer, cooler in sorted(tests, key=lambda test: test[:2]):
        if p_value < _SIGNIFICANCE:
            clear = p_value * comparisons < _SIGNIFICANCE
            found.setdefault(aspect, Disagreement(aspect, warmer, cooler, clear))
    return list(found.values())


def _p_value(low: AspectScore, high: AspectScore) -> float:
    """Return the probability that two groups would differ this much on an aspect by chance.

    This is Fisher's exact test, two-sided, with the mid-p correction that suits small samples.
    """
    praised, faulted = low.praised + high.praised, low.faulted + high.faulted
    voices = low.praised + low.faulted
    # The chance of each number of praising reviews in the `low` group, up to the real number.
    chances = [
        exp(
            _log_ways(praised, n)
            + _log_ways(faulted, voices - n)
            - _log_ways(praised + faulted, voices)
        )
        for n in range(max(voices - faulted, 0), low.praised + 1)
    ]
    return 2 * sum(chances) - chances[-1]


def _log_ways(items: int, chosen: int) -> float:
    """Return the logarithm of "items choose chosen". The number itself may be too large to use."""
    return lgamma(items + 1) - lgamma(chosen + 1) - lgamma(items - chosen + 1)
