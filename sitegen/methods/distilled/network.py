"""A small bidirectional GRU that reads a sentence or a clause.

Each answer is an attention-weighted mean of what the network says at each word, so the words'
shares add up to it. Every matrix product is of whole numbers small enough for float32 to hold
exactly: a result does not depend on the batch, or on the order in which the machine adds.
"""

from typing import NamedTuple

import numpy as np

from sitegen.methods.distilled.runs import Floats, Ids, Runs
from sitegen.support.arrays import Arrays

HEADS = 3
LARGEST_STATE = 127
LARGEST_WEIGHT = 2047  # 64 inputs × 127 × 2047 < 2²⁴
PASSAGES_PER_BLOCK = 256  # keeps the working arrays in the processor's cache


class Readings(NamedTuple):
    """Of many passages."""

    log_odds: Floats  # that each is positive rather than negative
    polar: Floats  # the probability that it is either
    subjective: Floats  # the probability that it is comment rather than plot summary
    shares: Floats  # of the log-odds, by word


class Network:
    def __init__(self, stored: Arrays) -> None:
        self._forward, self._backward = (
            _Direction(stored, "forward"),
            _Direction(stored, "backward"),
        )
        self._salience = stored["salience"].astype(np.float32)
        self._value_bias = stored["value_bias"]

    def read(self, ids: Ids, passages: Runs) -> Readings:
        outputs = self._forward.run(ids, passages.starts, passages.lengths, step=1)
        outputs += self._backward.run(ids, passages.ends - 1, passages.lengths, step=-1)
        attention = np.exp(outputs[:, HEADS:] + self._salience.take(ids, axis=0), dtype=np.float64)
        attention /= passages.spread(passages.sums(attention))
        shares = attention * (outputs[:, :HEADS] + self._value_bias)
        log_odds, polar, subjective = passages.sums(shares).T
        polar, subjective = 1 / _one_plus_exp(-polar), 1 / _one_plus_exp(-subjective)
        return Readings(log_odds, polar, subjective, shares[:, 0].copy())


class _Direction:
    """Arrays of gates are (reset, update, new) × passages × units, so that each is contiguous.

    They hold −x, and −2x for the new state, since the sigmoid of x is 1 / (1 + e⁻ˣ) and its tanh
    is 2 / (1 + e⁻²ˣ) − 1.
    """

    def __init__(self, stored: Arrays, side: str) -> None:
        signs = np.array([-1, -1, -2], np.float32).reshape(3, 1, 1)

        def layer(name: str) -> tuple[Floats, Floats, Floats]:
            weights = np.stack(np.hsplit(stored[f"{side}_{name}"], 3)).astype(np.float32)
            bias = stored[f"{side}_{name}_bias"].reshape(3, 1, -1)
            return weights, signs * stored[f"{side}_{name}_scale"], signs * bias

        self._weights, self._scale, state_bias = layer("state")
        self._new_bias = state_bias[2]  # the one that the reset gate acts on
        weights, scale, bias = layer("input")
        bias[:2] += state_bias[:2]
        self._by_word = stored["vectors"].astype(np.float32) @ weights
        self._by_word *= scale
        self._by_word += bias
        self._output = stored[f"{side}_output"].astype(np.float32)
        self._output_scale = stored[f"{side}_output_scale"]

    @np.errstate(over="ignore")
    def run(self, ids: Ids, origins: Ids, lengths: Ids, step: int) -> Floats:
        """Walk many passages at once. They go longest first, so the unfinished ones lead."""
        outputs = np.empty((len(ids), self._output.shape[1]), np.float32)
        order = np.argsort(-lengths)
        for first in range(0, len(order), PASSAGES_PER_BLOCK):
            block = order[first : first + PASSAGES_PER_BLOCK]
            positions = np.arange(lengths[block[0]])[:, None]
            unfinished = positions < lengths[block]
            at = (origins[block] + step * positions)[unfinished]
            outputs[at] = self._walk(Runs(unfinished.sum(axis=1)).split(ids[at]))
        outputs *= self._output_scale
        return outputs

    def _walk(self, words_by_step: list[Ids]) -> Floats:
        """The hottest loop of a build, which is why it works in place."""
        state = rounded = np.zeros((len(words_by_step[0]), len(self._output)), np.float32)
        outputs = []
        for words in words_by_step:
            seen = self._by_word.take(words, axis=1)
            gates = rounded[: len(words)] @ self._weights
            gates *= self._scale
            inverse_gates, new = gates[:2], gates[2]
            inverse_gates += seen[:2]
            _one_plus_exp(inverse_gates)
            new += self._new_bias
            new /= inverse_gates[0]
            new += seen[2]
            np.divide(2 * LARGEST_STATE, _one_plus_exp(new), out=new)
            new -= LARGEST_STATE
            state = state[: len(words)]
            state -= new
            state /= inverse_gates[1]
            state += new
            rounded = np.rint(state)
            outputs.append(rounded @ self._output)
        return np.concatenate(outputs)


def _one_plus_exp(values: Floats) -> Floats:
    """In place."""
    np.exp(values, out=values)
    values += 1
    return values
