"""Mark a review as a draft or a spoiler: in its front matter, or else in corrections.toml."""

from contextlib import suppress
from pathlib import PurePosixPath

from msgspec.structs import replace

from sitegen.errors import Problem, SiteError
from sitegen.model import Review
from sitegen.serve.desk.journal import AnyChange
from sitegen.serve.desk.movie import OpenMovie, read_reviews
from sitegen.site.corrections.editing import EntryChange
from sitegen.site.corrections.entries import ReviewMark
from sitegen.site.corrections.marks import MarkChange, MarkKey, mark_in, with_mark
from sitegen.site.corrections.quotes import opening_of
from sitegen.sources.folders import MOVIE_FILE
from sitegen.sources.movies import MovieReviews


def mark_review(movie: OpenMovie, review: Review, key: MarkKey, wanted: bool) -> list[AnyChange]:
    """Return the edits that make a review a draft or a spoiler, or that undo that."""
    changes: list[AnyChange] = []
    for mark in movie.curated.marks(review):
        if key in mark.written:
            says_more = mark.spoiler is not None and mark.draft is not None
            changes.append(EntryChange(mark, mark.with_keys(**{key: None}) if says_more else None))
    if _says(movie.read, review, key) == wanted:
        return changes
    if in_file := _in_own_file(movie, review, key, wanted):
        return [in_file, *changes]
    if key == "draft" and not wanted:
        cause = "this review is held back by something that the desk cannot change"
        raise SiteError(Problem(review.source, cause, "Edit the file to publish it"))
    keys = {"movie": movie.folder.name, "review": review.id, "quote": opening_of(review.text)}
    return [*changes, EntryChange(None, ReviewMark.model_validate(keys | {key: wanted}))]


def _says(read: MovieReviews, review: Review, key: MarkKey) -> bool:
    """Say whether a review's own source makes it a draft or a spoiler, ignoring corrections.toml.

    `key` is "draft" or "spoiler", and selects which of the two to test.
    """
    if key == "draft":
        return any(held.id == review.id for held in read.held_back)
    return any(r.spoiler for r in (*read.public, *read.held_back) if r.id == review.id)


def _in_own_file(movie: OpenMovie, review: Review, key: MarkKey, wanted: bool) -> MarkChange | None:
    """Return the edit of a review's front matter that turns `draft` or `spoiler` on or off.

    Return None if the review has no file of its own, or if editing its front matter cannot give the
    wanted result.
    """
    if review.source not in movie.read.own_files:
        return None
    name = PurePosixPath(review.source).name
    data = movie.folder.files[name]
    facts = {n: d for n, d in movie.folder.files.items() if n.lower() == MOVIE_FILE}
    # Removing "spoiler: true" is not enough if the text itself warns of spoilers.
    for value in [True] if wanted else [None, False]:
        with suppress(SiteError):
            marked = with_mark(data, review.source, key, value)
            read = read_reviews(movie.site, replace(movie.folder, files=facts | {name: marked}))
            if any(_says(read, again, key) == wanted for again in (*read.public, *read.held_back)):
                return MarkChange(review.source, key, mark_in(data, review.source, key), value)
    return None
