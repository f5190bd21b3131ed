"""Format results as plain text, for the terminal and for a notebook."""

from collections.abc import Iterator, Sequence

from sitegen.site.results import CHECKED, OpinionFigures, Results, Score
from sitegen.support.metrics import assigned, balanced_interval
from sitegen.support.plurals import counted


def summary(results: Results) -> Iterator[str]:
    """Yield the lines that `sitegen evaluate` prints about its results.

    A public dataset gets one line, and each of the site's own datasets gets a table.
    """
    for dataset in results.datasets:
        scores = [row for row in results.results if row.dataset == dataset.id]
        opinions = [row for row in results.opinions if row.dataset == dataset.id]
        if scores and not dataset.about.own:
            best = max(scores, key=lambda row: row.balanced_accuracy)
            yield (
                f"{dataset.id}: best {best.method}, balanced accuracy "
                f"{best.balanced_accuracy:.1%}, accuracy {best.accuracy:.1%}"
            )
        elif scores:
            yield from ("", f"{dataset.id}: {dataset.texts:,} texts, {dataset.positive:,} positive")
            yield from score_table(scores)
        elif opinions:
            yield from ("", f"{dataset.id}: opinions in {counted(dataset.texts, 'text')}")
            yield from _opinion_table([row for row in opinions if not row.aspect])
        if dataset.id == CHECKED:
            yield "This is not a fair sample: the desk shows the most doubtful opinions first, and"
            yield "only those that the lead profiler found. A labelled table gives a fair test."


def score_table(scores: Sequence[Score], with_test: bool = False) -> list[str]:
    """Return the lines of a table of cross-validated scores, best balanced accuracy first.

    `with_test` adds the p-values of McNemar's test, which compares plain accuracies.
    """
    rows = [["method", "balanced", "95% interval", "accuracy", "no verdict", "p"]]
    for score in sorted(scores, key=lambda score: -score.balanced_accuracy):
        low, high = balanced_interval(assigned(score.confusion))
        balanced = f"{score.balanced_accuracy:.1%}", f"{low:.1%}-{high:.1%}"
        p_value = "" if score.method == score.best else _p_value(score.p_value or 0)
        name = str(score.method)  # A user may name methods by numbers, such as their values of C.
        rows.append([name, *balanced, f"{score.accuracy:.1%}", f"{score.abstentions:,}", p_value])
    rows.append(["(majority)", "50.0%", "", f"{scores[0].majority:.1%}", "", ""])
    if not with_test:
        return _aligned([row[:-1] for row in rows])
    note = f"p is McNemar's test against {scores[0].best}, which has the highest plain accuracy."
    return [*_aligned(rows), note]


def _opinion_table(figures: Sequence[OpinionFigures]) -> list[str]:
    rows = [["profiler", "labels", "precision", "recall", "F1"]]
    for row in figures:
        shares = (f"{share:.1%}" for share in (row.precision, row.recall, row.f1))
        rows.append([row.method, f"{row.labels:,}", *shares])
    return _aligned(rows)


def _p_value(p: float) -> str:
    return "<0.001" if p < 0.001 else f"{p:.3f}"


def _aligned(rows: list[list[str]]) -> list[str]:
    """Lay out a table as lines of text. The first column is left-aligned, and the rest right."""
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    return [
        "  ".join([name.ljust(first), *map(str.rjust, cells, widths)]).rstrip()
        for name, *cells in rows
    ]
