"""Scikit-learn's random forest, stored as plain arrays so that nothing is pickled."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, Self

import numpy as np
from sklearn.tree._tree import Tree

from sitegen.methods.base import Scorer
from sitegen.methods.features import Features, term_cues, terms_of
from sitegen.model import Cue
from sitegen.support.arrays import Arrays, Floats
from sitegen.text import Document


@dataclass(frozen=True)
class Forest:
    """The mean over the trees of a leaf's share of positive texts, less its share of negative."""

    trees: list[Tree]

    def scores(self, matrix: Any) -> Floats:
        rows = matrix.astype(np.float32)
        scores: Floats = np.mean([tree.predict(rows) @ [-1, 1] for tree in self.trees], axis=0)
        return scores

    def contributions(self, row: Any) -> dict[int, float]:
        """Credit each change of score on the way to a leaf to the column that was tested."""
        totals: dict[int, float] = defaultdict(float)
        for tree in self.trees:
            for parent, child in pairwise(tree.decision_path(row).indices):
                change = (tree.value[child, 0] - tree.value[parent, 0]) @ [-1, 1]
                totals[tree.feature[parent]] += float(change) / len(self.trees)
        return totals

    def arrays(self) -> Arrays:
        states = [tree.__getstate__() for tree in self.trees]
        return {
            "sizes": np.array([(state["node_count"], state["max_depth"]) for state in states]),
            "nodes": np.concatenate([state["nodes"] for state in states]),
            "values": np.concatenate([state["values"] for state in states]),
        }

    @classmethod
    def restore(cls, arrays: Arrays, columns: int) -> Self:
        """Rebuild the trees. Only the version of scikit-learn that grew them is sure to."""
        trees, first = [], 0
        for size, depth in arrays["sizes"]:
            own = {name: arrays[name][first : first + size] for name in ("nodes", "values")}
            trees.append(Tree(columns, np.array([2], np.intp), 1))
            trees[-1].__setstate__({"node_count": size, "max_depth": depth, **own})
            first += size
        return cls(trees)


@dataclass(frozen=True)
class ForestModel(Scorer):
    features: Features
    columns: Mapping[str, int]
    forest: Forest

    def score(self, document: Document) -> float:
        counts = self._count(document)
        return float(self.forest.scores(self._row(counts))[0]) if counts else 0.0

    def cues(self, document: Document) -> list[Cue]:
        counts = self._count(document)
        totals = self.forest.contributions(self._row(counts))
        shares = {term: totals[self.columns[term]] / times for term, times in counts.items()}
        return term_cues(self.features, document, shares)

    def _count(self, document: Document) -> Counter[str]:
        return Counter(term for term in terms_of(self.features, document) if term in self.columns)

    def _row(self, counts: Counter[str]) -> Any:
        row = np.zeros((1, len(self.columns)), np.float32)
        row[0, [self.columns[term] for term in counts]] = list(counts.values())
        return row
