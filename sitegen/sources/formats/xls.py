"""Read Excel's older .xls workbooks."""

import io
from collections.abc import Iterator
from typing import Any

from sitegen.sources.formats.table import InputFile, Line
from sitegen.sources.formats.workbook import Sheet, show_number


def read_sheets(file: InputFile) -> Iterator[Sheet]:
    import xlrd

    book = xlrd.open_workbook(file_contents=file.data, formatting_info=True, logfile=io.StringIO())
    for sheet in book.sheets():
        hidden = {index for index, row in sheet.rowinfo_map.items() if row.hidden}
        lines = [
            Line(index + 1, [_shown(cell, book) for cell in row], index in hidden)
            for index, row in enumerate(sheet.get_rows())
        ]
        columns = {i for i, info in sheet.colinfo_map.items() if info.hidden or not info.width}
        yield Sheet(sheet.name, lines, bool(sheet.visibility), columns)


def _shown(cell: Any, book: Any) -> str:
    """Return the text that a cell shows."""
    import xlrd

    match cell.ctype:
        case xlrd.XL_CELL_NUMBER:
            number_format = book.format_map[book.xf_list[cell.xf_index].format_key].format_str
            return show_number(cell.value, "%" in (number_format or ""))
        case xlrd.XL_CELL_DATE:
            return str(xlrd.xldate_as_datetime(cell.value, book.datemode))
        case xlrd.XL_CELL_BOOLEAN:
            return str(bool(cell.value))
        case xlrd.XL_CELL_ERROR:
            return "#N/A"
    return str(cell.value).replace("\r\n", "\n")
