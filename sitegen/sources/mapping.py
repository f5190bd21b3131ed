"""What only a whole table can settle: which column is which, and what its numbers mean."""

import re
from collections.abc import Mapping

from sitegen.errors import Problem, Report, SiteError
from sitegen.sources.columns import candidates, field_of, normal
from sitegen.sources.ratings import STARS, is_rating
from sitegen.sources.tables import Table

_MUST_BE_CLEAR = ("text", "rating", "label", "movie")
_STARS = re.compile(r"(\d+)(?:[.,]\d+)? ?stars?", re.I)
_LIKE_RATING = re.compile("rai?t+ing|score|stars|sterne|grade|wertung", re.I)


class NoTextError(SiteError):
    """A table that holds something other than reviews."""


def choose_columns(table: Table, chosen: Mapping[str, str]) -> dict[str, str]:
    """The column for each field."""
    chosen = {**_french_rating(table), **chosen}
    found = candidates(table.columns, chosen)
    # An empty column gives way to the next likeliest, but an empty review never to private notes.
    filled = {name for row in table.rows for name in row.cells}
    filled -= {name for name in filled if field_of(name) == "text"} - {*found.get("text", ())}
    found |= candidates([name for name in table.columns if name in filled], chosen)
    listing = ", ".join(f"'{name:.40}'" for name in table.columns[:30] if name.strip())

    def problem(cause: str, field: str) -> Problem:
        fix = f"Name it in the header row, or give sitegen import --{field}-column NAME"
        return Problem(table.file, cause, fix, table.line)

    problems = [
        problem(f"there is no column '{name}' among {listing}", field)
        for field, name in chosen.items()
        if name and field not in found
    ]
    if "text" not in found and not problems:
        raise NoTextError(problem(f"no column is named as the review's text: {listing}", "text"))
    for field in _MUST_BE_CLEAR:
        rivals = found.get(field, [])
        if len({tuple(row.cells.get(name) for row in table.rows) for name in rivals}) > 1:
            either = " or ".join(f"'{name.strip()}'" for name in rivals)
            problems.append(problem(f"the {field} could be in {either}", field))
    if problems:
        raise SiteError(*problems)

    names = {field: best[0] for field, best in found.items()}
    if name := names.pop("name", None):
        is_letterboxd = "letterboxduri" in map(normal, table.columns)
        is_movie = is_letterboxd or ("movie" not in names and names.keys() & {"year", "author"})
        field = "movie" if is_movie else "author"
        if field not in chosen:
            names.setdefault(field, name)
    return names


def _french_rating(table: Table) -> dict[str, str]:
    """A column named "Note" holds ratings if most of its cells do, and no other is named so."""
    for name in table.columns:
        if normal(name) == "note" and "rating" not in map(field_of, table.columns):
            cells = [row.cells[name] for row in table.rows[:50] if name in row.cells]
            if sum(map(is_rating, cells)) > len(cells) / 2:
                return {"rating": name}
    return {}


def warn_of_rating(unread: Mapping[str, str], file: str, fix: str, report: Report) -> None:
    """For a file that gave no rating, yet may have one under a name that we do not know."""
    if names := [n for n, value in unread.items() if _LIKE_RATING.search(n) and is_rating(value)]:
        either = " or ".join(f"'{name:.40}: {unread[name]:.20}'" for name in names[:5])
        report.warnings.append(Problem(file, f"{either} looks like a rating but is not read", fix))


def settle_numbers(rows: list[dict[str, str]]) -> None:
    """Rewrite the values whose meaning depends on the rest of their column."""

    def numbers(field: str) -> set[str]:
        values = (row[field].removeprefix("+").removesuffix(".0") for row in rows if field in row)
        return {value.replace("−", "-") for value in values if re.fullmatch(r"[-−]?[\d.,]+", value)}

    ratings, labels = numbers("rating"), numbers("label")
    is_rated = any("rating" in row for row in rows)
    stars = [(row, match) for row in rows if (match := _STARS.fullmatch(row.get("rating", "")))]
    if any(len(match[1]) > 1 or int(match[1]) > STARS for _, match in stars):
        for row, match in stars:  # beside "8 stars", "3 stars" is not out of five
            row["rating"] = match[0].lower().rstrip("star ")
    for row in rows:
        if not labels <= {"-1", "0", "1"} and "label" in row:
            points = row.pop("label")
            if not is_rated:  # beside ratings, they are on some other scale
                row["rating"] = points
        if "-1" in ratings and ratings <= {"-1", "0", "1"} and "rating" in row:
            row.setdefault("label", row.pop("rating"))
        if "-1" in labels | ratings and row.get("label") in ("0", "0.0"):
            row["label"] = "mixed"
