"""Count the terms in documents. The matrix of counts is the input for training a classifier."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from sklearn.feature_extraction.text import CountVectorizer

from sitegen.methods.features import Features, terms_of
from sitegen.support.arrays import Flags
from sitegen.text import Document, annotate

TEXTS_PER_BATCH = 1000

Matrix = Any  # SciPy's compressed sparse rows
Selection = Flags | NDArray[np.intp]


class Counts(NamedTuple):
    """How often each term occurs in each of some documents."""

    terms: NDArray[np.object_]  # in alphabetical order
    matrix: Matrix  # with a row for each document and a column for each term

    def rows(self, chosen: Selection) -> "Counts":
        return Counts(self.terms, self.matrix[chosen])

    def columns(self, chosen: Selection) -> "Counts":
        return Counts(self.terms[chosen], self.matrix[:, chosen])

    def totals(self) -> NDArray[np.float64]:
        return np.asarray(self.matrix.sum(axis=0)).ravel()


def annotate_lazily(texts: Sequence[str]) -> Iterator[Document]:
    """Split and tag texts one batch at a time, so that a large dataset does not fill the memory."""
    for first in range(0, len(texts), TEXTS_PER_BATCH):
        yield from annotate(texts[first : first + TEXTS_PER_BATCH])


def count(features: Features, documents: Iterable[Document]) -> Counts:
    """Count the terms in each document. Terms with no letter or digit are left out."""

    def analyser(document: Document) -> Iterator[str]:
        # Scikit-learn refuses an empty vocabulary, so add an empty term, which is removed below.
        return chain([""], terms_of(features, document))

    vectoriser = CountVectorizer(analyzer=analyser, dtype=np.float64)
    matrix = vectoriser.fit_transform(documents).sorted_indices()
    terms = vectoriser.get_feature_names_out()
    return Counts(terms, matrix).columns(np.array([any(map(str.isalnum, t)) for t in terms]))
