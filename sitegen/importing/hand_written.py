"""Recognise a new review that the curator has already put in the film's folder by hand."""

from typing import NamedTuple

from sitegen.importing.staging import StagedFolder
from sitegen.importing.text_similarity import (
    DISTINCTIVE,
    MUCH_ALIKE,
    PhraseIndex,
    likeness,
    words_of,
)
from sitegen.model import Review
from sitegen.support.slugs import fold


class Twin(NamedTuple):
    """A review that import did not write, and that has the same or similar words as a new one."""

    file: str
    is_hidden: bool
    is_spoiler: bool
    is_same: bool  # False if the two are only similar


class HandWritten:
    """The reviews in one folder that import did not put there, including drafts."""

    def __init__(self, folder: StagedFolder) -> None:
        self._reviews: dict[str, tuple[Review, Twin]] = {}  # by fingerprint
        for file in folder.hand_written():
            for record, review in folder.reviews_in(file):
                is_hidden = record.is_private or folder.marks.get(file, False)
                twin = Twin(file, is_hidden, review.spoiler, is_same=True)
                self._reviews[review.id] = review, twin
        self._by_phrase = PhraseIndex[str]()
        for fingerprint, (review, _) in self._reviews.items():
            self._by_phrase.add(words_of(review.text), fingerprint)

    def twin_of(self, new: Review) -> Twin | None:
        """Return the hand-written review that has the same or nearly the same words, if any."""
        if not self._reviews:
            return None
        if new.id in self._reviews:
            return self._reviews[new.id][1]
        words = words_of(new.text)
        is_distinctive = len(words) >= DISTINCTIVE
        for fingerprint in self._by_phrase.nearest(words):
            old, twin = self._reviews[fingerprint]
            may_be_one_author = len({fold(one.author) for one in (new, old) if one.author}) < 2
            is_alike = likeness(words, words_of(old.text)) >= MUCH_ALIKE
            if is_alike and (is_distinctive or may_be_one_author):
                is_same = new.text == old.text and is_distinctive and may_be_one_author
                return twin._replace(is_same=is_same)
        return None
