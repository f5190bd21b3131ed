"""Find a document's clauses and the words that name aspects, as input for both profilers."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import cache, cached_property

from sitegen.methods.distilled import shipped_model
from sitegen.methods.swn import lexicon
from sitegen.model import OVERALL, Polarity
from sitegen.opinions.terms import Match, TermFinder
from sitegen.site.matrix import OTHER_SENSE, TERM, Term
from sitegen.support.languages import ENGLISH
from sitegen.text import Document, Span
from sitegen.text.clauses import Clause, ClauseSplitter
from sitegen.text.grammar import grammar_of
from sitegen.text.names import Role

LEAST_OPINION = 0.3  # the SentiWordNet score from which an adjective or adverb gives an opinion
LEAST_LEANING = 0.3  # the same for other languages, on the scale of the network's leanings
CLEAR_LEANING = 0.5  # from here, a word takes a side on its own
_TOPICS = {Role.TITLE: OVERALL, Role.DIRECTOR: "direction"}


class Outline:
    def __init__(self, document: Document, finder: TermFinder) -> None:
        self.document, self._finder = document, finder
        self._named = {
            token: _TOPICS.get(name.role, "acting")
            for name in document.names
            for token in document.tokens_within(name.start, name.end)
        }
        # Within a name, no word is a term.
        self._matches = [m for m in finder.find(document.words) if m.first not in self._named]
        self._clauses: dict[Span, list[Clause]] = {}
        self._neutral: set[int] = set()  # the tokens that the site has declared neutral

    def overridden(self, polarities: Mapping[str, Polarity]) -> "Outline":
        """Return a copy in which each word in `polarities` is replaced by a word that models know.

        For example, a word that the site declares positive becomes "excellent".
        """
        if polarities.keys().isdisjoint(words := self.document.words):
            return self
        words, tags = words.copy(), self.document.tags.copy()
        for at, word in enumerate(words):
            if word in polarities:
                words[at], tags[at] = self.document.grammar.stand_ins[polarities[word]], "JJ"
        outline = Outline(replace(self.document, words=words, tags=tags), self._finder)
        outline._matches = self._matches  # An overridden word still names its aspect.
        given = map(polarities.get, self.document.words)
        outline._neutral = self._neutral | {
            at for at, side in enumerate(given) if side == "neutral"
        }
        return outline

    def is_neutralised(self, clause: Span) -> bool:
        """Whether a clause has a word that the site declares neutral, and no other word of opinion.

        Without this check, the network would still guess a polarity for "the music is ...".
        """
        if self._neutral.isdisjoint(range(*clause)):
            return False
        negations, words = self.document.grammar.negations, self.document.words
        rest = [words[at] for at in range(*clause) if at not in self._neutral]
        leanings = shipped_model().network.leanings([w for w in rest if w not in negations])
        return not any(abs(leanings) >= CLEAR_LEANING)

    def named_clauses(
        self, sentence: Span, wanted: Callable[[Term], bool]
    ) -> Iterator[tuple[str, Span]]:
        """Yield (aspect, clause span) for each aspect that a clause of the sentence names.

        Only the words and phrases that `wanted` accepts count. A vague word, listed under `hints`,
        counts only if its clause has no definite word for an aspect. If one aspect is set as
        `catch_all`, it is yielded with the whole sentence when the sentence names no other aspect.
        """
        terms = [m.term for m in self.matches(*sentence) if m.term.kind is not OTHER_SENSE]
        if (catch_all := self._finder.catch_all) and all(t.aspect == catch_all for t in terms):
            yield catch_all, sentence
            return
        for clause in self.clauses(sentence) if any(map(wanted, terms)) else ():
            inside = [match.term for match in self.matches(clause.first, clause.end)]
            naming = [term for term in inside if term.kind is TERM] or inside
            aspects = (t.aspect for t in naming if t.kind is not OTHER_SENSE and wanted(t))
            yield from ((aspect, (clause.first, clause.end)) for aspect in dict.fromkeys(aspects))

    def matches(self, first: int, end: int) -> list[Match]:
        """Return the phrases that name an aspect and start at a token in `range(first, end)`."""
        matches = self._matches
        return matches[bisect_left(matches, (first,)) : bisect_left(matches, (end,))]

    def clauses(self, sentence: Span) -> list[Clause]:
        if sentence not in self._clauses:
            self._clauses[sentence] = self._splitter.split(*sentence)
        return self._clauses[sentence]

    def has_no_contrast(self, sentence: Span) -> bool:
        """Return True if no word such as "but" or "although" contrasts the sentence's clauses."""
        return self._splitter.has_no_contrast(self.clauses(sentence))

    @cached_property
    def _splitter(self) -> ClauseSplitter:
        topics = self._named | {
            token: term.aspect
            for first, end, term in self._matches
            if term.kind is not OTHER_SENSE
            for token in range(first, end)
        }
        return ClauseSplitter(self.document, topics, _words_of_opinion(self.document))


def _words_of_opinion(document: Document) -> list[bool]:
    """Flag each word that praises, faults or negates."""
    if document.language == ENGLISH:
        return list(map(_english_words_of_opinion().__contains__, document.words))
    leanings = shipped_model().network.leanings(document.words).tolist()
    negations = document.grammar.negations
    return [
        abs(leaning) >= LEAST_LEANING or word in negations
        for word, leaning in zip(document.words, leanings, strict=True)
    ]


@cache
def _english_words_of_opinion() -> frozenset[str]:
    scored = (item for pos in "arv" for item in lexicon()[pos].items())
    strong = {word for word, score in scored if abs(score) >= LEAST_OPINION}
    return grammar_of(ENGLISH).negations | strong | {"too"}
