"""Read a file, a folder or a zip, and sort its reviews by movie. Nothing is written here."""

import posixpath
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct

from sitegen.errors import Problem, Report, SiteError
from sitegen.importing.titles import (
    Identity,
    facts_of,
    holds_headlines,
    read_titles,
    title_from_path,
)
from sitegen.model import Review
from sitegen.site.schema import parse_toml
from sitegen.site.settings import Config
from sitegen.sources.collection import Files, open_collection, read_collection
from sitegen.sources.entries import Batch, Entry
from sitegen.sources.files import decode
from sitegen.sources.folders import MOVIE_FILE
from sitegen.sources.movies import MovieFile, title_and_year
from sitegen.sources.ratings import parse_verdict
from sitegen.sources.reviews import lacks_scale, to_review


class Options(Struct, frozen=True):
    movie: str | None = None
    movie_from: str | None = None  # "file" or "folder"
    titles: Path | None = None
    scale: float | None = None
    columns: dict[str, str] = {}


class Incoming(NamedTuple):
    facts: MovieFile
    reviews: list[tuple[Entry, Review]]


class Gathered(NamedTuple):
    batches: list[Batch]  # each with the scale that was used
    movies: list[Incoming]


def gather(source: Path, options: Options, config: Config, report: Report) -> Gathered:
    name = source.resolve().name if source.name in ("", "..") else source.as_posix()
    files = open_collection(source, name, report)
    beside = _movie_files(files, report)
    batches = []
    for batch in read_collection(files, options.columns, report):
        own = beside.get(posixpath.dirname(batch.file))
        scale = options.scale or batch.scale or (own and own.scale) or config.ratings.scale
        batches.append(batch._replace(scale=scale))
    _check_scales(batches, report)

    movies: dict[Identity, Incoming] = {}
    for batch, entry, facts in _with_movies(batches, beside, options, report):
        if entry.is_draft or facts.draft:
            fix = "Import it again once it is published"
            report.warnings.append(Problem(entry.file, "skipped: it is a draft", fix, entry.line))
        elif not facts.title:
            fix = "Fill in the title, or add its id to the table of titles"
            report.warnings.append(Problem(entry.file, "skipped: it has no movie", fix, entry.line))
        elif review := to_review(entry, batch.scale, config.ratings, report):
            identity = Identity.of(facts.title, facts.year)
            movies.setdefault(identity, Incoming(facts, [])).reviews.append((entry, review))
    if not movies and not report.errors:
        fix = "Give a table, Markdown or text file of reviews, or a folder or zip of them"
        report.errors += [*report.warnings, Problem(name, "holds no review to import", fix)]
    return Gathered(batches, list(movies.values()))


def _with_movies(
    batches: list[Batch], beside: dict[str, MovieFile], options: Options, report: Report
) -> Iterator[tuple[Batch, Entry, MovieFile]]:
    folders = {posixpath.dirname(batch.file) for batch in batches}
    several = sum(not parse_verdict(posixpath.basename(folder)) for folder in folders) > 1
    by_id = _titles(options.titles, batches) if options.titles and batches else None
    for batch in batches:
        given = options.movie or title_from_path(batch.file, options.movie_from, several)
        own = beside.get(posixpath.dirname(batch.file))
        with report.catching():
            if options.movie or options.movie_from:
                if "movie" not in options.columns:
                    fix = "Let it name them, or merge them into one by adding --movie-column ''"
                    batch.check_one_movie(fix)
                facts = [facts_of({"movie": given})] * len(batch.entries)
            elif by_id is not None:
                facts = [by_id.get(_id(entry)) or MovieFile() for entry in batch.entries]
            elif own:
                facts = [own] * len(batch.entries)
            else:
                _check_movie(batch, given, "movie" in options.columns)
                facts = [facts_of({"movie": given} | entry.fields) for entry in batch.entries]
            yield from ((batch, *pair) for pair in zip(batch.entries, facts, strict=True))


def _id(entry: Entry) -> str:
    return entry.fields.get("id") or entry.fields.get("movie", "")


def _titles(path: Path, batches: list[Batch]) -> dict[str, MovieFile]:
    ids = {_id(entry) for batch in batches for entry in batch.entries}
    columns = batches[0].columns
    return read_titles(path, ids, columns.get("id") or columns.get("movie", "id"))


def _check_movie(batch: Batch, from_path: str, is_chosen: bool) -> None:
    if not is_chosen and holds_headlines(batch):
        column = batch.columns["movie"]
        cause = f"the column '{column}' could hold movies or the reviews' headlines"
        fix = f"Name the movie with --movie TITLE, or confirm with --movie-column '{column}'"
        raise SiteError(Problem(batch.file, cause, fix))
    if (
        "movie" not in batch.columns
        and not from_path
        and not all(e.is_draft for e in batch.entries)
    ):
        fix = "Name it with --movie TITLE, or use --movie-column NAME or --movie-from file"
        if "id" in batch.columns:
            fix += f". If '{batch.columns['id']}' identifies it, add --titles FILE"
        raise SiteError(Problem(batch.file, "nothing says which movie this is about", fix))


def _check_scales(batches: list[Batch], report: Report) -> None:
    """A stray bare number costs one rating. A file of them would lose all, so it stops us."""
    for batch in batches:
        rated = [entry for entry in batch.entries if "rating" in entry.fields]
        bare = [entry for entry in rated if not entry.is_draft and lacks_scale(entry, batch.scale)]
        if len(bare) > len(rated) / 2:
            first, column = bare[0], batch.columns.get("rating") or batch.columns["label"]
            cause = f"'{column}' holds numbers with no scale, such as {first.fields['rating']}"
            fix = "Give the best possible rating, as in --scale 10"
            report.errors.append(Problem(first.file, cause, fix, first.line))


def _movie_files(files: Files, report: Report) -> dict[str, MovieFile]:
    """By folder, when what is imported is laid out like reviews/."""
    found = {}
    for path, read in files.items():
        folder, name = posixpath.split(path)
        if name == MOVIE_FILE:
            with report.catching():
                facts = parse_toml(decode(read(), path), MovieFile, path)
                title, year = title_and_year(facts, posixpath.basename(folder))
                found[folder] = facts.model_copy(update={"title": title, "year": year})
    return found
