"""Turn a document into the numbers that the network reads, in training and in use alike."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache
from itertools import repeat
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from sitegen.support.languages import LANGUAGES
from sitegen.text import Document, Span
from sitegen.text.grammar import without_accents

Ids = NDArray[np.int64]
PIECES_PER_WORD = 4
UNKNOWN = 1  # the id of the piece for what cannot be spelled
_STRETCHED = re.compile(r"(.)\1\1+")
_INNER_HYPHEN = re.compile(r"\b-\b")


class Encoding(NamedTuple):
    """The network's input for some sentences. Each array has a row for each word."""

    pieces: Ids  # a word's pieces, and then zeros
    marks: Ids  # whether it has a capital, and whom it names
    languages: Ids  # the place of its language in LANGUAGES
    sentences: Ids  # which of the sentences it is in

    def cut(self, first: int, end: int) -> "Encoding":
        """Return the network's input for the sentences with indexes in `range(first, end)`."""
        rows = slice(*np.searchsorted(self.sentences, (first, end)))
        pieces, marks, languages, sentences = (column[rows] for column in self)
        return Encoding(pieces, marks, languages, sentences - first)


class Encoder:
    def __init__(self, tokenizer: Tokenizer) -> None:
        self._tokenizer = tokenizer
        self._ids: dict[str, int] = tokenizer.get_vocab()
        self._spell = lru_cache(maxsize=50_000)(self._fewest_pieces)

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
                # A person's name always counts as capitalised, as it nearly always was in training.
                marks[named] = 2 * name.role + (marks[named] | bool(name.people))
        languages = np.full(len(words), LANGUAGES.index(document.language), np.int64)
        numbers = np.arange(len(sentences)).repeat([end - first for first, end in sentences])
        return Encoding(self.pieces(words), marks, languages, numbers)

    def pieces(self, words: Sequence[str]) -> Ids:
        """Return a row of vocabulary ids for each word. An unknown word is split into subwords."""
        pieces = np.zeros((len(words), PIECES_PER_WORD), np.int64)
        pieces[:, 0] = ids = np.fromiter(map(self._ids.get, words, repeat(0)), np.int64, len(words))
        for row in np.flatnonzero(ids == 0).tolist():
            pieces[row] = self._spell(words[row])
        return pieces

    def _fewest_pieces(self, word: str) -> tuple[int, ...]:
        """Return the subword ids of a word that is not in the vocabulary.

        Simpler spellings are tried too, such as "good" for "goooood". The fewest subwords win.
        """
        spellings = {word, _INNER_HYPHEN.sub(" ", word), without_accents(word) or word}
        if is_stretched(word):
            spellings |= {_STRETCHED.sub(r"\1\1", word), _STRETCHED.sub(r"\1", word)}
        ids: list[int] = min((self._tokenizer.encode(s).ids for s in spellings), key=_rarity)
        # A word of too many pieces keeps its beginning and its end.
        ids[PIECES_PER_WORD - 1 : -1] = []
        return *ids, *[0] * (PIECES_PER_WORD - len(ids))


def is_stretched(word: str) -> bool:
    return bool(_STRETCHED.search(word))


def _rarity(ids: list[int]) -> tuple[bool, int, list[int]]:
    """Return a sort key for one way to split a word into subwords. The best way sorts first.

    Prefer no unknown subword, then fewer subwords, then lower ids, which are more common subwords.
    """
    return UNKNOWN in ids, len(ids), ids
