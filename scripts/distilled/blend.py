"""Train the n-gram model, and calibrate its blend with the network on held-out text."""

from zlib import crc32

import numpy as np
from scipy.sparse import csr_array
from sklearn.linear_model import LogisticRegression
from sklearn.svm import LinearSVC

from sitegen.datasets.imdb import ImdbReview
from sitegen.methods.distilled import Distilled
from sitegen.methods.distilled.ngrams import Features
from sitegen.methods.distilled.runs import join
from sitegen.methods.distilled.vocabulary import Vocabulary
from sitegen.support.arrays import Arrays, unpack_words
from sitegen.text import Document, annotate

KEPT = 300_000
PENALTY = 4.0


def is_development(review: ImdbReview) -> bool:
    """A quarter of the films. By film, or a model would score by knowing their names."""
    return crc32(review.film.encode()) % 4 == 0


def train_ngrams(vocabulary: Vocabulary, documents: list[Document], labels: np.ndarray) -> Arrays:
    """Wang & Manning's NBSVM, with the log-count ratios folded into the weights."""
    features = Features(vocabulary)
    rows = [features(*join([vocabulary.read(document)])).keys for document in documents]
    lengths = np.array(list(map(len, rows)))
    keys, columns, counts = np.unique(np.concatenate(rows), return_inverse=True, return_counts=True)
    positive = np.bincount(columns, np.repeat(labels, lengths))
    keys, positive, negative = (
        keys[counts > 1],
        positive[counts > 1],
        (counts - positive)[counts > 1],
    )
    ratios = np.log((positive + 1) / (positive + 1).sum() / (negative + 1) * (negative + 1).sum())

    starts = np.concatenate([[0], np.cumsum(lengths)]).astype(np.int32)
    present = csr_array((np.repeat(lengths**-0.5, lengths), columns.astype(np.int32), starts))
    scaled = present[:, np.flatnonzero(counts > 1)].multiply(ratios).tocsr()
    svm = LinearSVC(C=PENALTY, fit_intercept=False, random_state=0).fit(scaled, labels)
    weights = svm.coef_[0] * ratios

    kept = np.sort(np.argsort(-np.abs(weights), kind="stable")[:KEPT])
    scale = np.abs(weights).max() / 1023
    return {
        "key_steps": np.diff(keys[kept], prepend=0),
        "key_weights": (weights[kept] / scale).round().astype(np.int16),
        "key_scale": np.array(scale),
    }


def calibrate(
    model: Distilled, documents: list[Document], labels, columns: list[int]
) -> np.ndarray:
    """Logistic weights for the n-grams (column 0), the network (1) and a constant (2)."""
    evidence = model.evidence(documents, sure=np.inf)
    sums = np.column_stack([*map(evidence.texts.sums, evidence.shares), np.ones(len(documents))])
    regression = LogisticRegression(C=100, fit_intercept=False).fit(sums[:, columns], labels)
    print(f"{columns}: {regression.score(sums[:, columns], labels):.1%} on development text")
    weights = np.zeros(3)
    weights[columns] = regression.coef_[0]
    return weights


def blend(network: Arrays, reviews: list[ImdbReview], sentences: list[tuple[str, bool]]) -> Arrays:
    """Calibrate on held-out films and sentences, then let the n-grams learn from every review."""
    vocabulary = Vocabulary(unpack_words(network["words"]))
    reviews = [review for review in reviews if not review.text.startswith("> ")]
    documents = np.array(annotate([review.text for review in reviews]))
    labels = np.array([review.positive for review in reviews])
    held_out = np.array(list(map(is_development, reviews)))
    ngrams = train_ngrams(vocabulary, documents[~held_out], labels[~held_out])
    model = Distilled(network | ngrams | {"blend": np.zeros((4, 3))})

    short = annotate([text for text, _ in sentences]), [label for _, label in sentences]
    weights = [
        calibrate(model, *short, columns=[0, 1]),
        calibrate(model, documents[held_out], labels[held_out], columns=[0, 1, 2]),
        calibrate(model, *short, columns=[1]),
        calibrate(model, documents[held_out], labels[held_out], columns=[0, 2]),
    ]
    scores = Distilled(network | ngrams | {"blend": np.array(weights)}).scores(documents[held_out])
    print(f"As shipped: {np.mean(np.sign(scores) == 2 * labels[held_out] - 1):.1%}")
    return network | train_ngrams(vocabulary, documents, labels) | {"blend": np.array(weights)}
