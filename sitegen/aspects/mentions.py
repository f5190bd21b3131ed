"""The two profilers: find each aspect's clause in a text, and score it."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from sitegen.aspects import opinions
from sitegen.aspects.matrix import Kind, Matrix
from sitegen.aspects.targets import Target, TargetFinder
from sitegen.methods.distilled import Distilled, Passage
from sitegen.methods.distilled.network import Reading
from sitegen.methods.swn import SentiWordNet
from sitegen.model import DISTILLED, OVERALL, PAPER, Credits, Cue, Mention, Polarity, Verdict
from sitegen.text import Document
from sitegen.text.clauses import Clause, split_clauses

# Chosen on development sentences. A hint, a name or a pronoun needs surer signs than a term.
LEAST_SUBJECTIVE = {Kind.TERM: 0.25, Kind.HINT: 0.6}
LEAST_POLAR_HINT = 0.7
_STAND_INS = {"positive": "excellent", "negative": "terrible", "neutral": "that"}


class _Candidate(NamedTuple):
    text: int  # which of the batch
    sentence: tuple[int, int]
    clause: Clause
    named: list[Target]  # what the paper's profiler counts
    judged: list[Target]  # what ours may
    passage: Passage  # what ours reads


class MentionFinder:
    def __init__(
        self, matrix: Matrix, model: Distilled, paper: SentiWordNet, words: Mapping[str, Polarity]
    ) -> None:
        self._targets = TargetFinder(matrix, model.common_words)
        self._has_overall = any(aspect.id == OVERALL for aspect in matrix.aspects)
        self._model, self._paper = model, paper
        self._stand_ins = {word: _STAND_INS[polarity] for word, polarity in words.items()}

    def find(
        self, documents: Sequence[Document], credits: Sequence[Credits]
    ) -> list[tuple[Mention, ...]]:
        candidates = [
            candidate
            for number, document in enumerate(documents)
            for candidate in self._candidates(number, self._overridden(document), credits[number])
        ]
        readings = iter(self._model.read([c.passage for c in candidates if c.judged]))
        mentions: list[list[Mention]] = [[] for _ in documents]
        for candidate in candidates:
            reading = next(readings) if candidate.judged else None
            mentions[candidate.text] += self._score(documents[candidate.text], candidate, reading)
        return list(map(tuple, mentions))

    def _overridden(self, document: Document) -> Document:
        """Put a word of known polarity in place of each that the curator overrides."""
        if self._stand_ins.keys().isdisjoint(document.words):
            return document
        pairs = zip(document.words, document.tags, strict=True)
        return replace(
            document,
            words=[self._stand_ins.get(word, word) for word in document.words],
            tags=["JJ" if word in self._stand_ins else tag for word, tag in pairs],
        )

    def _candidates(
        self, number: int, document: Document, credits: Credits
    ) -> Iterator[_Candidate]:
        targets = self._targets.find(document, credits)
        firsts = [target.first for target in targets]
        topics = {i: target.aspect for target in targets for i in range(target.first, target.end)}
        ids = self._model.ids(document, unread=[t[:2] for t in targets if t.proper])
        judging = self._model.opinion_words(ids)
        quoted = opinions.quoted_tokens(document)
        last_topic = OVERALL  # what an "it" would refer to
        for sentence in document.sentences:
            first, end = sentence
            named = bisect_left(firsts, first) < bisect_left(firsts, end)
            if not named and not {"it", "this"}.intersection(document.words[first:end]):
                last_topic = OVERALL
                continue
            for clause in split_clauses(document, first, end, topics, judging):
                inside = targets[
                    bisect_left(firsts, clause.first) : bisect_left(firsts, clause.end)
                ]
                own = [target for target in inside if target.first not in quoted]
                if not inside and self._has_overall and clause.first not in quoted:
                    pronoun = opinions.pronoun_target(document, clause, last_topic)
                    own = [pronoun] if pronoun else []
                judged = opinions.judged_targets(document, clause, own, judging) if own else []
                if inside or judged:
                    stop = opinions.opinion_end(document, clause, judged[-1]) if judged else 0
                    passage = Passage(document, clause.first, ids[clause.first : stop])
                    terms = [t for t in inside if t.kind is Kind.TERM and not t.proper]
                    yield _Candidate(number, sentence, clause, terms, judged, passage)
            last_topic = targets[bisect_left(firsts, end) - 1].aspect if named else last_topic

    def _score(
        self, original: Document, candidate: _Candidate, reading: Reading | None
    ) -> Iterator[Mention]:
        document, first, end = (
            candidate.passage.document,
            candidate.clause.first,
            candidate.clause.end,
        )
        corrected = document.words[first:end] != original.words[first:end]
        verdicts: dict[str, dict[str, Verdict]] = {}
        if reading and (judged := [t for t in candidate.judged if _is_opinion(t, reading)]):
            score, cues = self._model.judge(candidate.passage, reading)
            for target in judged:
                verdicts[target.aspect] = {DISTILLED: Verdict(score, cues, corrected)}
        if candidate.named:
            phrases = list(self._paper.phrases(document, first, end))
            score = round(max(-1.0, min(1.0, sum(weight for *_, weight in phrases))), 3)
            cues = tuple(Cue(*document.span(i, j), round(weight, 3)) for i, j, weight in phrases)
            for target in candidate.named:
                verdicts.setdefault(target.aspect, {})[PAPER] = Verdict(score, cues, corrected)
        spans = document.span(first, end), document.span(*candidate.sentence)
        return (Mention(aspect, *spans, found) for aspect, found in verdicts.items())


def _is_opinion(target: Target, reading: Reading) -> bool:
    polar_enough = target.kind is Kind.TERM or reading.polar >= LEAST_POLAR_HINT
    return polar_enough and reading.subjective >= LEAST_SUBJECTIVE[target.kind]
