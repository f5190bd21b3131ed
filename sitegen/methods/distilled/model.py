"""Verdicts on whole texts and on clauses, with the words that drove them."""

from collections.abc import Iterable, Sequence
from functools import cache
from math import log, tanh
from typing import NamedTuple

import numpy as np

from sitegen.arrays import Arrays, load_arrays, unpack_words
from sitegen.methods.distilled.cues import strongest_cues
from sitegen.methods.distilled.network import Floats, Ids, Network, Reading
from sitegen.methods.distilled.ngrams import NEGATIONS, NgramModel
from sitegen.methods.distilled.vocabulary import UNKNOWN, Vocabulary
from sitegen.model import Cue, Verdict
from sitegen.resources import DATA
from sitegen.text import Document

SHORT, LONG = 25, 120  # tokens: between these, the blend moves from one set of weights to the other
COMMON_WORDS = 5000
OPINION_WORD = 55  # of 100: how polar a word must be on its own


class Doubt(NamedTuple):
    """Evidence weaker than this is neutral."""

    polar: float
    log_odds: float


TEXT_DOUBT = Doubt(polar=0.3, log_odds=0.02)
CLAUSE_DOUBT = Doubt(polar=0.3, log_odds=0.2)


class Passage(NamedTuple):
    document: Document
    first: int
    ids: Ids


class Evidence(NamedTuple):
    """What the two models make of a text. Shares are by token, and add up to log-odds."""

    tokens: Ids
    ngrams: Floats
    network: Floats
    polar: float  # of the most polar sentence


class Distilled:
    def __init__(self, stored: Arrays | None = None) -> None:
        stored = stored or _shipped()
        words, foreign, shared = (unpack_words(stored[k]) for k in ("words", "foreign", "shared"))
        self.vocabulary = Vocabulary(words, foreign, shared)
        self.common_words = words[:COMMON_WORDS]
        self._network = Network(stored)
        self._ngrams = NgramModel(stored, self.vocabulary)
        self._blend = stored[
            "blend"
        ]  # (short text, long text, clause) × (n-grams, network, constant)
        self._judging = np.abs(stored["prior"]) >= OPINION_WORD
        self._judging[self.vocabulary.ids([*NEGATIONS, "too", "better", "more"])] = True

    def scores(self, documents: Sequence[Document]) -> list[float]:
        return [verdict.score for verdict in self.verdicts(documents)]

    def cues(self, document: Document) -> list[Cue]:
        return list(self.verdicts([document])[0].cues)

    def verdicts(self, documents: Sequence[Document]) -> list[Verdict]:
        """A score is 2p − 1, where p is the calibrated probability that the text is positive."""
        verdicts = []
        for document, evidence in zip(documents, self.evidence(documents), strict=True):
            if evidence is None:
                verdicts.append(Verdict(0.0))
                continue
            length = min(1, max(0, log(len(evidence.tokens) / SHORT) / log(LONG / SHORT)))
            ngrams, network, constant = (1 - length) * self._blend[0] + length * self._blend[1]
            shares = ngrams * evidence.ngrams + network * evidence.network
            score = _score(shares.sum() + constant, evidence.polar, TEXT_DOUBT)
            cues = strongest_cues(document, evidence.tokens, shares) if score else ()
            verdicts.append(Verdict(score, cues))
        return verdicts

    def evidence(self, documents: Sequence[Document]) -> list[Evidence | None]:
        """A sentence counts once however often it is repeated, and plot summary for little."""
        texts = [self._distinct_sentences(document) for document in documents]
        readings = iter(self.read([sentence for text in texts for sentence in text]))
        return [
            self._weigh(text, [next(readings) for _ in text]) if text else None for text in texts
        ]

    def read(self, passages: Sequence[Passage]) -> list[Reading]:
        return self._network.read([passage.ids for passage in passages])

    def judge(self, clause: Passage, reading: Reading) -> tuple[float, tuple[Cue, ...]]:
        """The score of one clause, and its cues."""
        log_odds = reading.log_odds * float(self._blend[2, 1])
        tokens = np.arange(clause.first, clause.first + len(clause.ids), dtype=np.int32)
        score = _score(log_odds, reading.polar, CLAUSE_DOUBT)
        return score, strongest_cues(clause.document, tokens, reading.shares) if score else ()

    def ids(self, document: Document, unread: Iterable[tuple[int, int]] = ()) -> Ids:
        """Word ids, with some runs of tokens blanked: "Bad Santa" is a title, not an opinion."""
        ids = self.vocabulary.ids(document.words)
        for first, end in unread:
            ids[first:end] = UNKNOWN
        return ids

    def opinion_words(self, ids: Ids) -> set[int]:
        """The positions of the words that judge even on their own."""
        return set(np.flatnonzero(self._judging[ids]).tolist())

    def _distinct_sentences(self, document: Document) -> list[Passage]:
        ids = self.ids(document)
        sentences: dict[bytes, Passage] = {}
        for first, end in document.sentences if ids.any() else []:
            sentences.setdefault(ids[first:end].tobytes(), Passage(document, first, ids[first:end]))
        return list(sentences.values())

    def _weigh(self, sentences: list[Passage], readings: list[Reading]) -> Evidence:
        weights = [reading.polar * (0.15 + reading.subjective) for reading in readings]
        scale = (max(weights) * sum(weights)) ** -0.5
        pairs = zip(weights, readings, strict=True)
        return Evidence(
            np.concatenate([np.arange(s.first, s.first + len(s.ids)) for s in sentences]),
            self._ngrams.shares([sentence.ids for sentence in sentences]),
            np.concatenate([scale * weight * reading.shares for weight, reading in pairs]),
            max(reading.polar for reading in readings),
        )


@cache
def _shipped() -> Arrays:
    return load_arrays(DATA / "distilled.npz")


def _score(log_odds: float, polar: float, doubt: Doubt) -> float:
    weak = polar < doubt.polar or abs(log_odds) < doubt.log_odds
    return 0.0 if weak else round(tanh(log_odds / 2), 3)
