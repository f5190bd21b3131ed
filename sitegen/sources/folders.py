"""Load the files in each movie's folder as bytes, so that changes are found without parsing."""

import os
from pathlib import Path

from msgspec import Struct

from sitegen.errors import Problem, Report, SiteError, skipped
from sitegen.sources.files import is_ignored, locate, read_bytes, unreadable
from sitegen.sources.formats import is_readable
from sitegen.support.digests import key_of

REVIEWS = "reviews"
MOVIE_FILE = "movie.toml"
LEDGER_FILE = ".imported"  # where import records what it has put in the folder


class Folder(Struct, frozen=True):
    """The contents of one folder of reviews/."""

    name: str
    files: dict[str, bytes]  # movie.toml and the reviews, in order of name
    others: tuple[str, ...]  # the names of everything else; a subfolder's ends with "/"
    digest: str  # It changes whenever the contents do.
    has_links: bool = False  # It holds a symbolic link, or is one.
    is_imported: bool = False  # Import has written to it.


def movie_folders(root: Path, report: Report) -> list[str]:
    """Return the names of the folders in reviews/, and warn of reviews that lie outside them."""
    if not (root / REVIEWS).is_dir():
        fix = "Run this in a site's folder, or start one with sitegen init DIR"
        raise SiteError(Problem("", f"there is no {REVIEWS}/ folder here", fix))
    names = []
    for entry in listing(root, REVIEWS):
        if entry.is_dir() or (entry.is_symlink() and not entry.is_file()):
            names.append(entry.name)
        elif is_readable(entry.name):
            fix = "Move it into one, or run sitegen import on it"
            why = "it is not in a movie's folder"
            report.warnings.append(skipped(f"{REVIEWS}/{entry.name}", why, fix))
    return names


def load_folder(root: Path, name: str) -> Folder:
    """Read the files of one movie's folder as bytes, without parsing them."""
    files, others, report = {}, [], Report()
    entries = listing(root, folder := f"{REVIEWS}/{name}")
    for entry in entries:
        if entry.is_dir():
            others.append(f"{entry.name}/")
        elif is_readable(entry.name) or entry.name.lower() == MOVIE_FILE:
            path = f"{folder}/{entry.name}"
            with report.catching():
                location = locate(root, path) if entry.is_symlink() else entry.path
                files[entry.name] = read_bytes(location, path)
        else:
            others.append(entry.name)
    report.check()
    is_imported = os.path.lexists(f"{root}/{folder}/{LEDGER_FILE}")
    digest = key_of(name, files, others, is_imported)
    has_links = any(map(os.DirEntry.is_symlink, entries)) or (root / folder).is_symlink()
    return Folder(name, files, tuple(others), digest, has_links, is_imported)


def listing(root: Path, path: str) -> list[os.DirEntry[str]]:
    """List a folder of the site in order of name, without hidden and temporary files."""
    try:
        with os.scandir(locate(root, path)) as found:
            entries = sorted((e for e in found if not is_ignored(e.name)), key=lambda e: e.name)
    except OSError as error:
        raise unreadable(error, path) from None
    for entry in entries:
        if entry.name.encode(errors="replace").decode() != entry.name:
            cause = "its name cannot be read in this system's encoding"
            fix = "Set PYTHONUTF8=1, or rename it"
            raise SiteError(Problem(f"{path}/{entry.name}", cause, fix))
    return entries
