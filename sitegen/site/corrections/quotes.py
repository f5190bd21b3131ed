"""An entry finds its place by quoting it, so that it outlasts edits elsewhere and other models."""

import re
from functools import lru_cache
from unicodedata import normalize

from sitegen.model import Span

_WORD = re.compile(r"\w+")


def find_quote(quote: str, text: str) -> list[Span]:
    """Find the quote's words, whatever the case, spacing and punctuation between them."""
    return [match.span(1) for match in _pattern(normalize("NFC", quote)).finditer(text)]


def words_of(text: str, span: Span) -> Span:
    """Trim a span to what `find_quote` would give for it."""
    words = list(_WORD.finditer(text, *span))
    return (words[0].start(), words[-1].end()) if words else span


def overlap(one: Span, other: Span) -> bool:
    return one[0] < other[1] and other[0] < one[1]


@lru_cache(maxsize=256)
def sentences_of(text: str) -> list[Span]:
    from sitegen.text import annotate  # A build with no change loads no tagger.

    [document] = annotate([text])
    return [document.span(*sentence) for sentence in document.sentences if document.words]


def sentence_around(text: str, span: Span) -> Span:
    touched = [span, *(sentence for sentence in sentences_of(text) if overlap(sentence, span))]
    return min(start for start, _ in touched), max(end for _, end in touched)


@lru_cache(maxsize=4096)
def _pattern(quote: str) -> re.Pattern[str]:
    """Look ahead, since places may overlap: three words alike hold a pair twice."""
    words = r"\W+".join(_WORD.findall(quote))
    pattern = rf"\b(?=({words})\b)" if words else f"(?=({re.escape(quote.strip())}))"
    return re.compile(pattern, re.IGNORECASE)
