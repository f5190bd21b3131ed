"""Find the words and phrases that name an aspect, such as "soundtrack", in a document."""

import re
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from sitegen.site.matrix import HINT, TERM, Matrix, Term
from sitegen.support.languages import ENGLISH, language_data
from sitegen.text.grammar import grammar_of, without_accents
from sitegen.text.tokens import tokenise

MOST_INFLECTED = 3  # words of one phrase; the forms of more would be too many
Words = tuple[str, ...]
_Tree = dict[str, tuple[Term | None, "_Tree"]]  # a word -> the term it ends, and what may follow


class Match(NamedTuple):
    first: int
    end: int
    term: Term


class TermFinder:
    """Finds the words and phrases that name aspects, such as "soundtrack", in one language.

    If two matches overlap, the longer is kept. But a vague phrase, listed under `hints`, does not
    hide a match that starts at one of its later words.
    """

    def __init__(self, matrix: Matrix, language: str = ENGLISH) -> None:
        self.catch_all = matrix.catch_all
        terms = _terms_in(language, matrix)
        written = [(words, term) for term in terms if (words := _words(term.phrase, language))]
        derived = [(form, t) for words, t in written for form in _other_forms(words, language)]
        self._tree: _Tree = {}
        for (*leading, last), term in derived + written:
            branch = self._tree
            for word in leading:
                _, branch = branch.setdefault(word, (None, {}))
            branch[last] = term, branch.get(last, (None, {}))[1]

    def find(self, words: list[str]) -> Iterator[Match]:
        words = [word if word.isascii() else _plain(word) for word in words]
        taken = 0
        for first in [at for at, word in enumerate(words) if word in self._tree]:
            branch, end, longest = self._tree, first, None
            while first >= taken and end < len(words) and words[end] in branch:
                term, branch = branch[words[end]]
                end += 1
                if term:
                    longest = Match(first, end, term)
            if longest:
                yield longest
                taken = taken if longest.term.kind is HINT else longest.end


def _terms_in(language: str, matrix: Matrix) -> list[Term]:
    """Return the words and phrases that name aspects in one language.

    These are sitegen's built-in phrases for that language, plus all phrases that the site adds.
    """
    if language == ENGLISH:
        return [*matrix.entries]
    learned = {term.aspect for term in matrix.entries if term.learned}
    shipped = [
        Term(phrase, aspect, TERM, learned=True)
        for aspect, phrases in language_data(language, "aspects").items()
        for phrase in phrases
        if aspect in learned
    ]
    return shipped + [term for term in matrix.entries if not term.learned]


def _words(phrase: str, language: str) -> Words:
    return tuple(_plain(token) for token in tokenise(phrase, language)[0])


def _plain(word: str) -> str:
    """Spell a word as on a keyboard with no accents, ß or œ, and in lower case."""
    return without_accents(word).casefold().replace("œ", "oe")


def _other_forms(words: Words, language: str) -> Iterator[Words]:
    """Yield a phrase's plurals, and its spellings with hyphens for spaces or spaces for hyphens.

    Outside English, every word of a phrase may change: "banda sonora", "bandas sonoras".
    """
    for form in (words, ("-".join(words),), tuple("-".join(words).split("-"))):
        kept = form[:-1] if language == ENGLISH else form[:-MOST_INFLECTED]
        inflected = [{word, *_plurals(word, language)} for word in form[len(kept) :]]
        yield from ((*kept, *ending) for ending in product(*map(sorted, inflected)))


def _plurals(word: str, language: str) -> Iterator[str]:
    for ending, plural in grammar_of(language).plurals:
        yield re.sub(ending, plural, word, count=1)
