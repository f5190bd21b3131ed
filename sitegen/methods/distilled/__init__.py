"""The lead model: a clause network distilled from a transformer, and an n-gram model."""

from sitegen.methods.distilled.model import Distilled

__all__ = ["Distilled"]
