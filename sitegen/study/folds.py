"""Seeded ten-fold cross-validation, and the paired test that compares two methods."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from sitegen.datasets.readers import Example
from sitegen.methods.counts import Counts, Floats
from sitegen.methods.trainable import SEED, Model, Trainable
from sitegen.support.arrays import Flags

FOLDS = 10
Folds = NDArray[np.intp]


def assign_folds(examples: Sequence[Example]) -> Folds:
    """The published folds, or else folds with even shares of each class and no group split.

    Copies of a text are one group. The order of the examples makes no difference.
    """
    if examples[0].fold is not None:
        return np.array([example.fold for example in examples])
    members = defaultdict(list)
    for row, example in enumerate(examples):
        members[example.group or example.text].append(row)
    positive = np.array([example.positive for example in examples])
    shares = np.column_stack([positive / positive.sum(), ~positive / (~positive).sum()])
    folds, filled = np.zeros(len(examples), np.intp), np.zeros((FOLDS, 2))
    for group in sorted(members, key=lambda group: (-len(members[group]), shuffle_key(group))):
        share = shares[members[group]].sum(axis=0)
        folds[members[group]] = emptiest = (filled * share).sum(axis=1).round(12).argmin()
        filled[emptiest] += share
    return folds


def shuffle_key(text: str) -> bytes:
    return hashlib.sha256(f"{SEED} {text}".encode()).digest()


def fold_models(
    learner: Trainable, counts: Counts, positive: Flags, folds: Folds
) -> Iterator[tuple[Flags, Model]]:
    """The rows of each fold, and a model that learned from all the others."""
    for fold in np.unique(folds):
        held = folds == fold
        yield held, learner.fit(counts.take(~held), positive[~held])


def out_of_fold(learner: Trainable, counts: Counts, positive: Flags, folds: Folds) -> Floats:
    scores = np.zeros(counts.size)
    for held, model in fold_models(learner, counts, positive, folds):
        scores[held] = model.decide(counts.take(held))
    return scores


def mcnemar(first: Flags, second: Flags) -> float:
    """The two-sided exact p-value, from the texts that just one of two methods gets right."""
    from scipy.stats import binomtest

    wins, losses = int((first & ~second).sum()), int((second & ~first).sum())
    return float(binomtest(wins, wins + losses).pvalue) if wins + losses else 1.0
