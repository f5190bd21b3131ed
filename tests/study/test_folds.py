import random

import numpy as np
import pytest

from sitegen.datasets.readers import Example
from sitegen.methods.catalog import LEARNERS
from sitegen.study.corpus import Corpus
from sitegen.study.folds import assign_folds
from tests.methods.invented import reviews

WORD_LEARNERS = {name: learner for name, learner in LEARNERS.items() if not learner.lexicons}


def test_each_fold_has_its_share_of_each_class():
    examples = [Example(str(row), row < 30) for row in range(100)]
    folds = assign_folds(examples)
    assert np.bincount(folds[:30]).tolist() == [3] * 10
    assert np.bincount(folds[30:]).tolist() == [7] * 10


def test_groups_and_copies_stay_together():
    films = [Example(str(row), row % 3 == 0, f"film {row % 25}") for row in range(100)]
    for examples in (films, reviews(25) * 4):
        folds = assign_folds(examples).reshape(4, 25)
        assert (folds == folds[0]).all()
        assert set(folds[0]) == set(range(10))


def test_order_makes_no_difference():
    examples = reviews(50)
    assert assign_folds(examples[::-1]).tolist() == assign_folds(examples).tolist()[::-1]


def test_published_folds_are_kept():
    examples = [Example("a", True, fold=7), Example("b", False, fold=2)]
    assert assign_folds(examples).tolist() == [7, 2]


@pytest.mark.parametrize("name", WORD_LEARNERS)
def test_shuffled_labels_cannot_be_learned(name):
    """Each text has words of its own, so a model that had seen it would know its label."""
    chance, learner = random.Random(0), WORD_LEARNERS[name]
    labels = chance.sample([True, False] * 100, 200)
    examples = [
        Example(f"{example.text} {f'w{row} ' * 9}", labels[row])
        for row, example in enumerate(reviews(200))
    ]
    corpus = Corpus(examples)
    seen, unseen = corpus.scores(corpus.train(learner)), corpus.scores(learner)
    assert np.mean((seen > 0) == corpus.positive) > 0.9
    assert 0.38 < np.mean((unseen > 0) == corpus.positive) < 0.62
