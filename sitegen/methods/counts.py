"""Documents as counts of terms, which is all that a trained method sees of them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise, repeat

import numpy as np
from numpy.typing import NDArray

from sitegen.model import Cue
from sitegen.support.arrays import Flags
from sitegen.text import Document

# The term that starts at each token, or "" where none does. A space joins the words of a phrase.
Feature = Callable[[Document], Sequence[str]]
Features = tuple[Feature, ...]
Floats = NDArray[np.float64]


def unigrams(document: Document) -> Sequence[str]:
    return document.words


def bigrams(document: Document) -> Sequence[str]:
    return list(map(" ".join, pairwise(document.words)))


class Terms(dict[str, int]):
    """The column of each term."""

    def columns(self, terms: Sequence[str]) -> NDArray[np.intp]:
        """−1 for a term that has none."""
        return np.fromiter(map(self.get, terms, repeat(-1)), np.intp, len(terms))

    def find(self, feature: Feature, document: Document) -> NDArray[np.intp]:
        return self.columns(feature(document))


@dataclass(frozen=True)
class Counts:
    """A sparse table with a row for each document, in order of row and then of column."""

    vocabulary: Terms
    size: int
    rows: NDArray[np.intp]
    columns: NDArray[np.intp]
    values: Floats

    def take(self, chosen: Flags) -> "Counts":
        """The chosen rows, with every column."""
        kept = chosen[self.rows]
        rows = (np.cumsum(chosen) - 1)[self.rows[kept]]
        size = int(chosen.sum())
        return Counts(self.vocabulary, size, rows, self.columns[kept], self.values[kept])

    def by_row(self, values: Floats) -> Floats:
        """Sum a value for each entry. The order is fixed, so no row's sum depends on another."""
        return np.bincount(self.rows, values, self.size).astype(float)

    def by_column(self, values: Floats) -> Floats:
        return np.bincount(self.columns, values, len(self.vocabulary)).astype(float)


def count(
    features: Features, documents: Sequence[Document], vocabulary: Terms | None = None
) -> Counts:
    """Count the terms of a vocabulary or, without one, every term that has a letter or digit."""
    if vocabulary is None:
        found = set(chain.from_iterable(feature(d) for d in documents for feature in features))
        vocabulary = numbered(sorted(term for term in found if any(map(str.isalnum, term))))
    looked_up = [vocabulary.find(feature, d) for d in documents for feature in features]
    columns = np.concatenate([np.empty(0, np.intp), *looked_up])
    rows = np.repeat(np.arange(len(looked_up)) // len(features), list(map(len, looked_up)))
    width = max(len(vocabulary), 1)
    cells, times = np.unique((rows * width + columns)[columns >= 0], return_counts=True)
    return Counts(vocabulary, len(documents), cells // width, cells % width, times.astype(float))


def numbered(terms: Sequence[str]) -> Terms:
    return Terms(zip(terms, range(len(terms)), strict=True))


def locate(features: Features, document: Document, counts: Counts, pushes: Floats) -> list[Cue]:
    """Share out what each of one document's terms added to its score among the term's places."""
    share = dict(zip(counts.columns.tolist(), (pushes / counts.values).tolist(), strict=True))
    last = len(document.words)
    cues = [
        Cue(*document.span(first, min(first + 1 + term.count(" "), last)), weight)
        for feature in features
        for first, term in enumerate(feature(document))
        if (weight := share.get(counts.vocabulary.get(term)))
    ]
    return sorted(cues, key=lambda cue: (cue.start, cue.end))
