"""Read a file of any format into records: one for each post or row, with its fields as text."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import NamedTuple

from sitegen.errors import Choice, Kind, Problem, Question, Report, SiteError, skipped
from sitegen.sources import columns, mapping, privacy
from sitegen.sources.comments import split_comments
from sitegen.sources.dates import possible_days
from sitegen.sources.decoding import mend
from sitegen.sources.files import suffix
from sitegen.sources.film_or_review import keep_columns_of_review, keep_keys_of_review
from sitegen.sources.formats import FEEDS, is_post, read_all_tables
from sitegen.sources.formats.post import read_post
from sitegen.sources.formats.table import InputFile, NotReviewsError, Row, Table
from sitegen.sources.language_codes import language_code
from sitegen.sources.lists import one_review_per_row
from sitegen.sources.markup import cell_as_markdown
from sitegen.sources.personal import public_link, public_name, with_public_links, without_addresses
from sitegen.sources.ratings import is_rating, rating_words
from sitegen.sources.statuses import PublicValues, StatusValue
from sitegen.sources.values import is_zero, rate_by_title, settle_dates, settle_numbers

VIEWING = "viewing_only"  # the field that marks a viewing or a rating with no review
ORDER_IN_DAY = "order_in_day"

_UNRATED = "|".join(map(re.escape, rating_words("unrated")))
_BLANK = re.compile(rf"|#?n/?a|(?-i:nan|NaN)|null|none|~|\\n|[-–—?]+|{_UNRATED}", re.I)
_CLEANERS = {
    "author": public_name,
    "url": public_link,
    **dict.fromkeys(("text", "summary", "title"), without_addresses),
}
_LABELLED_LINE = re.compile(r"^\W*+(\w[\w ]*+)\**:[:* ]*+(.+)", re.M)
_DATE_IN_NAME = re.compile(r"(?:^|/)(\d{4}-\d\d-\d\d)(?!\d)[^/]*(?:/index\.\w+)?$")


class ReadOptions(NamedTuple):
    """The options of `sitegen import` that say how to read a file's columns and values."""

    columns: Mapping[str, str] = {}  # the user's column for each field; "" means none
    ignored: tuple[str, ...] = ()  # columns and keys to leave unread
    encoding: str | None = None
    day_first: bool | None = None
    public: tuple[StatusValue, ...] = ()  # the values that mean public
    zero_is_unrated: bool | None = None  # None if the user has not said
    diary: bool = False  # A table may have viewings alone, and no column for the text.


class Record(NamedTuple):
    """One review as its file has it: a post or a table's row, with every field still as text."""

    path: str  # of its file
    place: str  # for messages: the path, with the sheet or the item
    line: int | None  # of a row, or of a post's rating
    fields: dict[str, str]  # such as "text" and "rating"; blank ones are absent
    is_post: bool = False
    is_private: bool = False
    unknown_statuses: tuple[StatusValue, ...] = ()  # unknown values, such as "Done", that hide it

    def is_set(self, field: str) -> bool:
        """Whether a yes-or-no field, such as "spoiler", is on. An unclear value counts as yes."""
        return field in self.fields and not privacy.is_no(self.fields[field])

    @property
    def is_viewing(self) -> bool:
        """Whether this post or row is marked as a film that was watched, and has no review text."""
        return VIEWING in self.fields and self.is_set(VIEWING) and not self.fields["text"].strip()

    def problem(self, cause: str, fix: str, kind: Kind = Kind.OTHER) -> Problem:
        return Problem(self.place, cause, fix, self.line, kind)


class Batch(NamedTuple):
    """The reviews read from one post, table or sheet, and the column that held each field."""

    path: str
    place: str
    columns: dict[str, str]  # the column or key that each field is read from
    samples: mapping.Samples  # some cells of every column or key, also of those that are unread
    scale: float | None  # as the file itself declares it
    records: list[Record]

    @property
    def public(self) -> list[Record]:
        return [record for record in self.records if not record.is_private]

    @property
    def holds_posts(self) -> bool:
        """Whether these reviews are blog posts: single files, a feed's items or Ghost's export."""
        is_export = suffix(self.path) in FEEDS or self.columns.get("text") == "html"
        return is_export or any(record.is_post for record in self.records[:1])

    @property
    def unused(self) -> list[str]:
        return [name for name in self.samples if name.strip() and name not in self.columns.values()]

    def own_id(self, record: Record) -> str:
        """Return the review's id from a column such as "review_id" or "id", or else ""."""
        is_bare = columns.normal(self.columns.get("id", "")) == "id"
        return record.fields.get("review_id") or (record.fields.get("id", "") if is_bare else "")

    def held_back(self) -> "Batch":
        """Return a copy of this group of reviews, with every review marked as private."""
        records = [r._replace(is_private=True, unknown_statuses=()) for r in self.records]
        return self._replace(records=records)


def read_batches(data: bytes, path: str, options: ReadOptions, report: Report) -> list[Batch]:
    """Read the reviews in a file of any format. Private ones are marked as such, and reported."""
    file = InputFile(path, data, report, options.encoding)
    if is_post(path) and not _is_table(file, options):
        return [_post_batch(file, options)]
    chosen = {
        columns.normal(part): field
        for field, name in options.columns.items()
        for part in (name, name.rpartition(".")[2])  # JSON is searched for the "b" of "a.b".
        if part
    }

    def field_of(name: str) -> str | None:
        return chosen.get(columns.normal(name)) or columns.field_of(name)

    tables = read_all_tables(file, field_of)
    visible = [table for table in tables if not table.hidden]
    shown = _sheets_with_reviews(visible, options, report)
    batches = [_table_batch(table, path, options, report) for table in shown]
    for table in (table for table in tables if table.hidden):
        privacy.hold_back(table.file, table.hidden, report)
        with suppress(SiteError):
            batches.append(_table_batch(table, path, options, Report()).held_back())
    return batches


def read_quietly(data: bytes, path: str, options: ReadOptions) -> list[Batch]:
    """Read the reviews in a file, but report no problems. An unreadable file gives none."""
    try:
        return read_batches(data, path, options, Report())
    except SiteError:
        return []


def fields_of(cells: Mapping[str, str], names: Mapping[str, str]) -> dict[str, str]:
    """Return a row's values by field, such as "rating", without blank ones and "N/A"."""
    fields = {field: cells[name].strip() for field, name in names.items() if name in cells}
    return {
        field: mend(value)
        for field, value in fields.items()
        if value and (field in ("movie", "text") or not _BLANK.fullmatch(value))
    }


def _is_table(file: InputFile, options: ReadOptions) -> bool:
    """Whether a .txt file is a table with tabs, as Excel saves one, and not a post."""
    if suffix(file.name) != ".txt" or b"\t" not in file.data[:2000]:
        return False
    header = file._replace(report=Report()).text()[:1000].partition("\n")[0].split("\t")
    named = columns.find(options.columns.get("text", ""), header)
    return len(header) > 1 and bool(named or columns.columns_for("text", header))


def _post_batch(file: InputFile, options: ReadOptions) -> Batch:
    path, report = file.name, file.report
    values, lines, body = read_post(file.text(), path)
    if suffix(path) in (".html", ".htm"):
        if not values:
            fix = "If it is a review, give it front matter or save it as Markdown"
            raise NotReviewsError(Problem(path, "is a web page, and not a post", fix))
        body = re.sub(r"(?m)^[ \t]+", "", body)
    samples = {key: [value] for key, value in values.items()}
    values = {key: values[key] for key in _not_ignored(values, options)}
    filled = {key: value for key, value in values.items() if value.strip()}
    keys = mapping.choose_keys(filled, options.columns)
    keep_keys_of_review(keys, filled, options.columns)
    fields = fields_of(filled, keys)
    # A short review may stand in the front matter. A note there may well be private.
    is_review = "text" in options.columns or "review" in columns.normal(keys.get("text", ""))
    lead = fields["text"] if is_review and " " in fields.get("text", "") else ""
    fields["text"] = f"{lead}\n\n{mend(body)}" if lead else mend(body)
    named = _DATE_IN_NAME.search(path)
    if named and "date" not in fields and "date" not in options.columns:
        fields["date"] = named[1]
    _interpret_values([fields], keys, options, path, report)

    rating = keys.get("rating") or keys.get("label", "")
    absent = (name for name, _ in options.public if not columns.find(name, values))
    public = PublicValues([*values, *absent], options.public)
    unlisted = public.why_unlisted(values)
    values = public.applied_to(values | {"date": fields.get("date", "")})
    row = Row(path, lines.get(rating), {}, privacy.why_post_private(values, report) or unlisted)
    record = _record(path, row, fields, public.unknown_among(values), report)
    if not rating and "rating" not in options.columns and not record.is_private:
        _warn_of_unread_rating(filled, body, path, report)
    scale = columns.declared_scale(rating, ())
    return Batch(path, path, keys, samples, scale, [record._replace(is_post=True)])


def _warn_of_unread_rating(values: dict[str, str], body: str, path: str, report: Report) -> None:
    """Warn if a post seems to have a rating that was not used.

    The rating may be under an unknown front matter key, or in the first lines of the text.
    """
    typed = values or dict(_LABELLED_LINE.findall("\n".join(body[:300].split("\n")[:4])))
    known = [] if values else columns.columns_for("rating", typed)
    keys = [key for key in known if is_rating(typed[key])] + mapping.unread_rating_keys(typed)
    if keys:
        key = keys[0]
        cause = f"'{key:.40}: {typed[key]:.20}' looks like a rating but is not read"
        fix = "Write it as rating: 8/10, between two lines of --- at the top of the file"
        choices = (
            Choice(f"read '{key:.40}' as the rating", "--rating-column", key),
            Choice("leave it unread", "--ignore-column", key),
        )
        question = Question(path, cause, fix, choices=choices, is_required=False)
        report.warnings.append(question if values else Problem(path, cause, fix))


def _table_batch(table: Table, path: str, options: ReadOptions, report: Report) -> Batch:
    samples = mapping.samples_of(table)
    table = _without_ignored(table, options)
    names = mapping.choose_columns(table, options.columns, report, options.diary)
    has_text = any(names.get("text") in row.cells for row in table.rows)
    if "rating" in names and table.rows and not (has_text or options.diary):
        raise mapping.only_ratings(table)
    keep_columns_of_review(names, table, options.columns, report)
    table = one_review_per_row(table, names) if has_text else table
    rows = [fields_of(row.cells, names) for row in table.rows]
    settle_numbers(rows)
    _interpret_values(rows, names, options, table.file, report)

    # A row's status is its cells in columns such as "draft", which can make it private.
    # The text's own column may well be headed "What may we publish?".
    written = {names.get(field) for field in ("text", "author", "summary")}
    signs = [name for name in table.columns if privacy.sign_of(name) and name not in written]
    public = PublicValues(table.columns, options.public)
    statuses = [
        public.applied_to({name: row.cells[name] for name in signs if name in row.cells})
        for row in table.rows
    ]
    unticked = dict.fromkeys(privacy.required_columns(signs, statuses), "")
    unticked = public.applied_to(unticked)
    # Letterboxd's feed has a filmTitle where its export has a link.
    is_letterboxd = columns.is_letterboxd(table.columns) or "filmTitle" in table.columns
    records = []
    for row, fields, status in zip(table.rows, rows, statuses, strict=True):
        text = fields.get("text", "")
        is_blank = _BLANK.fullmatch(text) and "?" not in text  # "???" can be a whole review.
        fields["text"] = "" if is_blank else cell_as_markdown(text, is_markdown=not is_letterboxd)
        values = unticked | status
        if names.get("date") in values:  # The order of its day and month is now settled.
            values[names["date"]] = fields.get("date", "")
        if reason := (
            row.hidden or privacy.why_private(values, report) or public.why_unlisted(row.cells)
        ):
            row = row._replace(hidden=reason)
        if not row.hidden and row.cells.get("type") == "page":  # as in Ghost's export
            report.warnings.append(skipped(row.file, "it is a page, and not a post", line=row.line))
        else:
            unknown = public.unknown_among(values) if row.hidden else ()
            records.append(_record(path, row, fields, unknown, report))
    scale = columns.declared_scale(names.get("rating", ""), table.columns)
    return Batch(path, table.file, names, samples, scale, records)


def _interpret_values(
    rows: list[dict[str, str]],
    names: dict[str, str],
    options: ReadOptions,
    file: str,
    report: Report,
) -> None:
    """Bring the ratings, dates and languages of a file's rows into a standard form, in place."""
    if "rating" not in options.columns:
        rate_by_title(rows)
    is_created = columns.meanings(names.get("date", "")).get("date") is columns.Rank.LAST
    unknown_languages = []
    for row in rows:
        if options.zero_is_unrated and is_zero(row.get("rating", "")):
            del row["rating"]
        if is_created and "date" not in options.columns and possible_days(row.get("watched", "")):
            row.pop("date", None)  # A tracker creates its records long after the viewing.
        if written := row.pop("language", ""):
            if code := language_code(written):
                row["language"] = code
            else:
                unknown_languages.append(written)
    settle_dates(rows, options.day_first, file, report)
    if unknown_languages:
        cause = f"the language '{unknown_languages[0]:.40}' is not known, so it is left out"
        report.warnings.append(Problem(file, cause, "Write its ISO 639 code, such as es"))


def _record(
    path: str, row: Row, fields: dict[str, str], unknown: tuple[StatusValue, ...], report: Report
) -> Record:
    """Make a Record without comments, e-mail addresses or passwords. Report what was removed."""
    text, had_comment = split_comments(fields["text"])
    linked = with_public_links(text)
    public = fields | {"text": linked}
    for field, clean in _CLEANERS.items():
        if field in public:
            public[field] = clean(public[field])
    reason = row.hidden or privacy.why_text_private(fields["text"])
    if had_comment and not reason and not text.strip():
        reason = "all of it is a comment"
    parts = {
        "a comment within the text": had_comment,
        "an e-mail address": public["text"] != linked
        or any(public.get(field) != fields.get(field) for field in ("author", "summary", "title")),
        "a password or a token in a link": linked != text or public.get("url") != fields.get("url"),
    }
    line = row.line if row.cells else None
    if reason:
        privacy.hold_back(row.file, reason, report, line)
    elif removed := [part for part, is_found in parts.items() if is_found]:
        privacy.hold_back_part(row.file, " and ".join(removed), report, line)
    return Record(
        path, row.file, row.line, public, is_private=bool(reason), unknown_statuses=unknown
    )


def _not_ignored(names: Iterable[str], options: ReadOptions) -> list[str]:
    ignored = {name for wanted in options.ignored for name in columns.find(wanted, names)}
    return [name for name in names if name not in ignored]


def _without_ignored(table: Table, options: ReadOptions) -> Table:
    kept = dict.fromkeys(_not_ignored(table.columns, options))
    if len(kept) == len(table.columns):
        return table
    rows = [r._replace(cells={k: v for k, v in r.cells.items() if k in kept}) for r in table.rows]
    return table._replace(columns=list(kept), rows=rows)


def _sheets_with_reviews(sheets: list[Table], options: ReadOptions, report: Report) -> list[Table]:
    """Choose the sheets of a workbook to read: those with a column of reviews.

    A sheet with only a "notes" column is chosen only if no other has reviews. With --diary, a sheet
    of films with their ratings or days of watching is chosen too.
    """
    if len(sheets) < 2:
        return sheets
    reviews: list[Table] = []
    notes: list[Table] = []
    viewings: list[Table] = []
    for sheet in sheets:
        if texts := mapping.text_columns(_without_ignored(sheet, options), options.columns):
            (notes if columns.is_notes(texts[0]) else reviews).append(sheet)
        elif options.diary and mapping.may_hold_viewings(sheet, options.columns):
            viewings.append(sheet)
    for sheet in notes if reviews else ():
        fix = "If they are reviews, name their column Review"
        report.warnings.append(skipped(sheet.file, "it holds only notes", fix))
    return (reviews or notes) + viewings or sheets[:1]
