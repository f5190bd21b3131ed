"""The linear model for long texts: which words, pairs, triples and negated words are present."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from sitegen.arrays import Arrays
from sitegen.methods.distilled.network import Floats, Ids
from sitegen.methods.distilled.vocabulary import Vocabulary

NEGATIONS = ("not", "n't", "no", "never", "nothing", "nobody", "hardly", "barely", "without", "nor")
SCOPE_ENDS = (".", ",", ";", ":", "!", "?", "but", "--", "-", "...", "(", ")")
LONGEST_SCOPE = 6
Keys = NDArray[np.int64]


class Features:
    """An n-gram's key is its word ids, 16 bits each, under its kind."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._role = np.zeros(len(vocabulary.words), np.int8)
        self._role[vocabulary.ids(NEGATIONS)] = 1
        self._role[vocabulary.ids(SCOPE_ENDS)] = -1

    def __call__(self, ids: Ids) -> tuple[Keys, NDArray[np.intp], NDArray[np.intp]]:
        """The distinct keys in order, and the first and last token where each first occurs."""
        words, positions, role = ids.astype(np.int64), np.arange(len(ids)), self._role[ids]
        marker = np.maximum.accumulate(np.where(role != 0, positions, 0))
        negated = positions[
            (role[marker] > 0) & (role == 0) & (positions - marker <= LONGEST_SCOPE)
        ]
        pairs = words[:-1] << 16 | words[1:]
        triples = pairs[:-1] << 16 | words[2:]
        kinds = [words, 1 << 48 | words[negated], 2 << 48 | pairs, 3 << 48 | triples]
        keys, where = np.unique(np.concatenate(kinds), return_index=True)
        firsts = np.concatenate([positions, negated, positions[:-1], positions[:-2]])[where]
        return keys, firsts, firsts + np.maximum((keys >> 48) - 1, 0)


class NgramModel:
    """The sum of the weights of the features present, over the root of how many there are."""

    def __init__(self, stored: Arrays, vocabulary: Vocabulary) -> None:
        self._features = Features(vocabulary)
        self._keys = np.cumsum(stored["key_steps"])
        self._weights = stored["key_weights"] * float(stored["key_scale"])

    def shares(self, sentences: Sequence[Ids]) -> Floats:
        """Each token's share of the text's log-odds."""
        ids = np.concatenate(sentences)
        keys, firsts, lasts = self._features(ids)
        rows = np.searchsorted(self._keys[:-1], keys)
        thirds = np.where(self._keys[rows] == keys, self._weights[rows], 0) / 3 / len(keys) ** 0.5
        # A third each to the first, middle and last token, which for one word are the same.
        tokens = np.concatenate([firsts, (firsts + lasts + 1) // 2, lasts])
        return np.bincount(tokens, np.tile(thirds, 3), len(ids)).astype(float)
