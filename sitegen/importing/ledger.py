"""A folder's `.imported`: what import has put there. docs/importing.md has the format."""

import hashlib
from typing import Literal, NamedTuple

import tomli_w

from sitegen.site.schema import Schema

LEDGER_FILE = ".imported"
_NOTE = "# What sitegen import has added here, so that your edits and deletions last.\n"


class Copy(NamedTuple):
    """What is remembered of one imported review."""

    checksum: str  # of the file as the source would have it
    keys: tuple[str, ...]  # by which it is known again


class Ledger(Schema):
    format: Literal[1, 2] = 2
    title: str
    year: int | None = None
    source: str = ""  # the checksum of what the last import read for this movie, if all was well
    seen: tuple[str, ...] = ()  # format 1's hashes, until an import brings their reviews again
    reviews: str = ""  # a line for each, with its file, checksum and keys: far quicker than a table

    def copies(self) -> dict[str, Copy]:
        rows = (line.split() for line in self.reviews.splitlines())
        return {row[0]: Copy(row[1], tuple(row[2:])) for row in rows if len(row) > 1}

    def holding(self, copies: dict[str, Copy], seen: set[str], source: str) -> "Ledger":
        lines = (f"{file} {c.checksum} {' '.join(c.keys)}\n" for file, c in sorted(copies.items()))
        changes = {"source": source, "seen": tuple(sorted(seen)), "reviews": "".join(lines)}
        return self.model_copy(update={"format": 2} | changes)

    def to_bytes(self) -> bytes:
        table = {key: value for key, value in vars(self).items() if value and key != "reviews"}
        return f"{_NOTE}{tomli_w.dumps(table)}reviews = '''\n{self.reviews}'''\n".encode()


def checksum(data: bytes) -> str:
    """Git may change a file's line ends, and that is no edit."""
    return hashlib.sha256(data.replace(b"\r\n", b"\n")).hexdigest()[:12]
