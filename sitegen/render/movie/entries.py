"""A movie's reviews as its page shows them, each with the passages that may be quoted."""

from collections import Counter
from collections.abc import Sequence

from markupsafe import Markup
from msgspec import Struct

from sitegen.model import Cue, JudgedReview, Mention, Polarity, Profile, Review, polarity_of
from sitegen.render.movie import marks
from sitegen.render.movie.excerpts import Quoter, Span
from sitegen.site.settings import Config

_OPPOSED = (("positive", "negative"), ("negative", "positive"))


class Voice(Struct, frozen=True):
    """A voice is what one review says of one aspect."""

    score: float
    polarity: Polarity
    corrected: bool
    span: Span | None  # None once the review's allowance is spent
    fragment: bool  # the span is less than a sentence
    cues: tuple[Cue, ...]


class ShownReview(Struct, frozen=True):
    number: int
    review: Review  # its text is not for templates: they have the excerpt and the whole
    polarity: Polarity | None
    methods: dict[str, Polarity]
    disagrees: bool  # the prediction is the opposite of the rating
    deciding: list[Markup]  # the words that weighed most, less those that the excerpt shows
    excerpt: Markup | None
    whole: Markup | None  # only where the site publishes whole reviews
    voices: dict[str, dict[str, Voice]]  # profiler -> aspect -> voice
    quoter: Quoter


def entries(profile: Profile, profilers: Sequence[str], config: Config) -> list[ShownReview]:
    """The newest review comes first."""
    reviews = sorted(profile.reviews, key=lambda scored: scored.review.date or "", reverse=True)
    heard = Counter(aspect for scored in reviews for aspect in scored.voices[profilers[0]])
    return [_entry(n, scored, profilers, heard, config) for n, scored in enumerate(reviews, 1)]


def _entry(
    number: int, scored: JudgedReview, profilers: Sequence[str], heard: Counter[str], config: Config
) -> ShownReview:
    """Spend the allowance in order of use: deciding words, clauses, excerpt, whole sentences."""
    review, analysis = scored.review, scored.analysis
    quoter = Quoter(review.text, config.quotes)
    cues = marks.phrases(review.text, analysis.cues)
    deciding = marks.deciding(review.text, cues, analysis.polarity)
    allowed = [cue for cue in deciding if quoter.take((cue.start, cue.end))]

    # An aspect that few reviews mention needs this one's words most.
    clauses = [
        (profiler, mention, quoter.take_part(mention.clause, mention.verdicts[profiler].cues))
        for profiler in profilers
        for mention in sorted(_most_telling(scored, profiler), key=lambda m: heard[m.aspect])
    ]
    # If the excerpt has to repeat a clause, it should be one on the side of the verdict.
    repeats = (
        (mention.verdicts[profiler].polarity == analysis.polarity, span[1] - span[0], span)
        for profiler, mention, span in clauses
        if span
    )
    excerpt = _excerpt(quoter, deciding) or max(repeats, default=[None])[-1]
    start, end = excerpt or (0, 0)

    corrected = {
        (profiler, mention.aspect)
        for mention in analysis.mentions
        for profiler, verdict in mention.verdicts.items()
        if verdict.corrected
    }
    voices: dict[str, dict[str, Voice]] = {profiler: {} for profiler in profilers}
    for profiler, mention, span in clauses:
        score = scored.voices[profiler][mention.aspect]
        fragment = not (span and quoter.take(mention.sentence))
        voices[profiler][mention.aspect] = Voice(
            score,
            polarity_of(score),
            corrected=(profiler, mention.aspect) in corrected,
            span=span if fragment else mention.sentence,
            fragment=fragment,
            cues=mention.verdicts[profiler].cues,
        )

    return ShownReview(
        number=number,
        review=review,
        polarity=analysis.polarity,
        methods=analysis.methods,
        disagrees=(review.actual, analysis.polarity) in _OPPOSED,
        deciding=[quoter.words(cue) for cue in allowed if cue.start < start or cue.end > end],
        excerpt=quoter.passage(excerpt, cues) if excerpt else None,
        whole=quoter.paragraphs(cues) if config.quotes == "full" else None,
        voices=voices,
        quoter=quoter,
    )


def _most_telling(scored: JudgedReview, profiler: str) -> list[Mention]:
    """Pick each aspect's mention on the review's side: a corrected one, or the strongest."""
    scores = scored.voices[profiler]

    def merit(mention: Mention) -> tuple[bool, bool, float]:
        verdict = mention.verdicts[profiler]
        return verdict.score * scores[mention.aspect] > 0, verdict.corrected, abs(verdict.score)

    opinions = [m for m in scored.analysis.mentions if profiler in m.verdicts]
    return list({mention.aspect: mention for mention in sorted(opinions, key=merit)}.values())


def _excerpt(quoter: Quoter, deciding: Sequence[Cue]) -> Span | None:
    """All of a short note, or else the sentence that weighed most."""
    start, end = quoter.own_words
    if start == end:
        return None
    if quoter.take((start, end)):
        return start, end
    return quoter.take_part(quoter.sentence_at(deciding[0].start if deciding else start), deciding)
