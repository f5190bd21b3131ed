"""Answer the requests of the page for checking opinions: describe a movie, or save an action."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path, PurePosixPath

import msgspec
from msgspec import Struct

from sitegen.errors import Problem, Report, SiteError
from sitegen.serve.desk import repairs
from sitegen.serve.desk.actions import Action, changes_for
from sitegen.serve.desk.journal import AnyChange, Journal
from sitegen.serve.desk.movie import MovieOpener, OpenMovie, read_reviews
from sitegen.serve.desk.repairs import Json
from sitegen.serve.desk.view import movie_view
from sitegen.site.corrections import CORRECTIONS_FILE, Corrections
from sitegen.site.corrections.by_movie import read_entries
from sitegen.site.corrections.editing import EntryChange, save_changes
from sitegen.site.corrections.entries import Entry, MentionCorrection, check_aspects
from sitegen.site.corrections.marks import MarkChange, save_mark
from sitegen.site.corrections.movies import curate
from sitegen.site.folder import Site, open_site
from sitegen.site.lookup import MovieNames
from sitegen.sources import load_folder
from sitegen.sources.folders import REVIEWS
from sitegen.sources.formats import is_post


class MovieEdit(Struct, frozen=True):
    action: Action
    key: str  # a hash of the reviews that the browser was showing
    version: str = ""  # of the movie in the browser; the reply leaves out what is unchanged


class _SiteEdit(Struct, frozen=True, tag=str.lower, tag_field="do"):
    pass


class Undo(_SiteEdit, frozen=True):
    changes: tuple[Json, ...]  # as an earlier reply gave them


class Reattach(_SiteEdit, frozen=True):
    entries: tuple[str, ...]  # identities
    to: str  # a review of `folder`, or a movie's folder if there is no `folder`
    folder: str | None = None


class Remove(_SiteEdit, frozen=True):
    entries: tuple[str, ...]


class Restore(_SiteEdit, frozen=True):
    """A request to write again the corrections that another program has overwritten."""


class Forget(_SiteEdit, frozen=True):
    """A request to stop offering to restore the corrections that another program removed."""


SiteEdit = Undo | Reattach | Remove | Restore | Forget


class Session:
    """Reads and saves a site's corrections for the page where opinions are checked.

    It reads the files itself, so it still works when the site fails to build.
    """

    def __init__(self, root: Path, saved: Callable[..., None]) -> None:
        self._root, self._saved = root, saved
        self._opener, self._journal = MovieOpener(), Journal(root)

    def problems(self, errors: Iterable[Problem]) -> Json:
        """Describe, as JSON, the corrections that match nothing or were overwritten.

        `errors` are those of the last build.
        """
        try:
            site = self._site()
        except SiteError:  # The build reports this too, and the page shows its errors.
            return {"repairs": [], "lost": 0}
        found = [*repairs.movie_repairs(site.entries, MovieNames(self._root).folders)]
        for folder in repairs.blocked_folders(site.entries, errors):
            with suppress(SiteError):
                read = read_reviews(site, load_folder(self._root, folder))
                unmatched = curate(read, site.entries.about(folder)).unmatched
                found += repairs.review_repairs(folder, unmatched, (*read.public, *read.held_back))
        return {"repairs": found, "lost": len(self._lost(site))}

    def show(self, name: str, version: str) -> Json:
        """Describe a movie as JSON, without the reviews that the browser already has.

        `version` is the id of the version of the movie that the browser last received.
        """
        shown = self._opener.last(version)
        return movie_view(self._open(self._site(), name), shown)

    def edit_movie(self, name: str, edit: MovieEdit) -> Json:
        shown, site = self._opener.last(edit.version), self._site()
        movie = self._open(site, name)
        if edit.key != movie.key:
            raise SiteError(Problem("", "The reviews have changed. Look at them again"))
        changes = changes_for(edit.action, movie)
        try:
            self._save(site, changes)
            site, folder = site._replace(entries=read_entries(self._root)), movie.folder
            if any(isinstance(change, MarkChange) for change in changes):
                folder = load_folder(self._root, folder.name)
            view = movie_view(self._opener.open(site, folder), shown)
        finally:
            # Without --watch, the preview may have an older version of this folder than the desk.
            self._saved(CORRECTIONS_FILE, f"{REVIEWS}/{movie.folder.name}")
        return view | {"undo": _undo_of(changes), "wasOutdated": movie is not shown}

    def edit_site(self, edit: SiteEdit) -> Json:
        site = self._site()
        changes = list(self._changes_for(edit, site))
        try:
            self._save(site, changes)
        finally:
            self._saved(CORRECTIONS_FILE, *(c.file for c in changes if isinstance(c, MarkChange)))
        return {"undo": _undo_of(changes)}

    def _changes_for(self, edit: SiteEdit, site: Site) -> Iterator[AnyChange]:
        match edit:
            case Undo():
                yield from map(_decoded, edit.changes)
            case Remove():
                for entry in repairs.entries_with(edit.entries, site.entries):
                    yield EntryChange(entry, None)
            case Reattach(folder=str(folder)):
                for entry in repairs.entries_with(edit.entries, site.entries):
                    yield from repairs.to_review(entry, self._open(site, folder), edit.to)
            case Reattach():
                to = MovieNames(self._root).find_one(edit.to)
                for entry in repairs.entries_with(edit.entries, site.entries):
                    yield EntryChange(entry, entry.with_keys(movie=to))
            case Restore():
                yield from self._lost(site)
            case Forget():
                self._journal.forget(self._lost(site))

    def _site(self) -> Site:
        report = Report()
        site = open_site(self._root, report)
        report.check()
        return site

    def _open(self, site: Site, name: str) -> OpenMovie:
        folder = MovieNames(self._root).find_one(name)
        return self._opener.open(site, load_folder(self._root, folder))

    def _lost(self, site: Site) -> list[AnyChange]:
        return self._journal.lost(site.corrections.entries)

    def _save(self, site: Site, changes: Sequence[AnyChange]) -> None:
        """Write changes to corrections.toml and to the reviews' files.

        A review's `draft` setting may move between its own file and corrections.toml. The setting
        is written in the new place before it is removed from the old place, so that no build can
        publish the review in between.
        """
        marks = [change for change in changes if isinstance(change, MarkChange)]
        edits = [change for change in changes if isinstance(change, EntryChange)]
        added = (new for _, new in edits if isinstance(new, MentionCorrection))
        check_aspects(added, site.matrix.aspects)
        self._saved()  # Otherwise the watcher would see the write and start loading at once.
        for mark in (mark for mark in marks if mark.new):
            save_mark(self._root, mark)
        if edits:
            save_changes(self._root, edits)
        for mark in (mark for mark in marks if not mark.new):
            save_mark(self._root, mark)
        self._journal.record(changes)


def _undo_of(changes: Sequence[AnyChange]) -> list[Json]:
    return [_encoded(change.inverse()) for change in reversed(changes)]


def _encoded(change: AnyChange) -> Json:
    if isinstance(change, MarkChange):
        return {"mark": change}
    return {name: e and {e.table: [e.written]} for name, e in change._asdict().items()}


def _decoded(change: Json) -> AnyChange:
    if "mark" not in change:
        return EntryChange(_entry(change.get("old")), _entry(change.get("new")))
    mark = msgspec.convert(change["mark"], MarkChange)
    parts = PurePosixPath(mark.file).parts
    if not (is_post(mark.file) and len(parts) == 3 and parts[0] == REVIEWS and ".." not in parts):
        raise ValueError("Only a review can have a mark")
    return mark


def _entry(table: Json | None) -> Entry | None:
    if not table:
        return None
    [entry] = Corrections.model_validate(table).entries
    return entry
