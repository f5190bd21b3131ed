"""Find which of the reviews being imported are already on the site. See `match_rules.py`."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from sitegen.importing import migration
from sitegen.importing.continuity import Continuity
from sitegen.importing.match_rules import ReviewPair, Sameness
from sitegen.importing.renamed import follow_rename
from sitegen.importing.sightings import Arrival, Sighting, hash_of, sketched_likeness
from sitegen.importing.staging import Copy, StagedFolder
from sitegen.importing.store import ReviewStore
from sitegen.importing.text_similarity import COMMON, PhraseIndex, is_cut_from, likeness, words_of
from sitegen.support.films import FilmIndex, FilmName, title_key

_INDEXED = ("fingerprint", "file", "path", "id", "url", "watched", "opening", "closing")
_DELETED = "deleted"  # Deleted reviews are indexed under this word and their film's title.

# How similar two texts are taken to be, from 0 to 1, when they cannot simply be compared.
_ONLY_CUT = 0.95  # One is the other without its comments.
_ONE_END = 0.85  # Only their first or last letters are known to agree.
_SKETCH_ALIKE = 0.7  # The hashes of their first words are alike. This is too little for a match.


class CopyMatch(NamedTuple):
    """A review that is being imported, and the one on the site that is or may be the same."""

    arrival: Arrival
    copy: Copy
    old: Sighting  # the stored hashes that fit the new review best
    sameness: Sameness = Sameness.SAME


class Pairing(NamedTuple):
    """The reviews of an import that were found on the site, and those that were not."""

    matches: list[CopyMatch]
    unmatched: list[Arrival]


class Matcher:
    """Pairs the reviews of one import with those that earlier imports put on the site.

    `may_retitle` says whether a review may be found under another film's title.
    """

    def __init__(self, continuity: Continuity, may_retitle: bool) -> None:
        self._continuity, self._may_retitle = continuity, may_retitle

    def match_all(
        self, arrivals: Mapping[FilmName, list[Arrival]], store: ReviewStore, seen: set[Copy]
    ) -> Pairing:
        """Pair each incoming review with the same review on the site, if there is one.

        The site's reviews in `seen` are already paired, and are skipped.
        """
        matches, doubts, unmatched = list[CopyMatch](), dict[int, CopyMatch](), list[Arrival]()
        taken = set(seen)
        for film, ones in arrivals.items():
            folder = store.find(film)
            pairing = self._within_film(ones, list(folder.copies.values()) if folder else [], taken)
            unmatched += pairing.unmatched
            for match in pairing.matches:
                if match.sameness == Sameness.DOUBTFUL:
                    doubts[id(match.arrival)] = match
                    unmatched.append(match.arrival)
                else:
                    matches.append(match)
                    taken.add(match.copy)

        # A review that is not in its film's folder may be under another title or year.
        pairing = self.across_films(unmatched, [c for c in store.copies() if c not in taken])
        matches += pairing.matches + [doubts[id(a)] for a in pairing.unmatched if id(a) in doubts]
        new = [one for one in pairing.unmatched if id(one) not in doubts]
        return Pairing(_settled(matches, seen), new)

    def across_films(self, arrivals: Sequence[Arrival], copies: Sequence[Copy]) -> Pairing:
        """Pair reviews with those that the site has under another film's title or year."""
        if not (arrivals and copies):
            return Pairing([], list(arrivals))

        def judge(pair: ReviewPair, copy: Copy) -> Sameness:
            return pair.across_films(copy.folder.film, self._may_retitle)

        films = FilmIndex[FilmName]()
        for film in {arrival.film for arrival in arrivals}:
            films.add(*film, film)
        folders = {copy.folder for copy in copies}
        namesakes = {f for f in folders if set(films.namesakes(f.film.title)) - {f.film}}
        index = _Candidates(copies, namesakes)
        return self._pair(arrivals, index, _key_uses(arrivals, copies), judge)

    def _within_film(
        self, arrivals: Sequence[Arrival], copies: Sequence[Copy], taken: set[Copy]
    ) -> Pairing:
        """Pair a film's incoming reviews with the same ones in its folder, except those `taken`."""
        free = dict.fromkeys(copy for copy in copies if copy not in taken)
        # Most reviews are unchanged, and are found here without reading any file.
        by_print = {old.get("fingerprint"): (copy, old) for copy in free for old in copy.sightings}
        matches, rest = [], []
        for arrival in arrivals:
            copy, old = by_print.get(arrival.sighting["fingerprint"], (None, {}))
            if copy and copy in free:
                del free[copy]
                matches.append(CopyMatch(arrival, copy, self._as_seen_by(old, arrival)))
            else:
                rest.append(arrival)
        if not (rest and free):
            return Pairing(matches, rest)

        def judge(pair: ReviewPair, copy: Copy) -> Sameness:
            # With no id or date, a draft that was rewritten looks just like a new review.
            sameness = pair.within_film()
            may_be_draft = not sameness and pair.may_replace() and copy.exists and copy.is_draft
            return Sameness.DOUBTFUL if may_be_draft else sameness

        index = _Candidates(free, {copies[0].folder})
        found = self._pair(rest, index, _key_uses(arrivals, copies), judge)
        return Pairing(matches + found.matches, found.unmatched)

    def _pair(
        self,
        arrivals: Sequence[Arrival],
        index: "_Candidates",
        uses: Counter[Hashable],
        judge: Callable[[ReviewPair, Copy], Sameness],
    ) -> Pairing:
        """Pair incoming reviews with the same reviews on the site, the closest matches first.

        Each incoming review is compared only with the few likely matches that `index` finds.
        """
        scored = []
        for place, arrival in enumerate(arrivals):
            words = words_of(str(arrival.fields.get("text", "")))
            untrusted = frozenset(k for k, value in _keys(arrival.sighting) if uses[k, value] > 1)
            if arrival.sighting["file"] in self._continuity.renumbered_files:
                untrusted |= {"id"}
            for copy in index.near(arrival, words):
                alike = _likeness(arrival, words, copy, index.words_of(copy))
                for old in (self._as_seen_by(old, arrival) for old in copy.sightings):
                    pair = ReviewPair(arrival, old, alike, len(words), untrusted)
                    if sameness := judge(pair, copy):
                        rank = sameness, not arrival.is_private, pair.strength, pair.is_own_source
                        scored.append((rank, place, CopyMatch(arrival, copy, old, sameness)))
        matches: dict[int, CopyMatch] = {}
        taken = set()
        for _, place, match in sorted(scored, key=lambda item: item[0], reverse=True):
            if place not in matches and match.copy not in taken:
                matches[place] = match
                taken.add(match.copy)
        unmatched = [arrival for place, arrival in enumerate(arrivals) if place not in matches]
        return Pairing([matches[place] for place in sorted(matches)], unmatched)

    def _as_seen_by(self, old: Sighting, arrival: Arrival) -> Sighting:
        return self._continuity.as_one_source(migration.as_seen_by(old, arrival), arrival.sighting)


def _settled(matches: list[CopyMatch], seen: set[Copy]) -> list[CopyMatch]:
    """Change each probable match between an incoming and a stored review to "same" or "doubtful".

    A probable match may be two people who saw a film on the same day, or the same few words about
    two films. So the probable matches with the reviews of one earlier import become "same" only if
    there are at least as many certain matches with that import.
    """
    unlike = Counter(m.old["source"] for m in matches if m.sameness == Sameness.PROBABLE)
    if not unlike:
        return matches
    sure = [match for match in matches if match.sameness == Sameness.SAME]
    sources = [{old["source"] for old in copy.sightings} for copy in seen]
    sources += [{old["source"] for old in (m.old, *m.copy.sightings)} for m in sure]
    shared = Counter(source for of_one_review in sources for source in of_one_review)

    def settle(match: CopyMatch) -> CopyMatch:
        is_same = unlike[match.old["source"]] <= shared[match.old["source"]]
        return match._replace(sameness=Sameness.SAME if is_same else Sameness.DOUBTFUL)

    return [settle(m) if m.sameness == Sameness.PROBABLE else m for m in matches]


class _Candidates:
    """Suggests which of the site's reviews a new one may be, so that not all must be compared.

    Reviews are found by the hashes in `.imported`. Those in the folders `to_read` are also found by
    the phrases of their text, which finds more but is slow.
    """

    def __init__(self, copies: Iterable[Copy], to_read: set[StagedFolder]) -> None:
        self._words: dict[Copy, list[str]] = {}
        self._by_clue: dict[Hashable, list[Copy]] = defaultdict(list)
        self._by_phrase = PhraseIndex[Copy]()
        self._has_old_keys = False
        for copy in copies:
            old_keys = [key for old in copy.sightings for key in migration.stored_keys(old)]
            self._has_old_keys |= bool(old_keys)
            for clue in {*old_keys, *(clue for old in copy.sightings for clue in _clues(old))}:
                self._by_clue[clue].append(copy)
            if copy.folder in to_read and not copy.exists:
                self._by_clue[_DELETED, title_key(copy.folder.film.title)].append(copy)
            if copy.folder in to_read or migration.is_format_1(copy):
                self._by_phrase.add(self.words_of(copy), copy)

    def words_of(self, copy: Copy) -> list[str]:
        if copy not in self._words:
            follow_rename(copy)
            fields = copy.folder.fields_in(copy.file) or {}
            self._words[copy] = words_of(str(fields.get("text", "")))
        return self._words[copy]

    def near(self, arrival: Arrival, words: list[str]) -> list[Copy]:
        old_keys = migration.old_keys(arrival).all() if self._has_old_keys else ()
        deleted = _DELETED, title_key(arrival.film.title)
        clues = [*_clues(arrival.sighting), *old_keys, deleted]
        holders = (self._by_clue.get(clue, ()) for clue in clues)
        by_clue = (copy for copies in holders if len(copies) <= COMMON for copy in copies)
        return list(dict.fromkeys([*by_clue, *self._by_phrase.nearest(words)]))


def _likeness(arrival: Arrival, words: list[str], copy: Copy, its_words: list[str]) -> float:
    """Return how similar a new review's text is to that of one on the site, from 0 to 1.

    If the curator has edited or deleted the site's file, its stored hashes are compared too.
    """
    alike, new = likeness(words, its_words), arrival.sighting
    is_old_post = arrival.record.is_post and migration.is_format_1(copy)
    if is_old_post and is_cut_from(words, its_words):
        return max(alike, _ONLY_CUT)  # Older versions also imported a post's comments.
    text = (copy.folder.fields_in(copy.file) or {}).get("text") if its_words else None
    if text and any(old.get("text") == hash_of(text) for old in copy.sightings):
        return alike
    for old in (migration.as_seen_by(old, arrival) for old in copy.sightings):
        same = {key for key, value in old.items() if new.get(key) == value}
        if same & {"text", "fingerprint"} or same >= {"opening", "closing"}:
            return 1
        if same & {"opening", "closing"}:
            alike = max(alike, _ONE_END)
        elif sketched_likeness(old, new) >= _SKETCH_ALIKE:
            alike = max(alike, _SKETCH_ALIKE)
    return alike


def _keys(sighting: Sighting) -> Iterator[tuple[str, Hashable]]:
    """Yield the values that can identify a review, as pairs like ("url", (source, film, link)).

    The values are its id, link and author. Each comes with the file and film that it belongs to,
    because another file or film may use the same value.
    """
    source, file, film = (sighting.get(name) for name in ("source", "file", "film"))
    if "id" in sighting:
        yield "id", (file, film, sighting["id"])
    if "url" in sighting:
        yield "url", (source, film, sighting["url"])
    if "who" in sighting:
        yield "who", (file, film, sighting["who"], sighting.get("date"))


def _key_uses(arrivals: Iterable[Arrival], copies: Iterable[Copy]) -> Counter[Hashable]:
    """Count how many reviews have each id, link or author, to show which values are not unique.

    The incoming reviews and the site's reviews are counted separately, and the larger count is
    kept.
    """
    now = Counter[Hashable](key for arrival in arrivals for key in _keys(arrival.sighting))
    earlier = (key for copy in copies for old in copy.sightings for key in _keys(old))
    return now | Counter[Hashable](earlier)


def _clues(sighting: Sighting) -> list[Hashable]:
    """Return the hashes, such as a link's or an id's, by which a review can be looked up."""
    clues: list[Hashable] = [(key, sighting[key]) for key in _INDEXED if key in sighting]
    return clues + [(sighting[k], sighting.get("date")) for k in ("who", "film") if k in sighting]
