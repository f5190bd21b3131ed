"""Find where a quote from a review starts and ends, and how many quotes to show."""

from collections.abc import Iterable

from msgspec import Struct, structs

from sitegen.model import Polarity, Span

LONGEST_QUOTE = 300  # characters
SHORT_QUOTE = 200  # A longer quote seldom makes just one point.
_CUT_TO = 240  # what is kept of a longer sentence
QUOTES_PER_SIDE = 3, 2  # shown at first: from the side with more reviews, and from the other


class Passage(Struct, frozen=True, order=True):
    """A part of a review's text, as offsets of characters, and whether it cuts a sentence."""

    start: int
    end: int
    cut_before: bool = False  # It begins inside a sentence.
    cut_after: bool = False

    @property
    def is_fragment(self) -> bool:
        return self.cut_before or self.cut_after

    def with_ellipses(self, words: str) -> str:
        return "…\xa0" * self.cut_before + words + "\xa0…" * self.cut_after


def quotes_by_side(praised: int, faulted: int) -> dict[Polarity, int]:
    """Return how many positive and negative quotes to show about an aspect.

    The side that more reviews take gets more quotes, and is the first key.
    """
    more, fewer = QUOTES_PER_SIDE
    if faulted > praised:
        return {"negative": more, "positive": fewer}
    return {"positive": more, "negative": fewer}


def merged(passages: Iterable[Passage]) -> list[Passage]:
    """Put passages in order, and join those that overlap or have only a space between them."""
    joined: list[Passage] = []
    for passage in sorted(passages):
        if not joined or passage.start > joined[-1].end + 1:
            joined.append(passage)
        elif passage.end > joined[-1].end:
            joined[-1] = structs.replace(joined[-1], end=passage.end, cut_after=passage.cut_after)
    return joined


def passage_around(text: str, focus: Span, sentence: Span) -> Passage:
    """Return a whole sentence or, if it is too long to quote, the part of it around `focus`.

    `focus` is the start and end offsets of the words that matter most. Text on both sides of them
    is included, so that a nearby "not" or "but" is kept. The sentence is cut between words.
    """
    first, last = sentence
    if last - first <= LONGEST_QUOTE:
        return Passage(first, last)
    middle = (focus[0] + focus[1]) // 2
    start = max(min(middle - _CUT_TO // 2, last - _CUT_TO), first)
    end = start + _CUT_TO
    if start > first and (space := text.find(" ", start - 1, middle)) >= 0:
        start = space + 1
    if end < last and (space := text.rfind(" ", middle, end + 1)) > start:
        end = space
    return Passage(start, end, start > first, end < last)
