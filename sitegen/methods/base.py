"""The one interface that every method has."""

from collections.abc import Sequence
from typing import Protocol

from sitegen.model import Cue
from sitegen.text import Document


class Method(Protocol):
    def scores(self, documents: Sequence[Document]) -> list[float]:
        """Above 0 is positive, below 0 negative, and exactly 0 is no evidence.

        A document's score is the same to the last bit whatever others come with it.
        """

    def cues(self, document: Document) -> list[Cue]:
        """The words behind the document's score, each with its share, in the order of the text."""
