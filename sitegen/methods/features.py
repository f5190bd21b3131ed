"""Functions that turn a document into the terms that a classifier counts, such as word pairs."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import chain, pairwise
from typing import TYPE_CHECKING

from sitegen.model import Cue

if TYPE_CHECKING:
    from sitegen.text import Document

# A feature is a function that returns the term that starts at each token, or "" where none does.
Feature = Callable[["Document"], Sequence[str]]
Features = tuple[Feature, ...]

NEGATIONS = frozenset({"not", "n't", "never"})
POSITIVE, NEGATIVE = "POSITIVE", "NEGATIVE"  # the terms that a lexicon gives its words


def unigrams(document: Document) -> Sequence[str]:
    return document.words


def bigrams(document: Document) -> Sequence[str]:
    return list(map(" ".join, pairwise(document.words)))


def negations_and_inversions(document: Document) -> Sequence[str]:
    """Return a feature for each word of a document: "NOT", "INVERSION" or "".

    A negation gives "NOT". A modal verb before "have", as in "should have", gives "INVERSION".
    """
    words, tags = document.words, document.tags

    def term_at(at: int) -> str:
        if words[at] in NEGATIONS:
            return "NOT"
        is_modal_verb = tags[at] == "MD"
        return "INVERSION" if is_modal_verb and {"have", "'ve"} & {*words[at + 1 : at + 3]} else ""

    return list(map(term_at, range(len(words))))


def terms_of(features: Features, document: Document) -> Iterator[str]:
    return chain.from_iterable(feature(document) for feature in features)


def term_cues(features: Features, document: Document, weights: Mapping[str, float]) -> list[Cue]:
    """Find the words and phrases of a document that are in `weights`. Return spans and weights."""
    tokens = len(document.words)
    return [
        Cue(*document.span(first, min(first + 1 + term.count(" "), tokens)), weight)
        for feature in features
        for first, term in enumerate(feature(document))
        if (weight := weights.get(term))
    ]
