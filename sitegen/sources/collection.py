"""The review files in a file, a folder or a zip that was not laid out for us."""

import io
import os
import posixpath
import zipfile
import zlib
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from pathlib import Path

from sitegen.errors import Problem, Report, SiteError
from sitegen.model import Review
from sitegen.site.settings import Config
from sitegen.sources.entries import Batch, is_readable, read_batches
from sitegen.sources.files import decode, is_ignored, locate, read_bytes, suffix, unreadable
from sitegen.sources.folders import MOVIE_FILE
from sitegen.sources.limits import check_size
from sitegen.sources.mapping import NoTextError
from sitegen.sources.ratings import parse_verdict
from sitegen.sources.reviews import collect

_PRIVATE_FOLDERS = {"deleted", "orphaned", "_drafts"}
_HUGO_SECTION = "_index.md"
_LETTERBOXD_FILES = {"reviews.csv", "diary.csv", "watched.csv", "ratings.csv"}

Files = dict[str, Callable[[], bytes]]  # by POSIX path, starting with the collection's own name


def read_reviews(
    root: Path, path: str, config: Config, report: Report, scale: float | None = None
) -> list[Review]:
    """The reviews of a table or a folder in the site, whatever movies they are about."""
    files = open_collection(locate(root, path), path, report)
    return collect(read_collection(files, {"movie": ""}, report), scale, config.ratings, report)


def open_collection(source: Path, name: str, report: Report) -> Files:
    if source.is_dir():
        files = dict(_folder(source, name, report))
    elif suffix(name) == ".zip":
        files = dict(_archive(read_bytes(source, name), name))
    else:
        return {name: partial(read_bytes, source, name)}
    exports = {posixpath.dirname(path) for path in files if _is_letterboxd(path, files[path])}

    def wanted(path: str) -> bool:
        *folders, file = path.removeprefix(f"{name}/").split("/")
        if any(is_ignored(part) or part.lower() in _PRIVATE_FOLDERS for part in [*folders, file]):
            return False
        within = [export for export in exports if path.startswith(f"{export}/")]
        if within:  # the rest of an export is private, or other people's
            return path.removeprefix(min(within, key=len)).lower() == "/reviews.csv"
        return (is_readable(file) and file != _HUGO_SECTION) or file == MOVIE_FILE

    return {path: files[path] for path in sorted(files) if wanted(path)}


def read_collection(files: Files, chosen: Mapping[str, str], report: Report) -> Iterator[Batch]:
    for path, read in files.items():
        folder, name = posixpath.split(path)
        if name == MOVIE_FILE:
            continue
        label = parse_verdict(posixpath.basename(folder))  # datasets come as pos/ and neg/
        with report.catching():
            try:
                batches = read_batches(read(), path, chosen, report)
            except NoTextError as error:
                (report.warnings if len(files) > 1 else report.errors).extend(error.problems)
                continue
            for batch in batches:
                for entry in batch.entries:
                    if label and "rating" not in entry.fields:
                        entry.fields.setdefault("label", label)
                yield batch


def _is_letterboxd(path: str, read: Callable[[], bytes]) -> bool:
    is_named_so = posixpath.basename(path).lower() in _LETTERBOXD_FILES
    return is_named_so and "letterboxd uri" in decode(read(), path)[:500].lower()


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
