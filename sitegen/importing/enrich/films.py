"""The site's films, and their movie.toml edited with every comment and value left in place."""

import io
from collections.abc import Collection, Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import Any, NamedTuple

import tomlkit

from sitegen.errors import Problem, Report, SiteError
from sitegen.importing.enrich.facts import IMDB_ID, Facts
from sitegen.site.schema import parse_toml
from sitegen.sources.decoding import decode
from sitegen.sources.files import locate, read_file
from sitegen.sources.folders import MOVIE_FILE, REVIEWS, listing, movie_folders
from sitegen.sources.movies import MovieFile, find_poster, title_and_year
from sitegen.support.atomic import replacing

FIELDS = ("title", "year", "director", "cast", "genres", "imdb_id", "tmdb_id")
POSTER = "poster"
_POSTER_SUFFIXES = {"JPEG": ".jpg", "MPO": ".jpg", "PNG": ".png", "WEBP": ".webp"}


class Poster(NamedTuple):
    name: str
    data: bytes


class Film:
    """A folder of reviews/, as it was when this was made."""

    def __init__(self, root: Path, folder: str) -> None:
        self.root, self.folder = root, folder
        self.path = f"{REVIEWS}/{folder}"
        names = [entry.name for entry in listing(root, self.path)]
        name = next((name for name in names if name.lower() == MOVIE_FILE), MOVIE_FILE)
        self._file = f"{self.path}/{name}"
        data = read_file(root, self._file) if name in names else b""
        self._text = decode(data, self._file).replace("\N{NO-BREAK SPACE}", " ")
        self._newline = "\r\n" if b"\r\n" in data else "\n"
        self.written = parse_toml(self._text, MovieFile, self._file)
        title, _ = title_and_year(self.written, folder)
        self.poster = self.written.poster or find_poster(names, title, folder)

    def facts(self, without: Collection[str] = ()) -> Facts:
        """What movie.toml and the folder's name say, as if the keys `without` were not there."""
        blanks = {key: MovieFile.model_fields[key].default for key in FIELDS if key in without}
        written = self.written.model_copy(update=blanks)
        title, year = title_and_year(written, self.folder)
        found = IMDB_ID.search(written.imdb_id or f"{title} {self.folder}")
        imdb_id = found[0] if found else written.imdb_id
        return Facts(
            title, year, written.director, written.cast, written.genres, imdb_id, written.tmdb_id
        )

    def gaps_filled_by(self, record: Facts, replace: Collection[str] = ()) -> dict[str, Any]:
        """The record's value for each key that is empty here, or that is in `replace`."""
        known = self.facts(without=replace)
        gaps = {key for key in FIELDS if not getattr(known, key)}
        # A folder such as "the-matrix" or "tt0133093" is a stand-in for a title.
        if known.title.islower() and ("title" in replace or not self.written.title):
            gaps.add("title")
        return {key: value for key in FIELDS if key in gaps and (value := getattr(record, key))}

    def save(self, values: Mapping[str, Any], poster: Poster | None = None) -> None:
        """Set these keys, remove those that are None, and put `poster` in the folder."""
        files = {self._file: self._edited(values)} if values else {}
        if poster:
            files[f"{self.path}/{self.poster or poster.name}"] = poster.data
        with ExitStack() as written:  # Nothing is put in place until all is on the disk.
            for path, data in files.items():
                written.enter_context(replacing(locate(self.root, path))).write_bytes(data)

    def _edited(self, values: Mapping[str, Any]) -> bytes:
        document = tomlkit.parse(self._text)
        as_typed = {key.lower(): key for key in document}
        for key, value in values.items():
            if value is None:
                document.pop(as_typed.get(key, key), None)
            else:
                document[as_typed.get(key, key)] = value
        return document.as_string().replace("\n", self._newline).encode()


def read_films(root: Path, report: Report) -> list[Film]:
    """Return every film whose movie.toml can be read, and report the others."""
    films = []
    for folder in movie_folders(root, Report()):
        with report.catching():
            films.append(Film(root, folder))
    return films


def as_poster(stem: str, data: bytes) -> Poster:
    """Name an image for its format, or raise SiteError if it is none or is cut short."""
    from PIL import Image

    try:
        with Image.open(io.BytesIO(data), formats=["JPEG", "PNG", "WEBP"]) as image:
            image.draft(None, (1, 1))  # The smallest scale is the quickest to decode.
            image.load()
            return Poster(stem + _POSTER_SUFFIXES[str(image.format)], data)
    except (OSError, SyntaxError, Image.DecompressionBombError):
        raise SiteError(Problem("", "it is not a whole JPEG, PNG or WebP image")) from None
