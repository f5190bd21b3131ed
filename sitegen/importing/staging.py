"""A movie's folder on disk, and the writes that wait for it."""

import os
import shutil
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from sitegen.errors import Report
from sitegen.importing.images import IMAGE_PREFIX
from sitegen.importing.incoming import Incoming, Source, read_sources
from sitegen.importing.ledger import LEDGER_FILE, checksum
from sitegen.site.settings import Config
from sitegen.sources.files import locate
from sitegen.sources.folders import MOVIE_FILE, REVIEWS, Folder, load_folder
from sitegen.sources.movies import MovieFile
from sitegen.sources.records import ReadOptions, read_quietly
from sitegen.support.atomic import replacing


class StagedFolder:
    """Its files are read only when they are asked for, which a source with no change never does."""

    def __init__(
        self, root: Path, name: str, facts: MovieFile, config: Config, *, exists: bool
    ) -> None:
        self.root, self.name, self.path = root, name, f"{REVIEWS}/{name}"
        self.facts, self._config, self._exists = facts, config, exists
        self.writes: dict[str, bytes | None] = {}  # None deletes
        self._read: dict[str, list[Incoming]] = {}

    @cached_property
    def _on_disk(self) -> Folder:
        return load_folder(self.root, self.name) if self._exists else Folder(self.name, {}, (), "")

    @cached_property
    def _by_checksum(self) -> dict[str, str]:
        return {checksum(data): name for name, data in self.files.items()}

    @property
    def files(self) -> dict[str, bytes]:
        """movie.toml and the reviews, as they are before any write."""
        return self._on_disk.files

    def find(self, name: str, last_checksum: str) -> str | None:
        """Return a file's name, which the curator may have changed, or None if it is gone."""
        return name if name in self.files else self._by_checksum.get(last_checksum)

    def read(self, name: str | None) -> list[Incoming]:
        """Return the reviews in a file, private ones too."""
        if name not in self.files or name.lower() == MOVIE_FILE:
            return []
        if name not in self._read:
            limits = self._config.ratings
            sources = [
                Source(record, self.facts, name, batch.scale or self.facts.scale or limits.scale)
                for batch in read_quietly(self.files[name], name, ReadOptions())
                for record in batch.records
            ]
            self._read[name] = read_sources(sources, limits, Report())
        return self._read[name]

    def remaining(self) -> set[str]:
        """Return the names of all that the folder will hold, but for what import keeps itself."""
        names = {*self.files, *self._on_disk.others, *self.writes} - {MOVIE_FILE, LEDGER_FILE}
        return {n for n in names if self.writes.get(n, b"") is not None and not _is_image(n)}

    def save(self) -> None:
        """Each file appears whole or not at all: reviews after what they need, the ledger last."""
        if not self._exists:
            self._create(self.root / self.path)
            return
        self.writes |= dict.fromkeys(self._unused_images())
        folder = locate(self.root, self.path)
        for name in sorted(self.writes, key=lambda n: (n == LEDGER_FILE, n.endswith(".md"))):
            if (data := self.writes[name]) is None:
                (folder / name).unlink(missing_ok=True)
            else:
                with replacing(folder / name) as partial:
                    partial.write_bytes(data)
        if self.writes[LEDGER_FILE] is None:
            with suppress(OSError):  # it holds a hidden file
                folder.rmdir()

    def _create(self, folder: Path) -> None:
        """A new folder appears all at once, which takes half the time of file by file."""
        partial = folder.with_name(f".{folder.name}.{os.getpid()}.tmp")
        try:
            partial.mkdir(parents=True)
            for name, data in self.writes.items():
                (partial / name).write_bytes(data or b"")
            partial.rename(folder)
        finally:
            shutil.rmtree(partial, ignore_errors=True)

    def _unused_images(self) -> list[str]:
        texts = [data for data in (self.files | self.writes).values() if data]
        images = filter(_is_image, self._on_disk.others)
        return [name for name in images if not any(name.encode() in text for text in texts)]


def _is_image(name: str) -> bool:
    return name.startswith(IMAGE_PREFIX)
