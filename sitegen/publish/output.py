"""Build the new site beside the old one, then swap the two.

Only changed files are written. The others, and every file that is not ours, are hard links into
the old site, which is never modified. A preview cannot wait for so many links, and moves just the
changed files into place.
"""

import os
import shutil
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import Self

import msgspec

from sitegen.errors import Problem, SiteError
from sitegen.publish.safety import MANIFEST, check_output
from sitegen.publish.swap import finish_swap, swap
from sitegen.publish.trees import link_all, remove, walk
from sitegen.support.digests import digest

Stamp = tuple[int, str]  # a file's size and digest
_UNKNOWN: Stamp = (-1, "")


def stamp(data: bytes) -> Stamp:
    return len(data), digest(data)


class Output:
    """Leaving this context without a commit leaves the old site as it was."""

    def __init__(self, root: Path, folder: Path, in_place: bool = False) -> None:
        self.folder = folder
        self._in_place = in_place
        self._staged: set[str] = set()
        self._root = root
        self._staging = folder.parent / f".{folder.name}.sitegen-new"
        self._ours: dict[str, Stamp] = {}
        self._present: set[str] = set()  # those of ours that are there, edited or not
        self._intact: dict[str, Stamp] = {}
        self._foreign: set[str] = set()

    def __enter__(self) -> Self:
        finish_swap(self._staging, self.folder)
        check_output(self._root, self.folder)
        remove(self._staging)
        self._survey()
        return self

    def __exit__(self, *_: object) -> None:
        remove(self._staging)

    @property
    def written(self) -> int:
        return len(self._staged)

    def has(self, files: Mapping[str, Stamp]) -> bool:
        return files.items() <= self._intact.items()

    def write(self, path: str, data: bytes) -> Stamp:
        new = stamp(data)
        if self._intact.get(path) != new:
            if path in self._foreign and (self.folder / path).read_bytes() != data:
                cause = "the site has a page here, but this file is not sitegen's"
                raise SiteError(Problem(str(self.folder / path), cause, "Move it away"))
            self._intact.pop(path, None)
            self._stage(path, data)
            self._staged.add(path)
        return new

    def commit(self, files: Mapping[str, Stamp]) -> None:
        """Make `files`, which are all either written or there already, the whole of our part."""
        if files == self._ours and not self.written:
            return
        # A stranger's link could stand where one of our folders should, and lead anywhere.
        folders = {str(parent) for path in self._staged for parent in PurePosixPath(path).parents}
        if self._in_place and self._ours and self._foreign.isdisjoint(folders):
            self._move_in(files)
        else:
            self._swap_in(files)

    def _move_in(self, files: Mapping[str, Stamp]) -> None:
        # Should this stop part of the way, the next build knows these as ours and as not intact.
        self._move_manifest(dict.fromkeys(self._present | self._staged, _UNKNOWN) | self._intact)
        for path in self._present - files.keys():
            (self.folder / path).unlink()
            with suppress(OSError):  # The folder holds other files.
                os.removedirs((self.folder / path).parent)
        for path in self._staged:
            (self.folder / path).parent.mkdir(parents=True, exist_ok=True)
            (self._staging / path).replace(self.folder / path)
        self._move_manifest(files)

    def _move_manifest(self, files: Mapping[str, Stamp]) -> None:
        self._stage(MANIFEST, msgspec.json.encode(files, order="sorted"))
        (self._staging / MANIFEST).replace(self.folder / MANIFEST)

    def _swap_in(self, files: Mapping[str, Stamp]) -> None:
        unchanged = files.keys() & self._intact.keys()
        link_all(unchanged | (self._foreign - files.keys()), self.folder, self._staging)
        self._stage(MANIFEST, msgspec.json.encode(files, order="sorted"))
        for folder in {parent for path in self._foreign for parent in Path(path).parents[:-1]}:
            shutil.copymode(self.folder / folder, self._staging / folder)
        if self.folder.exists():
            shutil.copymode(self.folder, self._staging)
        swap(self._staging, self.folder)

    def _survey(self) -> None:
        manifest, published = self.folder / MANIFEST, 0
        if manifest.exists():
            self._ours, published = _read_manifest(manifest), manifest.stat().st_mtime_ns
        for path, entry in walk(str(self.folder)) if self.folder.exists() else []:
            if ours := self._ours.get(path):
                self._present.add(path)
                # The manifest is written last, so only a later file can have been edited.
                facts = entry.stat(follow_symlinks=False)
                untouched = facts.st_mtime_ns <= published and facts.st_size == ours[0]
                if untouched or (entry.is_file() and stamp(Path(entry).read_bytes()) == ours):
                    self._intact[path] = ours
            elif path != MANIFEST:
                self._foreign.add(path)

    def _stage(self, path: str, data: bytes) -> None:
        file = self._staging / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(data)


def _read_manifest(file: Path) -> dict[str, Stamp]:
    try:
        return msgspec.json.decode(file.read_bytes(), type=dict[str, Stamp])
    except (msgspec.DecodeError, UnicodeDecodeError):
        cause = "this list of the files that sitegen wrote is damaged"
        raise SiteError(Problem(str(file), cause, "Empty the folder and build again")) from None
