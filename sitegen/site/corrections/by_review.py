"""Find the review that each entry of corrections.toml is about, even after it was renamed."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher, get_close_matches
from functools import cached_property
from typing import NamedTuple

from sitegen.model import Review
from sitegen.site.corrections.entries import Entry, MentionCorrection, ReviewMark
from sitegen.site.corrections.quotes import (
    OPENING_WORDS,
    QuoteIndex,
    has_quote,
    index_of,
    opening_of,
    unaccented_words,
)

UPDATE_IT = "Update the entry, or remove it"
REPAIR_IT = "Reattach or remove the mark at the desk of sitegen serve, or edit the entry"
ENOUGH_WORDS = 4  # Fewer quoted words than this are often in another review by chance.
_ALIKE = 0.8  # the share of a review's first characters that must match; a typo may have been fixed


class Unmatched(NamedTuple):
    """Entries of corrections.toml that are not applied, since their movie or review is unknown."""

    entries: tuple[Entry, ...]
    cause: str
    fix: str
    likely: tuple[str, ...] = ()  # the ids of reviews, or folders, that they may be about

    @property
    def stops_build(self) -> bool:
        """Whether the build must stop: True if one of these corrections marks a draft or a spoiler.

        Ignoring such a correction could publish a review that should be hidden.
        """
        return any(isinstance(entry, ReviewMark) for entry in self.entries)


def match_entries(
    entries: Sequence[Entry], reviews: Sequence[Review]
) -> tuple[dict[str, list[Entry]], list[Unmatched]]:
    """Group a movie's entries in corrections.toml by review id, and list those that fit no review.

    `reviews` must include the drafts.
    """
    matcher = _Matcher(entries, reviews)
    by_review: dict[str, list[Entry]] = defaultdict(list)
    unmatched = []
    for entry in entries:
        found = matcher.mark(entry) if isinstance(entry, ReviewMark) else matcher.mention(entry)
        if isinstance(found, Unmatched):
            unmatched.append(found)
        else:
            for review in found:
                by_review[review.id].append(entry)
    return dict(by_review), unmatched


def opens_like(opening: str, review: Review) -> bool:
    """Say whether a review starts with these words, allowing for a small edit."""
    one, other = (" ".join(unaccented_words(words)) for words in (opening, opening_of(review.text)))
    return SequenceMatcher(None, one, other, autojunk=False).ratio() >= _ALIKE


class _Matcher:
    """Finds the reviews that an entry of corrections.toml is about, or says why it cannot."""

    def __init__(self, entries: Iterable[Entry], reviews: Sequence[Review]) -> None:
        self._reviews = reviews
        self._by_id = {review.id: review for review in reviews}
        self._renamed: dict[tuple[str | None, str | None], Review | None] = {}
        self._quotes: dict[tuple[str | None, str | None], list[str]] = defaultdict(list)
        for entry in entries:
            if isinstance(entry, MentionCorrection):
                self._quotes[entry.review, entry.opening].append(entry.quote)

    def mark(self, mark: ReviewMark) -> list[Review] | Unmatched:
        named = self._by_id.get(mark.review)
        if named and (not mark.quote or has_quote(mark.quote, named.text)):
            return [named]
        holders = self._holders(mark.quote) if mark.quote else []
        if not named and len(holders) == 1 and _identifies(mark.quote or "", holders[0]):
            return holders
        if named:
            cause = f"the review '{mark.review}' does not have the words '{mark.quote}'"
        else:
            cause = f"'{mark.movie}' has no review '{mark.review}'"
            cause += f", and {len(holders):,} others have its quote" if len(holders) > 1 else ""
        likely = self._likely(mark, holders)
        guess = f"Did you mean '{likely[0]}'? " if len(likely) == 1 and not named else ""
        return Unmatched(
            (mark,), f"this mark cannot be applied: {cause}", guess + REPAIR_IT, likely
        )

    def mention(self, entry: MentionCorrection) -> list[Review] | Unmatched:
        named = self._by_id.get(entry.review or "")
        if named and has_quote(entry.quote, named.text):
            return [named]
        holders = self._holders(entry.quote)
        if holders and not entry.review:
            return holders
        if (renamed := self._renamed_review(entry)) and renamed in holders:
            return [renamed]
        if entry.review and not named:
            cause = f"'{entry.movie}' has no review '{entry.review}'"
        elif holders:
            cause = f"'{entry.quote}' is not in the review '{entry.review}'"
        else:
            cause = f"no review of '{entry.movie}' has the words '{entry.quote}'"
        likely = tuple(review.id for review in holders)
        return Unmatched(
            (entry,), cause, f"Did you mean '{likely[0]}'?" if likely else UPDATE_IT, likely
        )

    @cached_property
    def _index(self) -> QuoteIndex:
        return index_of(tuple(review.text for review in self._reviews))

    def _holders(self, quote: str) -> list[Review]:
        """Return the movie's reviews that contain a quote."""
        return [self._reviews[n] for n in self._index.holders(quote)]

    def _renamed_review(self, entry: MentionCorrection) -> Review | None:
        """Find the review that a correction is about, after the review's id has changed.

        Return None unless exactly one review passes two tests. First, it contains more than half of
        the quotes in the corrections that name the old id. Second, it starts with the words in the
        correction's `opening` field. If that field is absent, the second test is that no review has
        the old id and the quotes are long enough.
        """
        if (key := (entry.review, entry.opening)) not in self._renamed:
            quotes = set(self._quotes[key])
            held = Counter(review.id for quote in quotes for review in self._holders(quote))
            found = [self._by_id[id] for id, count in held.items() if 2 * count > len(quotes)]
            if entry.opening:
                found = [review for review in found if opens_like(entry.opening, review)]
            elif (
                entry.review in self._by_id
                or sum(len(unaccented_words(q)) for q in quotes) < ENOUGH_WORDS
            ):
                found = []
            self._renamed[key] = found[0] if len(found) == 1 else None
        return self._renamed[key]

    def _likely(self, mark: ReviewMark, holders: Iterable[Review]) -> tuple[str, ...]:
        """List the review ids that an unmatched `[[review]]` correction may mean, best first."""
        alike = [r.id for r in self._reviews if mark.quote and opens_like(mark.quote, r)]
        named_alike = get_close_matches(mark.review, self._by_id, 1)
        return tuple(dict.fromkeys([*alike, *(review.id for review in holders), *named_alike]))


def _identifies(quote: str, review: Review) -> bool:
    """Say whether a quote in corrections.toml is distinctive enough to identify this review.

    A short sentence is enough only if it is the review's entire text. Otherwise it might have been
    quoted from another, very short review that has since been deleted.
    """
    words = unaccented_words(quote)
    if words == unaccented_words(review.text):
        return True
    is_sentence = quote.rstrip().endswith((".", "!", "?")) and len(quote.split()) < OPENING_WORDS
    return len(words) >= ENOUGH_WORDS and not is_sentence
