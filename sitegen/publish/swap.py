"""Swap two folders, so that a web server sees either the whole old site or the whole new one."""

import ctypes
import os
import sys
from pathlib import Path

_CURRENT_FOLDER = -100  # AT_FDCWD
_EXCHANGE = 2  # RENAME_EXCHANGE on Linux, RENAME_SWAP on macOS


def swap(new: Path, target: Path) -> None:
    """Move the folder `new` to `target`. An old `target` is moved to `new`."""
    if not target.exists():
        new.rename(target)
    elif not _exchange(os.fsencode(new), os.fsencode(target)):
        aside = _aside(target)
        try:
            target.rename(aside)
            new.rename(target)
        finally:
            finish_swap(new, target)


def finish_swap(new: Path, target: Path) -> None:
    """Put the output folder back, if a build was killed while it swapped the old and new site."""
    if (aside := _aside(target)).exists():
        aside.rename(new if target.exists() else target)


def _aside(target: Path) -> Path:
    return target.with_name(f".{target.name}.sitegen-old")


def _exchange(one: bytes, other: bytes) -> bool:
    """Swap two folders with one system call, if there is one. Return whether it worked."""
    if sys.platform == "darwin":
        return bool(ctypes.CDLL(None).renamex_np(one, other, _EXCHANGE) == 0)
    rename = getattr(ctypes.CDLL(None), "renameat2", None) if sys.platform == "linux" else None
    return bool(rename and rename(_CURRENT_FOLDER, one, _CURRENT_FOLDER, other, _EXCHANGE) == 0)
