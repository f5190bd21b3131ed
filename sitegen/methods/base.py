"""The interface of a method, which is a way to judge a whole review as positive or negative."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from heapq import nlargest
from typing import Protocol

from sitegen.model import MOST_CUES, Cue, Verdict
from sitegen.text import Document


class Method(Protocol):
    def verdicts(self, documents: Sequence[Document], explained: bool = False) -> list[Verdict]:
        """Score each document. If `explained` is true, also find the words that counted most.

        A score above 0 is positive, below 0 negative, and exactly 0 means no evidence. A score must
        not depend on the other documents.
        """


class Scorer(ABC):
    """The base class of methods that score one document at a time."""

    @abstractmethod
    def score(self, document: Document) -> float:
        """Return a document's score, which is above 0 if the document is positive."""

    @abstractmethod
    def cues(self, document: Document) -> list[Cue]:
        """Return every word that affected a document's score, with how much it added."""

    def verdicts(self, documents: Sequence[Document], explained: bool = False) -> list[Verdict]:
        return [
            Verdict(self.score(document), _strongest(self.cues(document)) if explained else ())
            for document in documents
        ]


def _strongest(cues: list[Cue]) -> tuple[Cue, ...]:
    strongest = nlargest(MOST_CUES, cues, key=lambda cue: abs(cue.weight))
    in_order = sorted(strongest, key=lambda cue: (cue.start, cue.end))
    return tuple(Cue(cue.start, cue.end, round(cue.weight, 3)) for cue in in_order)
