"""Turn what the curator does at the desk into changes to corrections.toml."""

import re
from typing import Any

from msgspec import Struct

from sitegen.errors import Problem, SiteError
from sitegen.model import Analysis, Mention, Polarity, Review, Span
from sitegen.serve.desk.movie import OpenMovie
from sitegen.site.corrections.editing import Change
from sitegen.site.corrections.entries import MentionCorrection, ReviewMark
from sitegen.site.corrections.movies import marked_by
from sitegen.site.corrections.opinions import correct_review, places
from sitegen.site.corrections.quotes import find_quote, overlap, words_of

OPENING_WORDS = 12  # that a mark quotes


class Opinion(Struct, frozen=True):
    """An opinion as the curator saw it."""

    clause: Span
    aspect: str
    polarity: Polarity


class _Action(Struct, frozen=True, tag=str.lower, tag_field="do"):
    review: str


class Decide(_Action, frozen=True):
    """Confirm an opinion, flip it or move it, by saying what it should be."""

    opinion: Opinion
    aspect: str
    polarity: Polarity


class Drop(_Action, frozen=True):
    opinion: Opinion


class Reset(_Action, frozen=True):
    """Take back the curator's word on an opinion."""

    opinion: Opinion


class Add(_Action, frozen=True):
    opinion: Opinion


class Mark(_Action, frozen=True):
    spoiler: bool | None = None
    draft: bool | None = None


Action = Decide | Drop | Reset | Add | Mark


def changes_for(action: Action, movie: OpenMovie) -> list[Change]:
    ids = [review.id for review in movie.source.reviews]
    if action.review not in ids:
        raise _refusal("That review is no longer there")
    review = _ReviewAtDesk(movie, ids.index(action.review))
    match action:
        case Mark():
            changes = review.mark(action)
        case Add():
            changes = [review.add(action.opinion)]
        case Reset():
            changes = [review.reset(action.opinion)]
        case Drop():
            changes = [review.drop(action.opinion)]
        case Decide():
            changes = [review.decide(action.opinion, action.aspect, action.polarity)]
    return [change for change in changes if change.old != change.new]


class _ReviewAtDesk:
    """Each action rewrites the opinion's own entry if it has one, so that entries never pile up."""

    def __init__(self, movie: OpenMovie, number: int) -> None:
        self._movie, self._lead = movie, movie.lead
        self._review: Review = movie.source.reviews[number]
        self._original = movie.source.analyses[number]
        self._shown = movie.corrected.analyses[number]
        self._names = {"movie": movie.source.movie.folder, "review": self._review.id}
        self._entries = [
            entry
            for entry in movie.entries
            if isinstance(entry, MentionCorrection) and entry.review in (None, self._review.id)
        ]

    def decide(self, seen: Opinion, aspect: str, polarity: Polarity) -> Change:
        there = self._counted_at(seen.clause, aspect) if aspect != seen.aspect else []
        if any(mention.verdicts[self._lead].polarity == polarity for mention in there):
            return self.drop(seen)  # It is counted there already.
        if any(self._words(mention.clause) == self._words(seen.clause) for mention in there):
            cause = "These words already hold the other view of that aspect"
            raise _refusal(cause, "Flip that one, and drop this")
        own = self._own_entry(seen)
        before = self._without(own, seen)
        if not before:
            keys: dict[str, Any] = {"aspect": aspect, "add": True}
        elif (before.aspect, before.verdicts[self._lead].polarity) == (aspect, polarity):
            keys = {"aspect": aspect, "confirm": True}
        else:
            keys = {"was": before.aspect, "aspect": aspect if aspect != before.aspect else None}
        return Change(own, self._entry(own, seen.clause, polarity=polarity, **keys))

    def drop(self, seen: Opinion) -> Change:
        own = self._own_entry(seen)
        if not (before := self._without(own, seen)):
            return Change(own, None)
        return Change(own, self._entry(own, seen.clause, was=before.aspect, drop=True))

    def reset(self, seen: Opinion) -> Change:
        own = self._own_entry(seen)
        if not own and self._find(seen).verdicts[self._lead].correction:
            raise _refusal(
                "Its entry may govern other opinions too", "Edit corrections.toml by hand"
            )
        return Change(own, None)

    def add(self, new: Opinion) -> Change:
        if self._original.polarity is None:
            raise _refusal("This review could not be read, so no bar counts it")
        if not 0 <= new.clause[0] < new.clause[1] <= len(self._review.text):
            raise _refusal("Select some words of the review")
        if self._counted_at(new.clause, new.aspect):
            cause = "These words already hold an opinion on that aspect"
            raise _refusal(cause, "Change that one, or select other words")
        return Change(
            None, self._entry(None, new.clause, aspect=new.aspect, polarity=new.polarity, add=True)
        )

    def mark(self, action: Mark) -> list[Change]:
        """Remove the marks of this kind, and write one if the review's file says otherwise."""
        key, wanted, own = "spoiler", action.spoiler, self._review.spoiler
        if wanted is None:
            key, wanted, own = "draft", bool(action.draft), False
        changes = []
        for entry in self._movie.entries:
            if not isinstance(entry, ReviewMark) or key not in entry.written:
                continue
            if self._review.id in marked_by(entry, self._movie.source.reviews):
                rest = {name: value for name, value in entry.written.items() if name != key}
                says_more = rest.keys() & {"spoiler", "draft"}
                changes.append(
                    Change(entry, ReviewMark.model_validate(rest) if says_more else None)
                )
        if wanted != own:
            quote = " ".join(self._review.text.split()[:OPENING_WORDS])[:200]
            mark = ReviewMark.model_validate(self._names | {"quote": quote, key: wanted})
            changes.append(Change(None, mark))
        return changes

    def _find(self, seen: Opinion) -> Mention:
        for mention in self._opinions(self._shown):
            polarity = mention.verdicts[self._lead].polarity
            if Opinion(mention.clause, mention.aspect, polarity) == seen:
                return mention
        raise _refusal("That opinion has been changed elsewhere", "Look at it again")

    def _counted_at(self, span: Span, aspect: str) -> list[Mention]:
        counted = (m for m in self._shown.mentions if self._lead in m.verdicts)
        return [m for m in counted if m.aspect == aspect and overlap(m.clause, span)]

    def _words(self, span: Span) -> Span:
        return words_of(self._review.text, span)

    def _own_entry(self, seen: Opinion) -> MentionCorrection | None:
        """Find the entry behind an opinion, if it names no other and so may be rewritten."""
        identity = self._find(seen).verdicts[self._lead].correction
        mentions = self._opinions(self._shown)
        if sum(mention.verdicts[self._lead].correction == identity for mention in mentions) > 1:
            return None
        own = (e for e in self._entries if e.identity == identity and e.review and e.named_aspect)
        return next((entry for entry in own if len(places(entry, self._review.text)) == 1), None)

    def _without(self, own: MentionCorrection | None, seen: Opinion) -> Mention | None:
        """Find what an opinion would be without its entry. One that the entry added is nothing."""
        if not own:
            return self._find(seen)
        others = [entry for entry in self._entries if entry != own]
        analysis, _ = correct_review(self._review.text, self._original, others, self._lead)
        there = [m for m in self._opinions(analysis) if m.clause == seen.clause]
        aspects = own.named_aspect, seen.aspect
        return next((m for aspect in aspects for m in there if m.aspect == aspect), None)

    def _opinions(self, analysis: Analysis) -> list[Mention]:
        """List the lead profiler's mentions, with those that were dropped."""
        return [m for m in (*analysis.mentions, *analysis.dropped) if self._lead in m.verdicts]

    def _entry(self, own: MentionCorrection | None, span: Span, **keys: Any) -> MentionCorrection:
        if keys.get("aspect") not in (None, *(a.id for a in self._movie.site.matrix.aspects)):
            raise _refusal("The site no longer has that aspect")
        place = own.model_dump(include={"movie", "review", "quote", "occurrence"}) if own else None
        return MentionCorrection(**(place or self._names | self._quote(span)), **keys)

    def _quote(self, span: Span) -> dict[str, Any]:
        text, (start, end) = self._review.text, span
        while start and re.fullmatch(r"\w\w", text[start - 1 : start + 1]):
            start -= 1
        while re.fullmatch(r"\w\w", text[end - 1 : end + 1]):
            end += 1
        quote = " ".join(text[start:end].split())
        found = find_quote(quote, text) if quote else []
        here = [n for n, place in enumerate(found, 1) if start <= place[0] and place[1] <= end]
        if not here:
            raise _refusal("Select some words of the review")
        return {"quote": quote, "occurrence": here[0] if len(found) > 1 else None}


def _refusal(cause: str, fix: str = "") -> SiteError:
    return SiteError(Problem("", cause, fix))
