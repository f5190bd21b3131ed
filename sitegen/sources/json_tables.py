"""JSON and JSON Lines as a table, wherever in the document the reviews are."""

import json
import re
from collections.abc import Iterator
from typing import Any

from sitegen.errors import Problem, SiteError
from sitegen.sources.files import decode
from sitegen.sources.limits import COLUMNS, JSON_DEPTH
from sitegen.sources.tables import FieldOf, Row, Table

_VALUE_START = re.compile(r"[^\s,]")
_CONTAINERS = {"reviews", "results", "data", "items"}
_OF_THE_MOVIE = {"movie", "year", "director", "cast", "id"}
_AS_THE_MOVIES = {"name": "title", "id": "movie id"}

Cells = dict[str, str]


def read_json(data: bytes, file: str, field_of: FieldOf) -> list[Table]:
    rows: list[Row] = []
    try:
        for line, value in _values(decode(data, file)):
            items = _texts_as_records(value) if isinstance(value, list) else [value]
            records = _records(items, field_of, 0) or [_flatten(item, 0) for item in items]
            if len(records) == 1:
                rows.append(Row(file, line, records[0]))
            else:
                rows += [Row(f"{file} (record {n})", None, r) for n, r in enumerate(records, 1)]
    except json.JSONDecodeError as error:
        fix = "Correct it, or export it again"
        raise SiteError(Problem(file, f"not valid JSON: {error.msg}", fix, error.lineno)) from None
    except RecursionError:
        cause = f"is nested more than {JSON_DEPTH} levels deep"
        raise SiteError(Problem(file, cause, "Save the reviews as a flat list")) from None
    columns = list(dict.fromkeys(name for row in rows for name in row.cells))
    if len(columns) > COLUMNS:
        cause = f"has more than {COLUMNS:,} different keys"
        raise SiteError(Problem(file, cause, "Save the reviews as a flat list"))
    filled = [row._replace(cells={k: v for k, v in row.cells.items() if v}) for row in rows]
    return [Table(file, None, columns, filled)] if rows else []


def _values(text: str) -> Iterator[tuple[int, Any]]:
    """Each top-level value and its line. Numbers stay as they were written."""
    decoder = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=str, strict=False)
    line, counted, end = 1, 0, 0
    while start := _VALUE_START.search(text, end):
        line += text.count("\n", counted, start.start())
        counted = start.start()
        value, end = decoder.raw_decode(text, counted)
        yield line, value


def _records(node: Any, field_of: FieldOf, depth: int) -> list[Cells]:
    """The reviews within a value, each with what the objects around it say of the movie."""
    if isinstance(node, list):
        found = [_records(item, field_of, _deeper(depth)) for item in node]
        if not any(found):
            return []
        pairs = zip(node, found, strict=True)
        return [record for item, records in pairs for record in records or [_flatten(item, depth)]]
    if not isinstance(node, dict):
        return []
    nested = {key: value for key, value in node.items() if isinstance(value, list | dict)}
    own = _flatten({key: value for key, value in node.items() if key not in nested}, depth)
    movie = {_AS_THE_MOVIES.get(key.lower(), key): value for key, value in own.items()}
    movie = {key: value for key, value in movie.items() if field_of(key) in _OF_THE_MOVIE}
    has_text = "text" in map(field_of, own)
    records = []
    for key, value in nested.items():
        if not has_text or key.lower() in _CONTAINERS:
            if field_of(key) == "text" and not own and (columns := _by_column(nested, key, depth)):
                return columns
            if field_of(key) == "text" and isinstance(value, list):
                value = _texts_as_records(value)
            inner = _records(value, field_of, _deeper(depth))
            # {"Dune": [...]} has the title as a key, which --movie-column key can choose.
            around = movie if key.lower() in _CONTAINERS else {"key": key} | movie
            records += [_within(around, record, field_of) for record in inner]
    return records or ([_flatten(node, depth)] if has_text else [])


def _texts_as_records(items: list[Any]) -> list[Any]:
    return [{"review": item} if isinstance(item, str) else item for item in items]


def _within(around: Cells, record: Cells, field_of: FieldOf) -> Cells:
    """Under an object with a title, a review's own title is a headline, unless it has a year."""
    return around | record if "year" in map(field_of, record) else record | around


def _by_column(columns: dict[str, Any], text: str, depth: int) -> list[Cells]:
    """Rows from {"review": {"0": ...}, "rating": {"0": ...}}, as pandas writes by default."""
    cells = {k: v if isinstance(v, dict) else dict(enumerate(v)) for k, v in columns.items()}
    if not all(str(i).isdigit() and not isinstance(v, dict) for i, v in cells[text].items()):
        return []
    return [_flatten({name: cells[name].get(i) for name in cells}, depth) for i in cells[text]]


def _flatten(node: Any, depth: int) -> Cells:
    """An object as cells, with "outer.inner" for a nested key."""
    cells: Cells = {}
    for key, value in node.items() if isinstance(node, dict) else ():
        if isinstance(value, dict):
            cells |= {f"{key}.{k}": v for k, v in _flatten(value, _deeper(depth)).items()}
        elif isinstance(value, list):
            cells[key] = ", ".join(item for item in value if isinstance(item, str))
        else:
            cells[key] = "" if value is None else str(value).strip().replace("\r\n", "\n")
    return cells


def _deeper(depth: int) -> int:
    if depth >= JSON_DEPTH:
        raise RecursionError
    return depth + 1
