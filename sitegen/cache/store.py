"""The cache's storage: records by key, in one SQLite file that is safe to delete."""

import sqlite3
from collections.abc import Collection, Iterable, Iterator, Mapping, Set
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TypeVar
from zlib import crc32

import msgspec

from sitegen.errors import Problem, SiteError

CACHE_FOLDER = ".sitegen-cache"
T = TypeVar("T")
_DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR", "SQLITE_CONSTRAINT")


class DamagedCacheError(Exception):
    """The cache's file is corrupt, or lacks a record that another record refers to."""


class Cache:
    """A site's cache. Each call opens its own connection, so workers and threads can share it."""

    def __init__(self, root: Path) -> None:
        self.folder = root / CACHE_FOLDER
        self._file = self.folder / "cache.sqlite"

    def create(self) -> None:
        if not (ignore := self.folder / ".gitignore").exists():
            self.folder.mkdir(exist_ok=True)
            ignore.write_bytes(b"*\n")

    def clear(self) -> None:
        for file in self.folder.glob(f"{self._file.name}*"):
            file.unlink()

    def get(self, keys: Iterable[str], kind: type[T]) -> dict[str, T]:
        """Return each key's cached record, decoded as the type `kind`. Omit keys not found."""
        decoder, found = msgspec.msgpack.Decoder(kind), {}
        with self._transaction() as database:
            for key in keys:
                row = database.execute("SELECT value, crc FROM entry WHERE key = ?", [key])
                for value, crc in row:
                    if not isinstance(value, bytes) or crc32(key.encode() + value) != crc:
                        raise DamagedCacheError
                    found[key] = decoder.decode(value)
        return found

    def put(self, records: Mapping[str, object]) -> None:
        encoded = ((key, msgspec.msgpack.encode(record)) for key, record in records.items())
        rows = [(key, crc32(key.encode() + value), value) for key, value in encoded]
        with self._transaction() as database:
            database.executemany("INSERT OR REPLACE INTO entry VALUES (?, ?, ?)", rows)

    def keep_only(self, keys: Set[str]) -> None:
        """Delete every cached record whose key is not in `keys`.

        A record with the key "KEY/name" is kept if KEY is in `keys`.
        """
        with self._transaction() as database:
            rows = database.execute("SELECT key FROM entry")
            stale = [row for row in rows if row[0].partition("/")[0] not in keys]
            database.executemany("DELETE FROM entry WHERE key = ?", stale)

    def model_file(self, method: str, key: str) -> Path:
        """Return where the cache stores a model that a build has to train, such as `nbsvm`."""
        return self.folder / "models" / f"{method}.{key}.npz"

    def keep_models(self, methods: Collection[str]) -> None:
        """Delete the cache's trained models, except the newest model of each listed method."""
        files = sorted(self.folder.glob("models/*.npz"), key=lambda file: file.stat().st_mtime_ns)
        latest = {file.name.partition(".")[0]: file for file in files}
        for file in set(files) - {latest.get(method) for method in methods}:
            file.unlink(missing_ok=True)

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        self.create()
        try:
            with closing(sqlite3.connect(self._file, timeout=60)) as database, database:
                database.execute("PRAGMA synchronous = OFF")
                if not database.execute("PRAGMA schema_version").fetchone()[0]:
                    database.execute("PRAGMA auto_vacuum = FULL")
                    database.execute(
                        "CREATE TABLE IF NOT EXISTS entry (key TEXT PRIMARY KEY, crc, value)"
                    )
                database.execute("BEGIN")
                yield database
        except UnicodeDecodeError as error:
            raise DamagedCacheError from error
        except sqlite3.Error as error:
            if getattr(error, "sqlite_errorname", _DAMAGE[0]).startswith(_DAMAGE):
                raise DamagedCacheError from error
            fix = "Check that the disk has room, and that the folder can be written"
            raise SiteError(Problem(CACHE_FOLDER, str(error), fix)) from error
