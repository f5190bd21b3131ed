"""One profiler's view of a movie: its bars, and the evidence behind each."""

from collections.abc import Sequence
from functools import cache

from msgspec import Struct

from sitegen.model import OVERALL, Aspect, AspectScore, Polarity, Profile
from sitegen.profiles.profile import people_scores
from sitegen.profiles.stance import Standing, standings
from sitegen.render.charts import Figure, as_style, filled, label
from sitegen.render.movie.entries import ShownReview
from sitegen.render.movie.quotes import Correction, Quote, corrections, quotes
from sitegen.render.movie.quoting import REVIEWS_PER_PAGE, PublishedReview, opinions
from sitegen.render.movie.topics import Topic, said_most
from sitegen.render.wording import summary
from sitegen.site.settings import Config

_LEADING = 3, 2  # quotes from the larger side, and from the smaller
_LEAST_REACH = 2  # voices on each side of the axis, so that a lone voice is a short bar
_ROOM, _ROOM_PER_DIGIT = 0.04, 0.05  # for a count, as shares of the bars' span


class Finding(Struct, frozen=True):
    aspect: Aspect
    standing: Standing | None  # None if there is no bar
    unsure: bool  # its lone voice is too doubtful to make one
    quotes: dict[Polarity, list[Quote]]  # the best few, and the larger side first
    others: list[Quote]  # every other review that speaks of it, quoted or not
    page: str | None  # the file that lists the others, if they are too many for this one
    corrected: int  # reviews with a corrected opinion
    corrections: list[Correction]
    dropped: list[ShownReview]
    people: dict[str, Standing]  # from the most praised to the most faulted
    topics: list[Topic]


class View(Struct, frozen=True):
    profiler: str
    summary: str
    findings: list[Finding]
    unmentioned: list[Aspect]
    dropped: list[Aspect]  # those whose every opinion the curator dropped
    reach: tuple[float, float]  # the ends of the chart's axis, in voices
    figure: Figure | None


def view(
    profiler: str,
    profile: Profile,
    reviews: Sequence[PublishedReview],
    entries: Sequence[ShownReview],
    aspects: Sequence[Aspect],
    config: Config,
) -> View:
    """The profiler that does not lead gets only its best quotes, which keeps the page light."""
    scores, leads = profile.aspects[profiler], profiler == config.profiler
    movie = profile.card.movie
    names = (*(aspect.label for aspect in aspects), movie.title, *movie.director, *movie.cast)
    bars, heard = standings(scores), opinions(reviews, profiler)
    people = people_scores(profile.reviews, profiler)
    dropped: dict[str, dict[int, ShownReview]] = {}
    for review, entry in zip(reviews, entries, strict=True):
        for mention in review.analysis.dropped:
            if profiler in mention.verdicts:
                dropped.setdefault(mention.aspect, {})[entry.number] = entry

    def finding(aspect: Aspect) -> Finding:
        own, score = heard[aspect.id], scores[aspect.id]
        leading, others = _split(quotes(own, entries, len(own) if leads else max(_LEADING)), score)
        named = standings(people.get(aspect.id, {}))
        return Finding(
            aspect,
            bars.get(aspect.id),
            unsure=bool(score.unsure),
            quotes=leading,
            others=others,
            page=f"{profiler}-{aspect.id}.html" if len(others) > REVIEWS_PER_PAGE else None,
            corrected=len({o.source.number for o in own if o.verdict.corrected}),
            corrections=corrections(own, entries),
            dropped=list(dropped.get(aspect.id, {}).values()),
            people=dict(sorted(named.items(), key=lambda pair: -pair[1].lean)),
            topics=said_most(own, names) if leads and config.quotes != "none" else [],
        )

    findings = [finding(aspect) for aspect in _in_order(aspects, scores)]
    drawn = {found.aspect: found.standing for found in findings if found.standing}
    reach = _reach(list(drawn.values()))
    absent = [aspect for aspect in aspects if aspect.id not in scores]
    return View(
        profiler,
        summary(bars, aspects, len(reviews)),
        findings,
        unmentioned=[aspect for aspect in absent if aspect.id not in dropped],
        dropped=[aspect for aspect in absent if aspect.id in dropped],
        reach=reach,
        figure=_figure(drawn, reach) if drawn else None,
    )


def _in_order(aspects: Sequence[Aspect], scores: dict[str, AspectScore]) -> list[Aspect]:
    """Put overall first, then the most praised, or for a panned movie the most faulted."""
    net = {id: score.praised - score.faulted for id, score in scores.items()}
    sign = 1 if sum(net.values()) >= 0 else -1

    def place(aspect: Aspect) -> tuple[bool, bool, int]:
        score = scores[aspect.id]
        return not score.praised + score.faulted, aspect.id != OVERALL, -sign * net[aspect.id]

    return sorted((aspect for aspect in aspects if aspect.id in scores), key=place)


def _split(
    voices: list[Quote], score: AspectScore
) -> tuple[dict[Polarity, list[Quote]], list[Quote]]:
    """Choose the quotes to lead with. The rest follow, side by side."""
    sides: list[Polarity] = ["positive", "negative", "neutral"]
    if score.faulted > score.praised:
        sides[:2] = reversed(sides[:2])
    limits = *_LEADING, 0 if score.praised + score.faulted else 1
    leading, others = {}, []
    for side, limit in zip(sides, limits, strict=True):
        own = [quote for quote in voices if quote.polarity == side]
        leading[side] = [quote for quote in own[:limit] if quote.passage]
        others += own[len(leading[side]) :]
    return leading, others


def _reach(bars: Sequence[Standing]) -> tuple[float, float]:
    left = max([_LEAST_REACH, *(bar.faulted for bar in bars)])
    right = max([_LEAST_REACH, *(bar.praised for bar in bars)])

    def with_room(count: int) -> float:
        return round(count + (left + right) * (_ROOM + _ROOM_PER_DIGIT * len(str(count))), 2)

    return -with_room(left), with_room(right)


def _figure(bars: dict[Aspect, Standing], reach: tuple[float, float]) -> Figure:
    """The labels stay in the HTML beside the plot, where they are links."""
    style = _style()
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
def _style() -> Figure:
    from plotly import graph_objects as go

    traces = (
        go.Bar(
            name=name,
            orientation="h",
            textposition="outside",
            hovertemplate=f"%{{y}}: %{{text}} {side}<extra></extra>",
            marker={"color": f"var(--{name.lower()})"},
        )
        for name, side in (("Praise", "for"), ("Fault", "against"))
    )
    layout = go.Layout(
        barmode="overlay",
        bargap=0.5,
        xaxis={"showticklabels": False, "zeroline": True},
        yaxis={"type": "category", "visible": False},
    )
    return as_style(traces, layout)
