"""Verdicts on whole texts and on clauses, with the words that drove them."""

from collections.abc import Sequence
from functools import cache
from itertools import chain
from math import log, tanh
from typing import NamedTuple

import numpy as np

from sitegen.arrays import Arrays, load_arrays, unpack_words
from sitegen.methods.distilled.cues import strongest_cues
from sitegen.methods.distilled.network import Floats, Ids, Network, Reading
from sitegen.methods.distilled.ngrams import NEGATIONS, NgramModel
from sitegen.methods.distilled.vocabulary import Vocabulary
from sitegen.model import Cue, Verdict
from sitegen.resources import DATA
from sitegen.text import Document

SHORT, LONG = 25, 120  # tokens: between these, the blend moves from one set of weights to the other
COMMON_WORDS = 5000
OPINION_WORD = 55  # of 100: how polar a word must be on its own
SURE = 0.5  # the n-grams' margin, about 93%
UNSURE = 1.5  # a clause's log-odds
CONTEXT_WEIGHT = 0.35


class Doubt(NamedTuple):
    """Evidence weaker than this is neutral."""

    polar: float
    log_odds: float


TEXT_DOUBT = Doubt(polar=0.3, log_odds=0.01)
CLAUSE_DOUBT = Doubt(polar=0.2, log_odds=0.1)


class Passage(NamedTuple):
    document: Document
    first: int
    ids: Ids

    @property
    def tokens(self) -> range:
        return range(self.first, self.first + len(self.ids))


class Judgement(NamedTuple):
    score: float
    cues: tuple[Cue, ...]
    polar: float
    subjective: float


class Evidence(NamedTuple):
    """What the two models make of a text. Shares are by token, and add up to log-odds."""

    tokens: list[int]
    ngrams: Floats
    network: Floats | None = None
    polar: float = 1.0  # of the most polar sentence


class Distilled:
    def __init__(self, stored: Arrays | None = None) -> None:
        stored = stored or _shipped()
        words, foreign, shared = (unpack_words(stored[k]) for k in ("words", "foreign", "shared"))
        self.vocabulary = Vocabulary(words, foreign, shared)
        self.common_words = words[:COMMON_WORDS]
        self._network = Network(stored)
        self._ngrams = NgramModel(stored, self.vocabulary)
        # Each weighs the n-grams, the network and a constant.
        self._short, self._long, self._network_alone, self._ngrams_alone = stored["blend"].tolist()
        self._judging = np.abs(stored["prior"]) >= OPINION_WORD
        self._judging[self.vocabulary.ids([*NEGATIONS, "too", "better", "more"])] = True

    def scores(self, documents: Sequence[Document]) -> list[float]:
        return [verdict.score for verdict in self.verdicts(documents)]

    def cues(self, document: Document) -> list[Cue]:
        return list(self.verdicts([document])[0].cues)

    def verdicts(self, documents: Sequence[Document]) -> list[Verdict]:
        """A score is 2p − 1, where p is the calibrated probability that the text is positive."""
        return [
            self._verdict(document, evidence)
            for document, evidence in zip(documents, self.evidence(documents), strict=True)
        ]

    def evidence(self, documents: Sequence[Document], sure: float = SURE) -> list[Evidence | None]:
        """A sentence counts once however often it is repeated.

        The network is the slow half, so it skips long texts that the n-grams are sure of.
        """
        texts = [self._distinct_sentences(document) for document in documents]
        found = [self._by_ngrams(sentences) if sentences else None for sentences in texts]
        doubtful = {
            number: first_look
            for number, first_look in enumerate(found)
            if first_look and (len(first_look.tokens) < LONG or abs(first_look.ngrams.sum()) < sure)
        }
        readings = iter(self._read([sentence for number in doubtful for sentence in texts[number]]))
        for number, first_look in doubtful.items():
            found[number] = _with_network(first_look, [next(readings) for _ in texts[number]])
        return found

    def judge(self, clauses: Sequence[tuple[Passage, Passage | None]]) -> list[Judgement]:
        """Judge clauses. One that is unsure heeds its sentence too, where that is given."""
        readings = self._read([clause for clause, _ in clauses])
        unsure = {
            number: sentence
            for number, (_, sentence) in enumerate(clauses)
            if sentence and abs(readings[number].log_odds) < UNSURE
        }
        contexts = dict(zip(unsure, self._read(list(unsure.values())), strict=True))
        judgements = []
        for number, ((clause, _), reading) in enumerate(zip(clauses, readings, strict=True)):
            passage, shares = unsure.get(number, clause), reading.shares
            if number in contexts:
                shares = CONTEXT_WEIGHT * contexts[number].shares
                shares[clause.first - passage.first :][: len(clause.ids)] += reading.shares
            by_token = shares.tolist()
            score = _score(sum(by_token) * self._network_alone[1], reading.polar, CLAUSE_DOUBT)
            cues = strongest_cues(passage.document, passage.tokens, by_token) if score else ()
            judgements.append(Judgement(score, cues, reading.polar, reading.subjective))
        return judgements

    def opinion_words(self, ids: Ids) -> set[int]:
        """The positions of the words that judge even on their own."""
        return set(np.flatnonzero(self._judging[ids]).tolist())

    def _read(self, passages: Sequence[Passage]) -> list[Reading]:
        return self._network.read([passage.ids for passage in passages])

    def _distinct_sentences(self, document: Document) -> list[Passage]:
        ids = self.vocabulary.ids(document.words)
        sentences: dict[bytes, Passage] = {}
        for first, end in document.sentences if any(map(str.isalpha, document.words)) else []:
            sentences.setdefault(ids[first:end].tobytes(), Passage(document, first, ids[first:end]))
        return list(sentences.values())

    def _by_ngrams(self, sentences: list[Passage]) -> Evidence:
        tokens = list(chain.from_iterable(sentence.tokens for sentence in sentences))
        return Evidence(tokens, self._ngrams.shares([sentence.ids for sentence in sentences]))

    def _verdict(self, document: Document, evidence: Evidence | None) -> Verdict:
        if evidence is None:
            return Verdict(0.0)
        if evidence.network is None:
            ngrams, _, constant = self._ngrams_alone
            shares = ngrams * evidence.ngrams
        else:
            length = min(1, max(0, log(len(evidence.tokens) / SHORT) / log(LONG / SHORT)))
            ngrams, network, constant = (
                short + length * (long - short)
                for short, long in zip(self._short, self._long, strict=True)
            )
            shares = ngrams * evidence.ngrams + network * evidence.network
        score = _score(shares.sum() + constant, evidence.polar, TEXT_DOUBT)
        return Verdict(
            score, strongest_cues(document, evidence.tokens, shares.tolist()) if score else ()
        )


def _with_network(evidence: Evidence, readings: list[Reading]) -> Evidence:
    """Plot summary, and sentences that take no side, count for little."""
    weights = [reading.polar * (0.15 + reading.subjective) for reading in readings]
    scale = (max(weights) * sum(weights)) ** -0.5
    shares = [scale * weight * r.shares for weight, r in zip(weights, readings, strict=True)]
    return evidence._replace(network=np.concatenate(shares), polar=max(r.polar for r in readings))


@cache
def _shipped() -> Arrays:
    return load_arrays(DATA / "distilled.npz")


def _score(log_odds: float, polar: float, doubt: Doubt) -> float:
    weak = polar < doubt.polar or abs(log_odds) < doubt.log_odds
    return 0.0 if weak else round(tanh(log_odds / 2), 3)
