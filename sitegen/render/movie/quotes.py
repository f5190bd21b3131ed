"""Choose the sentences that a movie's page quotes about an aspect, one from each review."""

from collections import defaultdict
from collections.abc import Sequence

from markupsafe import Markup
from msgspec import Struct

from sitegen.model import Polarity, polarity_of
from sitegen.render.movie.entries import ShownReview
from sitegen.render.movie.excerpts import Quotable
from sitegen.render.movie.highlights import phrases
from sitegen.render.movie.passages import SHORT_QUOTE, Passage
from sitegen.render.movie.review_html import passage_html


class Quote(Struct, frozen=True):
    """Whether one review is for or against an aspect, with a sentence from it that shows this."""

    entry: ShownReview
    polarity: Polarity
    passage: Markup | None  # None if the sentence may not be published
    corrected: bool  # by the curator


class CorrectedReview(Struct, frozen=True):
    """A review with several opinions on one aspect, of which the curator corrected some.

    The majority of those opinions decides whether the review is for or against the aspect. So the
    uncorrected opinions may outvote a corrected one.
    """

    entry: ShownReview
    polarity: Polarity  # the side of the whole review on this aspect
    praises: int  # the number of its opinions for the aspect
    faults: int
    overruled: list[Quote]  # the corrected sentences that the others outweigh


def quotes(opinions: Sequence[Quotable], entries: Sequence[ShownReview], most: int) -> list[Quote]:
    """Return the best quote about an aspect from each review, sorted from best to worst.

    Only the first `most` quotes of each kind (positive, negative or neutral) include the sentence.
    The others only identify their review.
    """
    seen: set[int] = set()
    left = dict.fromkeys(("positive", "negative", "neutral"), most)
    found = []
    for opinion, passage in sorted(map(_with_passage, opinions), key=_flaws):
        if opinion.published.number not in seen:
            seen.add(opinion.published.number)
            side = polarity_of(opinion.voice)
            found.append(_quote(opinion, passage if left[side] > 0 else None, entries))
            left[side] -= 1
    return found


def _with_passage(opinion: Quotable) -> tuple[Quotable, Passage | None]:
    """Pair an opinion with the position of its sentence in the review, for quoting.

    The position is None if the sentence is not published, or if the review as a whole has a
    different verdict on the aspect.
    """
    agrees = opinion.agrees_with_review or opinion.voice == opinion.verdict.score == 0
    return opinion, opinion.published.passage(opinion.mention) if agrees else None


def _flaws(pair: tuple[Quotable, Passage | None]) -> tuple[bool, ...]:
    """Return a key that sorts quotes from the best: whole, short sentences that spoil nothing."""
    opinion, passage = pair
    if not passage:
        return (True,)
    spoiler, long = opinion.published.review.spoiler, passage.end - passage.start > SHORT_QUOTE
    return False, spoiler, not opinion.verdict.corrected, passage.is_fragment, long


def corrections(
    opinions: Sequence[Quotable], entries: Sequence[ShownReview]
) -> list[CorrectedReview]:
    """List the reviews with several opinions on an aspect, if the curator corrected any of them."""
    by_review = defaultdict(list)
    for opinion in opinions:
        by_review[opinion.published.number].append(opinion)
    return [
        _correction(own, entries)
        for _, own in sorted(by_review.items())
        if len(own) > 1 and any(opinion.verdict.corrected for opinion in own)
    ]


def _correction(opinions: Sequence[Quotable], entries: Sequence[ShownReview]) -> CorrectedReview:
    review, polarity = opinions[0].published, polarity_of(opinions[0].voice)
    sides = [opinion.verdict.polarity for opinion in opinions]
    overruled = [
        _quote(opinion, passage, entries)
        for opinion, side in zip(opinions, sides, strict=True)
        if opinion.verdict.corrected and side != polarity
        if (passage := review.passage(opinion.mention))
    ]
    counts = sides.count("positive"), sides.count("negative")
    return CorrectedReview(entries[review.number - 1], polarity, *counts, overruled)


def _quote(opinion: Quotable, passage: Passage | None, entries: Sequence[ShownReview]) -> Quote:
    entry, verdict = entries[opinion.published.number - 1], opinion.verdict
    if not passage:
        return Quote(entry, polarity_of(opinion.voice), None, corrected=False)
    text = entry.review.text
    html = passage_html(text, passage, phrases(text, verdict.cues, entry.language))
    return Quote(entry, verdict.polarity, html, verdict.corrected)
