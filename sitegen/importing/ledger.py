"""The file `.imported`, which lists the reviews that import has put in a film's folder.

docs/updating.md describes its format.
"""

import hashlib
from collections.abc import Iterable, Mapping
from typing import Literal
from urllib.parse import quote, unquote

import tomlkit
from tomlkit.items import Array

from sitegen.importing.sightings import Sighting
from sitegen.site.schema import Schema
from sitegen.support.films import FilmName

FORMAT = 3
_NOTE = "# What sitegen import has added here, so that your edits and deletions last.\n"


class Ledger(Schema):
    """The contents of a `.imported` file, which lists the reviews imported for one film."""

    format: Literal[1, 2, 3] = 2
    title: str
    year: int | None = None
    source: str = ""  # a checksum of the records that the last import read for this film
    seen: tuple[str, ...] = ()  # format 1 had only this list of hashes
    reviews: str = ""  # One string of lines is parsed much faster than a TOML table.

    def rows(self) -> list[list[str]]:
        return [row for line in self.reviews.splitlines() if len(row := line.split()) > 1]

    def sightings(self) -> dict[str, list[Sighting]]:
        """Return a dict from each review's file name to the hashes stored for that review.

        A review has one dict of hashes for each file that it was imported from.
        """
        found: dict[str, list[Sighting]] = {}
        for file, *pairs in self.rows():
            sighting = {name: value for name, _, value in (p.partition("=") for p in pairs)}
            found.setdefault(unquote(file), []).append(sighting)
        return found


def ledger_bytes(film: FilmName, source: str, sightings: Mapping[str, Iterable[Sighting]]) -> bytes:
    """Return the content of `.imported`, the file that lists the reviews imported for a film.

    Each review has one line of hashes for each file that it was imported from.
    """
    header = f"format = {FORMAT}\n{toml_lines(film._asdict())}"
    header += f'source = "{source}"\n' if source else ""
    lines = [
        f"{quote(file)} {' '.join(map('='.join, sorted(sighting.items())))}\n"
        for file in sorted(sightings)
        for sighting in sightings[file]
    ]
    return f"{_NOTE}{header}reviews = '''\n{''.join(lines)}'''\n".encode()


def toml_lines(values: Mapping[str, object]) -> str:
    """Return a TOML line for each value that is not empty. This is faster than `tomlkit.dumps`."""
    lines = []
    for key, item in ((key, tomlkit.item(value)) for key, value in values.items() if value):
        written = item.multiline(True) if isinstance(item, Array) else item
        lines.append(f"{key} = {written.as_string()}\n")
    return "".join(lines)


def checksum(data: bytes) -> str:
    """Hash a file. Line ends are ignored, because Git may change them."""
    return hashlib.sha256(data.replace(b"\r\n", b"\n")).hexdigest()[:12]
