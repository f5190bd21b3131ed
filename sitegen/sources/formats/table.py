"""Types shared by the readers of CSV, JSON and other formats: input files, tables and rows."""

import math
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from sitegen.errors import Problem, Report, SiteError
from sitegen.sources.decoding import decode
from sitegen.sources.limits import COLUMNS, check_rows

PREAMBLE = 50  # lines that may stand above the header

FieldOf = Callable[[str], str | None]  # the field that a column's name stands for


class NotReviewsError(SiteError):
    """The file can be read, but no reviews were found in it."""


class InputFile(NamedTuple):
    name: str
    data: bytes
    report: Report
    encoding: str | None = None

    def text(self) -> str:
        return decode(self.data, self.name, self.encoding, self.report)


class Row(NamedTuple):
    file: str  # with the sheet or the record, if that is needed to find it
    line: int | None
    cells: dict[str, str]  # by column; empty cells are absent
    hidden: str = ""  # why the file itself does not show it


class Table(NamedTuple):
    file: str
    line: int | None  # of the header
    columns: list[str]
    rows: list[Row]
    hidden: str = ""


class Line(NamedTuple):
    """One row of a spreadsheet or a CSV file, as a list of cells with no column names yet."""

    number: int
    cells: list[str]
    is_hidden: bool = False


def header_index(rows: Sequence[Iterable[str]], field_of: FieldOf) -> int:
    """Find the header row: the first that names the text column and another known column.

    If there is none, take the row with the most known names. Rows above it, such as a title, are
    not part of the table.
    """

    def merit(index: int) -> tuple[float, bool]:
        fields = {field_of(cell) for cell in rows[index]} - {None}
        is_clear = "text" in fields and len(fields) > 1
        is_filled = any(map(str.strip, rows[index]))
        return math.inf if is_clear else len(fields) + ("text" in fields), is_filled

    return max(range(len(rows)), key=merit)


def table_of_lines(file: str, lines: list[Line]) -> Table:
    """Make a table from rows of cells. The first row holds the names of the columns."""
    header, *body = lines
    check_rows(len(body), file)
    if any(header.cells[COLUMNS:]):
        cause = f"has more than {COLUMNS:,} columns"
        raise SiteError(Problem(file, cause, "Remove those you do not need", header.number))
    names = [" ".join(name.split()) for name in header.cells[:COLUMNS]]
    # A trailing space keeps a repeated name apart, yet leaves it as likely as the first.
    columns = [name + " " * names[:i].count(name) for i, name in enumerate(names)]
    rows = []
    for number, cells, is_hidden in body:
        filled = {k: v for k, v in zip(columns, map(str.strip, cells), strict=False) if v}
        if filled and cells != header.cells:  # joined files repeat their header
            rows.append(Row(file, number, filled, "the row is hidden" if is_hidden else ""))
    return Table(file, header.number, columns, rows)


def table_of_records(file: str, rows: list[Row]) -> Table:
    """Make a table from rows that each have their own keys, as JSON objects do."""
    check_rows(len(rows), file)
    # The limit is for one record, since WordPress invents new keys for each embedded video.
    if any(len(row.cells) > COLUMNS for row in rows):
        cause = f"has a record with more than {COLUMNS:,} keys"
        raise NotReviewsError(Problem(file, cause, "Save the reviews as a flat list"))
    columns = list(dict.fromkeys(name for row in rows for name in row.cells))
    filled = [row._replace(cells={k: v for k, v in row.cells.items() if v}) for row in rows]
    return Table(file, None, columns, filled)
