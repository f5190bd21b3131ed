"""VADER and TextBlob, two popular sentiment tools that we compare our methods with.

They are installed by the pip extra `peers`.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from sitegen.methods.recipes import Recipe
from sitegen.model import Verdict

if TYPE_CHECKING:
    from sitegen.text import Document


@dataclass(frozen=True)
class Peer(Recipe):
    """Another project's sentiment tool. It reads raw text, and does not say which words counted."""

    package: str
    score: Callable[[str], float]  # from −1 to 1

    def is_installed(self) -> bool:
        return find_spec(self.package) is not None

    def verdicts(self, documents: Sequence[Document], explained: bool = False) -> list[Verdict]:
        return [Verdict(self.score(document.text)) for document in documents]


@cache
def _vader() -> Any:
    from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

    return SentimentIntensityAnalyzer()


def _vader_score(text: str) -> float:
    return float(_vader().polarity_scores(text)["compound"])


def _textblob_score(text: str) -> float:
    from textblob.en import polarity

    return float(polarity(text))


TOOLS = {
    "vader": Peer("vaderSentiment", _vader_score),
    "textblob": Peer("textblob", _textblob_score),
}
