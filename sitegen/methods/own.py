"""Load and use the model that `sitegen train` fits to a site's own reviews."""

import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from hashlib import blake2b
from pathlib import Path
from typing import Self
from zipfile import BadZipFile, is_zipfile

from sitegen.errors import Problem, SiteError
from sitegen.methods.base import Scorer
from sitegen.methods.features import unigrams
from sitegen.methods.linear import LinearModel
from sitegen.methods.recipes import Learner
from sitegen.model import Cue
from sitegen.support.arrays import Arrays, load_arrays, word_numbers
from sitegen.text import Document

FORMAT = 1
# Both labels get equal weight. Otherwise a site of mostly good reviews would get only "positive".
LEARNER = Learner((unigrams,), "balanced SVM", "tf-idf")
DISTINCTIVE_SENTENCE = 8  # tokens: enough that two reviews seldom share one by chance


def fingerprints(document: Document) -> Iterator[int]:
    """Yield hashes that identify a review: one for its whole text, then one per long sentence.

    The longest sentence comes first. The sentences identify the review even after a small edit.
    """
    sentences = sorted(document.sentences, key=lambda span: span[0] - span[1])
    distinctive = (span for span in sentences if span[1] - span[0] >= DISTINCTIVE_SENTENCE)
    for first, end in ((0, len(document.words)), *distinctive):
        words = " ".join(document.words[first:end]).encode()
        yield int.from_bytes(blake2b(words, digest_size=7).digest())


@dataclass(frozen=True)
class OwnModel(Scorer):
    """A site's own model, with one copy for each fold of cross-validation.

    A review that was used in training is scored by the copy that was trained without it.
    """

    models: list[LinearModel]  # one for each fold, and last the one that learned from everything
    folds: dict[int, int]  # the fold of each training review, by each of its `fingerprints`

    @classmethod
    def read(cls, file: Path) -> Self:
        try:
            if not is_zipfile(file):
                raise ValueError("it is cut short, or is some other kind of file")
            return cls.restore(load_arrays(file))
        except (ValueError, KeyError, TypeError, BadZipFile, zlib.error) as error:
            problem = Problem(file.name, f"cannot be used: {error}", "Run `sitegen train` again")
            raise SiteError(problem) from None

    @classmethod
    def restore(cls, arrays: Arrays) -> Self:
        if arrays["format"] != FORMAT:
            raise ValueError(f"it has format {arrays['format']}, and this version reads {FORMAT}")
        columns = word_numbers(arrays["terms"])
        scales, weights, biases = arrays["scale"], arrays["weights"], arrays["bias"].tolist()
        if not scales.shape == weights.shape == (len(biases), len(columns)):
            raise ValueError("its arrays do not fit together")
        models = [
            LinearModel(LEARNER.features, columns, scales[row], weights[row], bias, normalised=True)
            for row, bias in enumerate(biases)
        ]
        folds = zip(arrays["fingerprints"].tolist(), arrays["folds"].tolist(), strict=True)
        return cls(models, dict(folds))

    def score(self, document: Document) -> float:
        return self._model_for(document).score(document)

    def cues(self, document: Document) -> list[Cue]:
        return self._model_for(document).cues(document)

    def _model_for(self, document: Document) -> LinearModel:
        folds = (self.folds[mark] for mark in fingerprints(document) if mark in self.folds)
        return self.models[next(folds, -1)]
