"""Compute the cache key of a review's analysis, from its text, language, credits and models."""

import unicodedata
from collections.abc import Mapping, Sequence

from sitegen.model import Movie, Polarity, Review
from sitegen.site.folder import Site
from sitegen.support.digests import key_of


def analysis_keys(site: Site, movie: Movie, reviews: Sequence[Review]) -> tuple[str, ...]:
    credits, words = movie.credits, site.corrections.words
    return tuple(
        key_of(site.analysis_key, r.text, r.language, credits, _overrides_in(r.text, words))
        for r in reviews
    )


def _overrides_in(text: str, words: Mapping[str, Polarity]) -> list[tuple[str, Polarity]]:
    """List the words in a text whose polarity is set by the `[words]` table of corrections.toml.

    The list becomes part of a cache key. A match inside a longer word counts too. That is safe: at
    worst, the text is analysed again when it did not need to be.
    """
    folded = _fold(text) if words else ""
    return sorted((word, polarity) for word, polarity in words.items() if _fold(word) in folded)


def _fold(text: str) -> str:
    return unicodedata.normalize("NFKC", text.replace("\N{SOFT HYPHEN}", "")).casefold()
