"""The stages of a build, in order. `sitegen build` and `sitegen serve` both come here.

Each stage is a plain function. The wrappers from `cache/` only decide what may be skipped.
"""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from sitegen.cache.analyses import Analyse, analyse_cached
from sitegen.cache.bundles import render_cached
from sitegen.cache.library import CachedLibrary
from sitegen.cache.movies import FolderResult, profile_cached
from sitegen.cache.store import Cache, DamagedCacheError
from sitegen.cache.watching import WatchCache
from sitegen.errors import Problem, Report
from sitegen.model import Card
from sitegen.profiles.profile import make_profile
from sitegen.publish import Output
from sitegen.publish.checks import check_files
from sitegen.publish.safety import check_output
from sitegen.render.pages import all_bundles
from sitegen.render.site import SiteData
from sitegen.render.theme import Theme
from sitegen.site.folder import Site, open_site, read_results
from sitegen.site.settings import Config
from sitegen.site.templates import read_templates
from sitegen.sources import Folder, load_folder, movie_folders, read_content, read_movie
from sitegen.support.locks import exclusive


class Outcome(NamedTuple):
    config: Config
    output: Path
    cards: list[Card]
    written: int  # files
    warnings: list[Problem]
    notes: list[Problem]


def build(
    root: Path,
    output: Path | None = None,
    *,
    strict: bool = False,
    base_url: str | None = None,
    watched: WatchCache | None = None,
    published: Callable[[Outcome], None] = lambda _: None,
) -> Outcome:
    """Bring the output up to date, or raise SiteError and leave it as it was.

    A preview passes `watched`, and `published` to be told as soon as the new site is in place.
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

        with exclusive(root, folder), Output(root, folder, in_place=bool(watched)) as staged:
            # Read, analyse and profile.
            cache.create()
            content = read_content(root, report)
            stage = partial(profile_folders, site, partial(analyse_cached, site, cache))
            movies = profile_cached(stage, site, names, cache, known, report)
            matched = {entry for movie in movies for entry in movie.matched}
            report.warnings += site.corrections.unmatched(matched)
            report.check()

            # Render.
            library = CachedLibrary(site, movies, cache, known)
            theme = Theme(read_templates(root), config, site.matrix.aspects, content.pages)
            bundles = all_bundles(SiteData(theme, content, read_results(root), library))
            rendered = render_cached(bundles, config.base_path, cache, staged)

            # Publish.
            files = check_files(rendered.values(), report)
            report.errors += report.warnings if strict else []
            report.check()
            staged.commit(files)
            outcome = Outcome(
                config, folder, library.cards, staged.written, report.warnings, report.notes
            )
            published(outcome)

            in_use = library.keys_in_use.union(rendered)
            known.keep_only(in_use)
            cache.keep_only(in_use)
            cache.keep_models(config.method_ids)
        return outcome

    try:
        return run()
    except DamagedCacheError:
        with exclusive(root):
            cache.clear()
        return run()


def profile_folders(site: Site, analyse: Analyse, folders: list[Folder]) -> list[FolderResult]:
    """Read, analyse, correct and profile a batch of movies."""
    reports = [Report() for _ in folders]
    movies = {}
    for folder, report in zip(folders, reports, strict=True):
        with report.catching():
            if (read := read_movie(folder, site.config, report)) and not report.errors:
                movies[folder.name] = read

    analysed = dict(zip(movies, analyse(list(movies.values())), strict=True))

    results = []
    for folder, report in zip(folders, reports, strict=True):
        if folder.name not in movies:
            results.append(FolderResult(report))
            continue
        movie, reviews = movies[folder.name]
        analyses, matched = site.corrections.apply(movie, reviews, analysed[folder.name])
        profile = make_profile(movie, reviews, analyses, site.matrix.aspects, site.config.profiler)
        results.append(FolderResult(report, profile, tuple(matched)))
    return results


def _find_other_errors(site: Site, names: list[str], output: Path, report: Report) -> None:
    """Read everything without analysing it, so that a build that must fail tells all at once."""
    with report.catching():
        check_output(site.root, output)
    read_content(site.root, report)
    for name in names:
        with report.catching():
            read_movie(load_folder(site.root, name), site.config, report)
    report.errors = list(dict.fromkeys(report.errors))
