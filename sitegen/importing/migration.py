"""Read the old formats 1 and 2 of `.imported`, which stored no source or fields for a review.

The hashes that `sightings.py` describes are made from each review's file instead, with two more
entries. "keys" holds the old hashes that identified the review. "checksum" is format 2's hash of
the file as it was imported. All are replaced when the review is imported again.
"""

import html
from itertools import product
from typing import NamedTuple

from msgspec.structs import replace

from sitegen.importing.incoming import FIELDS, Fields, ImportRecord, document
from sitegen.importing.ledger import Ledger, checksum
from sitegen.importing.sightings import Arrival, Sighting, arrival_of, hash_of, hash_of_film
from sitegen.importing.staging import Copy, StagedFolder
from sitegen.model import Review
from sitegen.sources.records import Record
from sitegen.sources.reviews import fingerprint, rating_tells_apart
from sitegen.support.slugs import fold, short_hash

_FORMAT_1 = "none"  # Format 1 had no checksum, so this is stored instead.
_UNKNOWN = "unknown"  # This matches no field's hash, so the site's value is kept.
_FORMAT_1_FIELDS = ("text", "rating", "label", "author", "date", "url", "spoiler")


class OldKeys(NamedTuple):
    """The hashes by which old formats of the file `.imported` identified a review, by kind."""

    review: set[str]  # the same words
    file: set[str]  # the same post or table
    link: set[str]
    other: set[str]  # the same id or author, perhaps in another source

    def all(self) -> list[str]:
        return sorted(key for keys in self for key in keys)


def upgraded_sightings(ledger: Ledger, folder: StagedFolder) -> dict[str, list[Sighting]]:
    """Convert an old `.imported` file to the current hashes. Return them by review file name."""
    rows = [[f"review-{mark}.md", _FORMAT_1, mark] for mark in ledger.seen] + ledger.rows()
    renamed = {checksum(folder.get(name) or b""): name for name in folder.hand_written()}
    sightings, links = {}, set[str]()
    for file, state, *keys in rows:
        name = file if folder.get(file) is not None else renamed.get(state, file)
        sighting = {"film": hash_of_film(folder.film)}
        for record, review in folder.reviews_in(name)[:1]:
            given = ImportRecord(record, folder.facts, name)
            sighting = arrival_of(given, review, "", folder.film).sighting
            del sighting["file"]
            if state == _FORMAT_1:  # Format 1 listed links' hashes as if they were reviews.
                keys += sorted(_format_1_links(record, review).intersection(ledger.seen))
                links.update(f"review-{link}.md" for link in keys[1:])
        # The source is unknown, so reviews that have the same fields count as one source's.
        shape = [key for key in ("url", "author", "watched") if key in sighting]
        old = {"source": "-".join(["old", *shape]), "checksum": state, "keys": ",".join(keys)}
        sightings[name] = [sighting | old]
    return {file: found for file, found in sightings.items() if file not in links}


def stored_keys(sighting: Sighting) -> list[str]:
    """Return the hashes that a `.imported` file of format 1 or 2 had for a review."""
    if "keys" not in sighting:
        return []
    return [*sighting["keys"].split(","), sighting.get("checksum", "")]


def is_format_1(copy: Copy) -> bool:
    return all(old.get("checksum") == _FORMAT_1 for old in copy.sightings)


def old_keys(arrival: Arrival) -> OldKeys:
    given, review = arrival.given, arrival.review
    author, origin, own_id = fold(review.author or ""), given.origin, given.own_id
    prints, links = _format_1_texts(given.record, review), _format_1_links(given.record, review)
    prints.add(fingerprint(replace(review, rating=None)))
    prints.add(short_hash("watched", review.watched, review.text))
    prints.add(checksum(document(arrival.fields)))
    files = {
        short_hash("path", origin, author),
        short_hash("words", origin, review.text),
        short_hash("row", origin, author, review.date),
        short_hash("id", own_id, origin, review.date),
    }
    links.add(short_hash("link", review.url, author))
    others = {short_hash("id", own_id, author), short_hash("by", author, review.date)}
    return OldKeys(prints, files, links, others)


def as_seen_by(old: Sighting, arrival: Arrival) -> Sighting:
    """Add an incoming review's hashes to those that an old `.imported` file has for a review.

    A hash, such as that of the link, is added only if the old file shows that both reviews have the
    same value.
    """
    if "keys" not in old:
        return old
    stored, keys, new = stored_keys(old), old_keys(arrival), arrival.sighting
    shared = ["fingerprint"] if keys.review.intersection(stored) else []
    if keys.file.intersection(stored):
        shared += ["source", "file"]
        if (
            short_hash("id", arrival.given.own_id, arrival.given.origin, arrival.review.date)
            in stored
        ):
            shared.append("id")
    if keys.link.intersection(stored):
        shared += ["source", "url"]
    seen = old | {key: new[key] for key in shared if key in new}
    return seen | {"matched": "yes"} if keys.other.intersection(stored) else seen


def last_imported(copy: Copy, old: Sighting, arrival: Arrival) -> Sighting:
    """Work out the hash of each field that a review had when an older sitegen imported it."""
    current, new = copy.folder.fields_in(copy.file), arrival.fields
    if current is None:
        base: Fields = new
    elif old["checksum"] == _FORMAT_1:
        base = _format_1_fields(copy, stored_keys(old)[0], current, arrival)
    else:
        base = _format_2_fields(old["checksum"], current, new)
    kept = {key: old[key] for key in old.keys() - {*FIELDS, "checksum", "matched"}}
    return kept | {key: hash_of(value) for key, value in base.items()}


def _format_2_fields(state: str, current: Fields, new: Fields) -> Fields:
    """Work out the fields that a review was imported with, from its file's old checksum.

    Each mix of the file's present fields and the source's is tried. One of them has that checksum,
    unless the curator and the source have both changed the same field.
    """
    choices = [dict.fromkeys([current.get(key), new.get(key)]) for key in FIELDS]
    for values in product(*choices):
        fields = {k: value for k, value in zip(FIELDS, values, strict=True) if value is not None}
        if checksum(document(fields)) == state:
            return fields
    return new | {key: _UNKNOWN for key in current if key in new and current[key] != new[key]}


def _format_1_fields(copy: Copy, mark: str, current: Fields, arrival: Arrival) -> Fields:
    """Work out the fields that a review was imported with under format 1 of `.imported`.

    That format recorded only the text and the author, as the hash in the file's name.
    """
    new, hashed = arrival.fields, {"text", "author"}
    record, stored = next(iter(copy.folder.reviews_in(copy.file)), (arrival.record, arrival.review))
    if rating_tells_apart(stored):
        hashed.add("rating")
    body = str(current.get("text", ""))
    texts = body, html.unescape(body), stored.text
    versions = (replace(stored, text=text) for text in texts)
    if any(mark in _format_1_texts(record, version) for version in versions):
        sure = {key: current[key] for key in hashed if key in current}
    else:
        is_unchanged = mark in _format_1_texts(arrival.record, arrival.review)
        sure = {key: new[key] for key in hashed if key in new and is_unchanged}
    if "date" in current and stored.day == arrival.review.day:
        sure["date"] = current["date"]
    both = [key for key in _FORMAT_1_FIELDS if key in current and key in new]
    return {key: current[key] if current[key] == new[key] else _UNKNOWN for key in both} | sure


def _format_1_texts(record: Record, review: Review) -> set[str]:
    """Return the hashes that format 1 of `.imported` may have stored for a review's text."""
    return set(map(fingerprint, _spellings(record, review)))


def _format_1_links(record: Record, review: Review) -> set[str]:
    """Return the hashes that format 1 of `.imported` may have stored for a review's link."""
    linked = (one for one in _spellings(record, review) if one.url)
    return {short_hash("link", one.url, fold(one.author or ""), one.date) for one in linked}


def _spellings(record: Record, review: Review) -> list[Review]:
    """Return copies of a review with its date and link in each form that an older sitegen used."""
    typed = record.fields
    url = review.url if review.url == typed.get("url") else None  # Links with spaces were dropped.
    dates = {review.date, typed.get("date"), None}
    return [review, *(replace(review, url=url, date=date) for date in dates)]
