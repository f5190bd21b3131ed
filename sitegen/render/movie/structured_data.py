"""Describe a movie to search engines, as schema.org data.

Google's rules forbid marking up ratings from other sites, and ask for a mean rating beside several
reviews. So the only review described is the latest by the site's own author. Readers must be able
to see its text and its rating.
"""

from collections.abc import Sequence
from typing import Any

from sitegen.model import Movie, Review
from sitegen.render import urls
from sitegen.render.movie.excerpts import PublishedReview
from sitegen.site.settings import Config
from sitegen.support.scales import scale_of, top_of


def structured_data(
    movie: Movie, reviews: Sequence[PublishedReview], config: Config, is_movie: bool
) -> dict[str, Any]:
    base_url, poster = config.base_url, urls.poster_path(movie)
    facts = {
        "director": [_thing("Person", name=name) for name in movie.director],
        "actor": [_thing("Person", name=name) for name in movie.cast],
    }
    return {"@context": "https://schema.org"} | _thing(
        "Movie" if is_movie else "CreativeWork",
        name=movie.title,
        url=base_url and urls.absolute_url(base_url, urls.movie_path(movie.slug)),
        image=base_url and poster and urls.absolute_url(base_url, poster),
        dateCreated=movie.year and str(movie.year),
        genre=movie.genres,
        **(facts if is_movie else {}),
        review=config.quotes != "none" and config.author and _own_review(reviews, config.author),
    )


def _own_review(reviews: Sequence[PublishedReview], author: str) -> list[dict[str, Any]]:
    """Describe the site author's newest review of a movie for search engines, in a list.

    The list is empty if no review has a rating or a date, since Google needs one of those.
    """
    own = (one for one in reviews if one.review.author in (None, author))
    latest = next((one for one in own if one.review.rating is not None or one.review.day), None)
    if not latest:
        return []
    day = latest.review.day
    described = _thing(
        "Review",
        author=_thing("Person", name=author),
        datePublished=day and day.isoformat(),
        reviewRating=_rating(latest.review),
        inLanguage=latest.analysis.language,
        name=latest.headline(),
        reviewBody=latest.excerpt(),
    )
    return [described]


def _rating(review: Review) -> dict[str, Any] | None:
    """Describe a review's rating for search engines, in its own scale. A grade becomes a number."""
    if review.rating is None:
        return None
    best = top_of(scale_of(review.rating_text)) if review.rating_text else 10
    value = round(best * review.rating, 2)
    return {"@type": "Rating", "ratingValue": value, "bestRating": best, "worstRating": 0}


def _thing(kind: str, **properties: object) -> dict[str, Any]:
    return {"@type": kind} | {name: value for name, value in properties.items() if value}
