"""The profiler of Singh et al. 2014, which uses fixed rules and the SentiWordNet lexicon.

It finds a word that names an aspect, and adds up the scores of the words near that word.
"""

from bisect import bisect_left

from sitegen.methods.swn import Head, SentiWordNet
from sitegen.model import Cue, Verdict
from sitegen.opinions.base import ClauseOpinion
from sitegen.opinions.outline import Outline
from sitegen.opinions.people import people_named
from sitegen.site.matrix import TERM
from sitegen.support.languages import ENGLISH
from sitegen.text import Document


class PaperProfiler:
    def __init__(self, method: SentiWordNet) -> None:
        self._method = method

    def opinions(self, outline: Outline) -> list[ClauseOpinion]:
        document = outline.document
        if document.language != ENGLISH:  # SentiWordNet has only English words.
            return []
        heads = self._method.heads(document)
        return [
            ClauseOpinion(
                aspect,
                clause,
                sentence,
                self._verdict(document, heads, *clause),
                people_named(aspect, clause, document),
            )
            for sentence in document.sentences
            for aspect, clause in outline.named_clauses(sentence, lambda term: term.kind is TERM)
        ]

    def _verdict(self, document: Document, heads: list[Head], first: int, end: int) -> Verdict:
        within = heads[bisect_left(heads, (first,)) : bisect_left(heads, (end,))]
        phrases = self._method.phrases(document, within, first)
        total = sum(weight for _, _, weight in phrases)
        cues = (Cue(*document.span(start, stop), round(w, 3)) for start, stop, w in phrases)
        return Verdict(round(max(-1.0, min(1.0, total)), 3), tuple(cues))
