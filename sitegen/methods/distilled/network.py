"""A small bidirectional GRU that reads a sentence or a clause.

Each answer is an attention-weighted mean of what the network says at each word, so the words'
shares add up to it. Every matrix product is of whole numbers small enough for float32 to hold
exactly: a result does not depend on the batch, or on the order in which the machine adds.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sitegen.arrays import Arrays

Floats = NDArray[np.floating]
Ids = NDArray[np.integer]

HEADS = 3
LARGEST_WEIGHT = 2047  # 64 inputs × 127 × 2047 < 2²⁴
PASSAGES_PER_BLOCK = 384  # keeps the working arrays in the processor's cache


class Reading(NamedTuple):
    log_odds: float  # that the passage is positive rather than negative
    polar: float  # the probability that it is either
    subjective: float  # the probability that it is comment rather than plot summary
    shares: Floats  # of the log-odds, by word


class Network:
    def __init__(self, stored: Arrays) -> None:
        self._directions = [_Direction(stored, side) for side in ("forward", "backward")]
        self._vectors = stored["vectors"]
        self._salience = stored["salience"].astype(np.float32)
        self._value_bias = stored["value_bias"]

    def read(self, passages: Sequence[Ids]) -> list[Reading]:
        longest_first = sorted(range(len(passages)), key=lambda index: -len(passages[index]))
        readings: dict[int, Reading] = {}
        for start in range(0, len(passages), PASSAGES_PER_BLOCK):
            block = longest_first[start : start + PASSAGES_PER_BLOCK]
            readings.update(zip(block, self._read([passages[i] for i in block]), strict=True))
        return [readings[index] for index in range(len(passages))]

    def _read(self, passages: list[Ids]) -> list[Reading]:
        ids = np.concatenate(passages)
        lengths = np.array(list(map(len, passages)))
        ends = np.cumsum(lengths)
        starts = ends - lengths
        distinct, words = np.unique(ids, return_inverse=True)
        vectors = self._vectors[distinct].astype(np.float32)
        forward, backward = self._directions
        outputs = forward.run(vectors, words, starts, lengths, step=1)
        outputs += backward.run(vectors, words, ends - 1, lengths, step=-1)

        attention = np.exp(outputs[:, HEADS:] + self._salience[ids], dtype=np.float64)
        attention /= np.repeat(np.add.reduceat(attention, starts), lengths, axis=0)
        shares = attention * (outputs[:, :HEADS] + self._value_bias)
        answers = np.add.reduceat(shares, starts)
        answers[:, 1:] = _sigmoid(answers[:, 1:])
        return [
            Reading(log_odds, polar, subjective, shares[start:end, 0])
            for (log_odds, polar, subjective), start, end in zip(
                answers.tolist(), starts.tolist(), ends.tolist(), strict=True
            )
        ]


class _Layer:
    def __init__(self, stored: Arrays, name: str) -> None:
        self._weights = stored[name].astype(np.float32)
        self._scale = stored[f"{name}_scale"]
        self._bias = stored.get(f"{name}_bias", np.float32(0))

    def __call__(self, whole_numbers: Floats) -> Floats:
        result: Floats = whole_numbers @ self._weights
        result *= self._scale
        result += self._bias
        return result


class _Direction:
    def __init__(self, stored: Arrays, side: str) -> None:
        self._input, self._state, self._output = (
            _Layer(stored, f"{side}_{name}") for name in ("input", "state", "output")
        )
        self._size = len(stored[f"{side}_state"])

    def run(self, vectors: Floats, words: Ids, origins: Ids, lengths: Ids, step: int) -> Floats:
        """Walk all passages at once. They are longest first, so the unfinished ones lead."""
        size, by_word = self._size, self._input(vectors)
        states = np.empty((len(words), size), np.float32)
        state = rounded = np.zeros((len(origins), size), np.float32)
        for position in range(lengths[0]):
            active = np.count_nonzero(lengths > position)
            at = origins[:active] + step * position
            seen, recalled = by_word[words[at]], self._state(rounded[:active])
            gates = _sigmoid(seen[:, : 2 * size] + recalled[:, : 2 * size])
            new = np.tanh(seen[:, 2 * size :] + gates[:, :size] * recalled[:, 2 * size :])
            state = new + gates[:, size:] * (state[:active] - new)
            states[at] = rounded = np.rint(state * 127)
        return self._output(states)


def _sigmoid(values: Floats) -> Floats:
    result: Floats = np.tanh(values * 0.5)
    result += 1
    result *= 0.5
    return result
