"""Find which viewings of an import are already on the site.

A viewing is a diary entry with no review, so it has no words to compare. It is recognised by its
film, its day and its link.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import NamedTuple

from sitegen.importing.match_rules import is_same_film
from sitegen.importing.matching import CopyMatch, Pairing
from sitegen.importing.sightings import Arrival, Sighting, is_export_and_feed, is_same_source
from sitegen.importing.staging import Copy
from sitegen.importing.store import ReviewStore
from sitegen.support.films import title_key

# The site's diary entries, by their folder or title together with a value such as their day.
_Index = dict[tuple[object, Hashable], list[tuple[Copy, Sighting]]]


class _Rule(NamedTuple):
    """A rule for recognising two rows of film diaries as the same row.

    `clue` must return the same value for both, such as the day, and `test` must return True.
    """

    clue: Callable[[Sighting], Hashable]  # the value, or None if the entry lacks it
    test: Callable[[Sighting, Sighting], bool] = lambda old, new: True


def is_viewing(copy: Copy) -> bool:
    """Whether an imported item only records that a film was watched, and has no review text."""
    return all("viewing" in sighting for sighting in copy.sightings)


def adds_nothing(match: CopyMatch) -> bool:
    """Whether an incoming diary row with no text says less than its match on the site.

    It says less if the match has a review, or has a day of watching that the row lacks.
    """
    new = match.arrival.sighting
    has_day = any(map(_day, match.copy.sightings))
    return "viewing" in new and (not is_viewing(match.copy) or (has_day and not _day(new)))


def pair_viewings(arrivals: Sequence[Arrival], free: Iterable[Copy], store: ReviewStore) -> Pairing:
    """Pair incoming diary rows with the same rows on the site, where one or both have no text.

    `free` has the site's reviews and diary rows that are not paired yet.
    """
    copies = dict.fromkeys(free)
    if not (any(map(is_viewing, copies)) or any(a.is_viewing for a in arrivals)):
        return Pairing([], list(arrivals))
    matches, waiting = [], list(arrivals)
    for rule in _RULES:
        by_clue: _Index = defaultdict(list)
        for copy in copies:
            for old in (old for old in copy.sightings if rule.clue(old)):
                for place in (copy.folder, title_key(copy.folder.film.title)):
                    by_clue[place, rule.clue(old)].append((copy, old))
        unmatched = []
        for arrival in waiting:
            candidates = _candidates(arrival, by_clue, rule.clue(arrival.sighting), store)
            free_ones = (m for m in candidates if m.copy in copies)
            if match := next((m for m in free_ones if rule.test(m.old, arrival.sighting)), None):
                del copies[match.copy]
                matches.append(match)
            else:
                unmatched.append(arrival)
        waiting = unmatched
    return Pairing(matches, waiting)


def _candidates(
    arrival: Arrival, by_clue: _Index, clue: Hashable, store: ReviewStore
) -> Iterator[CopyMatch]:
    """Yield the diary rows on the site that may be the same as an incoming row.

    They are about the same film and have the value `clue`, such as a day or a link. If they were
    imported from the same place, the film's year may differ slightly.
    """
    film, new = arrival.film, arrival.sighting
    elsewhere = (
        (copy, old)
        for copy, old in by_clue.get((title_key(film.title), clue), ())
        if is_same_film(film, copy.folder.film) and is_same_source(old, new)
    )
    for found in (by_clue.get((store.find(film), clue), ()), elsewhere):
        for copy, old in found:
            if "viewing" in new or is_viewing(copy):
                yield CopyMatch(arrival, copy, old)


def _day(sighting: Sighting) -> str | None:
    return sighting.get("watched") or sighting.get("date")


def _is_same_person(old: Sighting, new: Sighting) -> bool:
    """Whether two diary entries may be by one person.

    Letterboxd's feed has a username and its export has no name, so the names need not be equal.
    """
    if old.get("who") == new.get("who"):
        return True
    if "who" in old and "who" in new and not is_export_and_feed(old, new):
        return False
    return "watched" in old and "watched" in new


def _is_same_viewing(old: Sighting, new: Sighting) -> bool:
    """Whether two diary rows with the same day may record the same person watching a film once.

    Two rows of one diary that have different links mean that the film was watched twice.
    """
    has_other_link = "url" in old and old["url"] != new.get("url", old["url"])
    is_one_diary = "watched" in old and "watched" in new and not is_export_and_feed(old, new)
    return _is_same_person(old, new) and not (has_other_link and is_one_diary)


def _is_same_rating(old: Sighting, new: Sighting) -> bool:
    """Whether one row is only an undated rating, and the other is from the same person's diary.

    If so, the two rows can be treated as one.
    """
    bare, entry = (old, new) if "viewing" in old and not _day(old) else (new, old)
    if "viewing" not in bare or _day(bare):
        return False
    is_diary = "watched" in entry or "viewing" in entry or is_same_source(old, new)
    return is_diary and (bare.get("who") == entry.get("who") or is_export_and_feed(old, new))


_RULES = (  # the surest first
    _Rule(lambda one: one.get("fingerprint")),
    _Rule(lambda one: one.get("url") and _day(one) and (one["url"], _day(one))),
    # The day of watching was corrected, in an entry that was logged on the same day.
    _Rule(lambda one: one.get("url") and one.get("date") and (one["url"], one["date"])),
    _Rule(_day, _is_same_viewing),
    _Rule(lambda one: "rating" in one, _is_same_rating),
)
