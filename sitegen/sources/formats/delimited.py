"""Read CSV, TSV and other text with a separator between cells."""

import csv
import re
from itertools import islice
from typing import Any

from sitegen.errors import Kind, Problem, SiteError
from sitegen.sources.formats.table import (
    PREAMBLE,
    FieldOf,
    InputFile,
    Line,
    Table,
    header_index,
    table_of_lines,
)
from sitegen.sources.limits import FILE_BYTES, check_rows

_SEPARATORS = "\t,;|"
_UNUSUAL_SEPARATORS = "$^~¦§#@:"
_LINE = re.compile(r".*+\n|.+")
_CELL = re.compile(rf' *+"[^"]*+"?|[^{_SEPARATORS}]++')
_QUOTE_FIX = 'Close the quote, and write a quote within a cell as ""'


def read_delimited(file: InputFile, field_of: FieldOf) -> list[Table]:
    text = file.text()
    top = [line[0][:10_000] for line in islice(_LINE.finditer(text), PREAMBLE)]
    if not top:
        return []
    start = header_index([_CELL.findall(line) for line in top], field_of)
    separator = _separator(top[start], field_of)
    lines = _split(text, start, separator, file.name)
    width = len(lines[0].cells)
    lines = _without_long_rows(lines, separator, file)
    for line in lines:
        if _swallows_rows(line, separator, width):
            cause = "a quoted cell in this row runs on over what look like other rows"
            file.report.warnings.append(Problem(file.name, cause, _QUOTE_FIX, line.number))
    return [table_of_lines(file.name, lines)]


def _separator(header: str, field_of: FieldOf) -> str:
    """Find the character that separates the names in a header row, such as a comma or a tab."""
    unquoted = re.sub('"[^"]*"', "", header)
    usual = max(_SEPARATORS, key=unquoted.count)
    for unusual in () if usual in unquoted else _UNUSUAL_SEPARATORS:
        names = list(map(str.strip, unquoted.split(unusual)))
        if len(names) > 1 and all(names) and any(map(field_of, names)):
            return unusual
    return usual


def _without_long_rows(lines: list[Line], separator: str, file: InputFile) -> list[Line]:
    """Report and drop rows with more cells than the header. Raise SiteError if half or more do."""
    width = len(lines[0].cells)
    fix = f"Put double quotes around a cell that holds {separator!r}"
    kept, problems = [], []
    for line in lines:
        if any(map(str.strip, line.cells[width:])):
            cause = f"this row has {len(line.cells)} cells, and the header {width}"
            problems.append(Problem(file.name, cause, fix, line.number, Kind.LEFT_OUT))
        else:
            kept.append(line)
    if len(problems) >= max(1, len(kept) - 1):
        raise SiteError(*problems)
    file.report.errors += problems
    return kept


def _split(text: str, start: int, separator: str, file: str) -> list[Line]:
    """Split the text into rows, trying each way of writing a quote within a cell.

    Spreadsheets double the quote, database dumps escape it, and most TSV files leave it alone.
    """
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
        lines: list[Line] = []
        number = start + 1
        try:
            for cells in reader:
                if any(cells) or not lines:
                    check_rows(len(lines), file)
                    lines.append(Line(number, cells))
                number = start + reader.line_num + 1
        except csv.Error:
            continue
        width = len(lines[0].cells)
        if separator != "\t" or not any(_swallows_rows(line, "\t", width) for line in lines):
            return lines
    cause = "a quoted cell in this row does not end properly"
    raise SiteError(Problem(file, cause, _QUOTE_FIX, number))


def _swallows_rows(line: Line, separator: str, width: int) -> bool:
    """Whether a cell with an unclosed quote seems to contain the rows that follow it.

    Only separators with no space after them are counted, since prose has a space after a comma.
    """
    tight = re.compile(rf"{re.escape(separator)}(?! |\d{{3}}\b)")
    for index, cell in enumerate(line.cells):
        if "\n" in cell and separator in cell:
            *middle, last = (len(tight.findall(part)) for part in cell.split("\n")[1:])
            if last == index and all(count == width - 1 for count in middle) and (middle or last):
                return True
    return False
