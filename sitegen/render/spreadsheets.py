"""Write CSV that a spreadsheet opens safely, without running any text as a formula."""

import csv
import io
from collections.abc import Iterable, Sequence

LONGEST_CELL = 32_767  # UTF-16 units. Excel spills a longer one into rows of its own.
_OPENS_FORMULA = tuple("=+-@＝＋－＠")

Cell = str | int | float | None


def csv_lines(rows: Iterable[Sequence[Cell]]) -> bytes:
    lines = io.StringIO()
    csv.writer(lines).writerows(
        [_as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    return lines.getvalue().encode(errors="replace")


def _as_text(cell: str) -> str:
    """Escape a cell that a spreadsheet would run as a formula, and cut one that is too long."""
    if cell.lstrip().startswith(_OPENS_FORMULA):
        cell = f"'{cell}"
    if len(cell) > LONGEST_CELL // 2 and len(units := cell.encode("utf-16-le")) > 2 * LONGEST_CELL:
        return units[: 2 * (LONGEST_CELL - 1)].decode("utf-16-le", "ignore") + "…"
    return cell
