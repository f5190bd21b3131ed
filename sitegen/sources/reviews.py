"""Turn the text fields of a post or a row into a Review, and give each review its id."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from sitegen.errors import Kind, Report
from sitegen.formatting.characters import one_line, without_controls
from sitegen.formatting.folds import has_fold
from sitegen.formatting.reviews import parse_review
from sitegen.model import Actual, Review
from sitegen.site.settings import Ratings
from sitegen.sources.dates import parse_day
from sitegen.sources.dialects import tidy
from sitegen.sources.limits import REVIEW_CHARACTERS
from sitegen.sources.markup import plain_text
from sitegen.sources.names import after_film, film_named
from sitegen.sources.ratings import (
    NoScaleError,
    Rating,
    RatingError,
    is_rating,
    parse_label,
    parse_rating,
    parse_verdict,
)
from sitegen.sources.records import ORDER_IN_DAY, VIEWING, Batch, Record
from sitegen.sources.spoilers import is_spoiler_tag, warns_of_spoilers
from sitegen.support.slugs import fold, short_hash, slugify

SHORT = 100  # characters; two people may well write the same text if it is this short
_LONGEST_FIELD = 2_000  # characters, so that what import writes fits in front matter
_WEB_ADDRESS = re.compile(r"https?://[^\s/]++(?:/|$)", re.I)
_SCALE = re.compile(r"/?([1-9]\d{0,2})(\.0)?")


def to_review(
    record: Record, title: str, scale: float | None, limits: Ratings, report: Report
) -> Review | None:
    """Turn a post or a row into a Review of the film `title`. Its id is added later.

    If it has no text, warn and return None, unless it is private or only records a viewing.
    """
    if len(record.fields["text"].strip()) > REVIEW_CHARACTERS:
        cause = f"the review is longer than {REVIEW_CHARACTERS:,} characters"
        report.errors.append(record.problem(cause, "Shorten or split it", Kind.LEFT_OUT))
        return None
    markdown = without_controls(tidy(record.fields["text"]))
    text, formatting = parse_review(markdown)
    if not (text or record.is_private or record.is_viewing):
        fix = "Add the review's text, or remove it"
        if VIEWING in record.fields and not record.is_post:
            fix = "To keep it as a viewing, add --diary"
        report.warnings.append(record.problem("skipped: it has no text", fix, Kind.SKIPPED))
        return None
    rating, label = _rating_and_label(record, scale, report)
    watched = parse_day(_field(record, "watched"))
    written = _date(record, "date") or _date(record, "watched")
    day = parse_day(written)
    updated = parse_day(_field(record, "updated")) if "updated" in record.fields else None
    order = _field(record, ORDER_IN_DAY)
    summary = _summary(record, title)
    return Review(
        id="",
        text=text,
        actual=label or (rating.actual(limits) if rating else None),
        rating=rating.share if rating else None,
        rating_text=rating.text if rating else None,
        author=_field(record, "author") or None,
        date=str(day or written) or None,
        url=_link(_field(record, "url")),
        spoiler=_is_spoiler(record, markdown, f"{summary}\n{text}" if summary else text),
        day=day,
        watched=watched,
        rewatch=record.is_set("rewatch"),
        summary=summary,
        markdown=markdown,
        formatting=formatting,
        source=record.path,
        language=_field(record, "language") or None,
        group=_field(record, "group") or None,
        outlet=_field(record, "outlet") or None,
        updated=updated if updated and day and updated > day else None,
        order_in_day=int(order) if order.isdecimal() and len(order) < 7 else 1,
    )


def label_of(record: Record) -> Actual | None:
    fields = record.fields
    label = parse_label(fields["label"]) if "label" in fields else None
    return label or parse_verdict(fields.get("rating", ""))


def lacks_scale(record: Record, scale: float | None) -> bool:
    """Whether a review has a rating such as "4" that could be out of 5, 10 or any other number.

    False if the review also has a label such as "positive", because the rating is then not needed.
    """
    try:
        parse_rating(record.fields["rating"], _scale(record, scale))
    except RatingError as error:
        return isinstance(error, NoScaleError) and not label_of(record)
    return False


def fingerprint(review: Review) -> str:
    """Return a hash that is equal for two copies of a review. It is stored, so it must not change.

    A short review's hash includes its link or date, since two people may both write "Great!".
    """
    same = folded_text(review.text), fold(review.author or "")
    if not review.text:
        day = str(review.watched or review.date)
        return short_hash(*same, review.url, day, review.rating, review.rewatch)
    if len(review.text) > SHORT:
        return short_hash(*same)
    return short_hash(
        *same, review.url or review.date, review.rating if rating_tells_apart(review) else None
    )


def folded_text(text: str) -> str:
    """Normalise a review's case, apostrophes and paragraph breaks, so that texts can be compared.

    The result is the same as `fold(text)`, but faster, because a review has no repeated spaces.
    """
    return text.replace("\n\n", " ").casefold().replace("’", "'")


def rating_tells_apart(review: Review) -> bool:
    """Whether a review is short and has no author, so that its rating is needed to identify it."""
    return len(review.text) <= SHORT and not review.author


def distinct(
    found: Iterable[tuple[Record, Review]], report: Report
) -> Iterator[tuple[Record, Review]]:
    """Yield the first copy of each review, with its fingerprint as its id. Warn of later copies."""
    first: dict[str, Record] = {}
    for record, review in found:
        mark = fingerprint(review)
        original = first.setdefault(mark, record)
        if original is record:
            yield record, replace(review, id=mark)
        else:
            is_row = original.line and not original.is_post
            place = f"{original.place}:{original.line}" if is_row else original.place
            cause = f"skipped: it is a duplicate of {place}"
            report.warnings.append(record.problem(cause, "Remove one of them", Kind.SKIPPED))


def collect(
    batches: Iterable[Batch], title: str, scale: float | None, limits: Ratings, report: Report
) -> list[Review]:
    """Return the public reviews without duplicates, each with its id."""
    found = reviews_in(batches, title, scale, limits, report)
    public = ((record, review) for record, review in found if review.text and not record.is_private)
    return with_ids(distinct(public, report))


def reviews_in(
    batches: Iterable[Batch], title: str, scale: float | None, limits: Ratings, report: Report
) -> Iterator[tuple[Record, Review]]:
    """Yield a pair for each post or row: its raw fields, and the Review that is made from them.

    Problems in private reviews are not reported.
    """
    for batch in batches:
        declared = batch.scale or scale or limits.scale
        for record in batch.records:
            own_report = Report() if record.is_private else report
            if review := to_review(record, title, declared, limits, own_report):
                yield record, review


def with_ids(found: Iterable[tuple[Record, Review]], taken: Iterable[str] = ()) -> list[Review]:
    """Give each review a unique id that, where possible, stays the same when its text is edited.

    A post's id is its file's name. A row's id is a hash of its link, author and date. If an id is
    repeated or is in `taken`, a hash of the review's text is appended to it.
    """
    named = [(_natural_id(record, review), review) for record, review in found]
    uses = Counter([*taken, *(natural for natural, _ in named)])
    return [
        replace(review, id=natural if uses[natural] == 1 else f"{natural}-{review.id}")
        for natural, review in named
    ]


def _natural_id(record: Record, review: Review) -> str:
    if record.is_post:
        return one_line(record.path.rpartition("/")[2].rpartition(".")[0])
    if review.url or review.author:
        return short_hash(review.url, review.author, review.date)
    return review.id


def _field(record: Record, name: str) -> str:
    return one_line(record.fields[name][:_LONGEST_FIELD]) if name in record.fields else ""


def _date(record: Record, name: str) -> str:
    """Return a date field as it is written, or "" if it holds a flag such as "true" or "1"."""
    written = _field(record, name)
    return written if len(written) > 3 and re.search(r"\d", written) else ""


def _link(written: str) -> str | None:
    is_web = _WEB_ADDRESS.match(written) and written.isprintable()
    return written.replace(" ", "%20") if is_web else None


def _summary(record: Record, title: str) -> str | None:
    """Return a review's headline: its summary, or a title that is more than the film's name."""
    summary = _field(record, "summary")
    if not summary and (own_title := _field(record, "title")):
        named, year = film_named(own_title)
        only_names = year or slugify(named) == slugify(title)
        summary = after_film(own_title) if only_names else own_title
        summary = "" if is_rating(summary) else summary
    return (one_line(plain_text(summary)) or None) if summary else None


def _is_spoiler(record: Record, markdown: str, text: str) -> bool:
    """Whether a review has spoilers, judging by its "spoiler" field, its tags and its text.

    In the text, a written warning or a click-to-show part counts. In a post, "spoiler: false"
    overrules a tag or a written warning, because we may misread words.
    """
    fields = record.fields
    if record.is_set("spoiler") or has_fold(markdown) or has_fold(fields.get("summary", "")):
        return True
    if record.is_post and "spoiler" in fields:
        return False
    is_tagged = "tags" in fields and is_spoiler_tag(fields["tags"])
    return is_tagged or warns_of_spoilers(text, markdown)


def _scale(record: Record, declared: float | None) -> float | None:
    written = _SCALE.fullmatch(record.fields.get("scale", ""))
    return float(written[1]) if written else declared


def _rating_and_label(
    record: Record, scale: float | None, report: Report
) -> tuple[Rating | None, Actual | None]:
    def warn(field: str, cause: str, fix: str) -> None:
        cause = f"the {field} {record.fields[field]!r:.60} {cause}, so it is left out"
        report.warnings.append(record.problem(cause, fix))

    rating = None
    if "label" in record.fields and not parse_label(record.fields["label"]):
        warn("label", "cannot be read", "Write positive, negative or mixed")
    if "rating" in record.fields and not parse_verdict(record.fields["rating"]):
        try:
            rating = parse_rating(record.fields["rating"], _scale(record, scale))
        except RatingError as error:
            warn("rating", error.cause, error.fix)
    return rating, label_of(record)
