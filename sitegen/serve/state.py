"""What the preview shows. The loop that builds changes it, and the server's threads read it."""

import threading
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple
from uuid import uuid4

from sitegen.build import Outcome
from sitegen.errors import Problem
from sitegen.model import Card, Movie


class Snapshot(NamedTuple):
    output: Path | None = None
    base_path: str = "/"
    errors: Sequence[Problem] = ()
    warnings: Sequence[Problem] = ()
    movies: dict[str, Movie] = {}  # noqa: RUF012 (by slug, and never changed in place)
    postponed: frozenset[str] = frozenset()  # the downloads that are not in the output yet
    is_building: bool = False  # Until that ends, a missing file may only have been postponed.
    is_outdated: bool = False  # The build that is under way follows a change.
    version: str = ""  # A page reloads when this changes.


class PreviewState:
    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self.changed = threading.Condition()
        self._cards: dict[str, Card] = {}
        self._base_paths = [snapshot.base_path]
        self._renamed: dict[str, str] = {}

    def begin(self, changed: bool) -> None:
        self.snapshot = self.snapshot._replace(is_building=True, is_outdated=changed)

    def show(self, outcome: Outcome, reload: bool = True) -> None:
        cards = {card.movie.slug: card for card in outcome.cards}
        self._renamed |= _renames(self._cards, cards)
        self._cards, base_path = cards, outcome.config.base_path
        self._base_paths = [*dict.fromkeys([base_path, *self._base_paths])]
        movies = {slug: card.movie for slug, card in cards.items()}
        shown = Snapshot(outcome.output, base_path, (), outcome.warnings, movies, outcome.postponed)
        self._replace(shown, reload or bool(self.snapshot.errors))

    def fail(self, errors: Sequence[Problem]) -> None:
        self._replace(self.snapshot._replace(errors=errors, postponed=frozenset()), reload=True)

    def successors(self, path: str) -> Iterator[str]:
        """Where an open page may be now, after a change of base_url or the rename of a movie."""
        for base in (base for base in self._base_paths if path.startswith(base)):
            parts = path.removeprefix(base).split("/")
            if len(parts) > 1 and parts[0] == "movies":
                parts[1] = self.current_slug(parts[1])
            yield self.snapshot.base_path + "/".join(parts)

    def current_slug(self, slug: str) -> str:
        return slug if slug in self._cards else self._renamed.get(slug, slug)

    def _replace(self, snapshot: Snapshot, reload: bool) -> None:
        with self.changed:
            version = uuid4().hex if reload else self.snapshot.version
            self.snapshot = snapshot._replace(version=version, is_building=False, is_outdated=False)
            self.changed.notify_all()


def _renames(before: dict[str, Card], after: dict[str, Card]) -> dict[str, str]:
    """Pair each movie that went with one that came, if they have the same reviews' verdicts."""
    came = {(after[s].reviews, after[s].tallies): s for s in after.keys() - before.keys()}
    went = {s: (before[s].reviews, before[s].tallies) for s in before.keys() - after.keys()}
    return {slug: came[verdicts] for slug, verdicts in went.items() if verdicts in came}
