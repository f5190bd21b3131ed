"""A review that is being imported, and the front matter and text that it will be stored with."""

from collections.abc import Mapping
from typing import NamedTuple

from sitegen.model import Review
from sitegen.sources.files import suffix
from sitegen.sources.formats import FEEDS
from sitegen.sources.front_matter import Value, new_post
from sitegen.sources.movies import MovieFile
from sitegen.sources.records import ORDER_IN_DAY, VIEWING, Record
from sitegen.sources.reviews import label_of

Fields = dict[str, Value]  # by the names in FIELDS. A field with no value is absent.

# "text" is the file's body, and the others are its front matter, in this order.
FIELDS = (
    *("text", "rating", "label", "author", "date", "watched", "rewatch", "summary", "url"),
    *("spoiler", "expires", "language", "group", "outlet", "updated", ORDER_IN_DAY),
)


class ImportRecord(NamedTuple):
    """A post or a row whose film is known, and whose text has not been parsed yet."""

    record: Record
    facts: MovieFile  # of its film
    origin: str  # its file, as a path from the site's root
    scale: float | None = None
    own_id: str = ""  # the id that its file gives it
    images: Mapping[str, bytes] = {}  # by the names that its text uses
    stated: frozenset[str] | None = None  # the fields that its table has columns for

    @property
    def is_from_feed(self) -> bool:
        return is_feed(self.origin)

    def can_state(self, field: str) -> bool:
        """Whether the imported file can give a value for this field, as a table's column does.

        If it can, an empty value means that the field should be removed from the review on the
        site.
        """
        return self.stated is None or field in self.stated


def is_feed(path: str) -> bool:
    return suffix(path.removesuffix(".gz")) in FEEDS


def document(fields: Mapping[str, Value]) -> bytes:
    """Return the Markdown file for a review with this text and front matter."""
    front_matter = {key: fields[key] for key in FIELDS[1:] if key in fields}
    if "text" not in fields:
        return new_post(front_matter | {VIEWING: True}, "").encode()
    return new_post(front_matter, f"{fields['text']}\n").encode()


def stored_fields(record: Record, review: Review) -> Fields:
    """Return the text and the front matter that a review's file is written with."""
    values: dict[str, Value | None] = {
        "text": review.markdown and review.markdown.strip("\n"),
        "rating": review.rating_text,
        "label": label_of(record),
        "author": review.author,
        "date": review.date,
        "watched": str(review.watched or ""),
        "rewatch": review.rewatch,
        "summary": review.summary,
        "url": review.url,
        "spoiler": review.spoiler,
        "expires": record.is_set("expires") and record.fields["expires"],
        "language": review.language,
        "group": review.group,
        "outlet": review.outlet,
        "updated": str(review.updated or ""),
        ORDER_IN_DAY: str(review.order_in_day) if review.order_in_day > 1 else None,
    }
    fields: Fields = {key: value for key, value in values.items() if value}
    if record.is_post and "spoiler" in record.fields:
        fields["spoiler"] = review.spoiler  # "false" overrides a warning found in the text.
    return fields
