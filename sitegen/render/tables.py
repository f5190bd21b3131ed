"""Write a site's movies, aspects, reviews and opinions as CSV. docs/data.md lists the columns."""

import codecs
from collections.abc import Iterable, Iterator, Sequence

from sitegen.model import Profile, polarity_of
from sitegen.profiles.stance import reception, standings
from sitegen.render.movie.excerpts import PublishedReview, published
from sitegen.render.spreadsheets import Cell, csv_lines
from sitegen.site.settings import Config

COLUMNS = {
    "movies.csv": (
        "movie title year director cast genres tags "
        "reviews positive mixed negative unread rating verdict"
    ),
    "aspects.csv": "movie title year aspect praised faulted neutral score low high thin stance",
    "reviews.csv": (
        "movie review author date rating actual polarity spoiler url text language group outlet"
    ),
    "mentions.csv": "movie review aspect polarity confidence people curator voice text",
}

Rows = dict[str, bytes]  # one movie's lines of each table


def published_rows(profile: Profile, config: Config) -> Rows:
    """Return a movie's CSV rows, with only the words that its pages publish, and no spoiler."""
    return _rows(profile, config, whole=False)


def whole_rows(profile: Profile, config: Config) -> Rows:
    """Return a movie's CSV rows with the full text of every review. They must not be published."""
    return _rows(profile, config, whole=True)


def table(name: str, movies: Iterable[Rows]) -> bytes:
    """Join the movies' rows into one CSV file, with the byte order mark that Excel needs."""
    heading = codecs.BOM_UTF8 + csv_lines([COLUMNS[name].split()])
    return b"".join([heading, *(rows[name] for rows in movies)])


def _rows(profile: Profile, config: Config, whole: bool) -> Rows:
    reviews = published(profile, config)
    slug = profile.card.movie.slug
    return {
        "movies.csv": csv_lines([_movie(profile, config)]),
        "aspects.csv": csv_lines(_aspects(profile)),
        "reviews.csv": csv_lines((slug, *_review(review, whole)) for review in reviews),
        "mentions.csv": csv_lines(
            (slug, *row) for review in reviews for row in _mentions(review, config.profiler, whole)
        ),
    }


def _movie(profile: Profile, config: Config) -> Sequence[Cell]:
    card, movie = profile.card, profile.card.movie
    lists = movie.director, movie.cast, movie.genres, movie.tags
    return (
        *(movie.slug, movie.title, movie.year, *map("; ".join, lists), card.reviews),
        *(card.actuals.get(actual, 0) for actual in ("positive", "mixed", "negative")),
        *(card.unread, _rounded(card.rating), reception(card, config.lead).words),
    )


def _aspects(profile: Profile) -> Iterator[Sequence[Cell]]:
    movie, by_aspect = profile.card.movie, standings(profile.card.aspects)
    for aspect, s in profile.card.aspects.items():
        stance = by_aspect[aspect].stance if aspect in by_aspect else "neutral"
        figures = s.praised, s.faulted, s.neutral, s.score, s.low, s.high, s.thin
        yield movie.slug, movie.title, movie.year, aspect, *figures, stance


def _review(shown: PublishedReview, whole: bool) -> Sequence[Cell]:
    review = shown.review
    return (
        *(review.id if whole else shown.id, review.author, review.date, _rounded(review.rating)),
        *(review.actual, shown.analysis.polarity, review.spoiler),
        review.url if whole else shown.url(),
        review.text if whole else shown.whole() or shown.excerpt(),
        *(shown.analysis.language, review.group, review.outlet),
    )


def _mentions(shown: PublishedReview, lead: str, whole: bool) -> Iterator[Sequence[Cell]]:
    review = shown.review
    for mention in shown.analysis.mentions:
        if verdict := mention.verdicts.get(lead):
            yield (
                *(review.id if whole else shown.id, mention.aspect, verdict.polarity),
                *(_rounded(verdict.confidence), "; ".join(mention.people)),
                "corrected" if verdict.corrected else "confirmed" if verdict.correction else None,
                polarity_of(shown.voices[lead][mention.aspect]),
                review.text[slice(*mention.sentence)] if whole else shown.quote(mention),
            )


def _rounded(share: float | None) -> float | None:
    return share and round(share, 3)
