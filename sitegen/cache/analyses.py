"""Keep what the models make of each review under just the things that determine it."""

import unicodedata
from collections.abc import Callable, Mapping, Sequence

from sitegen.cache.store import Cache
from sitegen.model import Analysis, Credits, Movie, Polarity, Review
from sitegen.site.folder import Site
from sitegen.support.digests import key_of

ReviewedMovie = tuple[Movie, Sequence[Review]]
Analyse = Callable[[list[ReviewedMovie]], list[list[Analysis]]]


def analyse_cached(site: Site, cache: Cache, movies: list[ReviewedMovie]) -> list[list[Analysis]]:
    """Analyse each movie's reviews. Those that are new go to the models in one batch."""
    keys = [analysis_keys(site, movie, reviews) for movie, reviews in movies]
    inputs = {
        key: (review.text, _credits(movie))
        for (movie, reviews), movie_keys in zip(movies, keys, strict=True)
        for review, key in zip(reviews, movie_keys, strict=True)
    }
    analyses = cache.get(inputs, Analysis)
    if missing := [key for key in inputs if key not in analyses]:
        texts, credits = zip(*(inputs[key] for key in missing), strict=True)
        fresh = dict(zip(missing, site.analyser().analyse(texts, credits), strict=True))
        cache.put(fresh)
        analyses |= fresh
    return [[analyses[key] for key in movie_keys] for movie_keys in keys]


def analysis_keys(site: Site, movie: Movie, reviews: Sequence[Review]) -> tuple[str, ...]:
    credits, words = _credits(movie), site.corrections.words
    return tuple(
        key_of(site.analysis_key, review.text, credits, _overrides_in(review.text, words))
        for review in reviews
    )


def _credits(movie: Movie) -> Credits:
    return Credits(movie.title, movie.director, movie.cast)


def _overrides_in(text: str, words: Mapping[str, Polarity]) -> list[tuple[str, Polarity]]:
    """The overrides that could touch a text. Part of a word counts: too many only costs time."""
    folded = _fold(text) if words else ""
    return sorted((word, polarity) for word, polarity in words.items() if _fold(word) in folded)


def _fold(text: str) -> str:
    return unicodedata.normalize("NFKC", text.replace("\N{SOFT HYPHEN}", "")).casefold()
