"""Weight the term counts of labelled texts, and fit a scikit-learn classifier to them."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.preprocessing import MaxAbsScaler

from sitegen.methods.classifiers import CLASSIFIERS, Hyperplane, naive_bayes
from sitegen.methods.counts import Counts, Matrix
from sitegen.methods.forest import Forest
from sitegen.methods.recipes import Learner, WeightingName
from sitegen.support.arrays import Arrays, Flags, Floats, pack_words


class Weighting(NamedTuple):
    """A way to rescale term counts before a classifier sees them, such as tf-idf."""

    transform: Callable[[Matrix], Matrix]
    scale: Floats  # the factor for each column, which is stored with the model


class Fitted(NamedTuple):
    """A trained classifier. It scores term counts that have the same columns as in training."""

    known: NDArray[np.intp]  # the columns that it uses
    weighting: Weighting
    classifier: Hyperplane | Forest

    def scores(self, counts: Counts) -> Floats:
        """Score each text. A text that has none of the model's terms gets 0."""
        matrix = counts.matrix[:, self.known]
        if not matrix.nnz:
            return np.zeros(matrix.shape[0])
        scores = self.classifier.scores(self.weighting.transform(matrix))
        return np.where(matrix.getnnz(axis=1), scores, 0)

    def arrays(self, counts: Counts) -> Arrays:
        """Return the model as arrays that can be saved. `Learner.restore` reads them."""
        return {
            "terms": pack_words(counts.terms[self.known]),
            "scale": self.weighting.scale.astype(np.float32),
            **self.classifier.arrays(),
        }


def fit(learner: Learner, counts: Counts, positive: Flags) -> Fitted:
    """Train a classifier on the term counts of labelled texts.

    Terms that occur in none of these texts are left out. So a whole dataset can be counted once,
    and the words of its test texts still do not reach the model.
    """
    totals = counts.totals()
    known = np.flatnonzero(totals)
    if learner.top:
        known = np.sort(known[np.argsort(-totals[known], kind="stable")[: learner.top]])
    counts = counts.columns(known)
    if not known.size:
        return Fitted(known, _unweighted(counts, positive), Hyperplane(np.zeros(0), 0.0))
    weighting = _WEIGHTINGS[learner.weighting](counts, positive)
    weighted = Counts(counts.terms, weighting.transform(counts.matrix))
    named = learner.classifier
    classifier = CLASSIFIERS[named] if isinstance(named, str) else named
    return Fitted(known, weighting, classifier(weighted, positive))


def _unweighted(counts: Counts, _: Flags) -> Weighting:
    return Weighting(lambda matrix: matrix, np.ones(len(counts.terms)))


def _range(counts: Counts, _: Flags) -> Weighting:
    """Scale the counts of each term to between 0 and 1, as the SVM in the Weka toolkit does."""
    scaler = MaxAbsScaler().fit(counts.matrix)
    return Weighting(scaler.transform, 1 / scaler.scale_)


def _tf_idf(counts: Counts, _: Flags) -> Weighting:
    transformer = TfidfTransformer().fit(counts.matrix)
    return Weighting(transformer.transform, transformer.idf_)


def _log_count_ratios(counts: Counts, positive: Flags) -> Weighting:
    """Replace a term's count with its naive Bayes weight (Wang & Manning 2012, equation 2)."""
    ratios = naive_bayes(Counts(counts.terms, counts.matrix.sign()), positive).weights
    return Weighting(lambda matrix: matrix.sign().multiply(ratios).tocsr(), ratios)


_WEIGHTINGS: dict[WeightingName, Callable[[Counts, Flags], Weighting]] = {
    "counts": _unweighted,
    "range": _range,
    "tf-idf": _tf_idf,
    "ratios": _log_count_ratios,
}
