"""Fill in films' facts from TMDB, and fetch them again when they are old.

The table [tmdb] of a movie.toml holds a hash of each value that came from TMDB. A value that still
has that hash is refreshed. One that the curator has edited is left alone.
"""

import datetime
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from sitegen.errors import Problem, SiteError
from sitegen.importing.enrich.facts import (
    AmbiguousError,
    Facts,
    NoMatchError,
    choose,
    match,
    no_match,
)
from sitegen.importing.enrich.films import FIELDS, POSTER, Film, Poster, as_poster, read_films
from sitegen.importing.enrich.report import EnrichReport
from sitegen.importing.enrich.tmdb_client import THREADS, Client, RefusedError
from sitegen.sources.files import read_file
from sitegen.support.locks import exclusive
from sitegen.support.progress import track
from sitegen.support.slugs import short_hash

FRESH_FOR = datetime.timedelta(days=150)  # TMDB's terms allow six months.
POSTER_STEM = "tmdb-poster"  # A build prefers any poster that the curator adds beside it.
FAILURES_IN_A_ROW = 3  # After this many, TMDB or the network is at fault, so the run stops.
MOST_COMPARED = 8  # If more films than this share a title, their credits are not fetched.


class Found(NamedTuple):
    record: Facts
    poster: Poster | None = None
    poster_error: SiteError | None = None


def enrich_from_tmdb(
    root: Path, client: Client, report: EnrichReport, refresh: bool = False, dry_run: bool = False
) -> None:
    """Look up the films and save each as it arrives, so that a stopped run can be resumed."""
    # Drafts are not looked up, since that would send their titles to TMDB.
    films = [film for film in read_films(root, report) if not film.written.draft]
    due = [film for film in films if refresh or not _is_fresh(film)]
    report.unchanged += len(films) - len(due)
    with ThreadPoolExecutor(THREADS) as pool, closing(client):
        # Each result is dropped once it is saved, or every poster would stay in memory.
        pending = {film: pool.submit(_look_up, film, client, dry_run) for film in due}
        failures = 0
        for film in track(due, "Asking TMDB", len(due)):
            try:
                found = pending.pop(film).result()
            except NoMatchError as error:
                report.missed(film, error)
            except RefusedError as error:
                report.errors += error.problems
                break
            except SiteError as error:
                report.errors.append(Problem(film.path, str(error)))
                if (failures := failures + 1) == FAILURES_IN_A_ROW:
                    break
            else:
                failures = 0
                # The lock is held for one film at a time, so that a preview can go on building.
                with exclusive(root), report.catching():
                    _fill(Film(root, film.folder), found, report, dry_run)


def _is_fresh(film: Film) -> bool:
    fetched = film.written.tmdb.get("fetched")
    return (
        type(fetched) is datetime.date
        and datetime.date.today() - fetched < FRESH_FOR
        and film.written.tmdb.get("id") == film.written.tmdb_id
    )


def _ours(film: Film) -> set[str]:
    """Return the keys of movie.toml whose values came from TMDB and have not been edited.

    "poster" is among them if the poster's file came from TMDB and has not been replaced.
    """
    recorded = film.written.tmdb
    ours = {key for key in FIELDS if recorded.get(key) == short_hash(getattr(film.written, key))}
    if POSTER in recorded and film.poster and not film.written.poster:
        poster = read_file(film.root, f"{film.path}/{film.poster}")
        ours |= {POSTER} if recorded[POSTER] == short_hash(poster.hex()) else set()
    return ours


def _wants_poster(film: Film, ours: set[str]) -> bool:
    return not film.poster or POSTER in ours


def _look_up(film: Film, client: Client, dry_run: bool) -> Found:
    ours = _ours(film)
    known = film.facts(without=ours)
    # An id that the curator wrote outranks the one that we found last time.
    tmdb_id = known.tmdb_id if known.ids else film.written.tmdb_id
    record = (
        _by_id(tmdb_id, client) if tmdb_id else match(known, partial(_by_search, client=client))
    )
    if dry_run or not record.poster or not _wants_poster(film, ours):
        return Found(record)
    try:
        return Found(record, as_poster(POSTER_STEM, client.poster(record.poster)))
    except SiteError as error:
        return Found(record, poster_error=error)


def _by_id(tmdb_id: int, client: Client) -> Facts:
    if record := client.movie(tmdb_id):
        return record
    raise NoMatchError(f"TMDB has no film with tmdb_id = {tmdb_id}")


def _by_search(film: Facts, client: Client) -> Facts:
    if film.imdb_id:
        return _by_id(choose(Facts(), client.find(film.imdb_id)).tmdb_id or 0, client)
    query = re.sub("[-_]", " ", film.title) if film.title.islower() else film.title
    results: list[Facts] = []
    # The site's year may differ from TMDB's, so if nothing is found, search without it.
    for year in dict.fromkeys([film.year, None]):
        results = client.search(query, year) or results
        if namesakes := [record for record in results if film.title_keys & record.title_keys]:
            break
    else:
        raise no_match(results)
    # TMDB has many entries with no date. They never match a film whose year is known.
    near = [r for r in namesakes if not film.year or abs(film.year - (r.year or 0)) <= 1]
    if not 0 < len(near) <= MOST_COMPARED:
        raise AmbiguousError(near) if near else no_match(namesakes)
    return choose(film, [_by_id(record.tmdb_id or 0, client) for record in near])


def _fill(film: Film, found: Found, report: EnrichReport, dry_run: bool) -> None:
    record, ours = found.record, _ours(film)
    values = film.gaps_filled_by(record, replace=ours)
    note: dict[str, Any] = {"id": record.tmdb_id, "fetched": datetime.date.today()}
    note |= {key: short_hash(value) for key, value in values.items()}
    changes = {key: value for key, value in values.items() if value != getattr(film.written, key)}
    changes |= {key: None for key in FIELDS if key in ours and key not in values}
    changed = list(changes)

    poster = None
    if _wants_poster(film, ours):
        if found.poster_error:
            report.lacks_poster(film, found.poster_error)
            del note["fetched"]  # The next run tries again.
            note |= {POSTER: film.written.tmdb[POSTER]} if POSTER in ours else {}
        elif found.poster:
            note[POSTER] = short_hash(found.poster.data.hex())
            is_same = POSTER in ours and note[POSTER] == film.written.tmdb[POSTER]
            poster = None if is_same else found.poster
        changed += [POSTER] if poster or (dry_run and record.poster and not film.poster) else []

    if not dry_run:
        film.save(changes | {"tmdb": note}, poster)
        if POSTER in ours and POSTER not in note:
            (film.root / film.path / str(film.poster)).unlink()
    report.matched(film, changed)
