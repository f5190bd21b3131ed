"""The English words that the model knows, and whether a text is made of them."""

import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from sitegen.text import Document

UNKNOWN = 0
SHORT_TEXT = 5  # words


class Vocabulary:
    def __init__(self, words: list[str], foreign: list[str]) -> None:
        self.words = words
        self._foreign = frozenset(foreign)
        self._ids = _Ids({word: number for number, word in enumerate(words)})

    def ids(self, words: Sequence[str]) -> NDArray[np.int32]:
        return np.fromiter(map(self._ids.__getitem__, words), np.int32, len(words))

    def is_english(self, document: Document) -> bool:
        """Whether known words outweigh the others among the first two hundred tokens.

        An unknown word may be a name or slang, so it counts for little when it has a capital or
        the text is short. Another language's function word or script counts for more.
        """
        words = [
            (word, document.text[start].isupper())
            for word, start in zip(document.words[:200], document.starts, strict=False)
            if word[0].isalpha()
        ]
        balance = 0.0
        for word, capital in words:
            if word in self._foreign:
                balance -= 0.75 if capital else 1.5
            elif self._ids[word] != UNKNOWN:
                balance += 1
            elif capital:
                balance -= 0.3
            else:
                balance -= 1.5 if not word.isascii() else 0.45 if len(words) <= SHORT_TEXT else 1
        return balance > 0


class _Ids(dict[str, int]):
    def __missing__(self, word: str) -> int:
        """Read "sooo goood" as "so good", and "ultra-dull" as "dull"."""
        if word.startswith(("non-", "un-", "not-", "anti-")):
            return UNKNOWN
        squeezed = (re.sub(r"(.)\1\1+", kept, word) for kept in (r"\1", r"\1\1"))
        known = [self[form] for form in (*squeezed, word.rpartition("-")[2]) if form in self]
        return min(known, default=UNKNOWN)
