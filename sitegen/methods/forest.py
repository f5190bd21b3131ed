"""A random forest on word counts, as in Lin 2015. Scikit-learn grows it; plain arrays predict."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from sitegen.methods.counts import Counts, Floats, Terms
from sitegen.methods.linear import as_matrix
from sitegen.methods.trainable import SEED, Model, Trainable
from sitegen.support.arrays import Arrays, Flags

TREES = 21  # the paper's twenty, and one to break ties


@dataclass(frozen=True)
class ForestModel(Model):
    """The mean over trees of a leaf's share of positive texts, less its share of negative ones.

    The nodes of all trees lie end to end. A leaf has a negative column.
    """

    def decide(self, counts: Counts) -> Floats:
        scores = np.full(counts.size, self.parameters["lean"][self.parameters["roots"]].mean())
        for rows, _, changes in self._steps(counts):
            scores += np.bincount(rows, changes, counts.size)
        return np.where(counts.by_row(self.parameters["known"][counts.columns]), scores, 0)

    def pushes(self, counts: Counts) -> Floats:
        pushes = np.zeros(len(counts.values) + 1)
        for _, entries, changes in self._steps(counts):
            np.add.at(pushes, entries, changes)
        return pushes[:-1]

    def _steps(self, counts: Counts) -> Iterator[tuple[NDArray[np.intp], NDArray[np.intp], Floats]]:
        """Each step down the trees: the rows, the entries tested and the changes in score.

        An absent term is the entry after the last.
        """
        forest, width = self.parameters, len(self.vocabulary)
        cells = np.append(counts.rows * width + counts.columns, counts.size * width)
        values = np.append(counts.values, 0)
        rows = np.repeat(np.arange(counts.size), len(forest["roots"]))
        nodes = np.tile(forest["roots"], counts.size)
        while (inner := forest["column"][nodes] >= 0).any():
            rows, nodes = rows[inner], nodes[inner]
            wanted = rows * width + forest["column"][nodes]
            entries = np.searchsorted(cells, wanted)
            entries[cells[entries] != wanted] = -1
            above = values[entries] > forest["threshold"][nodes]
            children = forest["children"][nodes, above.astype(int)]
            changes = forest["lean"][children] - forest["lean"][nodes]
            yield rows, entries, changes / len(forest["roots"])
            nodes = children


@dataclass(frozen=True)
class Forest(Trainable):
    def fit(self, counts: Counts, positive: Flags) -> Model:
        from sklearn.ensemble import RandomForestClassifier

        known = counts.by_column(counts.values) > 0
        # With no terms at all, an empty column gives each tree one leaf.
        matrix = (
            as_matrix(counts, counts.values)[:, known]
            if known.any()
            else np.zeros((counts.size, 1))
        )
        fitted = RandomForestClassifier(TREES, random_state=SEED).fit(matrix, positive)
        trees = [estimator.tree_ for estimator in fitted.estimators_]
        roots = np.cumsum([0, *(tree.node_count for tree in trees[:-1])])
        children = [
            np.column_stack([tree.children_left, tree.children_right]) + root
            for tree, root in zip(trees, roots, strict=True)
        ]
        tested = np.concatenate([tree.feature for tree in trees])
        parameters = {
            "known": known,
            "roots": roots,
            "children": np.concatenate(children),
            "column": np.append(np.flatnonzero(known), -1)[tested.clip(-1)],
            "threshold": np.concatenate([tree.threshold for tree in trees]),
            "lean": np.concatenate([2 * tree.value[:, 0, 1] - 1 for tree in trees]),
        }
        return self.model(counts.vocabulary, parameters)

    def model(self, vocabulary: Terms, parameters: Arrays) -> Model:
        return ForestModel(self.features, vocabulary, parameters)
