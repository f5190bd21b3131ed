"""Interpret ratings and dates whose meaning depends on the rest of their row or column."""

import re

from sitegen.errors import Choice, Question, Report
from sitegen.sources.dates import parse_day, possible_days, shows_day_first
from sitegen.sources.names import after_film
from sitegen.sources.ratings import STARS, is_rating

Fields = dict[str, str]

_STARS = re.compile(r"(\d+)(?:[.,]\d+)? ?stars?", re.I)
_ZERO = re.compile(r"0+(?:[.,]0+)?(?: ?/ ?\d+| ?%)?")
_DATES = ("date", "watched")


def settle_numbers(rows: list[Fields]) -> None:
    """Decide whether a table's numbers are ratings or positive/negative labels, and edit its rows.

    Ratings that are all -1, 0 or 1 become labels, if one is -1. Labels with any other numbers
    become ratings, or are dropped if the table already has ratings.
    """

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


def is_zero(rating: str) -> bool:
    """Whether a rating is the number 0, which many programs write for "not rated"."""
    return bool(_ZERO.fullmatch(rating))


def rate_by_title(rows: list[Fields]) -> None:
    """If a row has no rating, take one from its title, as in "Dune (1984) ★★★"."""
    for row in rows:
        rest = after_film(row["title"]) if "title" in row and "rating" not in row else ""
        if rest and not rest.replace(".", "").isdigit() and is_rating(rest):
            row["rating"] = rest


def settle_dates(rows: list[Fields], day_first: bool | None, file: str, report: Report) -> None:
    """Rewrite unclear dates such as 01/02/2024 as year-month-day, if their order is known.

    The order comes from `day_first`, or else from a clear date such as 20/12/2022 in another row.
    """
    dates = [(row, field) for row in rows for field in _DATES if field in row]
    unclear = [(row, field) for row, field in dates if len(possible_days(row[field])) > 1]
    if unclear and day_first is None:
        day_first = shows_day_first(row[field] for row, field in dates)
    if unclear and day_first is None:
        row, field = unclear[0]
        cause = f"a date such as {row[field]} could be either of two days, so it stays as written"
        fix = "Write it like 2024-03-15, or give sitegen import --day-first or --month-first"
        options = "--day-first", "--month-first"
        days = zip(possible_days(row[field]), options, strict=True)
        choices = tuple(Choice(f"{day.day} {day:%B %Y}", option) for day, option in days)
        report.notes.append(Question(file, cause, fix, choices=choices, is_required=False))
        return
    for row, field in unclear:
        row[field] = str(parse_day(row[field], day_first))
