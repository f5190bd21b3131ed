"""Change one entry of corrections.toml, and leave every other line as the curator wrote it."""

import re
import shutil
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import tomlkit
from tomlkit.exceptions import ParseError
from tomlkit.items import Whitespace

from sitegen.errors import Problem, SiteError
from sitegen.model import Aspect
from sitegen.site.corrections.entries import CORRECTIONS_FILE, HEADINGS, Entry, parse_corrections
from sitegen.sources import decode
from sitegen.sources.files import locate
from sitegen.support.atomic import replacing
from sitegen.support.locks import exclusive

_BEFORE_TABLE = re.compile(r"^(?=[ \t]*\[)", re.M)
_ATTEMPTS = 3


class Change(NamedTuple):
    """With no `old` entry a change adds one, and with no `new` it removes one."""

    old: Entry | None
    new: Entry | None


class _EditedMeanwhileError(Exception):
    pass


def save_changes(root: Path, aspects: Sequence[Aspect], changes: Sequence[Change]) -> None:
    """Write all of the changes to the file as it is now, or raise SiteError and write none."""
    file = locate(root, CORRECTIONS_FILE)
    with exclusive(file):
        for _ in range(_ATTEMPTS):
            before = _read(file)
            text = with_changes(decode(before, CORRECTIONS_FILE), aspects, changes)
            try:
                with replacing(file) as partial:
                    partial.write_text(text, "utf-8", newline="\r\n" if b"\r" in before else "\n")
                    if before:
                        shutil.copymode(file, partial)
                    if _read(file) != before:  # An editor takes no lock.
                        raise _EditedMeanwhileError
            except _EditedMeanwhileError:
                continue
            return
    raise _refusal("another program keeps changing it", "Try again")


def with_changes(text: str, aspects: Sequence[Aspect], changes: Sequence[Change]) -> str:
    """Edit the text, and check that it then holds the entries that it should."""
    entries = parse_corrections(text, aspects).entries
    removed = Counter(old.identity for old, _ in changes if old)
    if not removed <= _identities(entries):
        raise _refusal("the entry has been changed elsewhere", "Look again at what it says now")
    expected = _identities(entries) - removed + _identities(new for _, new in changes if new)
    with suppress(SiteError, ParseError, ValueError):
        edited = _with_tables_changed(text, entries, changes) if removed else text
        for entry in (new for old, new in changes if new and not old):
            gap = "" if not edited else "\n" if edited.endswith("\n") else "\n\n"
            edited += gap + tomlkit.dumps({entry.table: [entry.written]})
        if _identities(parse_corrections(edited, aspects).entries) == expected:
            return edited
    fix = "Give each entry its own [[mention]] or [[review]] heading"
    raise _refusal("the desk cannot edit the file in this layout", fix)


def _identities(entries: Iterable[Entry]) -> Counter[str]:
    return Counter(entry.identity for entry in entries)


def _with_tables_changed(text: str, entries: Sequence[Entry], changes: Sequence[Change]) -> str:
    """Hand tomlkit one table at a time: given a whole file, it regroups them and is slow."""
    tables = _BEFORE_TABLE.split(text)
    places = [n for kind in HEADINGS for n, table in enumerate(tables) if kind.match(table)]
    place_of = {entry.identity: n for entry, n in zip(entries, places, strict=True)}
    for old, new in changes:
        if old:
            table = tables[at := place_of[old.identity]].replace("\N{NO-BREAK SPACE}", " ")
            tables[at] = _rewritten(table, new) if new else _comments_of(table)
    edited = "".join(tables)
    return edited if tables[-1] else re.sub(r"\n\n\Z", "\n", edited)


def _rewritten(table: str, entry: Entry) -> str:
    # The comments and blank lines after the last key belong to whatever comes next.
    lines = table.splitlines(keepends=True)
    end = max(n for n, line in enumerate(lines, 1) if line.strip()[:1] not in ("", "#"))
    document = tomlkit.parse("".join(lines[:end]).removesuffix("\n") + "\n")
    [[keys]] = document.values()
    wanted, orphaned = entry.written, []
    for key in list(keys):
        if key.lower() not in wanted:
            orphaned.append(keys.item(key).trivia.comment)
            del keys[key]
        elif keys[key] != (value := wanted.pop(key.lower())):
            keys[key] = value
    keys.update(wanted)
    return "".join([document.as_string(), *(f"{c}\n" for c in orphaned if c), *lines[end:]])


def _comments_of(table: str) -> str:
    [[keys]] = tomlkit.parse(table).values()
    items = [keys, *(item for _, item in keys.value.body if not isinstance(item, Whitespace))]
    return "".join(f"{item.trivia.comment}\n" for item in items if item.trivia.comment)


def _read(file: Path) -> bytes:
    return file.read_bytes() if file.exists() else b""


def _refusal(cause: str, fix: str) -> SiteError:
    return SiteError(Problem(CORRECTIONS_FILE, cause, fix))
