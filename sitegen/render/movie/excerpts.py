"""Decide which of a reviewer's words are published. No other code takes text from a review.

With `quotes = "excerpts"`, each review has an allowance: a number of characters that all the quotes
from it may add up to.
"""

import datetime
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from msgspec import Struct

from sitegen.model import PROFILERS, JudgedReview, Mention, Profile, Span, Verdict
from sitegen.profiles.profile import confidence_of
from sitegen.render import urls
from sitegen.render.movie import highlights
from sitegen.render.movie.passages import LONGEST_QUOTE, Passage, merged, passage_around
from sitegen.site.settings import Config
from sitegen.support.slugs import short_hash

REVIEWS_PER_PAGE = 40
# All the excerpts of one review together come to a third of it, within these bounds (characters).
_SHARE, _LEAST, _MOST = 1 / 3, LONGEST_QUOTE, 600
_ANCHOR_DIGITS = 10
_BEGINNING = 260  # characters
_FOR_COMPARISON = 8  # the most opinions on an aspect to quote for the second profiler
_OWN_PARAGRAPH = re.compile(r"(?:\A|(?<=\n\n))(?!> )\S.*(?:\n.+)*")


class PublishedReview:
    """A review, and which of its words may be published anywhere on the site.

    `quote`, `excerpt`, `teaser`, `headline`, `whole` and `all_published` return plain text. For a
    spoiler they return None, unless the caller passes `folded=True` to promise that the page hides
    the text until the reader opens it.
    """

    def __init__(self, number: int, judged: JudgedReview, slug: str, quotes: str) -> None:
        self.number = number
        self.review, self.analysis, self.voices = judged.review, judged.analysis, judged.voices
        self.shown: list[Passage] = []  # the excerpt that is shown for it in a list
        self._slug, self._quotes = slug, quotes
        size = len(self.review.text)
        self._taken = bytearray([quotes == "full"]) * size  # 1 for each published character
        self._left = min(max(int(size * _SHARE), _LEAST), _MOST) if quotes == "excerpts" else 0

    @property
    def id(self) -> str:
        """The id to publish for the review. It is based on its number if its text is hidden.

        The real id is not used then, because it may contain words of the review's headline.
        """
        if self._quotes == "none":
            return str(self.number)
        return f"spoiler-{self.number}" if self.review.spoiler else self.review.id

    @property
    def anchor(self) -> str:
        """The review's HTML id. Unlike its number, it stays the same when reviews are added."""
        return f"r-{short_hash(self.review.id)[:_ANCHOR_DIGITS]}"

    @property
    def page(self) -> int:
        return (self.number - 1) // REVIEWS_PER_PAGE + 1

    @property
    def path(self) -> str:
        return f"{urls.numbered_path(urls.movie_path(self._slug), self.page)}#{self.anchor}"

    def quote(self, mention: Mention, *, folded: bool = False) -> str | None:
        passage = self.passage(mention)
        return self._words([passage] if passage else [], folded)

    def excerpt(self, *, folded: bool = False) -> str | None:
        return self._words(self.shown, folded)

    def teaser(self) -> str | None:
        """Return the first sentences of a review that is published whole, or else its excerpt."""
        if self._quotes != "full" or len(self.review.text) <= LONGEST_QUOTE:
            return self.excerpt()
        words = self._words(self._beginning(), folded=False, gap=" ")
        return words and " ".join(words.removesuffix("\xa0…").split()) + "\xa0…"

    def headline(self, *, folded: bool = False) -> str | None:
        return self.review.summary if self._quotes != "none" and self._shows(folded) else None

    def url(self, *, folded: bool = False) -> str | None:
        """Return the review's URL, unless its headline is hidden, since a URL may contain it."""
        return self.review.url if self._quotes != "none" and self._shows(folded) else None

    def whole(self, *, folded: bool = False) -> str | None:
        return self.review.text if self._quotes == "full" and self._shows(folded) else None

    def all_published(self) -> str | None:
        """Return the whole review if it is published whole, or else all of its quoted passages."""
        return self.whole() or self._words(self.passages(), folded=False)

    def passage(self, mention: Mention) -> Passage | None:
        """Return where an opinion's sentence is in the review, or None if it is not published."""
        passage = self._passage_of(mention)
        return None if self._cost(passage) else passage

    def passages(self) -> list[Passage]:
        """Return every part of the review that is published, in the order of the text."""
        return merged(filter(None, [*self.shown, *map(self.passage, self.analysis.mentions)]))

    def take_quote(self, mention: Mention) -> bool:
        """Publish an opinion's sentence, if the review's limit on quoted text allows it."""
        return self._take([self._passage_of(mention)])

    def take_excerpt(self) -> None:
        """Choose and publish the excerpt that is shown for the review in a list."""
        self.shown = next(filter(self._take, self._excerpts()), [])

    def _take(self, passages: Sequence[Passage]) -> bool:
        """Publish these passages and return True, unless that exceeds the limit on quoted text.

        Characters that are already published do not count again.
        """
        cost = sum(map(self._cost, passages))
        if not passages or cost > self._left:
            return False
        self._left -= cost
        for passage in passages:
            self._taken[passage.start : passage.end] = b"\1" * (passage.end - passage.start)
        return True

    def _excerpts(self) -> Iterator[list[Passage]]:
        """Yield candidates for the excerpt that is shown in a list of reviews, the best first.

        At least one candidate fits the limit on how much of the review may be quoted: the review's
        beginning, or a sentence that is already quoted elsewhere.
        """
        text, analysis = self.review.text, self.analysis
        if len(text) <= LONGEST_QUOTE:
            yield self._own_paragraphs()
        phrases = highlights.phrases(text, analysis.cues, analysis.language)
        for cue in highlights.deciding(text, phrases, analysis.polarity):
            for start, end in analysis.sentences:
                if start <= cue.start < end:
                    yield [passage_around(text, (cue.start, cue.end), (start, end))]
        for mention in analysis.mentions:
            if any(verdict.polarity == analysis.polarity for verdict in mention.verdicts.values()):
                yield [self._passage_of(mention)]
        yield self._beginning()
        yield from ([self._passage_of(mention)] for mention in analysis.mentions)

    def _own_paragraphs(self) -> list[Passage]:
        """Return the review's paragraphs that are not quotations, or its whole text if all are."""
        passages: list[Passage] = []
        for paragraph in _OWN_PARAGRAPH.finditer(self.review.text):
            start, end = paragraph.span()
            if passages and self.review.text[passages[-1].end : start].isspace():
                start = passages.pop().start
            passages.append(Passage(start, end))
        return passages or [Passage(0, len(self.review.text))]

    def _beginning(self) -> list[Passage]:
        """Return the review's first sentences, skipping paragraphs that quote someone else.

        If the first sentence is very long, return only its first words.
        """
        own, room = self._own_paragraphs(), _BEGINNING
        sentences: list[Span] = []
        for start, end in self.analysis.sentences:
            if any(passage.start <= start < passage.end for passage in own):
                room -= end - start + 1
                if sentences and room < 0:
                    break
                sentences.append((start, end))
        text, sentences = self.review.text, sentences or [(own[0].start, own[0].end)]
        return merged(
            passage_around(text, (start, start), (start, end)) for start, end in sentences
        )

    def _passage_of(self, mention: Mention) -> Passage:
        return passage_around(self.review.text, mention.clause, mention.sentence)

    def _cost(self, passage: Passage) -> int:
        return self._taken.count(0, passage.start, passage.end)

    def _shows(self, folded: bool) -> bool:
        return folded or not self.review.spoiler

    def _words(self, passages: Sequence[Passage], folded: bool, gap: str = " […] ") -> str | None:
        if not passages or not self._shows(folded):
            return None
        return gap.join(p.with_ellipses(self.review.text[p.start : p.end]) for p in passages)


class Quotable(Struct, frozen=True):
    """An opinion whose sentence could be quoted on a movie's page, with the review it is from."""

    published: PublishedReview
    mention: Mention
    verdict: Verdict
    voice: float  # of the whole review on this aspect

    @property
    def agrees_with_review(self) -> bool:
        return self.verdict.score * self.voice > 0


def profilers(config: Config) -> list[str]:
    """Return the ids of the profilers, with the lead one first."""
    return sorted(PROFILERS, key=lambda profiler: profiler != config.profiler)


def numbered(profile: Profile, config: Config) -> list[PublishedReview]:
    """Number a movie's reviews, the newest as 1, but do not choose which sentences to quote."""
    slug = profile.card.movie.slug
    return [
        PublishedReview(number, judged, slug, config.quotes)
        for number, judged in enumerate(sorted(profile.reviews, key=_day, reverse=True), 1)
    ]


def published(profile: Profile, config: Config) -> list[PublishedReview]:
    """Number a movie's reviews from the newest, and choose which of their words are published."""
    reviews = numbered(profile, config)
    if config.quotes == "excerpts":
        _spend_allowances(reviews, profilers(config))
    elif config.quotes == "full":
        for review in reviews:
            review.take_excerpt()
    return reviews


def quotables(reviews: Sequence[PublishedReview], profiler: str) -> dict[str, list[Quotable]]:
    """Group the opinions in some reviews by aspect, with the best ones to quote first.

    Those that the curator corrected come first, then those that the model is surest of. Spoilers
    come last.
    """
    found = defaultdict(list)
    for review in reviews:
        voices = review.voices[profiler]
        for mention in review.analysis.mentions:
            if verdict := mention.verdicts.get(profiler):
                aspect = mention.aspect
                found[aspect].append(Quotable(review, mention, verdict, voices[aspect]))
    return {aspect: sorted(some, key=_merit) for aspect, some in found.items()}


def _merit(opinion: Quotable) -> tuple[bool, bool, float, float]:
    verdict = opinion.verdict
    spoiler = opinion.published.review.spoiler
    return spoiler, not verdict.corrected, -confidence_of(verdict), -abs(verdict.score)


def _day(judged: JudgedReview) -> tuple[datetime.date, str]:
    review = judged.review
    return review.day or review.watched or datetime.date.min, review.date or ""


def _spend_allowances(reviews: Sequence[PublishedReview], profilers: Sequence[str]) -> None:
    """Choose which sentences of a movie's reviews to publish, within each review's length limit.

    Sentences are chosen in this order: one for each aspect, those whose opinion the curator
    corrected, an excerpt of each review, and one for each actor or director. More quotes are added
    while the limits allow.
    """
    # An aspect that few reviews mention has the least choice, so it chooses first.
    lead, other = (sorted(quotables(reviews, p).values(), key=len) for p in profilers)
    for bar in lead:
        _take_first(_larger_side_first(bar))
    for opinion in chain(*lead):
        if opinion.verdict.corrected:
            opinion.published.take_quote(opinion.mention)
    for review in reviews:
        review.take_excerpt()
    for candidates in chain(_by_person(lead), map(_larger_side_first, other)):
        _take_first(candidates)
    for bar in lead + [bar[:_FOR_COMPARISON] for bar in other]:
        quoted: set[tuple[int, tuple[str, ...]]] = set()
        for opinion in bar:
            review, mention = opinion.published, opinion.mention
            subject = review.number, mention.people
            wanted = subject not in quoted and (opinion.agrees_with_review or mention.people)
            if wanted and review.take_quote(mention):
                quoted.add(subject)


def _take_first(opinions: Iterable[Quotable]) -> None:
    """Publish the first of these sentences that fits its review's limit on quoted text."""
    for opinion in opinions:
        if opinion.published.take_quote(opinion.mention):
            return


def _by_person(bars: Sequence[Sequence[Quotable]]) -> Iterable[list[Quotable]]:
    about = defaultdict(list)
    for opinion in chain(*bars):
        for person in opinion.mention.people:
            about[person, opinion.mention.aspect].append(opinion)
    return about.values()


def _larger_side_first(bar: Sequence[Quotable]) -> list[Quotable]:
    """Sort an aspect's opinions, with those on the majority's side first.

    An opinion is left out if its review as a whole takes the other side on that aspect.
    """
    voices = {opinion.published.number: opinion.voice for opinion in bar}.values()
    lead = sum((voice > 0) - (voice < 0) for voice in voices)
    return sorted((o for o in bar if o.agrees_with_review), key=lambda o: o.voice * lead < 0)
