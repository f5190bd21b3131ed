"""A linear model that scores long texts by the sequences of one to three words they contain."""

import numpy as np

from sitegen.methods.distilled.encoding import Ids
from sitegen.methods.distilled.network import Floats
from sitegen.support.arrays import Arrays


def ngrams(words: Ids) -> tuple[Ids, Ids]:
    """Return two arrays: an integer key for each distinct n-gram, and where each first occurs.

    An n-gram has one to three words, and its position is the index of its last word. The key packs
    the words' ids into 20 bits each. No id is 0, so n-grams of different lengths never share a key.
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
