"""What a movie's entries do to its reviews, and why any of them does nothing."""

from collections.abc import Iterable, Iterator, Sequence
from difflib import get_close_matches
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from sitegen.model import Analysis, Profile, Review, polarity_of
from sitegen.site.corrections.entries import Entry, MentionCorrection, ReviewMark
from sitegen.site.corrections.opinions import correct_review, places
from sitegen.site.corrections.quotes import find_quote

UPDATE_IT = "Update the entry, or remove it"


class Remark(Struct, frozen=True, array_like=True):
    """Something to tell the curator about an entry. Its line is not kept: other edits move it."""

    identity: str
    cause: str
    fix: str


class Corrected(NamedTuple):
    reviews: list[Review]  # drafts too
    analyses: list[Analysis]
    drafts: set[str]  # the ids of reviews
    misses: list[Remark]  # about the entries that did nothing

    def published(self) -> tuple[list[Review], list[Analysis]]:
        kept = [n for n, review in enumerate(self.reviews) if review.id not in self.drafts]
        return [self.reviews[n] for n in kept], [self.analyses[n] for n in kept]


def correct(
    entries: Sequence[Entry], reviews: Sequence[Review], analyses: Sequence[Analysis], lead: str
) -> Corrected:
    """Apply one movie's entries. No method's verdict on a whole review changes."""
    marked, drafts = mark_reviews(entries, reviews)
    corrections = [entry for entry in entries if isinstance(entry, MentionCorrection)]
    corrected, held = [], set()
    for review, analysis in zip(reviews, analyses, strict=True):
        own = [entry for entry in corrections if entry.review in (None, review.id)]
        analysis, identities = correct_review(review.text, analysis, own, lead)
        corrected.append(analysis)
        held |= identities
    held |= {e.identity for e in entries if isinstance(e, ReviewMark) and marked_by(e, reviews)}
    misses = [
        Remark(entry.identity, *_why_missed(entry, reviews, analyses))
        for entry in entries
        if entry.identity not in held
    ]
    return Corrected(marked, corrected, drafts, misses)


def mark_reviews(
    entries: Iterable[Entry], reviews: Sequence[Review]
) -> tuple[list[Review], set[str]]:
    """Return the reviews with the curator's word on spoilers, and the ids of the drafts."""
    by_id, drafts = {review.id: review for review in reviews}, set()
    for entry in (entry for entry in entries if isinstance(entry, ReviewMark)):
        for id in marked_by(entry, reviews):
            if entry.spoiler is not None:
                by_id[id] = replace(by_id[id], spoiler=entry.spoiler)
            if entry.draft:
                drafts.add(id)
    return [*by_id.values()], drafts


def marked_by(mark: ReviewMark, reviews: Sequence[Review]) -> list[str]:
    """Find a mark's review by its id or else its words, so that a rename publishes no draft."""
    if any(review.id == mark.review for review in reviews):
        return [mark.review]
    return [review.id for review in reviews if mark.quote and find_quote(mark.quote, review.text)]


def outvoted(profile: Profile, lead: str) -> Iterator[Remark]:
    """Tell of each correction that moves no bar, until what outvotes it has been checked too."""
    for scored in profile.reviews:
        verdicts = [
            (m.aspect, m.verdicts[lead]) for m in scored.analysis.mentions if lead in m.verdicts
        ]
        for aspect, verdict in verdicts:
            if not (verdict.correction and verdict.corrected and verdict.score):
                continue
            voice = polarity_of(scored.voices[lead].get(aspect, 0))
            against = [v for a, v in verdicts if a == aspect and v.score * verdict.score < 0]
            if voice != verdict.polarity and not all(v.correction for v in against):
                cause = (
                    f"this opinion is now {verdict.polarity}, but with its other opinions on "
                    f"{aspect} the review '{scored.review.id}' counts as {voice}"
                )
                yield Remark(verdict.correction, cause, "Check those too, at the desk")


def _why_missed(
    entry: Entry, reviews: Sequence[Review], analyses: Sequence[Analysis]
) -> tuple[str, str]:
    ids = [review.id for review in reviews]
    holding = [r.id for r in reviews if entry.quote and find_quote(entry.quote, r.text)]
    if isinstance(entry, ReviewMark) or (entry.review and entry.review not in ids):
        likely = holding or get_close_matches(entry.review or "", ids, 1)
        fix = f"Did you mean '{likely[0]}'?" if likely else UPDATE_IT
        return f"'{entry.movie}' has no review '{entry.review}'", fix
    quote = f"'{entry.quote}'"
    if not holding:
        return f"no review of '{entry.movie}' has the words {quote}", UPDATE_IT
    if entry.review not in (None, *holding):
        return f"{quote} is not in the review '{entry.review}'", f"Did you mean '{holding[0]}'?"
    found = [
        analysis
        for review, analysis in zip(reviews, analyses, strict=True)
        if entry.review in (None, review.id) and places(entry, review.text)
    ]
    if not found:
        return f"{quote} is not there {entry.occurrence} times", UPDATE_IT
    if all(analysis.polarity is None for analysis in found):
        return f"{quote} is in a review that could not be read, which no bar counts", "Remove it"
    on = f" on {aspect}" if (aspect := entry.was or (entry.drop and entry.aspect)) else ""
    fix = "Remove the entry" if entry.drop else "To add one, give both aspect and polarity"
    return f"no opinion{on} is found in {quote}", fix
