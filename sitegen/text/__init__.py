"""Sentences, tokens and tags, worked out once for each text and kept with their offsets."""

from sitegen.text.document import Document, Span, annotate

__all__ = ["Document", "Span", "annotate"]
