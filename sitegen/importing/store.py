"""The movies that reviews/ holds, and which of them each imported review belongs to."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from sitegen.errors import Report
from sitegen.importing.following import Follower
from sitegen.importing.incoming import Incoming
from sitegen.importing.ledger import LEDGER_FILE, Ledger
from sitegen.importing.matching import Arrival, keys_of
from sitegen.importing.staging import StagedFolder
from sitegen.importing.titles import Identity
from sitegen.site.schema import parse_toml
from sitegen.site.settings import Config
from sitegen.sources.files import read_text
from sitegen.sources.folders import MOVIE_FILE, REVIEWS, movie_folders
from sitegen.sources.movies import MovieFile, title_and_year
from sitegen.sources.reviews import distinct, fingerprint
from sitegen.support.slugs import digest, slugify

_LIKENESS_TO_MOVE = 0.8


class ReviewStore:
    """Plans an import into a site. Nothing is written until its followers are saved."""

    def __init__(self, root: Path, config: Config, report: Report) -> None:
        self._root, self._config, self._report = root, config, report
        self.followers: dict[str, Follower] = {}  # by folder
        self._folders: dict[Identity, str] = {}
        self._untitled: dict[str, str] = {}  # by slug: folders known only by their name
        existing = movie_folders(root, Report()) if (root / REVIEWS).is_dir() else []
        self._slugs = set(map(slugify, existing))
        for folder in existing:
            with report.catching():
                self._open(folder)

    def plan(self, reviews: list[Incoming], overwrite: Sequence[Path], may_move: bool) -> None:
        """`may_move` says that the source names the movies, so that it may also rename them."""
        public = [one for one in reviews if not one.record.is_private]
        private = defaultdict(list)
        years = _years([Identity.of(one.facts.title, one.facts.year) for one in public])
        known_years = _years(list(self._folders)) | years
        for one in reviews:
            if one.record.is_private:
                one = one._replace(review=replace(one.review, id=fingerprint(one.review)))
                private[self._identity(one, known_years, Report())].append(_arrival(one))
        movies = defaultdict(list)
        for one in public:
            movies[self._identity(one, known_years, self._report)].append(one)

        strays: list[Arrival] = []
        for identity, found in movies.items():
            facts = _merged([one.facts for one in found], identity.year)
            follower = self._follower(identity, facts)
            new = follower.follow(self._distinct(found), overwrite)
            follower.add(new)
            follower.fill_credits(facts)
            strays += new if may_move else []
        for identity, arrivals in private.items():
            folder = self._folders.get(identity)
            strays += self.followers[folder].follow(arrivals, ()) if folder else arrivals
        self._withdraw_moved(strays)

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
        staged = StagedFolder(self._root, folder, facts, self._config)
        self.followers[folder] = Follower(staged, ledger, self._report)

    def _identity(self, one: Incoming, years: dict[str, set[int]], report: Report) -> Identity:
        """A title with no year is the one film of that title in the source, or else on the site."""
        identity = Identity.of(one.facts.title, one.facts.year)
        possible = sorted(years.get(identity.title, ()))
        if identity.year or identity in self._folders or not possible:
            return identity
        if len(possible) > 1:
            cause = f"'{one.facts.title}' could be the film of {' or '.join(map(str, possible))}"
            fix = "Add its year in brackets after the title"
            report.errors.append(one.record.problem(cause, fix))
        return identity._replace(year=possible[0])

    def _follower(self, identity: Identity, facts: MovieFile) -> Follower:
        """Find the movie's folder, or choose a name for a new one."""
        slug = slugify(f"{facts.title} ({facts.year})" if facts.year else facts.title)
        if not (folder := self._folders.get(identity)):
            folder = self._untitled.pop(slug, None)
            if not folder:
                folder = f"{slug[:70]}-{digest(*identity)[:8]}" if slug in self._slugs else slug
            self._follow(folder, MovieFile(), Ledger(title=facts.title, year=facts.year))
            self._folders[identity] = folder
            self._slugs.add(folder)
        self._untitled.pop(slugify(folder), None)
        return self.followers[folder]

    def _distinct(self, found: list[Incoming]) -> list[Arrival]:
        by_record = {id(one.record): one for one in found}
        firsts = distinct(((one.record, one.review) for one in found), self._report)
        return [
            _arrival(by_record[id(record)]._replace(review=review)) for record, review in firsts
        ]

    def _withdraw_moved(self, strays: list[Arrival]) -> None:
        """Withdraw the copies of reviews that are now private, or public, under another title."""
        unpaired = defaultdict(list)
        for follower in self.followers.values():
            for file in follower.copies.keys() - follower.paired:
                for key in follower.copies[file].keys:
                    unpaired[key].append((follower, file))
        for incoming, keys in strays if unpaired else ():
            title, is_private = incoming.facts.title, incoming.record.is_private
            sure = keys.link, keys.path, keys.id if title else ""
            for follower, file in (found[0] for key in sure if len(found := unpaired[key]) == 1):
                if file in follower.paired:
                    continue
                if not title or follower.likeness(incoming, file) >= _LIKENESS_TO_MOVE:
                    follower.paired.add(file)
                    reason = "is now private" if is_private else f"is now about {title}"
                    follower.withdraw(file, incoming, f"its source {reason}")


def _arrival(incoming: Incoming) -> Arrival:
    return Arrival(incoming, keys_of(incoming))


def _years(identities: list[Identity]) -> dict[str, set[int]]:
    years = defaultdict(set)
    for title, year in identities:
        if year:
            years[title].add(year)
    return years


def _merged(facts: list[MovieFile], year: int | None) -> MovieFile:
    """Take each fact from the first review that gives it, and tags from all."""
    values = {key: value for one in reversed(facts) for key, value in vars(one).items() if value}
    tags = tuple(dict.fromkeys(tag for one in facts for tag in one.tags))
    return facts[0].model_copy(update=values | {"year": year, "tags": tags})
