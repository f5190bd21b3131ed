"""Analyse texts from Python, as `sitegen explain` does."""

from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct

from sitegen.errors import Problem, Report, SiteError
from sitegen.model import Analysis, Polarity, Verdict
from sitegen.site.folder import open_site
from sitegen.sources import plain_text

Words = tuple[tuple[str, float], ...]  # each with how far it pushed the score up or down


class Reason(Struct, frozen=True):
    score: float  # above 0 is positive; the scale is the method's own
    words: Words


class AspectMention(Struct, frozen=True):
    aspect: str
    text: str  # the clause
    polarity: Polarity  # by the lead profiler
    methods: dict[str, Polarity]
    reasons: dict[str, Reason]


class Explanation(Struct, frozen=True):
    polarity: Polarity | None  # by the lead method; None for text that it cannot read
    methods: dict[str, Polarity]
    reasons: dict[str, Reason]
    mentions: tuple[AspectMention, ...]


def explain(text: str, site: str | Path = ".") -> Explanation:
    """Each method's verdict and each aspect mention, with the words behind them.

    The settings, aspects and overridden words are those of the folder `site`, if it has any.
    """
    return explain_all([text], site)[0]


def explain_all(texts: Sequence[str], site: str | Path = ".") -> list[Explanation]:
    """The same as `explain` for each text, and much faster than a loop."""
    if not Path(site).is_dir():
        raise SiteError(Problem(str(site), "there is no such folder", "Give a site's folder"))
    report = Report()
    opened = open_site(Path(site).resolve(), report)
    report.check()
    analyser = opened.analyser()
    plain = list(map(plain_text, texts))
    explanations = []
    for text, found in zip(plain, analyser.examine(plain, explained=analyser.methods), strict=True):
        analysis = found.in_brief()
        reasons = {name: _reason(text, verdict) for name, verdict in found.verdicts.items()}
        mentions = _mentions(text, analysis, opened.config.profiler)
        explanations.append(Explanation(analysis.polarity, analysis.methods, reasons, mentions))
    return explanations


def _mentions(text: str, analysis: Analysis, lead: str) -> tuple[AspectMention, ...]:
    return tuple(
        AspectMention(
            mention.aspect,
            text[slice(*mention.clause)],
            mention.verdicts[lead].polarity,
            {name: verdict.polarity for name, verdict in mention.verdicts.items()},
            {name: _reason(text, v) for name, v in mention.verdicts.items()},
        )
        for mention in analysis.mentions
        if lead in mention.verdicts
    )


def _reason(text: str, verdict: Verdict) -> Reason:
    words = tuple((text[cue.start : cue.end], cue.weight) for cue in verdict.cues)
    return Reason(round(verdict.score, 3), words)
