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
PASSAGES_PER_BLOCK = 256  # keeps the working arrays in the processor's cache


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
        if not passages:
            return []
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
        answers[:, 1:] = _logistic(-answers[:, 1:])
        polarity = shares[:, 0].copy()
        spans = map(slice, starts.tolist(), ends.tolist())
        return list(map(Reading, *answers.T.tolist(), map(polarity.__getitem__, spans)))


class _Direction:
    """Arrays of gates are (reset, update, new) × passages × units, so that each is contiguous.

    They hold −x, and −2x for the new state, so that one exp gives the sigmoid or the tanh.
    """

    def __init__(self, stored: Arrays, side: str) -> None:
        size = len(stored[f"{side}_state"])
        signs = np.array([-1, -1, -2], np.float32).reshape(3, 1, 1)

        def layer(name: str) -> tuple[Floats, Floats, Floats]:
            weights = np.stack(np.hsplit(stored[f"{side}_{name}"], 3)).astype(np.float32)
            bias = stored[f"{side}_{name}_bias"].reshape(3, 1, size)
            return weights, signs * stored[f"{side}_{name}_scale"], signs * bias

        self._input, self._state = layer("input"), layer("state")
        self._output = stored[f"{side}_output"].astype(np.float32)
        self._output_scale = stored[f"{side}_output_scale"]

    def run(self, vectors: Floats, words: Ids, origins: Ids, lengths: Ids, step: int) -> Floats:
        """Walk many passages at once. They go longest first, so the unfinished ones lead."""
        by_word = _apply(vectors, *self._input)
        outputs = np.empty((len(words), self._output.shape[1]), np.float32)
        order = np.argsort(-lengths)
        for block in np.split(order, range(PASSAGES_PER_BLOCK, len(order), PASSAGES_PER_BLOCK)):
            firsts, remaining = origins[block], lengths[block]
            state = rounded = np.zeros((len(block), len(self._output)), np.float32)
            for position in range(remaining[0]):
                active = np.count_nonzero(remaining > position)
                at = firsts[:active] + step * position
                seen, gates = (
                    by_word.take(words[at], axis=1),
                    _apply(rounded[:active], *self._state),
                )
                gates[:2] += seen[:2]
                reset, update = _logistic(gates[:2])
                new = 2 * _logistic(seen[2] + reset * gates[2]) - 1
                state = new + update * (state[:active] - new)
                rounded = np.rint(state * 127)
                outputs[at] = rounded @ self._output
        outputs *= self._output_scale
        return outputs


def _apply(whole_numbers: Floats, weights: Floats, scale: Floats, bias: Floats) -> Floats:
    result: Floats = whole_numbers @ weights
    result *= scale
    result += bias
    return result


@np.errstate(over="ignore")
def _logistic(negated: Floats) -> Floats:
    """1 / (1 + eˣ), in place."""
    np.exp(negated, out=negated)
    negated += 1
    np.divide(1, negated, out=negated)
    return negated
