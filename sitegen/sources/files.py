"""Read the site's files as bytes or text, refusing any link that leads outside the site."""

import os
import re
import stat
from pathlib import Path

from sitegen.errors import Problem, SiteError, from_os
from sitegen.site.schema import parse_toml
from sitegen.site.settings import CONFIG_FILE, Config
from sitegen.sources.decoding import decode
from sitegen.sources.limits import check_size

_IGNORED_STARTS = (".", "~$")
_IGNORED_ENDS = ("~", ".swp", ".swx", ".tmp", ".bak", ".orig", ".part", ".crdownload")
# Vim probes a folder by writing "4913".
_IGNORED_NAMES = {"4913", "thumbs.db", "desktop.ini", "icon\r", "__macosx"}
_AUTOSAVE = re.compile(r"#.*#|.*___jb_\w+___", re.S)  # by Emacs and JetBrains' editors
_DOTTED_TITLE = re.compile(r"\.{3,}[^.]|\.\d+ \(\d{4}\)")  # ...And Justice for All, and .45 (2006)


def is_ignored(name: str) -> bool:
    """Whether a file is hidden, or one that an editor or a file manager leaves behind."""
    name = (name.lstrip(".") if _DOTTED_TITLE.match(name) else name).lower()
    return (
        name.startswith(_IGNORED_STARTS)
        or name.endswith(_IGNORED_ENDS)
        or name in _IGNORED_NAMES
        or bool(_AUTOSAVE.fullmatch(name))
    )


def suffix(name: str) -> str:
    return name[name.rfind(".") :].lower() if "." in name else ""


def locate(root: Path, path: str) -> Path:
    """Return where a site's file really is. Refuse a link to a hidden file or out of the site."""
    real = Path(os.path.realpath(root / path))
    if real.as_posix() == f"{root.as_posix()}/{path}":  # The usual case: the path has no link.
        return real
    site = root.resolve()
    if not real.is_relative_to(site):
        raise SiteError(Problem(path, "leads outside the site", "Copy it into the site instead"))
    if real != site / path and any(map(is_ignored, real.relative_to(site).parts)):
        raise SiteError(Problem(path, "leads to a hidden file", "Copy the file here instead"))
    return real


def unreadable(error: OSError, file: str) -> SiteError:
    problem = from_os(error)
    return SiteError(Problem(file, problem.cause, problem.fix))


def read_bytes(location: str | Path, file: str) -> bytes:
    """Return a file's bytes. Raise SiteError if it is too large or not a regular file.

    `file` is the name to show in error messages.
    """
    try:
        status = os.stat(location)  # noqa: PTH116 (pathlib would double a no-change build's time)
        if not stat.S_ISREG(status.st_mode):
            raise SiteError(Problem(file, "is not an ordinary file", "Put a file in its place"))
        check_size(status.st_size, file)
        with open(location, "rb", buffering=0) as stream:  # noqa: PTH123
            return stream.read()
    except OSError as error:
        raise unreadable(error, file) from None


def read_file(root: Path, path: str) -> bytes:
    return read_bytes(locate(root, path), path)


def read_text(root: Path, path: str) -> str | None:
    """Return the text of a file of the site, or None if there is no such file."""
    return decode(read_file(root, path), path) if os.path.lexists(root / path) else None


def read_config(root: Path) -> Config:
    return parse_toml(read_text(root, CONFIG_FILE) or "", Config, CONFIG_FILE)
