"""What the site-wide pages take from a movie's reviews. It is cached for each movie.

Every word of a review comes through `published`, so it obeys `quotes` and is no spoiler.
"""

import datetime
import re
from collections.abc import Iterator, Sequence
from zlib import crc32

from msgspec import Struct

from sitegen.model import Actual, Card, Polarity, Profile
from sitegen.profiles.profile import confidence_of, people_scores
from sitegen.profiles.ranking import Contender, contender
from sitegen.profiles.ratings import Ratings, ratings_of
from sitegen.profiles.similarity import MovieVector, movie_vector
from sitegen.profiles.stance import Standing, standings
from sitegen.render import urls
from sitegen.render.movie.quoting import PublishedReview, published
from sitegen.site.settings import Config
from sitegen.support.digests import key_of

_TONES = 6  # the colours of a movie without a poster, in styles/6-lists.css
_OPENING = 260  # characters
_SENTENCES = re.compile(r".{40,}(?<!\b[A-Z])(?<!\b[DM]r)(?<!\bMrs)[.!?…।][\"'”’)]?(?=\s[^a-z])")
_QUOTES = (3, 2)  # of a person's work in one movie: from the larger side, and from the other


class Tile(Struct, frozen=True):
    """The least that stands for a movie in a list."""

    slug: str
    title: str
    year: int | None
    thumbnail: str | None
    rating: float | None  # the mean or, on an author's own site, the latest
    rating_text: str | None

    @property
    def tone(self) -> int:
        return crc32(self.slug.encode()) % _TONES


class DiaryEntry(Struct, frozen=True):
    """A review whose day is known."""

    seen: datetime.date  # the day it was watched, or else written
    written: datetime.date  # the day it was written, or else watched
    number: int  # on the movie's page
    path: str
    author: str | None
    rating_text: str | None
    actual: Actual | None
    rewatch: bool
    spoiler: bool
    headline: str | None
    opening: str | None


class Quote(Struct, frozen=True):
    text: str
    polarity: Polarity
    author: str | None
    path: str


class Work(Struct, frozen=True):
    """What reviews say of a person's own part in one aspect of a movie."""

    aspect: str
    standing: Standing
    quotes: tuple[Quote, ...]


class Extract(Struct, frozen=True):
    tile: Tile
    headline: str | None  # of the latest review
    latest: datetime.date | None
    entries: tuple[DiaryEntry, ...]
    work: dict[str, list[Work]]  # by the path of the person's page
    ratings: Ratings
    standings: dict[str, Standing]
    contenders: dict[str, Contender]  # for each aspect's ranking
    vector: MovieVector
    card_key: str  # the digest of all that a Brief holds


class Brief:
    """A movie for a list of cards or figures. As a bundle's argument it costs one short key."""

    def __init__(self, card: Card, extract: Extract) -> None:
        self.card, self.key = card, extract.card_key
        self.tile, self.headline = extract.tile, extract.headline
        self.latest, self.ratings = extract.latest, extract.ratings
        self.work, self.contenders = extract.work, extract.contenders


def extract(profile: Profile, config: Config) -> Extract:
    card, reviews = profile.card, published(profile, config)
    entries = tuple(_entries(reviews))
    tile = _tile(card, reviews, config)
    headline = reviews[0].headline() if reviews else None
    latest = max((entry.written for entry in entries), default=None)
    ratings = ratings_of(profile, config.profiler)

    work: dict[str, list[Work]] = {}
    for aspect, scores in people_scores(profile.reviews, config.profiler).items():
        for name, standing in standings(scores).items():
            quotes = _quotes(reviews, name, aspect, standing, config.profiler)
            work.setdefault(urls.person_path(name), []).append(Work(aspect, standing, quotes))

    bars = standings(card.aspects)
    contenders = {
        id: contender(tile.slug, bar, card.aspects[id], tile.rating) for id, bar in bars.items()
    }
    vector = movie_vector(card.movie, bars)
    key = key_of(card, tile, headline, latest, work, ratings)
    return Extract(tile, headline, latest, entries, work, ratings, bars, contenders, vector, key)


def opening(text: str) -> str:
    """The first sentences of a text, less what it quotes from others."""
    own = " ".join(" ".join(p for p in text.split("\n\n") if not p.startswith("> ")).split())
    if len(own) <= _OPENING:
        return own
    sentences = _SENTENCES.match(own[:_OPENING])
    return f"{sentences[0] if sentences else own[:_OPENING].rsplit(' ', 1)[0]}\N{NO-BREAK SPACE}…"


def _tile(card: Card, reviews: Sequence[PublishedReview], config: Config) -> Tile:
    newest = next((one.review for one in reviews if one.review.rating is not None), None)
    rated = newest if config.author and newest and (newest.day or newest.watched) else card
    movie, thumbnail = card.movie, urls.thumbnail_path(card.movie)
    return Tile(movie.slug, movie.title, movie.year, thumbnail, rated.rating, rated.rating_text)


def _entries(reviews: Sequence[PublishedReview]) -> Iterator[DiaryEntry]:
    for one in reviews:
        review = one.review
        if seen := review.watched or review.day:
            whole = one.whole()
            yield DiaryEntry(
                seen,
                review.day or seen,
                one.number,
                one.path,
                review.author,
                review.rating_text,
                review.actual,
                review.rewatch,
                review.spoiler,
                one.headline(),
                opening(whole) if whole else one.excerpt(),
            )


def _quotes(
    reviews: Sequence[PublishedReview], name: str, aspect: str, standing: Standing, profiler: str
) -> tuple[Quote, ...]:
    """The surest sentence of each of a few reviews, from the sides that were counted."""
    found = [
        (confidence_of(verdict), Quote(text, verdict.polarity, one.review.author, one.path))
        for one in reviews
        for mention in one.analysis.mentions
        if name in mention.people
        and mention.aspect == aspect
        and (verdict := mention.verdicts.get(profiler))
        and (text := one.quote(mention))
    ]
    surest: dict[str, Quote] = {}
    for _, quote in sorted(found, key=lambda pair: -pair[0]):
        surest.setdefault(quote.path, quote)
    counts = {"positive": standing.praised, "negative": standing.faulted}
    sides = sorted(counts, key=lambda side: -counts[side])
    return tuple(
        quote
        for side, most in zip(sides, _QUOTES, strict=True)
        for quote in [q for q in surest.values() if q.polarity == side][: min(most, counts[side])]
    )
