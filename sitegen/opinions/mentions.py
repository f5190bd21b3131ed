"""Run both profilers on a document, and merge the opinions that they find into one list."""

from collections.abc import Mapping
from functools import cache, partial

from msgspec.structs import replace

from sitegen.model import Mention, Polarity
from sitegen.opinions.base import Profiler
from sitegen.opinions.outline import Outline
from sitegen.opinions.terms import TermFinder
from sitegen.site.matrix import Matrix
from sitegen.text import Document, Span


class MentionFinder:
    def __init__(
        self, matrix: Matrix, profilers: Mapping[str, Profiler], words: Mapping[str, Polarity]
    ) -> None:
        """Prepare to find opinions on a site's aspects with each of the profilers.

        `words` maps a word to the polarity that corrections.toml gives it in all reviews.
        """
        self._profilers, self._words = profilers, words
        self._terms_in = cache(partial(TermFinder, matrix))

    def find(self, document: Document) -> tuple[Mention, ...]:
        """Return the opinions that any profiler finds in a document, in the order of the text."""
        outline = Outline(document, self._terms_in(document.language)).overridden(self._words)
        mentions: dict[tuple[Span, str], Mention] = {}
        for name, profiler in self._profilers.items():
            for aspect, clause, sentence, verdict, people in profiler.opinions(outline):
                if not self._words.keys().isdisjoint(document.words[slice(*clause)]):
                    verdict = replace(verdict, corrected=True)
                if (clause, aspect) not in mentions:
                    spans = document.span(*clause), document.span(*sentence)
                    mentions[clause, aspect] = Mention(aspect, *spans, {}, people)
                mentions[clause, aspect].verdicts[name] = verdict
        return tuple(mentions[key] for key in sorted(mentions))
