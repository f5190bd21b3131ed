"""The rules that decide whether a review being imported is one that the site already has.

A "key" is a value that identifies a review within one source: a post's path, an id, a link, or an
author and date. docs/updating.md gives the rules in words.
"""

import re
from difflib import SequenceMatcher
from enum import IntEnum
from typing import NamedTuple

from sitegen.importing.sightings import Arrival, Sighting, is_export_and_feed, is_same_source
from sitegen.importing.text_similarity import ALMOST_EQUAL, DISTINCTIVE, MUCH_ALIKE, SOMEWHAT_ALIKE
from sitegen.sources.reviews import SHORT
from sitegen.support.films import FilmName, title_key

_RESPELLED = 0.65  # the share of letters that two spellings of a title have in common
_LONG_ID = 12  # characters: a shorter id may be only a row number
_LETTERBOXD = re.compile(r"https?://(boxd\.it|(www\.)?letterboxd\.com/[^/]+/film)/")


class Sameness(IntEnum):
    """How sure we are that a review being imported is one that the site already has."""

    DIFFERENT = 0
    DOUBTFUL = 1  # Both are kept, with a warning.
    PROBABLE = 2  # The same review, if the import also holds other reviews of that source.
    SAME = 3


class ReviewPair(NamedTuple):
    """A review that is being imported, and the stored hashes of one that the site has."""

    arrival: Arrival
    old: Sighting
    likeness: float  # of their texts
    words: int  # in the incoming text
    untrusted: frozenset[str]  # the keys that other reviews have too, or that have been renumbered

    def agrees(self, key: str) -> bool:
        return key in self.old and self.old[key] == self.arrival.sighting.get(key)

    def differs(self, key: str) -> bool:
        return key in self.old and self.old[key] != self.arrival.sighting.get(key, self.old[key])

    @property
    def is_own_source(self) -> bool:
        return is_same_source(self.old, self.arrival.sighting)

    @property
    def is_other_author_or_day(self) -> bool:
        is_other_date = self.differs("date") and not self.agrees("watched")
        return self.differs("who") or self.differs("watched") or is_other_date

    @property
    def is_other_link(self) -> bool:
        """Whether the incoming review and the one on the site have different URLs.

        Letterboxd's export and its feed give different URLs to the same review. That difference is
        ignored if both say that the film was watched on the same day.
        """
        if self.agrees("watched") and is_export_and_feed(self.old, self.arrival.sighting):
            return False
        return self.differs("url")

    @property
    def is_corroborated(self) -> bool:
        """Whether the two reviews have the same author, the same date or the same link."""
        return any(map(self.agrees, ("who", "date", "watched", "url")))

    @property
    def key(self) -> str | None:
        """Return the name of the identifier that the incoming and the stored review share.

        The name is "file" for a post's path, "id", "url", or "who" for an author and date. The
        result is None if they share no identifier, or were not imported from the same place.
        """
        is_post = self.arrival.record.is_post
        if is_post and self.agrees("file"):
            return "file"
        if (is_post or self.agrees("file")) and self._can_compare("id"):
            key = "id"
        elif self._can_compare("url"):
            key = "url"
        elif self.agrees("file") and self.agrees("date") and self._can_compare("who"):
            key = "who"
        else:
            return None
        return key if self.is_own_source and self.agrees(key) else None

    @property
    def strength(self) -> float:
        """A score for choosing among possible matches. Similar words count more than a short id."""
        key = self.key
        key_weight = 0.4 if key == "id" and self._has_short_id else 1.0 if key else 0
        return self.likeness + key_weight + 0.01 * self.is_corroborated

    def within_film(self) -> Sameness:
        """Decide whether two reviews of the same film are the same review."""
        if self.agrees("fingerprint") or self._is_same_by_key() or self._is_letterboxd_entry():
            return Sameness.SAME
        if not self.words:
            return Sameness.DIFFERENT
        if self._is_same_by_words():
            return Sameness.SAME
        if self._is_same_viewing():
            return Sameness.SAME if self.likeness >= SOMEWHAT_ALIKE else Sameness.PROBABLE
        is_distinctive = self.words >= DISTINCTIVE
        if self.is_other_author_or_day:
            is_corrected = self.agrees("file") and not self.differs("who")
            is_doubtful = self.likeness >= ALMOST_EQUAL and (is_distinctive or is_corrected)
        elif self.differs("url"):
            is_doubtful = self.likeness >= MUCH_ALIKE and is_distinctive
        else:
            is_doubtful = self.likeness > SOMEWHAT_ALIKE or self._has_same_details()
        return Sameness.DOUBTFUL if is_doubtful else Sameness.DIFFERENT

    def across_films(self, old_film: FilmName, may_retitle: bool) -> Sameness:
        """Decide whether a review is one that the site has under another title or year.

        The same words do not prove it, because one text can be about two films.
        """
        film, sameness = self.arrival.film, self.within_film()
        if self.agrees("film") or is_same_film(film, old_film):
            return sameness
        if self._is_letterboxd_entry() or (self.key and not film.title):
            return sameness  # A post that is emptied and made private may name no film.
        if sameness < Sameness.SAME or (self.key != "file" and self.is_other_author_or_day):
            return Sameness.DIFFERENT
        if self._has_lasting_key or self.key == "url":
            is_kept = self.likeness >= MUCH_ALIKE or _is_respelled(old_film, film)
            if may_retitle and is_kept:
                return Sameness.SAME
            is_doubtful = self.likeness > SOMEWHAT_ALIKE or _are_namesakes(old_film, film)
            return Sameness.DOUBTFUL if is_doubtful else Sameness.DIFFERENT
        if self.likeness < MUCH_ALIKE:
            return Sameness.DIFFERENT
        return self._without_key(old_film, may_retitle)

    def may_replace(self) -> bool:
        """Whether the incoming review could be a rewritten version of the one on the site.

        It could if both come from the same file, and their ids, links, authors and dates do not
        differ.
        """
        has_other_id = self._can_compare("id") and self.differs("id")
        is_other = self.is_other_author_or_day or self.differs("url") or has_other_id
        return self.agrees("file") and not is_other

    def _without_key(self, old_film: FilmName, may_retitle: bool) -> Sameness:
        """Decide if two similar reviews that name different films and share no id are the same."""
        film, is_old = self.arrival.film, "keys" in self.old
        is_distinctive = self.words >= DISTINCTIVE
        is_namesake = _are_namesakes(film, old_film)
        is_other_year = is_namesake and is_distinctive and self.is_corroborated
        if not (may_retitle and (self.is_own_source or is_old or is_other_year)):
            is_doubtful = is_distinctive or (is_namesake and self.is_own_source)
            return Sameness.DOUBTFUL if is_doubtful else Sameness.DIFFERENT
        if not _may_be_retitled(old_film, film):
            return Sameness.DOUBTFUL if is_distinctive else Sameness.DIFFERENT
        was_misread = is_old and film.title in old_film.title
        is_sure = is_distinctive or self.is_corroborated or was_misread
        return Sameness.SAME if is_sure else Sameness.PROBABLE

    def _can_compare(self, key: str) -> bool:
        return key in self.old and key in self.arrival.sighting and key not in self.untrusted

    @property
    def _has_short_id(self) -> bool:
        return len(self.arrival.given.own_id) < _LONG_ID

    @property
    def _has_lasting_key(self) -> bool:
        """Whether two reviews share an identifier that is seldom reused: a path or a long id."""
        return self.key == "file" or (self.key == "id" and not self._has_short_id)

    def _is_same_by_key(self) -> bool:
        """Whether two reviews share an id, link or path, and nothing shows that they differ."""
        if not self.key:
            return False
        if self.differs("who"):
            return self.likeness > ALMOST_EQUAL
        is_same_day = not self.is_other_author_or_day
        return self._has_lasting_key or is_same_day or self.likeness >= MUCH_ALIKE

    def _is_same_by_words(self) -> bool:
        is_long = len(self.arrival.review.text) > SHORT
        is_distinctive = self.words >= DISTINCTIVE
        if self.is_other_author_or_day:
            if self.agrees("watched") and is_distinctive and self.likeness > ALMOST_EQUAL:
                return True  # A feed gives a username in place of the author's name.
            is_equal = self.likeness == 1 and is_distinctive
            is_corrected = is_equal and (self.agrees("file") or self.is_corroborated)
            return is_corrected or (is_long and self.likeness >= 0.95)
        if self.is_other_link:
            is_supported = is_long or (is_distinctive and self.is_corroborated)
            return is_supported and self.likeness > (MUCH_ALIKE if is_long else ALMOST_EQUAL)
        if is_long or self.is_own_source or self.agrees("who"):
            return self.likeness >= MUCH_ALIKE
        # In a short text, one word may be the whole opinion.
        is_supported = is_distinctive or self.is_corroborated or not self.differs("rating")
        return is_supported and self.likeness > ALMOST_EQUAL

    def _is_same_viewing(self) -> bool:
        """Whether two reviews describe the same occasion on which someone watched a film.

        They do if the film was watched on the same day, or if an old `.imported` file shows that
        they have the same id or author.
        """
        if self.is_other_author_or_day:
            return False
        if "matched" in self.old:
            return True
        has_other_id = self.agrees("file") and self._can_compare("id") and self.differs("id")
        return self.agrees("watched") and not (self.is_other_link or has_other_id)

    def _has_same_details(self) -> bool:
        """Whether details other than the text suggest that two reviews are the same review.

        They must share a long id, or else two of these: date, author, link and imported file.
        """
        if self._can_compare("id") and not self._has_short_id:
            return self.agrees("id")
        return self.may_replace() + sum(map(self.agrees, ("date", "who", "url"))) >= 2

    def _is_letterboxd_entry(self) -> bool:
        """Whether two reviews both have the link that Letterboxd gave to one diary entry.

        Such a link cannot be told from a link to the film itself, so the dates must be equal too.
        """
        is_same_day = self.agrees("date") or self.agrees("watched")
        if not (is_same_day and self._can_compare("url") and self.agrees("url")):
            return False
        link = self.arrival.review.url or ""
        return not self.differs("who") and bool(_LETTERBOXD.match(link))


def is_same_film(one: FilmName, other: FilmName, years: int = 2) -> bool:
    """Whether two films have the same title, and are at most `years` apart or lack a year."""
    is_near = not (one.year and other.year) or abs(one.year - other.year) <= years
    return is_near and _are_namesakes(one, other)


def _are_namesakes(one: FilmName, other: FilmName) -> bool:
    return title_key(one.title) == title_key(other.title)


def _is_respelled(old: FilmName, new: FilmName) -> bool:
    """Whether a film's new title differs from its old one by little more than a typing mistake."""
    letters = SequenceMatcher(None, title_key(old.title), title_key(new.title)).ratio()
    return letters > _RESPELLED and old.year == new.year and _may_be_retitled(old, new)


def _may_be_retitled(old: FilmName, new: FilmName) -> bool:
    """Whether `new` could be a corrected title for the film `old`, and not a different film.

    For example, "Rocky 2" is not a correction of "Rocky", because the numbers in them differ.
    """
    if _are_namesakes(old, new):
        return True
    if old.year and new.year and old.year != new.year:
        return False
    if new.year and str(new.year) in old.title:  # An older sitegen left the year in the title.
        return True
    return re.findall(r"\b\d+\b", old.title) == re.findall(r"\b\d+\b", new.title)
