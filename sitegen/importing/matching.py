"""Pair incoming reviews with the site's copies. `match_rules.py` has the rules."""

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
_ONLY_CUT = 0.95  # the likeness of a post to a copy of it that still has its comments
_ONE_END = 0.85  # the likeness of two texts of which only the start or the end is known to agree
_SKETCH_ALIKE = 0.7  # A sketch is rough, so it can raise a doubt but never settles a match.
_DELETED = "deleted"  # the clue under which copies with no file are offered to their film's reviews


class CopyMatch(NamedTuple):
    """A review that is being imported, and the site's copy that is, or may be, the same review."""

    arrival: Arrival
    copy: Copy
    old: Sighting  # the sighting of the copy that fits it best
    sameness: Sameness = Sameness.SAME


class Pairing(NamedTuple):
    """The result of matching: the pairs that were found, and the reviews that are new."""

    matches: list[CopyMatch]
    unmatched: list[Arrival]


class Matcher:
    """Pairs the reviews of one import with the site's copies.

    `may_retitle` says whether a review may be found under another film's title.
    """

    def __init__(self, continuity: Continuity, may_retitle: bool) -> None:
        self._continuity, self._may_retitle = continuity, may_retitle

    def match_all(
        self, arrivals: Mapping[FilmName, list[Arrival]], store: ReviewStore, seen: set[Copy]
    ) -> Pairing:
        """Pair each review with a copy that is not in `seen`. Every match is SAME or DOUBTFUL."""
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

        # A review with no copy in its film's folder may have one under another title or year.
        pairing = self.across_films(unmatched, [c for c in store.copies() if c not in taken])
        matches += pairing.matches + [doubts[id(a)] for a in pairing.unmatched if id(a) in doubts]
        new = [one for one in pairing.unmatched if id(one) not in doubts]
        return Pairing(_settled(matches, seen), new)

    def across_films(self, arrivals: Sequence[Arrival], copies: Sequence[Copy]) -> Pairing:
        """Pair reviews that have no copy in their film's folder with copies in other folders."""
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
        """Pair the reviews of one film with the copies in its folder that are not `taken`."""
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
        """Compare each review with the copies that `index` suggests. Take the best pairs first."""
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
    """Turn each PROBABLE match into SAME or DOUBTFUL.

    A probable match may be two people who saw a film on the same day, or the same few words about
    two films. So such matches are accepted only if the import shares at least as many other reviews
    with their source.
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
    """An index that suggests a few copies for a review, so that not all must be compared.

    Copies are indexed by the hashes in their ledger. Those in the folders `to_read` are indexed by
    the phrases of their text too, which finds more but is slow.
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
    """Return how similar two texts are. If the copy was edited or deleted, use stored hashes."""
    alike, new = likeness(words, its_words), arrival.sighting
    is_old_post = arrival.record.is_post and migration.is_format_1(copy)
    if is_old_post and is_cut_from(words, its_words):
        return max(alike, _ONLY_CUT)  # Format 1 copied the comments that are now left out.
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
    """Yield the review's id, link and author, each with the file or film in which it is unique."""
    source, file, film = (sighting.get(name) for name in ("source", "file", "film"))
    if "id" in sighting:
        yield "id", (file, film, sighting["id"])
    if "url" in sighting:
        yield "url", (source, film, sighting["url"])
    if "who" in sighting:
        yield "who", (file, film, sighting["who"], sighting.get("date"))


def _key_uses(arrivals: Iterable[Arrival], copies: Iterable[Copy]) -> Counter[Hashable]:
    """Count the reviews that share each id, link or author, in this import or in earlier ones."""
    now = Counter[Hashable](key for arrival in arrivals for key in _keys(arrival.sighting))
    earlier = (key for copy in copies for old in copy.sightings for key in _keys(old))
    return now | Counter[Hashable](earlier)


def _clues(sighting: Sighting) -> list[Hashable]:
    """Return the values under which a review is indexed. Copies that share one are compared."""
    clues: list[Hashable] = [(key, sighting[key]) for key in _INDEXED if key in sighting]
    return clues + [(sighting[k], sighting.get("date")) for k in ("who", "film") if k in sighting]
