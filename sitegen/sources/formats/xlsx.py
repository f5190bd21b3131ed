"""Read Excel's .xlsx and .xlsm workbooks."""

import io
import posixpath
import re
from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import fromstring
from zipfile import ZipFile

from sitegen.sources.formats.table import InputFile, Line
from sitegen.sources.formats.workbook import Sheet, show_number
from sitegen.sources.limits import COLUMNS, open_zip

_ROW = re.compile(rb"<(?:\w++:)?row\b([^<>]*+)>")
_COLUMN = re.compile(rb"<(?:\w++:)?col\b([^<>]*+)>")
_HIDDEN = re.compile(rb"""\s(?:hidden=["'](?:1|true)|(?:ht|width)=["']0(?:\.0+)?["'])""")


def read_sheets(file: InputFile) -> Iterator[Sheet]:
    import openpyxl

    archive = open_zip(file.data, file.name)
    book = openpyxl.load_workbook(io.BytesIO(file.data), read_only=True, data_only=True)
    paths = _sheet_paths(archive)
    for sheet in book.worksheets:
        sheet.reset_dimensions()  # some programs record them wrongly
        # In its fast, read-only mode, openpyxl does not say which rows and columns are hidden.
        xml = archive.read(paths[sheet.title])
        hidden = set(_hidden_rows(xml))
        lines = [
            Line(number, [_shown(cell) for cell in row[: COLUMNS + 1]], number in hidden)
            for number, row in enumerate(sheet.rows, 1)
        ]
        yield Sheet(sheet.title, lines, sheet.sheet_state != "visible", set(_hidden_columns(xml)))


def _sheet_paths(archive: ZipFile) -> dict[str, str]:
    """Return the path of each sheet's XML file within an .xlsx archive, by the sheet's title."""
    book = next(path for path in _related(archive, "").values() if "workbook" in path.lower())
    files = _related(archive, book)
    return {
        sheet.attrib["name"]: files[value]
        for sheet in fromstring(archive.read(book)).iterfind("{*}sheets/{*}sheet")
        for name, value in sheet.items()
        if name.endswith("}id") and value in files
    }


def _related(archive: ZipFile, path: str) -> dict[str, str]:
    """Return the files that one file in an .xlsx archive refers to, by the id of each reference."""
    folder, name = posixpath.split(path)
    references = fromstring(archive.read(posixpath.join(folder, "_rels", f"{name}.rels")))
    targets = {one.attrib["Id"]: posixpath.join(folder, one.attrib["Target"]) for one in references}
    return {key: posixpath.normpath(target).lstrip("/") for key, target in targets.items()}


def _hidden_rows(xml: bytes) -> Iterator[int]:
    """Yield the numbers of the hidden rows, counted from 1."""
    number = 0
    for attributes in _ROW.findall(xml):
        number = _number(b"r", attributes) or number + 1
        if _HIDDEN.search(attributes):
            yield number


def _hidden_columns(xml: bytes) -> Iterator[int]:
    """Yield the indexes of the hidden columns, counted from 0."""
    for attributes in filter(_HIDDEN.search, _COLUMN.findall(xml)):
        first = _number(b"min", attributes)
        yield from range(first - 1, min(_number(b"max", attributes) or first, COLUMNS))


def _number(name: bytes, attributes: bytes) -> int:
    """Return the number in an XML tag's attribute, or 0 if the tag lacks that attribute."""
    found = re.search(rb"""\s%b=["'](\d+)""" % name, attributes)
    return int(found[1]) if found else 0


def _shown(cell: Any) -> str:
    """Return the text that a cell shows."""
    from openpyxl.utils.escape import unescape

    if cell.value is None:
        return ""
    if cell.data_type == "n":
        return show_number(cell.value, "%" in cell.number_format)
    return str(unescape(str(cell.value))).replace("\r\n", "\n")
