"""The movies that reviews/ holds, and which of them each imported review belongs to."""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain
from pathlib import Path

from sitegen.errors import Report
from sitegen.importing.following import Follower
from sitegen.importing.incoming import Source, read_sources
from sitegen.importing.ledger import LEDGER_FILE, Ledger, checksum
from sitegen.importing.matching import Arrival, keys_of
from sitegen.importing.staging import StagedFolder
from sitegen.importing.titles import Identity
from sitegen.site.schema import parse_toml
from sitegen.site.settings import Config
from sitegen.sources.files import read_text
from sitegen.sources.folders import MOVIE_FILE, REVIEWS, movie_folders
from sitegen.sources.movies import MovieFile, title_and_year
from sitegen.sources.reviews import SHORT
from sitegen.support.slugs import fold, short_hash, slugify

_LIKENESS_TO_MOVE = 0.8


class ReviewStore:
    """Plans an import into a site. Nothing is written until its followers are saved."""

    def __init__(self, root: Path, config: Config, report: Report) -> None:
        self._root, self._config, self._report = root, config, report
        self.followers: dict[str, Follower] = {}  # by folder
        self._folders: dict[Identity, str] = {}
        self._untitled: dict[str, str] = {}  # by slug: folders known only by their name
        existing = movie_folders(root, Report()) if (root / REVIEWS).is_dir() else []
        self._existing = set(existing)
        self._slugs = set(map(slugify, existing))
        for folder in existing:
            with report.catching():
                self._open(folder)

    def plan(self, sources: list[Source], overwrite: Sequence[Path], may_move: bool) -> None:
        """`may_move` says that the source names the movies, so that it may also rename them."""
        shown = {
            Identity.of(s.facts.title, s.facts.year) for s in sources if not s.record.is_private
        }
        years = _years(self._folders) | _years(shown)
        movies = defaultdict(list)
        for source in sources:
            movies[self._identity(source, years)].append(source)
        strays = []
        for identity, found in movies.items():
            new, private = self._plan_movie(identity, found, overwrite)
            strays += [*new, *private] if may_move else private
        self._withdraw_moved(strays)

    def _plan_movie(
        self, identity: Identity, sources: list[Source], overwrite: Sequence[Path]
    ) -> tuple[list[Arrival], list[Arrival]]:
        """Return the public reviews and the private ones that had no copy in the movie's folder."""
        shown = [source for source in sources if not source.record.is_private]
        hidden = [source for source in sources if source.record.is_private]
        facts = _merged([source.facts for source in shown or hidden], identity.year)
        state = _checksum(shown, facts)
        follower = self.followers.get(self._folders.get(identity, ""))
        if follower and follower.source == state and not hidden and not overwrite:
            follower.skip(len(shown))
            return [], []

        warnings = len(self._report.warnings)
        if new := self._arrivals(shown, self._report):
            follower = self._follower(identity, facts)
            follower.source = state if len(self._report.warnings) == warnings else ""
            new = follower.follow(new, overwrite)
            follower.add(new)
            follower.fill_credits(facts)
        elif follower:
            follower.source = ""
        hidden += [_as_private(one) for one in shown if not one.record.fields["text"].strip()]
        private = [one for source in hidden for one in self._arrivals([source], Report())]
        return new, follower.follow(private, ()) if follower else private

    def _open(self, folder: str) -> None:
        movie_file, ledger_file = (f"{REVIEWS}/{folder}/{n}" for n in (MOVIE_FILE, LEDGER_FILE))
        facts = parse_toml(read_text(self._root, movie_file) or "", MovieFile, movie_file)
        title, year = title_and_year(facts, folder)
        self._folders.setdefault(Identity.of(title, year), folder)
        ledger = Ledger(title=title, year=year)
        if text := read_text(self._root, ledger_file):
            ledger = parse_toml(text, Ledger, ledger_file)
            self._folders[Identity.of(ledger.title, ledger.year)] = folder
        elif not facts.title and not facts.year:
            self._untitled[slugify(folder)] = folder
        self._follow(folder, facts, ledger)

    def _follow(self, folder: str, facts: MovieFile, ledger: Ledger) -> None:
        staged = StagedFolder(
            self._root, folder, facts, self._config, exists=folder in self._existing
        )
        self.followers[folder] = Follower(staged, ledger, self._report)

    def _identity(self, source: Source, years: dict[str, set[int]]) -> Identity:
        """A title with no year is the one film of that title in the source, or else on the site."""
        identity = Identity.of(source.facts.title, source.facts.year)
        possible = sorted(years.get(identity.title, ()))
        if identity.year or identity in self._folders or not possible:
            return identity
        if len(possible) > 1 and not source.record.is_private:
            cause = f"'{source.facts.title}' could be the film of {' or '.join(map(str, possible))}"
            fix = "Add its year in brackets after the title"
            self._report.errors.append(source.record.problem(cause, fix))
        return identity._replace(year=possible[0])

    def _follower(self, identity: Identity, facts: MovieFile) -> Follower:
        """Find the movie's folder, or choose a name for a new one."""
        slug = slugify(f"{facts.title} ({facts.year})" if facts.year else facts.title)
        if not (folder := self._folders.get(identity)):
            folder = self._untitled.pop(slug, None)
            if not folder:
                folder = f"{slug[:70]}-{short_hash(*identity)[:8]}" if slug in self._slugs else slug
            self._follow(folder, MovieFile(), Ledger(title=facts.title, year=facts.year))
            self._folders[identity] = folder
            self._slugs.add(folder)
        self._untitled.pop(slugify(folder), None)
        return self.followers[folder]

    def _arrivals(self, sources: list[Source], report: Report) -> list[Arrival]:
        return [
            Arrival(one, keys_of(one))
            for one in read_sources(sources, self._config.ratings, report)
        ]

    def _withdraw_moved(self, strays: list[Arrival]) -> None:
        """Withdraw the copies of reviews that are now private, or public, under another title."""
        unpaired = defaultdict(list)
        for follower in self.followers.values():
            for file in follower.copies.keys() - follower.paired:
                for key in follower.copies[file].keys:
                    unpaired[key].append((follower, file))
        for incoming, keys in strays if unpaired else ():
            title, year = incoming.source.facts.title, incoming.source.facts.year
            sure = keys.link, keys.path, keys.id if title else "", keys.words
            for key in (key for key in sure if len(unpaired[key]) == 1):
                [(follower, file)] = unpaired[key]
                # The same few words may well be written of another film.
                is_chance = key == keys.words and len(incoming.review.text) <= SHORT
                if file in follower.paired or (
                    is_chance and not _gains_year(follower.ledger, title)
                ):
                    continue
                if not title or follower.likeness(incoming, file) >= _LIKENESS_TO_MOVE:
                    follower.paired.add(file)
                    follower.source = ""
                    about = f"about {title} ({year})" if year else f"about {title}"
                    state = "private" if incoming.record.is_private else about
                    follower.withdraw(file, incoming, f"its source is now {state}")


def _gains_year(ledger: Ledger, title: str) -> bool:
    return not ledger.year and fold(ledger.title) == fold(title)


def _as_private(source: Source) -> Source:
    """A review that has been emptied is withdrawn as a private one is."""
    return source._replace(record=source.record._replace(is_private=True))


def _checksum(sources: list[Source], facts: MovieFile) -> str:
    parts = [json.dumps(facts.model_dump(exclude_defaults=True), default=str)]
    for source in sources:
        parts += [source.origin, str(source.scale), *chain(*source.record.fields.items())]
    return checksum("\0".join(parts).encode(errors="backslashreplace"))


def _years(identities: Iterable[Identity]) -> dict[str, set[int]]:
    years = defaultdict(set)
    for title, year in identities:
        if year:
            years[title].add(year)
    return years


def _merged(facts: list[MovieFile], year: int | None) -> MovieFile:
    """Take each fact from the first review that gives it, and tags from all."""
    facts = list({id(one): one for one in facts}.values())  # most are the very same
    values = {key: value for one in reversed(facts) for key, value in vars(one).items() if value}
    tags = tuple(dict.fromkeys(tag for one in facts for tag in one.tags))
    return facts[0].model_copy(update=values | {"year": year, "tags": tags})
