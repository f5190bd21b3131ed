"""The stages of a build, in order. `sitegen build` and `sitegen serve` both come here."""

from pathlib import Path
from typing import NamedTuple

from sitegen.cache import Cache, DamagedCacheError
from sitegen.config import Config
from sitegen.errors import Problem, Report
from sitegen.incremental.fingerprints import Fingerprints
from sitegen.incremental.pages import check_pages, render_changes
from sitegen.incremental.profiles import summarise_movies
from sitegen.locks import exclusive
from sitegen.model import Card
from sitegen.publish import Output
from sitegen.publish.safety import check_size
from sitegen.site import open_site
from sitegen.sources import movie_folders, read_content


class Outcome(NamedTuple):
    config: Config
    output: Path
    cards: list[Card]
    written: int  # files
    warnings: list[Problem]


def build(
    root: Path,
    output: Path | None = None,
    *,
    strict: bool = False,
    base_url: str | None = None,
    fingerprints: Fingerprints | None = None,
) -> Outcome:
    """Bring the output up to date, or raise SiteError and leave it as it was."""
    root = root.resolve()
    try:
        return _build(root, output, strict, base_url, fingerprints or Fingerprints(root))
    except DamagedCacheError:
        with exclusive(root):
            Cache(root).clear()
        return _build(root, output, strict, base_url, Fingerprints(root))


def _build(
    root: Path, folder: Path | None, strict: bool, base_url: str | None, fingerprints: Fingerprints
) -> Outcome:
    report = Report()
    names = movie_folders(root, report)
    site = open_site(root, report, base_url)
    folder = (root / (folder or site.config.output)).resolve()
    cache = Cache(root)
    with exclusive(root, folder), Output(root, folder) as output:
        cache.create()
        content = read_content(root, report)
        summaries = summarise_movies(site, names, cache, fingerprints, report)
        report.check()

        rendering = render_changes(site, summaries, content, cache, fingerprints, output)
        files = check_pages(rendering, report)
        check_size(files, report)
        if strict:
            report.errors += report.warnings
        report.check()

        cache.keep_only({key for s in summaries for key in s.cache_keys} | rendering.sources.keys())
        output.commit(files)
    cards = [summary.card for summary in summaries if summary.card]
    return Outcome(site.config, folder, cards, output.written, report.warnings)
