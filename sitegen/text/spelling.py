"""Match a written word to a word of a credited name, allowing for one wrong letter."""

import re
from collections import defaultdict
from functools import cache, lru_cache
from itertools import pairwise

from sitegen.support.languages import ENGLISH, language_data
from sitegen.text.grammar import grammar_of, without_accents

SHORTEST_MISSPELLED = 5  # letters; a shorter name is too often one letter away from another
PARTICLES = frozenset(language_data(ENGLISH, "nicknames")["particles"])
WORD = re.compile(r"[^\W\d_]+")
# Where a credited name is cut: inside "DiCaprio", and before the last letter of "Nyong'o".
_SEAM = re.compile(rf"\b(?i:({'|'.join(sorted(PARTICLES))}))(?=[A-Z][a-z])|['’][a-z]\b")


class NameParts:
    """The words of some people's names, in lower case and without accents."""

    def __init__(self, people: tuple[str, ...]) -> None:
        self.of_person = {person: _parts(person) for person in people}
        self.bearers: dict[str, list[str]] = defaultdict(list)  # the people who have each part
        self.spellings: dict[str, str] = {}  # Both "niro" and "deniro" spell "niro".
        for person, parts in self.of_person.items():
            for part in dict.fromkeys(parts):
                self.bearers[part].append(person)
            self.spellings |= {a + b: b for a, b in pairwise(parts) if a in PARTICLES}
        self.spellings |= {part: part for part in self.bearers}
        long = (word for word in self.spellings if len(word) >= SHORTEST_MISSPELLED)
        self._by_slip = {form: word for word in long for form in _shortened(word)}
        self._beginnings = tuple({word[:2] for word in self.spellings})
        inner = {part for parts in self.of_person.values() for part in parts[1:-1]}
        self._particles = PARTICLES & inner
        self.spelled_by = cache(self._spelled_by)

    def written_in(self, tokens: list[str]) -> set[str]:
        """Return the words in some tokens that belong to a name, as "stone" in "anti-stone".

        A particle such as "de" is left out, since it names nobody.
        """
        likely = [
            token
            for token in set(tokens)
            if token.startswith(self._beginnings) or not (token.isalpha() and token.isascii())
        ]
        words = set(WORD.findall(" ".join(likely))) - self._particles
        return {word for word in words if len(word) > 1 and self.spelled_by(word)}

    def _spelled_by(self, written: str) -> str:
        """Return the word of a name that `written` is a spelling of, or "" if there is none."""
        word = plain(written)
        if word in self.spellings:
            return self.spellings[word]
        near = (self._by_slip.get(form, "") for form in _shortened(word))
        return next((self.spellings[one] for one in near if one[:1] == word[0]), "")


name_parts = lru_cache(maxsize=64)(NameParts)


def is_form_of(written: str, first_name: str) -> bool:
    """Whether `written` is the start of `first_name`, a nickname for it, or a one-letter typo."""
    word = plain(written)
    if any(word in forms and first_name in forms for forms in _nicknames()):
        return True
    has_one_slip = not set(_shortened(word)).isdisjoint(_shortened(first_name))
    return first_name.startswith(word) or (has_one_slip and word[0] == first_name[0])


def plain(word: str) -> str:
    return without_accents(word.lower())


@cache
def _nicknames() -> list[set[str]]:
    return [set(forms.split()) for forms in language_data(ENGLISH, "nicknames")["forms"]]


def _parts(person: str) -> list[str]:
    words = list(map(plain, WORD.findall(_SEAM.sub(r"\1 ", person))))
    return [word for word in words if word not in grammar_of(ENGLISH).titles] or words


def _shortened(word: str) -> list[str]:
    """Return a word and each way to drop one letter from it.

    Two words that differ by one letter have one of these forms in common.
    """
    return [word, *(word[:at] + word[at + 1 :] for at in range(len(word)))]
