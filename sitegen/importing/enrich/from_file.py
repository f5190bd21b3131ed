"""Fill in the films' missing facts from a table or from IMDb's data files."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from sitegen.errors import Problem, SiteError
from sitegen.importing.enrich import imdb, tables
from sitegen.importing.enrich.facts import AmbiguousError, Facts, NoMatchError, choose, match
from sitegen.importing.enrich.films import POSTER, Film, Poster, as_poster, read_films
from sitegen.importing.enrich.report import EnrichReport
from sitegen.sources.files import read_bytes
from sitegen.support.films import FilmIndex
from sitegen.support.locks import exclusive


def enrich_from_file(root: Path, file: Path, report: EnrichReport, dry_run: bool = False) -> None:
    """Find each of the site's films in `file`, and add what its movie.toml lacks."""
    films = read_films(root, report)
    wanted = [film.facts() for film in films]
    dumps = imdb.find_dumps(file)
    rows = {} if dumps else tables.read_table(file, report)
    records = imdb.read_dumps(dumps, wanted, report) if dumps else list(rows)

    # Reading can take minutes, so the lock is taken only now, and each film is read again.
    with exclusive(root):
        for film, found in _matches(films, wanted, records):
            if isinstance(found, Facts):
                rows.pop(found, None)
                with report.catching():
                    _fill(Film(root, film.folder), found, file.parent, report, dry_run)
            elif dumps or found.candidates:  # A table need not list every film of the site.
                report.missed(film, found)
                for record in found.candidates:
                    rows.pop(record, None)
    for record, row in rows.items():
        cause = f"{record} matches no film on the site"
        report.unmatched.append(Problem(row.file, cause, line=row.line))


def _matches(
    films: Sequence[Film], wanted: Sequence[Facts], records: Iterable[Facts]
) -> Iterator[tuple[Film, Facts | NoMatchError]]:
    """Yield each of the site's films with the facts found for it, or with why none were found."""
    by_id, by_title = defaultdict(list), FilmIndex[Facts]()
    for record in records:
        for name in record.ids:
            by_id[name].append(record)
        for title in filter(None, (record.title, record.original_title)):
            by_title.add(title, record.year, record)

    def look_up(film: Facts) -> Facts:
        namesakes = [record for name in film.ids for record in by_id[name]]
        return choose(film, list(dict.fromkeys(namesakes + by_title.namesakes(film.title))))

    claims = defaultdict(list)
    for film, facts in zip(films, wanted, strict=True):
        try:
            claims[match(facts, look_up)].append((film, facts))
        except NoMatchError as error:
            yield film, error

    # A row that says only "Dune" is ambiguous if the site has both the 1984 and the 2021 film.
    for record, claimants in claims.items():
        years = {facts.year for _, facts in claimants}
        for film, facts in claimants:
            is_sure = len(years) == 1 or facts.ids & record.ids or record.year
            yield film, record if is_sure else AmbiguousError([record])


def _fill(film: Film, record: Facts, images: Path, report: EnrichReport, dry_run: bool) -> None:
    values, poster = film.gaps_filled_by(record), None
    if record.poster and not film.poster:
        try:
            poster = _read_poster(images, record.poster)
        except SiteError as error:
            report.lacks_poster(film, error)
    if not dry_run:
        film.save(values, poster)
    report.matched(film, [*values, POSTER] if poster else [*values])


def _read_poster(folder: Path, name: str) -> Poster:
    # Someone else's table must not be able to publish any picture on this machine.
    if not name.isprintable() or not (folder / name).resolve().is_relative_to(folder.resolve()):
        raise SiteError(Problem(name, "is outside the table's folder"))
    return as_poster(POSTER, read_bytes(folder / name, name))
