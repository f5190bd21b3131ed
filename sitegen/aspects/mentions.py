"""The two profilers: score each clause that is about an aspect."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from sitegen.aspects.candidates import STAND_INS, Candidate, CandidateFinder
from sitegen.aspects.matrix import Kind, Matrix
from sitegen.aspects.targets import Target
from sitegen.methods.distilled import Distilled, Judgement
from sitegen.methods.swn import SentiWordNet
from sitegen.model import DISTILLED, PAPER, Credits, Cue, Mention, Polarity, Verdict
from sitegen.text import Document

# Chosen on development sentences. A hint, a name or a pronoun needs surer signs than a term.
LEAST_SUBJECTIVE = {Kind.TERM: 0.25, Kind.HINT: 0.5}
LEAST_POLAR_HINT = 0.55
LEAST_POLAR_PLAIN = 0.6  # to take a side with no word of opinion: not "the music is by her son"


class MentionFinder:
    def __init__(
        self, matrix: Matrix, model: Distilled, paper: SentiWordNet, words: Mapping[str, Polarity]
    ) -> None:
        self._candidates = CandidateFinder(matrix, model)
        self._model, self._paper = model, paper
        self._stand_ins = {word: STAND_INS[polarity] for word, polarity in words.items()}

    def find(
        self, documents: Sequence[Document], credits: Sequence[Credits]
    ) -> list[tuple[Mention, ...]]:
        candidates = [
            (number, candidate)
            for number, document in enumerate(documents)
            for candidate in self._candidates.find(self._overridden(document), credits[number])
        ]
        to_judge = [(c.passage, c.context) for _, c in candidates if c.judged]
        judgements = iter(self._model.judge(to_judge))
        mentions: list[list[Mention]] = [[] for _ in documents]
        for number, candidate in candidates:
            judgement = next(judgements) if candidate.judged else None
            mentions[number] += self._score(documents[number], candidate, judgement)
        return list(map(tuple, mentions))

    def _overridden(self, document: Document) -> Document:
        """Put a word of known polarity in place of each that the curator overrides."""
        if not self._stand_ins or self._stand_ins.keys().isdisjoint(document.words):
            return document
        pairs = zip(document.words, document.tags, strict=True)
        return replace(
            document,
            words=[self._stand_ins.get(word, word) for word in document.words],
            tags=["JJ" if word in self._stand_ins else tag for word, tag in pairs],
        )

    def _score(
        self, original: Document, candidate: Candidate, judgement: Judgement | None
    ) -> Iterator[Mention]:
        document, (first, end) = candidate.passage.document, candidate.clause
        corrected = document.words[first:end] != original.words[first:end]
        verdicts: dict[str, dict[str, Verdict]] = {}
        if judgement and (judged := [t for t in candidate.judged if _is_opinion(t, judgement)]):
            is_fact = not candidate.judges and judgement.polar < LEAST_POLAR_PLAIN
            score, cues = (0.0, ()) if is_fact else (judgement.score, judgement.cues)
            verdict = Verdict(score, cues, corrected)
            verdicts = {target.aspect: {DISTILLED: verdict} for target in judged}
        if candidate.named:
            phrases = list(self._paper.phrases(document, first, end))
            score = round(max(-1.0, min(1.0, sum(weight for *_, weight in phrases))), 3)
            cues = tuple(Cue(*document.span(i, j), round(weight, 3)) for i, j, weight in phrases)
            for target in candidate.named:
                verdicts.setdefault(target.aspect, {})[PAPER] = Verdict(score, cues, corrected)
        spans = document.span(first, end), document.span(*candidate.sentence)
        return (Mention(aspect, *spans, found) for aspect, found in verdicts.items())


def _is_opinion(target: Target, judgement: Judgement) -> bool:
    polar_enough = target.kind is Kind.TERM or judgement.polar >= LEAST_POLAR_HINT
    return polar_enough and judgement.subjective >= LEAST_SUBJECTIVE[target.kind]
