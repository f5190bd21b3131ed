"""Find and read the reviews in a file, a folder or a zip that is being imported."""

import os
import posixpath
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path

from sitegen.errors import Problem, Report, SiteError, skipped
from sitegen.model import Review
from sitegen.site.settings import Config
from sitegen.sources import columns, privacy
from sitegen.sources.blogs import OBSIDIAN, Blog, blogs_around, blogs_within
from sitegen.sources.blogs.base import NOT_POSTS, is_under
from sitegen.sources.blogs.hugo import Hugo
from sitegen.sources.decoding import decode
from sitegen.sources.exports import Export, find_exports
from sitegen.sources.files import is_ignored, locate, read_bytes, suffix, unreadable
from sitegen.sources.folders import MOVIE_FILE
from sitegen.sources.formats import is_post, is_readable
from sitegen.sources.formats.post import HUGO_SECTION, read_post
from sitegen.sources.formats.table import NotReviewsError
from sitegen.sources.limits import open_zip
from sitegen.sources.ratings import parse_verdict
from sitegen.sources.records import Batch, ReadOptions, read_batches, read_quietly
from sitegen.sources.reviews import collect
from sitegen.support.plurals import counted

_PROJECT_FILES = {"package.json", "package-lock.json", "tsconfig.json", "composer.json"}
_OTHER_WRITING = (".rst", ".org", ".adoc", ".mdx", ".textile", ".doc", ".docx", ".odt", ".rtf")
_PUBLISHING_KEYS = {"publish", "dgpublish"}  # of Obsidian Publish, Quartz and Digital Garden
_LABELS = {"pos", "neg", "positive", "negative"}

ReadBytes = Callable[[], bytes]  # reads one file when it is called


@dataclass
class Collection:
    """A file, a folder or a zip that is being imported."""

    name: str
    # Every file, including images. A path starts with `name`. For a single file, this also has
    # the movie.toml and the _index.md beside it.
    files: dict[str, ReadBytes]
    blogs: list[Blog]  # those within it, the outermost first, and then those that it is a part of
    reviews: list[str] = field(default_factory=list)  # the paths that may hold reviews
    exports: list[Export] = field(default_factory=list)

    @property
    def blog(self) -> Blog | None:
        return next(iter(self.blogs), None)

    def paths_ending(self, ending: str) -> list[str]:
        """Return each file whose path has this ending, such as "stills/dune.jpg"."""
        return self._by_ending.get(ending.lstrip("/"), [])

    @cached_property
    def _by_ending(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for path in self.files:
            names = path.split("/")
            for start in range(1, len(names)):
                found["/".join(names[start:])].append(path)
        return found

    def blogs_of(self, path: str) -> list[Blog]:
        return [blog for blog in self.blogs if is_under(path, blog.prefix)]

    def export_of(self, path: str) -> Export | None:
        return next((export for export in self.exports if is_under(path, export.folder)), None)

    def folders_of(self, path: str) -> list[str]:
        """Return the folders that a file is in, from the imported folder down to its own."""
        top = self.name if path != self.name else posixpath.dirname(path)
        parts = path.removeprefix(top).strip("/").split("/")[:-1]
        return [posixpath.join(top, *parts[:depth]) for depth in range(len(parts) + 1)]

    def is_film_folder(self, folder: str) -> bool:
        return posixpath.join(folder, MOVIE_FILE) in self.files


def read_reviews(
    root: Path, path: str, config: Config, report: Report, scale: float | None = None
) -> list[Review]:
    """Read all public reviews in a table or a folder, whichever movies they are about."""
    collection = open_collection(locate(root, path), path, report)
    batches = read_collection(collection, ReadOptions({"movie": ""}), report)
    return collect(batches, "", scale, config.ratings, report)


def open_collection(source: Path, name: str, report: Report) -> Collection:
    """List the files of the file, folder or zip to import, and note which may hold reviews."""
    if source.is_dir():
        files = dict(_list_folder(source, name, report))
        blogs = blogs_within(name, files) + blogs_around(source, name)
    elif suffix(name) == ".zip":
        files = dict(_list_zip(read_bytes(source, name), name))
        blogs = blogs_within(name, files)
    else:
        blogs = blogs_around(source, name) if is_post(name) else []
        return Collection(name, dict(_list_file(source, name)), blogs, [name])
    collection = Collection(name, files, blogs, exports=find_exports(files))

    def may_hold_reviews(path: str) -> bool:
        *folders, file = path.removeprefix(f"{name}/").split("/")
        if any(map(is_ignored, [*folders, file])) or NOT_POSTS & {f.lower() for f in folders}:
            return False
        if suffix(file) in _OTHER_WRITING:
            fix = "If it is a review, save it as Markdown"
            report.warnings.append(skipped(path, "it is not in a format that we read", fix))
        if export := collection.export_of(path):
            return export.holds_reviews(path)
        return is_readable(file) and not file.startswith("_index.") and file not in _PROJECT_FILES

    others: list[str] = []
    for path in sorted(filter(may_hold_reviews, files)):
        is_not_a_post = any(blog.is_not_a_post(path) for blog in collection.blogs_of(path))
        (others if is_not_a_post else collection.reviews).append(path)
    if others:
        why = f"it is not among the blog's posts ({counted(len(others), 'such file')} in all)"
        report.notes.append(skipped(others[0], why, "If it holds reviews, import it by itself"))
    return collection


def read_collection(
    collection: Collection, options: ReadOptions, report: Report
) -> Iterator[Batch]:
    """Read the reviews of each file being imported. Private ones are included and marked."""
    batches = []
    for path in collection.reviews:
        with report.catching():
            batches += _read_file(collection, path, options, report)
    labelled = label_folders(collection)
    if collection.blog and collection.blog.marker == OBSIDIAN:
        batches = _only_marked_notes(batches, options, report)
    if "text" not in options.columns:
        batches = _without_notes(batches, report)
    for batch in batches:
        if (folder := posixpath.dirname(batch.path)) in labelled:
            for record in (r for r in batch.records if "rating" not in r.fields):
                record.fields.setdefault("label", posixpath.basename(folder))
        yield batch


def read_exported_viewings(
    collection: Collection, options: ReadOptions, report: Report
) -> list[Batch]:
    """Read the lists of watched and rated films in a Letterboxd export, without review text."""
    # The user's choice of columns is for the reviews, and these files have fewer columns.
    unread = {field: "" for field, name in options.columns.items() if not name}
    options = options._replace(columns=unread | {"text": ""}, diary=True)
    batches = []
    for path in sorted(collection.files) if collection.exports else ():
        if (export := collection.export_of(path)) and export.holds_viewings(path):
            with report.catching():
                batches += _read_file(collection, path, options, report)
    return [batch for batch in batches if batch.records]


def label_folders(collection: Collection) -> set[str]:
    """Return the folders whose names say that their reviews are positive or negative, like pos/.

    A name like good/ or Fresh/ could be a film's title, so it counts only if all the folders beside
    it have such names too.
    """
    folders = {posixpath.dirname(path) for path in collection.reviews}
    verdicts = {folder: parse_verdict(posixpath.basename(folder)) for folder in folders}
    siblings = defaultdict(set)
    for folder, verdict in verdicts.items():
        siblings[posixpath.dirname(folder)].add(verdict)

    def is_label(folder: str) -> bool:
        parent, name = posixpath.split(folder)
        beside = siblings[parent]
        return name.lower() in _LABELS or (len(beside) > 1 and None not in beside)

    return {f for f in folders if verdicts[f] and not collection.is_film_folder(f) and is_label(f)}


def _only_marked_notes(batches: list[Batch], options: ReadOptions, report: Report) -> list[Batch]:
    """Hold back a vault's notes that lack a key such as "publish", if other notes have it.

    The tools that publish a vault take only the notes that are marked so.
    """

    def marks(batch: Batch) -> list[str]:
        keys = (key for key in batch.samples if columns.normal(key) in _PUBLISHING_KEYS)
        return [key for key in keys if not any(columns.find(name, [key]) for name in waived)]

    waived = [*options.ignored, *(name for name, value in options.public if not value)]
    key = next((key for batch in batches if batch.public for key in marks(batch)), None)
    kept = []
    for batch in batches:
        if key and batch.public and not marks(batch):
            privacy.hold_back(batch.place, f"it lacks '{key}', which other notes have", report)
            batch = batch.held_back()
        kept.append(batch)
    return kept


def _without_notes(batches: list[Batch], report: Report) -> list[Batch]:
    """Leave out each table whose only text is a "notes" column, if another file has reviews.

    Such notes, as on a watchlist, are usually written for the owner alone.
    """
    notes = {b.path for b in batches if columns.is_notes(b.columns.get("text", "")) and b.public}
    notes -= {b.path for b in batches if b.records and b.records[0].is_post}
    if not any(batch.public for batch in batches if batch.path not in notes):
        return batches
    for path in sorted(notes):
        fix = "If they are reviews, import this file by itself"
        report.warnings.append(skipped(path, "it holds only notes", fix))
    return [batch for batch in batches if batch.path not in notes]


def _read_file(
    collection: Collection, path: str, options: ReadOptions, report: Report
) -> list[Batch]:
    data = collection.files[path]()
    name = _private_name(collection, path)
    if name and collection.export_of(path):  # The service chose the name, so it is no title.
        privacy.hold_back(path, f"it is in the folder '{name}'", report)
    elif name:
        is_file = name == posixpath.basename(path)
        fix = f"If it is a film's title, import this {'file' if is_file else 'folder'} by itself"
        privacy.hold_back_by_name(path, name, fix, report)
    elif reason := _why_unpublished(collection, path, report):
        privacy.hold_back(path, reason, report)
    else:
        try:
            return read_batches(data, path, options, report)
        except NotReviewsError as error:
            is_alone = len(collection.reviews) == 1
            (report.errors if is_alone else report.warnings).extend(error.problems)
            return []
    # A private file is still read, so that import can remove what it copied while it was public.
    return [batch.held_back() for batch in read_quietly(data, path, options)]


def _private_name(collection: Collection, path: str) -> str:
    """Return the name, such as "private", that hides a file: its own or a folder's. Otherwise "".

    The user chose the file or folder to import, so its own name does not hide it. But Jekyll's
    folder _drafts hides its posts wherever it is in the path.
    """
    if "_drafts" in path.split("/"):
        return "_drafts"
    for folder in collection.folders_of(path)[1:]:
        name = posixpath.basename(folder)
        if privacy.names_private_things(name) and not collection.is_film_folder(folder):
            return name
    name = posixpath.basename(path)
    return name if path != collection.name and privacy.is_named_private(name) else ""


def _why_unpublished(collection: Collection, path: str, report: Report) -> str:
    """Return the reason why a post is not published on its blog, or "" if it is published.

    The reason comes from the blog's settings, or from an _index.md file in a folder above the post.
    """
    blogs = collection.blogs_of(path) if is_post(path) else []
    if not any(isinstance(blog, Hugo) for blog in blogs):
        # Without Hugo's settings, we cannot tell which posts an _index.md hides, so it hides all.
        for section in (posixpath.join(f, HUGO_SECTION) for f in collection.folders_of(path)):
            values = _front_matter(collection, section) if section in collection.files else {}
            if reason := privacy.why_post_private(values, report):
                return f"in {section}, {reason}"
    own = partial(_front_matter, collection, path)
    return next(filter(None, (blog.why_unpublished(path, own, report) for blog in blogs)), "")


def _front_matter(collection: Collection, path: str) -> dict[str, str]:
    return read_post(decode(collection.files[path](), path), path).values


def _list_file(source: Path, name: str) -> Iterator[tuple[str, ReadBytes]]:
    yield name, partial(read_bytes, source, name)
    for beside in filter(Path.is_file, map(source.with_name, (MOVIE_FILE, HUGO_SECTION))):
        path = posixpath.join(posixpath.dirname(name), beside.name)
        yield path, partial(read_bytes, beside, path)


def _list_folder(source: Path, name: str, report: Report) -> Iterator[tuple[str, ReadBytes]]:
    def fail(error: OSError) -> None:
        raise unreadable(error, error.filename)

    for parent, folders, names in os.walk(source, onerror=fail):
        if OBSIDIAN in folders:  # Hidden folders are not listed, but this one marks a vault.
            yield f"{name}/{Path(parent, OBSIDIAN).relative_to(source).as_posix()}", bytes
        folders[:] = [one for one in folders if not is_ignored(one) and one != "node_modules"]
        for file in (Path(parent, file) for file in sorted(names)):
            path = f"{name}/{file.relative_to(source).as_posix()}"
            if not file.is_symlink():
                yield path, partial(read_bytes, file, path)
            elif not is_ignored(file.name):
                fix = "Copy the file here instead"
                report.warnings.append(skipped(path, "it is a link", fix))


def _list_zip(data: bytes, name: str) -> Iterator[tuple[str, ReadBytes]]:
    """List the files in a zip. They are unpacked in memory, so a path in it can do no harm."""

    def unpack(member: zipfile.ZipInfo) -> bytes:
        try:
            with archive.open(member) as stream:
                return stream.read(member.file_size)
        except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, OSError) as error:
            raise damaged(error) from None

    def damaged(error: Exception) -> SiteError:
        fix = "Download it again, or unpack it and import the folder"
        return SiteError(Problem(name, f"is not a readable zip ({error})", fix))

    try:
        archive = open_zip(data, name)
    except (zipfile.BadZipFile, ValueError, RuntimeError) as error:
        raise damaged(error) from None
    for member in archive.infolist():
        yield f"{name}/" + member.filename.replace("\\", "/"), partial(unpack, member)
