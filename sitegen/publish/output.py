"""Build the new site beside the old one, then swap the two.

Only changed files are written. The others, and every file that is not ours, are hard links into
the old site, which is never modified. A preview cannot wait for so many links, and moves just the
changed files into place.
"""

import os
import shutil
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Self

import msgspec

from sitegen.errors import Problem, SiteError
from sitegen.publish.safety import MANIFEST, check_output
from sitegen.publish.survey import Stamp, Survey, read_manifest, stamp, survey
from sitegen.publish.swap import finish_swap, swap
from sitegen.publish.trees import folders_of, link_all, remove

_UNKNOWN: Stamp = (-1, "")


class Output:
    """Leaving this context without a commit leaves the old site as it was.

    A `hurried` output takes its manifest's word for our files. The next that is not will find
    those that were edited or deleted by hand.
    """

    def __init__(
        self, root: Path, folder: Path, in_place: bool = False, hurried: bool = False
    ) -> None:
        self.folder, self.hurried = folder, hurried
        self._root, self._in_place = root, in_place
        self._staging = folder.parent / f".{folder.name}.sitegen-new"
        self._staged: set[str] = set()

    def __enter__(self) -> Self:
        finish_swap(self._staging, self.folder)
        check_output(self._root, self.folder)
        remove(self._staging)
        self._manifest = read_manifest(self.folder)
        self._ours = self._manifest.files
        self._intact = self._ours if self.hurried else self._survey.intact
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
            is_foreign = path not in self._ours and path in self._survey.foreign
            if is_foreign and self._at(path).read_bytes() != data:
                raise self._in_the_way(path, "a page")
            self._stage(path, data)
            self._staged.add(path)
        return new

    def commit(self, files: Mapping[str, Stamp]) -> None:
        """Make `files`, which are all either written or there already, the whole of our part."""
        if not self.written and files == self._ours:
            return
        stale = self._ours.keys() - files.keys()
        if self._in_place and self._ours and not self._is_obstructed(self._staged | stale):
            self._move_in(files, stale)
        else:
            self._swap_in(files)

    @cached_property
    def _survey(self) -> Survey:
        return survey(self.folder, self._manifest)

    def _is_obstructed(self, paths: Iterable[str]) -> bool:
        """A stranger's link could stand where one of our folders should, and lead anywhere."""
        places = map(self._at, folders_of(paths))
        return any(place.is_symlink() or place.is_file() for place in places)

    def _in_the_way(self, path: str, ours: str) -> SiteError:
        cause = f"the site has {ours} here, but this file is not sitegen's"
        return SiteError(Problem(str(self._at(path)), cause, "Move it away"))

    def _move_in(self, files: Mapping[str, Stamp], stale: set[str]) -> None:
        # Should this stop part of the way, the next build knows these as ours and as not intact.
        self._move_manifest({**self._ours, **dict.fromkeys(self._staged | stale, _UNKNOWN)})
        for file in filter(Path.is_file, map(self._at, stale)):
            file.unlink()
            with suppress(OSError):  # The folder holds other files.
                os.removedirs(file.parent)
        for path in self._staged:
            self._at(path).parent.mkdir(parents=True, exist_ok=True)
            (self._staging / path).replace(self._at(path))
        self._move_manifest(files)

    def _move_manifest(self, files: Mapping[str, Stamp]) -> None:
        self._stage(MANIFEST, msgspec.json.encode(files, order="sorted"))
        if self.hurried:  # Nothing has been checked since.
            os.utime(self._staging / MANIFEST, ns=(self._manifest.checked, self._manifest.checked))
        (self._staging / MANIFEST).replace(self._at(MANIFEST))

    def _swap_in(self, files: Mapping[str, Stamp]) -> None:
        intact, foreign = self._survey
        if blocked := foreign & folders_of(self._staged):
            raise self._in_the_way(min(blocked), "a folder")
        unchanged = (files.keys() & intact.keys()) - self._staged
        link_all(unchanged | (foreign - files.keys()), self.folder, self._staging)
        self._stage(MANIFEST, msgspec.json.encode(files, order="sorted"))
        for folder in folders_of(foreign):
            shutil.copymode(self._at(folder), self._staging / folder)
        if self.folder.exists():
            shutil.copymode(self.folder, self._staging)
        swap(self._staging, self.folder)

    def _stage(self, path: str, data: bytes) -> None:
        file = self._staging / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(data)

    def _at(self, path: str) -> Path:
        return self.folder / path
