"""Merge a source's version of a review into the review's file on the site, field by field.

A field is taken from the source if the source has changed it and the curator has not.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from sitegen.importing.incoming import FIELDS, Fields
from sitegen.importing.sightings import Arrival, Sighting, hash_of, is_cleared
from sitegen.sources.front_matter import Value

_EXCERPT = re.compile(r"(…|\.\.\.)\W*(read more\W*|continue reading\b.{0,200})?$", re.I)


class Merge(NamedTuple):
    changes: dict[str, Value | None]  # None removes the field.
    conflicts: list[str]  # the fields that both the source and the curator have changed


def changed_fields(arrival: Arrival, own: Sighting | None, others: Sequence[Sighting]) -> list[str]:
    """Return the fields of a review for which its source has a new value.

    `own` has the hashes from this source's last import, if any, and `others` has those from other
    sources.
    """
    new, given = arrival.sighting, arrival.given

    def is_new(field: str) -> bool:
        known = {other[field] for other in others if field in other}
        if field == "author" and given.is_from_feed and others:
            return False  # A feed has a username, which must not replace the author's name.
        if own is not None and field in own and field not in new:
            return is_cleared(field, own, arrival) and own[field] not in known
        if own is not None and field in own:
            return new[field] != own[field]
        if field in ("url", "date", "spoiler") and known:
            return field == "spoiler" and arrival.fields.get(field) is True
        return field in new and new[field] not in known

    return list(filter(is_new, FIELDS))


def changed_back(arrival: Arrival, earlier: Sequence[Sighting]) -> list[str]:
    """Return the fields in which an incoming review has an old value that was since replaced.

    For example, one import gave the rating 3, the next gave 4, and this one gives 3 again.
    `earlier` has the hashes from other imported files, oldest first. The import that replaced the
    value counts only if its link to the review equals the incoming one, or both have no link.
    """
    new = arrival.sighting
    latest = next((old for old in reversed(earlier) if old.get("url") == new.get("url")), {})
    replaced = (f for f in FIELDS if f in new and f in latest and latest[f] != new[f])
    return [f for f in replaced if any(old.get(f) == new[f] for old in earlier)]


def merge(
    arrival: Arrival, fields: Sequence[str], current: Fields, sightings: Sequence[Sighting]
) -> Merge:
    """Decide which changed fields of an incoming review to write to the review's file on the site.

    A field that the curator has also edited is not written, and is returned as a conflict.
    """
    merged, new = Merge({}, []), arrival.fields
    for field in (field for field in fields if current.get(field) != new.get(field)):
        if field == "text" and _is_excerpt(str(new[field]), str(current.get(field, ""))):
            continue
        if is_imported(field, current, sightings):
            merged.changes[field] = new.get(field)
        elif field in new:
            merged.conflicts.append(field)
    return merged


def is_imported(field: str, current: Fields, sightings: Sequence[Sighting]) -> bool:
    """Whether a field in a review's file still has a value that was imported, and not edited."""
    known = {sighting[field] for sighting in sightings if field in sighting}
    return hash_of(current[field]) in known if field in current else not known


def _is_excerpt(text: str, whole: str) -> bool:
    """Whether a text is only the start of a post, as in a feed that ends it with "Read more"."""
    return len(text) < len(whole) * 0.8 and bool(_EXCERPT.search(text[-250:]))
