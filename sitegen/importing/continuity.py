"""Find out whether a source has been renamed, or its rows renumbered, since its last import."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from sitegen.importing.sightings import NO_ID, Arrival, Sighting
from sitegen.importing.staging import Copy

_IDENTITY = ("path", "id", "url", "feed")  # These stay the same when a review is edited.
_WHOLE_REVIEW = ("fingerprint", "film", *_IDENTITY)


class Continuity(NamedTuple):
    """The names that a source was imported under before, and whether its ids have changed."""

    earlier_names: frozenset[str]  # hashes of the other names that it was imported under
    renumbered_files: frozenset[str]  # hashes of its tables in which a review has changed its id

    def as_one_source(self, old: Sighting, new: Sighting) -> Sighting:
        """Update a review's stored hashes after the file that it was imported from was renamed.

        Return `old` with the file's name taken from `new`, or unchanged if there was no renaming.
        """
        if old["source"] not in self.earlier_names:
            return old
        names = ("source", "file") if old.get("path") == new.get("path") else ("source",)
        return old | {name: new[name] for name in names}

    def counting_edited(
        self, pairs: Iterable[tuple[Arrival, Copy]], copies: Iterable[Copy]
    ) -> "Continuity":
        """Find more names that the imported file had before, using the reviews edited since then.

        This runs after the incoming reviews are paired with those on the site. A pair with the same
        path, id and link suggests that the file was renamed, even if the review's text has changed.
        """
        held = [
            old
            for arrival, copy in pairs
            for old in copy.sightings
            if "file" in old and _values(old, _IDENTITY) == _values(arrival.sighting, _IDENTITY)
        ]
        names = _mostly_held(held, _with_known_source(copies))
        return self._replace(earlier_names=self.earlier_names | names)


def continuity_of(arrivals: Sequence[Arrival], copies: Iterable[Copy]) -> Continuity:
    """Find a source's earlier names, and its tables whose rows have been renumbered.

    Services often put the date in an export's name. So an import counts as a new version of an
    earlier source if it holds most of that source's reviews with the same words, ids and links.
    """
    earlier = _with_known_source(copies)
    if not (earlier and arrivals):
        return Continuity(frozenset(), frozenset())
    present = [arrival.sighting for arrival in arrivals]
    unchanged = {_values(new, _WHOLE_REVIEW) for new in present}
    held = [old for old in earlier if _values(old, _WHOLE_REVIEW) in unchanged]
    names = _mostly_held(held, earlier) - {present[0]["source"]}

    ids = {_row(new): new["id"] for new in present if "id" in new}
    numbered = (old for old in earlier if old.get("id", NO_ID) != NO_ID)
    renumbered = {old["file"] for old in numbered if ids.get(_row(old), old["id"]) != old["id"]}
    return Continuity(names, frozenset(renumbered))


def _with_known_source(copies: Iterable[Copy]) -> list[Sighting]:
    """Return the hashes stored for these imported reviews, if they record the file of origin.

    Hashes in an old format of the file `.imported` do not record it, and are left out.
    """
    return [old for copy in copies for old in copy.sightings if "file" in old]


def _mostly_held(held: list[Sighting], earlier: list[Sighting]) -> frozenset[str]:
    """Return the earlier imported files that had most of their reviews found in this import too.

    `earlier` describes all reviews imported before, and `held` those that were found again.
    """
    totals = Counter(old["source"] for old in earlier)
    counts = Counter(old["source"] for old in held)
    return frozenset(name for name, count in counts.items() if 2 * count > totals[name])


def _values(sighting: Sighting, keys: tuple[str, ...]) -> tuple[str | None, ...]:
    return tuple(map(sighting.get, keys))


def _row(sighting: Sighting) -> tuple[str, str, str]:
    return sighting["file"], sighting["film"], sighting["fingerprint"]
