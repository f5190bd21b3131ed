"""A film's folder in reviews/, with the changes that an import plans for it but has not saved."""

import os
import shutil
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from sitegen.errors import Report, SiteError
from sitegen.importing.images import IMAGE_PREFIX
from sitegen.importing.incoming import FIELDS, Fields, document
from sitegen.importing.ledger import checksum, ledger_bytes, toml_lines
from sitegen.importing.movie_file import CREDITS, is_private_folder, with_keys
from sitegen.importing.sightings import Sighting
from sitegen.model import Review
from sitegen.site.corrections.moving import marked_files
from sitegen.site.settings import Ratings
from sitegen.sources.decoding import decode
from sitegen.sources.files import locate, read_file
from sitegen.sources.folders import LEDGER_FILE, MOVIE_FILE, REVIEWS, Folder, load_folder
from sitegen.sources.formats import is_post
from sitegen.sources.formats.post import read_post
from sitegen.sources.front_matter import Value, new_post, with_values
from sitegen.sources.movies import MovieFile
from sitegen.sources.records import VIEWING, ReadOptions, Record, read_quietly
from sitegen.sources.reviews import distinct, reviews_in
from sitegen.support.atomic import replacing
from sitegen.support.films import FilmName


class StagedFolder:
    """A film's folder during an import. Changes to its files are kept in memory until `save`."""

    def __init__(self, root: Path, name: str, film: FilmName, limits: Ratings) -> None:
        self.root, self.name, self.film, self._limits = root, name, film, limits
        self.name_on_disk: str | None = None  # None for a new folder
        self.facts, self.movie_file = MovieFile(), MOVIE_FILE
        self.copies: dict[str, Copy] = {}  # by file name
        self.last_read = ""  # a checksum of the records that the last import read for this film
        self.ledger_on_disk = ""
        self.writes: dict[str, bytes | None] = {}  # None deletes the file.
        self.moved_out: dict[str, Copy] = {}  # by the file name that each had here
        self.successor: StagedFolder | None = None  # the folder that this one is merged into

    @property
    def path(self) -> str:
        return f"{REVIEWS}/{self.name}"

    @property
    def is_held_back(self) -> bool:
        return self.facts.draft or is_private_folder(self.facts, self.name)

    @cached_property
    def marks(self) -> dict[str, bool]:
        """A dict from each review file named in corrections.toml to whether it is a draft there."""
        marks = marked_files(self.root, self.name_on_disk) if self.name_on_disk else {}
        return {path.rpartition("/")[2]: bool(mark.draft) for path, mark in marks.items()}

    @cached_property
    def _on_disk(self) -> Folder:
        name = self.name_on_disk
        return load_folder(self.root, name) if name else Folder(self.name, {}, (), "")

    def names(self) -> list[str]:
        """Return the names of the reviews, images and subfolders, as they will be after `save`."""
        names = dict.fromkeys([*self._on_disk.files, *self._on_disk.others, *self.writes])
        return [n for n in names if n != self.movie_file and self.writes.get(n, b"") is not None]

    def hand_written(self) -> list[str]:
        """Return the names of the folder's review files that import did not write."""
        files = (name for name in self._on_disk.files if name != self.movie_file)
        return [name for name in files if name not in self.copies and name not in self.writes]

    def get(self, name: str) -> bytes | None:
        """Return a file's content as it will be after `save`, or None if there is no such file."""
        if name in self.writes:
            return self.writes[name]
        if name in self._on_disk.files or name not in self._on_disk.others:
            return self._on_disk.files.get(name)
        return read_file(self.root, f"{REVIEWS}/{self.name_on_disk}/{name}")

    def reviews_in(self, name: str) -> list[tuple[Record, Review]]:
        """Return the reviews in one of the folder's files, including those that are drafts."""
        data, unheard = self.get(name), Report()
        batches = read_quietly(data, name, ReadOptions()) if data else []
        found = reviews_in(batches, self.film.title, self.facts.scale, self._limits, unheard)
        return list(distinct(found, unheard))

    def fields_in(self, name: str) -> Fields | None:
        """Return a review file's text and front matter, or None if it is missing or unreadable."""
        if (data := self.get(name)) is None or not is_post(name):
            return None
        try:
            post = read_post(decode(data, name), name)
        except SiteError:
            return None
        typed = {key.lower(): value for key, value in post.values.items()}
        typed["text"] = post.body.strip("\n")
        fields: Fields = {key: typed[key] for key in FIELDS if typed.get(key)}
        flags = (key for key in ("spoiler", "rewatch") if fields.get(key) in ("true", "false"))
        return fields | {key: fields[key] == "true" for key in flags}

    def generated_fields(self, name: str) -> Fields | None:
        """Return a review file's text and front matter, if the file is in import's own format.

        Return None if `sitegen import` would write the same content differently.
        """
        fields, data = self.fields_in(name), self.get(name) or b""
        return fields if fields and document(fields) == data.replace(b"\r\n", b"\n") else None

    def edit(self, name: str, changes: Mapping[str, Value | None]) -> None:
        """Change some fields of a review's file, remove those that are None, and keep the rest."""
        if (fields := self.generated_fields(name)) and changes.keys() <= set(FIELDS):
            merged = {**fields, **changes}
            edited = {key: value for key, value in merged.items() if value is not None}
            self.writes[name] = document(edited)
            return
        path = f"{self.path}/{name}"
        text = decode(self.get(name) or b"", path)
        keys = {key: value for key, value in changes.items() if key != "text"}
        if "text" in changes:
            head = text.removesuffix(read_post(text, path).body)
            body = f"{changes['text']}\n" if changes["text"] else ""
            text = head.rstrip("\n") + "\n\n" + body if head else new_post({}, body)
            if not body:
                keys[VIEWING] = True
        self.writes[name] = (with_values(text, keys, path) if keys else text).encode()

    def set_facts(self, values: Mapping[str, Any], *, are_imported: bool = True) -> None:
        """Set keys of movie.toml, and create the file if there is none."""
        data = self.get(self.movie_file)
        is_generated = are_imported and (data is None or self._has_generated_movie_file())
        self.facts = self.facts.model_copy(update=values)
        if is_generated:
            self.writes[self.movie_file] = self._generated_movie_file()
        else:
            self.writes[self.movie_file] = with_keys(data or b"", values, self.movie_file)

    def finish(self) -> bool:
        """Plan the folder's last changes: update the file `.imported`, and delete unused files.

        Return whether anything in the folder will change.
        """
        if not (self.copies or self.ledger_on_disk or self.writes):
            return False
        sightings = {file: copy.sightings for file, copy in self.copies.items()}
        ledger = ledger_bytes(self.film, self.last_read, sightings)
        if ledger.decode() == self.ledger_on_disk and not self.writes:
            return self.name != self.name_on_disk
        if self.name_on_disk and self.writes:
            self.writes |= dict.fromkeys(self._unused_images())
        is_empty = not (self.copies or self.names())
        if is_empty and (self.get(self.movie_file) is None or self._has_generated_movie_file()):
            self.writes |= {self.movie_file: None, LEDGER_FILE: None}
        else:
            self.writes[LEDGER_FILE] = ledger
        return True

    def changed_files(self) -> dict[str, str | None]:
        """Map the path of each changed review file to its new path, or to None if deleted."""
        paths: dict[str, str | None] = {}
        for name in self._on_disk.files.keys() - {self.movie_file}:
            old, moved = f"{REVIEWS}/{self.name_on_disk}/{name}", self.moved_out.get(name)
            if moved:
                paths[old] = moved.path if moved.exists else None
            elif name in self.writes or self.name != self.name_on_disk:
                paths[old] = None if self.get(name) is None else f"{self.path}/{name}"
        return paths

    def save(self) -> None:
        """Write the folder's changes, each file in one step: images, reviews, then `.imported`."""
        if not self.name_on_disk:
            self._create(self.root / self.path)
            return
        if self.name != self.name_on_disk:
            (self.root / REVIEWS / self.name_on_disk).rename(self.root / self.path)
        folder = locate(self.root, self.path)
        for name in sorted(self.writes, key=lambda n: (n == LEDGER_FILE, n.endswith(".md"))):
            if (data := self.writes[name]) is None:
                (folder / name).unlink(missing_ok=True)
            else:
                _write_keeping_mode(folder / name, data)
        if self.writes.get(LEDGER_FILE, b"") is None:
            with suppress(OSError):  # It still holds a hidden file.
                folder.rmdir()

    def _create(self, folder: Path) -> None:
        """Write a new folder under a temporary name, and then give it its real name.

        That is twice as fast as doing so for each of its files.
        """
        partial = folder.with_name(f".{folder.name}.{os.getpid()}.tmp")
        try:
            partial.mkdir(parents=True)
            for name, data in self.writes.items():
                if data is not None:
                    # Making a Path for each of many small files adds a fifth to the time.
                    with open(f"{partial}/{name}", "wb") as file:  # noqa: PTH123
                        file.write(data)
            partial.rename(folder)
        except BaseException:
            shutil.rmtree(partial, ignore_errors=True)
            raise

    def _generated_movie_file(self) -> bytes:
        keys = "title", "year", *CREDITS
        return toml_lines({key: getattr(self.facts, key) for key in keys}).encode()

    def _has_generated_movie_file(self) -> bool:
        """Whether movie.toml holds only what import writes, with none of the curator's work."""
        ours, written = self._generated_movie_file(), self.get(self.movie_file) or b""
        is_same_film = FilmName(self.facts.title, self.facts.year) == self.film
        return is_same_film and checksum(written) == checksum(ours)

    def _unused_images(self) -> list[str]:
        images = [name for name in self.names() if name.startswith(IMAGE_PREFIX)]
        files = (self._on_disk.files | self.writes) if images else {}
        texts = [data for name, data in files.items() if data and name not in images]
        return [name for name in images if not any(name.encode() in text for text in texts)]


@dataclass(eq=False, slots=True)
class Copy:
    """An imported review on the site. `.imported` still lists it after its file is deleted."""

    folder: StagedFolder
    file: str
    sightings: list[Sighting]

    @property
    def path(self) -> str:
        return f"{self.folder.path}/{self.file}"

    @property
    def exists(self) -> bool:
        return self.folder.get(self.file) is not None

    @property
    def is_draft(self) -> bool:
        return any(record.is_private for record, _ in self.folder.reviews_in(self.file))

    @property
    def is_hidden_itself(self) -> bool:
        """Whether the review is deleted or is a draft, regardless of whether its film is hidden."""
        return self.folder.marks.get(self.file, False) or not self.exists or self.is_draft

    @property
    def is_hidden(self) -> bool:
        """Whether the review is off the site: deleted, a draft, or in a draft or private folder."""
        return self.folder.is_held_back or self.is_hidden_itself

    def put_in(self, folder: StagedFolder, file: str) -> None:
        """Record that the review is now this file in this folder. No file is moved on disk."""
        self.folder.copies.pop(self.file, None)
        self.folder.last_read = folder.last_read = ""
        self.folder, self.file, folder.copies[file] = folder, file, self


def _write_keeping_mode(path: Path, data: bytes) -> None:
    """Replace a file in one step, and keep its permissions."""
    with replacing(path) as partial:
        partial.write_bytes(data)
        with suppress(FileNotFoundError):
            shutil.copymode(path, partial)
