"""Write the new site in a folder beside the old one, then swap the two folders.

Only changed files are written. Unchanged files, and those that the user put there, are hard links
into the old site, which is never modified.
"""

import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import Self

import msgspec

from sitegen.errors import Problem, SiteError
from sitegen.publish.safety import MANIFEST, check_output
from sitegen.publish.survey import Stamp, stamp, survey
from sitegen.publish.swap import finish_swap, swap
from sitegen.publish.trees import folders_of, link_all, remove


class Output:
    """An output folder that is being updated. Nothing in it changes until `commit` is called."""

    def __init__(self, root: Path, folder: Path) -> None:
        self._root, self.folder = root, folder
        self._staging = folder.parent / f".{folder.name}.sitegen-new"
        self._staged: set[str] = set()

    def __enter__(self) -> Self:
        finish_swap(self._staging, self.folder)
        check_output(self._root, self.folder)
        remove(self._staging)
        self._listed, self._intact, self._foreign = survey(self.folder)
        return self

    def __exit__(self, *_: object) -> None:
        remove(self._staging)

    @property
    def written(self) -> int:
        return len(self._staged)

    def has(self, files: Mapping[str, Stamp]) -> bool:
        """Say whether these files are in the output folder, each with the given size and digest."""
        return files.items() <= self._intact.items()

    def write(self, path: str, data: bytes) -> Stamp:
        new = stamp(data)
        if self._intact.get(path) != new:
            if path in self._foreign and (self.folder / path).read_bytes() != data:
                raise self._in_the_way(path, "a page")
            self._stage(path, data)
            self._staged.add(path)
        return new

    def commit(self, files: Mapping[str, Stamp]) -> None:
        """Swap the new site into the output folder. `files` lists all its files, changed or not."""
        if not self.written and files == self._listed:
            return
        if blocked := self._foreign & folders_of(self._staged):
            raise self._in_the_way(min(blocked), "a folder")
        unchanged = (files.keys() & self._intact.keys()) - self._staged
        link_all(unchanged | (self._foreign - files.keys()), self.folder, self._staging)
        self._stage(MANIFEST, msgspec.json.encode(files, order="sorted"))
        for folder in folders_of(self._foreign):
            shutil.copymode(self.folder / folder, self._staging / folder)
        if self.folder.exists():
            shutil.copymode(self.folder, self._staging)
        swap(self._staging, self.folder)

    def _in_the_way(self, path: str, ours: str) -> SiteError:
        cause = f"the site has {ours} here, but this file is not sitegen's"
        return SiteError(Problem(str(self.folder / path), cause, "Move it away"))

    def _stage(self, path: str, data: bytes) -> None:
        file = self._staging / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(data)
