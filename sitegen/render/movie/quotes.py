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
    """A review's side on one aspect, with the sentence that shows it."""

    entry: ShownReview
    polarity: Polarity
    passage: Markup | None  # None if the sentence may not be published
    corrected: bool  # by the curator


class CorrectedReview(Struct, frozen=True):
    """A review with several opinions on an aspect, of which the curator corrected some.

    The review counts for the side of most of them, which may not be the corrected side.
    """

    entry: ShownReview
    polarity: Polarity  # the side of the whole review on this aspect
    praises: int  # the number of its opinions for the aspect
    faults: int
    overruled: list[Quote]  # the corrected sentences that the others outweigh


def quotes(opinions: Sequence[Quotable], entries: Sequence[ShownReview], most: int) -> list[Quote]:
    """Return each review's best quote on an aspect, with the best of all first.

    Only the first `most` on each side get their text. The others just name their review.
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
    """Pair an opinion with its sentence, or with None if its review takes the other side."""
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
    """List the reviews that have several opinions on an aspect, of which some were corrected."""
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
