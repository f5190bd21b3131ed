"""Excel's .xlsx and .xlsm workbooks."""

import io
import re
import warnings
from collections.abc import Iterator
from typing import Any

from sitegen.sources.formats.table import FieldOf, InputFile, Line, Table
from sitegen.sources.formats.workbook import Sheet, read_workbook, show_number, unzip
from sitegen.sources.limits import COLUMNS

_ROW = re.compile(rb"<(?:\w++:)?row\b([^<>]*+)>")
_NUMBER = re.compile(rb"""\sr=["'](\d+)""")
_HIDDEN = re.compile(rb"""\s(?:hidden=["'](?:1|true)|ht=["']0(?:\.0)?["'])""")


def read_xlsx(file: InputFile, field_of: FieldOf) -> list[Table]:
    with warnings.catch_warnings(action="ignore"):  # about styles and extensions
        return read_workbook(file, field_of, _sheets)


def _sheets(file: InputFile) -> Iterator[Sheet]:
    import openpyxl

    archive = unzip(file)
    book = openpyxl.load_workbook(io.BytesIO(file.data), read_only=True, data_only=True)
    for sheet in book.worksheets:
        sheet.reset_dimensions()  # some programs record them wrongly
        hidden = set(_hidden_rows(archive.read(sheet._worksheet_path)))
        lines = [
            Line(number, [_shown(cell) for cell in row[: COLUMNS + 1]], number in hidden)
            for number, row in enumerate(sheet.rows, 1)
        ]
        yield Sheet(sheet.title, lines, sheet.sheet_state != "visible")


def _hidden_rows(xml: bytes) -> Iterator[int]:
    """openpyxl tells of these only when it holds the whole workbook in memory."""
    number = 0
    for attributes in _ROW.findall(xml):
        written = _NUMBER.search(attributes)
        number = int(written[1]) if written else number + 1
        if _HIDDEN.search(attributes):
            yield number


def _shown(cell: Any) -> str:
    from openpyxl.utils.escape import unescape

    if cell.value is None:
        return ""
    if cell.data_type == "n":
        return show_number(cell.value, "%" in cell.number_format)
    return str(unescape(str(cell.value))).replace("\r\n", "\n")
