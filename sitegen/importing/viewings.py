"""Find a source's viewings: the rows that have a day of watching or a rating, but no review."""

import datetime
import posixpath
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import pairwise

from sitegen.importing.incoming import ImportRecord, is_feed
from sitegen.sources import columns, privacy
from sitegen.sources.dates import parse_day, possible_days
from sitegen.sources.ratings import is_rating
from sitegen.sources.records import ORDER_IN_DAY, VIEWING, Batch, Record
from sitegen.support.slugs import fold

_FULL_FEED = 50  # entries. Letterboxd's feed ends after this many, perhaps in the middle of a day.
_OF_A_REVIEW = "summary", "title", "spoiler", "label", "language"


def mark_viewings(batch: Batch, source: str) -> None:
    """Mark the rows of a table that have a day of watching or a rating, but no review.

    `source` is the name of the file or folder being imported. A watchlist has no viewings.
    """
    rows = [record for record in batch.records if not record.is_post]
    place = batch.place.removeprefix(posixpath.dirname(source))
    is_list = rows and columns.names_a_watchlist(place)
    for record in rows:
        fields = record.fields
        fields.pop(VIEWING, None)
        if fields["text"].strip() or is_list:
            continue
        day = _day_of_viewing(batch, record)
        is_planned = min(possible_days(day), default=datetime.date.min) > _tomorrow()
        if (day or is_rating(fields.get("rating", ""))) and not is_planned:
            fields[VIEWING] = "true"


def trim_viewings(batch: Batch) -> None:
    """Remove the fields that only a review needs from the table rows that have no review text.

    A row's date is removed too, unless it is the day on which the film was watched.
    """
    # Letterboxd's ratings.csv links to the film, which would be the wrong link for a later review.
    link = ("url",) if columns.is_letterboxd(batch.samples) else ()
    of_a_day = ("date", "watched", *link)
    for record in (record for record in batch.records if record.is_viewing and not record.is_post):
        for field in _OF_A_REVIEW + (() if _day_of_viewing(batch, record) else of_a_day):
            record.fields.pop(field, None)


def number_within_days(batch: Batch) -> None:
    """Number the rows of a diary that share a day, in the order in which the films were seen."""
    days = [(r, day) for r in batch.records if not r.is_post and (day := _day_of(r))]
    steps = [later > earlier for (_, earlier), (_, later) in pairwise(days) if later != earlier]
    if is_feed(batch.path) and len(batch.records) >= _FULL_FEED:
        days = [(record, day) for record, day in days if day != days[-1][1]]
    is_newest_first = is_feed(batch.path) or 2 * sum(steps) < len(steps)
    seen = Counter[datetime.date]()
    for record, day in reversed(days) if is_newest_first else days:
        seen[day] += 1
        if seen[day] > 1:
            record.fields.setdefault(ORDER_IN_DAY, str(seen[day]))


def without_repeats(records: Sequence[ImportRecord]) -> list[ImportRecord]:
    """Leave out each viewing that another table of the same import describes more fully.

    Letterboxd's export repeats every review in diary.csv, and the latest rating in ratings.csv.
    """
    viewings = [one for one in records if one.record.is_viewing]
    if not viewings:
        return list(records)
    dated = [one for one in viewings if _day_of(one.record)]
    reviews = [one for one in records if one.record.fields["text"].strip()]
    repeats = _repeats(dated, reviews, lambda one: (*_entry(one), one.record.fields.get("url")))
    # Now pair by the day alone. A deleted entry must not hide another one of that day.
    dated, reviews = (
        [one for one in some if id(one) not in repeats and "/deleted/" not in one.record.path]
        for some in (dated, reviews)
    )
    repeats |= _repeats(dated, reviews, _entry)

    rated_in = defaultdict(set)
    for one in records:
        if not _is_bare_rating(one) and (one.record.is_private or "rating" in one.record.fields):
            rated_in[_film(one)].add(one.record.path)
    repeats |= {
        id(one)
        for one in viewings
        if _is_bare_rating(one) and rated_in[_film(one)] - {one.record.path}
    }
    return [one for one in records if not (one.record.is_viewing and id(one) in repeats)]


def _repeats(
    viewings: Iterable[ImportRecord],
    reviews: Iterable[ImportRecord],
    key: Callable[[ImportRecord], Hashable],
) -> set[int]:
    """Find the diary rows with no text that duplicate a review in another table of the import.

    A row duplicates a review if `key` returns the same value for both. Return the `id()` of each
    such row and review. The review is given the row's position among the films watched that day.
    """
    waiting = defaultdict(list)
    for review in reviews:
        waiting[key(review)].append(review)
    paired = set()
    for viewing in viewings:
        others = waiting[key(viewing)]
        for review in (one for one in others if one.record.path != viewing.record.path):
            others.remove(review)
            paired |= {id(viewing), id(review)}
            review.record.fields.pop(ORDER_IN_DAY, None)
            if order := viewing.record.fields.get(ORDER_IN_DAY):
                review.record.fields[ORDER_IN_DAY] = order
            break
    return paired


def _day_of_viewing(batch: Batch, record: Record) -> str:
    """Return the day on which a row's film was watched, as it is written, or "" if unknown.

    The row's date is used if the table has no better column, unless it is the day on which the row
    was added, as in a watchlist or in Letterboxd's ratings.csv.
    """
    watched, date = record.fields.get("watched", ""), record.fields.get("date", "")
    if possible_days(watched):
        return watched
    is_added = columns.meanings(batch.columns.get("date", "")).get("date") is columns.Rank.LAST
    if is_added or columns.is_letterboxd(batch.samples) or not possible_days(date):
        return ""
    return "" if "watched" in batch.columns and privacy.is_no(watched) else date


def _day_of(record: Record) -> datetime.date | None:
    fields = record.fields
    return parse_day(fields.get("watched", "")) or parse_day(fields.get("date", ""))


def _tomorrow() -> datetime.date:
    return datetime.date.today() + datetime.timedelta(1)  # It is today in another time zone.


def _film(one: ImportRecord) -> tuple[Hashable, ...]:
    return fold(one.facts.title), one.facts.year, one.record.fields.get("author")


def _entry(one: ImportRecord) -> tuple[Hashable, ...]:
    return *_film(one), _day_of(one.record)


def _is_bare_rating(one: ImportRecord) -> bool:
    return one.record.is_viewing and not one.record.fields.keys() & {"date", "watched"}
