"""Look up and chart the measured accuracy of each method, for the methods pages."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from statistics import fmean
from typing import Any

from sitegen.render.charts import Figure, bar_chart, filled, line_chart
from sitegen.site.methods import METHODS, PEERS
from sitegen.site.results import (
    ANNOTATION,
    CHECKED,
    OPINION_TESTS,
    PAPERS_FOUR,
    SIX,
    Curve,
    OpinionFigures,
    Results,
    Run,
    Score,
    SweepPoint,
    Trial,
)
from sitegen.support.languages import LANGUAGE_NAMES
from sitegen.support.metrics import Figures, assigned, balanced_interval

SIGNIFICANT = 0.05
CLOSE_ENOUGH = 0.04  # a replication that differs more from its paper is marked
# Names that fit a narrow column.
_SHORT_NAMES = {
    "D1": "Films 2002",
    "D2": "Films 2004",
    "D3": "Hindi films",
    "D4": "Congress",
    "D5": "News",
    "D6": "Tweets",
    "aclImdb": "IMDb",
    "critics": "Critics’ quotes",
    "letterboxd": "Letterboxd",
    "SST-2": "SST‑2",
}
_MAIN_TESTS = ("aclImdb", "critics", "letterboxd", "SST-2", "D6")
_SAMPLES = {"aclImdb": "aclImdb-400", "D6": "D6-1000"}
_PERCENT_AXIS = {"tickformat": ".0%", "hoverformat": ".1%"}


def percent(share: float | None) -> str:
    """Write a share from 0 to 1 as a percentage with no "%", or as a dash if it is missing."""
    return "–" if share is None else f"{100 * share:.1f}"


class Study:
    """Finds the figures in results.json for the templates of the methods pages."""

    catalog = METHODS | PEERS
    languages = LANGUAGE_NAMES
    papers_four = PAPERS_FOUR
    close_enough = CLOSE_ENOUGH
    checked = CHECKED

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
        tested = {row.dataset for row in results.held_out}
        self.main_tests = [dataset for dataset in _MAIN_TESTS if dataset in tested]
        # Results that were recorded without the paper's F-measure are shown with the usual one.
        has_papers = all(point.best_match_f_measure is not None for point in results.sweep)
        self.f_measure = "best_match_f_measure" if has_papers else "f_measure"
        self.measures = {
            "accuracy": "Accuracy",
            "precision": "Precision",
            "recall": "Recall",
            self.f_measure: "F-measure",
            "entropy": "Entropy",
        }
        self.ranking = self._rank(self.six, lambda *key: self.scores.get(key))

    def name(self, method: str) -> str:
        if method == ANNOTATION:
            return "Splitting and tagging"
        return self.catalog[method].name if method in self.catalog else method

    def title(self, dataset: str) -> str:
        return self.datasets[dataset].about.title if dataset in self.datasets else dataset

    def short_name(self, dataset: str) -> str:
        return _SHORT_NAMES.get(dataset) or self.title(dataset)

    def learns(self, method: str) -> bool:
        return method in self.catalog and self.catalog[method].trained

    def on(self, dataset: str) -> list[Score]:
        """List the cross-validated scores of all the methods on one dataset, the best first."""
        rows = (row for row in self.results.results if row.dataset == dataset)
        return sorted(rows, key=lambda row: -row.accuracy)

    def ready_made(self) -> list[str]:
        """List the methods that come ready to use, and have a score on a test set new to them."""
        measured = {row.method for row in self.results.held_out}
        return [method for method in self.catalog if method in measured]

    def ready_made_ranking(self) -> dict[str, float]:
        """Rank the methods that need no training by mean balanced accuracy on the main tests."""
        return self._rank(self.main_tests, self.unseen)

    @staticmethod
    def ranking_of(figures: Mapping[str, Figures]) -> dict[str, float]:
        """Return each method's balanced accuracy, the best first."""
        return _best_first({method: found.balanced_accuracy for method, found in figures.items()})

    def unseen(self, dataset: str, method: str) -> Score | None:
        """Return a method's score on a dataset that it was not trained on, or None if it has none.

        A slow method may have been tested on only a sample of the dataset. That score is then used.
        """
        sample = _SAMPLES.get(dataset, dataset)
        return self.held_out.get((dataset, method)) or self.held_out.get((sample, method))

    def opinions(self, **wanted: str) -> list[OpinionFigures]:
        """List the measurements of how well opinions are found, filtered by the keywords given.

        For example, `level="voice"` keeps the rows whose `level` field is "voice".
        """
        rows = self.results.opinions
        return [row for row in rows if all(getattr(row, k) == v for k, v in wanted.items())]

    def public_opinions(self, **wanted: str) -> list[OpinionFigures]:
        """List the measurements of how well opinions are found in the public test sets.

        Each keyword names a field, and the value that a row must have in it.
        """
        return [row for row in self.opinions(**wanted) if row.dataset in OPINION_TESTS]

    def by_language(self) -> list[OpinionFigures]:
        """List how well opinions are found in each language other than English."""
        rows = self.opinions(dataset="test-languages", level="voice", aspect="")
        return [row for row in rows if row.kind]

    def other_languages(self) -> list[str]:
        """Name the languages, other than English, in which finding opinions was measured."""
        return sorted(self.languages[row.kind] for row in self.by_language())

    def trial(self, replication: str, system: str, setting: str) -> Trial | None:
        trials = self.replications.get(replication, ())
        return next((t for t in trials if (t.system, t.setting) == (system, setting)), None)

    @staticmethod
    def rivals_best(score: Score) -> bool:
        """Return True unless a score is untested or significantly below the best on its dataset."""
        return score.p_value is not None and score.p_value >= SIGNIFICANT

    @staticmethod
    def balanced_interval(score: Score) -> str:
        """Format the 95% interval of a cross-validated score's balanced accuracy."""
        return "–".join(map(percent, balanced_interval(assigned(score.confusion))))

    def runs(self) -> list[list[Run]]:
        """Group the experiments that were run with the same settings and library versions."""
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
        names = [self.short_name(dataset) for dataset in self.six]
        figure = bar_chart(names, series, range=[0, 1], **_axis_of(measure))
        # On two lines, the names fit side by side on a phone.
        lines = [name.replace(" ", "<br>") for name in names]
        ticks = {"tickvals": names, "ticktext": lines, "tickangle": 0, "tickfont": {"size": 11}}
        return filled(figure, layout={"xaxis": ticks})

    def sweep_chart(self, measure: str) -> Figure:
        weights = [point.verb_weight for point in self.sweep(self.six[0])]
        series = {
            self.short_name(d): [getattr(point, measure) for point in self.sweep(d)]
            for d in self.six
        }
        return line_chart(weights, series, "Weight of verbs", **_axis_of(measure))

    def curve_chart(self, dataset: str) -> Figure:
        curves = self.curves(dataset)
        series = {self.name(curve.method): curve.accuracies for curve in curves}
        figure = line_chart(curves[0].sizes, series, "Texts learned from", **_PERCENT_AXIS)
        ticks = {"type": "log", "tickvals": curves[0].sizes, "tickformat": "~s"}
        return filled(figure, layout={"xaxis": ticks})

    def _rank(
        self, datasets: Sequence[str], score_on: Callable[[str, str], Score | None]
    ) -> dict[str, float]:
        """Return the mean balanced accuracy of each method that has a score on every dataset."""
        means = {}
        for method in self.catalog:
            scores = [score for dataset in datasets if (score := score_on(dataset, method))]
            if scores and len(scores) == len(datasets):
                means[method] = fmean(score.balanced_accuracy for score in scores)
        return _best_first(means)


def _best_first(shares: Mapping[str, float]) -> dict[str, float]:
    return dict(sorted(shares.items(), key=lambda pair: -pair[1]))


def _axis_of(measure: str) -> dict[str, Any]:
    return {"hoverformat": ".3f"} if measure == "entropy" else _PERCENT_AXIS
