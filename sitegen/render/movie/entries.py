"""Prepare each of a movie's reviews for the list on its page."""

from collections.abc import Sequence

from markupsafe import Markup
from msgspec import Struct, structs

from sitegen.model import Cue, Movie, Polarity, Review, polarity_of
from sitegen.profiles.profile import was_read
from sitegen.render import urls
from sitegen.render.listings import FEW_REVIEWS
from sitegen.render.movie.excerpts import PublishedReview
from sitegen.render.movie.highlights import phrases, with_opinions
from sitegen.render.movie.originals import original_html, shows_originals
from sitegen.render.movie.predictions import methods_by_answer
from sitegen.render.movie.review_html import paragraphs_html, passage_html
from sitegen.render.theme import Theme
from sitegen.site.settings import Config

_GAP = Markup(" […] ")
_OPPOSITE = {"positive": "negative", "negative": "positive"}


class ShownReview(Struct, frozen=True):
    """A review as a movie's page shows it: its excerpt as HTML, and each method's prediction."""

    number: int
    anchor: str  # its permanent id in the page
    page: str  # the file that lists it; empty for the movie's first page
    review: Review  # Its text may be private. Show only `headline`, `excerpt` and `whole`.
    language: str | None
    read_by: dict[str, bool]  # by profiler
    polarity: Polarity | None
    methods: dict[str, Polarity]
    predictions: dict[Polarity | None, list[str]]  # the methods that give each; the lead's first
    opposed: list[str]  # the methods whose prediction is the opposite of the rating
    disagrees: bool  # The lead method is among `opposed`.
    headline: str | None
    excerpt: Markup | None
    shortened: bool  # The excerpt is not the whole review.
    whole: Markup | None  # only where the site publishes whole reviews
    voices: dict[str, dict[str, float]]  # profiler -> aspect -> score
    sides: dict[str, dict[Polarity, str]]  # profiler -> polarity -> the aspects, in words
    dropped: list[str]  # the aspects on which the curator dropped an opinion
    deciding: tuple[()] = ()  # Always empty: sites' own templates may still name it.


def entries(reviews: Sequence[PublishedReview], movie: Movie, theme: Theme) -> list[ShownReview]:
    config = theme.config
    labels = {aspect.id: theme.translator.in_sentence(aspect.label) for aspect in theme.aspects}
    # With one or two reviews, there is room to show all that may be published of each.
    at_length = len(reviews) <= FEW_REVIEWS and config.quotes == "excerpts"
    return [_entry(review, at_length, movie, labels, config) for review in reviews]


def _entry(
    source: PublishedReview, at_length: bool, movie: Movie, labels: dict[str, str], config: Config
) -> ShownReview:
    review, analysis = source.review, source.analysis
    cues = phrases(review.text, analysis.cues, analysis.language)
    shown = source.passages() if at_length else source.shown
    answers = {id: analysis.polarity and analysis.methods.get(id) for id in config.method_ids}
    opposite = _OPPOSITE.get(review.actual or "")
    opposed = [id for id, answer in answers.items() if answer and answer == opposite]
    dropped = {mention.aspect for mention in analysis.dropped}
    return ShownReview(
        number=source.number,
        anchor=source.anchor,
        page=urls.numbered_path("", source.page),
        review=structs.replace(review, url=source.url(folded=True)),
        language=analysis.language,
        read_by={profiler: was_read(analysis, profiler) for profiler in source.voices},
        polarity=analysis.polarity,
        methods=analysis.methods,
        predictions=methods_by_answer(answers),
        opposed=opposed,
        disagrees=config.lead in opposed,
        headline=source.headline(folded=True),
        excerpt=_GAP.join(passage_html(review.text, p, cues) for p in shown) or None,
        shortened=sum(passage.end - passage.start for passage in shown) < len(review.text),
        whole=_whole(source, movie, cues, config),
        voices=source.voices,
        sides={profiler: _sides(voices, labels) for profiler, voices in source.voices.items()},
        dropped=[label for id, label in labels.items() if id in dropped],
    )


def _sides(voices: dict[str, float], labels: dict[str, str]) -> dict[Polarity, str]:
    """Group the aspects in a review by verdict, as in {"positive": "acting, music"}."""
    sides: dict[Polarity, list[str]] = {"positive": [], "negative": [], "neutral": []}
    for id, label in labels.items():
        if id in voices:
            sides[polarity_of(voices[id])].append(label)
    return {side: ", ".join(named) for side, named in sides.items() if named}


def _whole(source: PublishedReview, movie: Movie, cues: list[Cue], config: Config) -> Markup | None:
    """Return a whole review as HTML with its words highlighted, if the site publishes it whole."""
    if not (text := source.whole(folded=True)):
        return None
    cues = with_opinions(text, cues, source.analysis, config.profiler)
    if not shows_originals(config):
        return paragraphs_html(text, cues)
    root = urls.root_from(urls.movie_path(movie.slug))
    return original_html(source.review, movie, source.anchor, root, cues)
