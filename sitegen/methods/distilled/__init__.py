"""The default method: a small neural network, combined with an n-gram model for long texts.

The network was trained to imitate a larger transformer model.
"""

from sitegen.methods.distilled.model import Distilled, shipped_model

__all__ = ["Distilled", "shipped_model"]
