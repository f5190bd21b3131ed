"""Judge whole texts with the default model, and find the words that affected each verdict."""

from collections.abc import Sequence
from functools import cache
from math import log, tanh
from pathlib import Path
from weakref import WeakKeyDictionary

import numpy as np

from sitegen.methods.distilled.calibration import load_calibration
from sitegen.methods.distilled.cues import find_cues
from sitegen.methods.distilled.network import Floats, Network, Reading
from sitegen.methods.distilled.ngrams import NgramModel
from sitegen.model import Cue, Verdict
from sitegen.support.arrays import load_arrays
from sitegen.support.languages import ENGLISH
from sitegen.support.resources import DATA
from sitegen.text import Document, Span

SHORT, LONG = 25, 150  # words: between these, the blend moves from one set of weights to the other
LEAST_POLAR = 0.2  # below this, a text takes no side


class Distilled:
    def __init__(self, folder: Path = DATA / "distilled") -> None:
        stored = load_arrays(folder / "verdict.npz")
        self.network = Network(folder)
        self._ngrams, self._blend = NgramModel(stored), stored["blend"]
        self.calibration = load_calibration(folder / "calibration.json")
        # The verdict and the opinions come from one reading, kept for as long as its document.
        self._readings: WeakKeyDictionary[Document, Reading] = WeakKeyDictionary()

    def read(self, document: Document) -> Reading:
        """Return the network's output for a non-empty document, skipping repeated sentences."""
        if document not in self._readings:
            distinct: dict[tuple[str, ...], Span] = {}
            for sentence in document.sentences:
                distinct.setdefault(tuple(document.words[slice(*sentence)]), sentence)
            self._readings[document] = self.network.read(document, [*distinct.values()])
        return self._readings[document]

    def verdicts(self, documents: Sequence[Document], explained: bool = False) -> list[Verdict]:
        """Judge each document. A score is 2p − 1, where p is the chance that it is positive."""
        # All are read first, which keeps the network in the processor's cache.
        readings = [self.read(document) if document.words else None for document in documents]
        return [
            self._verdict(document, reading, explained) if reading else Verdict(0.0)
            for document, reading in zip(documents, readings, strict=True)
        ]

    def evidence(self, reading: Reading) -> Floats:
        """Return how much each word adds to a text's score, as an array with a column per word.

        The four rows are the network's values and the n-gram model's values, weighted by how short
        the text is, and then the same two, weighted by how long it is.
        """
        length = min(max(log(len(reading.words) / SHORT) / log(LONG / SHORT), 0), 1)
        network, ngrams = reading.shares, self._ngrams.shares(reading.words)
        short = 1 - length
        return np.array([short * network, short * ngrams, length * network, length * ngrams])

    def _verdict(self, document: Document, reading: Reading, explained: bool) -> Verdict:
        if reading.polar < LEAST_POLAR:
            return Verdict(0.0)
        shares = self._blend[int(document.language != ENGLISH)] @ self.evidence(reading)
        score = round(tanh(shares.sum() / 2), 3)
        cues: tuple[Cue, ...] = ()
        if explained and score:
            cues = find_cues(document, reading.tokens, shares, reading.leanings)
        return Verdict(score, cues, confidence=round((1 + abs(score)) / 2, 3))


@cache
def shipped_model() -> Distilled:
    return Distilled()
