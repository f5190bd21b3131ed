"""Builds that share a site or an output take turns."""

import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from sitegen.support.digests import digest


@contextmanager
def exclusive(*folders: Path) -> Iterator[None]:
    """The system frees a lock when its process dies, so none is ever left stale."""
    with ExitStack() as held:
        for folder in sorted(set(folders)):
            lock = FileLock(Path(tempfile.gettempdir(), f"sitegen-{digest(os.fsencode(folder))}"))
            try:
                held.enter_context(lock.acquire(timeout=1))
            except Timeout:
                print("Waiting for another build to finish.", file=sys.stderr)
                held.enter_context(lock)
        yield
