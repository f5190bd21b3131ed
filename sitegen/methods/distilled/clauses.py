"""Verdicts on clauses, by the network alone."""

from collections.abc import Sequence

import numpy as np
from msgspec import Struct

from sitegen.methods.distilled.cues import Shares
from sitegen.methods.distilled.model import Distilled, Doubt
from sitegen.methods.distilled.network import Readings
from sitegen.methods.distilled.ngrams import NEGATIONS
from sitegen.methods.distilled.runs import Floats, Ids, join
from sitegen.text import Document
from sitegen.text.glossary import Flags

OPINION_WORD = 55  # of 100: how polar a word must be on its own
UNSURE = 1.5  # a clause's log-odds
CONTEXT_WEIGHT = 0.35
CLAUSE_DOUBT = Doubt(polar=0.2, log_odds=0.1)


class Passage(Struct, frozen=True):
    document: Document
    first: int
    ids: Ids


class Judgement(Struct, frozen=True):
    score: float
    polar: float
    subjective: float
    shares: Shares


class ClauseJudge:
    def __init__(self, model: Distilled) -> None:
        self.vocabulary = model.vocabulary
        self._network = model.network
        self._calibration = model.blend.network_alone[1]
        self._judging: Flags = np.abs(model.priors) >= OPINION_WORD
        self._judging[self.vocabulary.ids([*NEGATIONS, "too", "better", "more"])] = True

    def is_opinion(self, ids: Ids) -> Flags:
        """Whether each word judges even on its own."""
        return self._judging.take(ids)

    def judge(
        self, clauses: Sequence[Passage], contexts: Sequence[Passage | None]
    ) -> list[Judgement]:
        """A clause that is unsure heeds its sentence too, where that is given."""
        readings, by_clause = self._read(clauses)
        shares = [Shares(c.document, c.first, by_clause[n]) for n, c in enumerate(clauses)]
        unsure = np.flatnonzero(np.abs(readings.log_odds) < UNSURE).tolist()
        heeded = {n: sentence for n in unsure if (sentence := contexts[n])}
        wider, by_sentence = self._read([*heeded.values()])
        readings.log_odds[[*heeded]] += CONTEXT_WEIGHT * wider.log_odds
        for (n, sentence), values in zip(heeded.items(), by_sentence, strict=True):
            values *= CONTEXT_WEIGHT
            values[clauses[n].first - sentence.first :][: len(by_clause[n])] += by_clause[n]
            shares[n] = Shares(sentence.document, sentence.first, values)
        scores = CLAUSE_DOUBT.scores(self._calibration * readings.log_odds, readings.polar)
        return [
            *map(Judgement, scores, readings.polar.tolist(), readings.subjective.tolist(), shares)
        ]

    def _read(self, passages: Sequence[Passage]) -> tuple[Readings, list[Floats]]:
        ids, runs = join([passage.ids for passage in passages])
        readings = self._network.read(ids, runs)
        return readings, runs.split(readings.shares)
