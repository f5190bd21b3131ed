"""Turn the sheets of a spreadsheet into tables, and note which sheets and rows are hidden."""

import warnings
from collections.abc import Callable, Container, Iterable
from typing import NamedTuple

from sitegen.errors import Problem, Report, SiteError
from sitegen.sources import privacy
from sitegen.sources.formats.table import (
    PREAMBLE,
    FieldOf,
    InputFile,
    Line,
    Table,
    header_index,
    table_of_lines,
)


class Sheet(NamedTuple):
    """One sheet of a workbook, with each cell as the text that it shows."""

    title: str
    lines: list[Line]
    is_hidden: bool
    hidden_columns: Container[int]  # counted from 0


def read_workbook(
    read_sheets: Callable[[InputFile], Iterable[Sheet]], file: InputFile, field_of: FieldOf
) -> list[Table]:
    """Return a table for each sheet that is not empty. `read_sheets` parses the file's format."""
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions
            sheets = list(read_sheets(file))
    except SiteError:
        raise
    except Exception as error:  # a damaged workbook can raise almost anything
        fix = "Save it again as .xlsx or CSV, with no password"
        raise SiteError(Problem(file.name, f"is not a readable workbook ({error})", fix)) from None
    tables = []
    for sheet in sheets:
        if lines := [line for line in sheet.lines if any(line.cells)]:
            start = header_index([line.cells for line in lines[:PREAMBLE]], field_of)
            table = table_of_lines(f"{file.name} ({sheet.title})", lines[start:])
            table = _without_hidden_columns(table, sheet.hidden_columns, field_of, file.report)
            tables.append(table._replace(hidden=_why_hidden(sheet)))
    return tables


def show_number(value: float, is_percentage: bool) -> str:
    return f"{value * 100:g}%" if is_percentage else f"{value:.15g}"


def _without_hidden_columns(
    table: Table, indexes: Container[int], field_of: FieldOf, report: Report
) -> Table:
    """Drop a sheet's hidden columns, but still use them to mark rows as private or as spoilers."""
    hidden = [n for i, n in enumerate(table.columns) if i in indexes and field_of(n) != "spoiler"]
    if not hidden:
        return table
    for name in hidden:
        if any(name in row.cells for row in table.rows):
            privacy.hold_back(table.file, f"the column '{name.strip():.40}' is hidden", report)
    shown = [name for name in table.columns if name not in hidden]
    unticked = dict.fromkeys(privacy.required_columns(hidden, [r.cells for r in table.rows]), "")
    rows = []
    for row in table.rows:
        if cells := {name: row.cells[name] for name in shown if name in row.cells}:
            marks = unticked | {name: row.cells[name] for name in hidden if name in row.cells}
            reason = row.hidden or privacy.why_private(marks, report)
            rows.append(row._replace(cells=cells, hidden=reason))
    return table._replace(columns=shown, rows=rows)


def _why_hidden(sheet: Sheet) -> str:
    if sheet.is_hidden:
        return "the sheet is hidden"
    is_private = privacy.names_private_things(sheet.title)
    return f"the sheet is named '{sheet.title}'" if is_private else ""
