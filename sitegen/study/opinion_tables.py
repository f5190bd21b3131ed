"""Read a user's table of labelled opinions, which has the columns text, aspect and polarity."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from sitegen.errors import Problem, Report, SiteError
from sitegen.model import Aspect, Polarity, polarity_of
from sitegen.sources import columns, plain_text, read_file, read_tables
from sitegen.sources.formats.table import Row, Table
from sitegen.sources.ratings import parse_label
from sitegen.support.slugs import fold

LabelledOpinions = dict[str, dict[str, Polarity]]  # the polarity by text, and then by aspect
_VOTES = {"positive": 1, "negative": -1, "mixed": 0}
_NO_SIDE = ("conflict", "none")  # as SemEval's datasets write it


def opinion_tables(root: Path, path: str) -> list[Table]:
    """Return a file's tables that have a column called "aspect", or [] if it cannot be read."""
    with suppress(SiteError):  # It is then read as a dataset of reviews, which reports any fault.
        tables = read_tables(read_file(root, path), path, _field_of)
        return [table for table in tables if "aspect" in map(_field_of, table.columns)]
    return []


def read_opinions(
    tables: Sequence[Table], aspects: Sequence[Aspect], report: Report
) -> LabelledOpinions:
    """Read tables of labelled opinions, and return each text's polarity on each aspect.

    If several rows have the same text and aspect, the majority wins, and a tie is neutral.
    A row with only a text says that the text has no opinion. In a table that has -1, 0 is neutral.
    """
    ids = {fold(aspect.label): aspect.id for aspect in aspects}
    ids |= {fold(aspect.id): aspect.id for aspect in aspects}
    votes: dict[str, dict[str, int]] = {}
    problems: dict[str, Problem] = {}  # by cause, so that a repeated mistake is reported once
    for table in tables:
        names = _column_names(table)
        cells = [[row.cells.get(name, "") for name in names] for row in table.rows]
        has_minus_one = any(polarity.startswith(("-1", "−1")) for _, _, polarity in cells)
        for row, (text, aspect, written) in zip(table.rows, cells, strict=True):
            polarity = "neutral" if has_minus_one and written in ("0", "0.0") else written
            if not (text or aspect or polarity):
                continue
            if problem := _problem_in(row, text, aspect, polarity, ids):
                problems.setdefault(problem.cause, problem)
                continue
            by_aspect = votes.setdefault(plain_text(text), {})
            if id := ids.get(fold(aspect)):
                by_aspect[id] = by_aspect.get(id, 0) + _VOTES[parse_label(polarity) or "mixed"]
    report.errors += problems.values()
    if not problems and not any(vote for text in votes.values() for vote in text.values()):
        cause, fix = "has no positive or negative opinion", "Add a row for each opinion"
        report.errors.append(Problem(tables[0].file, cause, fix))
    return {text: {id: polarity_of(n) for id, n in sums.items()} for text, sums in votes.items()}


def _field_of(column: str) -> str | None:
    return "aspect" if columns.normal(column) == "aspect" else columns.field_of(column)


def _column_names(table: Table) -> tuple[str, str, str]:
    """Return the table's own names for the columns of text, aspect and polarity."""
    texts, labels = (columns.columns_for(field, table.columns) for field in ("text", "label"))
    if not (texts and labels):
        cause = f"has a column 'aspect', but none for the {'polarity' if texts else 'text'}"
        fix = "Name the columns text, aspect and polarity"
        raise SiteError(Problem(table.file, cause, fix, table.line))
    return texts[0], next(name for name in table.columns if _field_of(name) == "aspect"), labels[0]


def _problem_in(
    row: Row, text: str, aspect: str, polarity: str, ids: dict[str, str]
) -> Problem | None:
    has_side = parse_label(polarity) in ("positive", "negative")
    if not text:
        cause, fix = "this row has no text", "Repeat the text in each of its rows"
    elif not aspect and has_side:
        cause, fix = "this row has a polarity but no aspect", "Give both, or neither"
    elif not aspect:
        return None
    elif fold(aspect) not in ids:
        cause = f"there is no aspect '{aspect:.40}'"
        fix = f"Choose from {', '.join(dict.fromkeys(ids.values()))}, or add it to aspects.toml"
    elif not parse_label(polarity) and polarity.lower() not in _NO_SIDE:
        cause = f"'{polarity:.40}' is not a polarity" if polarity else "this row has no polarity"
        fix = "Write positive, negative or neutral"
    else:
        return None
    return Problem(row.file, cause, fix, row.line)
