"""Read the facts that each of the site's films has, and add more to its movie.toml."""

import io
import shutil
from collections.abc import Collection, Mapping
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any, NamedTuple

from sitegen.errors import Problem, Report, SiteError
from sitegen.importing.enrich.facts import IMDB_ID, Facts
from sitegen.importing.ledger import Ledger
from sitegen.importing.movie_file import is_private_folder, movie_file_among, with_keys
from sitegen.importing.titles import spell_out
from sitegen.site.schema import parse_toml
from sitegen.sources.decoding import decode
from sitegen.sources.files import locate, read_file, read_text
from sitegen.sources.folders import LEDGER_FILE, REVIEWS, listing, movie_folders
from sitegen.sources.movies import MovieFile, find_poster, title_and_year
from sitegen.support.atomic import replacing
from sitegen.support.films import plain_words

FIELDS = ("title", "year", "director", "cast", "genres", "imdb_id", "tmdb_id")
POSTER = "poster"
_POSTER_SUFFIXES = {"JPEG": ".jpg", "MPO": ".jpg", "PNG": ".png", "WEBP": ".webp"}


class Poster(NamedTuple):
    name: str
    data: bytes


class Film:
    """One film's folder in reviews/. Its movie.toml is read once, when the object is created."""

    def __init__(self, root: Path, folder: str) -> None:
        self.root, self.folder = root, folder
        self.path = f"{REVIEWS}/{folder}"
        names = [entry.name for entry in listing(root, self.path)]
        name = movie_file_among(names)
        self._file = f"{self.path}/{name}"
        self._data = read_file(root, self._file) if name in names else b""
        self.written = parse_toml(decode(self._data, self._file), MovieFile, self._file)
        title, _ = title_and_year(self.written, folder)
        self.poster = self.written.poster or find_poster(names, title, folder)

    def facts(self, without: Collection[str] = ()) -> Facts:
        """Return the film's title, year, credits and ids, from its movie.toml or its folder's name.

        The keys of movie.toml that are listed in `without` are ignored.
        """
        blanks = {key: MovieFile.model_fields[key].default for key in FIELDS if key in without}
        written = self.written.model_copy(update=blanks)
        title, year = title_and_year(written, self.folder)
        found = IMDB_ID.search(written.imdb_id or f"{title} {self.folder}")
        imdb_id = found[0] if found else written.imdb_id
        return Facts(
            title, year, written.director, written.cast, written.genres, imdb_id, written.tmdb_id
        )

    def gaps_filled_by(self, record: Facts, replace: Collection[str] = ()) -> dict[str, Any]:
        """Return the values from `record` to write to the film's movie.toml, by key.

        These are the values that the film lacks, and the values of the keys listed in `replace`.
        """
        known = self.facts(without=replace)
        gaps = {key for key in FIELDS if not getattr(known, key)}
        # A folder's name, such as "the-matrix" or "tt0133093", is not a real title.
        is_folder_name = known.title.islower() and ("title" in replace or not self.written.title)
        if is_folder_name or self._is_respelled_by(record.title):
            gaps.add("title")
        return {key: value for key in FIELDS if key in gaps and (value := getattr(record, key))}

    def save(self, values: Mapping[str, Any], poster: Poster | None = None) -> None:
        """Set these keys in movie.toml, remove those that are None, and save the poster."""
        files = {self._file: with_keys(self._data, values, self._file)} if values else {}
        if poster:
            files[f"{self.path}/{self.poster or poster.name}"] = poster.data
        with ExitStack() as written:  # No file is replaced until all have been written.
            for path, data in files.items():
                file = locate(self.root, path)
                (partial := written.enter_context(replacing(file))).write_bytes(data)
                with suppress(FileNotFoundError):
                    shutil.copymode(file, partial)

    def _is_respelled_by(self, title: str) -> bool:
        """Whether import made the film's title from a file name, and `title` spells it properly.

        For example, "wall-e.md" is imported as "Wall E", and the film's title is "WALL·E".
        """
        ours = self.written.title
        words, theirs = plain_words(ours), plain_words(title)
        is_better = title != ours and title not in (ours.lower(), ours.upper())
        if not (is_better and words and "".join(words) == "".join(theirs)):
            return False
        if not (ours.islower() or ours == spell_out("-".join(words), "")):
            return False
        file = f"{self.path}/{LEDGER_FILE}"
        ledger = read_text(self.root, file)
        return bool(ledger) and parse_toml(ledger or "", Ledger, file).title == ours


def read_films(root: Path, report: Report) -> list[Film]:
    """Return the films whose movie.toml can be read, and report the others.

    A folder such as "private" is left out, because a title in its movie.toml would publish it.
    """
    films = []
    for folder in movie_folders(root, Report()):
        with report.catching():
            films.append(Film(root, folder))
    return [film for film in films if not is_private_folder(film.written, film.folder)]


def as_poster(stem: str, data: bytes) -> Poster:
    """Return an image with a file name that suits its format. Raise SiteError if it is damaged."""
    from PIL import Image

    try:
        with Image.open(io.BytesIO(data), formats=["JPEG", "PNG", "WEBP"]) as image:
            image.draft(None, (1, 1))  # The smallest scale is the quickest to decode.
            image.load()
            return Poster(stem + _POSTER_SUFFIXES[str(image.format)], data)
    except (OSError, SyntaxError, Image.DecompressionBombError):
        raise SiteError(Problem("", "it is not a whole JPEG, PNG or WebP image")) from None
