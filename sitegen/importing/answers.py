"""Remember the options that each source was imported with, in the site's imports.toml.

The file holds no path. A source is recognised by a hash of its location, or by its name and a
sample of its reviews, so a later export that is saved elsewhere needs no options either.
"""

import re
import shlex
from collections.abc import Iterable
from pathlib import Path

import tomlkit
from pydantic import field_validator

from sitegen.site.schema import Schema, parse_toml
from sitegen.sources.files import read_text
from sitegen.sources.records import Batch, Record
from sitegen.support.atomic import replacing
from sitegen.support.slugs import short_hash

ANSWERS_FILE = "imports.toml"
_HEADER = "# How sitegen import reads each source. You may edit the options, or delete an entry.\n"
_SAMPLE_SIZE = 5  # reviews


class Answers(Schema):
    """One entry of imports.toml: the options that a file or folder was imported with."""

    name: str  # of its file or folder
    options: str  # as on a command line
    location: str = ""  # a hash of its path from the site
    columns: str = ""  # a hash of its columns' names
    sample: tuple[str, ...] = ()  # hashes of some of its public reviews

    @field_validator("options")
    @classmethod
    def _has_closed_quotes(cls, options: str) -> str:
        shlex.split(options)
        return options


class _AnswersFile(Schema):
    source: tuple[Answers, ...] = ()


class AnswerStore:
    """Finds and saves the options that imports.toml remembers for one source."""

    def __init__(self, root: Path, name: str, path: str) -> None:
        """Read imports.toml for the source whose file is called `name` and lies at `path`."""
        self._root, self._name, self._location = root, name, short_hash(path)
        self._entries = self._read()[1]

    def candidates(self) -> list[Answers]:
        """Return the sets of options in imports.toml that may belong to the file being imported.

        These are the sets saved for the same path, or else those saved for a file of a similar
        name.
        """
        here = [entry for entry in self._entries if self._is_here(entry)]
        return here or [e for e in reversed(self._entries) if _stem(e.name) == _stem(self._name)]

    def fits(self, entry: Answers, batches: list[Batch]) -> bool:
        """Whether saved options are for the file being imported, not another of the same name."""
        shared = _hashes(r for batch in batches for r in batch.records).intersection(entry.sample)
        if shared and 2 * len(shared) >= len(entry.sample):
            return True
        if not (batches and self._is_here(entry)):
            return False
        are_posts = all(record.is_post for batch in batches for record in batch.records[:1])
        # A scraper may well save the reviews of each film under the same name.
        names_film = "--movie" in shlex.split(entry.options)
        return are_posts or (entry.columns == _layout(batches) and not names_film)

    def save(self, options: list[str], batches: list[Batch], used: Answers | None) -> bool:
        """Save the options in imports.toml, and return whether they differ from those saved before.

        The comments in the file are kept.
        """
        text, entries = self._read()  # Another import may have ended in the meantime.
        own = next((i for i, e in enumerate(entries) if self._is_here(e) or e == used), None)
        if own is None and not options:
            return False
        document = tomlkit.parse(text or _HEADER)
        tables = document.setdefault("source", tomlkit.aot())
        values = {
            "name": self._name,
            "options": shlex.join(options),
            "location": self._location,
            "columns": _layout(batches),
            "sample": sorted(_hashes(r for batch in batches for r in batch.public))[:_SAMPLE_SIZE],
        }
        if own is None:
            tables.append(values)
        elif options:
            tables[own].update(values)
        else:
            del tables[own]
        if (changed := tomlkit.dumps(document)) != text:
            with replacing(self._root / ANSWERS_FILE) as partial:
                partial.write_text(changed, "utf-8", errors="replace")
        return bool(options) and (own is None or entries[own].options != values["options"])

    def _is_here(self, entry: Answers) -> bool:
        return entry.location == self._location

    def _read(self) -> tuple[str, tuple[Answers, ...]]:
        text = (read_text(self._root, ANSWERS_FILE) or "").replace("\N{NO-BREAK SPACE}", " ")
        return text, parse_toml(text, _AnswersFile, ANSWERS_FILE).source


def _hashes(records: Iterable[Record]) -> set[str]:
    hashes = set()
    for record in records:
        row = record.fields
        if row["text"]:
            hashes.add(short_hash(row["text"][:200], row.get("author")))
        elif record.is_viewing:
            hashes.add(short_hash(*map(row.get, ("movie", "watched", "date", "rating"))))
    return hashes


def _layout(batches: list[Batch]) -> str:
    return short_hash(*sorted({name for batch in batches for name in batch.samples}))


def _stem(name: str) -> str:
    """Return a name without its numbers, so that "films-2024-03 (1).csv" matches "films.csv"."""
    return re.sub(r"[\W\d_]+", "", name).casefold()
