"""Read a site's own templates/ folder."""

from pathlib import Path

from sitegen.sources import decode, is_ignored, read_file
from sitegen.support.resources import THEME

FOLDER = "templates"
_TEXT_SUFFIXES = (".html", ".xml", ".css", ".po")


def read_templates(root: Path) -> dict[str, bytes]:
    """Read the files in a site's templates/ folder. Text outside static/ is converted to UTF-8."""
    folder = root / FOLDER
    if folder.resolve() == THEME.resolve():
        return {}
    files = {}
    for file in sorted(folder.rglob("*")):
        parts = file.relative_to(folder).parts
        if (file.is_symlink() or file.is_file()) and not any(map(is_ignored, parts)):
            path = "/".join((FOLDER, *parts))
            data = read_file(root, path)
            is_text = file.suffix in _TEXT_SUFFIXES and parts[0] != "static"
            files["/".join(parts)] = decode(data, path).encode() if is_text else data
    return files
