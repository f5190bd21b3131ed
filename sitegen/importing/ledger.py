"""A folder's `.imported`: what import has put there. docs/importing.md has the format."""

import hashlib
from typing import Literal, NamedTuple

import tomli_w
from pydantic import Field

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
    reviews: dict[str, str] = Field(default_factory=dict)  # by file: its checksum and its keys

    def copies(self) -> dict[str, Copy]:
        rows = ((file, row.split() or [""]) for file, row in self.reviews.items())
        return {file: Copy(row[0], tuple(row[1:])) for file, row in rows}

    def holding(self, copies: dict[str, Copy], seen: set[str], source: str) -> "Ledger":
        reviews = {file: " ".join((c.checksum, *c.keys)) for file, c in sorted(copies.items())}
        changes = {"format": 2, "source": source, "seen": tuple(sorted(seen)), "reviews": reviews}
        return self.model_copy(update=changes)

    def to_bytes(self) -> bytes:
        table = {key: value for key, value in self.model_dump().items() if value}
        return (_NOTE + tomli_w.dumps(table)).encode()


def checksum(data: bytes) -> str:
    """Git may change a file's line ends, and that is no edit."""
    return hashlib.sha256(data.replace(b"\r\n", b"\n")).hexdigest()[:12]
