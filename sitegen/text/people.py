"""Find credited people in a text, by their full names or by a first name or surname alone.

A word inside someone else's name does not count: "Tom Hardy" is not Tom Hanks.
"""

import re
from collections.abc import Iterator
from functools import cache

from sitegen.support.arrays import load_arrays, unpack_words
from sitegen.support.resources import DATA
from sitegen.text.grammar import grammar_of
from sitegen.text.language import word_table
from sitegen.text.spelling import PARTICLES, WORD, is_form_of, name_parts, plain

LEAST_ORDINARY = 30  # tenths on the Zipf scale; a rarer word with a capital is taken for a name
# What may stand between two words of one name: "Samuel L. Jackson", "O'Toole".
_JOINT = r"(?: |(?<=\b\w)(?:\. ?|['’]))"
_WORD_AFTER = re.compile(rf"""(?:{_JOINT}|-|["”'] | ["“'])([^\W\d_]+)""")
_WORD_BEFORE = re.compile(rf"\b([^\W\d_]+){_JOINT}\Z")
_PARTICLES_AFTER = re.compile(rf"(?: (?:{'|'.join(sorted(PARTICLES))})\b)+")
_LONGEST_WORD = 24
People = tuple[str, ...]


class PeopleSearch:
    """Finds where one text names any of a film's credited people."""

    def __init__(self, text: str, people: People, language: str) -> None:
        self._text, self._names, self._language = text, name_parts(people), language
        self._grammar = grammar_of(language)
        self._has_capitals = not text[1:].islower()  # A phone adds the first by itself.

    def find(self, tokens: list[str]) -> Iterator[tuple[int, int, People]]:
        """Yield the start and end of each name in the text, and the credited people it may mean.

        A first name or surname alone refers to the last full name that contained it. If that full
        name is not in the credits, the word is skipped.
        """
        lower = self._text.replace("İ", "i").lower()  # İ alone would grow, and shift the offsets
        places = (p for word in self._names.written_in(tokens) for p in _places_of(word, lower))
        last_meant: dict[str, People] = {}
        taken = 0
        for start, end in sorted(places):
            if start < taken:
                continue
            part = self._names.spelled_by(lower[start:end])
            spans = {p: self._whole_name(p, part, start, end) for p in self._names.bearers[part]}
            first, last = max(spans.values(), key=lambda span: span[1] - span[0])
            is_alone = (first, last) == (start, end)
            people = tuple(person for person, span in spans.items() if span == (first, last))
            if is_alone:
                people = tuple(p for p in people if self._stands_for(p, part, start, end))
            if not people:
                continue
            if self._is_in_another_name(people, first, last):
                people = last_meant[part] = ()
            elif is_alone:
                people = last_meant.get(part, people)
            else:
                last_meant |= dict.fromkeys(self._names.of_person[people[0]], people)
            taken = last
            if people:
                yield first, last, people

    def _whole_name(self, person: str, part: str, start: int, end: int) -> tuple[int, int]:
        """Extend the span of one word of a person's name to the whole name as the text has it.

        The text may have an initial or one middle name that the credits lack.
        """
        parts = self._names.of_person[person]
        place = parts.index(part)
        earlier = parts[:place]
        while earlier and (before := self._word_before(start)):
            if self._is_capitalised(before[1]) and is_form_of(before[1], parts[0]):
                earlier, start = [], before.start()
            elif plain(before[1]) in earlier:
                earlier, start = earlier[: earlier.index(plain(before[1]))], before.start()
            else:
                break
        later, at, extra_names = parts[place + 1 :], end, 0
        while later and extra_names <= 1 and (following := _WORD_AFTER.match(self._text, at)):
            word, at = following[1], following.end()
            if (spelled := self._names.spelled_by(word)) in later:
                later = later[later.index(spelled) + 1 :]
                end = end if later and spelled in PARTICLES else at
            elif word[0].isupper() and not spelled:
                extra_names += len(word) > 1
            else:
                break
        return start, end

    def _stands_for(self, person: str, part: str, start: int, end: int) -> bool:
        """Whether the one word from `start` to `end` may be `person`'s first name or surname."""
        word, parts = self._text[start:end], self._names.of_person[person]
        if part not in (parts[0], parts[-1]) or not may_be_a_name(word, self._text):
            return False
        if not {plain(word), plain(word).removesuffix("s")} & self._names.spellings.keys():
            # A slip is believed only if it makes neither a word nor another well-known name.
            return word.lower() not in word_table().rows
        # "i will see it again" does not name Will.
        return word[0].isupper() or part == parts[-1] or not self._is_ordinary(word)

    def _is_in_another_name(self, people: People, start: int, end: int) -> bool:
        """Whether a word beside a part of these people's names makes it someone else's name.

        It does in "Tom Hardy", "Benicio del Toro" and "Leonardo da Vinci", for Tom Hanks, Guillermo
        del Toro and Leonardo DiCaprio.
        """
        names = [self._names.of_person[person] for person in people]
        words = WORD.findall(self._text, start, end)
        last, is_alone = self._names.spelled_by(words[-1]), len(words) == 1
        # In "Zhang Ziyi", for Ziyi Zhang, the word beside it is the same person's.
        own = {form for name in names for part in name for form in (part, part[0])}
        if is_alone or not any(is_form_of(words[0], name[0]) for name in names):
            before = self._word_before(start)
            if before and plain(before[1]) not in own and self._is_a_name(before, comes_first=True):
                return True
        has_surname = any(last == name[-1] for name in names)
        if plain(words[-1]) == f"{last}s" or (has_surname and not is_alone):
            return False  # "Nolans Inception" is a possessive.
        if not has_surname and (particles := _PARTICLES_AFTER.match(self._text, end)):
            end = particles.end()
        if not (after := _WORD_AFTER.match(self._text, end)) or plain(after[1]) in own:
            return False
        if not is_alone and any(plain(after[1])[0] == name[-1][0] for name in names):
            return False  # After two right words, this is the surname misspelled.
        return self._is_a_name(after, comes_first=False)

    def _is_a_name(self, neighbour: re.Match[str], comes_first: bool) -> bool:
        """Whether a word next to a matched name is a name too, like "Tom" in "Tom Hardy"."""
        word, lower = neighbour[1], neighbour[1].lower()
        if lower in self._grammar.titles or not self._is_capitalised(word):
            return False
        if len(word) == 1:  # an initial, as in "Samuel L. Jackson"
            return word.isupper() and self._text.startswith(".", neighbour.end(1))
        if not self._has_capitals:
            return lower in _known_names("proper")
        if not comes_first and word.istitle() and not self._grammar.capitalises_nouns:
            return True
        # Here a capital proves nothing, as in "Although Kapoor" and "Director Kapoor".
        return not self._is_ordinary(word) or (comes_first and lower in _known_names("first"))

    def _word_before(self, start: int) -> re.Match[str] | None:
        return _WORD_BEFORE.search(self._text, max(start - _LONGEST_WORD, 0), start)

    def _is_capitalised(self, word: str) -> bool:
        return word[0].isupper() or not self._has_capitals

    def _is_ordinary(self, word: str) -> bool:
        table, lower = word_table(), word.lower()
        frequency = table.tenths[table.rows.get(lower, 0), table.languages.index(self._language)]
        return bool(frequency >= LEAST_ORDINARY) and lower not in _known_names("proper")


def may_be_a_name(written: str, text: str) -> bool:
    """Whether the capitalisation of `written` allows it to be a name: "Stone", but not "stone".

    Lower case is accepted if `written` has several words, or if all of `text` is in lower case.
    """
    return " " in written or not written.islower() or text.islower()


def _places_of(word: str, text: str) -> Iterator[tuple[int, int]]:
    start = text.find(word)
    while start >= 0:
        end = start + len(word)
        if not text[max(start - 1, 0) : start].isalnum() and not text[end : end + 1].isalnum():
            yield start, end
        start = text.find(word, end)


@cache
def _known_names(kind: str) -> frozenset[str]:
    """Load a set of names: first names if `kind` is "first", or proper nouns if it is "proper"."""
    return frozenset(unpack_words(load_arrays(DATA / "names.npz")[kind]))
