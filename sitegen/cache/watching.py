"""What a preview keeps between builds, so that a save reads only what it changed."""

import os
import time
from collections.abc import Collection, Set
from pathlib import Path
from typing import Any, TypeVar
from uuid import uuid4

from sitegen.cache.store import Cache, owner_of
from sitegen.sources import load_folder
from sitegen.sources.files import locate, unreadable
from sitegen.support.digests import key_of

T = TypeVar("T")
WATCHED_FOLDERS = ("reviews", "content", "templates")
_CLOCK_TICK = 2  # seconds: the coarsest that file systems keep

Status = tuple[int, ...]  # of a file; empty if it is not there


class WatchCache:
    """It trusts what it knows of a movie's folder until `forget` says otherwise."""

    def __init__(self, root: Path) -> None:
        self._root = root.resolve()
        self._records: dict[str, Any] = {}
        self._folders: dict[str, tuple[str, int]] = {}
        self._unwatched: dict[Path, Status] = {}

    def get(self, cache: Cache, keys: Collection[str], kind: type[T]) -> dict[str, T]:
        """Get records as `Cache.get` does, but decode each only once."""
        known = self._records.keys() & keys
        if not cache.holds(known):  # It was deleted, or another build cleared it out.
            known = set()
            self._records.clear()
        self._records |= cache.get(set(keys) - known, kind)
        return {key: self._records[key] for key in keys if key in self._records}

    def discard(self, key: str) -> None:
        del self._records[key]

    def keep_only(self, keys: Set[str]) -> None:
        self._records = {k: record for k, record in self._records.items() if owner_of(k) in keys}

    def folder_digest(self, name: str) -> tuple[str, int]:
        """The digest of a movie's folder, and the size of its reviews."""
        if name in self._folders:
            return self._folders[name]
        folder = load_folder(self._root, name)
        found = folder.digest, sum(map(len, folder.files.values()))
        if folder.has_links:  # No event tells of a change at the far end of a link.
            path = self._root / "reviews" / name
            self._unwatched |= {file: status_of(file) for file in (path, *path.iterdir())}
        else:
            self._folders[name] = found
        return found

    def file_version(self, path: str) -> tuple[str, int]:
        """A key that changes whenever a file does, and its size. Images are too large to hash."""
        real = locate(self._root, path)
        if real != self._root / path or path.partition("/")[0] not in WATCHED_FOLDERS:
            self._unwatched[self._root / path] = status_of(self._root / path)
        try:
            status = real.stat()
        except OSError as error:
            raise unreadable(error, path) from None
        if time.time() - status.st_ctime < _CLOCK_TICK:  # It could change again and not show it.
            return uuid4().hex, status.st_size
        return key_of(status_of(real)), status.st_size

    def note_links(self) -> None:
        """Follow the links among pages and templates from now on. Call this before reading them."""
        for folder in ("content", "templates"):
            for parent, folders, files in os.walk(self._root / folder):
                paths = (Path(parent, name) for name in (*folders, *files))
                self._unwatched |= {path: status_of(path) for path in paths if path.is_symlink()}

    def forget(self, path: str) -> None:
        """Take note that something changed at or under a path of the site."""
        match path.split("/"):
            case ["reviews", name, *_]:
                self._folders.pop(name, None)
            case ["reviews" | ""]:
                self._folders.clear()

    def unwatched_changes(self) -> set[str]:
        """The files that builds have read from outside the watched folders, if changed since."""
        before, self._unwatched = self._unwatched, {f: status_of(f) for f in self._unwatched}
        changed = (file for file, status in self._unwatched.items() if status != before[file])
        return {file.relative_to(self._root).as_posix() for file in changed}


def status_of(file: Path) -> Status:
    try:
        status = file.stat()
    except OSError:
        return ()
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
