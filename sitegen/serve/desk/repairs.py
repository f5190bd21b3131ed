"""Offer to repair or remove the entries of corrections.toml that match no movie or review."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from sitegen.errors import Problem, SiteError
from sitegen.model import Review
from sitegen.serve.desk.journal import AnyChange
from sitegen.serve.desk.marking import mark_review
from sitegen.serve.desk.movie import OpenMovie
from sitegen.site.corrections.by_movie import EntriesByMovie
from sitegen.site.corrections.by_review import Unmatched
from sitegen.site.corrections.editing import EntryChange
from sitegen.site.corrections.entries import CORRECTIONS_FILE, Entry, ReviewMark
from sitegen.site.corrections.marks import MARK_KEYS
from sitegen.site.corrections.quotes import opening_of

Json = dict[str, Any]

MOST_SHOWN = 5  # at a time, since each may list every movie or review


def movie_repairs(entries: EntriesByMovie, folders: Sequence[str]) -> Iterator[Json]:
    """Describe the corrections that name an unknown movie, or a movie by its old name."""
    unmatched = sorted(entries.unmatched, key=lambda one: not one.stops_build)
    for one in unmatched[:MOST_SHOWN]:
        choices = {folder: folder for folder in (*one.likely, *folders)}
        yield _repair(one, None, choices, one.stops_build)
    for name, folder in list(entries.renamed.items())[:MOST_SHOWN]:
        named = tuple(entry for entry in entries.about(folder) if entry.movie == name)
        cause = (
            f"the entries for '{name}' are applied to '{folder}', which seems to be its new name"
        )
        yield _repair(Unmatched(named, cause, "", (folder,)), None, {folder: folder}, False)


def review_repairs(
    folder: str, unmatched: Iterable[Unmatched], reviews: Sequence[Review]
) -> Iterator[Json]:
    """Describe as JSON each correction that matches no review, with the reviews it could move to.

    A correction that marks a review as a draft or a spoiler can move to any review of the movie. A
    correction of an opinion can move only to a review that contains the words it quotes.
    """
    for one in sorted(unmatched, key=lambda one: not one.stops_build)[:MOST_SHOWN]:
        labels = {review.id: f"{review.id}: {opening_of(review.text)}" for review in reviews}
        ids = *one.likely, *(labels if one.stops_build else ())
        yield _repair(one, folder, {id: labels[id] for id in ids}, one.stops_build)


def blocked_folders(entries: EntriesByMovie, errors: Iterable[Problem]) -> list[str]:
    """Return the folders of the movies whose corrections caused any of these build errors."""
    failed = {error.line for error in errors if error.file == CORRECTIONS_FILE}
    if not failed:
        return []
    lines = entries.file.lines()
    return [
        folder
        for folder, own in entries.by_folder.items()
        if any(lines.get(entry.identity) in failed for entry in own)
    ][:MOST_SHOWN]


def entries_with(identities: Iterable[str], entries: EntriesByMovie) -> list[Entry]:
    by_identity = {entry.identity: entry for entry in entries.file.corrections.entries}
    if not by_identity.keys() >= set(identities):
        raise SiteError(Problem(CORRECTIONS_FILE, "the entry has been changed elsewhere"))
    return [by_identity[identity] for identity in identities]


def to_review(entry: Entry, movie: OpenMovie, id: str) -> list[AnyChange]:
    """Return the edits that move a correction, or a draft or spoiler mark, to another review."""
    review = movie.review(id)
    if not isinstance(entry, ReviewMark):
        return [EntryChange(entry, entry.with_keys(review=id, opening=opening_of(review.text)))]
    marks = {key: entry.written[key] for key in MARK_KEYS if key in entry.written}
    if marks.get("draft") is False:  # This key has no effect in an entry, so it must not publish.
        del marks["draft"]
    changes = [c for key, wanted in marks.items() for c in mark_review(movie, review, key, wanted)]
    return [*changes, EntryChange(entry, None)]


def _repair(
    unmatched: Unmatched, folder: str | None, choices: dict[str, str], stops_build: bool
) -> Json:
    first = unmatched.entries[0]
    return {
        "entries": [entry.identity for entry in unmatched.entries],
        "folder": folder,  # None if it is the movie that must be chosen
        "message": f"{unmatched.cause[0].upper()}{unmatched.cause[1:]}.",
        "quote": first.quote,
        "stopsBuild": stops_build,
        "choices": list(choices.items()),
        "likely": next(iter(unmatched.likely), None),
    }
