"""A sighting is a dict that records what one source said about one review, as hashes.

Its keys are the fields that the source stated (see `incoming.FIELDS`) and these:

    source       the file, folder or zip that was imported
    file         the post or table inside it, as a path from the site's root
    path         the same file, as a path within a folder or zip, which may be renamed
    film         the title and year that it gave
    id           the review's id in that file
    fingerprint  equal for reviews that a build would treat as duplicates
    who          the author in lower case, unless they are anonymous
    opening      the first letters of the text
    closing      the last letters of the text
    sketch       one bit for each of the first words, so that similar texts share most bits
    feed         present if the file is an RSS or Atom feed
    warns        present if the review is a spoiler because of its words, and not by a mark
    viewing      present if the source gave a viewing with no review
    private      present while the source marks the review as private
"""

import re
import zlib
from functools import lru_cache
from typing import NamedTuple

from sitegen.importing.incoming import Fields, ImportRecord, stored_fields
from sitegen.model import Review
from sitegen.sources.front_matter import Value
from sitegen.sources.records import Record
from sitegen.support.films import FilmName
from sitegen.support.slugs import fold, short_hash

Sighting = dict[str, str]

# The values of "private", which say what import did to the review's file.
REMOVED, DRAFTED, UNTOUCHED = "removed", "drafted", "yes"
NO_ID = "none"  # replaces an id that the source has since given to another review

_EDGE = 30  # characters
_SKETCHED = 120  # characters
_ANONYMOUS = re.compile(r"an[oó]n([iy]m\w*)?\b.*|guest|unknown")


class Arrival(NamedTuple):
    """A review that is being imported, with its film and the hashes to store in `.imported`."""

    given: ImportRecord
    review: Review
    fields: Fields  # as they would be written to its file
    sighting: Sighting
    film: FilmName

    @property
    def record(self) -> Record:
        return self.given.record

    @property
    def is_private(self) -> bool:
        return self.record.is_private

    @property
    def is_viewing(self) -> bool:
        return "viewing" in self.sighting


def arrival_of(given: ImportRecord, review: Review, source: str, film: FilmName) -> Arrival:
    """Hash a parsed review. `source` is the path of the imported file, folder or zip."""
    fields = stored_fields(given.record, review)
    sighting = {
        "source": hash_of(source),
        "file": hash_of(given.origin),
        "film": hash_of_film(film),
        "fingerprint": review.id,
        "sketch": _sketch(review.text),
        **edges_of(review.text),
    }
    if source and (path := given.origin.removeprefix(source)):
        sighting["path"] = hash_of(path)
    if given.is_from_feed:
        sighting["feed"] = "yes"
    if review.spoiler and not given.record.is_set("spoiler"):
        sighting["warns"] = "yes"
    if given.record.is_viewing:
        sighting["viewing"] = "yes"
    if given.own_id:
        sighting["id"] = short_hash(given.own_id)
    if review.author and not _ANONYMOUS.fullmatch(who := fold(review.author)):
        sighting["who"] = hash_of(who)
    for field, value in fields.items():
        sighting[field] = short_hash(value) if field == "text" else hash_of(value)
    return Arrival(given, review, fields, sighting, film)


def is_cleared(field: str, own: Sighting, arrival: Arrival) -> bool:
    """Whether a source has left a review's field blank, as opposed to having no column for it."""
    was_in_text = field == "spoiler" and "warns" in own
    can_state = was_in_text or arrival.given.can_state(field)
    return can_state and field not in arrival.sighting


def is_same_source(old: Sighting, new: Sighting) -> bool:
    return old["source"] == new["source"] or old.get("file") == new["file"]


def is_export_and_feed(old: Sighting, new: Sighting) -> bool:
    return ("feed" in old) != ("feed" in new)


def edges_of(text: str) -> Sighting:
    """Hash the first and last letters of a review, to recognise it after its file is deleted."""
    opening = "".join(filter(str.isalnum, text[: 2 * _EDGE].casefold()))
    closing = "".join(filter(str.isalnum, text[-2 * _EDGE :].casefold()))
    if not opening:
        return {}
    return {"opening": short_hash(opening[:_EDGE]), "closing": short_hash(closing[-_EDGE:])}


def sketched_likeness(old: Sighting, new: Sighting) -> float:
    """Estimate how alike two texts are, from 0 to 1, from the stored hashes of their words."""
    one, other = (int(sighting.get("sketch", "0"), 16) for sighting in (old, new))
    return 2 * (one & other).bit_count() / (one.bit_count() + other.bit_count() or 1)


def _sketch(text: str) -> str:
    words = text[:_SKETCHED].lower().encode(errors="replace").translate(None, b".,!?").split()
    return f"{sum({1 << (zlib.crc32(word) & 127) for word in words}):x}"


@lru_cache(64)
def hash_of_film(film: FilmName) -> str:
    return hash_of(fold(str(film)))


@lru_cache(4096)
def hash_of(value: Value) -> str:
    """Hash a field's value. True equals "true", because front matter is read back as text."""
    return short_hash(str(value).lower() if isinstance(value, bool) else value)
