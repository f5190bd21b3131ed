"""The reviews in a file of any format, as named fields that are still text."""

import gzip
import io
import re
import zlib
from collections.abc import Mapping
from typing import NamedTuple

from sitegen.errors import Problem, Report, SiteError
from sitegen.sources import columns
from sitegen.sources.files import decode, suffix
from sitegen.sources.front_matter import parse_document
from sitegen.sources.json_tables import read_json
from sitegen.sources.limits import FILE_BYTES, check_size
from sitegen.sources.mapping import choose_columns, settle_numbers, warn_of_rating
from sitegen.sources.names import find_year, fold, split_year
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
_UNPUBLISHED = {"draft", "private", "hidden", "pending", "trash"}  # as Pelican and WordPress say
_ASIDES = {"note", "notes"}
_LABELLED_LINE = re.compile(r"^\W*(\w[\w ]*)\**:[:* ]*(.+)", re.M)


class Entry(NamedTuple):
    file: str
    line: int | None  # of a row, or of a document's rating
    fields: dict[str, str]  # by the keys of columns._NAMES; blank ones are absent

    def is_set(self, field: str) -> bool:
        """Anything but a clear no is a yes: a doubtful draft or spoiler stays hidden."""
        return field in self.fields and not _NO.fullmatch(self.fields[field])

    @property
    def is_draft(self) -> bool:
        return (
            self.is_set("draft")
            or self.is_set("private")
            or self.fields.get("status", "").lower() in _UNPUBLISHED
            or ("published" in self.fields and not self.is_set("published"))
        )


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

    def check_one_movie(self, fix: str) -> None:
        if len(self.entries) < 2 or self.may_hold_headlines:
            return
        rows = [entry.fields for entry in self.entries if "movie" in entry.fields]
        named = [(*split_year(row["movie"]), row.get("year", "")) for row in rows]
        years = {year or find_year(written) for _, year, written in named} - {None}
        if len(years) > 1 or len({fold(title) for title, *_ in named}) > 1:
            cause = f"the column '{self.columns['movie']}' names several movies, by title or year"
            raise SiteError(Problem(self.file, cause, fix))


def is_readable(name: str) -> bool:
    kind = suffix(name.lower().removesuffix(".gz"))
    return (kind in TABLES or suffix(name) in DOCUMENTS) and not name.lower().startswith("readme.")


def is_document(name: str) -> bool:
    return suffix(name) in DOCUMENTS


def read_batches(data: bytes, file: str, chosen: Mapping[str, str], report: Report) -> list[Batch]:
    """`chosen` holds the columns that the user named, by field. An empty name means none."""
    if is_document(file):
        text = decode(data, file)
        header = text[:1000].partition("\n")[0].split("\t")  # Excel saves tables as .txt too
        if len(header) == 1 or "text" not in columns.candidates(header, chosen):
            return [read_document(text, file, chosen, report)]
    fields = {columns.normal(name): field for field, name in chosen.items() if name}
    tables = read_tables(data, file, lambda n: fields.get(columns.normal(n)) or columns.field_of(n))
    return [_batch(table, chosen, report) for table in _of_reviews(tables, chosen, report)]


def read_tables(data: bytes, file: str, field_of: FieldOf) -> list[Table]:
    read = TABLES.get(suffix(file.lower().removesuffix(".gz")))
    if not read:
        fix = f"Save it as one of {', '.join(sorted({*TABLES, *DOCUMENTS}))}"
        raise SiteError(Problem(file, "is not in a format that we read", fix))
    return read(_gunzip(data, file) if suffix(file) == ".gz" else data, file, field_of)


def read_document(text: str, file: str, chosen: Mapping[str, str], report: Report) -> Batch:
    values, lines, body = parse_document(text, file)
    filled = [key for key, value in values.items() if value.strip()]
    keys = {field: names[0] for field, names in columns.candidates(filled, chosen).items()}
    rating = keys.get("rating") or keys.get("label", "")
    if not rating and "rating" not in chosen:
        typed = values or dict(_LABELLED_LINE.findall("\n".join(body[:300].split("\n")[:4])))
        fix = "Write it as rating: 8/10, between two lines of --- at the top of the file"
        warn_of_rating(typed, file, fix, report)
    entry = Entry(file, lines.get(rating), fields_of(values, keys) | {"text": body})
    return Batch(file, keys, [], columns.declared_scale(rating, ()), [entry])


def fields_of(cells: Mapping[str, str], names: Mapping[str, str]) -> dict[str, str]:
    fields = {field: cells.get(name, "").strip() for field, name in names.items()}
    return {
        field: value
        for field, value in fields.items()
        if value and (field == "movie" or not _BLANK.fullmatch(value))  # "???" is a title
    }


def _of_reviews(sheets: list[Table], chosen: Mapping[str, str], report: Report) -> list[Table]:
    """Those with a text column. Beside a sheet of reviews, one of notes may well be private."""
    reviews: list[Table] = []
    notes: list[Table] = []
    for sheet in sheets:
        if texts := columns.candidates(sheet.columns, chosen).get("text"):
            (notes if columns.normal(texts[0]) in _ASIDES else reviews).append(sheet)
    for sheet in notes if reviews else ():
        fix = "If they are reviews, name their column Review"
        report.warnings.append(Problem(sheet.file, "skipped: it holds only notes", fix))
    return reviews or notes or sheets[:1]


def _batch(table: Table, chosen: Mapping[str, str], report: Report) -> Batch:
    names = choose_columns(table, chosen)
    if not {"rating", "label"} & {*names, *chosen}:
        fix = "Name its column Rating, or give sitegen import --rating-column NAME"
        first = {name: cell for row in table.rows[20::-1] for name, cell in row.cells.items()}
        warn_of_rating(first, table.file, fix, report)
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
