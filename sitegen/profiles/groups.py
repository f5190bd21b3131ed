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
_LEAST_GAP = 0.25  # between the two shares of voices that praise


class Periods(NamedTuple):
    last_early_year: int
    early: list[JudgedReview]
    later: list[JudgedReview]


class Disagreement(NamedTuple, Generic[Group]):
    """An aspect on which two groups of reviews differ by more than chance."""

    aspect: str
    warmer: Group  # the group in which the larger share of reviews praises the aspect
    cooler: Group
    clear: bool  # It stays significant when all the comparisons that were made are allowed for.


def by_group(reviews: Sequence[JudgedReview]) -> dict[str, list[JudgedReview]]:
    """Return each group's reviews, in order of name.

    Names that differ only in case, accents or punctuation are one group, under its commonest name.
    """
    members = defaultdict(list)
    for judged in reviews:
        if judged.review.group:
            members[slugify(judged.review.group)].append(judged)
    groups = (members[slug] for slug in sorted(members))
    return {mode(str(one.review.group) for one in group): group for group in groups}


def by_period(profile: Profile) -> Periods | None:
    """Divide the dated reviews into those at release and the later ones, if both have enough.

    A movie reaches most cinemas by the end of the year after its own, so that counts as its
    release. If its year is unknown, the year of its first review is used.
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
    """Find the aspects on which two groups differ by more than chance, the clearest first.

    `groups` holds each group's scores by aspect. Among ten aspects, one may well look
    significant by luck, so a disagreement is `clear` only after Bonferroni's correction.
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
    """Fisher's exact test, two-sided, with the mid-p correction that suits small samples."""
    praised, faulted = low.praised + high.praised, low.faulted + high.faulted
    voices = low.praised + low.faulted
    # The chance that the cooler group has each number of voices in praise, up to its own.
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
    """The logarithm of the number of ways to choose some items, which may be enormous."""
    return lgamma(items + 1) - lgamma(chosen + 1) - lgamma(items - chosen + 1)
