"""How a review is known again: by its link, id or source path, or else by its words."""

import posixpath
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from difflib import SequenceMatcher
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from sitegen.importing.incoming import Incoming
from sitegen.sources.reviews import fingerprint, rating_tells_apart
from sitegen.support.slugs import fold, short_hash

T = TypeVar("T")

_LONG_ID = 12  # characters: an id this long is no mere row number
_COMPARED = 500  # words


class Keys(NamedTuple):
    """Hashes that a review keeps through one kind of change or another, the surest first."""

    link: str = ""
    fingerprint: str = ""
    id: str = ""
    path: str = ""
    unrated: str = ""  # all but the rating
    byline: str = ""
    words: str = ""  # in the same table, whichever columns are chosen
    name: str = ""  # an id or a post's name, which another source may use too
    row: str = ""  # a row of the same table, by the same author on the same day

    @property
    def lasting(self) -> str:
        """The key that is least likely to change, for naming the file."""
        return self.link or self.id or self.name or self.byline or self.unrated

    @property
    def known(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(filter(None, self)))


class Arrival(NamedTuple):
    incoming: Incoming
    keys: Keys


# These keys pair two reviews only if their words are at least this much alike.
_LIKENESS = {"name": 0.5, "row": 0.8}


def keys_of(incoming: Incoming) -> Keys:
    record, review, origin = incoming.record, incoming.review, incoming.source.origin
    author, own_id, is_post = fold(review.author or ""), incoming.source.own_id, record.is_post
    is_bare_row = not (is_post or review.url or own_id)
    has_byline = is_bare_row and author and review.date
    is_global = author or "review_id" in record.fields or len(own_id) >= _LONG_ID
    scope = (author,) if is_global else (origin, review.date)
    name = _post_name(origin) if is_post else own_id
    unrated = fingerprint(replace(review, rating=None)) if rating_tells_apart(review) else review.id
    return Keys(
        link=short_hash("link", review.url, author) if review.url else "",
        fingerprint=review.id,
        id=short_hash("id", own_id, *scope) if own_id else "",
        path=short_hash("path", origin, author) if is_post else "",
        # A diary's export and its feed give one review different links and authors.
        unrated=short_hash("watched", review.watched, review.text) if review.watched else unrated,
        byline=short_hash("by", author, review.date) if has_byline else "",
        words=short_hash("words", origin, review.text) if is_bare_row else "",
        name=short_hash("name", name) if name else "",
        row=short_hash("row", origin, author, review.date) if is_bare_row else "",
    )


def pair_up(
    arrivals: list[Keys],
    copies: Mapping[str, Collection[str]],
    likeness: Callable[[int, str], float],
    spoken_for: Collection[str] = (),
) -> dict[int, str]:
    """Return the file that is each arrival's copy, by the arrival's place in the list.

    `copies` has the keys of each file. A key that several reviews share tells nothing. The weak
    keys are shared as a rule, so they need be unique only among the reviews still unpaired.
    """
    pairs: dict[int, str] = {}
    files = _by_key(copies.items())
    for kind, column in zip(Keys._fields, zip(*arrivals, strict=True), strict=False):
        if len(pairs) in (len(arrivals), len(copies)):
            break
        needed, taken = _LIKENESS.get(kind, 0), {*spoken_for, *pairs.values()}
        places = _by_key((n, [key]) for n, key in enumerate(column) if not needed or n not in pairs)
        for key, (place, *others) in places.items():
            found = [file for file in files.get(key, ()) if not needed or file not in taken]
            if others or place in pairs or len(found) != 1 or found[0] in taken:
                continue
            if not needed or likeness(place, found[0]) >= needed:
                pairs[place] = found[0]
                taken.add(found[0])
    return pairs


def likeness_of(text: str, other: str) -> float:
    """Return the share of their words that two texts have in common, in order."""
    words, other_words = (fold(one).split()[:_COMPARED] for one in (text, other))
    return SequenceMatcher(None, words, other_words, autojunk=False).ratio()


def _by_key(holders: Iterable[tuple[T, Iterable[str]]]) -> dict[str, list[T]]:
    found = defaultdict(list)
    for holder, keys in holders:
        for key in set(keys) - {""}:
            found[key].append(holder)
    return found


def _post_name(path: str) -> str:
    folder, file = posixpath.split(path)
    stem = file.rpartition(".")[0]
    return posixpath.basename(folder) if stem.lower() == "index" else stem
