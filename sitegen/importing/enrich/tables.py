"""Read a table or JSON file of facts about films."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from msgspec.structs import astuple

from sitegen.errors import Problem, Report, SiteError, skipped
from sitegen.formatting.characters import one_line
from sitegen.importing.enrich.facts import IMDB_ID, Facts
from sitegen.importing.enrich.names import names_in
from sitegen.sources import read_tables
from sitegen.sources.columns import columns_for, field_of, meanings, normal
from sitegen.sources.files import read_bytes
from sitegen.sources.formats.table import Row, Table
from sitegen.sources.names import find_year, split_year
from sitegen.support.films import title_key

_FIELDS = ("original_title", "year", "director", "cast", "genres", "imdb_id", "tmdb_id", "poster")
_KEYS = {"title", "imdb_id", "tmdb_id"}
_NUMBERED = re.compile(r"(?:actor|star|cast)\d+(?:name)?")  # As in "Star 1" and "actor_2_name".
_EMPTY = {"\\n", "n/a", "na", "nan", "null", "none", "unknown", "-", "(no genres listed)"}
_WHOLE_NUMBER = re.compile(r"(\d{1,3}(?:[,. ]\d{3})+|\d{1,9})(?:[.,]00?)?")

Columns = Mapping[str, list[str]]


def read_table(path: Path, report: Report) -> dict[Facts, Row]:
    """Read a table of films. Return a dict from each film's facts to the film's first row."""
    file = path.as_posix()
    tables = [(t, _choose(t)) for t in read_tables(read_bytes(path, file), file, _field_of)]
    usable = [(table, columns) for table, columns in tables if _is_usable(columns)]
    if not usable:
        found = ", ".join(column for table, _ in tables for column in table.columns)
        cause = (
            f"has no title or id beside a fact to fill in (its columns: {found[:200] or 'none'})"
        )
        fix = "Name the columns title, year, director, cast, genres, imdb_id, tmdb_id or poster"
        raise SiteError(Problem(file, cause, fix))
    rows = [(_record(row, columns, report), row) for table, columns in usable for row in table.rows]
    return dict(_merged((record, row) for record, row in rows if record.title or record.ids))


def _field_of(column: str) -> str | None:
    """Return the review field, such as "year", that a column in a table of films is read as.

    A column of titles or ids is reported as "text". The table reader was written for reviews, and
    needs a "text" column to find the rows.
    """
    if meanings(column).keys() & {"movie", "name", "imdb_id", "tmdb_id"}:
        return "text"
    return field_of(column) if meanings(column).keys() & set(_FIELDS) else None


def _choose(table: Table) -> Columns:
    columns = {field: columns_for(field, table.columns)[:1] for field in _FIELDS}
    titles = [*columns_for("movie", table.columns), *columns_for("name", table.columns)]
    columns["title"] = sorted(titles, key=lambda title: title in columns["original_title"])[:1]
    numbered = [column for column in table.columns if _NUMBERED.fullmatch(normal(column))]
    columns["cast"] = numbered or columns["cast"]
    # IMDb's ids and links are recognised by their form. A column named "IMDb" is often a rating.
    by_cells = [column for column in table.columns if _holds_imdb_ids(table, column)]
    by_name = [column for column in columns["imdb_id"] if normal(column) != "imdb"]
    columns["imdb_id"] = by_cells[:1] or by_name
    return {field: chosen for field, chosen in columns.items() if chosen}


def _holds_imdb_ids(table: Table, column: str) -> bool:
    cells = [row.cells[column] for row in table.rows[:100] if column in row.cells]
    return 2 * sum(len(cell) < 200 and bool(IMDB_ID.search(cell)) for cell in cells) > len(cells)


def _is_usable(columns: Columns) -> bool:
    return len(columns) > 1 and bool(columns.keys() & _KEYS)


def _record(row: Row, columns: Columns, report: Report) -> Facts:
    def cells(field: str) -> list[str]:
        found = (row.cells.get(column, "").strip() for column in columns.get(field, ()))
        # A film may be called "Unknown".
        return [cell for cell in found if cell and (field == "title" or cell.lower() not in _EMPTY)]

    def text(field: str) -> str:
        return one_line(next(iter(cells(field)), ""))

    def names(field: str) -> tuple[str, ...]:
        return _distinct(name for cell in cells(field) for name in names_in(cell, field))

    title, year_in_title = split_year(text("title"))
    year, imdb_id = find_year(text("year")), _imdb_id(text("imdb_id"))
    tmdb_id = _number(text("tmdb_id"))
    for field, value in {"year": year, "imdb_id": imdb_id, "tmdb_id": tmdb_id}.items():
        if text(field) and not value:
            cause = f"'{text(field)[:40]}' is no {field}"
            report.warnings.append(skipped(row.file, cause, "Correct it, or empty it", row.line))
            return Facts()
    if not (title or imdb_id or tmdb_id):
        report.warnings.append(skipped(row.file, "it has no title or id", "", row.line))
    poster = text("poster")
    return Facts(
        title=title,
        original_title=text("original_title"),
        year=year or year_in_title,
        director=names("director"),
        cast=names("cast"),
        genres=names("genres"),
        imdb_id=imdb_id,
        tmdb_id=tmdb_id,
        poster="" if "://" in poster else poster,
    )


def _number(cell: str) -> int | None:
    """Read 550 from "550" and "550.0", and 27205 from "27,205"."""
    number = _WHOLE_NUMBER.fullmatch(cell)
    return int(re.sub(r"\D", "", number[1])) or None if number else None


def _imdb_id(cell: str) -> str:
    if found := IMDB_ID.search(cell.lower()):
        return found[0]
    return f"tt{number:07}" if (number := _number(cell)) else ""


def _merged(records: Iterable[tuple[Facts, Row]]) -> Iterator[tuple[Facts, Row]]:
    """Join the rows of one film. Some tables have a row for each review or for each actor."""
    films = defaultdict(list)
    for record, row in records:
        name = record.imdb_id or record.tmdb_id
        films[name or (title_key(record.title), record.year, record.director)].append((record, row))
    for found in films.values():
        values = zip(*(astuple(record) for record, _ in found), strict=True)
        yield Facts(*map(_joined, values)), found[0][1]


def _joined(values: Sequence[Any]) -> Any:
    """Merge one fact from a film's rows: join lists of names, or else take the first value."""
    if isinstance(values[0], tuple):
        return _distinct(name for names in values for name in names)
    return next(filter(None, values), values[0])


def _distinct(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(names))
