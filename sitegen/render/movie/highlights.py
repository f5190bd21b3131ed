"""Choose which words of a review are highlighted, from those that affected a method's score."""

from collections.abc import Sequence
from functools import cache

from sitegen.model import Analysis, Cue, Polarity, polarity_of
from sitegen.support.languages import ENGLISH, LANGUAGES, language_data

_FAINT = 1 / 5  # of the strongest cue
_DECIDING = 4  # phrases listed for a verdict


def phrases(text: str, cues: Sequence[Cue], language: str | None = None) -> list[Cue]:
    """Join neighbouring words that push the same way, and drop weak ones and filler words."""
    joined: list[Cue] = []
    for cue in cues:
        last = joined[-1] if joined else None
        if last and last.weight * cue.weight > 0 and text[last.end : cue.start] in ("", " "):
            joined[-1] = Cue(last.start, cue.end, last.weight + cue.weight)
        else:
            joined.append(cue)
    fillers = _fillers(language)
    kept = [cue for cue in joined if text[cue.start : cue.end].lower() not in fillers]
    floor = _FAINT * max([abs(cue.weight) for cue in kept], default=0)
    return [cue for cue in kept if abs(cue.weight) >= floor]


def deciding(text: str, cues: Sequence[Cue], polarity: Polarity | None) -> list[Cue]:
    """Return the few strongest phrases that support the verdict, without repeats."""
    agreeing = [cue for cue in cues if polarity_of(cue.weight) == polarity]
    distinct: dict[str, Cue] = {}
    for cue in sorted(agreeing, key=lambda cue: -abs(cue.weight)):
        distinct.setdefault(text[cue.start : cue.end].casefold(), cue)
    return list(distinct.values())[:_DECIDING]


def with_opinions(text: str, cues: Sequence[Cue], analysis: Analysis, profiler: str) -> list[Cue]:
    """Add the words behind each opinion to `cues`. Where two overlap, keep the earlier."""
    verdicts = [m.verdicts[profiler] for m in analysis.mentions if profiler in m.verdicts]
    added = [cue for verdict in verdicts for cue in phrases(text, verdict.cues, analysis.language)]
    apart: list[Cue] = []
    for cue in sorted([*cues, *added], key=lambda cue: cue.start):
        if not apart or apart[-1].end <= cue.start:
            apart.append(cue)
    return apart


@cache
def _fillers(language: str | None) -> frozenset[str]:
    """Return the words that may carry weight, but explain nothing when highlighted alone."""
    code = language if language in LANGUAGES else ENGLISH
    return frozenset(language_data(code, "highlighting")["fillers"])
