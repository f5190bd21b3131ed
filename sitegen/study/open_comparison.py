"""Compare any methods on any labelled texts, with the same code as for the methods page."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from msgspec.structs import asdict

from sitegen.datasets import fetching
from sitegen.datasets.labelled import SOURCES, read_dataset
from sitegen.datasets.readers import Example
from sitegen.errors import Problem, SiteError
from sitegen.site.results import SIX, Score
from sitegen.site.settings import Config
from sitegen.study.arguments import column, labelled_examples
from sitegen.study.comparison import against_the_best, mcnemar, score_row
from sitegen.study.corpus import Corpus, Setup
from sitegen.study.estimators import Estimator, check_method, estimator_scores, is_estimator
from sitegen.study.folds import assign_folds, distinct_texts
from sitegen.study.summary import score_table
from sitegen.support.arrays import Floats
from sitegen.support.metrics import assigned, balanced_interval


@dataclass(frozen=True, repr=False)
class LabelledTexts:
    """A public dataset of positive and negative texts. Each list has one item for each text."""

    name: str
    texts: list[str]
    labels: list[str]  # "positive" or "negative"
    groups: list[str] | None  # the film or bill of each text, if those must not be split
    folds: list[int]  # the ones that were used for the methods page

    def __repr__(self) -> str:
        positive = self.labels.count("positive")
        return f"<LabelledTexts {self.name}: {len(self.texts):,} texts, {positive:,} positive>"


class ComparisonTable(list[dict[str, Any]]):
    """The result of `compare`: a list with one dict of figures for each method."""

    def __init__(self, corpus: Corpus, scores: Mapping[str, Floats]) -> None:
        rows = [score_row("", name, corpus, found) for name, found in scores.items()]
        self._mistakes = {row.method: row.mistakes for row in rows}
        self._tested = against_the_best(rows)
        self.folds = corpus.folds
        self.scores = dict(scores)
        super().__init__(map(_as_dict, self._tested))

    def p_value(self, first: str, second: str) -> float:
        """Return the p-value of McNemar's exact test between two of the methods."""
        return mcnemar(self._mistakes[first], self._mistakes[second])

    def __repr__(self) -> str:
        heading = f"{len(self.folds):,} texts in {len(set(self.folds))} folds"
        return "\n".join([heading, *score_table(self._tested, with_test=len(self) > 1)])


def compare_methods(
    texts: Iterable[str],
    labels: Iterable[Any],
    methods: Mapping[str, str | Estimator] | Iterable[str | Estimator],
    groups: Iterable[Any] | None,
    folds: int | Iterable[int],
) -> ComparisonTable:
    """Cross-validate methods on the same folds. `sitegen.api.compare` describes the arguments."""
    named, labels = _named(methods), column(labels, "label")
    corpus = _folded_corpus(labelled_examples(texts, labels), groups, folds)
    setup = Setup(Config(), {})
    scores = {
        name: setup.scores(corpus, method)
        if isinstance(method, str)
        else estimator_scores(method, corpus, labels)
        for name, method in named.items()
    }
    return ComparisonTable(corpus, scores)


def labelled_texts(name: str) -> LabelledTexts:
    """Read one of the public datasets "D1" to "D6", which must have been downloaded."""
    if (name := str(name).upper()) not in SIX:
        raise ValueError(f"There is no dataset {name!r}. Choose from {', '.join(SIX)}")
    if absent := fetching.missing(SOURCES[name].downloads):
        raise SiteError(Problem("", f"{name} has not been fetched", fetching.advice(absent)))
    examples = read_dataset(name)
    groups = [example.group for example in examples]
    return LabelledTexts(
        name,
        [example.text for example in examples],
        ["positive" if example.positive else "negative" for example in examples],
        groups if any(groups) else None,
        assign_folds(examples).tolist(),
    )


def _named(methods: Mapping[str, Any] | Iterable[Any]) -> dict[str, Any]:
    """Check the methods to compare, and return them in a dict by name.

    If they come in a list, one of ours is named by its id, and an estimator by its class.
    """
    if isinstance(methods, Mapping):
        pairs = list(methods.items())
    else:
        listed = [methods] if isinstance(methods, str) or is_estimator(methods) else methods
        pairs = [(m if isinstance(m, str) else type(m).__name__, m) for m in listed]
    if not pairs:
        raise ValueError("Give at least one method")
    for _, method in pairs:
        if isinstance(method, str):
            check_method(method)
        elif not is_estimator(method):
            wanted = "a method's id, or an object with fit and predict"
            raise TypeError(f"Each method must be {wanted}, not {method!r:.60}")
    if len(named := dict(pairs)) < len(pairs):
        raise ValueError("Two methods have the same name. Give them in a dict, by name")
    return named


def _folded_corpus(
    examples: list[Example], groups: Iterable[Any] | None, folds: int | Iterable[int]
) -> Corpus:
    """Split the examples for cross-validation, into at most `folds` folds or into those listed."""

    def paired(values: Iterable[Any], name: str) -> Iterable[tuple[Example, Any]]:
        return zip(examples, column(values, name, len(examples)), strict=True)

    if groups is not None:  # The prefix keeps "" from meaning that a text has no group.
        examples = [e._replace(group=f"group {group}") for e, group in paired(groups, "group")]
    if isinstance(folds, int | np.integer):
        folds = assign_folds(examples, _possible_folds(examples, folds)).tolist()
    if not isinstance(folds, Iterable):
        raise TypeError("`folds` must be a number of folds, or a list with the fold of each text")
    corpus = Corpus([example._replace(fold=int(fold)) for example, fold in paired(folds, "fold")])
    if any(len(set(corpus.positive[corpus.folds != f])) < 2 for f in np.unique(corpus.folds)):
        raise ValueError("Each label must occur in at least two folds, and so in two groups")
    return corpus


def _possible_folds(examples: list[Example], wanted: int) -> int:
    distinct = distinct_texts(examples)
    positive = sum(example.positive for example in distinct)
    groups = len({example.group or example.text for example in distinct})
    if (possible := min(wanted, positive, len(distinct) - positive, groups)) < 2:
        raise ValueError(
            "Cross-validation needs at least two folds, two different texts with each label "
            "and, if there are groups, two groups"
        )
    return possible


def _as_dict(score: Score) -> dict[str, Any]:
    """Return one method's figures as a flat dict for pandas, with the main figures first."""
    low, high = balanced_interval(assigned(score.confusion))
    first = {
        "method": score.method,
        "balanced_accuracy": score.balanced_accuracy,
        "balanced_low": low,
        "balanced_high": high,
    }
    hidden = "dataset", "confusion", "mistakes"
    return first | {name: value for name, value in asdict(score).items() if name not in hidden}
