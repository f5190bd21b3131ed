"""A short record of each movie, for the pages that list or rank many movies."""

import datetime
from collections.abc import Iterable, Sequence
from typing import Self
from zlib import crc32

from msgspec import Struct

from sitegen.model import OVERALL, Aspect, Card, Profile
from sitegen.profiles.consensus import MOST_NAMED, named_aspects
from sitegen.profiles.ratings import RatingSums, headline_rating, ratings_of
from sitegen.profiles.similarity import MovieVector, movie_vector
from sitegen.profiles.stance import Reception, Standing, reception, standings
from sitegen.render import urls
from sitegen.render.movie.excerpts import PublishedReview
from sitegen.render.translator import Translator
from sitegen.render.wording import consensus
from sitegen.site.settings import Config

FEW_REVIEWS = 2
_TONES = 6  # the colours of a movie without a poster, in styles/6-lists.css


class Listing(Struct, frozen=True):
    """A movie as a list shows it: its title, rating, one-line summary and results by aspect."""

    card: Card  # the movie's facts and counts
    rating: float | None  # the mean or, on an author's own site, that of the latest viewing
    rating_text: str | None
    reception: Reception  # On an author's own site, it counts no predictions.
    shows_reception: bool  # False on an author's own site, unless they gave only a label
    summary: str  # one line on all the reviews or, if they are few, the latest one's headline
    language: str | None  # of the summary, if that is a headline
    standings: dict[str, Standing]  # by aspect id
    latest: datetime.date | None  # the day of its latest review
    ratings: RatingSums
    vector: MovieVector  # for finding similar movies

    @property
    def slug(self) -> str:
        return self.card.movie.slug

    @property
    def title(self) -> str:
        return self.card.movie.title

    @property
    def year(self) -> int | None:
        return self.card.movie.year

    @property
    def director(self) -> tuple[str, ...]:
        return self.card.movie.director

    @property
    def cast(self) -> tuple[str, ...]:
        return self.card.movie.cast

    @property
    def reviews(self) -> int:
        return self.card.reviews

    @property
    def poster(self) -> str | None:
        return urls.poster_path(self.card.movie)

    @property
    def thumbnail(self) -> str | None:
        return urls.thumbnail_path(self.card.movie)

    @property
    def tone(self) -> int:
        """The index of the colour that is shown in place of the poster, if the movie has none."""
        return crc32(self.slug.encode()) % _TONES

    @property
    def tile(self) -> Self:
        """This same object, so that a site's templates may also write `listing.tile.rating`."""
        return self

    @property
    def bars(self) -> list[tuple[str, Standing]]:
        """The results of up to four aspects, to show beside the movie in a list of movies.

        The aspects that its one-line summary names are chosen first, and then the most discussed.
        """
        discussed = sorted(self.standings, key=lambda id: -self.standings[id].voices)
        shown = [*dict.fromkeys([*named_aspects(self.standings), *discussed])][:MOST_NAMED]
        return [(id, self.standings[id]) for id in discussed if id in shown]


def ranking(listings: Iterable[Listing], aspect: str) -> dict[str, int]:
    """Rank the movies whose reviews praise or fault an aspect. Return ranks by slug, best first.

    Movies are ranked by the share of reviews that praise the aspect, moved towards a half if there
    are few reviews. In a tie, the movie with more such reviews wins, and then the one with the
    higher rating. Movies that are still equal share a rank, and the one whose reviews have the
    higher mean score for the aspect is listed first.
    """
    rows = [
        ((bar.rank_score, bar.voices, one.rating or 0), one.card.aspects[aspect].mean, one.slug)
        for one in listings
        if (bar := one.standings.get(aspect))
    ]
    rows.sort(key=lambda row: row[:2], reverse=True)
    first_place: dict[object, int] = {}
    return {slug: first_place.setdefault(merit, n) for n, (merit, _, slug) in enumerate(rows, 1)}


def writing_leads(card: Card, config: Config) -> bool:
    """Return True if a movie's page starts with its reviews, False if with a chart and summary."""
    return card.reviews <= FEW_REVIEWS or bool(config.author)


def make_listing(
    profile: Profile,
    reviews: Sequence[PublishedReview],
    config: Config,
    aspects: Sequence[Aspect],
    translator: Translator,
) -> Listing:
    """Work out what lists show about a movie. Its `reviews` must have the newest first."""
    card, bars = profile.card, standings(profile.card.aspects)
    if config.author:  # Their rating is the only overall verdict.
        bars.pop(OVERALL, None)
    rated = headline_rating(profile, is_own=bool(config.author))
    if writing_leads(card, config) and not card.movie.consensus:
        summary = (reviews[0].headline() if reviews else None) or ""
        language = reviews[0].analysis.language if summary else None
    else:
        summary, language = consensus(card, config.lead, aspects, translator=translator), None
    days = [day for one in reviews if (day := one.review.day or one.review.watched)]
    return Listing(
        card,
        rated.rating,
        rated.rating_text,
        reception(card, None if config.author else config.lead),
        not config.author or bool(card.actuals and not rated.rating_text),
        summary,
        language,
        bars,
        latest=max(days, default=None),
        ratings=ratings_of(profile, config.profiler),
        vector=movie_vector(card.movie, bars),
    )
