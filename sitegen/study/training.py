"""Train a model on a site's own reviews, and compare it with the shipped model."""

import random
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from sitegen.datasets.readers import Example
from sitegen.methods.classifiers import Hyperplane
from sitegen.methods.counts import Counts, annotate_lazily, count
from sitegen.methods.fitting import Fitted, fit
from sitegen.methods.own import FORMAT, LEARNER, fingerprints
from sitegen.methods.recipes import SEED
from sitegen.model import DISTILLED
from sitegen.site.settings import Config
from sitegen.study.corpus import Setup, measure_strictly
from sitegen.study.folds import FOLDS, assign_folds, fold_models
from sitegen.study.own_data import check_enough
from sitegen.support.arrays import Arrays, pack_words
from sitegen.support.metrics import Figures
from sitegen.support.progress import track
from sitegen.text import Document

MOST_COMPARED = 5000  # The shipped model is slower, so it is measured on this many reviews at most.


class Training(NamedTuple):
    """A newly trained model, with its accuracy and that of the shipped model."""

    arrays: Arrays  # of the model's file
    own: Figures  # each review is scored by the model that did not learn from it
    shipped: Figures
    by_movie: bool  # whether each movie's reviews were kept in one fold


def train(reviews: Sequence[Example]) -> Training:
    """Train one model for each fold of cross-validation, and a last one on all the reviews."""
    check_enough(reviews, "reviews")
    examples, marks, counts = _count_distinct(reviews)
    check_enough(examples, "reviews")
    positive = np.array([example.positive for example in examples])
    by_movie = all(len({e.group for e in examples if e.positive == c}) >= FOLDS for c in (0, 1))
    folds = assign_folds(examples if by_movie else [e._replace(group="") for e in examples])

    models: list[Fitted] = []
    scores, model_of_row = np.zeros(len(examples)), np.zeros(len(examples), int)
    for held, model in track(fold_models(LEARNER, counts, positive, folds), "Training", FOLDS):
        scores[held], model_of_row[held] = model.scores(counts.rows(held)), len(models)
        models.append(model)
    models.append(fit(LEARNER, counts, positive))

    compared = random.Random(SEED).sample(examples, min(len(examples), MOST_COMPARED))
    shipped = Setup(Config(), {}).scores_as_built(compared, [DISTILLED])[DISTILLED]
    return Training(
        _model_arrays(models, counts) | _fold_arrays(marks, model_of_row.tolist()),
        measure_strictly(positive, scores),
        measure_strictly([example.positive for example in compared], shipped),
        by_movie,
    )


def _count_distinct(reviews: Sequence[Example]) -> tuple[list[Example], list[list[int]], Counts]:
    """Return the distinct reviews, the hashes that identify each, and the counts of their words.

    Copies of a review count once, so that none is in two folds.
    """
    kept: dict[int, tuple[Example, list[int]]] = {}

    def documents() -> Iterator[Document]:
        annotated = track(annotate_lazily([r.text for r in reviews]), "Counting", len(reviews))
        for review, document in zip(reviews, annotated, strict=True):
            marks = list(fingerprints(document))
            if marks[0] not in kept and any(map(str.isalnum, "".join(document.words))):
                kept[marks[0]] = review, marks
                yield document

    counts = count(LEARNER.features, documents())
    return [review for review, _ in kept.values()], [marks for _, marks in kept.values()], counts


def _model_arrays(models: list[Fitted], counts: Counts) -> Arrays:
    """Return the weight of each word in each of the trained models, as arrays to save in a file."""
    scale, weights = np.zeros((2, len(models), len(counts.terms)), np.float32)
    bias = np.zeros(len(models), np.float32)
    for row, (known, weighting, classifier) in enumerate(models):
        assert isinstance(classifier, Hyperplane)
        scale[row, known] = weighting.scale
        weights[row, known], bias[row] = classifier
    named = {"scale": scale, "weights": weights, "bias": bias}
    return {"format": np.array(FORMAT), "terms": pack_words(counts.terms), **named}


def _fold_arrays(marks: list[list[int]], folds: list[int]) -> Arrays:
    """Return arrays that map the hash of each training review and sentence to its fold number.

    A sentence that occurs in several reviews gets the fold of the first review. But if a review
    consists of only that sentence, the sentence gets the fold of that review.
    """
    fold_of = {}
    for (whole, *sentences), fold in zip(marks, folds, strict=True):
        fold_of[whole] = fold
        for sentence in sentences:
            fold_of.setdefault(sentence, fold)
    return {
        "fingerprints": np.array(list(fold_of), np.int64),
        "folds": np.array(list(fold_of.values()), np.int8),
    }
