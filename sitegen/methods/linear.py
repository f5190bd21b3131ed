"""Naive Bayes and support vector machines. Scikit-learn fits them; plain arrays predict."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from sitegen.methods.counts import Counts, Floats, Terms
from sitegen.methods.trainable import SEED, Model, Trainable
from sitegen.support.arrays import Arrays, Flags

Matrix = Any  # scipy's compressed sparse rows
Estimator = Callable[[Matrix, Flags], tuple[Floats, float]]  # gives the weights and the bias


class Weighting(NamedTuple):
    """How a count becomes a value: count (or 1, if `binary`) × scale, in rows of `unit` length."""

    scale: Callable[[Counts, Flags], Floats]  # for each term, from the training rows
    binary: bool = False
    unit: bool = False

    def values(self, counts: Counts, scale: Floats) -> Floats:
        values = scale[counts.columns] * (np.sign(counts.values) if self.binary else counts.values)
        if self.unit:
            lengths = np.sqrt(counts.by_row(values * values))
            values /= np.where(lengths, lengths, 1)[counts.rows]
        return values


def _ones(counts: Counts, _: Flags) -> Floats:
    return np.ones(len(counts.vocabulary))


def _inverse_maximum(counts: Counts, _: Flags) -> Floats:
    """Brings every term within [0, 1], as Weka's SMO does."""
    most = np.ones(len(counts.vocabulary))
    np.maximum.at(most, counts.columns, counts.values)
    return 1 / most


def _idf(counts: Counts, _: Flags) -> Floats:
    """1 + ln((1 + documents) / (1 + documents with the term))"""
    return 1 + np.log((1 + counts.size) / (1 + counts.by_column(np.ones_like(counts.values))))


def _log_count_ratio(counts: Counts, positive: Flags) -> Floats:
    """ln((p / |p|) / (q / |q|)), where p and q are 1 + each class's documents with the term."""
    in_positive = positive[counts.rows].astype(float)
    p, q = 1 + counts.by_column(in_positive), 1 + counts.by_column(1 - in_positive)
    seen = p + q > 2
    return np.log(p / q * float(q[seen].sum() / p[seen].sum()))


COUNTS = Weighting(_ones)
RANGE = Weighting(_inverse_maximum)
TF_IDF = Weighting(_idf, unit=True)
RATIOS = Weighting(_log_count_ratio, binary=True)


def naive_bayes(matrix: Matrix, positive: Flags) -> tuple[Floats, float]:
    from sklearn.naive_bayes import MultinomialNB

    fitted = MultinomialNB().fit(matrix, positive)
    return np.diff(fitted.feature_log_prob_, axis=0)[0], np.diff(fitted.class_log_prior_)[0]


def complement_bayes(matrix: Matrix, positive: Flags) -> tuple[Floats, float]:
    from sklearn.naive_bayes import ComplementNB

    return np.diff(ComplementNB().fit(matrix, positive).feature_log_prob_, axis=0)[0], 0.0


def svm(matrix: Matrix, positive: Flags, **options: object) -> tuple[Floats, float]:
    from sklearn.svm import LinearSVC

    fitted = LinearSVC(tol=0.01, max_iter=10_000, random_state=SEED, **options)
    fitted.fit(matrix, positive)
    return fitted.coef_[0], fitted.intercept_[0]


def balanced_svm(matrix: Matrix, positive: Flags) -> tuple[Floats, float]:
    """The classes weigh the same, or a site that praises most films would learn to praise all."""
    return svm(matrix, positive, class_weight="balanced")


def interpolated_svm(matrix: Matrix, positive: Flags) -> tuple[Floats, float]:
    """(1 − β) × mean |w| + β × w, with β = 0.25: Wang & Manning 2012, section 2.3."""
    weights, bias = svm(matrix, positive)
    return 0.75 * np.abs(weights).mean() + 0.25 * weights, 0.25 * bias


@dataclass(frozen=True)
class LinearModel(Model):
    """bias + Σ weight × value. A term with a scale of 0 is unknown."""

    weighting: Weighting = COUNTS

    def decide(self, counts: Counts) -> Floats:
        evidence = counts.by_row(np.abs(self.parameters["scale"][counts.columns])) > 0
        return np.where(evidence, counts.by_row(self.pushes(counts)) + self.parameters["bias"], 0)

    def pushes(self, counts: Counts) -> Floats:
        weights: Floats = self.parameters["weights"][counts.columns]
        return self.weighting.values(counts, self.parameters["scale"]) * weights


@dataclass(frozen=True)
class Linear(Trainable):
    estimator: Estimator
    weighting: Weighting = COUNTS
    top: int | None = None  # keep only so many of the commonest terms

    def fit(self, counts: Counts, positive: Flags) -> Model:
        totals = counts.by_column(counts.values)
        known = totals > 0
        if self.top:
            known[np.argsort(-totals, kind="stable")[self.top :]] = False
        scale, weights, bias = np.zeros(len(known)), np.zeros(len(known)), 0.0
        if known.any():
            scale[known] = self.weighting.scale(counts, positive)[known]
            matrix = as_matrix(counts, self.weighting.values(counts, scale))
            weights[known], bias = self.estimator(matrix[:, known], positive)
        return self.model(counts.vocabulary, linear_parameters(scale, weights, bias))

    def model(self, vocabulary: Terms, parameters: Arrays) -> Model:
        return LinearModel(self.features, vocabulary, parameters, self.weighting)


def linear_parameters(scale: Floats, weights: Floats, bias: float) -> Arrays:
    named = {"scale": scale, "weights": weights, "bias": bias}
    return {name: np.asarray(values, np.float32) for name, values in named.items()}


def as_matrix(counts: Counts, values: Floats) -> Matrix:
    from scipy.sparse import csr_matrix

    starts = np.searchsorted(counts.rows, np.arange(counts.size + 1))
    return csr_matrix((values, counts.columns, starts), (counts.size, len(counts.vocabulary)))
