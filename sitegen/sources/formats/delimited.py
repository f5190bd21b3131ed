"""CSV, TSV and their like."""

import csv
import re
from itertools import islice
from typing import Any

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
from sitegen.sources.limits import FILE_BYTES

_SEPARATORS = "\t,;|"
_LINE = re.compile(r".*+\n|.+")
_CELL = re.compile(rf' *+"[^"]*+"?|[^{_SEPARATORS}]++')
_QUOTE_FIX = 'Close the quote, and write a quote within a cell as ""'


def read_delimited(file: InputFile, field_of: FieldOf) -> list[Table]:
    text = file.text()
    top = [line[0][:10_000] for line in islice(_LINE.finditer(text), PREAMBLE)]
    if not top:
        return []
    start = header_index([_CELL.findall(line) for line in top], field_of)
    separator = max(_SEPARATORS, key=re.sub('"[^"]*"', "", top[start]).count)
    lines = _split(text, start, separator, file.name)
    width = len(lines[0].cells)
    fix = f"Put double quotes around a cell that holds {separator!r}"
    if problems := [
        Problem(file.name, f"this row has {len(cells)} cells, and the header {width}", fix, number)
        for number, cells, _ in lines
        if any(map(str.strip, cells[width:]))
    ]:
        raise SiteError(*problems)
    for line in lines:
        if _swallows_rows(line, separator, width):
            cause = "a quoted cell in this row runs on over what look like other rows"
            file.report.warnings.append(Problem(file.name, cause, _QUOTE_FIX, line.number))
    return [table_of_lines(file.name, lines)]


def _split(text: str, start: int, separator: str, file: str) -> list[Line]:
    """Spreadsheets double a quote, database dumps escape it, and most TSV leaves it alone."""
    quotings: list[dict[str, Any]] = [{}]
    if '\\"' in text:
        quotings.append({"escapechar": "\\", "doublequote": False})
    if separator == "\t":
        quotings.append({"quoting": csv.QUOTE_NONE})
    csv.field_size_limit(FILE_BYTES)
    for quoting in quotings:
        written = (line[0] for line in islice(_LINE.finditer(text), start, None))
        reader = csv.reader(
            written, delimiter=separator, skipinitialspace=True, strict=True, **quoting
        )
        lines, number = [], start + 1
        try:
            for cells in reader:
                lines.append(Line(number, cells))
                number = start + reader.line_num + 1
        except csv.Error:
            continue
        width = len(lines[0].cells)
        if separator != "\t" or not any(_swallows_rows(line, "\t", width) for line in lines):
            return lines
    raise SiteError(
        Problem(file, "a quoted cell in this row does not end properly", _QUOTE_FIX, number)
    )


def _swallows_rows(line: Line, separator: str, width: int) -> bool:
    """Whether a cell's later lines are each shaped like a row. In prose a space follows a comma."""
    tight = re.compile(rf"{re.escape(separator)}(?! |\d{{3}}\b)")
    for index, cell in enumerate(line.cells):
        if "\n" in cell and separator in cell:
            *middle, last = (len(tight.findall(part)) for part in cell.split("\n")[1:])
            if last == index and all(count == width - 1 for count in middle) and (middle or last):
                return True
    return False
