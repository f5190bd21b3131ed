"""Fitting a site's own model, and measuring it against the one that ships."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from sitegen.datasets.readers import Example
from sitegen.methods.counts import count
from sitegen.methods.distilled import Distilled
from sitegen.methods.own import LEARNER, OwnModel
from sitegen.study.folds import FOLDS, assign_folds, fold_models
from sitegen.study.own_data import check_enough
from sitegen.support.metrics import Figures, confusion_of, measure
from sitegen.support.progress import track
from sitegen.text import Document, annotate

TEXTS_PER_BATCH = 500


class Training(NamedTuple):
    model: OwnModel
    own: Figures  # out of fold, exactly as the site's pages will show
    shipped: Figures
    by_movie: bool  # whether each movie's reviews were kept in one fold


def train(reviews: Sequence[Example]) -> Training:
    # Copies of a review count once, so that none is in two folds.
    distinct: dict[str, tuple[Example, Document]] = {}
    starts = range(0, len(reviews), TEXTS_PER_BATCH)
    for first in track(starts, "Annotating", len(starts)):
        batch = reviews[first : first + TEXTS_PER_BATCH]
        for review, document in zip(batch, annotate([r.text for r in batch]), strict=True):
            words = " ".join(document.words)
            if any(map(str.isalnum, words)):
                distinct.setdefault(words, (review._replace(text=words), document))
    examples = [example for example, _ in distinct.values()]
    documents = [document for _, document in distinct.values()]
    check_enough(examples, "reviews")

    positive = np.array([example.positive for example in examples])
    by_movie = all(len({e.group for e in examples if e.positive == c}) >= FOLDS for c in (0, 1))
    folds = assign_folds(examples if by_movie else [e._replace(group="") for e in examples])
    counts = count(LEARNER.features, documents)
    models = [m for _, m in track(fold_models(LEARNER, counts, positive, folds), "Training", FOLDS)]
    places = np.unique(folds, return_inverse=True)[1].tolist()
    model = OwnModel.of([*models, LEARNER.fit(counts, positive)], documents, places)
    own, shipped = (
        measure(confusion_of(positive, scores), neutral_is_negative=False)
        for scores in (model.scores(documents), _shipped_scores(documents))
    )
    return Training(model, own, shipped, by_movie)


def _shipped_scores(documents: list[Document]) -> list[float]:
    """As in a build, what is not English gets no verdict."""
    model, scores = Distilled(), []
    starts = range(0, len(documents), TEXTS_PER_BATCH)
    for first in track(starts, "Comparing", len(starts)):
        batch = documents[first : first + TEXTS_PER_BATCH]
        readable = map(model.vocabulary.is_english, batch)
        scores += [s * english for s, english in zip(model.scores(batch), readable, strict=True)]
    return scores
