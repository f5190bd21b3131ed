"""Find what a text talks about: the matrix's terms, and a movie's title and people."""

import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from operator import attrgetter

from msgspec import Struct

from sitegen.model import OVERALL, Credits
from sitegen.site.matrix import HINT, OTHER_SENSE, Entry, Kind, Matrix
from sitegen.text import Document
from sitegen.text.tokens import tokenise

Words = tuple[str, ...]
_Tree = dict[str, tuple[Entry | None, "_Tree"]]  # a word -> the phrase it ends, and what may follow
_SUFFIXES = ("jr", "sr", "ii", "iii", ".", ",")


class Target(Struct, frozen=True):
    first: int
    end: int
    aspect: str
    kind: Kind
    proper: bool = False  # a name or a title

    @property
    def is_vague(self) -> bool:
        """Whether it takes a word of opinion beside it to be worth a reading."""
        return self.kind is HINT and not self.proper


class Phrases:
    """Phrases to find among tokens. The longest wins, but a hint hides no term."""

    def __init__(self, entries: Iterable[tuple[Words, Entry]], proper: bool = False) -> None:
        self._proper = proper
        self._tree: _Tree = {}
        for (*leading, last), entry in entries:
            branch = self._tree
            for word in leading:
                _, branch = branch.setdefault(word, (None, {}))
            branch[last] = entry, branch.get(last, (None, {}))[1]
        self._openers = frozenset(self._tree)

    def find(self, document: Document) -> Iterator[Target]:
        words, taken = document.words, 0
        for first in document.coded_words.positions(self._openers):
            branch, end, longest = self._tree, first, None
            while first >= taken and end < len(words) and words[end] in branch:
                entry, branch = branch[words[end]]
                end += 1
                if entry:
                    longest = Target(first, end, entry.aspect, entry.kind, self._proper)
            if longest:
                yield longest
                taken = taken if longest.is_vague else longest.end


class TargetFinder:
    def __init__(self, matrix: Matrix, common_words: Iterable[str]) -> None:
        self._aspects = {aspect.id for aspect in matrix.aspects}
        self._common = frozenset(common_words)
        written = [(_words(entry.phrase), entry) for entry in matrix.entries]
        written = [(words, entry) for words, entry in written if words]
        derived = [(form, entry) for words, entry in written for form in _other_forms(words)]
        self._terms = Phrases([*derived, *written])

    def find(self, document: Document, credits: Credits) -> list[Target]:
        """Every target in the order of the text. Within a name, no word is a term."""
        names = [
            name
            for name in _names(credits).find(document)
            if name.aspect in self._aspects and self._is_name(document, name)
        ]
        inside = {index for name in names for index in range(name.first, name.end)}
        terms = [
            term
            for term in self._terms.find(document)
            if term.kind is not OTHER_SENSE and term.first not in inside
        ]
        return sorted(names + terms, key=attrgetter("first"))

    def _is_name(self, document: Document, name: Target) -> bool:
        """Tell Ms Stone from a stone, and "Up" from up."""
        if not self._common.issuperset(document.words[name.first : name.end]):
            return True
        written = document.text[slice(*document.span(name.first, name.end))]
        if name.end - name.first > 1:
            return name.aspect != OVERALL or not written[1:].islower()
        opens_sentence = document.sentence_at(name.first)[0] == name.first
        next_tag = "".join(document.tags[name.end : name.end + 1])
        return written.istitle() and (not opens_sentence or next_tag in ("VBZ", "VBD", "POS"))


@lru_cache(maxsize=256)
def _names(credits: Credits) -> Phrases:
    people = [(name, "direction") for name in credits.director]
    people += [(name, "acting") for name in credits.cast]
    entries: list[tuple[Words, str]] = []
    for name, aspect in people:
        parts = [word for word in _words(name) if word not in _SUFFIXES]
        entries += [((part,), aspect) for part in parts[:1] + parts[-1:] if len(part) > 1]
    entries += [(_words(name), aspect) for name, aspect in [*people, (credits.title, OVERALL)]]
    return Phrases(
        (
            (form, Entry(" ".join(words), aspect, HINT))
            for words, aspect in entries
            for form in (words, tuple(map(_without_accents, words)))
            if words
        ),
        proper=True,
    )


def _words(phrase: str) -> Words:
    return tuple(token.lower() for token in tokenise(phrase)[0])


def _other_forms(words: Words) -> Iterator[Words]:
    """The plural, and the phrase with hyphens for spaces or spaces for hyphens."""
    for *rest, last in (words, ("-".join(words),), tuple("-".join(words).split("-"))):
        yield *rest, last
        if last.endswith("y") and last[-2:-1] not in "aeou":
            yield *rest, last[:-1] + "ies"
        else:
            yield *rest, last + ("es" if last.endswith(("s", "x", "ch", "sh", "to")) else "s")


def _without_accents(word: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFD", word) if not unicodedata.combining(c))
