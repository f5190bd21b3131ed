"""Read IMDb's data files ("dumps") line by line, and keep only the rows of the site's films."""

import gzip
import io
import zlib
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from msgspec.structs import replace

from sitegen.errors import Problem, Report, SiteError
from sitegen.importing.enrich.facts import Facts
from sitegen.support.films import title_key
from sitegen.support.progress import track

TITLES, CREW, PRINCIPALS, NAMES = "title.basics", "title.crew", "title.principals", "name.basics"
_HEADERS = {
    b"tconst titleType primaryTitle originalTitle isAdult"
    b" startYear endYear runtimeMinutes genres": TITLES,
    b"tconst directors writers": CREW,
    b"tconst ordering nconst category job characters": PRINCIPALS,
    b"nconst primaryName birthYear deathYear primaryProfession knownForTitles": NAMES,
}
_NULL = "\\N"
# Episodes and games are matched only by id, because many of them have the same title as a film.
_BY_ID_ONLY = (b"tvEpisode", b"videoGame")
_BLOCK = 1 << 20
_LONGEST_LINE = 1 << 20

People = Mapping[str, list[str]]  # The ids of people, by the id of their film.


def find_dumps(path: Path) -> dict[str, Path]:
    """Return the paths of IMDb's data files in the folder `path`, or in the folder of that file.

    The result is empty if `path` is a file but is not one of IMDb's data files.
    """
    if not path.is_dir() and not _kind_of(path):
        return {}
    folder, given = (path, []) if path.is_dir() else (path.parent, [path])
    files = [file for file in sorted(folder.glob("*.tsv*")) if file.is_file()]
    dumps = {kind: file for file in [*files, *given] if (kind := _kind_of(file))}
    if TITLES not in dumps:
        cause = f"IMDb's {TITLES}.tsv.gz is not in this folder"
        raise SiteError(Problem(str(folder), cause, "Put it there, or name a table of films"))
    return dumps


def read_dumps(dumps: Mapping[str, Path], wanted: Sequence[Facts], report: Report) -> list[Facts]:
    """Read IMDb's data files, and return the films whose id or title matches one in `wanted`."""
    titles = {record.imdb_id: record for record in _titles(dumps[TITLES], wanted)}
    if absent := [f"{kind}.tsv.gz" for kind in (CREW, PRINCIPALS, NAMES) if kind not in dumps]:
        cause = f"credits are missed without {', '.join(absent)}"
        fix = f"Download to the folder of {dumps[TITLES].name}"
        report.warnings.append(Problem("", cause, fix))
    if NAMES not in dumps or not titles:
        return list(titles.values())

    directors = _directors(dumps[CREW], titles) if CREW in dumps else {}
    casts = _casts(dumps[PRINCIPALS], titles) if PRINCIPALS in dumps else {}
    people = {person for ids in (*directors.values(), *casts.values()) for person in ids}
    names = {cells[0]: cells[1] for cells in _rows_of(people, dumps[NAMES], 6)}

    def named(ids: Iterable[str]) -> tuple[str, ...]:
        return tuple(names[person] for person in dict.fromkeys(ids) if names.get(person))

    return [
        replace(record, director=named(directors.get(film, ())), cast=named(casts.get(film, ())))
        for film, record in titles.items()
    ]


def _titles(file: Path, wanted: Sequence[Facts]) -> Iterator[Facts]:
    ids = {film.imdb_id.encode() for film in wanted}
    readings = [reading for film in wanted if not film.imdb_id for reading in film.readings()]
    keys = {key for reading in readings for key in reading.title_keys}

    def is_wanted(title: bytes) -> bool:
        return title_key(title.decode(errors="replace")) in keys

    def has_wanted_title(kind: bytes, title: bytes, original: bytes) -> bool:
        if kind in _BY_ID_ONLY:
            return False
        return is_wanted(title) or (original != title and is_wanted(original))

    for line in _lines(file):
        row = line.split(b"\t", 4)
        if len(row) == 5 and (row[0] in ids or (keys and has_wanted_title(*row[1:4]))):
            film, kind, title, original, _, year, _, _, genres = _cells(line, 9, file)
            yield Facts(
                title=title,
                original_title=original,
                year=int(year) if year.isdecimal() else None,
                genres=tuple(filter(None, genres.split(","))),
                imdb_id=film,
                is_feature=kind in ("movie", "tvMovie"),
            )


def _directors(file: Path, films: Collection[str]) -> People:
    return {film: directors.split(",") for film, directors, _ in _rows_of(films, file, 3)}


def _casts(file: Path, films: Collection[str]) -> People:
    """Return the IMDb ids of each film's actors, in the order of billing."""
    casts = defaultdict(list)
    for film, _, person, category, _, _ in _rows_of(films, file, 6):
        if category in ("actor", "actress", "self"):
            casts[film].append(person)
    return casts


def _rows_of(ids: Collection[str], file: Path, width: int) -> Iterator[list[str]]:
    """Yield the rows whose first cell is one of `ids`."""
    wanted = {name.encode() for name in ids}
    for line in _lines(file):
        if line.partition(b"\t")[0] in wanted:
            yield _cells(line, width, file)


def _cells(line: bytes, width: int, file: Path) -> list[str]:
    """Split a row at its tabs. It is not read as CSV, since quotes are ordinary characters."""
    cells = line.decode(errors="replace").rstrip("\r").split("\t")
    if len(cells) != width:
        raise _damaged(file, f"the row of {cells[0]} has {len(cells)} cells, not {width}")
    return ["" if cell == _NULL else cell for cell in cells]


def _lines(file: Path) -> Iterator[bytes]:
    """Yield the lines of one of IMDb's files, which may be gzipped, and show the progress."""
    with file.open("rb") as raw, _unpacked(raw) as stream:
        size = file.stat().st_size
        try:
            for percent in track(range(1, 101), f"Reading {file.name}", 100):
                while (percent == 100 or raw.tell() * 100 < size * percent) and (
                    block := stream.read(_BLOCK)
                ):
                    yield from (block + stream.readline(_LONGEST_LINE)).split(b"\n")
        except (EOFError, gzip.BadGzipFile, zlib.error):
            raise _damaged(file, "it is cut short or damaged") from None


def _unpacked(raw: io.BufferedReader) -> io.BufferedIOBase:
    return gzip.GzipFile(fileobj=raw) if raw.peek(2).startswith(b"\x1f\x8b") else raw


def _kind_of(file: Path) -> str | None:
    """Tell which of IMDb's data files this is by its header line, as it may have been renamed."""
    try:
        with file.open("rb") as raw, _unpacked(raw) as stream:
            header = stream.readline(200)
    except (OSError, EOFError, zlib.error):
        return None
    return _HEADERS.get(b" ".join(header.strip().split(b"\t")))


def _damaged(file: Path, cause: str) -> SiteError:
    return SiteError(Problem(str(file), cause, "Download it again"))
