"""Methods that count +1 for a positive word and −1 for a negative one."""

from dataclasses import dataclass

import numpy as np

from sitegen.methods.counts import Counts, Features, Terms, numbered
from sitegen.methods.lexicons import NEGATIVE, POSITIVE
from sitegen.methods.linear import LinearModel, linear_parameters
from sitegen.methods.trainable import Model, Trainable
from sitegen.support.arrays import Arrays, Flags

_VOTES = {NEGATIVE: -1.0, POSITIVE: 1.0}


def tally(features: Features, threshold: float = 0.0) -> Model:
    """Positive words, less negative words, less the threshold."""
    vocabulary = numbered(list(_VOTES))
    return LinearModel(features, vocabulary, _parameters(vocabulary, threshold))


@dataclass(frozen=True)
class ThresholdTally(Trainable):
    """A tally with the threshold that is right most often in training, and nearest 0 of those."""

    def fit(self, counts: Counts, positive: Flags) -> Model:
        totals = self.model(counts.vocabulary, _parameters(counts.vocabulary, 0)).decide(counts)
        thresholds = sorted(np.arange(totals.min() - 0.5, totals.max() + 1), key=abs)
        best = max(thresholds, key=lambda threshold: ((totals > threshold) == positive).sum())
        return self.model(counts.vocabulary, _parameters(counts.vocabulary, best))

    def model(self, vocabulary: Terms, parameters: Arrays) -> Model:
        return LinearModel(self.features, vocabulary, parameters)


def _parameters(vocabulary: Terms, threshold: float) -> Arrays:
    votes = np.array([_VOTES[term] for term in vocabulary])
    return linear_parameters(np.abs(votes), votes, -threshold)
