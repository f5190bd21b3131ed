"""Sentences, tokens and tags, worked out once for each text and kept with their offsets."""

from sitegen.text.document import Annotation, Document, annotate, as_documents

__all__ = ["Annotation", "Document", "annotate", "as_documents"]
