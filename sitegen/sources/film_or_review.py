"""Decide whether a title, a summary or a language describes the review or the film.

A film's synopsis must not become the review's headline, and its spoken language must not become
the language of the review.
"""

from collections.abc import Iterable, Mapping

from sitegen.errors import Report
from sitegen.sources import columns, mapping
from sitegen.sources.formats.table import Table

Names = dict[str, str]  # the column or key of each field

_CREDITS = {"director", "cast", "genres"}


def keep_keys_of_review(names: Names, present: Iterable[str], chosen: Mapping[str, str]) -> None:
    """Ignore a post's "summary" and "language" keys if they seem to be about the film itself.

    That is assumed if the post also lists a director, a cast or genres. `names` maps each field of
    a review to its front matter key, and is changed in place.
    """
    _add_title(names, present, chosen)
    has_credits = bool(names.keys() & _CREDITS)
    for field in ("summary", "language"):
        if has_credits and _is_vague(field, names, chosen):
            del names[field]


def keep_columns_of_review(
    names: Names, table: Table, chosen: Mapping[str, str], report: Report
) -> None:
    """Ignore a summary, title or language column that describes the film and not the review.

    One sign is that all rows about a film have the same value. `names` maps each field of a review
    to its column, and is changed in place.
    """
    _add_title(names, table.columns, chosen)
    has_credits = bool(names.keys() & _CREDITS)
    if _is_vague("summary", names, chosen):
        is_synopsis = has_credits or columns.normal(names["summary"]) in ("description", "excerpt")
        if is_synopsis or mapping.is_per_film(table, names["summary"], names, repeats=1):
            del names["summary"]
    if "title" in names and mapping.is_per_film(table, names["title"], names, repeats=1):
        del names["title"]
    is_vague = _is_vague("language", names, chosen)
    if is_vague and mapping.is_per_film(table, names["language"], names, repeats=0):
        if has_credits:
            del names["language"]
        elif question := mapping.ask_about_language(table, names["language"]):
            report.warnings.append(question)


def _add_title(names: Names, present: Iterable[str], chosen: Mapping[str, str]) -> None:
    """Add any column called "title" to `names`, because it may hold the review's headline."""
    titles = list(filter(columns.is_title, present))
    if titles and "summary" not in chosen and chosen.get("movie") != "":
        names["title"] = titles[0]


def _is_vague(field: str, names: Names, chosen: Mapping[str, str]) -> bool:
    """Whether a column's name, such as "summary", could be about either the film or the review."""
    if field not in names or field in chosen:
        return False
    return columns.meanings(names[field]).get(field) is not columns.Rank.SPECIFIC
