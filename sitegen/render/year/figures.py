"""Count what was seen in one year of the diary, and find its best and worst rated movies."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import date
from statistics import fmean
from typing import NamedTuple

from sitegen.profiles.ratings import ENOUGH_FOR_A_MEAN
from sitegen.render.diary_entries import DiaryEntry, DiaryRow
from sitegen.render.listings import Listing
from sitegen.support.scales import in_scale

_LISTED = 5  # movies, as the best or as the worst


class RatedMovie(NamedTuple):
    """A movie with the rating that it was given in one year of the diary."""

    listing: Listing
    entry: DiaryEntry  # the year's latest rated one
    rating: float
    rating_text: str | None


class Extremes(NamedTuple):
    """The highest rated, or the lowest rated, movies of one year."""

    movies: list[RatedMovie]
    tied: int  # how many more have the same rating as the last of these


class YearFigures(NamedTuple):
    """The totals of one year of the diary, and its best and worst rated movies."""

    entries: int
    movies: int
    reviews: int
    rewatches: list[DiaryRow]
    months: list[tuple[date, int]]  # the first day of each, and its number of entries
    mean: float | None  # None if there are too few ratings
    best: Extremes
    worst: Extremes


def year_figures(year: int, rows: Sequence[DiaryRow], scale: str, is_own: bool) -> YearFigures:
    """Count a year's diary entries, which must have the latest first, and rank their movies.

    On a writer's own site (`is_own`), a later rating of a movie replaces an earlier one.
    """
    ratings = [entry.rating for _, entry in rows if entry.rating is not None]
    months = Counter(entry.seen.month for _, entry in rows)
    rated = _rated_movies(rows, scale, is_own)
    middle = fmean(movie.rating for movie in rated) if len(rated) >= ENOUGH_FOR_A_MEAN else None
    # A margin keeps rounding from dividing movies that are all rated alike.
    above = [movie for movie in rated if middle is not None and movie.rating > middle + 1e-6]
    below = [movie for movie in rated if middle is not None and movie.rating < middle - 1e-6]
    return YearFigures(
        entries=len(rows),
        movies=len({listing.slug for listing, _ in rows}),
        reviews=sum(entry.is_review for _, entry in rows),
        rewatches=[row for row in rows if row[1].rewatch],
        months=[(date(year, month, 1), months[month]) for month in range(1, 13)],
        mean=fmean(ratings) if len(ratings) >= ENOUGH_FOR_A_MEAN else None,
        best=_extremes(above, are_best=True),
        worst=_extremes(below, are_best=False),
    )


def _rated_movies(rows: Sequence[DiaryRow], scale: str, is_own: bool) -> list[RatedMovie]:
    """Find the rating of each movie that was rated in one year of the diary.

    On one writer's own site (`is_own`) it is the latest rating. Otherwise it is the mean.
    """
    by_slug = defaultdict(list)
    for listing, entry in rows:
        if entry.rating is not None:
            by_slug[listing.slug].append(
                RatedMovie(listing, entry, entry.rating, entry.rating_text)
            )
    movies = []
    for latest, *earlier in by_slug.values():
        if earlier and not is_own:
            mean = fmean(one.rating for one in (latest, *earlier))
            movies.append(latest._replace(rating=mean, rating_text=in_scale(mean, scale)))
        else:
            movies.append(latest)
    return movies


def _extremes(movies: Sequence[RatedMovie], are_best: bool) -> Extremes:
    """List a year's five best or worst rated movies.

    A tie goes to the movie whose review praises more things or, among the worst, faults more.
    """

    def rank(movie: RatedMovie) -> tuple[float, int, bool]:
        agreeing = sum(opinion.praises == are_best for opinion in movie.entry.opinions)
        return -movie.rating if are_best else movie.rating, -agreeing, not movie.entry.is_review

    ranked = sorted(movies, key=rank)
    listed, others = ranked[:_LISTED], ranked[_LISTED:]
    return Extremes(listed, sum(movie.rating == listed[-1].rating for movie in others))
