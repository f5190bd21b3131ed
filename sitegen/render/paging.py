"""Split a long list over pages."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from msgspec import Struct

from sitegen.render.urls import numbered_path

T = TypeVar("T")


class Pager(Struct, frozen=True):
    """One page of a list that fills several: its number, and the paths of the others."""

    first: str  # the path of the first page
    number: int
    pages: int

    @property
    def path(self) -> str:
        return self.path_of(self.number)

    @property
    def nearby(self) -> list[int]:
        """The page numbers to link to: first, previous, current, next and last, without repeats."""
        numbers = {1, self.number - 1, self.number, self.number + 1, self.pages}
        return sorted(number for number in numbers if 1 <= number <= self.pages)

    def path_of(self, number: int) -> str:
        return numbered_path(self.first, number)


def paginate(items: Sequence[T], size: int, first: str) -> Iterator[tuple[Pager, Sequence[T]]]:
    """Split a list into pages of `size` items, of which the first is at the path `first`.

    Yield each page's number and paths, with its items. An empty list gives one empty page.
    """
    offsets = range(0, len(items) or 1, size)
    for number, offset in enumerate(offsets, 1):
        yield Pager(first, number, len(offsets)), items[offset : offset + size]
