"""The stages of a build, in order. `sitegen build` and `sitegen serve` both come here.

Each stage is a plain function. The wrappers from `cache/` only decide what may be skipped.
"""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeVar

from sitegen.cache.analyses import Analyse, analyse_cached
from sitegen.cache.bundles import render_cached
from sitegen.cache.library import CachedLibrary
from sitegen.cache.movies import Feedback, FolderResult, profile_cached
from sitegen.cache.store import Cache, DamagedCacheError
from sitegen.cache.watching import WatchCache
from sitegen.errors import Problem, Report
from sitegen.model import Analysis, Card, Movie, Page, Review
from sitegen.profiles.profile import make_profile
from sitegen.publish import Output
from sitegen.publish.checks import check_files
from sitegen.publish.safety import check_output
from sitegen.render.pages import all_bundles
from sitegen.render.site import SiteData
from sitegen.render.theme import Theme
from sitegen.site.corrections import CORRECTIONS_FILE
from sitegen.site.corrections.movies import correct, outvoted
from sitegen.site.corrections.problems import NameChecker
from sitegen.site.corrections.quotes import find_quote
from sitegen.site.folder import Site, open_site, read_results
from sitegen.site.settings import Config
from sitegen.site.templates import read_templates
from sitegen.sources import Folder, load_folder, movie_folders, read_content, read_movie
from sitegen.support.locks import exclusive

T = TypeVar("T")


class Outcome(NamedTuple):
    site: Site
    library: CachedLibrary
    output: Path
    written: int  # files
    postponed: frozenset[str]  # the paths of the downloads that were left out
    warnings: list[Problem]
    notes: list[Problem]
    valid_until: float  # the POSIX time when an embargo ends or a review expires

    @property
    def config(self) -> Config:
        return self.site.config

    @property
    def cards(self) -> list[Card]:
        return self.library.cards


def build(
    root: Path,
    output: Path | None = None,
    *,
    strict: bool = False,
    base_url: str | None = None,
    watched: WatchCache | None = None,
    hurried: bool = False,
    published: Callable[[Outcome], None] = lambda _: None,
) -> Outcome:
    """Bring the output up to date, or raise SiteError and leave it as it was.

    A preview passes `watched`, and `published` to be told as soon as the new site is in place.
    When `hurried`, it leaves out the downloads that are out of date, and trusts the output.
    """
    root = root.resolve()
    cache, known = Cache(root), watched or WatchCache(root)

    def run() -> Outcome:
        report = Report()
        names = movie_folders(root, report)
        site = open_site(root, report, base_url)
        config, folder = site.config, (root / (output or site.config.output)).resolve()
        if report.errors:
            _find_other_errors(site, names, folder, report)
        report.check()

        staged = Output(root, folder, in_place=bool(watched), hurried=hurried)
        with exclusive(root, folder), staged:
            # Read, analyse, correct and profile.
            content = read_content(root, report)
            library = _profile_site(site, names, content.introductions, known, report)

            # Render.
            theme = Theme(read_templates(root), config, site.matrix.aspects, content.pages)
            bundles = all_bundles(SiteData(theme, content, read_results(root), library))
            rendered, postponed = render_cached(bundles, config.base_path, cache, known, staged)

            # Publish.
            files = check_files(rendered.values(), postponed, report)
            report.errors += report.warnings if strict else []
            report.check()
            staged.commit(files)
            reported = report.warnings, report.notes, report.valid_until
            outcome = Outcome(site, library, folder, staged.written, postponed, *reported)
            published(outcome)

            in_use = library.keys_in_use.union(rendered)
            known.keep_only(in_use)
            cache.keep_only(in_use)
            cache.keep_models(config.method_ids)
        return outcome

    return _despite_damage(root, run)


def with_profiles(root: Path, use: Callable[[Site, CachedLibrary, Report], T]) -> T:
    """Run the stages up to the profiles, and hand those to `use`. The output is left alone."""
    root = root.resolve()

    def run() -> T:
        report = Report()
        names = movie_folders(root, report)
        site = open_site(root, report)
        report.check()
        with exclusive(root):
            return use(site, _profile_site(site, names, {}, WatchCache(root), report), report)

    return _despite_damage(root, run)


def profile_folders(site: Site, analyse: Analyse, folders: list[Folder]) -> list[FolderResult]:
    """Read, analyse, correct and profile a batch of movies."""
    reports = {folder.name: Report() for folder in folders}
    movies = {}
    for folder, report in zip(folders, reports.values(), strict=True):
        with report.catching():
            if (read := read_movie(folder, site.config, report)) and not report.errors:
                movies[folder.name] = read

    analysed = dict(zip(movies, analyse(list(movies.values())), strict=True))

    return [
        _profile_movie(site, *movies[name], analysed[name], report)
        if name in movies
        else FolderResult(report)
        for name, report in reports.items()
    ]


def _profile_movie(
    site: Site, movie: Movie, reviews: Sequence[Review], analyses: list[Analysis], report: Report
) -> FolderResult:
    lead = site.config.profiler
    corrected = correct(site.entries.about(movie), reviews, analyses, lead)
    profile = make_profile(movie, *corrected.published(), site.matrix.aspects, lead)
    cause = f"held back: {CORRECTIONS_FILE} marks it as a draft"
    report.notes += [Problem(r.source, cause) for r in reviews if r.id in corrected.drafts]
    words = (w for w in site.corrections.words if any(find_quote(w, r.text) for r in reviews))
    feedback = Feedback(tuple(corrected.misses), tuple(outvoted(profile, lead)), tuple(words))
    return FolderResult(report, profile, reviews, feedback)


def _profile_site(
    site: Site, names: list[str], introductions: dict[str, Page], known: WatchCache, report: Report
) -> CachedLibrary:
    cache = Cache(site.root)
    cache.create()
    stage = partial(profile_folders, site, partial(analyse_cached, site, cache))
    summaries = profile_cached(stage, site, names, cache, known, report)
    report.check()
    library = CachedLibrary(site, summaries, cache, known)

    feedback = [summary.feedback for summary in summaries]
    movies = {card.movie: library.profile(card.movie.slug).load for card in library.cards}
    checker = NameChecker(site.corrections_text, site.corrections, names, movies)
    checker.check_movies(report)
    report.warnings += checker.located(miss for one in feedback for miss in one.misses)
    report.warnings += checker.check_words({word for one in feedback for word in one.words})
    report.warnings += checker.check_introductions(introductions)
    report.notes += checker.located(remark for one in feedback for remark in one.outvoted)
    report.check()
    return library


def _despite_damage(root: Path, run: Callable[[], T]) -> T:
    try:
        return run()
    except DamagedCacheError:
        with exclusive(root):
            Cache(root).clear()
        return run()


def _find_other_errors(site: Site, names: list[str], output: Path, report: Report) -> None:
    """Read everything without analysing it, so that a build that must fail tells all at once."""
    with report.catching():
        check_output(site.root, output)
    read_content(site.root, report)
    for name in names:
        with report.catching():
            read_movie(load_folder(site.root, name), site.config, report)
    report.errors = list(dict.fromkeys(report.errors))
