"""Sentences, tokens and tags, worked out once for each text and kept with their offsets."""

from sitegen.model import Span
from sitegen.text.document import Document, annotate

__all__ = ["Document", "Span", "annotate"]
