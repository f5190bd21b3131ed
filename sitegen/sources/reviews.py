"""From an entry's fields to a Review."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from functools import lru_cache

from msgspec.structs import replace

from sitegen.errors import Problem, Report
from sitegen.model import Actual, Review
from sitegen.site.settings import Ratings
from sitegen.sources.entries import Batch, Entry, is_document
from sitegen.sources.limits import REVIEW_CHARACTERS
from sitegen.sources.markup import one_line, plain_text, without_comments
from sitegen.sources.names import digest, fold
from sitegen.sources.ratings import (
    NoScaleError,
    Rating,
    RatingError,
    parse_label,
    parse_rating,
    parse_verdict,
)

_SHORT = 100  # characters: up to here, the same words may well be written twice
_LONGEST_FIELD = 2_000  # characters, so that what import writes fits in front matter
# As IMDb and Letterboxd show it, and so as scrapers save it.
_SPOILER_NOTICE = re.compile(
    r"\W*(this review (may )?contains? spoilers|warning: spoilers|spoilers? (alert|ahead))", re.I
)
_SPOILER_TAG = re.compile(r"[<\[]!?(?i:spoilers?)[>\]]")
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = rf"(?P<m>{'|'.join(_MONTHS)})[a-z]*\.?"
_DATES = (
    r"(?P<y>\d{4})[-/.](?P<m>\d\d?)[-/.](?P<d>\d\d?)(?:[t ].*)?",
    r"(?P<d>\d\d?(?=\.)|1[3-9]|[23]\d)[-/.](?P<m>\d\d?)[-/.](?P<y>\d{4})(?: .*)?",
    r"(?P<m>\d\d?)[-/](?P<d>1[3-9]|[23]\d)[-/](?P<y>\d{4})(?: .*)?",
    rf"(?P<d>\d\d?)[- ]{_MONTH},?[- ](?P<y>\d{{4}})",
    rf"{_MONTH} (?P<d>\d\d?),? (?P<y>\d{{4}})",
)


def to_review(entry: Entry, scale: float | None, limits: Ratings, report: Report) -> Review | None:
    """A review that has no id yet, or None if there is nothing to publish."""
    fields = entry.fields
    if entry.is_draft:
        return None
    if len(fields.get("text", "")) > REVIEW_CHARACTERS:
        cause = f"the review is longer than {REVIEW_CHARACTERS:,} characters"
        report.errors.append(Problem(entry.file, cause, "Shorten or split it", entry.line))
        return None
    text = plain_text(fields.get("text", ""))
    if not text:
        fix = "Add the review's text, or remove it"
        report.warnings.append(Problem(entry.file, "skipped: it has no text", fix, entry.line))
        return None
    rating, label = _opinion(entry, scale, report)
    url = fields.get("url", "")[:_LONGEST_FIELD]
    watched = _date(one_line(fields.get("watched", "")[:_LONGEST_FIELD]))
    written = _date(one_line(fields.get("date", "")[:_LONGEST_FIELD])) or watched
    return Review(
        id="",
        text=text,
        actual=label or (rating.actual(limits) if rating else None),
        rating=rating.share if rating else None,
        rating_text=rating.text if rating else None,
        author=one_line(fields.get("author", "")[:_LONGEST_FIELD]) or None,
        date=written or None,
        url=url if re.fullmatch(r"https?://\S+", url, re.I) and url.isprintable() else None,
        spoiler=entry.is_set("spoiler")
        or bool(_SPOILER_NOTICE.match(text) or _SPOILER_TAG.search(fields["text"])),
        day=_day(written),
        watched=_day(watched),
        rewatch=entry.is_set("rewatch"),
        summary=one_line(fields.get("summary", "")[:_LONGEST_FIELD]) or None,
        markdown=without_comments(fields["text"]).strip(),
        source=entry.file.partition(" (record ")[0],
    )


def _day(written: str) -> date | None:
    with suppress(ValueError):
        return date.fromisoformat(written)
    return None


def _scale(entry: Entry, declared: float | None) -> float | None:
    written = re.fullmatch(r"/?([1-9]\d{0,2})(\.0)?", entry.fields.get("scale", ""))
    return float(written[1]) if written else declared


def label_of(entry: Entry) -> Actual | None:
    fields = entry.fields
    label = parse_label(fields["label"]) if "label" in fields else None
    return label or _verdict(fields.get("rating", ""))


def lacks_scale(entry: Entry, scale: float | None) -> bool:
    """Whether only a declared scale could give the entry a polarity."""
    try:
        _rating(entry.fields["rating"], _scale(entry, scale))
    except RatingError as error:
        return isinstance(error, NoScaleError) and not label_of(entry)
    return False


def fingerprint(review: Review) -> str:
    """Equal for two copies of a review, but not for two people who both write "Great!"."""
    same = fold(review.text), fold(review.author or "")
    if len(review.text) > _SHORT:
        return digest(*same)
    return digest(*same, review.url or review.date, None if review.author else review.rating)


def distinct(
    found: Iterable[tuple[Entry, Review]], report: Report
) -> Iterator[tuple[Entry, Review]]:
    """The first copy of each review, with its fingerprint for an id."""
    first: dict[str, Entry] = {}
    for entry, review in found:
        mark = fingerprint(review)
        original = first.setdefault(mark, entry)
        if original is entry:
            yield entry, replace(review, id=mark)
        else:
            is_row = original.line and not is_document(original.file)
            place = f"{original.file}:{original.line}" if is_row else original.file
            cause = f"skipped: it is a duplicate of {place}"
            report.warnings.append(Problem(entry.file, cause, "Remove one of them", entry.line))


def collect(
    batches: Iterable[Batch], scale: float | None, limits: Ratings, report: Report
) -> list[Review]:
    """The distinct reviews of one movie or dataset, with ids that survive edits where they can."""
    read = (
        (entry, to_review(entry, batch.scale or scale or limits.scale, limits, report))
        for batch in batches
        for entry in batch.entries
    )
    found = list(distinct(((entry, review) for entry, review in read if review), report))
    ids = [_natural_id(entry, review) for entry, review in found]
    uses = Counter(ids)
    return [
        replace(review, id=natural if uses[natural] == 1 else f"{natural}-{review.id}")
        for natural, (_, review) in zip(ids, found, strict=True)
    ]


def _natural_id(entry: Entry, review: Review) -> str:
    if is_document(entry.file):
        return one_line(entry.file.rpartition("/")[2].rpartition(".")[0])
    if review.url or review.author:
        return digest(review.url, review.author, review.date)
    return review.id


_verdict, _rating = lru_cache(1024)(parse_verdict), lru_cache(1024)(parse_rating)


def _opinion(
    entry: Entry, scale: float | None, report: Report
) -> tuple[Rating | None, Actual | None]:
    def warn(field: str, cause: str, fix: str) -> None:
        cause = f"the {field} {entry.fields[field]!r:.60} {cause}, so it is left out"
        report.warnings.append(Problem(entry.file, cause, fix, entry.line))

    rating = None
    if "label" in entry.fields and not parse_label(entry.fields["label"]):
        warn("label", "cannot be read", "Write positive, negative or mixed")
    if "rating" in entry.fields and not _verdict(entry.fields["rating"]):
        try:
            rating = _rating(entry.fields["rating"], _scale(entry, scale))
        except RatingError as error:
            warn("rating", error.cause, error.fix)
    return rating, label_of(entry)


def _date(written: str) -> str:
    """ISO where the day is beyond doubt. 01/02/2024 stays as it was written."""
    if re.fullmatch(r"1\d{9}(\d{3})?", written):
        return str(datetime.fromtimestamp(int(written[:10]), UTC).date())
    if re.fullmatch(r"[34]\d{4}", written):  # a spreadsheet's count of days
        return str(date(1899, 12, 30) + timedelta(int(written)))
    if not any(map(str.isdigit, written)):  # "watched: true"
        return ""
    for pattern in _DATES:
        if match := re.fullmatch(pattern, written.lower()):
            month = int(match["m"]) if match["m"].isdigit() else _MONTHS.index(match["m"]) + 1
            with suppress(ValueError):
                return str(date(int(match["y"]), month, int(match["d"])))
    return written
