"""Compare an output folder with its manifest, the list of the files that the last build wrote."""

from pathlib import Path
from typing import NamedTuple

import msgspec

from sitegen.errors import Problem, SiteError
from sitegen.publish.safety import MANIFEST
from sitegen.publish.trees import walk
from sitegen.support.digests import digest

Stamp = tuple[int, str]  # a file's size and digest


class Survey(NamedTuple):
    """What is in the output folder before a build changes it."""

    listed: dict[str, Stamp]  # the files that the last build wrote
    intact: dict[str, Stamp]  # those of them that nobody has edited or deleted since
    foreign: set[str]  # the files that no build wrote


def stamp(data: bytes) -> Stamp:
    return len(data), digest(data)


def survey(folder: Path) -> Survey:
    listed, built_at = _read_manifest(folder / MANIFEST)
    intact, foreign = {}, set()
    for path, entry in walk(str(folder)) if folder.exists() else []:
        if ours := listed.get(path):
            status = entry.stat(follow_symlinks=False)
            untouched = status.st_mtime_ns <= built_at and status.st_size == ours[0]
            if untouched or (entry.is_file() and stamp(Path(entry).read_bytes()) == ours):
                intact[path] = ours
        elif path != MANIFEST:
            foreign.add(path)
    return Survey(listed, intact, foreign)


def _read_manifest(file: Path) -> tuple[dict[str, Stamp], int]:
    """Return the files that the last build wrote, and the time when it did, in nanoseconds."""
    if not file.exists():
        return {}, 0
    try:
        files = msgspec.json.decode(file.read_bytes(), type=dict[str, Stamp])
    except (msgspec.DecodeError, UnicodeDecodeError):
        cause = "this list of the files that sitegen wrote is damaged"
        raise SiteError(Problem(str(file), cause, "Empty the folder and build again")) from None
    return files, file.stat().st_mtime_ns
