"""Combine mentions into one voice for each review, and voices into a movie's profile."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from statistics import fmean

from sitegen.model import (
    DISTILLED,
    PAPER,
    PROFILERS,
    Analysis,
    Aspect,
    AspectScore,
    Card,
    JudgedReview,
    Movie,
    Profile,
    Review,
    Tally,
)
from sitegen.support.metrics import wilson_interval

ENOUGH_VOICES = 3


def _majority(scores: list[float]) -> float:
    """The mean of the scores on the side that has most of them, or 0 on a tie."""
    praise, fault = [s for s in scores if s > 0], [s for s in scores if s < 0]
    if len(praise) == len(fault):
        return 0.0
    return fmean(praise if len(praise) > len(fault) else fault)


def _mean(scores: list[float]) -> float:
    return fmean([score for score in scores if score] or [0])


# How each profiler's opinions on one aspect become a review's voice.
VOICE_RULES = {DISTILLED: _majority, PAPER: _mean}


def make_profile(
    movie: Movie,
    reviews: Sequence[Review],
    analyses: Sequence[Analysis],
    aspects: Sequence[Aspect],
    lead_profiler: str,
) -> Profile:
    scored = tuple(
        JudgedReview(review, analysis, {p: _voices(review, analysis, p) for p in PROFILERS})
        for review, analysis in zip(reviews, analyses, strict=True)
    )
    scores = {
        profiler: {
            aspect.id: combine(voices)
            for aspect in aspects
            if (
                voices := [
                    v[aspect.id] for one in scored if aspect.id in (v := one.voices[profiler])
                ]
            )
        }
        for profiler in PROFILERS
    }
    counts = Counter(
        (method, one.review.actual, predicted)
        for one in scored
        if one.analysis.polarity
        for method, predicted in one.analysis.methods.items()
    )
    unread = sum(analysis.polarity is None for analysis in analyses)
    tallies = tuple(Tally(*key, count) for key, count in counts.items())
    return Profile(Card(movie, len(scored), unread, scores[lead_profiler], tallies), scored, scores)


def combine(voices: Sequence[float]) -> AspectScore:
    praised, faulted = sum(voice > 0 for voice in voices), sum(voice < 0 for voice in voices)
    decided = praised + faulted
    low, high = wilson_interval(praised, decided)
    return AspectScore(
        praised,
        faulted,
        neutral=len(voices) - decided,
        score=round((praised - faulted) / (decided or 1), 3),
        low=round(2 * low - 1, 3),
        high=round(2 * high - 1, 3),
        mean=round(fmean(voices), 3),
        thin=decided < ENOUGH_VOICES,
    )


def _voices(review: Review, analysis: Analysis, profiler: str) -> dict[str, float]:
    """Give a review one score for each aspect, so that neither length nor repeats add weight."""
    clauses: dict[str, dict[str, float]] = defaultdict(dict)
    for mention in analysis.mentions:
        if verdict := mention.verdicts.get(profiler):
            clauses[mention.aspect][review.text[slice(*mention.clause)]] = verdict.score
    rule = VOICE_RULES[profiler]
    return {aspect: round(rule(list(scores.values())), 3) for aspect, scores in clauses.items()}
