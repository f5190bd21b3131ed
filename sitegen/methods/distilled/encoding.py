"""A document as the numbers that the network reads, in training and in use alike."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache
from itertools import repeat
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from sitegen.text import Document, Span

Ids = NDArray[np.int64]
PIECES_PER_WORD = 4
_STRETCHED = re.compile(r"(.)\1\1+")
_INNER_HYPHEN = re.compile(r"\b-\b")


class Encoding(NamedTuple):
    """Sentences laid end to end, with a row for each word."""

    pieces: Ids  # a word's pieces, and then zeros
    marks: Ids  # whether it has a capital, and whom it names
    sentences: Ids  # which of the sentences it is in

    def cut(self, first: int, end: int) -> "Encoding":
        """The rows of a run of whole sentences."""
        rows = slice(*np.searchsorted(self.sentences, (first, end)))
        return Encoding(self.pieces[rows], self.marks[rows], self.sentences[rows] - first)


class Encoder:
    def __init__(self, tokenizer: Tokenizer) -> None:
        self._tokenizer = tokenizer
        vocabulary: dict[str, int] = tokenizer.get_vocab()
        self._ids = {word: id for word, id in vocabulary.items() if not _STRETCHED.search(word)}
        self._spell = lru_cache(maxsize=20_000)(self._fewest_pieces)

    def encode(self, document: Document, sentences: Sequence[Span]) -> Encoding:
        words: list[str] = []
        starts: list[int] = []
        for first, end in sentences:
            words += document.words[first:end]
            starts += document.starts[first:end]
        text = document.text
        marks = np.array([text[start].isupper() for start in starts], np.int64)
        for name in document.names:
            if name.end > starts[0] and name.start <= starts[-1]:
                named = slice(bisect_left(starts, name.start), bisect_left(starts, name.end))
                # A person's name counts as capitalised, since few that it learned from were not.
                marks[named] = 2 * name.role + (marks[named] | bool(name.people))
        numbers = np.arange(len(sentences)).repeat([end - first for first, end in sentences])
        return Encoding(self.pieces(words), marks, numbers)

    def pieces(self, words: Sequence[str]) -> Ids:
        """A row of pieces for each word. Nearly every word is one piece."""
        pieces = np.zeros((len(words), PIECES_PER_WORD), np.int64)
        pieces[:, 0] = ids = np.fromiter(map(self._ids.get, words, repeat(0)), np.int64, len(words))
        for row in np.flatnonzero(ids == 0).tolist():
            pieces[row] = self._spell(words[row])
        return pieces

    def _fewest_pieces(self, word: str) -> tuple[int, ...]:
        """Spell a word, with "goooood" as "good" and a hyphen as a space."""
        spellings = {word, _INNER_HYPHEN.sub(" ", word)}
        if _STRETCHED.search(word):
            spellings |= {_STRETCHED.sub(r"\1\1", word), _STRETCHED.sub(r"\1", word)}
        ids: list[int] = min((self._tokenizer.encode(s).ids for s in spellings), key=_rarity)
        # A word of too many pieces keeps its beginning and its end.
        ids[PIECES_PER_WORD - 1 : -1] = []
        return *ids, *[0] * (PIECES_PER_WORD - len(ids))


def _rarity(ids: list[int]) -> tuple[int, list[int]]:
    """Commoner words have lower ids."""
    return len(ids), ids
