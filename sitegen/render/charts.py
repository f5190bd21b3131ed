"""Plotly figures as plain data, which is a hundred times cheaper than plotly's own classes.

A colour is written as a CSS variable, such as "var(--praise)". static/charts.js looks it up,
and supplies the fonts, grid and margins that all charts share.
"""

from collections.abc import Mapping, Sequence
from html import escape
from typing import Any

import msgspec
from markupsafe import Markup

Figure = dict[str, Any]
Trace = dict[str, Any]
Series = Mapping[str, Sequence[float | None]]

# Each series differs in more than its colour.
_PATTERNS = ("", "/", ".", "\\", "x", "-")
_SYMBOLS = ("circle", "square", "diamond", "triangle-up", "x", "triangle-down")


def label(text: str) -> str:
    """Plotly reads labels as HTML."""
    return escape(text, quote=False)


def figure_json(figure: Figure) -> Markup:
    """JSON that is safe inside a <script>."""
    return Markup(msgspec.json.encode(figure).replace(b"<", b"\\u003c").decode())


def bar_chart(categories: Sequence[str], series: Series, **yaxis: Any) -> Figure:
    """A group of columns for each category. Keywords set plotly's y axis."""
    traces = [
        {
            "type": "bar",
            "name": label(name),
            "x": [label(category) for category in categories],
            "y": list(values),
            "marker": {"color": colour, "pattern": {"shape": pattern, "solidity": 0.15}},
        }
        for name, values, colour, pattern in _styled(series, _PATTERNS)
    ]
    return _with_legend(traces, {"type": "category"}, yaxis)


def line_chart(x: Sequence[float], series: Series, x_title: str = "", **yaxis: Any) -> Figure:
    """A line for each series. Keywords set plotly's y axis."""
    traces = [
        {
            "type": "scatter",
            "mode": "lines+markers",
            "name": label(name),
            "x": list(x),
            "y": list(values),
            "marker": {"color": colour, "symbol": symbol, "size": 8},
        }
        for name, values, colour, symbol in _styled(series, _SYMBOLS)
    ]
    return _with_legend(traces, {"title": {"text": label(x_title)}}, yaxis)


def _styled(
    series: Series, shapes: Sequence[str]
) -> list[tuple[str, Sequence[float | None], str, str]]:
    return [
        (name, values, f"var(--series-{n % len(shapes) + 1})", shapes[n % len(shapes)])
        for n, (name, values) in enumerate(series.items())
    ]


def _with_legend(traces: list[Trace], xaxis: dict[str, Any], yaxis: dict[str, Any]) -> Figure:
    return {"data": traces, "layout": {"xaxis": xaxis, "yaxis": yaxis, "showlegend": True}}
