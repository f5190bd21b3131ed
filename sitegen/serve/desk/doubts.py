"""Decide which of the model's opinions a person should check first.

Those that are likely to be wrong come first, then those that most affect the movie's page. The
constants were fitted on 1,213 model-labelled English reviews that the model did not learn from.
"""

from typing import Literal, NamedTuple

from sitegen.model import (
    OVERALL,
    PAPER,
    AspectScore,
    JudgedReview,
    Mention,
    Profile,
    Review,
    Verdict,
)
from sitegen.profiles.stance import stance_of
from sitegen.site.settings import Config

Stake = Literal["alone", "decisive"]

DOUBTFUL = 0.35  # the chance of error from which an opinion is called doubtful
_ODDS_AGAINST_RATING = 1.8  # how many times the odds of error grow if the rating disagrees
# The rule-based profiler gives no confidence, so its chance of error depends only on the rating.
_PAPER_ERROR, _PAPER_ERROR_AGAINST_RATING = 0.40, 0.88
_OPPOSED = (("positive", "negative"), ("negative", "positive"))


class Progress(NamedTuple):
    opinions: int
    left: int  # not yet checked
    doubtful: int  # of those left


def is_against_rating(review: Review, verdict: Verdict) -> bool:
    return (review.actual, verdict.polarity) in _OPPOSED


def chance_of_error(review: Review, verdict: Verdict, profiler: str) -> float:
    """Estimate the probability that the model got an opinion's aspect or polarity wrong."""
    if verdict.correction:
        return 0.0
    against = is_against_rating(review, verdict)
    if profiler == PAPER:
        return _PAPER_ERROR_AGAINST_RATING if against else _PAPER_ERROR
    wrong = (1 - verdict.confidence) * (_ODDS_AGAINST_RATING if against else 1)
    return wrong / (wrong + verdict.confidence)


def stake_of(aspect: str, score: AspectScore, is_praise: bool) -> Stake | None:
    """Say how much a movie's result on an aspect depends on one review that praises or faults it.

    Return "alone" if no other review agrees with it, "decisive" if the aspect's label (such as
    "Praised") would change without it, and otherwise None.
    """
    if (score.praised if is_praise else score.faulted) <= 1:
        return "alone"
    without = score.praised - is_praise, score.faulted - (not is_praise)
    changes = stance_of(*without) != stance_of(score.praised, score.faulted)
    return "decisive" if changes and aspect != OVERALL else None


def makes_voice(judged: JudgedReview, mention: Mention, profiler: str) -> bool:
    """Say whether this opinion decides its review's overall view of the aspect.

    It does if the review's opinions on the aspect that share its polarity outnumber the opposite
    ones by exactly one.
    """
    side = mention.verdicts[profiler].score
    alike = (
        m.verdicts.get(profiler) for m in judged.analysis.mentions if m.aspect == mention.aspect
    )
    votes = [verdict.score * side for verdict in alike if verdict]
    return sum(vote > 0 for vote in votes) - sum(vote < 0 for vote in votes) == 1


def effect_on_page(aspect: str, score: AspectScore, is_praise: bool, is_named: bool) -> float:
    """Return how much a movie's page depends on one review's view of an aspect, from 0 to 1.

    This is 1 if no other review agrees, or if the aspect's label would change without it. Otherwise
    it is 1 divided by the number of reviews that praise or fault the aspect. It is halved unless
    `is_named`, which says that the movie's summary sentence names the aspect.
    """
    on_bar = 1 if stake_of(aspect, score, is_praise) else 1 / (score.praised + score.faulted)
    return on_bar if is_named else on_bar / 2


def progress(profile: Profile, config: Config) -> Progress:
    """Return three counts of a movie's opinions: all, unchecked, and unchecked but doubtful."""
    lead = config.profiler
    verdicts = [
        (judged.review, mention.verdicts[lead])
        for judged in profile.reviews
        for mention in judged.analysis.mentions
        if lead in mention.verdicts
    ]
    left = [(review, verdict) for review, verdict in verdicts if not verdict.correction]
    doubtful = sum(chance_of_error(review, verdict, lead) >= DOUBTFUL for review, verdict in left)
    return Progress(len(verdicts), len(left), doubtful)
