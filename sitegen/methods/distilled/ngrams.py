"""The linear model for long texts: which words, pairs and triples are present."""

import numpy as np

from sitegen.methods.distilled.encoding import Ids
from sitegen.methods.distilled.network import Floats
from sitegen.support.arrays import Arrays


def ngrams(words: Ids) -> tuple[Ids, Ids]:
    """Return a number for each distinct word, pair and triple, and the place where it first ends.

    A key is the ids of the words, 20 bits each. No id is 0, so lengths cannot be confused.
    """
    pairs = words[:-1] << 20 | words[1:]
    triples = pairs[:-1] << 20 | words[2:]
    keys, firsts = np.unique(np.concatenate([words, pairs, triples]), return_index=True)
    places = np.arange(len(words))
    return keys, np.concatenate([places, places[1:], places[2:]])[firsts]


class NgramModel:
    """Scores a text as the sum of its n-grams' weights, over the square root of their count."""

    def __init__(self, stored: Arrays) -> None:
        self._keys = np.cumsum(stored["key_steps"])
        self._weights = stored["key_weights"] * float(stored["key_scale"])

    def shares(self, words: Ids) -> Floats:
        """Return how much each word adds to the text's score."""
        keys, ends = ngrams(words)
        rows = np.searchsorted(self._keys[:-1], keys)
        weights = np.where(self._keys[rows] == keys, self._weights[rows], 0)
        shares: Floats = np.bincount(ends, weights, len(words)) / np.sqrt(len(keys))
        return shares
