"""Whole reviews, counted: actual against predicted polarity, and the spread of ratings."""

from collections import Counter
from collections.abc import Sequence
from functools import cache

from msgspec import Struct

from sitegen.methods.catalog import METHODS
from sitegen.model import Review, Tally
from sitegen.render.charts import Figure, as_style, filled

_COLUMNS = {"positive": 0, "mixed": 1, "neutral": 1, "negative": 2, None: 3}
_NAMES = ("Positive", "Neither", "Negative", "Unrated")
_COLOURS = ("var(--praise)", "var(--between)", "var(--fault)", "var(--between)")
_HEADROOM = 1.2  # for the count above the tallest column
_BINS = 10
_LEAST_RATINGS = 3


class Prediction(Struct, frozen=True):
    method: str
    name: str
    counts: list[int]  # one for each column
    right: int  # of the reviews that are actually positive or negative
    clear: int


class Comparison(Struct, frozen=True):
    columns: tuple[str, ...]
    actual: list[int] | None  # None if no review is rated
    predictions: list[Prediction]  # the lead method's first
    top: float  # of the chart's axis
    figure: Figure


class Histogram(Struct, frozen=True):
    counts: list[int]  # of ratings from 1 to 10 out of 10
    mean: float


def compare(tallies: Sequence[Tally], methods: Sequence[str]) -> Comparison | None:
    by_method = {id: own for id in methods if (own := [t for t in tallies if t.method == id])}
    if not by_method:
        return None
    first = next(iter(by_method.values()))
    rated = {tally.actual is not None for tally in first}
    columns = _NAMES if len(rated) == 2 else _NAMES[:-1]

    def count(pairs: list[tuple[str | None, int]]) -> list[int]:
        return [sum(n for side, n in pairs if _COLUMNS[side] == c) for c in range(len(columns))]

    actual = count([(t.actual, t.count) for t in first]) if any(rated) else None
    predictions = [
        Prediction(
            method=id,
            name=METHODS[id].name,
            counts=count([(t.predicted, t.count) for t in own]),
            right=sum(t.count for t in own if t.actual == t.predicted),
            clear=sum(t.count for t in own if t.actual in ("positive", "negative")),
        )
        for id, own in by_method.items()
    ]
    top = round(_HEADROOM * max(2, *(actual or ()), *(max(p.counts) for p in predictions)), 1)
    solid, hollow = _style()["data"]
    traces = [filled(solid, x=columns, y=actual, text=actual)] if actual else []
    traces += [
        filled(hollow, x=columns[:3], y=p.counts[:3], text=p.counts[:3], meta=p.method)
        for p in predictions
    ]
    layout = filled(_style()["layout"], yaxis={"range": [0, top]})
    return Comparison(columns, actual, predictions, top, {"data": traces, "layout": layout})


def histogram(reviews: Sequence[Review]) -> Histogram | None:
    ratings = [_BINS * review.rating for review in reviews if review.rating is not None]
    if len(ratings) < _LEAST_RATINGS:
        return None
    bins = Counter(max(1, int(rating + 0.5)) for rating in ratings)
    return Histogram([bins[n] for n in range(1, _BINS + 1)], round(sum(ratings) / len(ratings), 1))


@cache
def _style() -> Figure:
    from plotly import graph_objects as go

    hollow = {"color": "var(--paper)", "line": {"color": _COLOURS, "width": 2}}
    traces = (
        go.Bar(name="Actual", textposition="outside", marker={"color": _COLOURS}),
        go.Bar(name="Predicted", textposition="outside", marker=hollow),
    )
    xaxis = {"type": "category", "visible": False}
    return as_style(
        traces, go.Layout(bargap=0.3, bargroupgap=0.2, xaxis=xaxis, yaxis={"visible": False})
    )
