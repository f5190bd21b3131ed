"""The sentences behind one bar: one for each review that it counts."""

from collections.abc import Sequence

from markupsafe import Markup
from msgspec import Struct

from sitegen.model import Polarity, polarity_of
from sitegen.render.movie.entries import ShownReview
from sitegen.render.movie.marks import phrases
from sitegen.render.movie.markup import passage_html
from sitegen.render.movie.passages import Passage
from sitegen.render.movie.quoting import Opinion

_BRIEF = 200  # characters; a longer quote seldom makes one point


class Quote(Struct, frozen=True):
    entry: ShownReview
    polarity: Polarity
    passage: Markup | None  # None if the sentence may not be published
    corrected: bool  # this very sentence was


class Correction(Struct, frozen=True):
    """A corrected review with several opinions on an aspect, so that the bar need not follow."""

    entry: ShownReview
    polarity: Polarity  # of the review on this aspect
    praises: int  # its opinions
    faults: int
    overruled: list[Quote]  # the corrected sentences that the others outweigh


def quotes(opinions: Sequence[Opinion], entries: Sequence[ShownReview], most: int) -> list[Quote]:
    """Give each review's best sentence, in order of merit. Only `most` a side have their words."""
    seen: set[int] = set()
    left = dict.fromkeys(("positive", "negative", "neutral"), most)
    found = []
    for opinion, passage in sorted(map(_with_passage, opinions), key=_flaws):
        if opinion.source.number not in seen:
            seen.add(opinion.source.number)
            side = polarity_of(opinion.voice)
            found.append(_quote(opinion, passage if left[side] > 0 else None, entries))
            left[side] -= 1
    return found


def _with_passage(opinion: Opinion) -> tuple[Opinion, Passage | None]:
    """No sentence may stand for a review that it contradicts."""
    agrees = opinion.bears_out_voice or opinion.voice == opinion.verdict.score == 0
    return opinion, opinion.source.passage(opinion.mention) if agrees else None


def _flaws(pair: tuple[Opinion, Passage | None]) -> tuple[bool, ...]:
    opinion, passage = pair
    if not passage:
        return (True,)
    spoiler, long = opinion.source.review.spoiler, passage.end - passage.start > _BRIEF
    return False, spoiler, not opinion.verdict.corrected, passage.is_fragment, long


def corrections(opinions: Sequence[Opinion], entries: Sequence[ShownReview]) -> list[Correction]:
    corrected = sorted({o.source.number for o in opinions if o.verdict.corrected})
    reviews = ([o for o in opinions if o.source.number == number] for number in corrected)
    return [_correction(own, entries) for own in reviews if len(own) > 1]


def _correction(opinions: Sequence[Opinion], entries: Sequence[ShownReview]) -> Correction:
    source, polarity = opinions[0].source, polarity_of(opinions[0].voice)
    sides = [opinion.verdict.polarity for opinion in opinions]
    overruled = [
        _quote(opinion, passage, entries)
        for opinion, side in zip(opinions, sides, strict=True)
        if opinion.verdict.corrected and side != polarity
        if (passage := source.passage(opinion.mention))
    ]
    counts = sides.count("positive"), sides.count("negative")
    return Correction(entries[source.number - 1], polarity, *counts, overruled)


def _quote(opinion: Opinion, passage: Passage | None, entries: Sequence[ShownReview]) -> Quote:
    entry, verdict = entries[opinion.source.number - 1], opinion.verdict
    if not passage:
        return Quote(entry, polarity_of(opinion.voice), None, corrected=False)
    text = entry.review.text
    html = passage_html(text, passage, phrases(text, verdict.cues))
    return Quote(entry, verdict.polarity, html, verdict.corrected)
