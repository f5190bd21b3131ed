"""One profiler's view of a movie: its bars, and the quotes behind each."""

from collections.abc import Sequence
from functools import cache

from markupsafe import Markup
from msgspec import Struct

from sitegen.model import OVERALL, Aspect, AspectScore
from sitegen.profiles.stance import Standing, standings
from sitegen.render.charts import Figure, as_style, filled, label
from sitegen.render.movie.entries import ShownReview, Voice
from sitegen.render.movie.marks import phrases

_QUOTED = {"positive": 5, "negative": 5, "neutral": 1}  # for one aspect, at most
_LEAST_REACH = 2  # voices on each side of the axis, so that a lone voice is a short bar
_ROOM_FOR_COUNTS = 0.16  # of the bars' span, at each end


class Quote(Struct, frozen=True):
    passage: Markup
    entry: ShownReview
    corrected: bool


class Finding(Struct, frozen=True):
    aspect: Aspect
    standing: Standing | None  # None if every voice is neutral
    neutral: int
    corrected: int  # voices that the curator corrected
    quotes: dict[str, list[Quote]]  # by polarity
    unquoted: int
    row: list[Voice | None]  # of the matrix: one for each review


class View(Struct, frozen=True):
    profiler: str
    findings: list[Finding]  # overall, then from the most praised to the most faulted
    unmentioned: list[Aspect]
    reach: tuple[float, float]  # the ends of the chart's axis, in voices
    figure: Figure | None


def view(
    profiler: str,
    scores: dict[str, AspectScore],
    aspects: Sequence[Aspect],
    entries: Sequence[ShownReview],
) -> View:
    by_aspect = standings(scores)
    findings = [
        _finding(profiler, aspect, scores[aspect.id], by_aspect.get(aspect.id), entries)
        for aspect in aspects
        if aspect.id in scores
    ]
    findings.sort(key=lambda finding: _place(finding.aspect, scores[finding.aspect.id]))
    left = max([_LEAST_REACH, *(standing.faulted for standing in by_aspect.values())])
    right = max([_LEAST_REACH, *(standing.praised for standing in by_aspect.values())])
    room = _ROOM_FOR_COUNTS * (left + right)
    reach = round(-left - room, 2), round(right + room, 2)
    bars = {finding.aspect: finding.standing for finding in findings if finding.standing}
    unmentioned = [aspect for aspect in aspects if aspect.id not in scores]
    return View(profiler, findings, unmentioned, reach, _figure(bars, reach) if bars else None)


def _place(aspect: Aspect, score: AspectScore) -> tuple[bool, bool, int]:
    return not score.praised + score.faulted, aspect.id != OVERALL, score.faulted - score.praised


def _finding(
    profiler: str,
    aspect: Aspect,
    score: AspectScore,
    standing: Standing | None,
    entries: Sequence[ShownReview],
) -> Finding:
    row = [entry.voices[profiler].get(aspect.id) for entry in entries]
    # A review in two minds is poorly shown by one sentence, so it is a last resort.
    voices = [
        (entry, voice)
        for entry, voice in zip(entries, row, strict=True)
        if voice and (voice.score or voice.corrected or not standing)
    ]
    voices.sort(key=lambda pair: _turn(*pair))
    quotes: dict[str, list[Quote]] = {polarity: [] for polarity in _QUOTED}
    for entry, voice in voices:
        side = quotes[voice.polarity]
        if voice.span and len(side) < _QUOTED[voice.polarity]:
            cues = phrases(entry.review.text, voice.cues)
            side.append(Quote(entry.quoter.passage(voice.span, cues), entry, voice.corrected))
    corrected = sum(voice.corrected for _, voice in voices)
    unquoted = len(voices) - sum(map(len, quotes.values()))
    return Finding(aspect, standing, score.neutral, corrected, quotes, unquoted, row)


def _turn(entry: ShownReview, voice: Voice) -> tuple[bool, bool, bool, float]:
    return not voice.corrected, entry.review.spoiler, voice.fragment, -abs(voice.score)


def _figure(bars: dict[Aspect, Standing], reach: tuple[float, float]) -> Figure:
    """The labels stay in the HTML beside the plot, where they are links."""
    style = _style()
    counts = [s.praised for s in bars.values()], [s.faulted for s in bars.values()]
    traces = [
        filled(
            trace,
            y=[label(aspect.label) for aspect in bars],
            x=[sign * count or None for count in side],
            text=[count or "" for count in side],
            marker={"pattern": {"shape": ["/" if s.thin else "" for s in bars.values()]}},
        )
        for trace, sign, side in zip(style["data"], (1, -1), counts, strict=True)
    ]
    rows = {"range": [len(bars) - 0.5, -0.5]}
    return {"data": traces, "layout": filled(style["layout"], xaxis={"range": reach}, yaxis=rows)}


@cache
def _style() -> Figure:
    from plotly import graph_objects as go

    traces = (
        go.Bar(
            name=name,
            orientation="h",
            textposition="outside",
            hovertemplate=f"{name}: %{{text}}<extra></extra>",
            marker={"color": f"var(--{name.lower()})"},
        )
        for name in ("Praise", "Fault")
    )
    layout = go.Layout(
        barmode="overlay",
        bargap=0.5,
        hovermode="y",
        xaxis={"showticklabels": False, "zeroline": True},
        yaxis={"type": "category", "visible": False},
    )
    return as_style(traces, layout)
