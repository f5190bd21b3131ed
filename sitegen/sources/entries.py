"""The reviews in a file of any format, as named fields that are still text."""

import gzip
import io
import re
import zlib
from collections.abc import Mapping
from typing import NamedTuple

from sitegen.errors import Problem, SiteError
from sitegen.sources import columns
from sitegen.sources.files import decode, suffix
from sitegen.sources.front_matter import parse_document
from sitegen.sources.json_tables import read_json
from sitegen.sources.limits import FILE_BYTES, check_size
from sitegen.sources.mapping import choose_columns, settle_numbers
from sitegen.sources.names import fold, split_year
from sitegen.sources.tables import FieldOf, Table, read_csv, read_xlsx

DOCUMENTS = (".md", ".markdown", ".txt")
TABLES = {
    ".csv": read_csv,
    ".tsv": read_csv,
    ".txt": read_csv,
    ".xlsx": read_xlsx,
    ".json": read_json,
    ".jsonl": read_json,
    ".ndjson": read_json,
}
_BLANK = re.compile(
    r"|#?n/?a|(?-i:nan|NaN)|null|none|~|\\n|[-–—?]+|unrated|not rated|no rating|nr", re.I
)
_NO = re.compile(r"|no?|f(alse)?|0(\.0)?|off|nein|non|falsch|faux|falso", re.I)


class Entry(NamedTuple):
    file: str
    line: int | None  # of a row, or of a document's rating
    fields: dict[str, str]  # by the keys of columns._NAMES; blank ones are absent

    def is_set(self, field: str) -> bool:
        """Anything but a clear no is a yes: a doubtful draft or spoiler stays hidden."""
        return field in self.fields and not _NO.fullmatch(self.fields[field])

    @property
    def is_draft(self) -> bool:
        return self.is_set("draft") or ("published" in self.fields and not self.is_set("published"))


class Batch(NamedTuple):
    """The entries of one document, table or sheet."""

    file: str
    columns: dict[str, str]  # by field
    unused: list[str]
    scale: float | None  # as the file itself declares it
    entries: list[Entry]

    @property
    def may_hold_headlines(self) -> bool:
        """Whether the column taken for the movie could as well hold each review's own title."""
        is_vague = columns.normal(self.columns.get("movie", "")) in ("title", "name")
        return is_vague and "year" not in self.columns

    def has_several_movies(self) -> bool:
        named = (entry.fields["movie"] for entry in self.entries if "movie" in entry.fields)
        return not self.may_hold_headlines and len({fold(split_year(n)[0]) for n in named}) > 1


def is_readable(name: str) -> bool:
    kind = suffix(name.lower().removesuffix(".gz"))
    return (kind in TABLES or suffix(name) in DOCUMENTS) and not name.lower().startswith("readme.")


def is_document(name: str) -> bool:
    return suffix(name) in DOCUMENTS


def read_batches(data: bytes, file: str, chosen: Mapping[str, str]) -> list[Batch]:
    """`chosen` holds the columns that the user named, by field. An empty name means none."""
    if is_document(file):
        text = decode(data, file)
        header = text[:1000].partition("\n")[0].split("\t")  # Excel saves tables as .txt too
        if len(header) == 1 or "text" not in columns.candidates(header, chosen):
            return [read_document(text, file, chosen)]
    fields = {columns.normal(name): field for field, name in chosen.items() if name}
    tables = read_tables(data, file, lambda n: fields.get(columns.normal(n)) or columns.field_of(n))
    with_text = [table for table in tables if "text" in columns.candidates(table.columns, chosen)]
    return [_batch(table, chosen) for table in with_text or tables[:1]]


def read_tables(data: bytes, file: str, field_of: FieldOf) -> list[Table]:
    read = TABLES.get(suffix(file.lower().removesuffix(".gz")))
    if not read:
        fix = f"Save it as one of {', '.join(sorted({*TABLES, *DOCUMENTS}))}"
        raise SiteError(Problem(file, "is not in a format that we read", fix))
    return read(_gunzip(data, file) if suffix(file) == ".gz" else data, file, field_of)


def read_document(text: str, file: str, chosen: Mapping[str, str]) -> Batch:
    values, lines, body = parse_document(text, file)
    filled = [key for key, value in values.items() if value.strip()]
    keys = {field: names[0] for field, names in columns.candidates(filled, chosen).items()}
    rating = keys.get("rating") or keys.get("label", "")
    entry = Entry(file, lines.get(rating), fields_of(values, keys) | {"text": body})
    return Batch(file, keys, [], columns.declared_scale(rating, ()), [entry])


def fields_of(cells: Mapping[str, str], names: Mapping[str, str]) -> dict[str, str]:
    fields = {field: cells.get(name, "").strip() for field, name in names.items()}
    return {
        field: value
        for field, value in fields.items()
        if value and (field == "movie" or not _BLANK.fullmatch(value))  # "???" is a title
    }


def _batch(table: Table, chosen: Mapping[str, str]) -> Batch:
    names = choose_columns(table, chosen)
    entries = [Entry(row.file, row.line, fields_of(row.cells, names)) for row in table.rows]
    for entry in entries:
        if "text" in entry.fields:  # nobody wraps lines within a cell
            entry.fields["text"] = entry.fields["text"].replace("\n", "\n\n")
    scale = columns.declared_scale(names.get("rating", ""), table.columns)
    settle_numbers([entry.fields for entry in entries])
    unused = [name for name in table.columns if name.strip() and name not in names.values()]
    return Batch(table.file, names, unused, scale, entries)


def _gunzip(data: bytes, file: str) -> bytes:
    try:
        unpacked = gzip.GzipFile(fileobj=io.BytesIO(data)).read(FILE_BYTES + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise SiteError(Problem(file, f"is damaged ({error})", "Download it again")) from None
    check_size(len(unpacked), file)
    return unpacked
