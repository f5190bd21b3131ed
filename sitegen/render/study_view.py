"""The results, indexed and charted as the methods page needs them."""

from collections import defaultdict
from statistics import fmean
from typing import Any

from sitegen.methods.catalog import METHODS, PEERS
from sitegen.render.charts import Figure, bar_chart, line_chart
from sitegen.site.results import (
    ANNOTATION,
    PAPERS_FOUR,
    SIX,
    Curve,
    Results,
    Run,
    Score,
    SweepPoint,
)

SIGNIFICANT = 0.05
CLOSE_ENOUGH = 0.04  # of a replication to its paper
_PERCENT_AXIS = {"tickformat": ".0%", "hoverformat": ".1%"}


def percent(share: float | None) -> str:
    return "–" if share is None else f"{100 * share:.1f}"


class Study:
    catalog = METHODS | PEERS
    papers_four = PAPERS_FOUR
    close_enough = CLOSE_ENOUGH

    def __init__(self, results: Results) -> None:
        self.results = results
        self.datasets = {dataset.id: dataset for dataset in results.datasets}
        self.scores = {(row.dataset, row.method): row for row in results.results}
        self.held_out = {(row.dataset, row.method): row for row in results.held_out}
        self.transfer = {(t.method, t.trained_on, t.dataset): t for t in results.transfer}
        self.replications = {found.id: found.trials for found in results.replications}
        compared = dict.fromkeys(row.dataset for row in results.results)
        self.six = [dataset for dataset in SIX if dataset in compared]
        self.columns = [*self.six, *(dataset for dataset in compared if dataset not in SIX)]
        self.ranking = self._rank()

    def name(self, method: str) -> str:
        if method == ANNOTATION:
            return "Splitting and tagging"
        return self.catalog[method].name if method in self.catalog else method

    def learns(self, method: str) -> bool:
        return method in self.catalog and self.catalog[method].trained

    def on(self, dataset: str) -> list[Score]:
        """The cross-validated scores on one dataset, the best first."""
        rows = (row for row in self.results.results if row.dataset == dataset)
        return sorted(rows, key=lambda row: -row.accuracy)

    def ready_made(self) -> list[str]:
        measured = {row.method for row in self.results.held_out}
        return [method for method in self.catalog if method in measured]

    @staticmethod
    def rivals_best(score: Score) -> bool:
        """Whether it is the best, or the paired test cannot tell it from the best."""
        return score.p_value is not None and score.p_value >= SIGNIFICANT

    def runs(self) -> list[list[Run]]:
        """The sections, grouped where they were made in the same way."""
        alike = defaultdict(list)
        for run in self.results.runs:
            alike[repr((run.shipped, run.settings, run.versions))].append(run)
        return list(alike.values())

    def curves(self, dataset: str) -> list[Curve]:
        return [curve for curve in self.results.curves if curve.dataset == dataset]

    def sweep(self, dataset: str) -> list[SweepPoint]:
        return [point for point in self.results.sweep if point.dataset == dataset]

    def measure_chart(self, measure: str) -> Figure:
        series = {
            self.name(method): [getattr(self.scores[d, method], measure) for d in self.six]
            for method in PAPERS_FOUR
        }
        return bar_chart(self.six, series, range=[0, 1], **_axis_of(measure))

    def sweep_chart(self, measure: str) -> Figure:
        weights = [point.verb_weight for point in self.sweep(self.six[0])]
        series = {d: [getattr(point, measure) for point in self.sweep(d)] for d in self.six}
        return line_chart(weights, series, "Weight of verbs", **_axis_of(measure))

    def curve_chart(self, dataset: str) -> Figure:
        curves = self.curves(dataset)
        series = {self.name(curve.method): curve.accuracies for curve in curves}
        figure = line_chart(curves[0].sizes, series, "Texts learned from", **_PERCENT_AXIS)
        figure["layout"]["xaxis"] |= {
            "type": "log",
            "tickvals": curves[0].sizes,
            "tickformat": "~s",
        }
        return figure

    def _rank(self) -> dict[str, float]:
        """Each method's mean balanced accuracy on the six, the best first."""
        means = {
            method: fmean(self.scores[dataset, method].balanced_accuracy for dataset in self.six)
            for method in self.catalog
            if self.six and all((dataset, method) in self.scores for dataset in self.six)
        }
        return dict(sorted(means.items(), key=lambda pair: -pair[1]))


def _axis_of(measure: str) -> dict[str, Any]:
    return {"hoverformat": ".3f"} if measure == "entropy" else _PERCENT_AXIS
