"""Find the clause that holds one of the network's opinions, and the words to mark in it."""

import numpy as np

from sitegen.methods.distilled.cues import find_cues
from sitegen.methods.distilled.network import Reading
from sitegen.model import Cue
from sitegen.opinions.outline import Outline
from sitegen.text import Document, Span

COVERED = 0.85  # the share of an opinion's attention that its clause must hold
REACH = 5  # words: the network gathers an opinion on its topic, from this far around


class Evidence:
    """How much each word of a sentence adds to the praise, or to the fault, of one aspect."""

    def __init__(self, reading: Reading, number: int, column: int, sign: int) -> None:
        self.sentence = first, end = reading.sentences[number]
        row = int(reading.tokens.searchsorted(first))
        rows = slice(row, row + end - first)
        self._sign, self._leanings = sign, reading.leanings[rows]
        self._focus, self._shares = reading.focus[rows, column], reading.shares[rows]
        self._toward = np.maximum(sign * reading.sides[rows, column], 0)

    def clause(self, outline: Outline, by_side_alone: bool) -> Span:
        """Return the token span to quote for this opinion: one clause, or several adjacent clauses.

        It is the shortest such span that has most of the weight that the network gave to the words.
        """
        clauses, toward, start = outline.clauses(self.sentence), self._toward, self.sentence[0]
        weights = toward if by_side_alone else self._focus + toward / (toward.sum() or 1)
        totals = [0.0, *weights.cumsum().tolist()]
        holding = [
            (one.first, other.end)
            for number, one in enumerate(clauses)
            for other in clauses[number:]
            if totals[other.end - start] - totals[one.first - start] >= COVERED * totals[-1]
        ]
        return min(holding, key=lambda run: run[1] - run[0], default=self.sentence)

    def cues(self, document: Document, clause: Span) -> tuple[Cue, ...]:
        """Find the words of a clause to highlight: those that add most to its praise or fault."""
        inside = slice(clause[0] - self.sentence[0], clause[1] - self.sentence[0])
        in_aspect = self._toward[inside] / (self._toward.max() or 1)
        in_whole = self._shares[inside] / (self._sign * (np.abs(self._shares).max() or 1))
        pushes = self._sign * (in_aspect + np.sqrt(np.maximum(in_whole, 0)))
        return find_cues(document, np.arange(*clause), pushes, self._leanings[inside], REACH)
