"""Check that a folder is safe to use as the output."""

from pathlib import Path

from sitegen.cache.store import CACHE_FOLDER
from sitegen.errors import Problem, SiteError

MANIFEST = ".sitegen-manifest.json"
_SOURCES = ("reviews", "content", "templates", CACHE_FOLDER, ".git", ".github")
# What a fresh checkout of a publishing branch holds.
_AS_GOOD_AS_EMPTY = {".git", ".gitkeep", ".nojekyll", ".DS_Store", "CNAME"}


def check_output(root: Path, folder: Path) -> None:
    """Refuse an output folder that overlaps the site's sources, or that sitegen did not make.

    A folder that is empty, or is a fresh checkout of an empty git branch, is accepted.
    """
    for source in ((root / name).resolve() for name in _SOURCES):
        if is_within(source, folder) or is_within(folder, source):
            cause = f"the output would overlap the site's {source.name}/"
            raise SiteError(Problem(str(folder), cause, "Choose a folder of its own, like _site"))
    if not folder.exists() or (folder / MANIFEST).is_file():
        return
    if folder.is_file() or any(file.name not in _AS_GOOD_AS_EMPTY for file in folder.iterdir()):
        cause = "this is not an empty folder, and sitegen did not make it"
        raise SiteError(Problem(str(folder), cause, "Empty it, or choose another output"))


def is_within(inner: Path, outer: Path) -> bool:
    # On Windows and macOS, "Site" and "site" are one folder. Only samefile can tell that.
    return inner.is_relative_to(outer) or (
        outer.exists() and any(p.exists() and p.samefile(outer) for p in (inner, *inner.parents))
    )
