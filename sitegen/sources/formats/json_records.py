"""Read JSON and JSON Lines as a table, wherever in the document the reviews are."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from sitegen.errors import Kind, Problem, SiteError
from sitegen.sources.columns import is_wrapper
from sitegen.sources.formats.table import FieldOf, InputFile, Row, Table, table_of_records
from sitegen.sources.limits import JSON_DEPTH, check_rows
from sitegen.sources.privacy import Sign, names_private_things, sign_of

_VALUE_START = re.compile(r"[^\s,]")
_OBJECT_ON_NEW_LINE = re.compile(r"^\{", re.M)
_LINES_SUFFIX = re.compile(r"\.(?:jsonl|ndjson)(?:\.gz)?$", re.I)
_MOST_BROKEN_LINES = 100
_CONTAINERS = {"reviews", "results", "data", "items"}
_OF_THE_MOVIE = {"movie", "original_title", "year", "director", "cast", "genres", "id"}
_AS_THE_MOVIES = {"name": "title", "id": "movie id"}  # In a review, these would mean its own.

Cells = dict[str, str]


class _Found(NamedTuple):
    cells: Cells
    hidden: str = ""  # why it is held back, if it is


def read_json(file: InputFile, field_of: FieldOf) -> list[Table]:
    rows: list[Row] = []
    broken: list[Problem] = []
    try:
        for line, value in _values(file, broken):
            _note_other_pages(value, file)
            items = _as_list(value)
            records = (
                _records(items, field_of, 0)
                or _records_by_longest_key(items, field_of)
                or _records_without_text(items, field_of)
                or [_Found(flatten(item)) for item in items]
            )
            if len(records) == 1:
                rows.append(Row(file.name, line, *records[0]))
            else:
                rows += _numbered_rows(records, file.name)
            check_rows(len(rows), file.name)
    except RecursionError:
        cause = f"is nested more than {JSON_DEPTH} levels deep"
        raise SiteError(Problem(file.name, cause, "Save the reviews as a flat list")) from None
    if broken and (len(broken) >= len(rows) or not _LINES_SUFFIX.search(file.name)):
        raise SiteError(broken[0])
    file.report.errors += broken
    return [table_of_records(file.name, rows)] if rows else []


def rows_within(value: Any, file: str, field_of: FieldOf) -> list[Row]:
    """Return a row for each review in nested lists and dictionaries, such as parsed XML."""
    return _numbered_rows(_records(value, field_of, 0), file)


def flatten(node: Any, depth: int = 0) -> Cells:
    """Turn a JSON object into text cells. A nested key becomes "outer.inner"; a list is joined."""
    cells: Cells = {}
    for key, value in node.items() if isinstance(node, dict) else ():
        if isinstance(value, dict):
            cells |= {f"{key}.{k}": v for k, v in flatten(value, _deeper(depth)).items()}
        elif isinstance(value, list):
            items = (item.get("name") if isinstance(item, dict) else item for item in value)
            cells[key] = ", ".join(item for item in items if isinstance(item, str))
        else:
            cells[key] = "" if value is None else str(value).strip().replace("\r\n", "\n")
    return cells


def _numbered_rows(records: list[_Found], file: str) -> list[Row]:
    return [Row(f"{file} (record {n})", None, *found) for n, found in enumerate(records, 1)]


def _values(file: InputFile, broken: list[Problem]) -> Iterator[tuple[int, Any]]:
    """Yield each top-level value of a JSON file with its line number. Numbers are kept as text.

    A syntax error goes into `broken`, and reading resumes at the next line that opens an object.
    """
    decoder = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=str, strict=False)
    text, line, counted = file.text(), 1, 0
    start = _VALUE_START.search(text)
    while start:
        line += text.count("\n", counted, start.start())
        counted = start.start()
        try:
            value, end = decoder.raw_decode(text, counted)
        except json.JSONDecodeError as error:
            cause, fix = f"not valid JSON: {error.msg}", "Correct it, or export it again"
            at = line if _LINES_SUFFIX.search(file.name) else error.lineno
            broken.append(Problem(file.name, cause, fix, at, Kind.LEFT_OUT))
            if len(broken) > _MOST_BROKEN_LINES:
                raise SiteError(broken[0]) from None
            start = _OBJECT_ON_NEW_LINE.search(text, counted + 1)
        else:
            yield line, value
            start = _VALUE_START.search(text, end)


def _note_other_pages(value: Any, file: InputFile) -> None:
    """Add a note if the file is one page of several: TMDB sends twenty reviews at a time."""
    for reply in (value, value.get("reviews")) if isinstance(value, dict) else ():
        if isinstance(reply, dict) and reply.get("total_pages") not in (None, "0", "1"):
            cause = f"is page {reply.get('page', 1)!s:.9} of {reply['total_pages']!s:.9}"
            file.report.notes.append(Problem(file.name, cause, "Save the other pages too"))


def _records(node: Any, field_of: FieldOf, depth: int) -> list[_Found]:
    """Search parsed JSON for the objects that hold a review, and turn each into a table row."""
    if isinstance(node, list):
        found = [_records(item, field_of, _deeper(depth)) for item in node]
        if not any(found):
            return []
        # An item without text is kept, so that it is reported or read as a viewing.
        pairs = zip(node, found, strict=True)
        return [one for item, some in pairs for one in some or [_Found(flatten(item, depth))]]
    if not isinstance(node, dict):
        return []
    nested = {key: value for key, value in node.items() if isinstance(value, list | dict)}
    texts = (value for key, value in node.items() if key not in nested and field_of(key) == "text")
    has_text = any(not isinstance(text, bool) for text in texts)
    within = {}  # the reviews that are found under each key
    for key, value in nested.items():
        if not has_text or key.lower() in _CONTAINERS:
            is_text = field_of(key) == "text"
            if is_text and len(nested) == len(node) and (rows := _from_columns(nested)):
                return [_Found(flatten(row, depth)) for row in rows]
            items = _texts_as_records(value) if is_text and isinstance(value, list) else value
            if inner := _records(items, field_of, _deeper(depth)):
                within[key] = inner
    if len(within) == 1 and all(_is_part(key, node[key], field_of) for key in within):
        return [_Found(flatten(node, depth))]
    own = flatten({key: value for key, value in node.items() if key not in within}, depth)
    if not within:
        return [_Found(own)] if has_text else []
    return [one for key in within for one in _inherit(own, key, within[key], field_of, depth)]


def _is_part(key: str, value: Any, field_of: FieldOf) -> bool:
    """Whether a JSON object and its parent are one review, as in {"review": {"text": ...}}."""
    if not isinstance(value, dict) or not is_wrapper(key) or key.lower() in _CONTAINERS:
        return False
    if not sign_of(f"{key}.private"):  # Flattening would make its key "private" be ignored.
        return False
    return any(isinstance(text, str) and field_of(name) == "text" for name, text in value.items())


def _inherit(
    own: Cells, key: str, records: list[_Found], field_of: FieldOf, depth: int
) -> Iterator[_Found]:
    """Copy the film's details, and keys such as "draft", from a JSON object to its reviews."""
    movie = {_AS_THE_MOVIES.get(name.lower(), name): value for name, value in own.items()}
    movie = {name: value for name, value in movie.items() if field_of(name) in _OF_THE_MOVIE}
    if key.lower() not in _CONTAINERS:  # {"Dune": [...]}, which --movie-column key can choose
        movie = {"key": key} | movie
    signs = {
        "parent." * depth + name: value
        for name, value in own.items()
        if sign_of(name) not in (None, Sign.DATE)
    }
    hidden = f"it is listed under '{key}'" if names_private_things(key) else ""
    for record in records:
        # Under an object with a title, a review's own title is a headline, unless it has a year.
        has_year = "year" in map(field_of, record.cells)
        cells = movie | record.cells if has_year else record.cells | movie
        yield _Found(cells | signs, record.hidden or hidden)


def _texts_as_records(items: list[Any]) -> list[Any]:
    return [{"review": item} if isinstance(item, str) else item for item in items]


def _as_list(value: Any) -> list[Any]:
    """Return parsed JSON as a list of rows, even if it was saved by column, as pandas does."""
    if isinstance(value, list):
        return _texts_as_records(value)
    if not isinstance(value, dict):
        return [value]
    if value and all(key.isdigit() and isinstance(text, str) for key, text in value.items()):
        return _texts_as_records(list(value.values()))
    names, rows = value.get("columns"), value.get("data")
    if isinstance(names, list) and isinstance(rows, list) and {*map(type, rows)} == {list}:
        return [dict(zip(map(str, names), row, strict=False)) for row in rows]
    is_by_column = all(isinstance(column, dict) for column in value.values())
    return (is_by_column and _from_columns(value)) or [value]


def _from_columns(columns: dict[str, Any]) -> list[dict[str, Any]]:
    """Turn {"review": {"0": ...}, "rating": {"0": ...}} into rows. Return none for other shapes."""
    rows: dict[str, dict[str, Any]] = {}
    for name, column in columns.items():
        for index, cell in column.items() if isinstance(column, dict) else enumerate(column):
            if not str(index).isdigit() or isinstance(cell, dict):
                return []
            rows.setdefault(str(index), {})[name] = cell
    return list(rows.values())


def _records_by_longest_key(items: list[Any], field_of: FieldOf) -> list[_Found]:
    """Find reviews in JSON with unknown keys. The key with the most text is read as the review."""
    lengths: Counter[str] = Counter()
    waiting = list(items) if len(items) == 1 else []
    while waiting:
        node = waiting.pop()
        waiting += node if isinstance(node, list) else ()
        for key, value in node.items() if isinstance(node, dict) else ():
            if not isinstance(value, str):
                waiting.append(value)
            elif " " in value and not field_of(key):
                lengths[key] += len(value)
    if not lengths:
        return []
    [(longest, _)] = lengths.most_common(1)
    records = _records(items, lambda key: "text" if key == longest else field_of(key), 0)
    return records if len(records) > 1 else []


def _records_without_text(items: list[Any], field_of: FieldOf) -> list[_Found]:
    """Find the objects in JSON that have a film's rating or viewing date, but no review text."""

    def as_text(key: str) -> str | None:
        return "text" if (field := field_of(key)) in ("rating", "watched") else field

    records = _records(items, as_text, 0) if len(items) == 1 else []
    return records if len(records) > 1 else []


def _deeper(depth: int) -> int:
    if depth >= JSON_DEPTH:
        raise RecursionError
    return depth + 1
