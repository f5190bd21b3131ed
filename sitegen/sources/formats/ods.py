"""Read OpenDocument spreadsheets (.ods), as LibreOffice saves them."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element, fromstring

from sitegen.sources.formats.table import InputFile, Line
from sitegen.sources.formats.workbook import Sheet, show_number
from sitegen.sources.limits import COLUMNS, open_zip

_OFFICE, _STYLE, _TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("office", "style", "table", "text")
)
_SPACES = {f"{_TEXT}s": " ", f"{_TEXT}tab": " ", f"{_TEXT}line-break": "\n"}


def read_sheets(file: InputFile) -> Iterator[Sheet]:
    content = fromstring(open_zip(file.data, file.name).read("content.xml"))
    hiding_styles = {
        style.get(f"{_STYLE}name")
        for style in content.iter(f"{_STYLE}style")
        if any(properties.get(f"{_TABLE}display") == "false" for properties in style)
    }
    for sheet in content.iter(f"{_TABLE}table"):
        is_hidden = sheet.get(f"{_TABLE}style-name") in hiding_styles
        title = sheet.get(f"{_TABLE}name", "")
        yield Sheet(title, list(_lines(sheet)), is_hidden, set(_hidden_columns(sheet)))


def _hidden_columns(sheet: Element) -> Iterator[int]:
    start, collapsed = 0, _in_collapsed_groups(sheet, "column")
    for column in sheet.iter(f"{_TABLE}table-column"):
        end = start + int(column.get(f"{_TABLE}number-columns-repeated", 1))
        if _is_hidden(column) or column in collapsed:
            yield from range(start, min(end, COLUMNS))
        start = end


def _in_collapsed_groups(sheet: Element, kind: str) -> set[Element]:
    """Return the rows or columns of a sheet that are hidden because their group is collapsed."""
    groups = sheet.iter(f"{_TABLE}table-{kind}-group")
    shut = (group for group in groups if group.get(f"{_TABLE}display") == "false")
    return {one for group in shut for one in group.iter(f"{_TABLE}table-{kind}")}


def _is_hidden(row_or_column: Element) -> bool:
    return row_or_column.get(f"{_TABLE}visibility", "visible") != "visible"


def _lines(sheet: Element) -> Iterator[Line]:
    """Yield the rows of a sheet. A row that is stored as repeated is yielded only once."""
    number, collapsed = 1, _in_collapsed_groups(sheet, "row")
    for row in sheet.iter(f"{_TABLE}table-row"):
        cells: list[str] = []
        for cell in row:
            repeats = int(cell.get(f"{_TABLE}number-columns-repeated", 1))
            cells += [_shown(cell)] * min(repeats, COLUMNS + 1 - len(cells))
        while cells and not cells[-1]:
            cells.pop()
        yield Line(number, cells, _is_hidden(row) or row in collapsed)
        number += int(row.get(f"{_TABLE}number-rows-repeated", 1))


def _shown(cell: Element) -> str:
    """Return the text that a cell shows, without any comment that is attached to it."""
    match kind := cell.get(f"{_OFFICE}value-type"):
        case "float" | "percentage":
            return show_number(float(cell.get(f"{_OFFICE}value", 0)), kind == "percentage")
        case "date" | "boolean":
            return cell.get(f"{_OFFICE}{kind}-value", "")
    return "\n".join(map(_text, cell.findall(f"{_TEXT}p")))


def _text(element: Element) -> str:
    within = "".join(_text(child) + (child.tail or "") for child in element)
    return _SPACES.get(element.tag) or (element.text or "") + within
