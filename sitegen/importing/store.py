"""Find each film's folder in reviews/, name new folders, and save an import's changes to them."""

from collections.abc import Iterator
from pathlib import Path

from sitegen.errors import Report
from sitegen.importing.ledger import FORMAT, Ledger
from sitegen.importing.migration import upgraded_sightings
from sitegen.importing.movie_file import is_private_folder, movie_file_among
from sitegen.importing.staging import Copy, StagedFolder
from sitegen.site.corrections.moving import plan_moves, save_moves
from sitegen.site.schema import parse_toml
from sitegen.site.settings import Ratings
from sitegen.sources.files import read_text
from sitegen.sources.folders import LEDGER_FILE, MOVIE_FILE, REVIEWS, listing, movie_folders
from sitegen.sources.movies import MovieFile, title_and_year
from sitegen.support.films import FilmIndex, FilmName
from sitegen.support.progress import track
from sitegen.support.slugs import fold, short_hash, slugify


class ReviewStore:
    """Every film's folder in a site, with the record of what import has put there."""

    def __init__(self, root: Path, limits: Ratings, report: Report) -> None:
        self.root, self._limits = root, limits
        self.folders: list[StagedFolder] = []
        # A folder is found by the name that it was imported under, or else by its present name.
        self._imported_as: FilmIndex[tuple[FilmName, StagedFolder]] = FilmIndex()
        self._known_as: FilmIndex[tuple[FilmName, StagedFolder]] = FilmIndex()
        self._untitled: dict[str, StagedFolder] = {}  # by slug: folders with no title or year
        names = movie_folders(root, Report()) if (root / REVIEWS).is_dir() else []
        self._slugs = set(map(slugify, names))
        for name in names:
            with report.catching():
                self._open(name)

    def copies(self) -> Iterator[Copy]:
        return (copy for folder in self.folders for copy in folder.copies.values())

    def put_aside(self) -> Iterator[tuple[FilmName, str]]:
        """Yield the name and path of each imported film that is now in a folder like drafts/."""
        for folder in self.folders:
            if folder.name_on_disk and is_private_folder(folder.facts, folder.name):
                for file in sorted((self.root / folder.path).glob(f"*/{LEDGER_FILE}")):
                    path = f"{folder.path}/{file.parent.name}"
                    ledger = parse_toml(file.read_text("utf-8"), Ledger, f"{path}/{LEDGER_FILE}")
                    yield FilmName(ledger.title, ledger.year), path

    def years_of(self, title: str) -> set[int | None]:
        """Return the years of the site's films with this title. None stands for no year."""
        return {name.year for name, _ in self._with_title(title)}

    def find(self, film: FilmName) -> StagedFolder | None:
        if film.year:
            found = self._imported_as.find(*film) or self._known_as.find(*film)
        else:
            found = [entry for entry in self._with_title(film.title) if not entry[0].year]
        if found:
            return found[0][1]
        return self._untitled.get(slugify(str(film))) if self._untitled else None

    def name_for(self, film: FilmName) -> str:
        """Return the name that the film's folder has, or would be given."""
        folder = self.find(film)
        return folder.name if folder else self._free_name(film)

    def folder_for(self, film: FilmName) -> StagedFolder:
        """Return the film's folder. If it has none, add one, which is written by `save`."""
        folder = self.find(film)
        if not folder:
            folder = StagedFolder(self.root, self._new_name(film), film, self._limits)
            self.folders.append(folder)
        if not (folder.ledger_on_disk or folder.copies):
            self._untitled.pop(slugify(folder.name), None)
            self._register(folder, film)
            if folder.get(folder.movie_file) is None:
                folder.set_facts(film._asdict())
        return folder

    def retitle(self, folder: StagedFolder, film: FilmName) -> None:
        """Change a film's title or year, and rename its folder to match.

        A title, year or folder name that the curator chose is not changed.
        """
        old, facts = folder.film, folder.facts
        self._imported_as.remove(*old, (old, folder))
        self._known_as.remove(*old, (old, folder))
        if is_private_folder(facts, folder.name):
            self._register(folder, film)
            return
        is_named_by_import = folder.name in (slugify(str(old)), _distinct_slug(old))
        if is_named_by_import and folder.name != slugify(str(film)):
            folder.name = self._new_name(film)
        title = film.title if facts.title in ("", old.title) else facts.title
        year = film.year if facts.year in (None, old.year) else facts.year
        folder.set_facts({"title": title, "year": year})
        self._register(folder, film)

    def save(self) -> None:
        """Write all changed folders. Those that lose reviews go last, so a crash loses none."""
        changed = [folder for folder in self.folders if folder.finish()]
        changed.sort(key=lambda folder: None in folder.writes.values())
        files = {old: new for folder in changed for old, new in folder.changed_files().items()}
        corrections = plan_moves(self.root, files)
        for folder in track(changed, "Importing", len(changed)):
            folder.save()
            if folder.name_on_disk:
                self._move_introduction(folder.name_on_disk, (folder.successor or folder).name)
        save_moves(self.root, corrections)

    def _move_introduction(self, old_name: str, new_name: str) -> None:
        if old_name != new_name:
            old, new = (self.root / f"content/movies/{slugify(n)}.md" for n in (old_name, new_name))
            if old.is_file() and not new.exists():
                old.rename(new)

    def _with_title(self, title: str) -> list[tuple[FilmName, StagedFolder]]:
        """Find the folders with this title. Punctuation counts, as in "Mother" and "Mother!"."""
        found = [*self._imported_as.namesakes(title), *self._known_as.namesakes(title)]
        return [(name, folder) for name, folder in found if fold(name.title) == fold(title)]

    def _register(self, folder: StagedFolder, film: FilmName) -> None:
        folder.film = film
        self._imported_as.add(*film, (film, folder))

    def _free_name(self, film: FilmName) -> str:
        slug = slugify(str(film))
        name = _distinct_slug(film) if slug in self._slugs else slug
        while name in self._slugs:
            name += "-2"
        return name

    def _new_name(self, film: FilmName) -> str:
        self._slugs.add(name := self._free_name(film))
        return name

    def _open(self, name: str) -> None:
        path, movie_file = f"{REVIEWS}/{name}", MOVIE_FILE
        if not (self.root / path / movie_file).exists():
            movie_file = movie_file_among(entry.name for entry in listing(self.root, path))
        file = f"{path}/{movie_file}"
        facts = parse_toml(read_text(self.root, file) or "", MovieFile, file)
        film = FilmName(*title_and_year(facts, name))
        folder = StagedFolder(self.root, name, film, self._limits)
        folder.name_on_disk, folder.facts, folder.movie_file = name, facts, movie_file
        if text := read_text(self.root, f"{path}/{LEDGER_FILE}"):
            self._read_ledger(folder, text)
        if not is_private_folder(facts, name):
            self._known_as.add(*film, (film, folder))
            if not (text or facts.title or facts.year):
                self._untitled[slugify(name)] = folder
        self.folders.append(folder)

    def _read_ledger(self, folder: StagedFolder, text: str) -> None:
        ledger = parse_toml(text, Ledger, f"{folder.path}/{LEDGER_FILE}")
        self._register(folder, FilmName(ledger.title, ledger.year))
        folder.ledger_on_disk = text
        if ledger.format == FORMAT:
            folder.last_read, sightings = ledger.source, ledger.sightings()
        else:
            sightings = upgraded_sightings(ledger, folder)
        folder.copies = {file: Copy(folder, file, found) for file, found in sightings.items()}


def _distinct_slug(film: FilmName) -> str:
    """Return the folder name for a film whose plain slug is already taken."""
    return f"{slugify(str(film))[:70]}-{short_hash(fold(film.title), film.year)[:8]}"
