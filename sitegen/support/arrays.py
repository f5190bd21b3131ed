"""Save and load models as plain arrays. Unlike a pickle, such a file cannot run code."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Arrays = dict[str, NDArray[Any]]
Flags = NDArray[np.bool_]
Floats = NDArray[np.float64]


def load_arrays(path: Path) -> Arrays:
    with np.load(path, allow_pickle=False) as stored:
        return dict(stored)


def save_arrays(path: Path, arrays: Arrays) -> None:
    with path.open("wb") as file:
        np.savez_compressed(file, allow_pickle=False, **arrays)


def pack_words(words: Iterable[str]) -> NDArray[np.uint8]:
    """Store a list of words as one array of UTF-8 bytes. An array of strings is far larger."""
    return np.frombuffer("\n".join(words).encode(), np.uint8)


def unpack_words(packed: NDArray[Any]) -> list[str]:
    return packed.tobytes().decode().split("\n")


def word_numbers(packed: NDArray[Any]) -> dict[str, int]:
    """Return the position of each word in a list that was stored with `pack_words`."""
    return {word: number for number, word in enumerate(unpack_words(packed)) if word}
