"""List, link and remove whole folders. Paths are strings, which are faster than pathlib's."""

import os
import shutil
from collections.abc import Collection, Iterable
from pathlib import Path, PurePosixPath


def walk(folder: str, prefix: str = "") -> list[tuple[str, os.DirEntry[str]]]:
    """List all files, links and empty folders inside a folder. A folder's path ends in "/"."""
    found = []
    for entry in list(os.scandir(folder)):
        path = prefix + entry.name
        if entry.is_dir(follow_symlinks=False):
            found += walk(entry.path, f"{path}/") or [(f"{path}/", entry)]
        else:
            found.append((path, entry))
    return found


def folders_of(paths: Iterable[str]) -> set[str]:
    """Return every parent folder of these POSIX paths."""
    return {str(parent) for path in paths for parent in PurePosixPath(path).parents[:-1]}


def link_all(paths: Collection[str], source: Path, target: Path) -> None:
    """Hard-link files from one folder into another. A path that ends in "/" is an empty folder."""
    for folder in {path.rpartition("/")[0] for path in paths}:
        (target / folder).mkdir(parents=True, exist_ok=True)
    for path in paths:
        if not path.endswith("/"):
            _link(f"{source}/{path}", f"{target}/{path}")


def remove(folder: Path) -> None:
    if folder.exists():
        shutil.rmtree(folder, ignore_errors=True)
    if folder.exists():  # read-only files and folders, such as git's
        for path in folder.rglob("*"):
            if not path.is_symlink() and (path.is_dir() or os.name == "nt"):
                path.chmod(0o700)
        shutil.rmtree(folder)


def _link(source: str, destination: str) -> None:
    try:
        os.link(source, destination, follow_symlinks=False)
    except (OSError, NotImplementedError):  # not every file system has hard links
        shutil.copy2(source, destination, follow_symlinks=False)
