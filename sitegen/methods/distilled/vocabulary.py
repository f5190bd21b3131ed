"""The English words that the model knows, and whether a text is made of them."""

import re
from collections.abc import Sequence
from itertools import repeat

import numpy as np
from numpy.typing import NDArray

from sitegen.text import Document

UNKNOWN = 0
COMMON, RARE = 1000, 20_000  # ranks
_STRETCHED = re.compile(r"(.)\1\1+")
SHORT_TEXT = 5  # words


class Vocabulary:
    def __init__(
        self, words: list[str], foreign: Sequence[str] = (), shared: Sequence[str] = ()
    ) -> None:
        """`words` are commonest first. Of other languages' function words, English has `shared`."""
        self.words = words
        self._foreign, self._shared = frozenset(foreign), frozenset(shared)
        self._ids = {word: number for number, word in enumerate(words)}

    def ids(self, words: Sequence[str]) -> NDArray[np.int32]:
        ids = np.fromiter(map(self._ids.get, words, repeat(UNKNOWN)), np.int32, len(words))
        for at in np.flatnonzero(ids == UNKNOWN).tolist():
            ids[at] = self._guess(words[at])
        return ids

    def is_english(self, document: Document) -> bool:
        """Whether the signs of English outweigh the others among the first hundred tokens."""
        capitals = [document.text[start].isupper() for start in document.starts[:100]]
        # The first word is taken for a name only if a rare word with a capital follows it.
        capitals[:1] = [any(capitals[1:2]) and self._ids.get(document.words[1], RARE) > COMMON]
        words = [
            pair for pair in zip(document.words, capitals, strict=False) if pair[0][0].isalpha()
        ]
        short = len(words) <= SHORT_TEXT
        return sum(self._sign_of_english(word, capital, short) for word, capital in words) > 0

    def _sign_of_english(self, word: str, capital: bool, short: bool) -> float:
        if word in self._foreign:
            return -0.5 if capital else -2
        if word in self._shared:  # "no", "me", "die"
            return 0.1 if short else 0.4
        if rank := self._ids.get(word) or self._guess(word):
            return 1 if rank < RARE else 0.6
        # It may be a name or slang, and a short note has no room to make up for one.
        return -0.3 if capital else -1.5 if not word.isascii() else -0.28 if short else -1

    def _guess(self, word: str) -> int:
        """Read "sooo goood" as "so good", and "ultra-dull" as "dull"."""
        if word.startswith(("non-", "un-", "not-", "anti-")):
            return UNKNOWN
        forms = [word.rpartition("-")[2]]
        if _STRETCHED.search(word):
            forms += [_STRETCHED.sub(r"\1", word), _STRETCHED.sub(r"\1\1", word)]
        return min((self._ids[form] for form in forms if form in self._ids), default=UNKNOWN)
