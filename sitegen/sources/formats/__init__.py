"""One reader for each file format. A reader turns bytes into tables of text."""

import gzip
import io
import zlib
from collections.abc import Callable
from functools import partial

from sitegen.errors import Problem, Report, SiteError
from sitegen.sources.files import suffix
from sitegen.sources.formats import ods, xls, xlsx
from sitegen.sources.formats.delimited import read_delimited
from sitegen.sources.formats.feed import read_feed
from sitegen.sources.formats.json_records import read_json
from sitegen.sources.formats.table import FieldOf, InputFile, Table
from sitegen.sources.formats.workbook import read_workbook
from sitegen.sources.limits import check_unpacked, most_unpacked

POSTS = (".md", ".markdown", ".txt", ".html", ".htm")
FEEDS = (".xml", ".rss", ".atom")
TABLES: dict[str, Callable[[InputFile, FieldOf], list[Table]]] = {
    **dict.fromkeys((".csv", ".tsv", ".txt"), read_delimited),
    **dict.fromkeys((".json", ".jsonl", ".ndjson"), read_json),
    **dict.fromkeys(FEEDS, read_feed),
    **dict.fromkeys((".xlsx", ".xlsm"), partial(read_workbook, xlsx.read_sheets)),
    ".xls": partial(read_workbook, xls.read_sheets),
    ".ods": partial(read_workbook, ods.read_sheets),
}


def is_readable(name: str) -> bool:
    """Whether a file has the extension of a post or a table, and is not a README."""
    name = name.lower()
    is_known = is_post(name) or suffix(name.removesuffix(".gz")) in TABLES
    return is_known and not name.startswith("readme.")


def is_post(name: str) -> bool:
    return suffix(name) in POSTS


def read_tables(data: bytes, file: str, field_of: FieldOf) -> list[Table]:
    """Return the tables in a file of any format, without hidden sheets and rows.

    The extension of `file` gives the format. `field_of` says what a column's name means, such as
    "text" or "rating". It is used to find the header row, and the reviews within JSON.
    """
    report = Report()
    tables = read_all_tables(InputFile(file, data, report), field_of)
    report.check()
    return [
        table._replace(rows=[row for row in table.rows if not row.hidden])
        for table in tables
        if not table.hidden
    ]


def read_all_tables(file: InputFile, field_of: FieldOf) -> list[Table]:
    """Return the tables in a file of any format, including its hidden sheets and rows."""
    read = TABLES.get(suffix(file.name.lower().removesuffix(".gz")))
    if not read:
        fix = f"Save it as one of {', '.join(sorted({*TABLES, *POSTS}))}"
        raise SiteError(Problem(file.name, "is not in a format that we read", fix))
    return read(_gunzip(file) if suffix(file.name) == ".gz" else file, field_of)


def _gunzip(file: InputFile) -> InputFile:
    limit = most_unpacked(len(file.data))
    try:
        unpacked = gzip.GzipFile(fileobj=io.BytesIO(file.data)).read(limit + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise SiteError(Problem(file.name, f"is damaged ({error})", "Download it again")) from None
    check_unpacked(len(file.data), len(unpacked), file.name)
    return file._replace(data=unpacked)
