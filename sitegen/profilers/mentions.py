"""The two profilers: score each clause that is about an aspect."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from sitegen.methods.distilled import Distilled
from sitegen.methods.distilled.clauses import ClauseJudge, Judgement
from sitegen.methods.distilled.cues import strongest_cues
from sitegen.methods.swn import Head, SentiWordNet
from sitegen.model import DISTILLED, PAPER, Credits, Cue, Mention, Polarity, Verdict
from sitegen.profilers.candidates import STAND_INS, Candidate, CandidateFinder
from sitegen.profilers.targets import Target
from sitegen.site.matrix import TERM, Matrix
from sitegen.text import Document, as_documents

# Chosen on development sentences. A hint, a name or a pronoun needs surer signs than a term.
LEAST_SUBJECTIVE_TERM, LEAST_SUBJECTIVE_HINT = 0.25, 0.5
LEAST_POLAR_HINT = 0.55
LEAST_POLAR_PLAIN = 0.6  # to take a side with no word of opinion: not "the music is by her son"


class _Opinion(Struct):
    targets: list[Target]
    score: float = 0.0
    cues: tuple[Cue, ...] = ()


class MentionFinder:
    def __init__(
        self, matrix: Matrix, model: Distilled, paper: SentiWordNet, words: Mapping[str, Polarity]
    ) -> None:
        self._judge, self._paper = ClauseJudge(model), paper
        self._candidates = CandidateFinder(matrix, self._judge)
        self._stand_ins = {word: STAND_INS[polarity] for word, polarity in words.items()}

    def find(
        self, documents: Sequence[Document], credits: Sequence[Credits]
    ) -> list[tuple[Mention, ...]]:
        read = self._overridden(documents)
        candidates = list(map(self._candidates.find, read, credits))
        opinions = self._opinions([c for of_one in candidates for c in of_one if c.judged])
        return [
            tuple(self._mentions(original, document, of_one, opinions))
            for original, document, of_one in zip(documents, read, candidates, strict=True)
        ]

    def _overridden(self, documents: Sequence[Document]) -> Sequence[Document]:
        """Put a word of known polarity in place of each that the curator overrides."""
        if not (stand_ins := self._stand_ins):
            return documents
        annotations = [
            replace(
                d.annotation,
                words=list(map(stand_ins.get, d.words, d.words)),
                tags=["JJ" if w in stand_ins else t for w, t in zip(d.words, d.tags, strict=True)],
            )
            for d in documents
        ]
        return as_documents(annotations)

    def _opinions(self, candidates: list[Candidate]) -> Iterator[_Opinion]:
        """What our profiler makes of each."""
        judgements = self._judge.judge(
            [c.passage for c in candidates], [c.context for c in candidates]
        )
        opinions = list(map(_opinion, candidates, judgements))
        sided = [n for n, opinion in enumerate(opinions) if opinion.targets and opinion.score]
        for n, cues in zip(
            sided, strongest_cues([judgements[n].shares for n in sided]), strict=True
        ):
            opinions[n].cues = cues
        return iter(opinions)

    def _mentions(
        self,
        original: Document,
        document: Document,
        candidates: list[Candidate],
        opinions: Iterator[_Opinion],
    ) -> list[Mention]:
        heads, mentions = self._paper.heads(document), []
        for candidate in candidates:
            opinion = next(opinions) if candidate.judged else _Opinion([])
            if not opinion.targets and not candidate.named:
                continue
            first, end = candidate.clause
            corrected = document is not original and (
                document.words[first:end] != original.words[first:end]
            )
            ours = Verdict(opinion.score, opinion.cues, corrected)
            verdicts = {target.aspect: {DISTILLED: ours} for target in opinion.targets}
            if candidate.named:
                theirs = Verdict(*self._by_the_paper(document, heads, first, end), corrected)
                for target in candidate.named:
                    verdicts.setdefault(target.aspect, {})[PAPER] = theirs
            clause, sentence = document.span(first, end), document.span(*candidate.sentence)
            for aspect, found in verdicts.items():
                mentions.append(Mention(aspect, clause, sentence, found))
        return mentions

    def _by_the_paper(
        self, document: Document, heads: list[Head], first: int, end: int
    ) -> tuple[float, tuple[Cue, ...]]:
        within = heads[bisect_left(heads, (first,)) : bisect_left(heads, (end,))]
        total, cues = 0.0, []
        for start, stop, weight in self._paper.phrases(document, within, first):
            total += weight
            cues.append(Cue(document.starts[start], document.ends[stop - 1], round(weight, 3)))
        return round(max(-1.0, min(1.0, total)), 3), tuple(cues)


def _opinion(candidate: Candidate, judgement: Judgement) -> _Opinion:
    is_fact = not candidate.judges and judgement.polar < LEAST_POLAR_PLAIN
    targets = [target for target in candidate.judged if _is_opinion(target, judgement)]
    return _Opinion(targets, 0.0 if is_fact else judgement.score)


def _is_opinion(target: Target, judgement: Judgement) -> bool:
    if target.kind is TERM:
        return judgement.subjective >= LEAST_SUBJECTIVE_TERM
    return judgement.subjective >= LEAST_SUBJECTIVE_HINT and judgement.polar >= LEAST_POLAR_HINT
