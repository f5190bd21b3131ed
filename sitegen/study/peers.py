"""VADER and TextBlob, the tools that most people would try first. They are the extra `peers`."""

from collections.abc import Callable, Sequence
from importlib.util import find_spec
from typing import NamedTuple

from sitegen.model import Cue
from sitegen.text import Document

PACKAGES = {"vader": "vaderSentiment", "textblob": "textblob"}


def installed() -> list[str]:
    return [peer for peer, package in PACKAGES.items() if find_spec(package)]


def scorer(peer: str) -> Callable[[str], float]:
    if peer == "vader":
        from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

        analyser = SentimentIntensityAnalyzer()
        return lambda text: analyser.polarity_scores(text)["compound"]
    from textblob.en import polarity

    return lambda text: polarity(text)


class Peer(NamedTuple):
    """A `Method` that reads the text in its own way, and gives no reasons."""

    score: Callable[[str], float]

    def scores(self, documents: Sequence[Document]) -> list[float]:
        return [self.score(document.text) for document in documents]

    def cues(self, document: Document) -> list[Cue]:
        return []
