"""The model that `sitegen train` fits to a site's own reviews."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from hashlib import blake2b

import numpy as np

from sitegen.methods.counts import numbered, unigrams
from sitegen.methods.linear import TF_IDF, Linear, balanced_svm
from sitegen.methods.trainable import Model
from sitegen.model import Cue
from sitegen.support.arrays import Arrays, pack_words, unpack_words
from sitegen.text import Document

FORMAT = 1
LEARNER = Linear((unigrams,), balanced_svm, TF_IDF)
TELLING_SENTENCE = 8  # tokens: enough that two reviews seldom share one by chance
_PARAMETERS = ("scale", "weights", "bias")


def fingerprints(document: Document) -> Iterator[int]:
    """Of the whole text, then of its sentences from the longest: they outlast a small edit."""
    sentences = sorted(document.sentences, key=lambda span: span[0] - span[1])
    telling = (span for span in sentences if span[1] - span[0] >= TELLING_SENTENCE)
    for first, end in ((0, len(document.words)), *telling):
        words = " ".join(document.words[first:end]).encode()
        yield int.from_bytes(blake2b(words, digest_size=7).digest())


@dataclass(frozen=True)
class OwnModel:
    """A review that it learned from is judged by the model of its fold, which never saw it."""

    models: list[Model]  # one for each fold, and last the one that learned from everything
    folds: dict[int, int]  # by fingerprint

    @classmethod
    def of(
        cls, models: list[Model], documents: Sequence[Document], folds: Iterable[int]
    ) -> "OwnModel":
        known = {}
        for document, fold in zip(documents, folds, strict=True):
            whole, *sentences = fingerprints(document)
            known[whole] = fold
            for sentence in sentences:
                known.setdefault(sentence, fold)
        return cls(models, known)

    @classmethod
    def restore(cls, arrays: Arrays) -> "OwnModel":
        """Raises ValueError or KeyError unless these are the arrays of a model."""
        if arrays["format"] != FORMAT:
            raise ValueError(f"it has format {arrays['format']}, and this version reads {FORMAT}")
        vocabulary = numbered(unpack_words(arrays["terms"]))
        shape = len(arrays["bias"]), len(vocabulary)
        if not arrays["scale"].shape == arrays["weights"].shape == shape:
            raise ValueError("its arrays do not fit together")
        models = [
            LEARNER.model(vocabulary, {name: arrays[name][row] for name in _PARAMETERS})
            for row in range(shape[0])
        ]
        folds = zip(arrays["fingerprints"].tolist(), arrays["folds"].tolist(), strict=True)
        return cls(models, dict(folds))

    def arrays(self) -> Arrays:
        return {
            "format": np.array(FORMAT),
            "terms": pack_words(self.models[-1].vocabulary),
            "fingerprints": np.array(list(self.folds), np.int64),
            "folds": np.array(list(self.folds.values()), np.int8),
            **{name: np.stack([m.parameters[name] for m in self.models]) for name in _PARAMETERS},
        }

    def scores(self, documents: Sequence[Document]) -> list[float]:
        return [self._judge_of(document).scores([document])[0] for document in documents]

    def cues(self, document: Document) -> list[Cue]:
        return self._judge_of(document).cues(document)

    def _judge_of(self, document: Document) -> Model:
        folds = (self.folds[mark] for mark in fingerprints(document) if mark in self.folds)
        return self.models[next(folds, -1)]
