"""Prepare the dated reviews and viewings that the diary, the feed and the home page list."""

import datetime
from collections.abc import Iterator, Sequence
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from sitegen.model import OVERALL, Actual, Mention, Movie
from sitegen.profiles.profile import LONE_CONFIDENCE, confidence_of, voices_of
from sitegen.render import urls
from sitegen.render.listings import Listing
from sitegen.render.movie.excerpts import PublishedReview
from sitegen.render.movie.passages import SHORT_QUOTE

_FLAW = 0.1  # what a quote loses for being long, and for being about several aspects


class EntryOpinion(Struct, frozen=True, array_like=True):
    """Whether a review in the diary praises or faults an aspect or a person, with a quote."""

    subject: str  # an aspect's id, or a person's name
    is_person: bool
    praises: bool
    text: str | None  # its best published sentence on that side
    merit: float  # how good a quote that sentence is; the higher the better


class DiaryEntry(Struct, frozen=True):
    """One row of the diary: a dated review, or a day on which a movie was seen but not reviewed."""

    seen: datetime.date  # the day it was watched, or else written
    written: datetime.date  # the day it was written, or else watched
    path: str
    author: str | None
    rating: float | None
    rating_text: str | None
    rewatch: bool
    order_in_day: int
    # Only a review has the rest.
    number: int = 0  # the review's number on the movie's page
    outlet: str | None = None
    actual: Actual | None = None
    spoiler: bool = False
    language: str | None = None
    headline: str | None = None
    opening: str | None = None
    opinions: list[EntryOpinion] = []

    @property
    def is_review(self) -> bool:
        return self.number > 0


DiaryRow = tuple[Listing, DiaryEntry]


def diary_entries(reviews: Sequence[PublishedReview], profiler: str) -> list[DiaryEntry]:
    """Make a diary entry for each of a movie's reviews that has a date."""
    return [
        DiaryEntry(
            seen=seen,
            written=one.review.day or seen,
            path=one.path,
            author=one.review.author,
            rating=one.review.rating,
            rating_text=one.review.rating_text,
            rewatch=one.review.rewatch,
            order_in_day=one.review.order_in_day,
            number=one.number,
            outlet=one.review.outlet,
            actual=one.review.actual,
            spoiler=one.review.spoiler,
            language=one.analysis.language,
            headline=one.headline(),
            opening=one.teaser(),
            opinions=list(_opinions(one, profiler)),
        )
        for one in reviews
        if (seen := one.review.watched or one.review.day)
    ]


def viewing_entries(movie: Movie) -> list[DiaryEntry]:
    """Make a diary entry for each day on which a movie was seen but not reviewed."""
    return [
        DiaryEntry(
            seen=viewing.day,
            written=viewing.day,
            path=f"{urls.movie_path(movie.slug)}#viewings",
            author=viewing.author,
            rating_text=viewing.rating_text,
            rewatch=viewing.rewatch,
            rating=viewing.rating,
            order_in_day=viewing.order_in_day,
        )
        for viewing in movie.viewings
        if viewing.day
    ]


def in_diary_order(rows: Sequence[DiaryRow], is_own: bool) -> list[DiaryRow]:
    """Sort diary entries by the day of watching, the latest first.

    If the diary belongs to one writer (`is_own`) who never marks rewatches, they are marked here:
    an entry is a rewatch if the same movie was seen on an earlier day.
    """
    rows = sorted(rows, key=lambda row: (row[1].seen, row[1].order_in_day), reverse=True)
    if not is_own or any(entry.rewatch for _, entry in rows):
        return rows
    first_seen = {listing.slug: entry.seen for listing, entry in rows}
    return [
        (listing, replace(entry, rewatch=entry.seen > first_seen[listing.slug]))
        for listing, entry in rows
    ]


def by_year(rows: Sequence[DiaryRow]) -> dict[int, list[DiaryRow]]:
    """Group diary entries by the year of watching. They must already be sorted by date."""
    return {year: [*found] for year, found in groupby(rows, lambda row: row[1].seen.year)}


def _opinions(review: PublishedReview, profiler: str) -> Iterator[EntryOpinion]:
    """Yield the side that a review takes on each aspect and person, if the model is sure of it."""
    about: dict[tuple[str, bool], list[Mention]] = {}
    for mention in review.analysis.mentions:
        subjects = [(name, True) for name in mention.people]
        for subject in [*subjects, (mention.aspect, False)]:
            if profiler in mention.verdicts and subject != (OVERALL, False):
                about.setdefault(subject, []).append(mention)
    for (name, is_person), mentions in about.items():
        voices = voices_of(review.review, mentions, profiler).values()
        sides = {v.score > 0 for v in voices if v.score and v.confidence >= LONE_CONFIDENCE}
        if len(sides) == 1:
            praises = sides.pop()
            sentences = [
                (_merit(review, mention, profiler), text)
                for mention in mentions
                if (verdict := mention.verdicts[profiler]).score
                and (verdict.score > 0) == praises
                and (text := review.quote(mention))
            ]
            merit, sentence = max(sentences, default=(0.0, None))
            yield EntryOpinion(name, is_person, praises, sentence, merit)


def _merit(review: PublishedReview, mention: Mention, profiler: str) -> float:
    """Score an opinion's sentence as a quote. A higher score means a better quote.

    The score is the model's confidence in the opinion, reduced a little if the sentence is long,
    and again if it is about several aspects.
    """
    start, end = mention.sentence
    aspects = {m.aspect for m in review.analysis.mentions if m.sentence == mention.sentence}
    flaws = (end - start > SHORT_QUOTE) + (len(aspects - {OVERALL}) > 1)
    return confidence_of(mention.verdicts[profiler]) - _FLAW * flaws
