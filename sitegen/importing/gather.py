"""Read the file, folder or zip that is being imported, and find the film of each review."""

import os
import posixpath
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from sitegen.errors import Kind, Problem, Question, Report, skipped
from sitegen.importing import questions, titles, viewings
from sitegen.importing.images import with_images
from sitegen.importing.incoming import ImportRecord
from sitegen.importing.losses import report_losses
from sitegen.importing.non_reviews import is_whole_vault, whole_blog, without_non_reviews
from sitegen.site.schema import parse_toml
from sitegen.site.settings import Config
from sitegen.sources import privacy
from sitegen.sources.collection import (
    Collection,
    label_folders,
    open_collection,
    read_collection,
    read_exported_viewings,
)
from sitegen.sources.columns import is_letterboxd
from sitegen.sources.decoding import decode
from sitegen.sources.folders import MOVIE_FILE
from sitegen.sources.headlines import check_one_movie, holds_headlines
from sitegen.sources.movies import MovieFile, split_names, title_and_year
from sitegen.sources.names import film_named
from sitegen.sources.records import ORDER_IN_DAY, VIEWING, Batch, ReadOptions, Record


class Options(NamedTuple):
    """The options of `sitegen import` that say how to read a source."""

    reading: ReadOptions = ReadOptions()
    movie: str | None = None
    movie_from: str | None = None  # "file" or "folder"
    titles: Path | None = None
    scale: float | None = None
    tags: bool = False
    group: str | None = None
    posts: str | None = None  # "all" or "reviews"


class Gathered(NamedTuple):
    """The posts and rows that were read from an imported file, folder or zip."""

    batches: list[Batch]  # the posts and tables, each with the scale of its ratings
    records: list[ImportRecord]  # Private ones are included, to remove them from the site.
    left_out: int = 0  # how many rows with no review --diary would add

    @property
    def is_letterboxd_export(self) -> bool:
        return any(is_letterboxd(batch.columns.values()) for batch in self.batches)

    def sole_author(self) -> str | None:
        """Return the author's name if the import looks like one person's blog or film diary.

        Return "" if that person is not named, and None if it is not one person's blog or diary.
        """
        public = [one for one in self.records if not one.record.is_private]
        authors = {one.record.fields.get("author") or None for one in public} - {None}
        movies = {(one.facts.title, one.facts.year) for one in public}
        is_diary = len(movies) > max(1, len(public) / 2)  # Few films are reviewed twice.
        if len(authors) > 1 or not (is_diary or self.is_letterboxd_export):
            return None
        return next(iter(authors), None) or ""


def gather(source: Path, root: Path, options: Options, config: Config, report: Report) -> Gathered:
    """Read the reviews in a file, folder or zip. Add its faults and any questions to `report`."""
    name = source.resolve().name if source.name in ("", "..") else source.as_posix()
    collection = open_collection(source, name, report)
    beside = _movie_files(collection, source, report)
    batches = [
        _with_movie_file(batch, beside.get(posixpath.dirname(batch.path)), options, config, report)
        for batch in _read_files(collection, options.reading, report)
    ]
    report.errors += questions.missing_names(batches, options.reading, name)
    report.warnings += questions.about_statuses(batches, name)
    for batch in batches:
        report.warnings += questions.about_unread_columns(batch, options.reading)
        report.warnings += questions.about_checkboxes(batch, options.reading)
    # Naming the films says that every post is a review, but most of a vault is private notes.
    names_films = options.movie or options.movie_from or options.titles
    if not names_films or (is_whole_vault(collection) and options.posts != "all"):
        batches = without_non_reviews(collection, batches, beside, options.posts, report)
    _check_ratings(batches, options, name, report)

    is_diary = options.reading.diary
    exported = read_exported_viewings(collection, options.reading, report if is_diary else Report())
    for batch in (*batches, *exported):
        viewings.mark_viewings(batch, name)
    for batch in (*batches, *exported) if is_diary else exported:
        viewings.trim_viewings(batch)
        if is_diary:
            viewings.number_within_days(batch)
    with_films = [
        *_find_movies(collection, batches, beside, options, report),
        *((batch, [titles.facts_of(r.fields) for r in batch.records]) for batch in exported),
    ]

    home, records = path_from_site(source, root), []
    for batch, films in with_films:
        origin = home + batch.path.removeprefix(name)
        for one in _import_records(batch, films, origin, options, report):
            is_shown_post = one.record.is_post and not one.record.is_private
            records.append(with_images(one, collection, source, report) if is_shown_post else one)
    records = viewings.without_repeats(records)
    if is_diary:
        return Gathered(batches + exported, records)
    return _without_viewings(batches, records, {batch.path for batch in exported})


def _with_movie_file(
    batch: Batch, beside: MovieFile | None, options: Options, config: Config, report: Report
) -> Batch:
    """Apply the settings of the movie.toml that lies beside an imported file to its reviews.

    The reviews are held back if movie.toml says `draft = true`. Their rating scale comes from
    --scale, the file itself, movie.toml or sitegen.toml, in that order.
    """
    if beside and beside.draft:
        privacy.hold_back(batch.place, f"the {MOVIE_FILE} beside it says draft", report)
        batch = batch.held_back()
    scale = options.scale or batch.scale or (beside and beside.scale) or config.ratings.scale
    return batch._replace(scale=scale)


def _import_records(
    batch: Batch, films: list[MovieFile], origin: str, options: Options, report: Report
) -> Iterator[ImportRecord]:
    """Join each post or row of a file with its film. Skip a public one that names no film."""
    stated = frozenset({*batch.columns, *options.reading.columns})
    if options.reading.diary and not batch.holds_posts:
        stated |= {ORDER_IN_DAY}
    if options.group is not None:
        stated |= {"group"}
    for record, facts in zip(batch.records, films, strict=True):
        if not facts.title and not record.is_private:
            report.warnings.append(_has_no_movie(record))
            continue
        if options.tags and "tags" in record.fields:
            facts = facts.model_copy(update={"tags": split_names(record.fields["tags"])})
        if options.group:
            record.fields["group"] = options.group
        report_losses(record, report)
        yield ImportRecord(
            record=record,
            facts=facts,
            origin=origin,
            scale=batch.scale,
            own_id="" if options.titles else batch.own_id(record),
            stated=None if record.is_post else stated,
        )


def _without_viewings(
    batches: list[Batch], records: list[ImportRecord], exported: set[str]
) -> Gathered:
    """Count the diary rows that have no review text, and mark them so that they are not imported.

    Private rows are still used, so that the import removes any that it published earlier.
    """
    kept, left_out = [], 0
    for one in records:
        record = one.record
        if record.is_viewing and not (record.is_private or record.is_post):
            left_out += 1
            record.fields[VIEWING] = "false"  # It is then reported as a row with no text.
        if record.path not in exported or record.is_viewing:
            kept.append(one)
    return Gathered(batches, kept, left_out)


def path_from_site(source: Path, root: Path) -> str:
    """Return the path from the site's root to the imported file, however the user typed it."""
    try:
        return Path(os.path.relpath(source.resolve(), root.resolve())).as_posix()
    except ValueError:  # It is on another drive.
        return source.resolve().as_posix()


def _read_files(collection: Collection, options: ReadOptions, report: Report) -> list[Batch]:
    """Read each file of an import. An unreadable one is left out, or is an error if all are."""
    earlier = len(report.errors)
    batches = list(read_collection(collection, options, report))
    # A build prints these questions as notes, because it cannot ask them. Import can.
    report.warnings += [note for note in report.notes if isinstance(note, Question)]
    report.notes = [note for note in report.notes if not isinstance(note, Question)]
    if batches:
        report.errors[earlier:] = [
            error if isinstance(error, Question) else replace(error, kind=Kind.LEFT_OUT)
            for error in report.errors[earlier:]
        ]
    return batches


def _check_ratings(batches: list[Batch], options: Options, name: str, report: Report) -> None:
    """Ask the user what the highest possible rating is, and what a rating of 0 means, if unclear.

    Nothing is asked while the user must still say which column holds the ratings.
    """
    asked = (warning for warning in report.warnings if isinstance(warning, Question))
    if any(q.is_required and "--rating-column" in (c.option for c in q.choices) for q in asked):
        return
    report.warnings += filter(None, [questions.about_scale(batches)])
    if options.reading.zero_is_unrated is None:
        report.warnings += filter(None, [questions.about_zeros(batches, name)])
    if options.scale:
        report.warnings += filter(None, [questions.about_low_ratings(batches, options.scale, name)])


def _find_movies(
    collection: Collection,
    batches: list[Batch],
    beside: dict[str, MovieFile],
    options: Options,
    report: Report,
) -> Iterator[tuple[Batch, list[MovieFile]]]:
    """Yield each post or table that was read, with the film that each of its reviews is about."""
    is_whole_blog = bool(whole_blog(collection))
    folders = {posixpath.dirname(b.path) for b in batches if b.public} - label_folders(collection)
    are_films = len(folders) > 1 and not is_whole_blog and not titles.are_an_index(folders)
    by_id = _titles(options.titles, batches) if options.titles and batches else None
    unnamed = []
    for batch in batches:
        named = options.movie or titles.title_from_path(batch.path, options.movie_from, are_films)
        if options.movie or options.movie_from:
            with report.catching():
                yield batch, _as_named(batch, named, options)
        elif by_id is not None:
            yield batch, [by_id.get(_id(record)) or MovieFile() for record in batch.records]
        elif own := beside.get(posixpath.dirname(batch.path)):
            yield batch, [own] * len(batch.records)
        else:
            named = named or titles.title_from_heading(batch)
            may_ask = batch.public and not is_whole_blog
            if may_ask and "movie" not in batch.columns and not named:
                unnamed.append(batch)
            elif may_ask and "movie" not in options.reading.columns and holds_headlines(batch):
                report.errors.append(questions.about_headlines(batch))
            else:
                yield batch, [titles.facts_of({"movie": named} | r.fields) for r in batch.records]
    _report_unnamed(unnamed, sum(bool(batch.public) for batch in batches), report)


def _report_unnamed(unnamed: list[Batch], total: int, report: Report) -> None:
    """Report the imported files that do not say which film they are about.

    If at least half of the files do not, ask the user where to find the titles.
    """
    cause = "nothing says which movie this is about"
    if unnamed and 2 * len(unnamed) >= total:
        first = unnamed[0]
        names = (titles.title_from_path(first.path, where, False) for where in ("file", "folder"))
        file, folder = (titles.spell_out(name, "") for name in names)
        report.errors.append(questions.about_movie(first, cause, file, folder if total > 1 else ""))
    else:
        fix = "Give it a title, or import it on its own with --movie TITLE"
        report.errors += [Problem(batch.place, cause, fix, kind=Kind.LEFT_OUT) for batch in unnamed]


def _has_no_movie(record: Record) -> Problem:
    if record.is_post:
        fix = "Give it a title, or use --movie-from file"
    else:
        fix = "Fill in the title, or add its id to the table of titles"
    return skipped(record.place, "it has no movie", fix, record.line)


def _as_named(batch: Batch, name: str, options: Options) -> list[MovieFile]:
    """Return the film of each review in a file, with its title set to the `name` the user chose.

    The director and other credits in a review are kept, unless several films are merged into one.
    """
    is_merged = "movie" in options.reading.columns
    if options.movie_from and not options.movie and batch.records:
        first = batch.records[0]
        name = titles.spell_out(name, first.fields.get("movie", "") if first.is_post else "")
    if not is_merged:
        fix = "Let it name them, or merge them into one by adding --movie-column ''"
        check_one_movie(batch, titles.facts_of({"movie": name}).title, fix)
    named = {"movie": name}
    if options.movie or film_named(name)[1]:
        named["year"] = ""
    return [titles.facts_of(named if is_merged else r.fields | named) for r in batch.records]


def _id(record: Record) -> str:
    return record.fields.get("id") or record.fields.get("movie", "")


def _titles(path: Path, batches: list[Batch]) -> dict[str, MovieFile]:
    ids = {_id(record) for batch in batches for record in batch.records}
    columns = batches[0].columns
    return titles.read_titles(path, ids, columns.get("id") or columns.get("movie", "id"))


def _movie_files(collection: Collection, source: Path, report: Report) -> dict[str, MovieFile]:
    """Read each movie.toml that lies beside the reviews being imported. Return them by folder."""
    found = {}
    for folder in sorted({posixpath.dirname(path) for path in collection.reviews}):
        if collection.is_film_folder(folder):
            with report.catching():
                path = posixpath.join(folder, MOVIE_FILE)
                facts = parse_toml(decode(collection.files[path](), path), MovieFile, path)
                name = posixpath.basename(folder) or source.resolve().parent.name
                title, year = title_and_year(facts, name)
                found[folder] = facts.model_copy(update={"title": title, "year": year})
    return found
