"""A document as the numbers that the network reads, in training and in use alike."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, starmap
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
        self.tokenizer = tokenizer
        self.pieces = lru_cache(maxsize=100_000)(self._pieces)

    def encode(self, document: Document, sentences: Sequence[Span]) -> Encoding:
        tokens = [*chain.from_iterable(starmap(range, sentences))]
        text, words, starts = document.text, document.words, document.starts
        marks = np.array([text[start].isupper() for start in starts], np.int64)
        for name in document.names:
            marks[document.tokens_within(name.start, name.end)] += 2 * name.role
        pieces = chain.from_iterable(map(self.pieces, map(words.__getitem__, tokens)))
        return Encoding(
            np.fromiter(pieces, np.int64).reshape(-1, PIECES_PER_WORD),
            marks[tokens],
            np.repeat(np.arange(len(sentences)), [end - first for first, end in sentences]),
        )

    def _pieces(self, word: str) -> list[int]:
        """The fewest pieces that spell it, with "goooood" as "good" and a hyphen as a space."""
        shortened = _STRETCHED.sub(r"\1\1", word), _STRETCHED.sub(r"\1", word)
        spellings = {word, *shortened, _INNER_HYPHEN.sub(" ", word)}
        ids: list[int] = min((self.tokenizer.encode(s).ids for s in spellings), key=_rarity)
        # A word of too many pieces keeps its beginning and its end.
        ids[PIECES_PER_WORD - 1 : -1] = []
        return ids + [0] * (PIECES_PER_WORD - len(ids))


def _rarity(ids: list[int]) -> tuple[int, list[int]]:
    """Commoner words have lower ids."""
    return len(ids), ids
