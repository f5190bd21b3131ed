"""Turn the file system's events into one set of changed paths for each save.

One observer watches the source folders, each by itself. The top of the site is polled instead:
on macOS a watch that is not recursive misses new folders, and watches may not overlap.
"""

import os
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Self

from watchdog import events
from watchdog.observers import Observer
from watchdog.observers.api import BaseObserver, ObservedWatch
from watchdog.observers.polling import PollingObserver

from sitegen.cache.watching import WATCHED_FOLDERS, Status, status_of
from sitegen.errors import Problem, SiteError
from sitegen.sources import is_ignored

TOP_LEVEL_SUFFIXES = (".toml", ".json", ".npz")  # settings, results and a trained model
POLL_INTERVAL = 0.05  # seconds between looks at the top of the site
QUIET = 0.02  # seconds without an event that end a save
QUIET_AFTER_FLOOD = 0.3
LINK_INTERVAL = 0.5  # seconds between looks at what lies outside the watched folders
FLOOD = 200  # paths; past this the system may have dropped events without saying so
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
if hasattr(events, "EventsLostEvent"):  # since watchdog 7
    _CHANGES.append(events.EventsLostEvent)


class Inbox:
    """Requests for a build, from any thread. A preview that does not watch has only these."""

    def __init__(self) -> None:
        self._changes: SimpleQueue[str | None] = SimpleQueue()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        pass

    def wake(self, *paths: str) -> None:
        """End the wait at once, with these paths among the changes."""
        for path in (*paths, None):
            self._changes.put(path)

    def wait(self, until: float) -> set[str]:
        """Block until a save is over, `wake` is called, or the POSIX time `until` has come."""
        changed: set[str] = set()
        while changed or time.time() < until:
            quiet = QUIET if len(changed) < 10 else QUIET_AFTER_FLOOD
            try:
                path = self._changes.get(timeout=quiet if changed else POLL_INTERVAL)
            except Empty:
                if (polled := self._poll()) or not changed:
                    changed |= polled
                    continue
                break
            if path is not None:
                changed.add(path)
            elif self._changes.empty():
                return changed | self._poll()
        return changed

    def _poll(self) -> set[str]:
        return set()


class Watcher(Inbox, events.FileSystemEventHandler):
    def __init__(self, root: Path, unwatched_changes: Callable[[], set[str]], poll: bool) -> None:
        """`unwatched_changes` finds those that no event tells of, as at the far end of a link."""
        super().__init__()
        self._root, self._unwatched_changes = root, unwatched_changes
        self._observer: BaseObserver = PollingObserver() if poll else Observer()
        self._watches: dict[str, ObservedWatch] = {}
        self._top = self._look_at_top()
        self._links_due = 0.0

    def __enter__(self) -> Self:
        self._observer.start()
        for name in WATCHED_FOLDERS:
            self._watch(name)
        return self

    def __exit__(self, *_: object) -> None:
        self._observer.stop()

    def on_any_event(self, event: events.FileSystemEvent) -> None:
        for changed in filter(None, (event.src_path, event.dest_path)):
            path = Path(os.fsdecode(changed))
            parts = path.relative_to(self._root).parts if path.is_relative_to(self._root) else ()
            if parts and not any(map(is_ignored, parts)):
                self._changes.put("/".join(parts))

    def wait(self, until: float) -> set[str]:
        changed = super().wait(until)
        # No watch covers a folder that was just moved in. It is watched anew, and as events may
        # be lost meanwhile, all of it counts as changed.
        moved_in = (p for p in changed if p in WATCHED_FOLDERS or (self._root / p).is_dir())
        for name in {path.partition("/")[0] for path in moved_in}.intersection(WATCHED_FOLDERS):
            self._watch(name)
            changed.add(name)
        return {EVERYTHING} if len(changed) > FLOOD else changed

    def _poll(self) -> set[str]:
        before, self._top = self._top, self._look_at_top()
        changed = {name for name, _ in before.items() ^ self._top.items()}
        if time.monotonic() >= self._links_due:
            self._links_due = time.monotonic() + LINK_INTERVAL
            changed |= self._unwatched_changes()
        return changed

    def _look_at_top(self) -> dict[str, Status]:
        """Note each file's status, and only which folder bears each watched name."""
        files = (f for f in self._root.iterdir() if f.suffix in TOP_LEVEL_SUFFIXES)
        found = {file.name: status_of(file) for file in files if not is_ignored(file.name)}
        return found | {name: status_of(self._root / name)[:1] for name in WATCHED_FOLDERS}

    def _watch(self, name: str) -> None:
        if name in self._watches:
            with suppress(KeyError, OSError):  # The folder is gone, and its watch with it.
                self._observer.unschedule(self._watches.pop(name))
        if not (self._root / name).is_dir():
            return
        try:
            self._watches[name] = self._observer.schedule(
                self, str(self._root / name), recursive=True, event_filter=_CHANGES
            )
        except FileNotFoundError:
            pass
        except OSError as error:
            cause = f"cannot be watched: {error.strerror or error}"
            raise SiteError(Problem(f"{name}/", cause, "Use --poll")) from None
