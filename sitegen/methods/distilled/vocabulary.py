"""The English words that the model knows, and whether a text is made of them."""

import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from sitegen.text import Document

UNKNOWN = 0
RARE = 20_000
SHORT_TEXT = 5  # words


class Vocabulary:
    def __init__(
        self, words: list[str], foreign: Sequence[str] = (), shared: Sequence[str] = ()
    ) -> None:
        """`words` are commonest first. Of other languages' function words, English has `shared`."""
        self.words = words
        self._foreign, self._shared = frozenset(foreign), frozenset(shared)
        self._ids = _Ids({word: number for number, word in enumerate(words)})

    def ids(self, words: Sequence[str]) -> NDArray[np.int32]:
        return np.fromiter(map(self._ids.__getitem__, words), np.int32, len(words))

    def is_english(self, document: Document) -> bool:
        """Whether the signs of English outweigh the others among the first two hundred tokens."""
        words = [
            (word, at > 0 and document.text[document.starts[at]].isupper())
            for at, word in enumerate(document.words[:200])
            if word[0].isalpha()
        ]
        short = len(words) <= SHORT_TEXT
        return sum(self._sign_of_english(word, capital, short) for word, capital in words) > 0

    def _sign_of_english(self, word: str, capital: bool, short: bool) -> float:
        if word in self._foreign:
            return -0.5 if capital else -1.5
        if word in self._shared:  # "no", "me", "die"
            return 0.2 if short else 0.4
        if (rank := self._ids[word]) != UNKNOWN:
            return 1 if rank < RARE else 0.6
        # It may be a name or slang, and a short note has no room to make up for one.
        return -0.3 if capital else -1.5 if not word.isascii() else -0.42 if short else -1


class _Ids(dict[str, int]):
    def __missing__(self, word: str) -> int:
        """Read "sooo goood" as "so good", and "ultra-dull" as "dull"."""
        if word.startswith(("non-", "un-", "not-", "anti-")):
            return UNKNOWN
        squeezed = (re.sub(r"(.)\1\1+", kept, word) for kept in (r"\1", r"\1\1"))
        known = [self[form] for form in (*squeezed, word.rpartition("-")[2]) if form in self]
        return min(known, default=UNKNOWN)
