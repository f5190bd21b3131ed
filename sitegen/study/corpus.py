"""The inputs of an experiment: labelled datasets, and the methods that are run on them."""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from msgspec import msgpack

from sitegen.datasets.fetching import datasets_folder
from sitegen.datasets.labelled import SOURCES
from sitegen.datasets.readers import Example
from sitegen.methods.base import Method
from sitegen.methods.catalog import LEARNERS
from sitegen.methods.counts import TEXTS_PER_BATCH, Counts, count
from sitegen.methods.features import Features
from sitegen.methods.fitting import fit
from sitegen.methods.loading import load_method
from sitegen.methods.recipes import Learner
from sitegen.model import DISTILLED
from sitegen.site.methods import NEURAL, OWN
from sitegen.site.settings import Config
from sitegen.sources import plain_text
from sitegen.study.folds import Folds, assign_folds, fold_models
from sitegen.support.arrays import Flags, Floats
from sitegen.support.metrics import Figures, confusion_of, measure
from sitegen.text import Document, annotate
from sitegen.verdicts import AnnotatedTexts

PRETRAINED = (DISTILLED, NEURAL, OWN)  # the models that the study cannot train again


class Corpus:
    """A labelled dataset. Its annotations, term counts and folds are each computed once."""

    def __init__(self, examples: list[Example]) -> None:
        self.examples = examples
        self.positive: Flags = np.array([example.positive for example in examples])
        self._counts: dict[Features, Counts] = {}

    @cached_property
    def documents(self) -> list[Document]:
        return annotate([example.text for example in self.examples])

    @cached_property
    def folds(self) -> Folds:
        return assign_folds(self.examples)

    @property
    def digest(self) -> str:
        labelled = sorted((example.text, example.positive) for example in self.examples)
        return hashlib.sha256(msgpack.encode(labelled)).hexdigest()

    def counts(self, features: Features) -> Counts:
        if features not in self._counts:
            self._counts[features] = count(features, self.documents)
        return self._counts[features]

    def train(self, learner: Learner, rows: Flags | None = None) -> Method:
        """Train a classifier on the texts that `rows` selects, by default all, and return it."""
        rows = np.ones_like(self.positive) if rows is None else rows
        counts = self.counts(learner.features).rows(rows)
        return learner.restore(fit(learner, counts, self.positive[rows]).arrays(counts))

    def scores(self, method: Method | Learner) -> Floats:
        """Return a method's score for each text. Cross-validate a method that needs training."""
        if not isinstance(method, Learner):
            return np.array([verdict.score for verdict in method.verdicts(self.documents)])
        counts, scores = self.counts(method.features), np.zeros(len(self.examples))
        for held, model in fold_models(method, counts, self.positive, self.folds):
            scores[held] = model.scores(counts.rows(held))
        return scores


class Setup(NamedTuple):
    """The settings of an experiment. It loads the datasets and methods that the experiment uses."""

    config: Config
    own: Mapping[str, list[Example]]  # the datasets that the site declares
    root: Path = Path()  # the site's folder

    def corpus(self, dataset: str) -> Corpus:
        return _corpus(dataset, tuple(self.own.get(dataset, ())), datasets_folder())

    def load(self, method: str) -> Method:
        """Load a method as a build does, already trained if it needs training."""
        return load_method(method, self.config, self.root)

    def scores(self, corpus: Corpus, method: str) -> Floats:
        """Score each text with the method that has this id. One that can learn is cross-validated.

        A pretrained model reads the texts as in a build, and scores 0 where it cannot read one.
        """
        if method in PRETRAINED:
            return np.array(self.scores_as_built(corpus.examples, [method])[method])
        return corpus.scores(LEARNERS.get(method) or self.load(method))

    def scores_as_built(
        self, examples: Sequence[Example], methods: Sequence[str]
    ) -> dict[str, list[float]]:
        """Score texts with each method, exactly as `sitegen build` would score reviews.

        Markdown is removed first. A text in a language that the method cannot read scores 0.
        """
        loaded = {name: self.load(name) for name in methods}
        scores: dict[str, list[float]] = {name: [] for name in methods}
        for first in range(0, len(examples), TEXTS_PER_BATCH):
            some = examples[first : first + TEXTS_PER_BATCH]
            batch = AnnotatedTexts([plain_text(e.text) for e in some], [e.credits for e in some])
            for name, method in loaded.items():
                found = batch.verdicts(name, method, self.config)
                scores[name] += [found[n].score if n in found else 0.0 for n in range(len(some))]
        return scores


def measure_as_in_papers(positive: Flags, scores: Floats) -> Figures:
    """Measure scores against labels. A score of 0 counts as negative, as in published work."""
    return measure(confusion_of(positive, scores), neutral_is_negative=True)


def measure_strictly(positive: Iterable[bool], scores: Iterable[float]) -> Figures:
    """Measure scores against labels. A score of 0 counts as wrong."""
    return measure(confusion_of(positive, scores), neutral_is_negative=False)


@lru_cache(1)
def _corpus(dataset: str, own: tuple[Example, ...], folder: Path) -> Corpus:
    """Load a dataset. Only the latest is cached, since experiments run one dataset at a time."""
    return Corpus(list(own) or SOURCES[dataset].read(folder))
