"""Combine mentions into one voice for each review, and voices into a movie's profile."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from statistics import fmean

from sitegen.model import (
    DISTILLED,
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
LEAST_VOICE = 0.2  # under 60% sure, or in two minds, a review moves no bar


def make_profile(
    movie: Movie,
    reviews: Sequence[Review],
    analyses: Sequence[Analysis],
    aspects: Sequence[Aspect],
    lead_profiler: str,
) -> Profile:
    judged = tuple(
        JudgedReview(review, analysis, {p: _voices(review, analysis, p) for p in PROFILERS})
        for review, analysis in zip(reviews, analyses, strict=True)
    )
    scores = {
        profiler: {
            aspect.id: combine(voices)
            for aspect in aspects
            if (voices := [v[aspect.id] for j in judged if aspect.id in (v := j.voices[profiler])])
        }
        for profiler in PROFILERS
    }
    counts = Counter(
        (method, j.review.actual, predicted)
        for j in judged
        if j.analysis.polarity
        for method, predicted in j.analysis.methods.items()
    )
    unread = sum(analysis.polarity is None for analysis in analyses)
    tallies = tuple(Tally(*key, count) for key, count in counts.items())
    return Profile(Card(movie, len(judged), unread, scores[lead_profiler], tallies), judged, scores)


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
    """The mean of each aspect's distinct clauses that take a side, so length adds no weight."""
    clauses: dict[str, dict[str, float]] = defaultdict(dict)
    for mention in analysis.mentions:
        if verdict := mention.verdicts.get(profiler):
            clauses[mention.aspect][review.text[slice(*mention.clause)]] = verdict.score
    means = {
        aspect: round(fmean([score for score in scores.values() if score] or [0]), 3)
        for aspect, scores in clauses.items()
    }
    least = LEAST_VOICE if profiler == DISTILLED else 0
    return {aspect: mean if abs(mean) >= least else 0.0 for aspect, mean in means.items()}
