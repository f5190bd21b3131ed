"""Add reviews to reviews/, and change nothing that is there. docs/formats.md has the format."""

import json
import os
from collections import Counter
from pathlib import Path
from typing import Literal, NamedTuple

import tomli_w

from sitegen.errors import Problem, Report
from sitegen.importing.gather import Incoming
from sitegen.importing.titles import Identity
from sitegen.model import Review
from sitegen.site.schema import Schema, parse_toml
from sitegen.site.settings import Config
from sitegen.sources.entries import Entry
from sitegen.sources.files import locate, read_text
from sitegen.sources.folders import MOVIE_FILE, REVIEWS, load_folder, movie_folders
from sitegen.sources.markup import as_markdown, plain_text
from sitegen.sources.movies import MovieFile, read_movie, title_and_year
from sitegen.sources.names import digest, fold, slugify
from sitegen.sources.reviews import distinct, fingerprint, label_of
from sitegen.support.atomic import replacing

LEDGER_FILE = ".imported"
_LEDGER_NOTE = "# What sitegen import has added here, so that your edits and deletions last.\n"


class Ledger(Schema):
    format: Literal[1] = 1
    title: str
    year: int | None = None
    seen: tuple[str, ...] = ()


class Addition(NamedTuple):
    name: str  # as in "Dune (1984)"
    folder: str
    new: int
    known: int
    files: dict[str, str]  # by name, in the order in which to write them


class Shelf:
    """The movies that reviews/ holds, and where a new one goes."""

    def __init__(self, root: Path, config: Config, report: Report) -> None:
        self.root, self.config, self.report = root, config, report
        self.folders: dict[Identity, str] = {}
        self.ledgers: dict[str, Ledger] = {}
        self.untitled: dict[str, str] = {}  # by slug: folders known only by their name
        self.existing = set(movie_folders(root, Report()) if (root / REVIEWS).is_dir() else ())
        self.slugs = {slugify(folder) for folder in self.existing}
        for folder in sorted(self.existing):
            with report.catching():
                self._index(folder)

    def _index(self, folder: str) -> None:
        movie_file, ledger_file = (f"{REVIEWS}/{folder}/{n}" for n in (MOVIE_FILE, LEDGER_FILE))
        facts = parse_toml(read_text(self.root, movie_file) or "", MovieFile, movie_file)
        self.folders.setdefault(Identity.of(*title_and_year(facts, folder)), folder)
        if text := read_text(self.root, ledger_file):
            ledger = self.ledgers[folder] = parse_toml(text, Ledger, ledger_file)
            self.folders[Identity.of(ledger.title, ledger.year)] = folder
        elif not facts.title and not facts.year:
            self.untitled[slugify(folder)] = folder

    def plan(self, movie: Incoming) -> Addition:
        facts = movie.facts
        name = f"{facts.title} ({facts.year})" if facts.year else facts.title
        folder = self._folder_for(name, Identity.of(facts.title, facts.year))
        ledger = self.ledgers.get(folder) or Ledger(title=facts.title, year=facts.year)
        files = {}
        if folder not in self.ledgers and not (self.root / REVIEWS / folder / MOVIE_FILE).exists():
            kept = facts.model_dump(exclude_defaults=True, exclude={"poster", "scale"})
            files[MOVIE_FILE] = tomli_w.dumps(kept)

        reviews = list(distinct(movie.reviews, self.report))
        links = Counter(_link(review) for _, review in reviews)
        known = {*ledger.seen, *self._present(folder)}
        seen, new = set(ledger.seen), 0
        for entry, review in reviews:
            link = _link(review)
            marks = {review.id, link} if review.url and links[link] == 1 else {review.id}
            if not marks & known:
                files[_file_name(review)] = _document(entry, review)
                new += 1
            elif review.id not in known:
                cause = "skipped: the review at this address was imported with another text"
                fix = f"If the new text matters, put it in {REVIEWS}/{folder}/ yourself"
                self.report.warnings.append(Problem(entry.file, cause, fix, entry.line))
            seen |= marks
        if seen != set(ledger.seen):
            record = ledger.model_dump(exclude_none=True) | {"seen": sorted(seen)}
            files[LEDGER_FILE] = _LEDGER_NOTE + tomli_w.dumps(record)
        return Addition(name, folder, new, len(reviews) - new, files)

    def write(self, addition: Addition) -> None:
        """Each file appears whole or not at all, and the ledger last."""
        folder = locate(self.root, f"{REVIEWS}/{addition.folder}")
        for name, text in addition.files.items():
            if name == LEDGER_FILE or not os.path.lexists(folder / name):
                with replacing(folder / name) as partial:
                    partial.write_bytes(text.encode())

    def _folder_for(self, name: str, identity: Identity) -> str:
        slug = slugify(name)
        folder = self.folders.get(identity) or self.untitled.pop(slug, None)
        if not folder:
            folder = f"{slug[:70]}-{digest(*identity)[:8]}" if slug in self.slugs else slug
            self.slugs.add(folder)
        self.untitled.pop(slugify(folder), None)
        return folder

    def _present(self, folder: str) -> set[str]:
        """Fingerprints of what the folder holds now, however it came there."""
        if folder not in self.existing:
            return set()
        found = read_movie(load_folder(self.root, folder), self.config, Report())
        return {fingerprint(review) for review in found[1]} if found else set()


def _link(review: Review) -> str:
    """What stays the same when an author revises a review that has its own address."""
    return digest("link", review.url, fold(review.author or ""), review.date)


def _file_name(review: Review) -> str:
    return f"review-{review.id}.md"


def _document(entry: Entry, review: Review) -> str:
    values = {
        "rating": review.rating_text,
        "label": label_of(entry),
        "author": review.author,
        "date": review.date,
        "watched": review.watched and str(review.watched),
        "rewatch": review.rewatch,
        "summary": review.summary,
        "url": review.url,
        "spoiler": review.spoiler,
    }
    lines = [f"{key}: {_yaml(value)}\n" for key, value in values.items() if value]
    front_matter = "".join(["---\n", *lines, "---\n\n"]) if lines else ""
    original = review.markdown or ""
    body = original if lines and plain_text(original) == review.text else as_markdown(review.text)
    return f"{front_matter}{body}\n"


def _yaml(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)  # JSON is YAML
