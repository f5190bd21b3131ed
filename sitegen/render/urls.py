"""Where everything goes in the output, and how one file points to another.

Links are relative and name index.html, so a site works at any address and straight from disk.
"""

from pathlib import PurePosixPath
from urllib.parse import quote

from sitegen.model import Movie

INDEX = "index.html"
ASPECTS = f"aspects/{INDEX}"
COMPARE = f"compare/{INDEX}"
METHODS = f"methods/{INDEX}"
NOT_FOUND = "404.html"
CONTENT = "content/"


def movie_path(slug: str) -> str:
    return f"movies/{slug}/{INDEX}"


def aspect_path(id: str) -> str:
    return f"aspects/{id}/{INDEX}"


def poster_path(movie: Movie) -> str | None:
    if not movie.poster:
        return None
    return f"movies/{movie.slug}/poster{PurePosixPath(movie.poster).suffix.lower()}"


def asset_path(path: str) -> str:
    return path.removeprefix(CONTENT)


def page_path(source: str) -> str:
    """content/about.md and content/about/index.md both become about/index.html."""
    page = PurePosixPath(asset_path(source)).with_suffix("")
    return str((page.parent if page.name.lower() == "index" else page) / INDEX)


def numbered_path(first: str, number: int) -> str:
    """A page of the list that starts at `first`."""
    return first if number == 1 else f"{first.removesuffix(INDEX)}page-{number}.html"


def root_from(path: str) -> str:
    return "../" * path.count("/")


def absolute_url(base_url: str, path: str) -> str:
    return base_url + quote(path.removesuffix(INDEX))
