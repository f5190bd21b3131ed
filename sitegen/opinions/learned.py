"""The default profiler, which finds opinions with the neural network.

A site may add aspects, or words for aspects, that the network was not trained on. For those, a
search for the words finds the clause, and the network says whether it is positive or negative.
"""

from collections.abc import Iterator
from math import exp

import numpy as np

from sitegen.methods.distilled import Distilled
from sitegen.methods.distilled.calibration import counted, group_of
from sitegen.methods.distilled.cues import find_cues
from sitegen.methods.distilled.network import ASPECTS
from sitegen.model import Verdict
from sitegen.opinions.base import ClauseOpinion
from sitegen.opinions.evidence import Evidence
from sitegen.opinions.outline import Outline
from sitegen.opinions.people import judged_people, with_people
from sitegen.site.matrix import HINT, OTHER_SENSE, TERM, Matrix
from sitegen.text import Span

# If a sentence is this likely to take the other side too, its clause is chosen by side alone.
LEAST_OTHER_SIDE = 0.2
# For a clause that a term found. A hint is vaguer than a term, so it needs a clearer opinion.
LEAST_POLAR_TERM, LEAST_POLAR_HINT = 0.25, 0.75
UNSURE, CONTEXT_WEIGHT = 1.5, 0.5  # below these log-odds, a clause heeds its sentence


class LearnedProfiler:
    def __init__(self, model: Distilled, matrix: Matrix) -> None:
        self._model, self._words, self._catch_all = model, matrix.words, matrix.catch_all
        self._learned = {term.aspect for term in matrix.entries if term.learned}
        self._has_own_terms = matrix.catch_all or not all(t.learned for t in matrix.entries)

    def opinions(self, outline: Outline) -> list[ClauseOpinion]:
        outline = outline.overridden(self._words)
        found = self._by_network(outline) if self._learned else []
        if self._has_own_terms:
            found = [opinion for opinion in found if not _is_overruled(opinion, outline)]
            known = {(opinion.aspect, opinion.sentence) for opinion in found}
            found += [o for o in self._by_terms(outline) if (o.aspect, o.sentence) not in known]
        return [
            opinion._replace(verdict=Verdict(0.0))
            if outline.is_neutralised(opinion.clause)
            else opinion
            for opinion in found
        ]

    def _by_network(self, outline: Outline) -> list[ClauseOpinion]:
        """Return the opinions that the network is sure enough of.

        If one clause both praises and faults an aspect, its opinion takes no side.
        """
        reading, calibration = self._model.read(outline.document), self._model.calibration
        group = group_of(outline.document.language, len(reading.words))
        confidences = calibration.confidences(reading.sides_of_aspects, group)
        accepted = counted(confidences, calibration.thresholds[group])
        opinions: dict[tuple[Span, str], ClauseOpinion] = {}
        for number, column, side in np.argwhere(accepted).tolist():
            if (aspect := ASPECTS[column]) in self._learned:
                both = confidences[number, column].tolist()
                sign, confidence = (1, -1)[side], round(both[side], 3)
                evidence = Evidence(reading, number, column, sign)
                clause = evidence.clause(outline, by_side_alone=min(both) >= LEAST_OTHER_SIDE)
                cues = evidence.cues(outline.document, clause)
                verdict = Verdict(sign * confidence, cues, confidence=confidence)
                verdict = Verdict(0.0) if (clause, aspect) in opinions else verdict
                opinions[clause, aspect] = ClauseOpinion(aspect, clause, evidence.sentence, verdict)
        judged = judged_people(outline.document, reading, calibration.least_person)
        judged = [one for one in judged if one.aspect in self._learned]
        return with_people([*opinions.values()], judged, outline, reading)

    def _by_terms(self, outline: Outline) -> Iterator[ClauseOpinion]:
        for sentence in outline.document.sentences:
            for aspect, clause in outline.named_clauses(sentence, lambda term: not term.learned):
                kinds = [m.term.kind for m in outline.matches(*clause) if m.term.aspect == aspect]
                is_hint = HINT in kinds and TERM not in kinds and aspect != self._catch_all
                verdict = self._side(outline, clause, sentence, is_hint)
                if verdict.score or not is_hint:
                    yield ClauseOpinion(aspect, clause, sentence, verdict)

    def _side(self, outline: Outline, clause: Span, sentence: Span, is_hint: bool) -> Verdict:
        document = outline.document
        reading = self._model.network.read(document, [clause])
        if reading.polar < (LEAST_POLAR_HINT if is_hint else LEAST_POLAR_TERM):
            return Verdict(0.0)
        log_odds = reading.log_odds
        if abs(log_odds) < UNSURE and outline.has_no_contrast(sentence):
            log_odds += CONTEXT_WEIGHT * self._model.network.read(document, [sentence]).log_odds
        cues = find_cues(document, reading.tokens, reading.shares, reading.leanings)
        confidence = round(1 / (1 + exp(-abs(log_odds))), 3)
        return Verdict(confidence if log_odds > 0 else -confidence, cues, confidence=confidence)


def _is_overruled(opinion: ClauseOpinion, outline: Outline) -> bool:
    """Whether the site's aspects.toml contradicts the aspect that the network gave an opinion.

    It does if the clause has a phrase that the file lists under another aspect, or lists as one to
    ignore, and no phrase that names the opinion's aspect.
    """
    terms = [match.term for match in outline.matches(*opinion.clause)]
    if any(term.aspect == opinion.aspect and term.kind is not OTHER_SENSE for term in terms):
        return False
    own = [term for term in terms if not term.learned]
    return any(term.kind is TERM or term.aspect == opinion.aspect for term in own)
