"""`sitegen import`."""

import math
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import click

from sitegen.cli.output import complain, say
from sitegen.errors import Problem, Report, SiteError
from sitegen.support.plurals import counted

if TYPE_CHECKING:
    from sitegen.importing.gather import Incoming
    from sitegen.site.settings import Config
    from sitegen.sources.entries import Batch

F = TypeVar("F", bound=Callable[..., None])
FIELDS = ("text", "movie", "year", "rating", "label", "author", "date", "url", "spoiler", "id")
MOVIES_LISTED = 20
PROBLEMS_LISTED = 10  # of each kind


def _column_options(command: F) -> F:
    for field in reversed(FIELDS):
        about = f"Take the {field} from this column ('' for none)."
        command = click.option(f"--{field}-column", metavar="NAME", help=about)(command)
    return command


@click.command("import")
@click.argument("file", required=False, type=click.Path(exists=True, path_type=Path))
@click.option("--movie", metavar="TITLE", help="The movie of every review, as in 'Dune (1984)'.")
@click.option("--scale", type=float, metavar="N", help="What bare numbers are rated out of.")
@click.option("--dry-run", is_flag=True, help="Say what would be added, and write nothing.")
@click.option(
    "--titles",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A second table that gives each movie's title by its id.",
)
@click.option(
    "--movie-from",
    type=click.Choice(["file", "folder"]),
    help="Take each review's movie from the name of its file or folder.",
)
@click.option("--hindi-films", is_flag=True, help="Import the Hindi films of the fetched aclImdb.")
@_column_options
def import_reviews(
    file: Path | None,
    movie: str | None,
    scale: float | None,
    dry_run: bool,
    titles: Path | None,
    movie_from: str | None,
    hindi_films: bool,
    **columns: str | None,
) -> None:
    """Add the reviews in a table, a post, a folder or a zip to reviews/.

    Running it again adds only what is new, and keeps your edits.
    """
    from sitegen.importing.gather import Options, gather
    from sitegen.importing.store import Shelf
    from sitegen.sources import read_config
    from sitegen.support.progress import track

    if hindi_films == bool(file):
        raise click.UsageError("Give either a FILE or --hindi-films.")
    if scale is not None and not 0 < scale < math.inf:
        raise click.BadParameter("it must be above 0, as in --scale 10.", param_hint="--scale")
    root, report = Path.cwd(), Report()
    config = read_config(root)
    if file:
        chosen = {k.removesuffix("_column"): v for k, v in columns.items() if v is not None}
        options = Options(movie, movie_from, titles, scale, chosen)
        batches, movies = gather(file, options, config, report)
        for line in dict.fromkeys(_choices(batches)):
            say(line)
    else:
        movies = _hindi_films(config, report)
    shelf = Shelf(root, config, report)
    additions = [shelf.plan(incoming) for incoming in movies]
    if report.errors:
        raise SiteError(*_abridged(report.errors))
    complain("warning", _abridged(report.warnings))

    if not dry_run:
        for addition in track(additions, "Importing", len(additions)):
            shelf.write(addition)
    changed = [addition for addition in additions if addition.new]
    for addition in changed if dry_run else changed[:MOVIES_LISTED]:
        say(f"{addition.name}: {counted(addition.new, 'review')} in reviews/{addition.folder}/")
    new, known = sum(a.new for a in additions), sum(a.known for a in additions)
    skipped = sum(warning.cause.startswith("skipped") for warning in report.warnings)
    say(
        f"{'Would add' if dry_run else 'Added'} {counted(new, 'review')} "
        f"of {counted(len(changed), 'movie')}; {known:,} already imported, {skipped:,} skipped."
    )


def _choices(batches: list["Batch"]) -> Iterator[str]:
    for batch in batches:
        chosen = ", ".join(f"{field} from '{name}'" for field, name in batch.columns.items())
        if chosen:
            yield f"Columns: {chosen}"
        if batch.unused:
            yield f"Not copied: {', '.join(batch.unused)}"
        if "rating" in batch.columns:
            bare = f", and out of {batch.scale:g} for a bare number" if batch.scale else ""
            yield f"Scale: as written in each rating{bare}"


def _abridged(problems: list[Problem]) -> list[Problem]:
    """The first few of each kind, and a count of the rest."""
    kinds: Counter[str] = Counter()
    listed = []
    for problem in problems:
        kinds[problem.fix] += 1
        if kinds[problem.fix] <= PROBLEMS_LISTED:
            listed.append(problem)
    return listed + [
        Problem("", f"{count - PROBLEMS_LISTED:,} more have the same fix", fix)
        for fix, count in kinds.items()
        if count > PROBLEMS_LISTED
    ]


def _hindi_films(config: "Config", report: Report) -> list["Incoming"]:
    from sitegen.datasets import imdb
    from sitegen.datasets.fetching import datasets_folder
    from sitegen.importing.gather import Incoming
    from sitegen.sources.entries import Entry
    from sitegen.sources.movies import MovieFile
    from sitegen.sources.reviews import to_review

    if not (datasets_folder() / imdb.ARCHIVE).is_file():
        raise SiteError(Problem("", "aclImdb has not been fetched", "Run sitegen datasets fetch"))
    films = {film: Incoming(MovieFile(**facts), []) for film, facts in imdb.hindi_films().items()}
    for found in imdb.read_imdb(datasets_folder()):
        if found.film in films:
            url = f"https://www.imdb.com/title/{found.film}/reviews"
            fields = {"text": found.raw, "rating": f"{found.stars}/10", "url": url}
            entry = Entry(found.file, None, fields)
            if review := to_review(entry, None, config.ratings, report):
                films[found.film].reviews.append((entry, review))
    return [film for film in films.values() if film.reviews]


COMMANDS: list[click.Command] = [import_reviews]
