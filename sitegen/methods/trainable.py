"""The counterpart of `Method` for those that must first learn from labelled texts."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

from sitegen.methods.counts import Counts, Features, Floats, Terms, count, locate, numbered
from sitegen.model import Cue
from sitegen.support.arrays import Arrays, Flags, pack_words, unpack_words
from sitegen.text import Document

SEED = 0


@dataclass(frozen=True)
class Model(ABC):
    """A `Method` that judges a document by the counts of its terms."""

    features: Features
    vocabulary: Terms
    parameters: Arrays

    @abstractmethod
    def decide(self, counts: Counts) -> Floats:
        """A score for each row of counts made with this model's vocabulary."""

    @abstractmethod
    def pushes(self, counts: Counts) -> Floats:
        """What each entry of the counts adds to its row's score."""

    def scores(self, documents: Sequence[Document]) -> list[float]:
        return list(self.decide(count(self.features, documents, self.vocabulary)).tolist())

    def cues(self, document: Document) -> list[Cue]:
        counts = count(self.features, [document], self.vocabulary)
        return locate(self.features, document, counts, self.pushes(counts))

    def arrays(self) -> Arrays:
        return {"terms": pack_words(self.vocabulary), **self.parameters}


@dataclass(frozen=True)
class Trainable(ABC):
    features: Features

    @abstractmethod
    def fit(self, counts: Counts, positive: Flags) -> Model:
        """Learn from these rows alone: a column that is empty in all of them stays unknown.

        So a dataset is counted once, and still nothing passes from one fold to another.
        """

    @abstractmethod
    def model(self, vocabulary: Terms, parameters: Arrays) -> Model:
        """The model that has these parameters."""

    def restore(self, arrays: Arrays) -> Model:
        """The inverse of `Model.arrays`."""
        parameters = {name: array for name, array in arrays.items() if name != "terms"}
        return self.model(numbered(unpack_words(arrays["terms"])), parameters)
