"""Functions that each fit one kind of classifier to the term counts and labels of some texts."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np
from sklearn.ensemble import RandomForestClassifier
from sklearn.naive_bayes import ComplementNB, MultinomialNB
from sklearn.svm import LinearSVC

from sitegen.methods.counts import Counts, Matrix
from sitegen.methods.forest import Forest
from sitegen.methods.linear import VOTES
from sitegen.methods.recipes import SEED, ClassifierName
from sitegen.support.arrays import Arrays, Flags, Floats

TREES = 21  # Lin 2015 uses twenty trees. One more prevents a tie.


class Hyperplane(NamedTuple):
    """A linear classifier: a weight for each term, and a constant."""

    weights: Floats
    bias: float

    def scores(self, matrix: Matrix) -> Floats:
        scores: Floats = matrix @ self.weights + self.bias
        return scores

    def arrays(self) -> Arrays:
        return {"weights": self.weights.astype(np.float32), "bias": np.array(self.bias, np.float32)}


Classifier = Callable[[Counts, Flags], Hyperplane | Forest]


def naive_bayes(counts: Counts, positive: Flags) -> Hyperplane:
    fitted = MultinomialNB().fit(counts.matrix, positive)
    return Hyperplane(
        np.diff(fitted.feature_log_prob_, axis=0)[0], np.diff(fitted.class_log_prior_)[0]
    )


def complement_bayes(counts: Counts, positive: Flags) -> Hyperplane:
    fitted = ComplementNB().fit(counts.matrix, positive)
    return Hyperplane(np.diff(fitted.feature_log_prob_, axis=0)[0], 0.0)


def svm(counts: Counts, positive: Flags, class_weight: str | None = None) -> Hyperplane:
    fitted = LinearSVC(tol=0.01, max_iter=10_000, class_weight=class_weight, random_state=SEED)
    fitted.fit(counts.matrix, positive)
    return Hyperplane(fitted.coef_[0], fitted.intercept_[0])


def interpolated_svm(counts: Counts, positive: Flags) -> Hyperplane:
    """Fit an SVM, and move each weight w towards the mean size of all weights.

    The new weight is (1 − β) × mean |w| + β × w, with β = 0.25 (Wang & Manning 2012, section 2.3).
    """
    weights, bias = svm(counts, positive)
    return Hyperplane(0.75 * np.abs(weights).mean() + 0.25 * weights, 0.25 * bias)


def best_threshold(counts: Counts, positive: Flags) -> Hyperplane:
    """Learn how many more positive than negative words a text needs to be called positive.

    Take the threshold that classifies most texts rightly, or on a tie the one nearest to 0.
    """
    votes = np.array([VOTES[term] for term in counts.terms])
    totals = counts.matrix @ votes
    thresholds = sorted(np.arange(totals.min() - 0.5, totals.max() + 1), key=abs)
    best = max(thresholds, key=lambda threshold: ((totals > threshold) == positive).sum())
    return Hyperplane(votes, -float(best))


def random_forest(counts: Counts, positive: Flags, seed: int = SEED) -> Forest:
    fitted = RandomForestClassifier(TREES, random_state=seed).fit(counts.matrix, positive)
    return Forest(fitted)


CLASSIFIERS: dict[ClassifierName, Classifier] = {
    "naive Bayes": naive_bayes,
    "complement Bayes": complement_bayes,
    "SVM": svm,
    "balanced SVM": partial(svm, class_weight="balanced"),
    "interpolated SVM": interpolated_svm,
    "threshold": best_threshold,
    "forest": random_forest,
}
