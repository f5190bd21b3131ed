"""What every experiment works on: datasets annotated once, and the methods by id.

Annotations are files, so that all worker processes share them. A process keeps the dataset that
it used last, and the counts made from it.
"""

import hashlib
from collections.abc import Iterator, Sequence
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from msgspec import msgpack

from sitegen.datasets.fetching import find
from sitegen.datasets.readers import Example
from sitegen.methods.base import Method
from sitegen.methods.catalog import NEURAL, PEERS
from sitegen.methods.counts import Counts, Features, count
from sitegen.methods.lexicons import Lexicons
from sitegen.methods.neural_source import load_neural
from sitegen.methods.registry import published_methods, ready_method
from sitegen.methods.trainable import Model, Trainable
from sitegen.site.settings import NeuralModel, SentiWordNet
from sitegen.study.folds import Folds, assign_folds, out_of_fold
from sitegen.study.peers import Peer, scorer
from sitegen.support.arrays import Flags
from sitegen.support.atomic import replacing
from sitegen.text import Document, annotate

TEXTS_PER_BATCH = 2000


def store(examples: list[Example], path: Path) -> None:
    with replacing(path) as partial:
        partial.write_bytes(msgpack.encode(examples))


class Corpus:
    def __init__(self, path: Path) -> None:
        self._counts: dict[Features, Counts] = {}
        self.examples = msgpack.decode(path.read_bytes(), type=list[Example])
        self.positive: Flags = np.array([example.positive for example in self.examples])

    @cached_property
    def documents(self) -> list[Document]:
        return [document for batch in self.batches() for document in batch]

    @cached_property
    def folds(self) -> Folds:
        return assign_folds(self.examples)

    @property
    def digest(self) -> str:
        labelled = sorted((example.text, example.positive) for example in self.examples)
        return hashlib.sha256(msgpack.encode(labelled)).hexdigest()

    def batches(self) -> Iterator[list[Document]]:
        for first in range(0, len(self.examples), TEXTS_PER_BATCH):
            yield annotate([e.text for e in self.examples[first : first + TEXTS_PER_BATCH]])

    def counts(self, features: Features) -> Counts:
        if features not in self._counts:
            self._counts[features] = count(features, self.documents)
        return self._counts[features]

    def fit(self, learner: Trainable, rows: Flags | None = None) -> Model:
        rows = np.ones_like(self.positive) if rows is None else rows
        return learner.fit(self.counts(learner.features).take(rows), self.positive[rows])

    def scores(self, method: Method | Trainable) -> Sequence[float]:
        """A method's score for each text; out of fold, if it has yet to learn."""
        if isinstance(method, Trainable):
            counts = self.counts(method.features)
            return list(out_of_fold(method, counts, self.positive, self.folds))
        return [score for batch in self.batches() for score in method.scores(batch)]


class Bench(NamedTuple):
    annotations: dict[str, Path]  # by dataset
    weights: SentiWordNet

    def corpus(self, dataset: str) -> Corpus:
        return _corpus(self.annotations[dataset])

    @property
    def lexicons(self) -> Lexicons:
        return _lexicons()

    def published(self, method: str) -> Method | Trainable:
        """As its paper defines it, with nothing learned."""
        return published_methods(self.weights, self.lexicons)[method]

    def learner(self, method: str) -> Trainable:
        learner = self.published(method)
        assert isinstance(learner, Trainable)
        return learner

    def ready(self, method: str) -> Method | Trainable:
        """As it comes, with its shipped weights if it has any."""
        if method == NEURAL:
            return load_neural(NeuralModel(), Path())
        if method in PEERS:
            return Peer(scorer(method))
        return ready_method(method, self.weights, self.lexicons)


_corpus = lru_cache(1)(Corpus)


@cache
def _lexicons() -> Lexicons:
    return Lexicons(find)
