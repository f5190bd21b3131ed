"""A table or JSON file of film facts, as one record for each film."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from msgspec.structs import astuple

from sitegen.errors import Problem, Report, SiteError
from sitegen.importing.enrich.facts import IMDB_ID, Facts, title_key
from sitegen.sources import read_tables
from sitegen.sources.columns import normal
from sitegen.sources.files import read_bytes
from sitegen.sources.formats.table import Row, Table
from sitegen.sources.markup import one_line
from sitegen.sources.movies import split_names
from sitegen.sources.names import find_year, split_year

# The names of each field's column without case or punctuation, the likeliest first.
_COLUMNS = {
    "title": "movietitle filmtitle primarytitle moviename filmname title movie film seriestitle"
    " titel titre titulo name originaltitle",
    "original_title": "originaltitle",
    "year": "releaseyear releasedyear movieyear filmyear titleyear startyear year jahr annee ano"
    " releasedate originalreleasedate releasedatetheaters released",
    "director": "director directors directedby directorname regie realisateur",
    "cast": "cast creditscast actors actor starring maincast stars",
    "genres": "genres genre",
    "imdb_id": "imdbid idsimdb imdb tconst const imdbtitleid imdburl imdblink",
    "tmdb_id": "tmdbid idstmdb tmdb",
    "poster": "poster posterfile image",
}
_FIELDS = {name: field for field, names in reversed(_COLUMNS.items()) for name in names.split()}
_KEYS = {"title", "imdb_id", "tmdb_id"}
_NUMBERED = re.compile(r"(?:actor|star|cast)\d+(?:name)?")  # As in "Star 1" and "actor_2_name".
_EMPTY = {"\\n", "n/a", "na", "nan", "null", "none", "unknown", "-", "(no genres listed)"}
_NO_NAME = re.compile(r"nm\d+|[\d\W]*")  # IMDb's id of a person, or a rating under "Stars".
_WHOLE_NUMBER = re.compile(r"(\d{1,3}(?:[,. ]\d{3})+|\d{1,9})(?:[.,]00?)?")
_LONGEST_LIST = 100_000  # Characters.

Columns = Mapping[str, list[str]]


def read_table(path: Path, report: Report) -> list[Facts]:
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
    records = [_record(row, columns, report) for table, columns in usable for row in table.rows]
    return list(_merged(record for record in records if record.title or record.ids))


def _field_of(column: str) -> str | None:
    """The readers find a record by its "text", and here a title or an id plays that part."""
    field = _FIELDS.get(normal(column))
    return "text" if field in _KEYS else field


def _choose(table: Table) -> Columns:
    by_name = {normal(column): column for column in reversed(table.columns)}
    columns = {
        field: [by_name[name] for name in names.split() if name in by_name][:1]
        for field, names in _COLUMNS.items()
    }
    numbered = [column for column in table.columns if _NUMBERED.fullmatch(normal(column))]
    columns["cast"] = numbered or columns["cast"]
    # Under any name, a column of IMDb's ids or links is known by its cells.
    columns["imdb_id"] = [c for c in table.columns if _holds_imdb_ids(table, c)][:1] or [
        column
        for column in columns["imdb_id"]
        if normal(column) != "imdb"  # Often a rating.
    ]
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
        return _distinct(name for cell in cells(field) for name in _split(cell))

    title, year_in_title = split_year(text("title"))
    year, imdb_id = find_year(text("year")), _imdb_id(text("imdb_id"))
    tmdb_id = _number(text("tmdb_id"))
    for field, value in {"year": year, "imdb_id": imdb_id, "tmdb_id": tmdb_id}.items():
        if text(field) and not value:
            cause = f"skipped: '{text(field)[:40]}' is no {field}"
            report.warnings.append(Problem(row.file, cause, "Correct it, or empty it", row.line))
            return Facts()
    if not (title or imdb_id or tmdb_id):
        report.warnings.append(Problem(row.file, "skipped: it has no title or id", "", row.line))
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


def _split(cell: str) -> Iterator[str]:
    """Yield the names in "A, B", in "['A', 'B']" and in '[{"id": 1, "name": "A"}]'."""
    names: Iterable[object] = (name for line in cell.splitlines() for name in split_names(line))
    if cell.startswith("[") and len(cell) < _LONGEST_LIST:
        with suppress(ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
            items = ast.literal_eval(re.sub(r": ?(null|true|false)\b", ": None", cell))
            names = [item.get("name") if isinstance(item, dict) else item for item in items]
    for name in names:
        if isinstance(name, str) and not _NO_NAME.fullmatch(name):
            yield one_line(name)


def _merged(records: Iterable[Facts]) -> Iterator[Facts]:
    """Join the rows of one film, as a table with a row for each review or each actor has."""
    films = defaultdict(list)
    for record in records:
        name = record.imdb_id or record.tmdb_id
        films[name or (title_key(record.title), record.year, record.director)].append(record)
    for rows in films.values():
        yield Facts(*map(_joined, zip(*map(astuple, rows), strict=True)))


def _joined(values: Sequence[Any]) -> Any:
    """Return all the names in these lists, or else the first of these values that is known."""
    if isinstance(values[0], tuple):
        return _distinct(name for names in values for name in names)
    return next(filter(None, values), values[0])


def _distinct(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(names))
