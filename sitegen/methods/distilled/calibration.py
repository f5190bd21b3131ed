"""Convert the network's outputs to probabilities of being right, and drop unlikely opinions.

The conversion is fitted during training, separately for each language and length of text.
"""

from pathlib import Path

import msgspec
import numpy as np
from numpy.typing import NDArray

from sitegen.methods.distilled.network import Floats

SHORTEST_LONG_TEXT = 80  # tokens
LEAST_CONFIDENCE = 0.35


class Calibration(msgspec.Struct, frozen=True):
    slope: float  # Platt's scaling of the log-odds, with a shift for each group
    shifts: dict[str, float]
    thresholds: dict[str, float]  # the least confidence at which an opinion counts, by group
    least_person: float  # the least confidence at which an opinion of a person counts

    def confidences(self, probabilities: Floats, group: str) -> Floats:
        odds = (probabilities / (1 - probabilities).clip(1e-6)) ** self.slope
        odds *= np.exp(self.shifts[group])
        confidences: Floats = odds / (1 + odds)
        return confidences


def counted(confidences: Floats, threshold: float) -> NDArray[np.bool_]:
    """Return a boolean array that is True for each opinion of a review that is reliable enough.

    `confidences` has each opinion's probability of being right, with sentences on the first axis.
    An opinion is kept if it reaches `threshold`. Weaker opinions with the same aspect and polarity
    support each other: if the probability that at least one is right reaches `threshold`, the most
    probable one is kept, unless it is below LEAST_CONFIDENCE.
    """
    is_any_right = 1 - (1 - confidences).prod(0) >= threshold
    is_best = confidences >= confidences.max(0).clip(LEAST_CONFIDENCE)
    counts: NDArray[np.bool_] = (confidences >= threshold) | (is_best & is_any_right)
    return counts


def group_of(language: str, tokens: int) -> str:
    return f"{language} {'long' if tokens >= SHORTEST_LONG_TEXT else 'short'}"


def load_calibration(path: Path) -> Calibration:
    return msgspec.json.decode(path.read_bytes(), type=Calibration)
