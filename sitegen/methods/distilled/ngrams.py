"""The linear model for long texts: which words, pairs, triples and negated words are present."""

from typing import NamedTuple

import numpy as np

from sitegen.methods.distilled.runs import Floats, Ids, Runs
from sitegen.methods.distilled.vocabulary import Vocabulary
from sitegen.support.arrays import Arrays

NEGATIONS = ("not", "n't", "no", "never", "nothing", "nobody", "hardly", "barely", "without", "nor")
SCOPE_ENDS = (".", ",", ";", ":", "!", "?", "but", "--", "-", "...", "(", ")")
LONGEST_SCOPE = 6


class Present(NamedTuple):
    """Each n-gram of each text, once."""

    keys: Ids  # those that any text has, in order
    which: Ids  # of the keys
    texts: Ids
    firsts: Ids  # the token where it first begins


class Features:
    """An n-gram's key is its word ids, 16 bits each, under its kind."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._role = np.zeros(len(vocabulary.words), np.int8)
        self._role[vocabulary.ids(NEGATIONS)] = 1
        self._role[vocabulary.ids(SCOPE_ENDS)] = -1

    def __call__(self, ids: Ids, texts: Runs) -> Present:
        words, at, role = ids.astype(np.int64), np.arange(len(ids)), self._role[ids]
        text = texts.spread(np.arange(len(texts)))
        marker = np.maximum.accumulate(np.where(role != 0, at, 0))
        in_scope = (role[marker] > 0) & (at - marker <= LONGEST_SCOPE) & (text[marker] == text)
        pairs = words[:-1] << 16 | words[1:]
        triples = pairs[:-1] << 16 | words[2:]
        kinds = [
            (words, at),
            (words, np.flatnonzero(in_scope & (role == 0))),
            (pairs, np.flatnonzero(text[:-1] == text[1:])),
            (triples, np.flatnonzero(text[:-2] == text[2:])),
        ]
        every = [kind << 48 | grams[firsts] for kind, (grams, firsts) in enumerate(kinds)]
        keys, which = np.unique(np.concatenate(every), return_inverse=True)
        # In order of key and then of token, a repeat within a text follows what it repeats.
        packed = np.sort(which << 32 | np.concatenate([firsts for _, firsts in kinds]))
        which, firsts = packed >> 32, packed & 0xFFFFFFFF
        owners = text[firsts]
        new = np.flatnonzero(np.diff(which, prepend=-1) | np.diff(owners, prepend=-1))
        return Present(keys, which[new], owners[new], firsts[new])


class NgramModel:
    """The sum of the weights of the features present, over the root of how many there are."""

    def __init__(self, stored: Arrays, vocabulary: Vocabulary) -> None:
        self._features = Features(vocabulary)
        self._keys = np.cumsum(stored["key_steps"])
        self._weights = stored["key_weights"] * float(stored["key_scale"])

    def shares(self, ids: Ids, texts: Runs) -> Floats:
        """Each token's share of its text's log-odds."""
        keys, which, owners, firsts = self._features(ids, texts)
        rows = np.searchsorted(self._keys[:-1], keys)
        weights = np.where(self._keys[rows] == keys, self._weights[rows], 0)[which]
        lasts = firsts + np.maximum((keys >> 48) - 1, 0)[which]
        # A third each to the first, middle and last token, which for one word are the same.
        places = firsts, (firsts + lasts + 1) >> 1, lasts
        totals = np.sum([np.bincount(tokens, weights, len(ids)) for tokens in places], axis=0)
        shares: Floats = totals / texts.spread(3 * np.sqrt(np.bincount(owners)))
        return shares
