"""Decide which of a reviewer's words are published. No other code takes text from a review."""

import datetime
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from msgspec import Struct

from sitegen.model import PROFILERS, Cue, JudgedReview, Mention, Profile, Verdict
from sitegen.profiles.profile import confidence_of
from sitegen.render import urls
from sitegen.render.movie import marks
from sitegen.render.movie.passages import Passage, clause_around, clause_of, merged, sentence_at
from sitegen.site.settings import Config

REVIEWS_PER_PAGE = 40
# All the excerpts of one review together come to a third of it, within these bounds (characters).
_SHARE = 1 / 3
_LEAST = 100  # a one-line note has no shorter part worth quoting
_MOST = 600
_LONG_SENTENCE = 300  # Beyond this, a clause is quoted in its place if that is safe.
_FOR_COMPARISON = 8  # opinions on an aspect, by the profiler that does not lead
_OWN_PARAGRAPH = re.compile(r"^(?!> ).+", re.M)


class PublishedReview:
    """A review, and which of its words may be published anywhere on the site.

    `quote`, `excerpt`, `headline` and `whole` give plain text. For a spoiler they give None,
    unless the caller promises that it will be `folded`.
    """

    def __init__(self, number: int, judged: JudgedReview, slug: str, quotes: str) -> None:
        self.number = number
        self.review, self.analysis, self.voices = judged.review, judged.analysis, judged.voices
        self.opening: Passage | None = None  # stands for the review in a list
        self.deciding: list[Cue] = []  # the weightiest words that may be shown
        self._slug, self._quotes = slug, quotes
        size = len(self.review.text)
        self._taken = bytearray([quotes == "full"]) * size  # 1 for each published character
        self._left = min(max(int(size * _SHARE), _LEAST), _MOST) if quotes == "excerpts" else 0

    @property
    def id(self) -> str:
        """Hide an id where the words are hidden: it may come from the review's headline."""
        if self._quotes == "none":
            return str(self.number)
        return f"spoiler-{self.number}" if self.review.spoiler else self.review.id

    @property
    def page(self) -> int:
        return (self.number - 1) // REVIEWS_PER_PAGE + 1

    @property
    def path(self) -> str:
        return f"{urls.numbered_path(urls.movie_path(self._slug), self.page)}#r{self.number}"

    def quote(self, mention: Mention, *, folded: bool = False) -> str | None:
        return self._words(self.passage(mention), folded)

    def excerpt(self, *, folded: bool = False) -> str | None:
        return self._words(self.opening, folded)

    def headline(self, *, folded: bool = False) -> str | None:
        return self.review.summary if self._quotes != "none" and self._shows(folded) else None

    def whole(self, *, folded: bool = False) -> str | None:
        return self.review.text if self._quotes == "full" and self._shows(folded) else None

    def passage(self, mention: Mention) -> Passage | None:
        """The most of an opinion's sentence that has been published."""
        if self._taken.count(0, *mention.clause):
            return None
        for passage in self._passages(mention):
            if not self._cost(passage):
                return passage
        return None

    def passages(self) -> list[Passage]:
        """All the sentences and clauses that have been published, in order."""
        return merged(filter(None, [self.opening, *map(self.passage, self.analysis.mentions)]))

    def take(self, passage: Passage) -> bool:
        """Publish a passage if the allowance covers it. What is published already is free."""
        cost = self._cost(passage)
        if cost > self._left:
            return False
        self._left -= cost
        self._taken[passage.start : passage.end] = b"\1" * (passage.end - passage.start)
        return True

    def take_least(self, mention: Mention) -> bool:
        return self.take(clause_of(self.review.text, mention))

    def take_most(self, mention: Mention) -> bool:
        return self.take(next(self._passages(mention)))

    def take_opening(self) -> None:
        text, analysis = self.review.text, self.analysis
        deciding = marks.deciding(text, marks.phrases(text, analysis.cues), analysis.polarity)
        self.opening = next(filter(self.take, self._openings(deciding)), None)
        self.deciding = [cue for cue in deciding if self.take(Passage(cue.start, cue.end))]

    def _passages(self, mention: Mention) -> Iterator[Passage]:
        start, end = mention.sentence
        if end - start <= _LONG_SENTENCE:
            yield Passage(start, end)
        yield clause_of(self.review.text, mention)

    def _openings(self, deciding: Sequence[Cue]) -> Iterator[Passage]:
        """All of a short note, or else the sentence that weighed most, or the next best."""
        text, mentions = self.review.text, self.analysis.mentions
        if not (own := _OWN_PARAGRAPH.search(text)):
            return
        if len(text) <= _LONG_SENTENCE and "\n> " not in text:
            yield Passage(own.start(), len(text))
        for start, end in [(cue.start, cue.end) for cue in deciding] or [
            (own.start(), own.start() + 1)
        ]:
            holding = (m.sentence for m in mentions if m.sentence[0] <= start < m.sentence[1])
            sentence = next(holding, None) or sentence_at(text, start)
            if sentence[1] - sentence[0] <= _LONG_SENTENCE:
                yield Passage(*sentence)
            elif (
                clause := clause_around(text, (start, end), sentence)
            ).end <= clause.start + _MOST:
                yield clause
        polarity = self.analysis.polarity
        for mention in mentions:
            if any(verdict.polarity == polarity for verdict in mention.verdicts.values()):
                yield from self._passages(mention)

    def _cost(self, passage: Passage) -> int:
        return self._taken.count(0, passage.start, passage.end)

    def _shows(self, folded: bool) -> bool:
        return folded or not self.review.spoiler

    def _words(self, passage: Passage | None, folded: bool) -> str | None:
        if not passage or not self._shows(folded):
            return None
        return passage.with_ellipses(self.review.text[passage.start : passage.end])


class Opinion(Struct, frozen=True):
    source: PublishedReview
    mention: Mention
    verdict: Verdict
    voice: float  # of the whole review on this aspect

    @property
    def bears_out_voice(self) -> bool:
        return self.verdict.score * self.voice > 0


def profilers(config: Config) -> list[str]:
    """The lead profiler comes first."""
    return sorted(PROFILERS, key=lambda profiler: profiler != config.profiler)


def published(profile: Profile, config: Config) -> list[PublishedReview]:
    """A movie's reviews, the newest first, with each one's allowance spent where it tells most."""
    slug = profile.card.movie.slug
    reviews = [
        PublishedReview(number, judged, slug, config.quotes)
        for number, judged in enumerate(sorted(profile.reviews, key=_day, reverse=True), 1)
    ]
    if config.quotes == "excerpts":
        _share_out(reviews, profilers(config))
    elif config.quotes == "full":
        for review in reviews:
            review.take_opening()
    return reviews


def opinions(reviews: Sequence[PublishedReview], profiler: str) -> dict[str, list[Opinion]]:
    """Each aspect's opinions, the best evidence first: no spoiler, and the surest."""
    found = defaultdict(list)
    for review in reviews:
        voices = review.voices[profiler]
        for mention in review.analysis.mentions:
            if verdict := mention.verdicts.get(profiler):
                aspect = mention.aspect
                found[aspect].append(Opinion(review, mention, verdict, voices[aspect]))
    return {aspect: sorted(some, key=_merit) for aspect, some in found.items()}


def _merit(opinion: Opinion) -> tuple[bool, bool, float, float]:
    verdict = opinion.verdict
    spoiler = opinion.source.review.spoiler
    return spoiler, not verdict.corrected, -confidence_of(verdict), -abs(verdict.score)


def _day(judged: JudgedReview) -> tuple[datetime.date, str]:
    review = judged.review
    return review.day or review.watched or datetime.date.min, review.date or ""


def _share_out(reviews: Sequence[PublishedReview], profilers: Sequence[str]) -> None:
    """Give every bar a clause, make those sentences, then quote each review and for each person."""
    # An aspect that few reviews mention has the least choice, so it chooses first.
    lead, other = (sorted(opinions(reviews, p).values(), key=len) for p in profilers)
    first = [found for bar in lead + other if (found := _quote_for(bar))]
    corrected = [o for bar in lead for o in bar if o.verdict.corrected]
    for opinion in corrected:
        opinion.source.take_least(opinion.mention)
    for opinion in first + corrected:
        opinion.source.take_most(opinion.mention)
    for review in reviews:
        review.take_opening()
    for own in _by_person(lead):
        for opinion in own:
            if opinion.source.take_most(opinion.mention):
                break
    for bar in lead + [bar[:_FOR_COMPARISON] for bar in other]:
        quoted: set[tuple[int, tuple[str, ...]]] = set()
        for opinion in bar:
            source, mention = opinion.source, opinion.mention
            subject = source.number, mention.people
            wanted = subject not in quoted and (opinion.bears_out_voice or mention.people)
            if wanted and source.take_most(mention):
                quoted.add(subject)


def _by_person(bars: Sequence[Sequence[Opinion]]) -> Iterable[list[Opinion]]:
    about = defaultdict(list)
    for opinion in chain(*bars):
        for person in opinion.mention.people:
            about[person, opinion.mention.aspect].append(opinion)
    return about.values()


def _quote_for(bar: Sequence[Opinion]) -> Opinion | None:
    """Publish the best opinion that can be afforded, from the larger side if possible."""
    voices = {opinion.source.number: opinion.voice for opinion in bar}.values()
    lead = sum((voice > 0) - (voice < 0) for voice in voices)
    candidates = sorted((o for o in bar if o.bears_out_voice), key=lambda o: o.voice * lead < 0)
    return next((o for o in candidates if o.source.take_least(o.mention)), None)
