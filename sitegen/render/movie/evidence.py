"""Prepare the chart of praise and fault on a movie's page, and the quotes under each bar."""

from collections.abc import Sequence
from functools import cache

from msgspec import Struct

from sitegen.model import OVERALL, Aspect, AspectScore, Polarity, Profile
from sitegen.profiles.profile import people_scores, was_read
from sitegen.profiles.stance import Standing, standings
from sitegen.render.charts import Figure, as_style, filled, label
from sitegen.render.movie.entries import ShownReview
from sitegen.render.movie.excerpts import REVIEWS_PER_PAGE, PublishedReview, quotables
from sitegen.render.movie.passages import QUOTES_PER_SIDE, quotes_by_side
from sitegen.render.movie.quotes import CorrectedReview, Quote, corrections, quotes
from sitegen.render.theme import Theme
from sitegen.render.translator import Translator

_LEAST_REACH = 2  # reviews on each side of the axis, so that one review makes a short bar
_ROOM, _ROOM_PER_DIGIT = 0.04, 0.05  # for the number beside a bar, as shares of the axis


class Finding(Struct, frozen=True):
    """One aspect on a movie's page: how many reviews are for and against it, and their quotes."""

    aspect: Aspect
    standing: Standing | None  # None if no review is counted for or against it
    unsure: bool  # Only one review takes a side, and the model is too unsure to count it.
    quotes: dict[Polarity, list[Quote]]  # the best few, and the larger side first
    others: list[Quote]  # the other reviews that take a side, quoted or not
    page: str | None  # the file that lists `others`, if they are too many for the movie's page
    undecided: list[Quote]  # the reviews that take no side, which the bar does not count
    undecided_page: str | None
    corrected: int  # reviews with a corrected opinion
    corrections: list[CorrectedReview]
    dropped: list[ShownReview]
    people: dict[str, Standing]  # from the most praised to the most faulted


class View(Struct, frozen=True):
    """A movie's chart of aspects and their quotes, as found by one of the two profilers."""

    profiler: str
    findings: list[Finding]
    read: int  # how many reviews this profiler could read
    unread: int
    unmentioned: list[Aspect]  # in the reviews that it read; empty if it read none
    dropped: list[Aspect]  # those whose every opinion the curator dropped
    reach: tuple[float, float]  # the ends of the chart's axis, in reviews
    figure: Figure | None


def view(
    profiler: str,
    profile: Profile,
    reviews: Sequence[PublishedReview],
    entries: Sequence[ShownReview],
    theme: Theme,
    prefix: str = "",
) -> View:
    """Prepare a movie's chart and quotes from the opinions that one profiler found.

    With the site's lead profiler every review is quoted, and with the other profiler only a few.
    `profile` and `reviews` may cover only one group of reviewers, such as critics. The file names
    of that group's extra pages then start with `prefix`. `entries` always lists all of the movie's
    reviews.
    """
    # On a writer's own site, their rating replaces the aspect "overall".
    aspects = [a for a in theme.aspects if not (theme.config.author and a.id == OVERALL)]
    scores, leads = profile.aspects[profiler], profiler == theme.config.profiler
    bars, opinions = standings(scores), quotables(reviews, profiler)
    people = people_scores(profile.reviews, profiler)
    dropped: dict[str, dict[int, ShownReview]] = {}
    for review in reviews:
        for mention in review.analysis.dropped:
            if profiler in mention.verdicts:
                dropped.setdefault(mention.aspect, {})[review.number] = entries[review.number - 1]

    def page_for(listed: Sequence[Quote], name: str) -> str | None:
        return f"{prefix}{profiler}-{name}.html" if len(listed) > REVIEWS_PER_PAGE else None

    def finding(aspect: Aspect) -> Finding:
        own, score = opinions[aspect.id], scores[aspect.id]
        voices = quotes(own, entries, len(own) if leads else max(QUOTES_PER_SIDE))
        leading, others = _split(voices, score)
        undecided = [quote for quote in voices if quote.polarity == "neutral"]
        named = standings(people.get(aspect.id, {}))
        return Finding(
            aspect,
            bars.get(aspect.id),
            unsure=bool(score.unsure),
            quotes=leading,
            others=others,
            page=page_for(others, aspect.id),
            undecided=undecided,
            undecided_page=page_for(undecided, f"{aspect.id}-undecided"),
            corrected=len({o.published.number for o in own if o.verdict.corrected}),
            corrections=corrections(own, entries),
            dropped=list(dropped.get(aspect.id, {}).values()),
            people=dict(sorted(named.items(), key=lambda pair: -pair[1].rank_score)),
        )

    findings = [finding(aspect) for aspect in _in_order(aspects, scores)]
    drawn = {found.aspect: found.standing for found in findings if found.standing}
    reach = _reach(list(drawn.values()))
    absent = [aspect for aspect in aspects if aspect.id not in scores]
    read = sum(was_read(review.analysis, profiler) for review in reviews)
    return View(
        profiler,
        findings,
        read=read,
        unread=len(reviews) - read,
        unmentioned=[aspect for aspect in absent if read and aspect.id not in dropped],
        dropped=[aspect for aspect in absent if aspect.id in dropped],
        reach=reach,
        figure=_figure(drawn, reach, theme.translator) if drawn else None,
    )


def _in_order(aspects: Sequence[Aspect], scores: dict[str, AspectScore]) -> list[Aspect]:
    """Sort a movie's aspects for its chart: "overall" first, and then from the most praised.

    If the movie is faulted more often than praised, sort from the most faulted instead.
    """
    net = {id: score.praised - score.faulted for id, score in scores.items()}
    sign = 1 if sum(net.values()) >= 0 else -1

    def place(aspect: Aspect) -> tuple[bool, bool, int]:
        score = scores[aspect.id]
        return not score.praised + score.faulted, aspect.id != OVERALL, -sign * net[aspect.id]

    return sorted((aspect for aspect in aspects if aspect.id in scores), key=place)


def _split(
    voices: list[Quote], score: AspectScore
) -> tuple[dict[Polarity, list[Quote]], list[Quote]]:
    """Split an aspect's quotes into the best few for and against it, and a list of the rest.

    Neutral quotes are left out of both.
    """
    leading, others = {}, []
    for side, limit in quotes_by_side(score.praised, score.faulted).items():
        own = [quote for quote in voices if quote.polarity == side]
        leading[side] = [quote for quote in own[:limit] if quote.passage]
        others += own[len(leading[side]) :]
    return leading, others


def _reach(bars: Sequence[Standing]) -> tuple[float, float]:
    """Return the two ends of the chart's axis, with room for the number beside the longest bar."""
    left = max([_LEAST_REACH, *(bar.faulted for bar in bars)])
    right = max([_LEAST_REACH, *(bar.praised for bar in bars)])

    def with_room(count: int) -> float:
        return round(count + (left + right) * (_ROOM + _ROOM_PER_DIGIT * len(str(count))), 2)

    return -with_room(left), with_room(right)


def _figure(
    bars: dict[Aspect, Standing], reach: tuple[float, float], translator: Translator
) -> Figure:
    """Make the plotly chart of reviews for and against each aspect. Its labels are in the HTML."""
    style = _style(translator)
    counts = [s.praised for s in bars.values()], [s.faulted for s in bars.values()]
    traces = [
        filled(
            trace,
            y=[label(aspect.label) for aspect in bars],
            x=[sign * count or None for count in side],
            text=[count or "" for count in side],
            marker={"pattern": {"shape": ["/" if s.thin else "" for s in bars.values()]}},
        )
        for trace, sign, side in zip(style["data"], (1, -1), counts, strict=True)
    ]
    rows = {"range": [len(bars) - 0.5, -0.5]}
    return {"data": traces, "layout": filled(style["layout"], xaxis={"range": reach}, yaxis=rows)}


@cache
def _style(translator: Translator) -> Figure:
    from plotly import graph_objects as go

    _, values = translator.gettext, {"aspect": "%{y}", "count": "%{text}"}
    tooltips = {
        "Praise": _("%(aspect)s: %(count)s for", **values),
        "Fault": _("%(aspect)s: %(count)s against", **values),
    }
    traces = (
        go.Bar(
            name=name,
            orientation="h",
            textposition="outside",
            hovertemplate=f"{label(tooltip)}<extra></extra>",
            marker={"color": f"var(--{name.lower()})"},
        )
        for name, tooltip in tooltips.items()
    )
    layout = go.Layout(
        barmode="overlay",
        bargap=0.5,
        xaxis={"showticklabels": False, "zeroline": True},
        yaxis={"type": "category", "visible": False},
    )
    return as_style(traces, layout)
