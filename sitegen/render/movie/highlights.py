"""Choose which words of a review are highlighted, from those that affected a method's score."""

from collections.abc import Sequence
from functools import cache

from sitegen.model import Analysis, Cue, Polarity, polarity_of
from sitegen.support.languages import ENGLISH, LANGUAGES, language_data

_FAINT = 1 / 5  # A phrase with less than this share of the strongest's weight is not marked.
_DECIDING = 4  # phrases


def phrases(text: str, cues: Sequence[Cue], language: str | None = None) -> list[Cue]:
    """Turn the words that affected a score into the phrases to highlight.

    Neighbouring words are joined if both are positive or both negative. Weak words, and words such
    as "the", are dropped.
    """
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
    """Return the four strongest phrases that agree with a review's verdict, without repeats."""
    agreeing = [cue for cue in cues if polarity_of(cue.weight) == polarity]
    distinct: dict[str, Cue] = {}
    for cue in sorted(agreeing, key=lambda cue: -abs(cue.weight)):
        distinct.setdefault(text[cue.start : cue.end].casefold(), cue)
    return list(distinct.values())[:_DECIDING]


def with_opinions(text: str, cues: Sequence[Cue], analysis: Analysis, profiler: str) -> list[Cue]:
    """Return the phrases to highlight in a review: `cues`, and those that express its opinions.

    Of two phrases that overlap, the earlier is kept.
    """
    verdicts = [m.verdicts[profiler] for m in analysis.mentions if profiler in m.verdicts]
    added = [cue for verdict in verdicts for cue in phrases(text, verdict.cues, analysis.language)]
    apart: list[Cue] = []
    for cue in sorted([*cues, *added], key=lambda cue: cue.start):
        if not apart or apart[-1].end <= cue.start:
            apart.append(cue)
    return apart


@cache
def _fillers(language: str | None) -> frozenset[str]:
    """Return a language's words, such as "the", that are never highlighted by themselves."""
    code = language if language in LANGUAGES else ENGLISH
    return frozenset(language_data(code, "highlighting")["fillers"])
