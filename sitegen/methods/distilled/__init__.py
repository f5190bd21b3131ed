"""The lead model: a small network taught by a transformer, and an n-gram model for long texts."""

from sitegen.methods.distilled.model import Distilled, shipped_model

__all__ = ["Distilled", "shipped_model"]
