"""The records that the Python interface returns.

They are dataclasses, so `pandas.DataFrame` takes a list of them as rows. Those that can be large
have a short repr, so that a notebook does not print every review.
"""

from dataclasses import dataclass
from typing import Any

from sitegen.model import Actual, Polarity
from sitegen.render.charts import label
from sitegen.support.plurals import counted

Words = tuple[tuple[str, float], ...]  # each word, with how much it raised or lowered the score
_PRAISE, _FAULT = "#155f9c", "#b93d0b"  # the default theme's colours


@dataclass(frozen=True)
class Reason:
    """One method's score for a text or a clause, and the words that counted most."""

    score: float  # above 0 is positive; the scale is the method's own
    words: Words


@dataclass(frozen=True, repr=False)
class AspectMention:
    """One opinion: a clause that praises or faults one aspect."""

    aspect: str
    text: str  # the clause
    polarity: Polarity  # the one that the site's pages show
    methods: dict[str, Polarity]
    reasons: dict[str, Reason]
    sentence: str = ""
    people: tuple[str, ...] = ()
    confidence: float = 1.0
    corrected: bool = False

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.aspect} {self.polarity}: {_brief(self.text)}>"


@dataclass(frozen=True, repr=False)
class ReviewMention(AspectMention):
    """An opinion in one of a site's reviews."""

    movie: str = ""  # the slug
    review: str = ""  # the id


@dataclass(frozen=True, repr=False)
class Explanation:
    """Whether each method finds a text positive or negative and why, and the opinions in it."""

    polarity: Polarity | None  # by the site's main method; None for text that it cannot read
    methods: dict[str, Polarity]
    reasons: dict[str, Reason]
    mentions: tuple[AspectMention, ...]
    language: str | None = None  # declared or detected, as in "es"; None if it is unknown

    def __repr__(self) -> str:
        return (
            f"<Explanation {self.polarity or 'unread'}: {counted(len(self.mentions), 'mention')}>"
        )


@dataclass(frozen=True, repr=False)
class ReviewProfile:
    """One of a site's reviews, with the verdicts on it and the opinions in it."""

    movie: str  # the slug
    id: str
    text: str
    author: str | None
    date: str | None
    rating: float | None
    actual: Actual | None
    spoiler: bool
    polarity: Polarity | None
    methods: dict[str, Polarity]
    aspects: dict[str, float]  # its score for each aspect that it mentions, from -1 to 1
    mentions: tuple[ReviewMention, ...]
    language: str | None = None

    def __repr__(self) -> str:
        return f"<ReviewProfile {self.id} {self.polarity or 'unread'}: {_brief(self.text)}>"


@dataclass(frozen=True, repr=False)
class AspectProfile:
    """How a movie's reviews judge one aspect, such as acting. docs/data.md defines the figures."""

    movie: str  # the slug
    aspect: str
    label: str
    praised: int
    faulted: int
    neutral: int
    score: float
    low: float
    high: float
    mean: float
    thin: bool
    confidence: float
    unsure: int

    def __repr__(self) -> str:
        return f"<AspectProfile {self.aspect}: {self.praised} praised, {self.faulted} faulted>"


@dataclass(frozen=True, repr=False)
class MovieProfile:
    """A movie's figures for each aspect, and its reviews."""

    slug: str
    title: str
    year: int | None
    director: tuple[str, ...]
    cast: tuple[str, ...]
    aspects: dict[str, AspectProfile]
    reviews: tuple[ReviewProfile, ...]

    @property
    def mentions(self) -> tuple[ReviewMention, ...]:
        """The opinions in all the reviews of this movie."""
        return tuple(mention for review in self.reviews for mention in review.mentions)

    def figure(self) -> Any:
        """Return a plotly figure of how many reviews praise and fault each aspect."""
        from plotly import graph_objects as go

        rows = sorted(self.aspects.values(), key=lambda row: row.praised - row.faulted)

        def bars(name: str, counts: list[int], direction: int, colour: str) -> Any:
            return go.Bar(
                name=name,
                x=[direction * count for count in counts],
                y=[label(row.label) for row in rows],
                text=[count or "" for count in counts],
                orientation="h",
                marker_color=colour,
                hovertemplate="%{y}: %{text}",
            )

        faulted = bars("Faulted", [row.faulted for row in rows], -1, _FAULT)
        praised = bars("Praised", [row.praised for row in rows], 1, _PRAISE)
        layout = go.Layout(
            title=label(self._heading),
            barmode="relative",
            template="plotly_white",
            xaxis={"title": "Reviews", "showticklabels": False},
            yaxis={"type": "category"},
        )
        return go.Figure([faulted, praised], layout)

    def __repr__(self) -> str:
        sizes = counted(len(self.reviews), "review"), counted(len(self.aspects), "aspect")
        return f"<MovieProfile {_brief(self._heading)}: {', '.join(sizes)}>"

    @property
    def _heading(self) -> str:
        return f"{self.title} ({self.year})" if self.year else self.title


def _brief(text: str) -> str:
    return repr(text if len(text) <= 60 else text[:59] + "…")
