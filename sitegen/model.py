"""The immutable data classes that a build uses, such as Movie, Review and Verdict."""

import datetime
from typing import Literal

from msgspec import Struct

Polarity = Literal["positive", "negative", "neutral"]
Actual = Literal["positive", "negative", "mixed"]
Span = tuple[int, int]  # the first token or character, and the one after the last
Formatting = tuple[tuple[int, int, str], ...]  # each puts HTML in place of text[start:end]

DISTILLED = "distilled"
PAPER = "swn-aaavc"
PROFILERS = (DISTILLED, PAPER)
OVERALL = "overall"
MOST_CUES = 8  # kept for one verdict


def polarity_of(score: float) -> Polarity:
    return "positive" if score > 0 else "negative" if score < 0 else "neutral"


class Review(Struct, frozen=True):
    """One review as plain text, with a blank line between paragraphs.

    A paragraph that opens with "> " quotes someone else, and is never scored.
    """

    id: str  # unique within its movie
    text: str
    actual: Actual | None = None
    rating: float | None = None  # share of the scale, from 0 to 1
    rating_text: str | None = None  # for display, as in "8/10" or "B+"
    author: str | None = None
    date: str | None = None  # for display: ISO 8601 where the day is known, or else as written
    url: str | None = None  # http or https
    spoiler: bool = False
    day: datetime.date | None = None  # when it was written, where that is known
    watched: datetime.date | None = None
    rewatch: bool = False
    summary: str | None = None  # the author's own headline or summary
    markdown: str | None = None  # the original with its formatting, less what is private
    formatting: Formatting = ()  # turns `text` into the original's HTML; empty for plain paragraphs
    source: str = ""  # its file, as a POSIX path from the site's root
    language: str | None = None  # as the review declares it: an ISO 639 code, such as "es"
    group: str | None = None  # who is speaking, as in "Critics"
    outlet: str | None = None  # where it was published
    updated: datetime.date | None = None  # when it was last changed, if the review says so
    order_in_day: int = 1  # 2 for the second movie that its author saw that day


class Viewing(Struct, frozen=True):
    """A record that someone watched or rated a movie but wrote no review. It has no opinions."""

    day: datetime.date | None  # None for a rating whose day of watching is not known
    rating: float | None = None  # share of the scale, from 0 to 1
    rating_text: str | None = None
    rewatch: bool = False
    author: str | None = None
    order_in_day: int = 1


class Movie(Struct, frozen=True):
    folder: str  # its name under reviews/
    slug: str
    title: str
    year: int | None = None
    director: tuple[str, ...] = ()
    cast: tuple[str, ...] = ()
    poster: str | None = None  # an image inside the site, as a POSIX path from the site's root
    genres: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    tmdb_id: int | None = None  # set where facts came from TMDB, which the site must then credit
    consensus: str | None = None  # the curator's own summary, in place of the generated one
    viewings: tuple[Viewing, ...] = ()  # the latest first, and those with no day last

    @property
    def credits(self) -> "Credits":
        return Credits(self.title, self.director, self.cast)


class Credits(Struct, frozen=True):
    """A movie's title, director and cast, so that the models can recognise them in a review."""

    title: str = ""
    director: tuple[str, ...] = ()
    cast: tuple[str, ...] = ()


class Page(Struct, frozen=True):
    """A page written as a Markdown file in the folder content/, such as content/about.md."""

    source: str  # as in "content/about.md"
    title: str | None
    markdown: str


class Content(Struct, frozen=True):
    home: Page | None  # content/index.md
    introductions: dict[str, Page]  # content/movies/<name>.md, by name: a slug or a folder
    pages: tuple[Page, ...]
    assets: tuple[str, ...]  # images and other files, as POSIX paths from the site's root


class Aspect(Struct, frozen=True):
    id: str  # safe in a URL
    label: str  # as in "Music"


class Cue(Struct, frozen=True, array_like=True):
    """A word or phrase in a text, and how much it raised (+) or lowered (-) a method's score."""

    start: int
    end: int
    weight: float


class Verdict(Struct, frozen=True, array_like=True):
    """One method's judgement of a review, or one profiler's judgement of a clause."""

    score: float  # from -1 to 1; 0 when the evidence is too weak
    cues: tuple[Cue, ...] = ()  # in the order of the text
    corrected: bool = False
    confidence: float = 1.0  # the calibrated probability of being right; 1 where none is known
    correction: str | None = None  # the identity of the entry that set or confirmed it

    @property
    def polarity(self) -> Polarity:
        return polarity_of(self.score)


class Mention(Struct, frozen=True, array_like=True):
    """An opinion: a clause about one aspect. Spans are character offsets into the review's text."""

    aspect: str
    clause: Span
    sentence: Span
    verdicts: dict[str, Verdict]  # by profiler; one that sees no opinion here is absent
    people: tuple[str, ...] = ()  # whose own work it is about, spelled as the credits have them


class Analysis(Struct, frozen=True, array_like=True):
    """All that the models found in one review: the verdicts on it, and the opinions in it."""

    polarity: Polarity | None  # the lead method's answer; None when it cannot read the text
    methods: dict[str, Polarity]  # those that can read it
    cues: tuple[Cue, ...]  # the words that drove the lead method's answer
    mentions: tuple[Mention, ...]
    dropped: tuple[Mention, ...] = ()  # by the curator; no bar counts them
    language: str | None = None  # declared or detected; None when it is none that we know
    sentences: tuple[Span, ...] = ()  # character offsets into the review's text
    searched: bool = True  # for opinions; False if it has no words in a language that we read


class AspectScore(Struct, frozen=True, array_like=True):
    """How many of a movie's reviews praise and fault one aspect. Each review counts once."""

    praised: int
    faulted: int
    neutral: int
    score: float  # (praised - faulted) / (praised + faulted); 0 when all voices are neutral
    low: float  # 95% Wilson interval, on the scale of the score
    high: float
    mean: float  # of the reviews' own scores
    thin: bool  # too few voices to trust
    confidence: float = 1.0  # that at least one voice on the larger side was read rightly
    unsure: int = 0  # 1 if a lone voice is too doubtful to count on either side


class JudgedReview(Struct, frozen=True):
    """A review, with its analysis and the side that it takes on each aspect."""

    review: Review
    analysis: Analysis
    voices: dict[str, dict[str, float]]  # profiler -> mentioned aspect -> score from -1 to 1


class Tally(Struct, frozen=True, array_like=True):
    """One count of a confusion matrix, which compares a method's verdicts with reviews' ratings.

    For example: 12 reviews have a positive rating, and the method called them negative.
    """

    method: str
    actual: Actual | None
    predicted: Polarity
    count: int


class Card(Struct, frozen=True):
    """A summary of one movie, without the reviews' texts, for the pages of lists and statistics."""

    movie: Movie
    reviews: int
    unread: int  # reviews with no verdict; in no tally and no aspect
    aspects: dict[str, AspectScore]  # by the lead profiler; an aspect nobody mentions is absent
    tallies: tuple[Tally, ...]
    actuals: dict[Actual, int] = {}  # of all rated or labelled reviews, read or not
    ratings: int = 0  # how many reviews have one
    rating: float | None = None  # their mean, from 0 to 1
    rating_text: str | None = None  # as in "7.4/10", or as written if all ratings are alike


class Profile(Struct, frozen=True):
    """A movie with all its analysed reviews, and each profiler's scores for its aspects."""

    card: Card
    reviews: tuple[JudgedReview, ...]
    aspects: dict[str, dict[str, AspectScore]]  # profiler -> mentioned aspect -> score
