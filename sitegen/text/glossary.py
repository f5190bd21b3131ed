"""Words as numbers, so that what is true of a word is worked out once for a whole batch."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import accumulate, count, pairwise
from typing import Any, Self, TypeVar

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

T = TypeVar("T", bound=np.generic)
Flags = NDArray[np.bool_]


class Glossary:
    """Distinct words, or tags. It remembers each answer that it gives about them."""

    def __init__(self, entries: list[str]) -> None:
        self.entries = entries
        self._numbers = dict(zip(entries, count()))
        self._answers: dict[Hashable, NDArray[Any]] = {}

    def described(self, describe: Callable[[list[str]], NDArray[T]]) -> NDArray[T]:
        if describe not in self._answers:
            self._answers[describe] = describe(self.entries)
        return self._answers[describe]

    def among(self, wanted: frozenset[str]) -> Flags:
        if wanted not in self._answers:
            self._answers[wanted] = flags = np.zeros(len(self.entries), bool)
            flags[[self._numbers[entry] for entry in wanted if entry in self._numbers]] = True
        return self._answers[wanted]


class Coded(Struct, frozen=True):
    """A run of words, or of tags, as numbers in a glossary that other runs share."""

    glossary: Glossary
    codes: NDArray[np.intp]

    @classmethod
    def of(cls, items: Iterable[str]) -> Self:
        numbers: dict[str, int] = defaultdict(count().__next__)
        codes = np.fromiter(map(numbers.__getitem__, items), np.intp)
        return cls(Glossary(list(numbers)), codes)

    def decode(self) -> list[str]:
        items: list[str] = self.described(_as_objects).tolist()
        return items

    def described(self, describe: Callable[[list[str]], NDArray[T]]) -> NDArray[T]:
        """The same as `describe(self.decode())`. Pass a lasting function: its answer is kept."""
        return self.glossary.described(describe).take(self.codes, axis=0)

    def among(self, wanted: frozenset[str]) -> Flags:
        return self.glossary.among(wanted)[self.codes]

    def positions(self, wanted: frozenset[str]) -> list[int]:
        found: list[int] = self.among(wanted).nonzero()[0].tolist()
        return found

    def respelled(self, spell: Callable[[str], str]) -> "Coded":
        new = Coded.of(map(spell, self.glossary.entries))
        return Coded(new.glossary, new.codes[self.codes])

    def split(self, lengths: Sequence[int]) -> list["Coded"]:
        edges = pairwise(accumulate(lengths, initial=0))
        return [Coded(self.glossary, self.codes[start:end]) for start, end in edges]


def _as_objects(entries: list[str]) -> NDArray[np.object_]:
    return np.array(entries, object)
