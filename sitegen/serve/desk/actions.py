"""Turn each action on the page for checking opinions into edits of the site's files."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from sitegen.errors import Problem, SiteError
from sitegen.model import Analysis, Mention, Polarity, Review, Span
from sitegen.serve.desk.journal import AnyChange
from sitegen.serve.desk.marking import mark_review
from sitegen.serve.desk.movie import OpenMovie
from sitegen.site.corrections.editing import EntryChange
from sitegen.site.corrections.entries import MentionCorrection
from sitegen.site.corrections.opinions import correct_review, places
from sitegen.site.corrections.quotes import (
    find_quote,
    opening_of,
    overlap,
    trim_to_words,
    widen_to_words,
)


class SeenOpinion(Struct, frozen=True):
    """An opinion as the browser showed it. An action on it is refused if it has changed since."""

    clause: Span
    aspect: str
    polarity: Polarity


class _Action(Struct, frozen=True, tag=str.lower, tag_field="do"):
    review: str


class Decide(_Action, frozen=True):
    """A request to confirm or correct an opinion. It says what the opinion should be."""

    opinion: SeenOpinion
    aspect: str
    polarity: Polarity
    people: tuple[str, ...] | None = None  # None leaves them as they are


class Drop(_Action, frozen=True):
    opinion: SeenOpinion


class Reset(_Action, frozen=True):
    """A request to remove the correction of an opinion, so that the model's result counts again."""

    opinion: SeenOpinion


class Add(_Action, frozen=True):
    opinion: SeenOpinion


class Mark(_Action, frozen=True):
    spoiler: bool | None = None
    draft: bool | None = None


Action = Decide | Drop | Reset | Add | Mark


def changes_for(action: Action, movie: OpenMovie) -> list[AnyChange]:
    """Return the edits to the site's files for one action, such as dropping an opinion.

    Raise SiteError if the review or the opinion has changed, so that the action is no longer
    possible.
    """
    review = movie.review(action.review)
    if isinstance(action, Mark):
        if action.spoiler is not None:
            return mark_review(movie, review, "spoiler", action.spoiler)
        return mark_review(movie, review, "draft", bool(action.draft))
    if review.id not in movie.corrected:
        raise _refusal("That review is now a draft")
    editor = _OpinionEditor(movie, review)
    match action:
        case Add():
            changes = [editor.add(action.opinion)]
        case Reset():
            changes = [editor.reset(action.opinion)]
        case Drop():
            changes = [editor.drop(action.opinion)]
        case Decide():
            changes = editor.decide(action.opinion, action.aspect, action.polarity, action.people)
    return [change for change in changes if change.old != change.new]


class _OpinionEditor:
    """Turns changes to one review's opinions into edits of corrections.toml.

    If an opinion is changed a second time, its existing correction is rewritten, and no second
    correction is added.
    """

    def __init__(self, movie: OpenMovie, review: Review) -> None:
        self._movie, self._review, self._lead = movie, review, movie.lead
        self._original, self._shown = movie.analyses[review.id], movie.corrected[review.id]
        self._entries = movie.curated.corrections(review)

    def decide(
        self, seen: SeenOpinion, aspect: str, polarity: Polarity, people: Sequence[str] | None
    ) -> list[EntryChange]:
        there = self._counted_at(seen.clause, aspect) if aspect != seen.aspect else []
        if any(self._side(mention) == polarity for mention in there):
            return [self.drop(seen)]  # It is counted there already.
        if any(self._words(mention.clause) == self._words(seen.clause) for mention in there):
            cause = "These words already hold the other view of that aspect"
            raise _refusal(cause, "Flip that one, and drop this")
        if aspect != seen.aspect and (dropped := self._dropped_at(seen.clause, aspect)):
            # The entry that dropped it would drop this one too, so bring that one back instead.
            return [self.drop(seen), self._set(dropped, aspect, polarity, people)]
        return [self._set(seen, aspect, polarity, people)]

    def _set(
        self, seen: SeenOpinion, aspect: str, polarity: Polarity, people: Sequence[str] | None
    ) -> EntryChange:
        own = self._own_entry(seen)
        before = self._without(own, seen)
        if people is None and own and aspect == seen.aspect:
            people = own.people
        found = before.people if before and before.aspect == aspect else ()
        if people is not None and set(people) == set(found):
            people = None
        keys: dict[str, Any]
        if not before:
            if aspect != seen.aspect:
                self._check_free(seen.clause, aspect)
            keys = {"aspect": aspect, "add": True}
        elif (before.aspect, self._side(before), None) == (aspect, polarity, people):
            keys = {"aspect": aspect, "confirm": True}
        else:
            keys = {"was": before.aspect, "aspect": aspect if aspect != before.aspect else None}
        entry = self._entry(own, seen.clause, polarity=polarity, people=people, **keys)
        return EntryChange(own, entry)

    def drop(self, seen: SeenOpinion) -> EntryChange:
        own = self._own_entry(seen)
        if not (before := self._without(own, seen)):
            return EntryChange(own, None)
        return EntryChange(own, self._entry(own, seen.clause, was=before.aspect, drop=True))

    def reset(self, seen: SeenOpinion) -> EntryChange:
        own = self._own_entry(seen)
        if not own and self._find(seen).verdicts[self._lead].correction:
            cause = "Its entry may govern other opinions too"
            raise _refusal(cause, "Edit corrections.toml by hand")
        return EntryChange(own, None)

    def add(self, new: SeenOpinion) -> EntryChange:
        if self._original.polarity is None:
            raise _refusal("This review could not be read, so no bar counts it")
        if not 0 <= new.clause[0] < new.clause[1] <= len(self._review.text):
            raise _refusal("Select some words of the review")
        self._check_free(new.clause, new.aspect)
        entry = self._entry(None, new.clause, aspect=new.aspect, polarity=new.polarity, add=True)
        return EntryChange(None, entry)

    def _check_free(self, span: Span, aspect: str) -> None:
        """Raise SiteError if these words of the review already have an opinion on this aspect."""
        if self._counted_at(span, aspect):
            cause = "These words already hold an opinion on that aspect"
            raise _refusal(cause, "Change that one, or select other words")

    def _find(self, seen: SeenOpinion) -> Mention:
        for mention in self._opinions(self._shown):
            if SeenOpinion(mention.clause, mention.aspect, self._side(mention)) == seen:
                return mention
        raise _refusal("That opinion has been changed elsewhere", "Look at it again")

    def _side(self, mention: Mention) -> Polarity:
        return mention.verdicts[self._lead].polarity

    def _counted_at(self, span: Span, aspect: str) -> list[Mention]:
        counted = (m for m in self._shown.mentions if self._lead in m.verdicts)
        return [m for m in counted if m.aspect == aspect and overlap(m.clause, span)]

    def _dropped_at(self, span: Span, aspect: str) -> SeenOpinion | None:
        for m in self._shown.dropped:
            is_here = self._words(m.clause) == self._words(span)
            if is_here and m.aspect == aspect and self._lead in m.verdicts:
                return SeenOpinion(m.clause, aspect, self._side(m))
        return None

    def _words(self, span: Span) -> Span:
        return trim_to_words(self._review.text, span)

    def _own_entry(self, seen: SeenOpinion) -> MentionCorrection | None:
        """Return the correction that applies only to this opinion, or None if there is none."""
        identity = self._find(seen).verdicts[self._lead].correction
        mentions = self._opinions(self._shown)
        if sum(mention.verdicts[self._lead].correction == identity for mention in mentions) > 1:
            return None
        own = (e for e in self._entries if e.identity == identity and e.review and e.named_aspect)
        return next((entry for entry in own if len(places(entry, self._review.text)) == 1), None)

    def _without(self, own: MentionCorrection | None, seen: SeenOpinion) -> Mention | None:
        """Return an opinion as it would be without the correction given in the argument `own`.

        Return None if the opinion exists only because that correction added it.
        """
        if not own:
            return self._find(seen)
        others = [entry for entry in self._entries if entry.identity != own.identity]
        text, credited = self._review.text, self._movie.curated.people
        analysis, _ = correct_review(text, self._original, others, self._lead, credited)
        there = [m for m in self._opinions(analysis) if m.clause == seen.clause]
        aspects = own.named_aspect, seen.aspect
        return next((m for aspect in aspects for m in there if m.aspect == aspect), None)

    def _opinions(self, analysis: Analysis) -> list[Mention]:
        """List a review's opinions from the lead profiler, even those that corrections removed."""
        return [m for m in (*analysis.mentions, *analysis.dropped) if self._lead in m.verdicts]

    def _entry(self, own: MentionCorrection | None, span: Span, **keys: Any) -> MentionCorrection:
        """Make a correction for an opinion in this review, with the fields given in `keys`.

        The quote is copied from `own`, an existing correction. If `own` is None, the review's text
        at `span` is quoted.
        """
        return MentionCorrection(
            movie=self._movie.curated.movie.folder,
            review=self._review.id,
            opening=opening_of(self._review.text),
            **(own.model_dump(include={"quote", "occurrence"}) if own else self._quote(span)),
            **keys,
        )

    def _quote(self, span: Span) -> dict[str, Any]:
        text = self._review.text
        start, end = widen_to_words(text, span)
        quote = " ".join(text[start:end].split())
        found = find_quote(quote, text) if quote else []
        here = [n for n, place in enumerate(found, 1) if start <= place[0] and place[1] <= end]
        if not here:
            raise _refusal("Select some words of the review")
        return {"quote": quote, "occurrence": here[0] if len(found) > 1 else None}


def _refusal(cause: str, fix: str = "") -> SiteError:
    return SiteError(Problem("", cause, fix))
