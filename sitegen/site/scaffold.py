"""Write the starter files of a new site, for `sitegen init`."""

import json
import os
import re
from collections.abc import Iterator
from importlib.metadata import distribution
from pathlib import Path

from sitegen.support.atomic import replacing
from sitegen.support.resources import DATA

_STARTER = DATA / "starter"


def scaffold(folder: Path) -> Iterator[tuple[str, bool]]:
    """Write a new site's starter files, but overwrite none.

    Yield the path of each file, and whether it was written.
    """
    has_reviews = any((folder / "reviews").glob("*"))
    for file in sorted(path for path in _STARTER.rglob("*") if path.is_file()):
        # .gitignore is stored as "dot-gitignore", or git and packaging tools would obey it.
        path = file.relative_to(_STARTER).as_posix().replace("dot-", ".")
        if has_reviews and path.startswith("reviews/"):
            continue
        text = file.read_text(encoding="utf-8").replace("@SOURCE@", install_source())
        if is_new := not os.path.lexists(folder / path):
            with replacing(folder / path) as partial:
                partial.write_text(text, encoding="utf-8", newline="\n")
        yield path, is_new


def install_source() -> str:
    """Return the public git URL and commit that sitegen was installed from, or "" if none."""
    origin = json.loads(distribution("sitegen-reviews").read_text("direct_url.json") or "{}")
    # The pattern excludes a URL that has a password or a token in it.
    if "vcs_info" in origin and re.fullmatch(r"https://[\w./~-]+", origin["url"]):
        return f"{origin['url']}@{origin['vcs_info']['commit_id']}"
    return ""
