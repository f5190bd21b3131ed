"""The English words that the model knows, and whether a text is made of them."""

import re
from collections.abc import Sequence
from enum import IntEnum
from itertools import repeat

import numpy as np
from numpy.typing import NDArray

from sitegen.text import Document

UNKNOWN = 0
COMMON, RARE = 1000, 20_000  # ranks
_STRETCHED = re.compile(r"(.)\1\1+")
OPENING = 100  # tokens
SHORT_TEXT = 5  # words


class _Kind(IntEnum):
    NO_WORD = 0
    FOREIGN = 1
    SHARED = 2  # "no", "me", "die"
    ENGLISH = 3
    RARE_ENGLISH = 4
    UNKNOWN = 5  # it may be a name or slang, and a short note has no room to make up for one
    UNKNOWN_ACCENTED = 6


# Hundredths of a sign of English for each kind of word: in lower case, then with a capital.
_SIGNS = np.array([[0, -200, 40, 100, 60, -100, -150], [0, -50, 40, 100, 60, -30, -30]])
_SHORT_SIGNS = np.array([[0, -200, 10, 100, 60, -28, -150], [0, -50, 10, 100, 60, -30, -30]])


class Vocabulary:
    def __init__(
        self, words: list[str], foreign: Sequence[str] = (), shared: Sequence[str] = ()
    ) -> None:
        """`words` are commonest first. Of other languages' function words, English has `shared`."""
        self.words = words
        self._ids = {word: number for number, word in enumerate(words)}
        self._listed = dict.fromkeys(shared, _Kind.SHARED) | dict.fromkeys(foreign, _Kind.FOREIGN)

    def ids(self, words: Sequence[str]) -> NDArray[np.int32]:
        ids = np.fromiter(map(self._ids.get, words, repeat(UNKNOWN)), np.int32, len(words))
        unknown = np.flatnonzero(ids == UNKNOWN)
        ids[unknown] = [self._guess(words[at]) for at in unknown.tolist()]
        return ids

    def read(self, document: Document) -> NDArray[np.int32]:
        return document.coded_words.described(self.ids)

    def is_english(self, document: Document) -> bool:
        """Whether its opening has words, and no more signs against English than for it."""
        kinds = document.coded_words.described(self._kinds)[:OPENING]
        text = document.text
        capitals = [text[start].isupper() for start in document.starts[:OPENING]]
        # The first word is taken for a name only if a rare word with a capital follows it.
        capitals[:1] = [any(capitals[1:2]) and self._ids.get(document.words[1], RARE) > COMMON]
        words = np.count_nonzero(kinds)
        signs = _SHORT_SIGNS if words <= SHORT_TEXT else _SIGNS
        return bool(words and signs[np.frombuffer(bytes(capitals), np.int8), kinds].sum() >= 0)

    def _kinds(self, words: list[str]) -> NDArray[np.int8]:
        ids = self.ids(words)
        listed = np.fromiter(map(self._listed.get, words, repeat(0)), np.int8)
        conditions = {
            _Kind.NO_WORD: [not word[0].isalpha() for word in words],
            _Kind.FOREIGN: listed == _Kind.FOREIGN,
            _Kind.SHARED: listed == _Kind.SHARED,
            _Kind.RARE_ENGLISH: ids >= RARE,
            _Kind.ENGLISH: ids != UNKNOWN,
            _Kind.UNKNOWN: list(map(str.isascii, words)),
        }
        met = np.array([*conditions.values()], bool)
        return np.select([*met], [*conditions], _Kind.UNKNOWN_ACCENTED).astype(np.int8)

    def _guess(self, word: str) -> int:
        """Read "sooo goood" as "so good", and "ultra-dull" as "dull"."""
        if word.startswith(("non-", "un-", "not-", "anti-")):
            return UNKNOWN
        ending = word.rpartition("-")[2]
        if not _STRETCHED.search(word):
            return self._ids.get(ending, UNKNOWN)
        forms = ending, _STRETCHED.sub(r"\1", word), _STRETCHED.sub(r"\1\1", word)
        return min((self._ids[form] for form in forms if form in self._ids), default=UNKNOWN)
