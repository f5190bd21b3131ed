"""Rating scales, so that an average rating can be shown in the scale that the reviewers used.

A scale is a string such as "/5", "/10" or "%". The constant `LETTERS` stands for letter grades.
"""

from collections import Counter
from collections.abc import Iterable

LETTERS = "letters"
PERCENT = "%"
OUT_OF_TEN = "/10"
# The share of the whole scale that each grade stands for, from the best to the worst.
GRADES = {
    "A+": 1.0, "A": 0.95, "A-": 0.9, "B+": 0.8, "B": 0.7, "B-": 0.65, "C+": 0.55, "C": 0.5,
    "C-": 0.4, "D+": 0.3, "D": 0.25, "D-": 0.15, "E": 0.1, "F+": 0.05, "F": 0.0, "F-": 0.0,
}  # fmt: skip


def scale_of(rating: str) -> str:
    """Return the scale that a rating is written in: "/5" for "3.5/5"."""
    if rating in GRADES:
        return LETTERS
    return PERCENT if rating.endswith(PERCENT) else "/" + rating.rpartition("/")[2]


def usual_scale(scales: Iterable[str]) -> str:
    """Return the scale that more than half of the ratings use, or "/10" if there is none."""
    counts = Counter(scales)
    return next((one for one, n in counts.items() if 2 * n > counts.total()), OUT_OF_TEN)


def top_of(scale: str) -> float:
    """Return the highest rating of a scale: 5 for "/5". For letter grades, return 10."""
    return {LETTERS: 10, PERCENT: 100}.get(scale) or float(scale[1:])


def in_scale(share: float, scale: str) -> str:
    """Write a number from 0 to 1 as a rating: "3.7/5", "74%" or the nearest letter grade."""
    if scale == LETTERS:
        return min(GRADES, key=lambda grade: abs(GRADES[grade] - share))
    if scale == PERCENT:
        return f"{share:.0%}"
    top = top_of(scale)
    return f"{share * top:.{0 if top >= 100 else 1}f}{scale}"
