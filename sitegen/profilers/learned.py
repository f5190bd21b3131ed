"""The default profiler. The network finds the opinions on the aspects that it was taught.

For any other aspect or term of a site, the term finds the clause and the network gives its side.
"""

from collections.abc import Iterator
from math import exp

import numpy as np

from sitegen.methods.distilled import Distilled
from sitegen.methods.distilled.cues import deciding_shares, strongest_cues
from sitegen.methods.distilled.network import ASPECTS, Floats, Reading
from sitegen.model import Verdict
from sitegen.profilers.base import Opinion
from sitegen.profilers.outline import Outline
from sitegen.site.matrix import HINT, OTHER_SENSE, TERM, Matrix
from sitegen.text import Span

# Chosen on development reviews, where a wrong voice costs more than a missed one.
LEAST_CONFIDENCE = 0.55
LEAST_OTHER_SIDE = 0.2  # from here, a clause is chosen by its side alone, to leave the other out
COVERED = 0.85  # the share of an opinion's attention that its clause must hold
CLAUSE_REACH = 5  # words: the network gathers an opinion on its topic, from this far around
# For a clause that a term found. A hint is vaguer than a term, so it needs a clearer opinion.
LEAST_POLAR_TERM, LEAST_POLAR_HINT = 0.25, 0.75
UNSURE, CONTEXT_WEIGHT = 1.5, 0.5  # below these log-odds, a clause heeds its sentence


class LearnedProfiler:
    def __init__(self, model: Distilled, matrix: Matrix) -> None:
        self._model, self._words, self._catch_all = model, matrix.words, matrix.catch_all
        self._learned = {term.aspect for term in matrix.entries if term.learned}
        self._has_own_terms = matrix.catch_all or not all(t.learned for t in matrix.entries)

    def opinions(self, outline: Outline) -> list[Opinion]:
        outline = outline.overridden(self._words)
        found = [*self._by_network(outline)] if self._learned else []
        if not self._has_own_terms:
            return found
        found = [opinion for opinion in found if not _is_overruled(opinion, outline)]
        known = {(opinion.aspect, opinion.sentence) for opinion in found}
        return found + [o for o in self._by_terms(outline) if (o.aspect, o.sentence) not in known]

    def _by_network(self, outline: Outline) -> Iterator[Opinion]:
        reading = self._model.read(outline.document)
        confidences = reading.opinions[..., 1:3] + reading.opinions[..., 3:]
        sure = confidences >= LEAST_CONFIDENCE
        for number, column in np.argwhere(sure.any(axis=2)).tolist():
            if ASPECTS[column] in self._learned:
                praise, fault = confidences[number, column].tolist()
                yield from _placed(outline, reading, number, column, praise, fault)

    def _by_terms(self, outline: Outline) -> Iterator[Opinion]:
        for sentence in outline.document.sentences:
            for aspect, clause in outline.named_clauses(sentence, lambda term: not term.learned):
                kinds = [m.term.kind for m in outline.matches(*clause) if m.term.aspect == aspect]
                is_hint = HINT in kinds and TERM not in kinds and aspect != self._catch_all
                verdict = self._side(outline, clause, sentence, is_hint)
                if verdict.score or not is_hint:
                    yield Opinion(aspect, clause, sentence, verdict)

    def _side(self, outline: Outline, clause: Span, sentence: Span, is_hint: bool) -> Verdict:
        document = outline.document
        reading = self._model.network.read(document, [clause])
        if reading.polar < (LEAST_POLAR_HINT if is_hint else LEAST_POLAR_TERM):
            return Verdict(0.0)
        log_odds = reading.log_odds
        if abs(log_odds) < UNSURE and outline.is_of_one_mind(sentence):
            log_odds += CONTEXT_WEIGHT * self._model.network.read(document, [sentence]).log_odds
        shares = deciding_shares(reading.shares, reading.leanings)
        cues = strongest_cues(document, reading.tokens, shares)
        confidence = round(1 / (1 + exp(-abs(log_odds))), 3)
        return Verdict(confidence if log_odds > 0 else -confidence, cues, confidence=confidence)


def _placed(
    outline: Outline, reading: Reading, number: int, column: int, praise: float, fault: float
) -> list[Opinion]:
    """Give a sentence's opinion its clause and its words. Two sides in one clause cancel out."""
    sentence = reading.sentences[number]
    rows = slice(*np.searchsorted(reading.tokens, sentence))
    focus, sides = reading.focus[rows, column], reading.sides[rows, column]
    opinions: dict[Span, Opinion] = {}
    is_torn = min(praise, fault) >= LEAST_OTHER_SIDE
    for sign, probability in ((1, praise), (-1, fault)):
        if probability >= LEAST_CONFIDENCE:
            confidence = round(probability, 3)
            toward = (sign * sides).clip(0)
            weights = toward if is_torn else focus + toward / (toward.sum() or 1)
            in_whole = sign * reading.shares[rows] / (np.abs(reading.shares[rows]).max() or 1)
            first, end = clause = _clause_holding(outline, sentence, weights)
            inside = slice(first - sentence[0], end - sentence[0])
            pushes = toward[inside] / (toward.max() or 1) + in_whole[inside].clip(0) ** 0.5
            shares = deciding_shares(sign * pushes, reading.leanings[rows][inside], CLAUSE_REACH)
            cues = strongest_cues(outline.document, np.arange(first, end), shares)
            verdict = Verdict(sign * confidence, cues, confidence=confidence)
            verdict = Verdict(0.0) if clause in opinions else verdict
            opinions[clause] = Opinion(ASPECTS[column], clause, sentence, verdict)
    return [*opinions.values()]


def _clause_holding(outline: Outline, sentence: Span, weights: Floats) -> Span:
    """The shortest run of a sentence's clauses that holds most of the weight of its words."""
    clauses, start = outline.clauses(sentence), sentence[0]
    totals = [0.0, *weights.cumsum().tolist()]
    runs = [(one.first, other.end) for n, one in enumerate(clauses) for other in clauses[n:]]
    holding = (
        r for r in runs if totals[r[1] - start] - totals[r[0] - start] >= COVERED * totals[-1]
    )
    return min(holding, key=lambda run: run[1] - run[0], default=sentence)


def _is_overruled(opinion: Opinion, outline: Outline) -> bool:
    """Whether the site has taken the clause's term for another aspect, or said to ignore it."""
    terms = [match.term for match in outline.matches(*opinion.clause)]
    if any(term.aspect == opinion.aspect and term.kind is not OTHER_SENSE for term in terms):
        return False
    own = [term for term in terms if not term.learned]
    return any(term.kind is TERM or term.aspect == opinion.aspect for term in own)
