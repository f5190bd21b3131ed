"""Plotly figures. Each kind is styled once with plotly.graph_objects, and then filled with data.

Those classes validate every value, which is too slow to repeat for each movie. A colour is written
as a CSS variable, such as "var(--praise)". static/charts.js looks it up, and supplies the fonts,
grid and margins that all charts share.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from html import escape
from itertools import cycle
from typing import Any

import msgspec
from markupsafe import Markup

Figure = dict[str, Any]
Series = Mapping[str, Sequence[float | None]]

# Each series differs in more than its colour.
_PATTERNS = ("", "/", ".", "\\", "x", "-")
_SYMBOLS = ("circle", "square", "diamond", "triangle-up", "x", "triangle-down")


def label(text: str) -> str:
    """Escape the text of a chart's label, because plotly reads it as HTML."""
    return escape(text, quote=False)


def figure_json(figure: Figure) -> Markup:
    """Write a plotly figure as JSON that is safe inside a <script> element."""
    return Markup(msgspec.json.encode(figure).replace(b"<", b"\\u003c").decode())


def filled(style: Mapping[str, Any], **data: Any) -> dict[str, Any]:
    """Return a copy of a plotly trace or layout, with `data` added. Nested dicts are merged."""
    return {**style} | {
        name: filled(style.get(name, {}), **value) if isinstance(value, dict) else value
        for name, value in data.items()
    }


def bar_chart(categories: Sequence[str], series: Series, **yaxis: Any) -> Figure:
    """Make a plotly chart with a group of columns for each category. Keywords set its y axis."""
    x = [label(category) for category in categories]
    return _figure(_bar_style(), x, series, yaxis=yaxis)


def line_chart(x: Sequence[float], series: Series, x_title: str = "", **yaxis: Any) -> Figure:
    """Make a plotly chart with a line for each series. Keywords set its y axis."""
    return _figure(_line_style(), x, series, xaxis={"title": {"text": label(x_title)}}, yaxis=yaxis)


def _figure(style: Figure, x: Sequence[object], series: Series, **layout: Any) -> Figure:
    traces = [
        filled(trace, name=label(name), x=list(x), y=list(values))
        for trace, (name, values) in zip(cycle(style["data"]), series.items())
    ]
    return {"data": traces, "layout": filled(style["layout"], **layout)}


def as_style(traces: Iterable[Any], layout: Any) -> Figure:
    """Turn plotly traces and a layout into plain dicts, without plotly's 7 kB default template."""
    return {"data": [trace.to_plotly_json() for trace in traces], "layout": layout.to_plotly_json()}


@cache
def _bar_style() -> Figure:
    from plotly import graph_objects as go

    traces = (
        go.Bar(
            marker={"color": f"var(--series-{n})", "pattern": {"shape": shape, "solidity": 0.15}}
        )
        for n, shape in enumerate(_PATTERNS, 1)
    )
    return as_style(traces, go.Layout(xaxis={"type": "category"}, showlegend=True))


@cache
def _line_style() -> Figure:
    from plotly import graph_objects as go

    traces = (
        go.Scatter(
            mode="lines+markers",
            marker={"color": f"var(--series-{n})", "symbol": symbol, "size": 8},
        )
        for n, symbol in enumerate(_SYMBOLS, 1)
    )
    return as_style(traces, go.Layout(showlegend=True))
