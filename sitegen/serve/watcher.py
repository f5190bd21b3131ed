"""Watch a site's files, and give the preview one set of changed paths for each save.

watchdog watches reviews/, content/ and templates/. The files at the top of the site are polled
instead, because on macOS a watch that is not recursive misses new folders, and watches may not
overlap.
"""

import math
import os
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath
from queue import Empty, SimpleQueue
from typing import Self

from watchdog import events
from watchdog.observers import Observer
from watchdog.observers.api import BaseObserver, ObservedWatch
from watchdog.observers.polling import PollingObserver

from sitegen.errors import Problem, SiteError
from sitegen.site.folder import SOURCE_FOLDERS
from sitegen.sources import is_ignored
from sitegen.support.files import Status, status_of

TOP_LEVEL_SUFFIXES = (".toml", ".json", ".npz")  # settings, results and a trained model
POLL_INTERVAL = 0.05  # seconds between looks at the top of the site
QUIET = 0.02  # seconds without an event that end a save
QUIET_AFTER_MANY = 0.3  # the same, once ten paths have changed
QUIET_AFTER_DESK = 5  # the same after a save at the desk, unless a page of the site is open
SLOW_POLL_INTERVAL = 0.5  # seconds between looks at links, new folders and posters elsewhere
FLOOD = 200  # paths; past this the system may have dropped events without saying so
EVERYTHING = ""  # a changed path that stands for the whole site
# Reads are left out, and so is the "modified" event that an editor's temp file gives its folder.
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


class ChangeQueue:
    """The paths of changed files that the preview has yet to load. This class watches nothing."""

    def __init__(self) -> None:
        self._changes: SimpleQueue[str] = SimpleQueue()
        self._last_added = -math.inf

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        pass

    def add(self, *paths: str) -> None:
        """Queue the paths of files that the desk has saved, for the preview to load.

        The files are loaded after a pause, or when `flush` is called. Loading a large movie at once
        would take a second, and delay the desk's response to the next key press.
        """
        self._last_added = time.monotonic()
        for path in paths:
            self._changes.put(path)

    def flush(self) -> None:
        """End the pause before queued files are loaded, because someone is waiting for a page."""
        self._last_added = -math.inf

    def follow(self, paths: Iterable[str]) -> None:
        """Also watch these files, such as posters, if they are outside the watched folders."""

    def wait(self, until: float) -> set[str]:
        """Wait until files have changed and the changes have stopped, and return the files' paths.

        If nothing has changed by the POSIX time `until`, return an empty set.
        """
        changed: set[str] = set()
        while changed or time.time() < until:
            quiet = QUIET if len(changed) < 10 else QUIET_AFTER_MANY
            try:
                changed.add(self._changes.get(timeout=quiet if changed else POLL_INTERVAL))
            except Empty:
                if polled := self._poll():
                    changed |= polled
                elif changed and time.monotonic() - self._last_added > QUIET_AFTER_DESK:
                    break
        return changed

    def _poll(self) -> set[str]:
        return set()


class Watcher(ChangeQueue, events.FileSystemEventHandler):
    """Watches a site's source files, and queues the path of each one that changes."""

    def __init__(self, root: Path, poll: bool) -> None:
        super().__init__()
        self._root = root
        self._observer: BaseObserver = PollingObserver() if poll else Observer()
        self._watches: dict[str, ObservedWatch] = {}
        self._top = self._look_at_top()
        self._polled: dict[str, object] = {}  # the state of each path that may get no events
        self._next_poll = 0.0

    def __enter__(self) -> Self:
        self._observer.start()
        for name in SOURCE_FOLDERS:
            self._watch(name)
        return self

    def __exit__(self, *_: object) -> None:
        self._observer.stop()

    def follow(self, paths: Iterable[str]) -> None:
        for path in paths:
            if path.partition("/")[0] not in SOURCE_FOLDERS and path not in self._polled:
                self._polled[path] = _state_of(self._root / path)

    def on_any_event(self, event: events.FileSystemEvent) -> None:
        for changed in filter(None, (event.src_path, event.dest_path)):
            path = Path(os.fsdecode(changed))
            parts = path.relative_to(self._root).parts if path.is_relative_to(self._root) else ()
            if parts and not any(map(is_ignored, parts)):
                self._changes.put("/".join(parts))

    def wait(self, until: float) -> set[str]:
        changed = super().wait(until)
        is_flood = len(changed) > FLOOD
        for name in SOURCE_FOLDERS:
            if is_flood or name in changed:
                self._watch(name)
        if is_flood:
            return {EVERYTHING}
        for path in changed.difference(SOURCE_FOLDERS):
            # A folder that was moved in gets no events, and nor does the target of a link.
            if (self._root / path).is_symlink() or (self._root / path).is_dir():
                self._polled[path] = None
            for place in map(str, (path, *PurePosixPath(path).parents)):
                if place in self._polled:
                    self._polled[place] = _state_of(self._root / place)
        return changed

    def _poll(self) -> set[str]:
        before, self._top = self._top, self._look_at_top()
        changed = {name for name, _ in before.items() ^ self._top.items()}
        if time.monotonic() >= self._next_poll:
            self._next_poll = time.monotonic() + SLOW_POLL_INTERVAL
            states = {path: _state_of(self._root / path) for path in self._polled}
            changed |= {path for path, state in states.items() if state != self._polled[path]}
            self._polled = states
        return changed

    def _look_at_top(self) -> dict[str, Status]:
        """Return values that show changes in the site's root folder, by file or folder name.

        A file's value comes from `os.stat`. A watched folder's value is only its inode number.
        """
        files = (f for f in self._root.iterdir() if f.suffix in TOP_LEVEL_SUFFIXES)
        found = {file.name: status_of(file) for file in files if not is_ignored(file.name)}
        return found | {name: status_of(self._root / name)[:1] for name in SOURCE_FOLDERS}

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
            for link in _links_in(self._root / name):
                self._polled[link.relative_to(self._root).as_posix()] = _state_of(link)
        except FileNotFoundError:
            pass
        except OSError as error:
            cause = f"cannot be watched: {error.strerror or error}"
            raise SiteError(Problem(f"{name}/", cause, "Use --poll")) from None


def _links_in(folder: Path) -> Iterator[Path]:
    for entry in list(os.scandir(folder)):
        if entry.is_symlink():
            yield Path(entry)
        elif entry.is_dir() and not is_ignored(entry.name):
            with suppress(OSError):  # Loading the site reports a folder that cannot be read.
                yield from _links_in(Path(entry))


def _state_of(path: Path) -> object:
    """Return a value that changes when a file does, or any file inside a folder."""
    files = [Path(parent, name) for parent, _, names in os.walk(path) for name in names]
    statuses = {file: status_of(file) for file in files if not is_ignored(file.name)}
    return statuses if path.is_dir() else status_of(path)
