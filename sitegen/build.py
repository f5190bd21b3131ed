"""The stages of a build, in order: read, analyse, correct, profile, render and publish.

`sitegen build` runs them all. The preview runs them as far as the profiles, and then renders each
page when it is requested. Before each slow stage, the cache is asked for an earlier result.
"""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from sitegen.cache.analyses import analysis_keys
from sitegen.cache.bundles import WrittenBundles
from sitegen.cache.library import CachedLibrary, collected_key
from sitegen.cache.movies import CachedMovie, cached_movie, find_movies
from sitegen.cache.store import Cache, DamagedCacheError
from sitegen.cache.workers import map_batches
from sitegen.errors import Problem, Report
from sitegen.model import Analysis, Card, Content, Movie, Profile, Review
from sitegen.profiles.profile import make_profile
from sitegen.publish import Output
from sitegen.publish.checks import check_files, check_paths
from sitegen.publish.links import internal_links
from sitegen.publish.safety import check_output
from sitegen.render.bundle import Bundle, Files
from sitegen.render.pages import Pages, always_collected
from sitegen.render.site import SiteData
from sitegen.render.theme import Theme
from sitegen.render.urls import movie_path
from sitegen.site.corrections.movies import (
    CuratedMovie,
    Feedback,
    correct_movie,
    feedback_on,
    outvoted,
    read_curated,
)
from sitegen.site.corrections.problems import report_entries, unmatched_introductions
from sitegen.site.folder import Site, open_site, read_results
from sitegen.site.settings import Config
from sitegen.site.templates import read_templates
from sitegen.sources import load_folder, movie_folders, read_content
from sitegen.sources.content import without_introductions
from sitegen.sources.movies import read_folder
from sitegen.support.locks import exclusive

T = TypeVar("T")


class SiteFiles(NamedTuple):
    """Everything that is read from a site, except the files inside the movies' folders."""

    site: Site
    folders: list[str]  # the names of the movies' folders
    content: Content
    templates: dict[str, bytes]  # the site's own, by name
    theme: Theme
    results: bytes  # the study's results.json

    def for_movies(self, library: CachedLibrary, report: Report) -> "SiteFiles":
        """Return a copy without the introductions, and their images, of movies that have no page.

        An introduction is a text about one movie, in content/movies/. Whether a movie has a page is
        known only after its reviews and corrections have been read.
        """
        hidden = {name for name in self.content.introductions if not library.has_page(name)}
        content = without_introductions(self.site.root, self.content, hidden, report)
        return self._replace(content=content)

    def pages(self, library: CachedLibrary) -> Pages:
        return Pages(SiteData(self.theme, self.content, self.results, library))


class Outcome(NamedTuple):
    """What a finished build wrote, and the warnings and notes that it found."""

    config: Config
    cards: list[Card]
    output: Path
    written: int  # the number of files that were new or changed
    warnings: list[Problem]
    notes: list[Problem]


def build(
    root: Path, output: Path | None = None, *, strict: bool = False, base_url: str | None = None
) -> Outcome:
    """Build the site into its output folder, or raise SiteError and leave that folder as it was."""
    root = root.resolve()

    def run() -> Outcome:
        report = Report()
        site = open_site(root, report)
        folder = (root / (output or site.config.output)).resolve()
        if report.errors:
            with report.catching():
                check_output(root, folder)
        files = read_site(site, report, base_url)
        with exclusive(root, folder), Output(root, folder) as staged:
            library = CachedLibrary(site, profile_movies(site, files.folders, report, files.theme))
            check_movies(site, library, report)
            files = files.for_movies(library, report)

            written = WrittenBundles(
                site, staged, library, files.theme, files.content, files.results
            )
            if not written.is_up_to_date():
                _render(files.pages(library).all_bundles(), files.theme.config, written, staged)

            published = check_files(written.current(), report)
            if strict:
                report.errors += report.warnings
            report.check()
            staged.commit(published)
            written.save()
            library.evict_unused()
        config = files.theme.config
        return Outcome(config, library.cards, folder, staged.written, report.warnings, report.notes)

    return retry_without_cache(root, run)


def with_profiles(root: Path, use: Callable[[Site, CachedLibrary, Report], T]) -> T:
    """Read, analyse and profile a site's movies, and call `use` with them. No page is written."""
    root = root.resolve()

    def run() -> T:
        report = Report()
        folders = movie_folders(root, report)
        site = open_site(root, report)
        report.check()
        with exclusive(root):
            library = CachedLibrary(site, profile_movies(site, folders, report))
            check_movies(site, library, report)
            return use(site, library, report)

    return retry_without_cache(root, run)


def retry_without_cache(root: Path, run: Callable[[], T]) -> T:
    """Call `run`. If it finds that the cache is damaged, delete the cache and call it again."""
    try:
        return run()
    except DamagedCacheError:
        with exclusive(root):
            Cache(root).clear()
        return run()


def read_site(site: Site, report: Report, base_url: str | None = None) -> SiteFiles:
    """List the movies' folders, and read the site's own pages and templates.

    If an error has already been found, the reviews are read too, so that one run shows every
    mistake. `base_url` replaces the site's address when the pages are rendered. It is not used in
    the cache keys of the movies' profiles, so those profiles stay valid.
    """
    root = site.root
    folders = movie_folders(root, report)
    content = read_content(root, report)
    if report.errors:
        for name in folders:
            with report.catching():
                read_folder(load_folder(root, name), site.config, report)
        report.errors = list(dict.fromkeys(report.errors))
    report.check()
    report.warnings += unmatched_introductions(content.introductions, folders, site.entries.renamed)
    config = site.config.at(base_url) if base_url else site.config
    templates = read_templates(root)
    theme = Theme(templates, config, site.matrix.aspects, content.pages)
    return SiteFiles(site, folders, content, templates, theme, read_results(root))


def profile_movies(
    site: Site, folders: list[str], report: Report, theme: Theme | None = None
) -> dict[str, CachedMovie]:
    """Return the cached record of each movie, by folder. Movies not yet cached are profiled first.

    If `theme` is given, the data that its templates need from each movie is computed and cached
    too.
    """
    found, sizes = find_movies(site, folders, report)
    profile_batch = partial(_profile_batch, site, always_collected(theme) if theme else [])
    errors: list[Problem] = []
    for fresh, batch_errors in map_batches(profile_batch, sizes, "Analysing reviews"):
        found |= fresh
        errors += batch_errors
    report.errors += sorted(dict.fromkeys(errors), key=lambda problem: problem.file)
    report.check()
    return {name: found[name] for name in folders}


def check_movies(site: Site, library: CachedLibrary, report: Report) -> None:
    """Report every movie's warnings, and raise SiteError if the site cannot be published.

    The site cannot be published if two movies have the same URL, or if corrections.toml marks a
    review as a draft or a spoiler and that review cannot be found.
    """
    if len(library.by_slug) < len(library.cards):
        movies = (card.movie for card in library.cards)
        check_paths(((f"reviews/{m.folder}", [movie_path(m.slug)]) for m in movies), report)
    messages = [movie.messages for movie in library.by_folder.values() if movie.messages]
    for one in messages:
        report.warnings += one.warnings
        report.notes += one.notes
        report.valid_until = min(report.valid_until, one.valid_until)
    report_entries(site.entries, [one.feedback for one in messages], report)
    report.check()


def analyse(site: Site, movies: Sequence[tuple[Movie, Sequence[Review]]]) -> list[list[Analysis]]:
    """Run the models on each movie's reviews, except on those whose analysis is in the cache."""
    cache = Cache(site.root)
    keys = [analysis_keys(site, movie, reviews) for movie, reviews in movies]
    inputs = {
        key: (review.text, movie.credits, review.language)
        for (movie, reviews), movie_keys in zip(movies, keys, strict=True)
        for review, key in zip(reviews, movie_keys, strict=True)
    }
    analyses = cache.get(inputs, Analysis)
    if missing := [key for key in inputs if key not in analyses]:
        texts, credits, languages = zip(*(inputs[key] for key in missing), strict=True)
        analysed = site.analyser().analyse(texts, credits, languages)
        fresh = dict(zip(missing, analysed, strict=True))
        cache.put(fresh)
        analyses |= fresh
    return [[analyses[key] for key in movie_keys] for movie_keys in keys]


def _profile_batch(
    site: Site, collected: list[tuple[Any, ...]], names: list[str]
) -> tuple[dict[str, CachedMovie], list[Problem]]:
    """Read, analyse, correct, profile and cache some movies. This may run in a worker process.

    Each item of `collected` is a function followed by its arguments. Each function is called on
    each movie's profile, and its result is cached too. Return the movies by folder, and the errors.
    """
    reports = {name: Report() for name in names}
    folders, read = {}, {}
    for name, report in reports.items():
        with report.catching():
            folders[name] = load_folder(site.root, name)
            curated = read_curated(folders[name], site.config, site.entries.about(name), report)
            if curated and not report.errors:
                read[name] = curated

    shown = {name: (c.movie, c.reviews) for name, c in read.items() if c.has_page}
    analyses = dict(zip(shown, analyse(site, list(shown.values())), strict=True))

    movies: dict[str, CachedMovie] = {}
    records: dict[str, object] = {}
    for name, report in reports.items():
        if name in shown:
            profile, feedback = _profile(site, read[name], analyses[name])
            movie = cached_movie(site, folders[name], report, feedback, profile)
            movies[name], records[movie.profile_key] = movie, profile
            for function, *arguments in collected:
                key = collected_key(movie.profile_key, function, arguments)
                records[key] = function(profile, site.config, *arguments)
        elif name in read:
            feedback = feedback_on(read[name], words=site.corrections.words)
            movies[name] = cached_movie(site, folders[name], report, feedback)
        elif not report.errors:
            movies[name] = cached_movie(site, folders[name], report, Feedback())
    Cache(site.root).put(records | {movie.key: movie for movie in movies.values()})
    return movies, [error for report in reports.values() for error in report.errors]


def _profile(
    site: Site, curated: CuratedMovie, analyses: list[Analysis]
) -> tuple[Profile, Feedback]:
    lead = site.config.profiler
    corrected, misses = correct_movie(curated, analyses, lead)
    profile = make_profile(curated.movie, curated.reviews, corrected, site.matrix.aspects, lead)
    return profile, feedback_on(curated, misses, outvoted(profile, lead), site.corrections.words)


def _render(bundles: list[Bundle], config: Config, written: WrittenBundles, output: Output) -> None:
    """Render and write each group of output files that is missing or out of date."""
    stale = written.stale(bundles)
    render = partial(_render_batch, config.base_path)
    # A bundle with no size loads no reviews or images, so it is not worth sending to a worker.
    small = (render([job]) for job in stale if not job[1].size)
    # Rendering a byte of reviews takes about half as long as analysing it.
    sizes = {job: job[1].size // 2 for job in stale if job[1].size}
    for batch in chain(small, map_batches(render, sizes, "Rendering pages")):
        for key, files, links in batch:
            stamps = {path: output.write(path, data) for path, data in files.items()}
            written.add(key, stamps, links)


def _render_batch(
    base_path: str, jobs: list[tuple[str, Bundle]]
) -> list[tuple[str, Files, tuple[str, ...]]]:
    rendered = ((key, bundle.render()) for key, bundle in jobs)
    return [(key, files, internal_links(files, base_path)) for key, files in rendered]
