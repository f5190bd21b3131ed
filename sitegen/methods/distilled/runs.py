"""Many sequences laid end to end in one array, so that one call works on all of them."""

from collections.abc import Sequence
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating]
Ids = NDArray[np.integer]
T = TypeVar("T", bound=np.generic)


class Runs:
    """Where each sequence lies. None is empty, and no result for one depends on another."""

    def __init__(self, lengths: Sequence[int] | Ids) -> None:
        self.lengths = np.array(lengths, np.intp)
        self.ends = np.cumsum(self.lengths)
        self.starts = self.ends - self.lengths

    def __len__(self) -> int:
        return len(self.lengths)

    def sums(self, values: NDArray[Any]) -> NDArray[Any]:
        sums: NDArray[Any] = np.add.reduceat(values, self.starts)
        return sums

    def maxima(self, values: Floats) -> Floats:
        maxima: Floats = np.maximum.reduceat(values, self.starts)
        return maxima

    def spread(self, one_each: NDArray[T]) -> NDArray[T]:
        """Give every item the value of its sequence."""
        return np.repeat(one_each, self.lengths, axis=0)

    def split(self, values: NDArray[T]) -> list[NDArray[T]]:
        return list(map(values.__getitem__, map(slice, self.starts.tolist(), self.ends.tolist())))


def join(sequences: Sequence[NDArray[Any] | list[Any]]) -> tuple[NDArray[Any], Runs]:
    values = np.concatenate(sequences) if sequences else np.empty(0, np.intp)
    return values, Runs(list(map(len, sequences)))
