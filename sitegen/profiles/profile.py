"""Count the opinions in a movie's reviews into a score for each aspect.

First, all that one review says about an aspect becomes one "voice", for or against. Then the voices
of all the reviews are counted.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from math import prod
from statistics import fmean
from typing import NamedTuple

from sitegen.model import (
    DISTILLED,
    PAPER,
    PROFILERS,
    Analysis,
    Aspect,
    AspectScore,
    Card,
    JudgedReview,
    Mention,
    Movie,
    Profile,
    Review,
    Tally,
    Verdict,
)
from sitegen.support.languages import ENGLISH
from sitegen.support.metrics import wilson_interval
from sitegen.support.scales import in_scale, scale_of, usual_scale

ENOUGH_VOICES = 3  # A score from fewer reviews is marked as thin evidence.
LONE_CONFIDENCE = 0.7  # the confidence that a review needs if no other takes a side


class Voice(NamedTuple):
    """The side that a whole review takes on one aspect: a score above 0 is for, below 0 against."""

    score: float
    confidence: float = 1.0  # of its surest opinion on that side


def _majority(scores: list[float]) -> float:
    """Return the mean of the positive scores or of the negative ones, whichever are more numerous.

    If there are equally many of each, return 0.
    """
    praise, fault = [s for s in scores if s > 0], [s for s in scores if s < 0]
    if len(praise) == len(fault):
        return 0.0
    return fmean(praise if len(praise) > len(fault) else fault)


def _mean(scores: list[float]) -> float:
    """Return the mean of the scores that are not 0."""
    return fmean([score for score in scores if score] or [0])


# For each profiler, how a review's several opinions on one aspect become one score.
VOICE_RULES = {DISTILLED: _majority, PAPER: _mean}


def make_profile(
    movie: Movie,
    reviews: Sequence[Review],
    analyses: Sequence[Analysis],
    aspects: Sequence[Aspect],
    lead_profiler: str,
) -> Profile:
    """Count the opinions and verdicts in a movie's analysed reviews, for each profiler."""
    judged = []
    found: dict[tuple[str, str], list[Voice]] = defaultdict(list)
    for review, analysis in zip(reviews, analyses, strict=True):
        own: dict[str, dict[str, float]] = {profiler: {} for profiler in PROFILERS}
        for profiler in PROFILERS:
            for aspect, voice in voices_of(review, analysis.mentions, profiler).items():
                own[profiler][aspect] = voice.score
                found[profiler, aspect].append(voice)
        judged.append(JudgedReview(review, analysis, own))
    scores = {
        profiler: {a.id: combine(found[profiler, a.id]) for a in aspects if found[profiler, a.id]}
        for profiler in PROFILERS
    }
    return Profile(_card(movie, judged, scores[lead_profiler]), tuple(judged), scores)


def profile_of_part(whole: Profile, reviews: Sequence[JudgedReview], profiler: str) -> Profile:
    """Count the opinions in only some of a movie's reviews, such as those by critics.

    A review is counted here only if it is also counted in `whole`, the result for all the reviews.
    So the counts of the groups add up to the counts of the movie.
    """
    found = defaultdict(list)
    for judged in reviews:
        for aspect, voice in voices_of(judged.review, judged.analysis.mentions, profiler).items():
            found[aspect].append(voice)
    scores = {
        aspect: combine(found[aspect], doubt_lone_voice=bool(score.unsure))
        for aspect, score in whole.aspects[profiler].items()
        if aspect in found
    }
    return Profile(_card(whole.card.movie, reviews, scores), tuple(reviews), {profiler: scores})


def was_read(analysis: Analysis, profiler: str) -> bool:
    """Say whether a profiler looked for opinions in a review. SentiWordNet reads only English."""
    if profiler == PAPER and analysis.language != ENGLISH:
        return False
    # The opinions of a review that the lead method cannot read are not kept.
    return analysis.searched and analysis.polarity is not None


def voices_of(review: Review, mentions: Iterable[Mention], profiler: str) -> dict[str, Voice]:
    """Combine a review's opinions into one score for each aspect. A repeated clause counts once."""
    clauses: dict[str, dict[str, Verdict]] = defaultdict(dict)
    for mention in mentions:
        if verdict := mention.verdicts.get(profiler):
            clauses[mention.aspect][review.text[slice(*mention.clause)]] = verdict
    voices = {}
    for aspect, verdicts in clauses.items():
        score = round(VOICE_RULES[profiler]([v.score for v in verdicts.values()]), 3)
        agreeing = [confidence_of(v) for v in verdicts.values() if v.score * score > 0]
        voices[aspect] = Voice(score, max(agreeing, default=1.0))
    return voices


def confidence_of(verdict: Verdict) -> float:
    """Return the probability that a verdict is right: 1 if the curator set or confirmed it."""
    return 1.0 if verdict.correction else verdict.confidence


def combine(voices: Sequence[Voice], doubt_lone_voice: bool = True) -> AspectScore:
    """Count the reviews for and against an aspect.

    If only one review takes a side, and the model is unsure of it, it counts on neither side.
    `doubt_lone_voice=False` turns that rule off.
    """
    decided = [voice for voice in voices if voice.score]
    unsure = doubt_lone_voice and len(decided) == 1 and decided[0].confidence < LONE_CONFIDENCE
    praise = [voice for voice in decided if voice.score > 0 and not unsure]
    fault = [voice for voice in decided if voice.score < 0 and not unsure]
    counted = len(praise) + len(fault)
    low, high = wilson_interval(len(praise), counted)
    doubt = prod(1 - voice.confidence for voice in max(praise, fault, key=len))
    return AspectScore(
        len(praise),
        len(fault),
        neutral=len(voices) - len(decided),
        score=round((len(praise) - len(fault)) / (counted or 1), 3),
        low=round(2 * low - 1, 3),
        high=round(2 * high - 1, 3),
        mean=round(fmean([voice.score for voice in voices]), 3),
        thin=counted < ENOUGH_VOICES,
        confidence=round(1.0 - doubt, 3),
        unsure=int(unsure),
    )


def person_voices(
    review: Review, mentions: Iterable[Mention], profiler: str
) -> dict[tuple[str, str], Voice]:
    """Return the side that a review takes on each actor and director, by (name, aspect)."""
    about = defaultdict(list)
    for mention in mentions:
        for person in mention.people:
            about[person].append(mention)
    return {
        (person, aspect): voice
        for person, own in about.items()
        for aspect, voice in voices_of(review, own, profiler).items()
    }


def people_scores(
    reviews: Iterable[JudgedReview], profiler: str
) -> dict[str, dict[str, AspectScore]]:
    """Count the reviews for and against each actor and director, by aspect and then by name."""
    found: dict[str, dict[str, list[Voice]]] = defaultdict(lambda: defaultdict(list))
    for judged in reviews:
        voices = person_voices(judged.review, judged.analysis.mentions, profiler)
        for (person, aspect), voice in voices.items():
            found[aspect][person].append(voice)
    return {
        aspect: {person: combine(voices) for person, voices in people.items()}
        for aspect, people in found.items()
    }


def _card(movie: Movie, judged: Sequence[JudgedReview], scores: dict[str, AspectScore]) -> Card:
    """Summarise a movie's reviews in a `Card`: their number, mean rating and predicted verdicts."""
    counts = Counter(
        (method, one.review.actual, predicted)
        for one in judged
        if one.analysis.polarity
        for method, predicted in one.analysis.methods.items()
    )
    reviews = [one.review for one in judged]
    ratings = [review.rating for review in reviews if review.rating is not None]
    mean = round(fmean(ratings), 3) if ratings else None
    written = {review.rating_text for review in reviews if review.rating is not None}
    as_written = written.pop() if len(written) == 1 else None
    scale = usual_scale(scale_of(review.rating_text) for review in reviews if review.rating_text)
    return Card(
        movie,
        reviews=len(reviews),
        unread=sum(one.analysis.polarity is None for one in judged),
        aspects=scores,
        tallies=tuple(Tally(*key, count) for key, count in counts.items()),
        actuals=dict(Counter(review.actual for review in reviews if review.actual)),
        ratings=len(ratings),
        rating=mean,
        rating_text=None if mean is None else as_written or in_scale(mean, scale),
    )
