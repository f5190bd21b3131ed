"""The path of each page in the output, and the relative links between pages.

Links are relative and end in index.html, so a site works at any address and straight from disk.
"""

import re
from functools import cache
from pathlib import PurePosixPath
from urllib.parse import quote

from sitegen.model import Movie
from sitegen.support.slugs import slugify

INDEX = "index.html"
ASPECTS = f"aspects/{INDEX}"
COMPARE = f"compare/{INDEX}"
METHODS = f"methods/{INDEX}"
PEOPLE = f"people/{INDEX}"
GENRES = f"genres/{INDEX}"
TAGS = f"tags/{INDEX}"
DIARY = f"diary/{INDEX}"
STATS = f"stats/{INDEX}"
SEARCH = f"search/{INDEX}"
FEED = "feed.xml"
TMDB_LOGO = "tmdb.svg"  # from content/, if the curator has saved it there
NOT_FOUND = "404.html"
CONTENT = "content/"

_ABSOLUTE = re.compile(r"[a-z][a-z0-9+.-]*:|//", re.I)


def movie_path(slug: str) -> str:
    return f"movies/{slug}/{INDEX}"


def aspect_path(id: str) -> str:
    return f"aspects/{id}/{INDEX}"


@cache
def person_path(name: str) -> str:
    """Return the path of a person's page. Case, accents and punctuation make no difference."""
    return f"people/{slugify(name)}/{INDEX}"


@cache
def genre_path(name: str) -> str:
    return f"genres/{slugify(name)}/{INDEX}"


@cache
def tag_path(name: str) -> str:
    return f"tags/{slugify(without_hash(name))}/{INDEX}"


def without_hash(tag: str) -> str:
    """Remove the sign from a tag such as "#cult", which is the same tag as "cult"."""
    return tag.lstrip("# ") or tag


def diary_path(year: int) -> str:
    return f"diary/{year}/{INDEX}"


def year_path(year: int) -> str:
    return f"stats/{year}/{INDEX}"


def poster_path(movie: Movie) -> str | None:
    """Return the path of the large poster, which a movie's own page shows."""
    return movie.poster and f"movies/{movie.slug}/poster.jpg"


def thumbnail_path(movie: Movie) -> str | None:
    """Return the path of the small poster, which lists show."""
    return movie.poster and f"movies/{movie.slug}/thumbnail.jpg"


def slug_of(path: str) -> str:
    """Return the name of a page's folder: "ann-lee" for people/ann-lee/index.html."""
    return path.split("/")[-2]


def asset_path(path: str) -> str:
    return path.removeprefix(CONTENT)


def page_path(source: str) -> str:
    """Return a Markdown page's output path: about/index.html for content/about.md.

    content/about/index.md has the same path.
    """
    page = PurePosixPath(asset_path(source)).with_suffix("")
    return str((page.parent if page.name.lower() == "index" else page) / INDEX)


def numbered_path(first: str, number: int) -> str:
    """Return the path of page `number` of a list whose first page is at `first`."""
    stem = first.removesuffix(INDEX).replace(".html", "-")
    return first if number == 1 else f"{stem}page-{number}.html"


def root_from(path: str) -> str:
    """Return the relative link from an output file to the top of the site, such as "../../"."""
    return "../" * path.count("/")


def absolute_url(base_url: str, path: str) -> str:
    return base_url + quote(path.removesuffix(INDEX))


def is_absolute(link: str) -> bool:
    """Say whether a link starts with a scheme or a host, as "https:" and "//example.org" do."""
    return bool(_ABSOLUTE.match(link))
