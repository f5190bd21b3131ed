"""Change entries of corrections.toml, and leave every other line as its author wrote it."""

import re
import shutil
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import tomlkit
from tomlkit.exceptions import ParseError
from tomlkit.items import Whitespace

from sitegen.errors import Problem, SiteError
from sitegen.site.corrections.entries import (
    CORRECTIONS_FILE,
    TABLES,
    Corrections,
    CorrectionsFile,
    Entry,
    heading_positions,
    parse_corrections,
    recent_files,
)
from sitegen.site.schema import parse_toml
from sitegen.sources import decode
from sitegen.sources.files import locate
from sitegen.support.atomic import replacing
from sitegen.support.locks import exclusive

_BEFORE_TABLE = re.compile(r"\n(?=[ \t]*\[)")
_INLINE_ARRAY = re.compile(r"^[ \t]*(mention|review)[ \t]*=", re.I | re.M)
_ATTEMPTS = 3


class EntryChange(NamedTuple):
    """An edit of corrections.toml, which replaces the entry `old` with `new`.

    If `old` is None the entry is added, and if `new` is None it is removed.
    """

    old: Entry | None
    new: Entry | None

    def inverse(self) -> "EntryChange":
        return EntryChange(self.new, self.old)


class _EditedMeanwhileError(Exception):
    pass


def save_changes(root: Path, changes: Sequence[EntryChange]) -> None:
    """Write all of these changes to corrections.toml, or raise SiteError and write none."""

    def edit(data: bytes) -> bytes:
        text = decode(data, CORRECTIONS_FILE)
        edited = with_changes(CorrectionsFile(text, parse_corrections(text)), changes)
        recent_files.append(edited)
        return edited.text.replace("\n", "\r\n" if b"\r" in data else "\n").encode()

    edit_file(root, CORRECTIONS_FILE, edit)


def edit_file(root: Path, path: str, edit: Callable[[bytes], bytes]) -> None:
    """Replace a file's bytes with `edit(bytes)`. Start again if an editor saves it meanwhile."""
    file = locate(root, path)

    def read() -> bytes | None:
        return file.read_bytes() if file.exists() else None

    with exclusive(file):
        for _ in range(_ATTEMPTS):
            before = read()
            after = edit(before or b"")
            with suppress(_EditedMeanwhileError):
                with replacing(file) as partial:
                    partial.write_bytes(after)
                    if before is not None:
                        shutil.copymode(file, partial)
                    if read() != before:  # An editor does not take our lock.
                        raise _EditedMeanwhileError
                return
    raise SiteError(Problem(path, "another program keeps changing it", "Try again"))


def with_changes(file: CorrectionsFile, changes: Sequence[EntryChange]) -> CorrectionsFile:
    """Apply changes to the text of corrections.toml. Only the changed entries are parsed again."""
    first, *others = _BEFORE_TABLE.split(file.text)
    tables = [f"{table}\n" for table in (first, *others)]
    tables[-1] = tables[-1].removesuffix("\n")
    entries = _entries_by_table(file, tables)
    positions: dict[str, list[int]] = {}  # of the tables, by the identity of their entry
    for at, entry in entries.items():
        positions.setdefault(entry.identity, []).append(at)

    for old, new in changes:
        if old:
            if not positions.get(old.identity):
                raise _refusal("the entry has been changed elsewhere", "Look again at what it says")
            at = positions[old.identity].pop()
            tables[at] = _replaced(tables[at], old, new)
            if new:
                entries[at] = new
            else:
                del entries[at]
    if not tables[-1]:  # Remove the blank line that was added with the last entry.
        tables = [re.sub(r"\n\n\Z", "\n", "".join(tables))]
    text = "".join(tables)

    added = [new for old, new in changes if new and not old]
    for entry in added:
        if text:  # Leave a blank line above the new entry.
            text += "\n" if text.endswith("\n") else "\n\n"
        text += tomlkit.dumps({_spelling(entry.table, file.text): [entry.written]})
    kept = *entries.values(), *added
    by_table = {table: tuple(e for e in kept if e.table == table) for table in TABLES}
    return CorrectionsFile(text, file.corrections.model_copy(update=by_table))


def _entries_by_table(file: CorrectionsFile, tables: Sequence[str]) -> dict[int, Entry]:
    """Return the entry that each TOML table of corrections.toml holds, by the table's position.

    Raise SiteError if some entries are written inline, and not under headings of their own.
    """
    positions, entries = heading_positions(tables), file.corrections.entries
    above_tables = "" if tables[0].lstrip().startswith("[") else tables[0]
    if len(positions) != len(entries) or _INLINE_ARRAY.search(above_tables):
        raise _unknown_layout()
    return dict(zip(positions, entries, strict=True))


def _spelling(table: str, text: str) -> str:
    """Return a table's name as a TOML text capitalises it, such as "Review" for "review".

    TOML treats `[[Review]]` and `[[review]]` as different tables.
    """
    heading = re.search(rf"^[ \t]*\[\[\s*({table})\s*\]\]", text, re.I | re.M)
    return heading[1] if heading else table


def _replaced(table: str, old: Entry, new: Entry | None) -> str:
    """Rewrite the text of one TOML table, from the entry `old` to the entry `new`.

    Raise SiteError if the table does not hold `old`, or if the result does not hold `new`. tomlkit
    is given only one table, because with a whole file it is slow and changes the tables' order.
    """
    table = table.replace("\N{NO-BREAK SPACE}", " ")
    with suppress(SiteError, ParseError):
        if _identities(table) == [old.identity]:
            edited = _rewritten(table, new) if new else _comments_of(table)
            if _identities(edited) == ([new.identity] if new else []):
                return edited
    raise _unknown_layout()


def _identities(text: str) -> list[str]:
    return [entry.identity for entry in parse_toml(text, Corrections, CORRECTIONS_FILE).entries]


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
    """Return only the comments of a TOML table, which stay in the file when it is removed."""
    [[keys]] = tomlkit.parse(table).values()
    items = [keys, *(item for _, item in keys.value.body if not isinstance(item, Whitespace))]
    return "".join(f"{item.trivia.comment}\n" for item in items if item.trivia.comment)


def _unknown_layout() -> SiteError:
    fix = "Give each entry its own [[mention]] or [[review]] heading"
    return _refusal("its entries cannot be edited in this layout", fix)


def _refusal(cause: str, fix: str) -> SiteError:
    return SiteError(Problem(CORRECTIONS_FILE, cause, fix))
