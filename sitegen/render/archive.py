"""Find each review's previous and next review by date, and the reviews that link to a movie."""

import datetime
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import pairwise

from msgspec import Struct

from sitegen.model import Profile
from sitegen.render.movie.excerpts import numbered
from sitegen.render.movie.originals import linked_movies, shows_originals
from sitegen.site.settings import Config


class ReviewLink(Struct, frozen=True, array_like=True):
    """The data for a link to a review: its path, its date, and its movie's title and year."""

    path: str
    title: str  # of its movie
    year: int | None
    day: datetime.date | None  # when it was written, or else watched


class ArchivedReview(Struct, frozen=True, array_like=True):
    """A review's address and date, and the slugs of the other movies that the review links to."""

    link: ReviewLink
    anchor: str
    order_in_day: int
    links_to: list[str]  # the slugs of other movies


class MovieLinks(Struct, frozen=True):
    """The links from one movie's page to other reviews."""

    previous: dict[str, ReviewLink] = {}  # by the anchor of each of its own reviews
    next: dict[str, ReviewLink] = {}
    linked_from: list[ReviewLink] = []  # the newest first


def archived_reviews(profile: Profile, config: Config) -> list[ArchivedReview]:
    """List a movie's reviews from the oldest, with the other movies that each one links to.

    The links in a spoiler are left out.
    """
    movie, found = profile.card.movie, []
    for one in reversed(numbered(profile, config)):
        review = one.review
        has_links = shows_originals(config) and not review.spoiler
        linked = linked_movies(review, config.base_url) - {movie.slug} if has_links else set()
        link = ReviewLink(one.path, movie.title, movie.year, review.day or review.watched)
        found.append(ArchivedReview(link, one.anchor, review.order_in_day, sorted(linked)))
    return found


def movie_links(
    archive: Mapping[str, Sequence[ArchivedReview]], slugs: Sequence[str]
) -> dict[str, MovieLinks]:
    """Find the links to other reviews for the page of each movie in `slugs`.

    They lead to the reviews that link to that movie, and from each of its dated reviews to the
    site's previous and next review by date. `archive` has the reviews of all the movies, by slug.
    """
    reviews = [(slug, one) for slug in sorted(archive) for one in archive[slug]]
    reviews.sort(key=lambda pair: (pair[1].link.day or datetime.date.min, pair[1].order_in_day))
    linked_from = defaultdict(list)
    for _, one in reversed(reviews):
        for target in one.links_to:
            linked_from[target].append(one.link)
    links = {slug: MovieLinks(linked_from=linked_from[slug]) for slug in slugs}
    dated = [(slug, one) for slug, one in reviews if one.link.day]
    for (older_slug, older), (newer_slug, newer) in pairwise(dated):
        if older_slug in links:
            links[older_slug].next[older.anchor] = newer.link
        if newer_slug in links:
            links[newer_slug].previous[newer.anchor] = older.link
    return links
