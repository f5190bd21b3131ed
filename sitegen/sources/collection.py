"""The review files in a file, a folder or a zip that was not laid out for us."""

import io
import os
import posixpath
import zipfile
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from sitegen.errors import Problem, Report, SiteError
from sitegen.model import Review
from sitegen.site.settings import Config
from sitegen.sources import privacy
from sitegen.sources.blogs import Blog, find_blog
from sitegen.sources.decoding import decode
from sitegen.sources.files import is_ignored, locate, read_bytes, suffix, unreadable
from sitegen.sources.folders import MOVIE_FILE
from sitegen.sources.formats import is_post, is_readable
from sitegen.sources.formats.post import HUGO_SECTION, read_post
from sitegen.sources.formats.table import NotReviewsError
from sitegen.sources.limits import check_size
from sitegen.sources.ratings import parse_verdict
from sitegen.sources.records import Batch, ReadOptions, read_batches, read_quietly
from sitegen.sources.reviews import collect

_LETTERBOXD_FILES = {"reviews.csv", "diary.csv", "watched.csv", "ratings.csv"}
# A blog's machinery and its built pages.
_NOT_POSTS = {"_site", "_layouts", "_includes", "_data", "archetypes", "layouts", "themes"}
_NOT_POSTS |= {"node_modules", "_templates", "templates", "vendor"}
_OTHER_WRITING = (".rst", ".org", ".adoc", ".mdx", ".textile", ".doc", ".docx", ".odt", ".rtf")
_LABELS = {"pos", "neg", "positive", "negative"}

Files = dict[str, Callable[[], bytes]]  # by POSIX path, starting with the collection's own name


class Collection(NamedTuple):
    name: str
    files: Files  # with movie.toml and images, and what lies beside a single file
    reviews: list[str]  # the paths that may hold reviews
    blog: Blog | None = None

    def blog_of(self, path: str) -> Blog | None:
        return self.blog if self.blog and f"{path}/".startswith(f"{self.blog.prefix}/") else None

    def folders_of(self, path: str) -> list[str]:
        """Return the folders around a file, from the collection's top down."""
        top = self.name if path != self.name else posixpath.dirname(path)
        parts = path.removeprefix(top).strip("/").split("/")[:-1]
        return [posixpath.join(top, *parts[:depth]) for depth in range(len(parts) + 1)]

    def is_film_folder(self, folder: str) -> bool:
        return posixpath.join(folder, MOVIE_FILE) in self.files


def read_reviews(
    root: Path, path: str, config: Config, report: Report, scale: float | None = None
) -> list[Review]:
    """Read the reviews of a table or a folder in the site, whatever movies they are about."""
    collection = open_collection(locate(root, path), path, report)
    batches = read_collection(collection, ReadOptions({"movie": ""}), report)
    return collect(batches, "", scale, config.ratings, report)


def open_collection(source: Path, name: str, report: Report) -> Collection:
    if source.is_dir():
        files = dict(_folder(source, name, report))
    elif suffix(name) == ".zip":
        files = dict(_archive(read_bytes(source, name), name))
    else:
        blog = find_blog(source, name, {}) if is_post(name) else None
        return Collection(name, dict(_file(source, name)), [name], blog)
    collection = Collection(name, files, [], find_blog(source, name, files))
    exports = {posixpath.dirname(path) for path in files if _is_letterboxd(path, files[path])}

    def may_hold_reviews(path: str) -> bool:
        *folders, file = path.removeprefix(f"{name}/").split("/")
        if any(map(is_ignored, [*folders, file])) or _NOT_POSTS & {f.lower() for f in folders}:
            return False
        if suffix(file) in _OTHER_WRITING:
            cause = "skipped: it is not in a format that we read"
            report.warnings.append(Problem(path, cause, "If it is a review, save it as Markdown"))
        if (blog := collection.blog_of(path)) and blog.is_machinery(path):
            return False
        if within := [export for export in exports if path.startswith(f"{export}/")]:
            # The rest of an export is private, or other people's.
            rest = path.removeprefix(min(within, key=len)).lower()
            return rest in ("/reviews.csv", "/deleted/reviews.csv", "/orphaned/reviews.csv")
        return is_readable(file) and file != HUGO_SECTION

    return collection._replace(reviews=sorted(filter(may_hold_reviews, files)))


def read_collection(
    collection: Collection, options: ReadOptions, report: Report
) -> Iterator[Batch]:
    labelled = label_folders(collection)
    for path in collection.reviews:
        with report.catching():
            for batch in _read_file(collection, path, options, report):
                if (folder := posixpath.dirname(path)) in labelled:
                    label = posixpath.basename(folder)
                    for record in (r for r in batch.records if "rating" not in r.fields):
                        record.fields.setdefault("label", label)
                yield batch


def label_folders(collection: Collection) -> set[str]:
    """Datasets come as pos/ and neg/, or as good/ and bad/. Among films, Fresh/ is a film."""
    folders = {posixpath.dirname(path) for path in collection.reviews}
    verdicts = {folder: parse_verdict(posixpath.basename(folder)) for folder in folders}

    def is_label(folder: str) -> bool:
        parent, name = posixpath.split(folder)
        beside = {verdicts[other] for other in folders if posixpath.dirname(other) == parent}
        return name.lower() in _LABELS or (len(beside) > 1 and None not in beside)

    return {f for f in folders if verdicts[f] and not collection.is_film_folder(f) and is_label(f)}


def _read_file(
    collection: Collection, path: str, options: ReadOptions, report: Report
) -> list[Batch]:
    data = collection.files[path]()
    if reason := _why_private(collection, path, report):
        privacy.hold_back(path, reason, report)
        # Import needs to know what it holds, to withdraw the copies from when it was public.
        return [batch.held_back() for batch in read_quietly(data, path, options)]
    try:
        return read_batches(data, path, options, report)
    except NotReviewsError as error:
        (report.warnings if len(collection.reviews) > 1 else report.errors).extend(error.problems)
        return []


def _why_private(collection: Collection, path: str, report: Report) -> str:
    """Of the names that the user typed, only Jekyll's _drafts counts: they meant the others."""
    if "_drafts" in path.split("/"):
        return "it is in the folder '_drafts'"
    if path != collection.name and privacy.is_named_private(posixpath.basename(path)):
        return "its name says that it is private"
    for depth, folder in enumerate(collection.folders_of(path)):
        name, section = posixpath.basename(folder), posixpath.join(folder, HUGO_SECTION)
        if depth and privacy.names_private_things(name) and not collection.is_film_folder(folder):
            return f"it is in the folder '{name}'"
        values = _front_matter(collection, section) if section in collection.files else {}
        if reason := privacy.why_post_private(values, report):
            return f"in {section}, {reason}"
    if (blog := collection.blog_of(path)) and is_post(path):
        own = _front_matter(collection, path) if blog.defaults else {}
        return blog.why_unpublished(path, own, report)
    return ""


def _front_matter(collection: Collection, path: str) -> dict[str, str]:
    return read_post(decode(collection.files[path](), path), path).values


def _is_letterboxd(path: str, read: Callable[[], bytes]) -> bool:
    is_named_so = posixpath.basename(path).lower() in _LETTERBOXD_FILES
    return is_named_so and b"letterboxd uri" in read()[:1000].replace(b"\0", b"").lower()


def _file(source: Path, name: str) -> Iterator[tuple[str, Callable[[], bytes]]]:
    yield name, partial(read_bytes, source, name)
    for beside in filter(Path.is_file, map(source.with_name, (MOVIE_FILE, HUGO_SECTION))):
        path = posixpath.join(posixpath.dirname(name), beside.name)
        yield path, partial(read_bytes, beside, path)


def _folder(source: Path, name: str, report: Report) -> Iterator[tuple[str, Callable[[], bytes]]]:
    def fail(error: OSError) -> None:
        raise unreadable(error, error.filename)

    for parent, folders, names in os.walk(source, onerror=fail):
        folders[:] = [folder for folder in folders if not is_ignored(folder)]
        for file in (Path(parent, file) for file in sorted(names)):
            path = f"{name}/{file.relative_to(source).as_posix()}"
            if not file.is_symlink():
                yield path, partial(read_bytes, file, path)
            elif not is_ignored(file.name):
                fix = "Copy the file here instead"
                report.warnings.append(Problem(path, "skipped: it is a link", fix))


def _archive(data: bytes, name: str) -> Iterator[tuple[str, Callable[[], bytes]]]:
    """Members are read into memory: their names never reach the disk."""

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
        archive = zipfile.ZipFile(io.BytesIO(data))
    except (zipfile.BadZipFile, ValueError, RuntimeError) as error:
        raise damaged(error) from None
    check_size(sum(member.file_size for member in archive.infolist()), name)
    for member in archive.infolist():
        yield f"{name}/" + member.filename.replace("\\", "/"), partial(unpack, member)
