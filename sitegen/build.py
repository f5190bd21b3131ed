"""The stages of a build, in order. `sitegen build` and `sitegen serve` both come here."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from sitegen.cache.memory import Memory
from sitegen.cache.pages import check_pages, render_changes
from sitegen.cache.profiles import summarise_movies
from sitegen.cache.store import Cache, DamagedCacheError
from sitegen.errors import Problem, Report
from sitegen.model import Card
from sitegen.publish import Output
from sitegen.publish.safety import check_size
from sitegen.site.folder import open_site
from sitegen.site.settings import Config
from sitegen.sources import movie_folders, read_content
from sitegen.support.locks import exclusive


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
    memory: Memory | None = None,
    published: Callable[[Outcome], None] = lambda _: None,
) -> Outcome:
    """Bring the output up to date, or raise SiteError and leave it as it was.

    `published` is called as soon as the new site is in place, before the old one is cleared away.
    """
    root = root.resolve()
    cache, known = Cache(root), memory or Memory(root)

    def run() -> Outcome:
        report = Report()
        names = movie_folders(root, report)
        site = open_site(root, report, base_url)
        folder = (root / (output or site.config.output)).resolve()
        with exclusive(root, folder), Output(root, folder) as staged:
            cache.create()
            content = read_content(root, report)
            summaries = summarise_movies(site, names, cache, known, report)
            report.check()

            rendering = render_changes(site, summaries, content, cache, known, staged)
            files = check_pages(rendering, report)
            check_size(files, report)
            report.errors += report.warnings if strict else []
            report.check()

            staged.commit(files)
            cards = [summary.published.card for summary in summaries if summary.published]
            outcome = Outcome(site.config, folder, cards, staged.written, report.warnings)
            published(outcome)
            cache.keep_only(rendering.cache_keys.union(*(s.cache_keys for s in summaries)))
        return outcome

    try:
        return run()
    except DamagedCacheError:
        with exclusive(root):
            cache.clear()
        return run()
