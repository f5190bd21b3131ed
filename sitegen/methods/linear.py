"""A stored linear model, which predicts by a dot product and so needs no scikit-learn."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import repeat

import numpy as np

from sitegen.methods.base import Scorer
from sitegen.methods.features import NEGATIVE, POSITIVE, Features, term_cues, terms_of
from sitegen.model import Cue
from sitegen.support.arrays import Floats
from sitegen.text import Document

VOTES = {NEGATIVE: -1.0, POSITIVE: 1.0}


@dataclass(frozen=True)
class LinearModel(Scorer):
    """Scores a text as the bias plus, for each of its terms, weight × scale × count.

    A term whose scale is 0 is treated as unknown.
    """

    features: Features
    columns: Mapping[str, int]  # each term's position in `scale` and `weights`
    scale: Floats
    weights: Floats
    bias: float
    binary: bool = False  # whether a term counts once however often it occurs
    normalised: bool = False  # whether the scaled counts are brought to unit length

    def score(self, document: Document) -> float:
        contributions = self._contributions(Counter(terms_of(self.features, document)))
        return 0.0 if contributions is None else float(contributions.sum()) + self.bias

    def cues(self, document: Document) -> list[Cue]:
        counts = Counter(terms_of(self.features, document))
        if (contributions := self._contributions(counts)) is None:
            return []
        shares = contributions / list(counts.values())
        return term_cues(self.features, document, dict(zip(counts, shares.tolist(), strict=True)))

    def _contributions(self, counts: Counter[str]) -> Floats | None:
        """Return what each term adds to the score, or None if no term is known."""
        columns = np.fromiter(map(self.columns.get, counts, repeat(-1)), np.intp, len(counts))
        times = np.fromiter(counts.values(), float, len(counts)) * (columns >= 0)
        if not times.any():
            return None
        values = self.scale[columns] * (np.sign(times) if self.binary else times)
        if not (length := np.linalg.norm(values)):
            return None
        contributions: Floats = values * self.weights[columns]
        return contributions / length if self.normalised else contributions


def word_count(features: Features, threshold: float = 0.0) -> LinearModel:
    """Make a model whose score is positive words − negative words − threshold."""
    columns = {term: column for column, term in enumerate(VOTES)}
    votes = np.array([*VOTES.values()])
    return LinearModel(features, columns, np.abs(votes), votes, -threshold)
