"""A movie and its reviews in schema.org's terms, for search engines."""

from collections.abc import Sequence
from typing import Any

from sitegen.model import Card
from sitegen.render import urls
from sitegen.render.movie.quoting import PublishedReview
from sitegen.site.settings import Config

_MOST_REVIEWS = 10
_SCALE = {"bestRating": 10, "worstRating": 0}


def structured_data(
    card: Card, reviews: Sequence[PublishedReview], config: Config
) -> dict[str, Any]:
    """Ratings are the reviewers' own: no prediction is passed off as one."""
    movie, base_url = card.movie, config.base_url
    poster = urls.poster_path(movie)
    rating = _rating(card.rating) if card.ratings > 1 else None
    signed = [source for source in reviews if source.review.author or config.author]
    facts = {
        "director": [_thing("Person", name=name) for name in movie.director],
        "actor": [_thing("Person", name=name) for name in movie.cast],
    }
    is_movie = config.noun in ("movie", "film")
    return {"@context": "https://schema.org"} | _thing(
        "Movie" if is_movie else "CreativeWork",
        name=movie.title,
        url=base_url and urls.absolute_url(base_url, urls.movie_path(movie.slug)),
        image=base_url and poster and urls.absolute_url(base_url, poster),
        dateCreated=movie.year and str(movie.year),
        genre=movie.genres,
        **(facts if is_movie else {}),
        aggregateRating=rating
        and rating | {"@type": "AggregateRating", "ratingCount": card.ratings},
        review=[_review(source, config) for source in signed[:_MOST_REVIEWS]],
    )


def _review(source: PublishedReview, config: Config) -> dict[str, Any]:
    review = source.review
    return _thing(
        "Review",
        author=_thing("Person", name=review.author or config.author),
        datePublished=review.day and review.day.isoformat(),
        reviewRating=_rating(review.rating),
        # Other people's words are left to the page, which shows whose they are.
        name=config.author and source.headline(),
        reviewBody=config.author and source.excerpt(),
    )


def _rating(share: float | None) -> dict[str, Any] | None:
    if share is None:
        return None
    return {"@type": "Rating", "ratingValue": round(10 * share, 1), **_SCALE}


def _thing(kind: str, **properties: object) -> dict[str, Any]:
    return {"@type": kind} | {name: value for name, value in properties.items() if value}
