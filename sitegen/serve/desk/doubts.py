"""Which opinions a curator should look at first."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from sitegen.model import OVERALL, AspectScore, JudgedReview, Mention, Profile, Verdict
from sitegen.profiles.profile import LONE_CONFIDENCE
from sitegen.profiles.stance import stance_of
from sitegen.site.settings import Config

Doubt = Literal["against", "unsure", "alone", "decisive"]
FEW_VOICES = 3  # On a larger side, no one voice is what decides the headline.
_OPPOSED = (("positive", "negative"), ("negative", "positive"))


class Progress(NamedTuple):
    opinions: int
    left: int  # not yet checked
    doubtful: int  # of those left


def doubts(scored: JudgedReview, mention: Mention, profile: Profile, lead: str) -> list[Doubt]:
    verdict = mention.verdicts[lead]
    found: list[Doubt] = []
    if (scored.review.actual, verdict.polarity) in _OPPOSED:
        found.append("against")
    if verdict.confidence < LONE_CONFIDENCE:
        found.append("unsure")
    if verdict.score * scored.voices[lead].get(mention.aspect, 0) > 0:
        found += _weight_on_bar(mention.aspect, verdict, profile.aspects[lead][mention.aspect])
    return found


def progress(profile: Profile, config: Config) -> Progress:
    lead = config.profiler
    opinions = [(s, m) for s in profile.reviews for m in s.analysis.mentions if lead in m.verdicts]
    left = [(scored, m) for scored, m in opinions if not m.verdicts[lead].correction]
    doubtful = sum(bool(doubts(scored, mention, profile, lead)) for scored, mention in left)
    return Progress(len(opinions), len(left), doubtful)


def _weight_on_bar(aspect: str, verdict: Verdict, score: AspectScore) -> Iterator[Doubt]:
    is_praise = verdict.score > 0
    side = score.praised if is_praise else score.faulted
    if side <= 1:
        yield "alone"
    elif side <= FEW_VOICES and aspect != OVERALL:
        without = score.praised - is_praise, score.faulted - (not is_praise)
        if stance_of(*without) != stance_of(score.praised, score.faulted):
            yield "decisive"
