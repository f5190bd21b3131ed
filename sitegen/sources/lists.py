"""Read tables in which one cell lists several reviews, such as "['Good.', 'Bad.']"."""

import ast
from collections.abc import Mapping
from contextlib import suppress

from sitegen.sources.formats.table import Table
from sitegen.sources.limits import REVIEW_CHARACTERS, check_rows

_OF_ONE_REVIEW = "rating", "label", "author", "date", "summary", "review_id", "url"


def one_review_per_row(table: Table, names: Mapping[str, str]) -> Table:
    """If a table's cells hold lists of reviews, return a table with a row for each review.

    `names` gives the column of each field, such as "text" and "rating".
    """
    text = names["text"]
    cells = [row.cells[text] for row in table.rows[:20] if text in row.cells]
    if not cells or not all(_as_list(cell) is not None for cell in cells):
        return table
    of_one_review = {names[field] for field in _OF_ONE_REVIEW if field in names}
    rows = []
    for row in table.rows:
        lists = {name: _as_list(cell) for name, cell in row.cells.items()}
        texts = lists.get(text)
        if texts is None:
            rows.append(row)
            continue
        # Other lists of the same length run parallel to the texts. A single rating is the film's.
        parallel = {name: found for name in of_one_review & lists.keys() if (found := lists[name])}
        parallel = {name: found for name, found in parallel.items() if len(found) == len(texts)}
        shared = {name: cell for name, cell in row.cells.items() if name not in of_one_review}
        for index, one in enumerate(texts):
            own = {name: found[index] for name, found in parallel.items()}
            rows.append(row._replace(cells=shared | own | {text: one}))
    check_rows(len(rows), table.file)
    return table._replace(rows=rows)


def _as_list(cell: str) -> list[str] | None:
    """Return the items of a cell such as "['Good.', 'Bad.']", or None if it is not a list."""
    if cell.startswith("[") and cell.endswith("]") and len(cell) < REVIEW_CHARACTERS:
        with suppress(ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
            items = ast.literal_eval(cell)
            if isinstance(items, list) and all(isinstance(i, str | int | float) for i in items):
                return list(map(str, items))
    return None
