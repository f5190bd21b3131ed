"""Set `draft` or `spoiler` in a review's front matter, so that it survives renaming the file."""

import codecs
import re
from pathlib import Path
from typing import Literal, NamedTuple

from sitegen.errors import Problem, SiteError
from sitegen.site.corrections.editing import edit_file
from sitegen.sources import decode, read_file
from sitegen.sources.formats.post import read_post
from sitegen.sources.front_matter import with_values
from sitegen.sources.privacy import is_no

MarkKey = Literal["draft", "spoiler"]
MARK_KEYS: tuple[MarkKey, ...] = ("draft", "spoiler")

_BOMS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
_AFTER_LINE = re.compile(r"(?<=\n)|(?<=\r)(?!\n)")


class MarkChange(NamedTuple):
    """An edit of the key `draft` or `spoiler` in a review's front matter.

    `old` and `new` are the values before and after the edit. None means that the key is absent.
    """

    file: str  # from the site's root
    key: MarkKey
    old: bool | None
    new: bool | None

    def inverse(self) -> "MarkChange":
        return self._replace(old=self.new, new=self.old)


def mark_in(data: bytes, file: str, key: MarkKey) -> bool | None:
    """Return the value of `draft` or `spoiler` in a review's front matter, or None if absent."""
    values = read_post(decode(data, file), file).values
    found = [value.strip() for name, value in values.items() if name.lower() == key]
    return not is_no(found[0]) if found else None


def with_mark(data: bytes, file: str, key: MarkKey, value: bool | None) -> bytes:
    """Return a review's file with `draft` or `spoiler` set, or removed if `value` is None.

    The file keeps its encoding, its line ends and all other lines. Raise SiteError if that is not
    possible.
    """
    bom = next((bom for bom in _BOMS if data.startswith(bom)), b"")
    # Bytes that are not UTF-8 are carried through as they are, whatever letters they stand for.
    codec = _BOMS.get(bom, "utf-8")
    lines = _AFTER_LINE.split(data[len(bom) :].decode(codec, "surrogateescape"))
    text = decode(data, file)
    old, new = (_AFTER_LINE.split(t) for t in (text, with_values(text, {key: value}, file)))
    # Only the lines that differ are replaced, so that all others keep their bytes.
    start = _shared_start(old, new)
    end = _shared_start(old[start:][::-1], new[start:][::-1])
    changed = slice(start, len(old) - end)
    if any(
        line.rstrip() != read.rstrip()
        for line, read in zip(lines[changed], old[changed], strict=True)
    ):
        raise SiteError(Problem(file, "its front matter cannot be edited", "Save it as UTF-8"))
    line_end = "\r\n" if lines[0].endswith("\r\n") else "\n"
    lines[changed] = [line.replace("\n", line_end) for line in new[start : len(new) - end]]
    return bom + "".join(lines).encode(codec, "surrogateescape")


def _shared_start(one: list[str], other: list[str]) -> int:
    """Count how many lines at the start of two lists are the same."""
    pairs = enumerate(zip(one, other, strict=False))
    return next((n for n, (a, b) in pairs if a != b), min(len(one), len(other)))


def save_mark(root: Path, change: MarkChange) -> None:
    """Write `draft` or `spoiler` in a review's file. Raise SiteError if someone else changed it."""
    file, key, old, new = change

    def edit(data: bytes) -> bytes:
        if mark_in(data, file, key) != old:
            raise SiteError(Problem(file, f"its {key} mark has been changed elsewhere"))
        return with_mark(data, file, key, new)

    read_file(root, file)  # This fails if the file has gone, so that it is not created again.
    edit_file(root, file, edit)
