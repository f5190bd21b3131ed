"""Turn the file system's events into one set of changed paths for each save."""

from collections.abc import Callable
from contextlib import suppress
from os import fsdecode
from pathlib import Path
from queue import Empty, Queue
from typing import Self

from watchdog import events
from watchdog.observers import Observer
from watchdog.observers.api import BaseObserver

from sitegen.cache.watching import WATCHED_FOLDERS
from sitegen.sources import is_ignored

TOP_LEVEL_SUFFIXES = (".toml", ".json", ".npz")  # settings, results and a trained model
QUIET = 0.04  # seconds without an event that end a save
QUIET_AFTER_FLOOD = 0.3
FLOOD = 200  # paths; past this the system may have dropped events, so nothing is taken on trust
EVERYTHING = ""
# Not reads, and not the "modified" that a folder gets whenever an editor makes a temp file in it.
_CHANGES: list[type[events.FileSystemEvent]] = [
    events.FileCreatedEvent,
    events.FileModifiedEvent,
    events.FileDeletedEvent,
    events.FileMovedEvent,
    events.DirCreatedEvent,
    events.DirDeletedEvent,
    events.DirMovedEvent,
]


class Watcher(events.FileSystemEventHandler):
    def __init__(self, root: Path) -> None:
        self._root = root
        self._changes: Queue[str] = Queue()

    def __enter__(self) -> Self:
        self._observer = self._observe()
        return self

    def __exit__(self, *_: object) -> None:
        self._observer.stop()

    def on_any_event(self, event: events.FileSystemEvent) -> None:
        for changed in filter(None, (event.src_path, event.dest_path)):
            path = Path(fsdecode(changed))
            parts = path.relative_to(self._root).parts if path.is_relative_to(self._root) else ()
            watched = parts and (parts[0] in WATCHED_FOLDERS or path.suffix in TOP_LEVEL_SUFFIXES)
            if watched and not any(map(is_ignored, parts)):
                self._changes.put("/".join(parts))

    def wait(self, poll: Callable[[], set[str]]) -> set[str]:
        """Block until a save is over. `poll` finds the changes that no event tells of."""
        changed: set[str] = set()
        while True:
            try:
                quiet = QUIET if len(changed) < 10 else QUIET_AFTER_FLOOD
                changed.add(self._changes.get(timeout=quiet if changed else 0.5))
            except Empty:
                if changed or (changed := poll()):
                    break
        # No watch covers a folder that was just moved in. The observers overlap, to miss nothing.
        if any((self._root / path).is_dir() for path in changed):
            outdated, self._observer = self._observer, self._observe()
            outdated.stop()
        return {EVERYTHING} if len(changed) > FLOOD else changed

    def _observe(self) -> BaseObserver:
        observer = Observer()
        observer.start()
        observer.schedule(self, str(self._root), event_filter=_CHANGES)
        for folder in (self._root / name for name in WATCHED_FOLDERS):
            with suppress(FileNotFoundError):
                if folder.is_dir():
                    observer.schedule(self, str(folder), recursive=True, event_filter=_CHANGES)
        return observer
