"""Remember the corrections that were saved from the browser, and notice if they disappear.

A text editor that opened a file before those corrections will save the old text over them.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from sitegen.errors import SiteError
from sitegen.site.corrections.editing import EntryChange
from sitegen.site.corrections.entries import Entry, MentionCorrection
from sitegen.site.corrections.marks import MarkChange, mark_in
from sitegen.sources import read_file

AnyChange = EntryChange | MarkChange


class Journal:
    """The corrections that have been saved from the browser since the preview was started."""

    def __init__(self, root: Path) -> None:
        self._root = root
        self._written: dict[str, Entry] = {}  # by identity
        self._replaced: set[str] = set()  # the identities of entries that the desk took out
        self._marks: dict[tuple[str, str], MarkChange] = {}  # by file and key

    def record(self, changes: Iterable[AnyChange]) -> None:
        for change in changes:
            if isinstance(change, MarkChange):
                self._marks[change.file, change.key] = change
                if not change.new:  # Restoring this could publish what was hidden again by hand.
                    del self._marks[change.file, change.key]
                continue
            if change.old:
                self._written.pop(change.old.identity, None)
                self._replaced.add(change.old.identity)
            if change.new:
                self._written[change.new.identity] = change.new

    def lost(self, entries: Iterable[Entry]) -> list[AnyChange]:
        """Return the edits that would restore corrections which have vanished from the files."""
        return [*self._lost_marks(), *self._lost_entries(entries)]

    def forget(self, lost: Iterable[AnyChange]) -> None:
        """Stop offering to restore these corrections, because they were removed on purpose."""
        for change in lost:
            if isinstance(change, MarkChange):
                del self._marks[change.file, change.key]
            elif change.new:
                del self._written[change.new.identity]

    def _lost_marks(self) -> Iterator[MarkChange]:
        for change in self._marks.values():
            with suppress(SiteError):  # A file that was renamed took its mark along.
                data = read_file(self._root, change.file)
                if mark_in(data, change.file, change.key) == change.old:
                    yield change

    def _lost_entries(self, entries: Iterable[Entry]) -> Iterator[EntryChange]:
        present = {entry.identity: entry for entry in entries}
        missing = [entry for identity, entry in self._written.items() if identity not in present]
        others = (entry for identity, entry in present.items() if identity not in self._written)
        by_subject = {_subject(entry): entry for entry in others} if missing else {}
        for entry in missing:
            # An older version of the entry has come back. Any other version is the curator's edit.
            other = by_subject.get(_subject(entry))
            if not other or other.identity in self._replaced:
                yield EntryChange(other, entry)


def _subject(entry: Entry) -> tuple[object, ...]:
    """Return a key that is the same for a correction and for any edited version of it.

    The key says what is corrected, such as the review, quote and aspect, but not the new values.
    """
    if isinstance(entry, MentionCorrection):
        return entry.review, entry.quote, entry.occurrence, entry.named_aspect
    return entry.review, entry.draft is None, entry.spoiler is None
