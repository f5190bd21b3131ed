"""Prepare two charts for a movie: its ratings against the predictions, and a histogram."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import cache
from typing import TypeVar

from msgspec import Struct

from sitegen.model import Review, Tally
from sitegen.render.charts import Figure, as_style, filled, label
from sitegen.render.translator import Translator
from sitegen.site.methods import METHODS
from sitegen.support.phrases import N_

T = TypeVar("T", bound=Hashable)

_COLUMNS = {"positive": 0, "mixed": 1, "neutral": 1, "negative": 2}
_NAMES = (N_("Positive"), N_("Neither"), N_("Negative"))
_COLOURS = ("var(--praise)", "var(--between)", "var(--fault)")
_HEADROOM = 1.2  # for the count above the tallest column
_BINS = 10
_LEAST_RATINGS = 3


class Prediction(Struct, frozen=True):
    """One method's verdicts on a movie's reviews, and how often they agree with the ratings.

    If any review is rated, the unrated ones are not counted.
    """

    method: str
    name: str
    counts: list[int]  # of reviews predicted positive, neutral and negative
    actual: list[int] | None  # the same counts by rating; None if no review is rated
    right: int  # reviews whose prediction agrees with their positive or negative rating
    wrong: int  # reviews whose prediction is the opposite of their rating
    clear: int  # reviews that are rated positive or negative
    unread: int  # reviews that the lead method read and this one cannot


class PredictionChart(Struct, frozen=True):
    """The chart that sets a movie's ratings beside each method's predictions."""

    columns: tuple[str, ...]
    actual: list[int] | None  # the lead method's
    predictions: list[Prediction]  # the lead method's first
    unrated: int  # reviews that are left out because they have no rating
    top: float  # of the chart's axis
    figure: Figure


class Histogram(Struct, frozen=True):
    """How many of a movie's reviews gave each rating out of ten."""

    counts: list[int]  # of ratings from 1 to 10 out of 10
    mean: float


def methods_by_answer(answers: Mapping[str, T]) -> dict[T, list[str]]:
    """Group the methods that give the same result: {method: result} becomes {result: [methods]}.

    A page then needs only one copy of each result.
    """
    grouped: dict[T, list[str]] = {}
    for method, answer in answers.items():
        grouped.setdefault(answer, []).append(method)
    return grouped


def prediction_chart(
    tallies: Sequence[Tally], methods: Sequence[str], translator: Translator
) -> PredictionChart | None:
    if not tallies:
        return None
    rated = [tally for tally in tallies if tally.actual]
    counted = {id: [t for t in rated or tallies if t.method == id] for id in methods}
    read = sum(tally.count for tally in counted[methods[0]])
    predictions = [_prediction(id, own, bool(rated), read) for id, own in counted.items()]
    unrated = sum(t.count for t in tallies if rated and t.method == methods[0] and not t.actual)
    top = round(
        _HEADROOM * max(2, *(n for p in predictions for n in p.counts + (p.actual or []))), 1
    )
    solid, hollow = _style(translator)["data"]
    traces = [
        filled(style, y=counts, meta=prediction.method)
        for prediction in predictions
        for style, counts in ((solid, prediction.actual), (hollow, prediction.counts))
        if counts
    ]
    layout = filled(_style(translator)["layout"], yaxis={"range": [0, top]})
    columns, figure = tuple(map(translator.gettext, _NAMES)), {"data": traces, "layout": layout}
    return PredictionChart(columns, predictions[0].actual, predictions, unrated, top, figure)


def _prediction(method: str, tallies: Sequence[Tally], rated: bool, read: int) -> Prediction:
    clear = [tally for tally in tallies if tally.actual in ("positive", "negative")]
    return Prediction(
        method,
        METHODS[method].name,
        counts=_columns((t.predicted, t.count) for t in tallies),
        actual=_columns((t.actual, t.count) for t in tallies if t.actual) if rated else None,
        right=sum(t.count for t in clear if t.predicted == t.actual),
        wrong=sum(t.count for t in clear if t.predicted not in (t.actual, "neutral")),
        clear=sum(t.count for t in clear),
        unread=read - sum(t.count for t in tallies),
    )


def _columns(counts: Iterable[tuple[str, int]]) -> list[int]:
    columns = [0] * len(_NAMES)
    for side, count in counts:
        columns[_COLUMNS[side]] += count
    return columns


def histogram(reviews: Sequence[Review]) -> Histogram | None:
    ratings = [_BINS * review.rating for review in reviews if review.rating is not None]
    if len(ratings) < _LEAST_RATINGS:
        return None
    bins = Counter(max(1, int(rating + 0.5)) for rating in ratings)
    return Histogram([bins[n] for n in range(1, _BINS + 1)], round(sum(ratings) / len(ratings), 1))


@cache
def _style(translator: Translator) -> Figure:
    from plotly import graph_objects as go

    _ = translator.gettext
    hollow = {"color": "var(--paper)", "line": {"color": _COLOURS, "width": 2}}
    traces = (
        go.Bar(
            name=name,
            marker=marker,
            texttemplate="%{y}",
            textposition="outside",
            hovertemplate=f"{label(name)}: %{{y}}<extra></extra>",
        )
        for name, marker in ((_("Actual"), {"color": _COLOURS}), (_("Predicted"), hollow))
    )
    axes = {"xaxis": {"visible": False}, "yaxis": {"visible": False}}
    return as_style(traces, go.Layout(bargap=0.3, bargroupgap=0.2, **axes))
