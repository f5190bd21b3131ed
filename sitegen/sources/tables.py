"""CSV, TSV and Excel files, as rows of text under a header."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import Any, NamedTuple

from sitegen.errors import Problem, SiteError
from sitegen.sources.files import decode
from sitegen.sources.limits import COLUMNS, FILE_BYTES, check_size

_PREAMBLE = 50  # lines that may stand above the header
_SEPARATORS = "\t,;|"
_LINE = re.compile(r".*\n|.+")

FieldOf = Callable[[str], str | None]  # the field that a column's name stands for


class Row(NamedTuple):
    file: str  # with the sheet or the record, if that is needed to find it
    line: int | None
    cells: dict[str, str]  # by column; empty cells are absent


class Table(NamedTuple):
    file: str
    line: int | None  # of the header
    columns: list[str]
    rows: list[Row]


def read_csv(data: bytes, file: str, field_of: FieldOf) -> list[Table]:
    text = decode(data, file)
    top = [line[0][:10_000] for line in islice(_LINE.finditer(text), _PREAMBLE)]
    if not top:
        return []
    start = _header_index([re.split(f"[{_SEPARATORS}]", line) for line in top], field_of)
    separator = max(_SEPARATORS, key=re.sub('"[^"]*"', "", top[start]).count)
    # Spreadsheets double a quote, database dumps escape it, and most TSV leaves it alone.
    quotings: list[dict[str, Any]] = [{}, {"quoting": csv.QUOTE_NONE}][: 1 + (separator == "\t")]
    if '\\"' in text:
        quotings.insert(1, {"escapechar": "\\", "doublequote": False})
    csv.field_size_limit(FILE_BYTES)
    for quoting in quotings:
        lines = (line[0] for line in islice(_LINE.finditer(text), start, None))
        reader = csv.reader(
            lines, delimiter=separator, skipinitialspace=True, strict=True, **quoting
        )
        rows, line = [], start + 1
        try:
            for cells in reader:
                rows.append((line, cells))
                line = start + reader.line_num + 1
        except csv.Error:
            continue
        fix = f"Put double quotes around a cell that holds {separator!r}"
        return [_table(file, rows, overflow_fix=fix)]
    fix = 'Close the quote, and write a quote within a cell as ""'
    raise SiteError(Problem(file, "a quoted cell in this row does not end properly", fix, line))


def read_xlsx(data: bytes, file: str, field_of: FieldOf) -> list[Table]:
    """A table for each visible sheet."""
    import openpyxl

    sheets = {}
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            check_size(sum(member.file_size for member in archive.infolist()), file)
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            for sheet in book.worksheets:
                if sheet.sheet_state == "visible":
                    sheet.reset_dimensions()  # some programs record them wrongly
                    rows = ([_shown(cell) for cell in row[: COLUMNS + 1]] for row in sheet.rows)
                    sheets[sheet.title] = [row for row in enumerate(rows, 1) if any(row[1])]
    except SiteError:
        raise
    except Exception as error:  # a damaged workbook can raise almost anything
        fix = "Save it again as .xlsx or CSV, with no password"
        raise SiteError(Problem(file, f"is not a readable workbook ({error})", fix)) from None
    tables = []
    for title, numbered in sheets.items():
        if numbered:
            start = _header_index([cells for _, cells in numbered[:_PREAMBLE]], field_of)
            tables.append(_table(f"{file} ({title})", numbered[start:]))
    return tables


def _shown(cell: Any) -> str:
    from openpyxl.utils.escape import unescape

    if cell.value is None:
        return ""
    if cell.data_type == "n":
        return f"{cell.value * 100:g}%" if "%" in cell.number_format else f"{cell.value:.15g}"
    return str(unescape(str(cell.value))).replace("\r\n", "\n")


def _header_index(rows: Sequence[Iterable[str]], field_of: FieldOf) -> int:
    """The row that names the most fields: a title or a note may stand above it."""

    def merit(index: int) -> tuple[int, bool]:
        fields = {field_of(cell) for cell in rows[index]} - {None}
        return len(fields) + ("text" in fields), any(map(str.strip, rows[index]))

    return max(range(len(rows)), key=merit)


def _table(file: str, rows: list[tuple[int, list[str]]], overflow_fix: str = "") -> Table:
    (header_line, header), *body = rows
    if len(header) > COLUMNS and any(header[COLUMNS:]):
        cause = f"has more than {COLUMNS:,} columns"
        raise SiteError(Problem(file, cause, "Remove those you do not need", header_line))
    names = [" ".join(name.split()) for name in header[:COLUMNS]]
    # A trailing space keeps a repeated name apart, yet leaves it as likely as the first.
    columns = [name + " " * names[:i].count(name) for i, name in enumerate(names)]
    table, problems = Table(file, header_line, columns, []), []
    for line, cells in body:
        filled = {name: cell.strip() for name, cell in zip(columns, cells, strict=False)}
        if overflow_fix and any(map(str.strip, cells[len(header) :])):
            cause = f"this row has {len(cells)} cells, and the header {len(header)}"
            problems.append(Problem(file, cause, overflow_fix, line))
        elif any(filled.values()) and cells != header:  # joined files repeat their header
            table.rows.append(Row(file, line, {k: cell for k, cell in filled.items() if cell}))
    if problems:
        raise SiteError(*problems)
    return table
