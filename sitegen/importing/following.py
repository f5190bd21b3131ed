"""The changes that bring one movie's folder in step with a source, and keep the curator's own."""

import shlex
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Literal, NamedTuple

import tomli_w
import tomlkit
from msgspec.structs import replace

from sitegen.errors import Problem, Report
from sitegen.importing.incoming import Incoming, document
from sitegen.importing.ledger import LEDGER_FILE, Copy, Ledger, checksum
from sitegen.importing.matching import Arrival, likeness_of, pair_up
from sitegen.importing.migration import adopt
from sitegen.importing.staging import StagedFolder
from sitegen.sources.decoding import decode
from sitegen.sources.folders import MOVIE_FILE
from sitegen.sources.movies import MovieFile
from sitegen.support.slugs import short_hash

Outcome = Literal["added", "updated", "withdrawn", "kept", "known"]

_CREDITS = ("director", "cast", "genres", "tags", "imdb_id")
_COMPARED = {
    "text": "text",
    "rating": "rating_text",
    "label": "actual",
    "author": "author",
    "date": "date",
    "link": "url",
    "summary": "summary",
    "spoiler mark": "spoiler",
}


class Change(NamedTuple):
    outcome: Outcome
    file: str
    detail: str = ""  # what differs, or why it is withdrawn


class Follower:
    """Plans the changes to one folder. Nothing is written until `save`."""

    def __init__(self, folder: StagedFolder, ledger: Ledger, report: Report) -> None:
        self.folder, self.ledger, self._report = folder, ledger, report
        self.copies, self.source = ledger.copies(), ledger.source
        self.paired: set[str] = set()  # the copies that this import's source still has
        self.changes: list[Change] = []
        self.filled: list[str] = []  # the keys that movie.toml lacked
        self._seen = set(ledger.seen)

    def skip(self, count: int) -> None:
        """Count reviews as known without reading them, since their source is as it was."""
        self.paired.update(self.copies)
        self.changes += [Change("known", "")] * count

    def follow(self, arrivals: list[Arrival], overwrite: Sequence[Path]) -> list[Arrival]:
        """Update or withdraw the copies of these reviews, and return those that have none."""
        if not self.copies and not self._seen:
            return arrivals
        pairs = pair_up(
            [arrival.keys for arrival in arrivals],
            {file: copy.keys for file, copy in self.copies.items()},
            lambda place, file: self.likeness(arrivals[place].incoming, file),
            self.paired,
        )
        if self._seen:
            rest = {n: arrival.incoming for n, arrival in enumerate(arrivals) if n not in pairs}
            for place, (file, state) in adopt(rest, self._seen, self.folder).items():
                pairs[place], self.copies[file] = file, Copy(state, arrivals[place].keys.known)
        self.paired.update(pairs.values())
        for place, file in pairs.items():
            if (incoming := arrivals[place].incoming).record.is_private:
                state = "private" if incoming.review.text else "private or empty"
                self.withdraw(file, incoming, f"its source is now {state}")
            else:
                self._update(file, arrivals[place], overwrite)
        return [arrival for place, arrival in enumerate(arrivals) if place not in pairs]

    def add(self, arrivals: list[Arrival]) -> None:
        """Copy new reviews in, unless the curator has put the same ones here by hand."""
        present = {one.review.id for one in self._by_hand} if arrivals else set()
        uses = Counter(arrival.keys.lasting for arrival in arrivals)
        for incoming, keys in arrivals:
            data = document(incoming)
            mark = keys.lasting if uses[keys.lasting] == 1 else keys.fingerprint
            file = f"review-{mark}.md"
            while file in self.copies or self.folder.files.get(file, data) != data:
                file = f"review-{short_hash(file, keys.fingerprint)}.md"
            self.copies[file] = Copy(checksum(data), keys.known)
            self.paired.add(file)
            if keys.fingerprint not in present:
                self.folder.writes |= {**incoming.source.images, file: data}
            self.changes.append(Change("known" if keys.fingerprint in present else "added", file))

    def withdraw(self, file: str, incoming: Incoming, reason: str) -> None:
        found = self._find(file)
        if found and checksum(self.folder.files[found]) == self.copies[file].checksum:
            self.folder.writes[found] = None
            del self.copies[file]
            self.changes.append(Change("withdrawn", found, reason))
            return
        # A copy that is gone may have been renamed as well as edited.
        for copy in self.folder.read(found) if found else self._by_hand:
            is_it = found or likeness_of(copy.review.text, incoming.review.text) > 0.5
            if is_it and not copy.record.is_private:
                cause = f"{reason}, but you have changed this copy, so it stays"
                self._keep(copy.source.origin, cause, "To take it off the site, delete it")

    def fill_credits(self, facts: MovieFile) -> None:
        """Write movie.toml for a new movie. Later, add only the keys that it lacks."""
        own = self.folder.facts
        is_new = not self.ledger.reviews and not self.ledger.seen
        if is_new and MOVIE_FILE not in map(str.lower, self.folder.files):
            self.folder.writes[MOVIE_FILE] = _movie_file(facts)
            return
        missing = {
            k: v for k in _CREDITS if k not in own.model_fields_set and (v := getattr(facts, k))
        }
        self.filled = list(missing)
        if missing and self._has_our_movie_file():
            self.folder.writes[MOVIE_FILE] = _movie_file(own.model_copy(update=missing))
        elif missing:
            edited = tomlkit.parse(decode(self.folder.files.get(MOVIE_FILE, b"")))
            edited.update(missing)
            self.folder.writes[MOVIE_FILE] = edited.as_string().encode()

    def likeness(self, incoming: Incoming, file: str) -> float:
        copies = self.folder.read(self._find(file))
        return likeness_of(incoming.review.text, copies[0].review.text) if copies else 0

    def save(self) -> None:
        ledger = self.ledger.holding(self.copies, self._seen, self.source)
        if vars(ledger) == vars(self.ledger) and not self.folder.writes:
            return
        self.folder.writes[LEDGER_FILE] = ledger.to_bytes()
        is_empty = not (self.copies or self._seen or self.folder.remaining())
        if is_empty and self._has_our_movie_file():
            self.folder.writes |= {MOVIE_FILE: None, LEDGER_FILE: None}
        self.folder.save()

    @cached_property
    def _by_hand(self) -> list[Incoming]:
        others = [name for name in self.folder.files if name not in self.copies]
        return [review for name in others for review in self.folder.read(name)]

    def _find(self, file: str) -> str | None:
        return self.folder.find(file, self.copies[file].checksum)

    def _update(self, file: str, arrival: Arrival, overwrite: Sequence[Path]) -> None:
        incoming, before = arrival.incoming, self.copies[file].checksum
        after = checksum(data := document(incoming))
        found = self._find(file) if overwrite or after != before else None
        if self._would_unfold(incoming, found):
            incoming = incoming._replace(review=replace(incoming.review, spoiler=True))
            after = checksum(data := document(incoming))
        now = checksum(self.folder.files[found]) if found else None
        path = f"{self.folder.path}/{found or file}"
        is_forced = any((self.folder.root / path).is_relative_to(place) for place in overwrite)
        self.copies[file] = Copy(after, arrival.keys.known)
        if after == now or (after == before and not is_forced):
            self.changes.append(Change("known", file))
        elif now == before or is_forced:
            self.folder.writes |= {**incoming.source.images, found or file: data}
            self.changes.append(
                Change("updated", found or file, self._differences(found, incoming))
            )
        else:
            yours = "changed this copy, so it stays" if found else "removed or renamed this copy"
            cause = f"its source has changed, but you have {yours}"
            fix = f"To take the source's version, import again with --overwrite {shlex.quote(path)}"
            self._keep(found or file, cause, fix)

    def _would_unfold(self, incoming: Incoming, file: str | None) -> bool:
        """Letterboxd's feed marks a spoiler, and its export of the same review cannot."""
        copies = () if incoming.source.marks_spoilers else self.folder.read(file)
        return any(c.review.spoiler and c.review.text == incoming.review.text for c in copies)

    def _keep(self, file: str, cause: str, fix: str) -> None:
        self._report.warnings.append(Problem(f"{self.folder.path}/{file}", cause, fix))
        self.changes.append(Change("kept", file))

    def _differences(self, file: str | None, incoming: Incoming) -> str:
        for copy in self.folder.read(file):
            old, new = copy.review, incoming.review
            names = [
                name for name, key in _COMPARED.items() if getattr(old, key) != getattr(new, key)
            ]
            return ", ".join(n for n in names if n != "label" or "rating" not in names) or "details"
        return "restored"

    def _has_our_movie_file(self) -> bool:
        """Whether movie.toml is just as import would write it, and so shows no one else's work."""
        facts = self.folder.facts
        is_same_film = (facts.title, facts.year) == (self.ledger.title, self.ledger.year)
        written = self.folder.files.get(MOVIE_FILE, b"")
        return is_same_film and checksum(written) == checksum(_movie_file(facts))


def _movie_file(facts: MovieFile) -> bytes:
    values = facts.model_dump(exclude_defaults=True, include={"title", "year", *_CREDITS})
    return tomli_w.dumps(values).encode()
