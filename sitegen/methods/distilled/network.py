"""The student network: a bidirectional LSTM between feed-forward layers, run by onnxruntime.

It is given one text at a time, so a text's result cannot depend on any other.
"""

from collections.abc import Sequence
from itertools import chain, starmap
from pathlib import Path
from typing import NamedTuple

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer

from sitegen.methods.distilled.encoding import Encoder, Encoding, Ids
from sitegen.support.arrays import load_arrays
from sitegen.text import Document, Span

Floats = NDArray[np.floating]
ASPECTS = (
    *("overall", "acting", "direction", "story", "script", "music", "cinematography"),
    *("effects", "editing", "choreography", "design"),
)
LONGEST_RUN = 1200  # words; a longer text is read in parts, so that the work stays linear


class Reading(NamedTuple):
    """The network's output for some sentences. Per-word arrays have the same order as `tokens`."""

    sentences: Sequence[Span]
    tokens: Ids  # each word's place in the document
    words: Ids  # each word's first piece
    leanings: Floats  # by word, from -1 to 1: the side that the network gives it on its own
    opinions: Floats  # sentence × aspect: the probabilities of none, praise, fault and both
    focus: Floats  # word × aspect: the word's share of the attention in its sentence
    sides: Floats  # word × aspect: how far the word pushes its sentence's side
    people: Floats  # word × 3: for a name or pronoun, the probabilities of none, praise and fault
    shares: Floats  # by word, adding up to the log-odds that the whole is positive
    polar: float  # the probability that the whole takes a side at all

    @property
    def log_odds(self) -> float:
        return float(self.shares.sum())

    @property
    def sides_of_aspects(self) -> Floats:
        """The probabilities that each sentence praises and that it criticises each aspect.

        The array's shape is (sentences, aspects, 2).
        """
        sides: Floats = self.opinions[..., 1:3] + self.opinions[..., 3:]
        return sides


class Network:
    def __init__(self, folder: Path) -> None:
        self._encoder = Encoder(Tokenizer.from_file(str(folder / "tokenizer.json")))
        self._leanings = load_arrays(folder / "leanings.npz")["hundredths"] / 100
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # Work is spread by process instead.
        self._session = onnxruntime.InferenceSession(
            folder / "network.onnx", options, providers=["CPUExecutionProvider"]
        )

    def leanings(self, words: Sequence[str]) -> Floats:
        """Return the network's score for each word alone, from -1 (negative) to 1 (positive)."""
        leanings: Floats = self._leanings[self._encoder.pieces(words)[:, 0]]
        return leanings

    def read(self, document: Document, sentences: Sequence[Span]) -> Reading:
        encoding = self._encoder.encode(document, sentences)
        runs = [self._session.run(None, run._asdict()) for run in _runs(encoding)]
        opinions, focus, sides, people, shares, polar = map(np.concatenate, zip(*runs, strict=True))
        words = encoding.pieces[:, 0].copy()
        return Reading(
            sentences,
            np.fromiter(chain.from_iterable(starmap(range, sentences)), np.int64, len(words)),
            words,
            self._leanings[words],
            opinions,
            focus,
            sides,
            people,
            shares / len(runs),
            float(polar.max()),
        )


def _runs(encoding: Encoding) -> list[Encoding]:
    """Split a long input for the network into pieces of similar length, at ends of sentences."""
    words, count = len(encoding.sentences), len(encoding.sentences) // LONGEST_RUN + 1
    firsts = [encoding.sentences[words * run // count] for run in range(count)]
    return list(map(encoding.cut, firsts, [*firsts[1:], encoding.sentences[-1] + 1]))
