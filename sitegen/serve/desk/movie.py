"""Read, analyse and correct one movie for the page where opinions are checked, without a build."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from operator import attrgetter
from uuid import uuid4

from sitegen.build import analyse
from sitegen.errors import Problem, Report, SiteError
from sitegen.model import Analysis, Profile, Review
from sitegen.profiles.profile import make_profile
from sitegen.site.corrections.movies import curate
from sitegen.site.folder import Site
from sitegen.sources import Folder
from sitegen.sources.folders import REVIEWS
from sitegen.sources.movies import KnownFiles, MovieReviews, read_folder
from sitegen.support.digests import key_of


class OpenMovie:
    """The movie whose opinions are being checked, with its corrections applied."""

    def __init__(
        self,
        site: Site,
        folder: Folder,
        read: MovieReviews,
        analyses: Mapping[str, Analysis],
        last: "OpenMovie | None" = None,
    ) -> None:
        """Apply a movie's corrections to `analyses`, which maps review ids to their analyses.

        `last` is an earlier state of the movie. Only the reviews that have changed since then are
        corrected again.
        """
        self.site, self.folder, self.read, self.analyses = site, folder, read, analyses
        self.lead, self.entries = site.config.profiler, site.entries.about(folder.name)
        self.curated = curate(read, self.entries)
        self.version = uuid4().hex  # tells whether what a page shows is out of date
        self.corrected: dict[str, Analysis] = {}  # of the published reviews, by id
        for review in self.curated.reviews:
            if last and self._is_unchanged(review.id, last):
                self.corrected[review.id] = last.corrected[review.id]
            else:
                analysis = analyses[review.id]
                self.corrected[review.id], _ = self.curated.correct(review, analysis, self.lead)

    def _is_unchanged(self, id: str, last: "OpenMovie") -> bool:
        return (
            id in last.corrected
            and last.analyses[id] is self.analyses[id]
            and last.curated.entries.get(id) == self.curated.entries.get(id)
        )

    @cached_property
    def reviews(self) -> Sequence[Review]:
        """The published reviews and the drafts, in the order of their files."""
        return sorted((*self.curated.reviews, *self.curated.drafts), key=lambda r: (r.source, r.id))

    @cached_property
    def key(self) -> str:
        """A hash of the movie's reviews, which shows whether the browser's copy is out of date."""
        shown = [(r.id, r.text, r.author, r.rating_text, r.actual) for r in self.reviews]
        return key_of(self.folder.name, shown)

    @cached_property
    def profile(self) -> Profile:
        reviews, aspects = self.curated.reviews, self.site.matrix.aspects
        return make_profile(
            self.read.movie, reviews, [*self.corrected.values()], aspects, self.lead
        )

    def review(self, id: str) -> Review:
        for review in self.reviews:
            if review.id == id:
                return review
        raise SiteError(Problem("", "That review is no longer there"))


class MovieOpener:
    """Reads and analyses a movie, and reuses what has not changed since the last time."""

    def __init__(self) -> None:
        self._movie: OpenMovie | None = None
        self._files: KnownFiles = {}

    def last(self, version: str) -> OpenMovie | None:
        """Return the most recently opened movie if its version id is `version`, or else None."""
        return self._movie if self._movie and self._movie.version == version else None

    def open(self, site: Site, folder: Folder) -> OpenMovie:
        last, name = self._movie, folder.name
        if last and _settings(last.site) != _settings(site):
            last = None
        if last and last.folder.digest == folder.digest:
            if last.entries != site.entries.about(name):
                last = self._movie = OpenMovie(site, folder, last.read, last.analyses, last)
            return last
        if not last or last.folder.name != name:
            self._files = {}
        read = read_reviews(site, folder, self._files)
        self._movie = OpenMovie(site, folder, read, _analyses(site, read, last), last)
        return self._movie


def _settings(site: Site) -> tuple[object, ...]:
    return site.profiling_key, site.matrix.aspects


def _analyses(site: Site, read: MovieReviews, last: OpenMovie | None) -> dict[str, Analysis]:
    """Analyse each public review of a movie, and return the analyses by review id.

    `last` is the movie that was opened before. Its analyses are reused for unchanged reviews.
    """
    key = attrgetter("text", "language")
    known = {}
    if last and last.read.movie == read.movie:
        known = {key(review): last.analyses[review.id] for review in last.read.public}
    if new := [review for review in read.public if key(review) not in known]:
        [analysed] = analyse(site, [(read.movie, new)])
        known |= dict(zip(map(key, new), analysed, strict=True))
    return {review.id: known[key(review)] for review in read.public}


def read_reviews(site: Site, folder: Folder, known: KnownFiles | None = None) -> MovieReviews:
    """Read a movie's folder. Raise SiteError if it has a mistake, or is private or a draft."""
    report = Report()
    read = read_folder(folder, site.config, report, known)
    report.check()
    if not read:
        raise SiteError(Problem(f"{REVIEWS}/{folder.name}", "this movie is held back"))
    return read
