"""How teacher and student both turn the states of word pieces into opinions."""

import torch
from torch import nn

from sitegen.datasets.opinions import SentenceLabels

ASPECTS = (
    *("overall", "acting", "direction", "story", "script", "music", "cinematography"),
    *("effects", "editing", "choreography", "design"),
)


class SentencePooling(nn.Module):
    """For each sentence and aspect: is there an opinion, on which side, and is it on both?

    Each aspect attends to its own words. The side is read with weights that all aspects share, so
    a rare aspect learns it from the common ones.
    """

    def __init__(self, width: int) -> None:
        super().__init__()
        self.attention = nn.Linear(width, len(ASPECTS))
        self.opinion = nn.Linear(width, len(ASPECTS))
        self.side = nn.Linear(width, 2)
        nn.init.constant_(self.opinion.bias, -4.0)

    def forward(
        self, states: torch.Tensor, members: torch.Tensor
    ) -> tuple[torch.Tensor, torch.Tensor]:
        """`members` is texts × sentences × pieces. Also returns each piece's share of attention."""
        weights = self.attention(states).clamp(-20, 20).exp()
        totals = members.transpose(1, 2) @ (members @ weights)
        shares = weights / (totals + 1e-12) * members.sum(1)[..., None]
        side, both = self.side(states).split(1, dim=-1)
        values = torch.cat([shares * self.opinion(states), shares * side, shares * both], dim=-1)
        return members @ values, shares


def opinion_logits(pooled: torch.Tensor) -> torch.Tensor:
    """The logits of no opinion, praise, fault and both, for each aspect."""
    opinion, side, both = pooled.split(len(ASPECTS), dim=-1)
    return torch.stack([opinion * 0, opinion + side, opinion - side, opinion + both - 2], dim=-1)


def opinion_classes(sentence: SentenceLabels) -> list[int]:
    return [(f"{a}+" in sentence.labels) + 2 * (f"{a}-" in sentence.labels) for a in ASPECTS]
