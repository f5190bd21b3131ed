"""Sentences, tokens and tags, worked out once for each text and kept with their offsets."""

from sitegen.text.document import Document, annotate, positions

__all__ = ["Document", "annotate", "positions"]
