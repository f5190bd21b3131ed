"""Split labelled texts into folds for cross-validation, in the same way on every run."""

from collections.abc import Iterable, Iterator, Sequence
from operator import attrgetter

import numpy as np
from numpy.typing import NDArray
from sklearn.model_selection import StratifiedGroupKFold, StratifiedKFold

from sitegen.datasets.readers import Example
from sitegen.methods.counts import Counts
from sitegen.methods.fitting import Fitted, fit
from sitegen.methods.recipes import SEED, Learner
from sitegen.support.arrays import Flags

FOLDS = 10
Folds = NDArray[np.intp]


def assign_folds(examples: Sequence[Example], number: int = FOLDS) -> Folds:
    """Return the number of each example's fold. If the examples already have folds, keep them.

    Each fold gets its share of both labels. A group, such as a film's reviews, is never split.
    Copies of a text share a fold, unless they are in different groups. The order of the examples
    makes no difference.
    """
    if examples[0].fold is not None:
        return np.array([example.fold for example in examples])
    distinct = distinct_texts(examples)
    labels, groups = [e.positive for e in distinct], [e.group for e in distinct]
    if any(groups):
        splits = StratifiedGroupKFold(number).split(labels, labels, groups)
    else:
        splits = StratifiedKFold(number, shuffle=True, random_state=SEED).split(labels, labels)
    fold_of = {distinct[row].text: fold for fold, (_, rows) in enumerate(splits) for row in rows}
    fold_of_group = {e.group: fold_of[e.text] for e in distinct if e.group}
    # A group that has only copies of other groups' texts goes with the first of those texts.
    for example in sorted((e for e in examples if e.group), key=attrgetter("text")):
        fold_of_group.setdefault(example.group, fold_of[example.text])
    return np.array([fold_of_group.get(e.group, fold_of[e.text]) for e in examples])


def distinct_texts(examples: Iterable[Example]) -> list[Example]:
    """Keep one example of each text. The choice does not depend on the order of the examples."""
    ordered = sorted(examples, key=attrgetter("text", "positive", "group"))
    return list({example.text: example for example in ordered}.values())


def fold_models(
    learner: Learner, counts: Counts, positive: Flags, folds: Folds
) -> Iterator[tuple[Flags, Fitted]]:
    """For each cross-validation fold, yield its rows and a model trained on the other folds."""
    for fold in np.unique(folds):
        held = folds == fold
        yield held, fit(learner, counts.rows(~held), positive[~held])
