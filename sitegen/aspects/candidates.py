"""The clauses of a text that may be about an aspect, before any is scored."""

from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

from sitegen.aspects import opinions
from sitegen.aspects.matrix import Kind, Matrix
from sitegen.aspects.targets import Target, TargetFinder
from sitegen.methods.distilled import Distilled, Passage
from sitegen.methods.distilled.network import Ids
from sitegen.methods.distilled.vocabulary import UNKNOWN
from sitegen.model import OVERALL, Credits
from sitegen.text import Document, positions
from sitegen.text.clauses import is_of_one_mind, split_clauses

STAND_INS = {"positive": "excellent", "negative": "terrible", "neutral": "that"}
_PRONOUNS = frozenset({"it", "this"})


class Candidate(NamedTuple):
    sentence: tuple[int, int]  # in tokens
    clause: tuple[int, int]
    named: list[Target]  # what the paper's profiler counts
    judged: list[Target]  # what ours may
    passage: Passage  # what ours reads
    judges: bool  # holds a word of opinion
    context: Passage | None = None  # the sentence, unless it sets one thing against another


class CandidateFinder:
    def __init__(self, matrix: Matrix, model: Distilled) -> None:
        self._targets = TargetFinder(matrix, model.common_words)
        self._model = model
        self._has_overall = any(aspect.id == OVERALL for aspect in matrix.aspects)
        self._catch_all = matrix.catch_all
        stand_ins = model.vocabulary.ids([STAND_INS[sign] for sign in matrix.words.values()])
        self._domain_ids = dict(zip(matrix.words, stand_ins.tolist(), strict=True))

    def find(self, document: Document, credits: Credits) -> Iterator[Candidate]:
        targets = self._targets.find(document, credits)
        firsts = [target.first for target in targets]
        topics = {i: target.aspect for target in targets for i in range(target.first, target.end)}
        ids, judging = self._as_read(document, targets)
        quoted = opinions.quoted_tokens(document)

        def between(first: int, end: int) -> list[Target]:
            return targets[bisect_left(firsts, first) : bisect_left(firsts, end)]

        def in_clauses(sentence: tuple[int, int], last_topic: str) -> Iterator[Candidate]:
            clauses = split_clauses(document, *sentence, topics, judging)
            context = None
            if len(clauses) > 1 and is_of_one_mind(document, clauses):
                context = Passage(document, sentence[0], ids[slice(*sentence)])
            for clause in clauses:
                own = inside = between(clause.first, clause.end)
                if not inside and self._has_overall:
                    own = opinions.pronoun_for_the_whole(document, clause, last_topic)
                own = [target for target in own if target.first not in quoted]
                judged = opinions.judged_targets(document, clause, own, judging) if own else []
                named = [target for target in inside if target.kind is Kind.TERM]
                if named or judged:
                    stop = opinions.opinion_end(document, clause, judged[-1]) if judged else 0
                    passage = Passage(document, clause.first, ids[clause.first : stop])
                    yield Candidate(
                        sentence,
                        (clause.first, clause.end),
                        named,
                        judged,
                        passage,
                        clause.judges,
                        context,
                    )

        last_topic = OVERALL  # what an "it" would refer to
        for sentence in document.sentences:
            first, end = sentence
            present = between(first, end)
            if self._catch_all and all(target.aspect == self._catch_all for target in present):
                whole = [Target(first, end, self._catch_all, Kind.TERM)]
                passage = Passage(document, first, ids[first:end])
                yield Candidate(sentence, sentence, whole, whole, passage, judges=True)
            elif _is_worth_splitting(document, sentence, present, judging):
                yield from in_clauses(sentence, last_topic)
            last_topic = present[-1].aspect if present else OVERALL

    def _as_read(self, document: Document, targets: list[Target]) -> tuple[Ids, set[int]]:
        """The word ids that the network is given, and where the words of opinion are."""
        ids = self._model.vocabulary.ids(document.words)
        for at in positions(self._domain_ids, document.words):
            ids[at] = self._domain_ids[document.words[at]]
        for name in (target for target in targets if target.proper):
            ids[name.first : name.end] = UNKNOWN  # "Bad Weather" is a title, not an opinion
        judging = self._model.opinion_words(ids)
        ids[opinions.unread_tokens(document, judging)] = UNKNOWN
        return ids, judging


def _is_worth_splitting(
    document: Document, sentence: tuple[int, int], present: list[Target], judging: set[int]
) -> bool:
    if not all(target.is_vague for target in present):
        return True
    has_topic = bool(present) or not _PRONOUNS.isdisjoint(document.words[slice(*sentence)])
    return has_topic and not judging.isdisjoint(range(*sentence))
