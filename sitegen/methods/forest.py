"""Scikit-learn's random forest, stored as plain arrays so that nothing is pickled."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean
from typing import Any

import numpy as np

from sitegen.methods.base import Scorer
from sitegen.methods.features import Features, term_cues, terms_of
from sitegen.model import Cue
from sitegen.support.arrays import Arrays, Floats, unpack_words
from sitegen.text import Document


@dataclass(frozen=True)
class Forest:
    """A fitted RandomForestClassifier. Its score is P(positive) minus P(negative)."""

    fitted: Any

    def scores(self, matrix: Any) -> Floats:
        scores: Floats = self.fitted.predict_proba(matrix) @ [-1, 1]
        return scores

    def arrays(self) -> Arrays:
        """Return the nodes of all the trees as arrays, with the nodes numbered in one sequence."""
        trees = [estimator.tree_ for estimator in self.fitted.estimators_]
        sizes = np.array([tree.node_count for tree in trees])
        roots = sizes.cumsum() - sizes
        return {
            "roots": roots,
            "left": np.concatenate([tree.children_left for tree in trees]) + roots.repeat(sizes),
            "right": np.concatenate([tree.children_right for tree in trees]) + roots.repeat(sizes),
            "column": np.concatenate([tree.feature for tree in trees]),  # negative at a leaf
            "threshold": np.concatenate([tree.threshold for tree in trees]),
            # The share of positive training texts at the node, minus the share of negative ones.
            "value": np.concatenate([tree.value[:, 0] @ [-1, 1] for tree in trees]),
        }


class ForestModel(Scorer):
    """A random forest that was loaded from arrays, and so needs no scikit-learn.

    Each node of a tree tests one term. A text goes left if it has the term at most `threshold`
    times. The text's score is the mean value of the leaves that it reaches.
    """

    def __init__(self, features: Features, arrays: Arrays) -> None:
        terms = unpack_words(arrays["terms"])
        self._features, self._known = features, set(terms)
        self._term = [terms[column] if column >= 0 else "" for column in arrays["column"].tolist()]
        self._roots: list[int] = arrays["roots"].tolist()
        self._left: list[int] = arrays["left"].tolist()
        self._right: list[int] = arrays["right"].tolist()
        self._threshold: list[float] = arrays["threshold"].tolist()
        self._value: list[float] = arrays["value"].tolist()

    def score(self, document: Document) -> float:
        if not (counts := self._count(document)):
            return 0.0
        return fmean(self._value[self._path(root, counts)[-1]] for root in self._roots)

    def cues(self, document: Document) -> list[Cue]:
        """Weigh each term by how much the nodes that test it changed the document's score."""
        counts = self._count(document)
        totals: dict[str, float] = defaultdict(float)
        for root in self._roots:
            for parent, child in pairwise(self._path(root, counts)):
                change = self._value[child] - self._value[parent]
                totals[self._term[parent]] += change / len(self._roots)
        shares = {term: totals[term] / times for term, times in counts.items()}
        return term_cues(self._features, document, shares)

    def _count(self, document: Document) -> Counter[str]:
        return Counter(term for term in terms_of(self._features, document) if term in self._known)

    def _path(self, node: int, counts: Counter[str]) -> list[int]:
        """Return the nodes of one tree that a text passes, from the root `node` to a leaf."""
        path = [node]
        while term := self._term[node]:
            node = self._left[node] if counts[term] <= self._threshold[node] else self._right[node]
            path.append(node)
        return path
