"""NLTK's averaged perceptron tagger, run on many sentences at once.

The weights and features are NLTK's. A tag depends on the two before it, so the loop is over
positions: the first word of every sentence, then every second word, and so on. Weights are whole
thousandths, which makes the sums exact, whatever else is in the batch.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import count, repeat

import numpy as np
from numpy.typing import NDArray

from sitegen.support.arrays import load_arrays, unpack_words
from sitegen.support.resources import DATA

Integers = NDArray[np.integer]
_PADDING = ("-START-", "-START2-", "-END-", "-END2-")


def tag(tokens: Sequence[str], lengths: Sequence[int]) -> list[str]:
    """Return each token's part-of-speech tag, from the Penn Treebank tag set.

    `tokens` holds several sentences in one flat list, and `lengths` gives their numbers of tokens.
    """
    return _tagger().tag(tokens, np.array(lengths)) if lengths else []


class _Tagger:
    def __init__(self) -> None:
        stored = load_arrays(DATA / "tagger.npz")
        # In reverse order, since NLTK gives a tie to the last tag and argmax to the first.
        self.tags = unpack_words(stored["tags"])
        self.unambiguous = dict(
            zip(unpack_words(stored["words"]), stored["word_tags"].tolist(), strict=True)
        )
        names = unpack_words(stored["features"])
        self.weights = np.zeros((len(names) + 1, len(self.tags)), np.int32)  # row 0 is no feature
        self.weights[stored["rows"] + 1, stored["columns"]] = stored["weights"]
        # A feature's name is its kind and then its value, as in "i-1 word the".
        self.rows: dict[str, dict[str, int]] = defaultdict(dict)
        for row, name in enumerate(names, 1):
            kind, _, value = name.rpartition(" ")
            self.rows[kind][value] = row

        history = [*self.tags, *_PADDING[:2]]
        self.by_history = np.array(
            [
                self._weigh("", ["bias"])
                + self._weigh("i-1 tag", [last])
                + self._weigh("i-2 tag", history)
                + self._weigh(f"i tag+i-2 tag {last}", history)
                for last in history
            ]
        )
        after_tag = [self.rows[f"i-1 tag+i word {last}"] for last in history]
        self.joint_words = {word: n for n, word in enumerate(set[str]().union(*after_tag), 1)}
        self.joint_rows = np.zeros((len(self.joint_words) + 1, len(history)), np.int32)
        for last, rows in enumerate(after_tag):
            self.joint_rows[[*map(self.joint_words.__getitem__, rows)], last] = [*rows.values()]

    def tag(self, tokens: Sequence[str], lengths: Integers) -> list[str]:
        numbers: dict[str, int] = defaultdict(count().__next__)
        form_ids = np.fromiter(map(numbers.__getitem__, tokens), np.intp)
        forms = list(numbers)
        words = [*map(_normalise, forms), *_PADDING]

        # Two slots before and after each sentence hold its padding.
        sentence = np.repeat(np.arange(len(lengths)), lengths)
        slots = np.arange(len(form_ids)) + 4 * sentence + 2
        firsts = slots[np.cumsum(lengths) - lengths]
        context = np.empty(len(form_ids) + 4 * len(lengths), np.intp)
        context[slots] = form_ids
        for number, slot in enumerate([-2, -1, lengths, lengths + 1]):
            context[firsts + slot] = len(forms) + number
        tags = np.zeros_like(context)
        tags[slots] = np.array([self.unambiguous.get(form, -1) for form in forms])[form_ids]
        tags[firsts - 1], tags[firsts - 2] = len(self.tags), len(self.tags) + 1

        by_offset = self._weigh_words(forms, words)
        joint = np.array([self.joint_words.get(word, 0) for word in words])
        for position in range(lengths.max()):
            at = firsts[lengths > position] + position
            at = at[tags[at] < 0]
            last = tags[at - 1]
            scores = self.by_history[last, tags[at - 2]]
            scores += self.weights.take(self.joint_rows[joint[context[at]], last], axis=0)
            for offset, table in by_offset.items():
                scores += table.take(context[at + offset], axis=0)
            tags[at] = scores.argmax(axis=1)
        return list(map(self.tags.__getitem__, tags[slots].tolist()))

    def _weigh_words(self, forms: list[str], words: list[str]) -> dict[int, Integers]:
        """Return tables of how much each word adds to the score of each part-of-speech tag.

        There is one table for each position of the word, from -2 to 2, relative to the token to
        tag.
        """
        endings = [word[-3:] for word in words]
        return {
            -2: self._weigh("i-2 word", words),
            -1: self._weigh("i-1 word", words) + self._weigh("i-1 suffix", endings),
            0: self._weigh("i word", words[: len(forms)])
            + self._weigh("i suffix", [form[-3:] for form in forms])
            + self._weigh("i pref1", [form[0] for form in forms]),
            1: self._weigh("i+1 word", words) + self._weigh("i+1 suffix", endings),
            2: self._weigh("i+2 word", words),
        }

    def _weigh(self, kind: str, values: Iterable[str]) -> Integers:
        rows = map(self.rows[kind].get, values, repeat(0))
        return self.weights.take(np.fromiter(rows, np.intp), axis=0)


_tagger = cache(_Tagger)


def _normalise(word: str) -> str:
    if "-" in word and word[0] != "-":
        return "!HYPHEN"
    if word[0].isdigit():
        return "!YEAR" if word.isdigit() and len(word) == 4 else "!DIGITS"
    return word.lower()
