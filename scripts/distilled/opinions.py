"""The four answers for a sentence and an aspect: no opinion, praise, fault, or both."""

import torch

from sitegen.datasets.opinions import SentenceLabels
from sitegen.methods.distilled.network import ASPECTS


def opinion_logits(pooled: torch.Tensor) -> torch.Tensor:
    """Turn scores for having an opinion, for its side and for having both sides into logits."""
    opinion, side, both = pooled.split(len(ASPECTS), dim=-1)
    return torch.stack([opinion * 0, opinion + side, opinion - side, opinion + both - 2], dim=-1)


def opinion_classes(sentence: SentenceLabels) -> list[int]:
    return [(f"{a}+" in sentence.labels) + 2 * (f"{a}-" in sentence.labels) for a in ASPECTS]
