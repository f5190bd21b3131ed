"""Update corrections.toml when `sitegen import` moves, rewrites or deletes reviews."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path, PurePosixPath

from sitegen.errors import Report
from sitegen.model import Review
from sitegen.site.corrections.by_movie import EntriesByMovie, read_entries
from sitegen.site.corrections.editing import EntryChange, save_changes
from sitegen.site.corrections.entries import Entry, ReviewMark
from sitegen.site.corrections.movies import CuratedMovie, curate
from sitegen.site.settings import Config
from sitegen.sources import load_folder
from sitegen.sources.movies import read_folder

Moves = Mapping[str, str | None]  # the new path of each file, from the site's root


def plan_moves(root: Path, moves: Moves) -> list[EntryChange]:
    """Work out how corrections.toml must change when review files move. Call it before they do.

    A file whose new path is None will be deleted. One whose path stays the same will get new text.
    """
    if not moves:
        return []
    entries, changes = read_entries(root), list[EntryChange]()
    for folder in dict.fromkeys(PurePosixPath(path).parent.name for path in moves):
        if curated := _read(root, folder, entries):
            changes += _changes(curated, moves)
    return changes


def save_moves(root: Path, changes: Sequence[EntryChange]) -> None:
    """Write to corrections.toml the changes from `plan_moves`, after the reviews have moved."""
    if changes:
        save_changes(root, changes)


def marked_files(root: Path, folder: str) -> dict[str, ReviewMark]:
    """Return the draft and spoiler marks that corrections.toml has for a movie, by review file.

    Several marks for one file are combined into one.
    """
    marks: dict[str, ReviewMark] = {}
    if curated := _read(root, folder, read_entries(root)):
        for review in (*curated.reviews, *curated.drafts):
            for mark in curated.marks(review):
                earlier = marks.get(review.source, mark)
                draft = earlier.draft or mark.draft
                marks[review.source] = earlier.with_keys(**mark.written | {"draft": draft})
    return marks


def _read(root: Path, folder: str, entries: EntriesByMovie) -> CuratedMovie | None:
    """Read a movie with its corrections, or return None if corrections.toml has none for it.

    A movie that is a draft is read too, since it may be published later.
    """
    if not entries.about(folder):
        return None
    read = read_folder(load_folder(root, folder), Config(), Report(), even_if_held_back=True)
    return curate(read, entries.about(folder)) if read else None


def _changes(curated: CuratedMovie, moves: Moves) -> Iterator[EntryChange]:
    """Yield the edits that make a movie's corrections follow its reviews to their new files.

    A correction that applies to several reviews is copied if they move to different movies.
    """
    successors: dict[Entry, list[Entry | None]] = {}
    for review in (*curated.reviews, *curated.drafts):
        for entry in curated.entries.get(review.id, ()):
            successors.setdefault(entry, []).append(_moved(entry, review, moves))
    for entry, moved in successors.items():
        wanted = [new for new in dict.fromkeys(moved) if new]
        if entry not in wanted:
            yield EntryChange(entry, wanted.pop(0) if wanted else None)
        yield from (EntryChange(None, new) for new in wanted if new != entry)


def _moved(entry: Entry, review: Review, moves: Moves) -> Entry | None:
    if review.source not in moves:
        return entry
    if not (target := moves[review.source]):
        return None
    old, new = PurePosixPath(review.source), PurePosixPath(target)
    keys: dict[str, str | None] = {"movie": new.parent.name} if old.parent != new.parent else {}
    if entry.review:
        keys["review"] = review.id if old.stem == new.stem else new.stem
    if isinstance(entry, ReviewMark):
        keys["quote"] = None  # The import may change the text, and then the quote would disagree.
    return entry.with_keys(**keys)
