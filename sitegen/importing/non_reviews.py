"""Find the posts of a blog that are not reviews, such as "About" or "Fixing my printer"."""

import posixpath
import re
from collections.abc import Container
from typing import NamedTuple

from sitegen.errors import Report, skipped
from sitegen.importing.questions import about_posts
from sitegen.importing.titles import HEADING, title_from_heading, title_from_path
from sitegen.sources.blogs import OBSIDIAN, Blog
from sitegen.sources.collection import Collection
from sitegen.sources.columns import is_title
from sitegen.sources.names import film_named
from sitegen.sources.records import Batch, Record

_FIELDS_OF_REVIEWS = {"year", "rating", "label", "director", "watched"}
_RATING_IN_TEXT = re.compile(r"<star-rating|[★⭐]|\d ?/ ?(?:5|10)\b|\b(?:rating|grade)\**:", re.I)
_ASPECT = re.compile(r"acting|story|plot|music|direct|script|visual|verdict|overall|rating", re.I)

# Why a post is skipped, and what the user can do about it.
_NO_SIGN = (
    "nothing shows that it is a review",
    "If it is one, name its film with movie: in its front matter",
)
_OTHER_SECTION = (
    "no post in its section has a rating, a year or a director",
    "If they are reviews, add --posts all",
)
_SEVERAL_FILMS = (
    "it seems to cover several movies",
    "Split it into a file for each, or name one with movie: in its front matter",
)


class _Unmarked(NamedTuple):
    """The blog posts with no rating, year or director, grouped by why they may not be reviews."""

    pages: list[Record]  # undated among dated posts, or notes in an Obsidian vault
    elsewhere: list[Record]  # in a section of the blog where no post has such details
    doubtful: list[Record]  # among posts that have such details
    total: int  # how many posts may be reviews


def without_non_reviews(
    collection: Collection,
    batches: list[Batch],
    film_folders: Container[str],
    answer: str | None,
    report: Report,
) -> list[Batch]:
    """Drop the posts that are not reviews of one film, and ask about those that may not be.

    `answer` is the value of --posts. All posts in `film_folders` are kept.
    """
    unplaced = [batch for batch in batches if posixpath.dirname(batch.path) not in film_folders]
    pages, elsewhere, doubtful, total = _unmarked_posts(unplaced, collection)
    if answer == "reviews":
        pages += doubtful
    elif doubtful and not answer:
        names = [record.fields.get("movie", record.place) for record in doubtful]
        report.warnings.append(about_posts(names, total, collection.name))
    why = dict.fromkeys(map(id, pages), _NO_SIGN)
    if answer != "all":
        why |= dict.fromkeys(map(id, elsewhere), _OTHER_SECTION)
    for batch in unplaced:
        if batch.public and batch.records[0].is_post and _covers_several_films(batch):
            why.setdefault(id(batch.records[0]), _SEVERAL_FILMS)

    dropped = (record for batch in batches for record in batch.records if id(record) in why)
    report.warnings += [skipped(record.place, *why[id(record)]) for record in dropped]
    return [b._replace(records=[r for r in b.records if id(r) not in why]) for b in batches]


def whole_blog(collection: Collection) -> Blog | None:
    """Return the blog being imported, or None if this is no blog or only a subfolder of one."""
    return collection.blog if collection.blog and not collection.blog.below else None


def is_whole_vault(collection: Collection) -> bool:
    """Whether the import is of an Obsidian vault, and not of one folder in it or of a blog."""
    whole = whole_blog(collection)
    return whole is not None and whole.marker == OBSIDIAN


def _unmarked_posts(batches: list[Batch], collection: Collection) -> _Unmarked:
    whole = whole_blog(collection)
    posts = [(batch, record) for batch in batches if batch.holds_posts for record in batch.public]
    marked, unmarked = [], []
    for batch, record in posts:
        if _is_marked(batch, record):
            marked.append(record)
        elif whole or "movie" in batch.columns:  # Otherwise its path names its film.
            unmarked.append(record)
    if is_whole_vault(collection):  # Most of a vault is private notes.
        return _Unmarked(unmarked, [], [], len(posts))

    undated = sum("date" not in record.fields for _, record in posts)
    dates_posts = undated < len(posts) / (1 if whole else 2)
    sections = {_section(record.path, whole) for record in marked}
    pages, elsewhere, doubtful = [], [], []
    for record in unmarked:
        if record.is_post and dates_posts and "date" not in record.fields:
            pages.append(record)
        elif whole and marked and _section(record.path, whole) not in sections:
            elsewhere.append(record)
        elif marked:
            doubtful.append(record)
    return _Unmarked(pages, elsewhere, doubtful, len(posts) - len(pages) - len(elsewhere))


def _covers_several_films(batch: Batch) -> bool:
    """Whether a post reviews several films, each under a heading with a year or a rating."""
    fields = batch.records[0].fields
    is_vague = is_title(batch.columns.get("movie", "title"))
    if not is_vague or {"year", "rating"} & fields.keys() or film_named(fields.get("movie", ""))[1]:
        return False
    _, *parts = HEADING.split(fields["text"])
    films = 0
    for in_markdown, in_html, section in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        heading = (in_markdown or in_html or "").strip("*_ ")
        is_rated = _RATING_IN_TEXT.search(heading + section) and not _ASPECT.search(heading)
        films += bool(is_rated or film_named(heading)[1])
    return films > 1


def _is_marked(batch: Batch, record: Record) -> bool:
    """Whether a post has a rating, a year, a key for its film, or a title like "Review: Dune"."""
    if _FIELDS_OF_REVIEWS & record.fields.keys():
        return True
    title = record.fields.get("movie") or title_from_path(record.path, None, False)
    title = title or title_from_heading(batch)
    film, year = film_named(title)
    says_review = "review" in title.lower() and "review" not in film.lower()
    return bool(year or says_review or not is_title(batch.columns.get("movie", "title")))


def _section(path: str, blog: Blog | None) -> str:
    """Return the folder of the blog section that a post is in, such as "content/movies"."""
    within_blog = path.removeprefix(blog.prefix) if blog else ""
    folders = posixpath.dirname(within_blog).strip("/").split("/")
    depth = folders.index("content") + 2 if "content" in folders else 1
    # In Hugo, a folder with an index.md is one post, and not a section.
    is_bundle = posixpath.basename(path).startswith("index.")
    return "/".join(folders[: min(depth, len(folders) - is_bundle)])
