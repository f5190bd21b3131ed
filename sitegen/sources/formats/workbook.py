"""What the readers of workbooks share."""

import io
import zipfile
from collections.abc import Callable, Iterable
from typing import NamedTuple

from sitegen.errors import Problem, SiteError
from sitegen.sources.formats.table import (
    PREAMBLE,
    FieldOf,
    InputFile,
    Line,
    Table,
    header_index,
    table_of_lines,
)
from sitegen.sources.limits import check_size
from sitegen.sources.privacy import names_private_things


class Sheet(NamedTuple):
    title: str
    lines: list[Line]
    is_hidden: bool


def read_workbook(
    file: InputFile, field_of: FieldOf, read_sheets: Callable[[InputFile], Iterable[Sheet]]
) -> list[Table]:
    """Return a table for each sheet that is not empty."""
    try:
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
            tables.append(table._replace(hidden=_why_hidden(sheet)))
    return tables


def unzip(file: InputFile) -> zipfile.ZipFile:
    archive = zipfile.ZipFile(io.BytesIO(file.data))
    check_size(sum(member.file_size for member in archive.infolist()), file.name)
    return archive


def show_number(value: float, is_percentage: bool) -> str:
    return f"{value * 100:g}%" if is_percentage else f"{value:.15g}"


def _why_hidden(sheet: Sheet) -> str:
    if sheet.is_hidden:
        return "the sheet is hidden"
    return f"the sheet is named '{sheet.title}'" if names_private_things(sheet.title) else ""
