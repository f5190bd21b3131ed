"""Read one movie and its reviews from the files of its folder."""

import posixpath
import re
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from datetime import date
from typing import Any, NamedTuple

from msgspec.structs import replace
from pydantic import ConfigDict, Field, field_validator

from sitegen.errors import Problem, Report, SiteError
from sitegen.formatting.characters import one_line
from sitegen.model import Movie, Review, Viewing
from sitegen.site.schema import Schema, line_of, parse_toml
from sitegen.site.settings import Config
from sitegen.sources import privacy
from sitegen.sources.decoding import decode
from sitegen.sources.files import is_ignored, suffix
from sitegen.sources.folders import MOVIE_FILE, REVIEWS, Folder
from sitegen.sources.formats.table import NotReviewsError
from sitegen.sources.headlines import check_one_movie
from sitegen.sources.names import split_year
from sitegen.sources.records import Batch, ReadOptions, Record, read_batches
from sitegen.sources.reviews import distinct, fingerprint, reviews_in, with_ids
from sitegen.support.images import IMAGE_SUFFIXES
from sitegen.support.slugs import slugify

_IMPORT_IT = "Move the file out of reviews/ and run sitegen import on it, or remove the column"

# The reviews in each file, keyed by the file and by all that affects how it is read.
KnownFiles = dict[Hashable, list[tuple[Record, Review]]]


class MovieFile(Schema):
    """The keys that a movie.toml file may have."""

    model_config = ConfigDict(coerce_numbers_to_str=True)  # title = 1917

    title: str = ""
    year: int | None = Field(default=None, ge=1, le=9999)
    director: tuple[str, ...] = ()
    cast: tuple[str, ...] = ()
    genres: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    imdb_id: str = ""
    tmdb_id: int | None = None
    tmdb: dict[str, Any] = Field(default_factory=dict)  # written and read only by enrich
    poster: str = ""
    consensus: str = ""
    draft: bool = False
    scale: float | None = Field(default=None, gt=0)  # for ratings written as a bare number

    @field_validator("director", "cast", "genres", "tags", mode="before")
    @classmethod
    def _names_in_one_string(cls, names: Any) -> Any:
        return split_names(names) if isinstance(names, str) else names


class MovieReviews(NamedTuple):
    """A movie and all of its reviews, before corrections.toml is applied."""

    movie: Movie
    public: tuple[Review, ...]
    held_back: tuple[Review, ...]  # by their own files, as with "draft: true"
    own_files: frozenset[str]  # the files that hold one review, which no other file repeats


def split_names(names: str) -> tuple[str, ...]:
    parts = names.replace(", Jr", " Jr").replace("|", ",").replace(";", ",").split(",")
    return tuple(name for part in parts if (name := one_line(part).strip("[]'\"")))


def title_and_year(facts: MovieFile, folder: str) -> tuple[str, int | None]:
    """Return the title and year from movie.toml, or else from the folder's name."""
    from_name, year = split_year(one_line(folder))
    title, title_year = split_year(one_line(facts.title))
    return title or from_name or folder, facts.year or title_year or year


def is_held_back(folder: Folder) -> bool:
    """Whether a movie is a draft or has a private name. Its reviews are not parsed."""
    facts = {name: data for name, data in folder.files.items() if name.lower() == MOVIE_FILE}
    return read_folder(replace(folder, files=facts), Config(), Report()) is None


def read_folder(
    folder: Folder,
    config: Config,
    report: Report,
    known: KnownFiles | None = None,
    *,
    even_if_held_back: bool = False,
) -> MovieReviews | None:
    """Read a movie and its reviews from its folder. Return None if the movie is a draft or private.

    A caller that reads one folder many times can pass the same dictionary as `known` each time.
    Then only changed files are parsed again, and only their warnings are reported.
    """
    base = f"{REVIEWS}/{folder.name}"
    facts, poster = MovieFile(), None
    files = {f"{base}/{name}": data for name, data in folder.files.items()}
    for file in [file for file in files if suffix(file) == ".toml"]:
        with report.catching():
            text = decode(files.pop(file), file, report=report)
            facts = parse_toml(text, MovieFile, file)
            if facts.draft and not even_if_held_back:
                privacy.hold_back(f"{base}/", f"its {MOVIE_FILE} says draft", report)
                return None
            poster = _poster(facts.poster, folder, line_of(text, ["poster"]))
    if not facts.title and privacy.names_private_things(folder.name) and not even_if_held_back:
        fix = f"If it is a movie, give it a title in {MOVIE_FILE}. If not, start its name with _"
        privacy.hold_back_by_name(f"{base}/", folder.name, fix, report)
        return None

    title, _ = title_and_year(facts, folder.name)
    found: list[tuple[Record, Review]] = []
    known = {} if known is None else known
    for file, data in files.items():
        if (key := (file, data, title, facts.scale, config.ratings)) not in known:
            with report.catching():
                batches = _read_file(file, data, title, report)
                known[key] = list(reviews_in(batches, title, facts.scale, config.ratings, report))
        found += known.get(key, ())
    report.warnings += _unread_files(folder, poster)
    if not poster and (image := find_poster(folder.others, title, folder.name)):
        poster = f"{base}/{image}"
    return _separate_by_privacy(_movie(folder, facts, poster), found, report)


def _unread_files(folder: Folder, poster: str | None) -> Iterator[Problem]:
    """Yield a warning for each file or subfolder that is neither a review nor an image."""
    for name in folder.others:
        path = f"{REVIEWS}/{folder.name}/{name}"
        holds_poster = poster and poster.startswith(path)
        is_readme = name.lower().startswith("readme.")
        if suffix(name) not in IMAGE_SUFFIXES and not holds_poster and not is_readme:
            fix = "Keep reviews directly in the movie's folder, as .md, .txt, .csv, .json or .xlsx"
            yield Problem(path, "skipped: it is not read", fix)


def _movie(folder: Folder, facts: MovieFile, poster: str | None) -> Movie:
    title, year = title_and_year(facts, folder.name)
    lists = facts.director, facts.cast, facts.genres, facts.tags
    director, cast, genres, tags = (tuple(map(one_line, names)) for names in lists)
    return Movie(
        folder.name,
        slugify(folder.name),
        title,
        year,
        director,
        cast,
        poster,
        genres,
        tags,
        facts.tmdb_id,
        consensus=one_line(facts.consensus) or None,
    )


def _separate_by_privacy(
    movie: Movie, found: list[tuple[Record, Review]], report: Report
) -> MovieReviews:
    """Separate a movie's public reviews from its private ones, and give each review its id."""
    if viewings := [pair for pair in found if pair[0].is_viewing]:
        movie = replace(movie, viewings=_public_viewings(viewings, report))
        found = [pair for pair in found if not pair[0].is_viewing]
    shown = [(record, review) for record, review in found if not record.is_private]
    hidden = [(record, review) for record, review in found if record.is_private]
    first_copies = list(distinct(shown, report))
    public = with_ids(first_copies)
    held_back = with_ids(distinct(hidden, Report()), taken=[review.id for review in public])
    posts = {record.path for record, _ in found if record.is_post}
    if len(first_copies) < len(shown):
        copies = Counter(fingerprint(review) for _, review in shown)
        posts -= {record.path for record, review in first_copies if copies[review.id] > 1}
    return MovieReviews(movie, tuple(public), tuple(held_back), frozenset(posts))


def _public_viewings(found: list[tuple[Record, Review]], report: Report) -> tuple[Viewing, ...]:
    viewings = [
        Viewing(r.watched or r.day, r.rating, r.rating_text, r.rewatch, r.author, r.order_in_day)
        for _, r in distinct((pair for pair in found if not pair[0].is_private), report)
    ]
    viewings.sort(key=lambda one: (one.day or date.min, one.order_in_day), reverse=True)
    return tuple(viewings)


def _read_file(file: str, data: bytes, title: str, report: Report) -> list[Batch]:
    name = posixpath.basename(file)
    if name.lower() == f"{MOVIE_FILE}.txt":  # as Notepad saves it
        raise SiteError(Problem(file, "would be read as a review", "Drop the .txt"))
    if privacy.is_named_private(name):
        privacy.hold_back_by_name(file, name, "If it is a review, rename it", report)
        return []
    try:
        batches = read_batches(data, file, ReadOptions(), report)
    except NotReviewsError as error:
        if suffix(name) not in (".html", ".htm", ".xml"):  # those may be a saved page or metadata
            raise
        report.warnings += error.problems
        return []
    for batch in batches:
        check_one_movie(batch, title, _IMPORT_IT)
    return batches


def find_poster(names: Iterable[str], *titles: str) -> str | None:
    """Return the image file named like poster.jpg, cover.jpg or the movie's title, or None.

    No other image is used, because it might be a private photo.
    """
    stems = {n: slugify(n.rpartition(".")[0]) for n in names if suffix(n) in IMAGE_SUFFIXES}
    stems = {name: stem for name, stem in stems.items() if not name.startswith("review-")}
    own = "|".join(map(slugify, titles))
    patterns = "poster", "cover|folder", rf"({own})(-\d{{4}})?", r"(.*-)?(poster|cover)(-.*)?"
    found = (name for p in patterns for name in stems if re.fullmatch(p, stems[name]))
    return next(found, None)


def _poster(written: str, folder: Folder, line: int | None) -> str | None:
    """Check the `poster` of movie.toml, and return its path from the site's root.

    Symbolic links are checked later, when the image is read.
    """
    if not written:
        return None
    base = f"{REVIEWS}/{folder.name}"
    path = posixpath.normpath(posixpath.join(base, written.replace("\\", "/")))
    parent, name = posixpath.split(path)
    if ":" in written or path.startswith(("/", "../")):
        cause = "is outside the site"
    elif suffix(name) not in IMAGE_SUFFIXES or not name.isprintable():
        cause = f"is not an image ({', '.join(IMAGE_SUFFIXES)})"
    elif any(map(is_ignored, path.split("/"))):
        cause = "is a hidden file"
    elif parent == base and one_line(name) not in map(one_line, folder.others):
        cause = "does not exist"
    else:
        return path
    fix = "Put the image in the movie's folder and give its exact name"
    raise SiteError(Problem(f"{base}/{MOVIE_FILE}", f"the poster '{written}' {cause}", fix, line))
