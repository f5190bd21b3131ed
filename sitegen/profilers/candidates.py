"""The clauses of a text that may be about an aspect, before any is scored."""

from bisect import bisect_left

from msgspec import Struct

from sitegen.methods.distilled.clauses import ClauseJudge, Passage
from sitegen.methods.distilled.runs import Ids
from sitegen.methods.distilled.vocabulary import UNKNOWN
from sitegen.model import OVERALL, Credits
from sitegen.profilers import opinions
from sitegen.profilers.targets import Target, TargetFinder
from sitegen.site.matrix import TERM, Matrix
from sitegen.text import Document
from sitegen.text.clauses import Clause, ClauseSplitter

STAND_INS = {"positive": "excellent", "negative": "terrible", "neutral": "that"}
COMMON_WORDS = 5000  # a name made of these may be no name
_PRONOUNS = frozenset({"it", "this"})

Span = tuple[int, int]  # in tokens


class Candidate(Struct, frozen=True):
    sentence: Span
    clause: Span
    named: list[Target]  # what the paper's profiler counts
    judged: list[Target]  # what ours may
    passage: Passage  # what ours reads
    judges: bool  # holds a word of opinion
    context: Passage | None = None  # the sentence, unless it sets one thing against another


class CandidateFinder:
    def __init__(self, matrix: Matrix, judge: ClauseJudge) -> None:
        self._targets = TargetFinder(matrix, judge.vocabulary.words[:COMMON_WORDS])
        self._judge, self._matrix = judge, matrix
        stand_ins = judge.vocabulary.ids([STAND_INS[sign] for sign in matrix.words.values()])
        self._domain_ids = dict(zip(matrix.words, stand_ins.tolist(), strict=True))
        self._domain_words = frozenset(matrix.words)

    def find(self, document: Document, credits: Credits) -> list[Candidate]:
        targets = self._targets.find(document, credits)
        ids, judging = self._as_read(document, targets)
        return _Search(self._matrix, document, targets, ids, judging).candidates()

    def _as_read(self, document: Document, targets: list[Target]) -> tuple[Ids, bytes]:
        """The word ids that the network is given, and whether each is a word of opinion."""
        ids = self._judge.vocabulary.read(document)
        for at in document.coded_words.positions(self._domain_words):
            ids[at] = self._domain_ids[document.words[at]]
        for target in targets:
            if target.proper:
                ids[target.first : target.end] = UNKNOWN  # "Bad Weather" is a title, not an opinion
        judging = self._judge.is_opinion(ids).tobytes()
        for at in opinions.unread_tokens(document, judging):
            ids[at] = UNKNOWN
        return ids, judging


class _Search:
    """Through one document."""

    def __init__(
        self, matrix: Matrix, document: Document, targets: list[Target], ids: Ids, judging: bytes
    ) -> None:
        self._document, self._targets, self._ids, self._judging = document, targets, ids, judging
        self._catch_all = matrix.catch_all
        self._has_overall = any(aspect.id == OVERALL for aspect in matrix.aspects)
        self._firsts = [target.first for target in targets]
        self._pronouns = document.coded_words.among(_PRONOUNS).tobytes()
        self._quoted = opinions.quoted_tokens(document)
        topics = {at: target.aspect for target in targets for at in range(target.first, target.end)}
        self._splitter = ClauseSplitter(document, topics, judging)

    def candidates(self) -> list[Candidate]:
        found: list[Candidate] = []
        last_topic = OVERALL  # what an "it" would refer to
        for sentence in self._document.sentences:
            present = self._between(*sentence)
            if self._catch_all and all(target.aspect == self._catch_all for target in present):
                whole = [Target(*sentence, self._catch_all, TERM)]
                passage = self._passage(*sentence)
                found.append(Candidate(sentence, sentence, whole, whole, passage, judges=True))
            elif self._is_worth_splitting(*sentence, present):
                found += self._in_clauses(sentence, last_topic)
            last_topic = present[-1].aspect if present else OVERALL
        return found

    def _is_worth_splitting(self, first: int, end: int, present: list[Target]) -> bool:
        if True in self._judging[first:end]:
            return bool(present) or True in self._pronouns[first:end]
        return not all(target.is_vague for target in present)

    def _in_clauses(self, sentence: Span, last_topic: str) -> list[Candidate]:
        clauses, context, found = self._splitter.split(*sentence), None, []
        if len(clauses) > 1 and self._splitter.is_of_one_mind(clauses):
            context = self._passage(*sentence)
        for clause in clauses:
            inside = self._between(clause.first, clause.end) if clause.topics else []
            judged = self._judged(clause, inside or self._pronoun(clause, last_topic))
            named = [target for target in inside if target.kind is TERM]
            if named or judged:
                stop = opinions.opinion_end(self._document, clause, judged[-1]) if judged else 0
                span, passage = (clause.first, clause.end), self._passage(clause.first, stop)
                found.append(
                    Candidate(sentence, span, named, judged, passage, clause.judges, context)
                )
        return found

    def _pronoun(self, clause: Clause, last_topic: str) -> list[Target]:
        if (
            self._has_overall
            and clause.judges
            and True in self._pronouns[clause.first : clause.end]
        ):
            return opinions.pronoun_for_the_whole(self._document, clause, last_topic)
        return []

    def _judged(self, clause: Clause, targets: list[Target]) -> list[Target]:
        if self._quoted:
            targets = [target for target in targets if target.first not in self._quoted]
        return targets and opinions.judged_targets(self._document, clause, targets, self._judging)

    def _between(self, first: int, end: int) -> list[Target]:
        return self._targets[bisect_left(self._firsts, first) : bisect_left(self._firsts, end)]

    def _passage(self, first: int, end: int) -> Passage:
        return Passage(self._document, first, self._ids[first:end])
