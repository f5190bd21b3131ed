"""Show how import has read a source, so that a wrong column is obvious."""

from collections.abc import Iterator

from sitegen.errors import Report
from sitegen.importing.changes import reviews_and_viewings
from sitegen.importing.gather import Gathered
from sitegen.importing.incoming import ImportRecord
from sitegen.site.settings import Ratings
from sitegen.sources.dates import parse_day
from sitegen.sources.ratings import is_rating
from sitegen.sources.records import Batch
from sitegen.sources.reviews import label_of, lacks_scale, to_review
from sitegen.support.plurals import counted
from sitegen.support.slugs import fold

_HEADINGS = "Movie", "Year", "Rating", "Date", "Author", "Text"
_WIDTHS = 28, 4, 17, 12, 16, 36  # the most characters under each heading
_MOST_UNUSED = 20  # columns
_NOT_LISTED = {"title", "tags"}  # These fields are read, but not always copied.


def describe_reading(gathered: Gathered, limits: Ratings) -> Iterator[str]:
    """Yield lines that show which columns import chose, a few reviews, and how many it read."""
    yield from dict.fromkeys(_columns(gathered.batches))
    public = [one for one in gathered.records if not one.record.is_private]
    written = [one for one in public if one.record.fields["text"].strip() or one.record.is_viewing]
    viewings = sum(one.record.is_viewing for one in written)
    spread = {len(written) * third // 3 for third in range(3)} if written else set()
    rows = [row for index in sorted(spread) if (row := _row(written[index], limits))]
    if rows:
        yield from _table([_HEADINGS, *rows])

    named = {(fold(one.facts.title), one.facts.year) for one in written}
    with_year = {title for title, year in named if year}
    movies = sum(bool(year) or title not in with_year for title, year in named)
    rated, dated = (sum(map(test, written)) for test in (_is_rated, _is_dated))
    held_back = sum(record.is_private for batch in gathered.batches for record in batch.records)
    yield (
        f"Read {reviews_and_viewings(len(written) - viewings, viewings)} "
        f"of {counted(movies, 'movie')}: {rated:,} rated, {dated:,} dated, {held_back:,} held back."
    )
    if gathered.left_out:
        left_out = counted(gathered.left_out, "viewing or rating", "viewings and ratings")
        yield f"Left out {left_out} with no review. Add --diary to bring in the whole diary."


def _columns(batches: list[Batch]) -> Iterator[str]:
    """Yield lines that say which column or front matter key each field was read from."""
    keys: dict[str, dict[str, None]] = {}
    for batch in (batch for batch in batches if batch.public):
        read = {field: name for field, name in batch.columns.items() if field not in _NOT_LISTED}
        if batch.records[0].is_post:
            for field, name in read.items():
                keys.setdefault(field, {})[f"'{name}'"] = None
            continue
        yield "Columns: " + ", ".join(f"{field} from '{name}'" for field, name in read.items())
        if unused := batch.unused:
            more = f" and {len(unused) - _MOST_UNUSED:,} more" if unused[_MOST_UNUSED:] else ""
            yield f"Not copied: {', '.join(unused[:_MOST_UNUSED])}{more}"
        if "rating" in read:
            bare = f", and out of {batch.scale:g} for a bare number" if batch.scale else ""
            yield f"Scale: as written in each rating{bare}"
    if keys:
        yield "Keys: " + ", ".join(f"{field} from {' or '.join(keys[field])}" for field in keys)


def _row(one: ImportRecord, limits: Ratings) -> tuple[str, ...] | None:
    review = to_review(one.record, one.facts.title, one.scale, limits, Report())
    if not review:
        return None
    rating = " ".join(filter(None, (review.rating_text, review.actual)))
    cells = one.facts.title, one.facts.year, rating, review.date, review.author, review.text[:200]
    return tuple(_cut(str(cell or "-"), width) for cell, width in zip(cells, _WIDTHS, strict=True))


def _cut(text: str, width: int) -> str:
    text = " ".join(text.split())
    return text if len(text) <= width else f"{text[: width - 1]}…"


def _table(rows: list[tuple[str, ...]]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        yield "  " + "  ".join(map(str.ljust, row, widths)).rstrip()


def _is_rated(one: ImportRecord) -> bool:
    rating = one.record.fields.get("rating")
    is_readable = rating and is_rating(rating) and not lacks_scale(one.record, one.scale)
    return bool(is_readable or label_of(one.record))


def _is_dated(one: ImportRecord) -> bool:
    return any(parse_day(one.record.fields.get(field, "")) for field in ("date", "watched"))
