"""Profile only the folders that changed. Profiles stay on disk, and their summaries in memory."""

import time
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from msgspec import Struct

from sitegen.cache.analyses import analysis_keys
from sitegen.cache.store import Cache
from sitegen.cache.watching import WatchCache
from sitegen.cache.workers import map_batches
from sitegen.errors import Problem, Report
from sitegen.model import Card, Profile
from sitegen.site.folder import Site
from sitegen.sources import Folder, load_folder
from sitegen.support.digests import code_digest, key_of
from sitegen.support.slugs import slugify


class FolderResult(NamedTuple):
    report: Report
    profile: Profile | None = None  # None for a draft, or a folder with errors
    matched: tuple[str, ...] = ()  # the corrections that found their place


class Summary(Struct, frozen=True, array_like=True):
    """All that a build keeps in memory of one movie's folder."""

    key: str
    warnings: tuple[Problem, ...]
    notes: tuple[Problem, ...]
    valid_until: float
    matched: tuple[str, ...] = ()
    card: Card | None = None  # None for a draft
    size: int = 0  # characters of reviews
    profile_key: str = ""
    analysis_keys: tuple[str, ...] = ()


Stage = Callable[[list[Folder]], list[FolderResult]]


def profile_cached(
    stage: Stage, site: Site, names: list[str], cache: Cache, watched: WatchCache, report: Report
) -> list[Summary]:
    """Summarise each folder that can be read, running `stage` on those that changed."""
    keys, sizes = {}, {}
    for name in names:
        with report.catching():
            digest, sizes[name] = watched.folder_digest(name)
            keys[name] = _key(site, name, digest)
    cached = watched.get(cache, keys.values(), Summary)
    for key in [key for key, summary in cached.items() if summary.valid_until <= time.time()]:
        del cached[key]
        watched.discard(key)
    summaries = {name: cached[key] for name, key in keys.items() if key in cached}

    stale = {name: sizes[name] for name in keys if name not in summaries}
    errors: list[Problem] = []
    for fresh, more in map_batches(partial(_run, stage, site, cache), stale, "Analysing reviews"):
        summaries |= fresh
        errors += more
    report.errors += sorted(dict.fromkeys(errors), key=lambda problem: problem.file)

    ordered = [summaries[name] for name in keys if name in summaries]
    report.warnings += [warning for summary in ordered for warning in summary.warnings]
    report.notes += [note for summary in ordered for note in summary.notes]
    return ordered


def _key(site: Site, name: str, folder_digest: str) -> str:
    corrections = site.corrections.mentions and site.corrections.about(name, slugify(name))
    return key_of(site.profiling_key, folder_digest, repr(corrections))


def _run(
    stage: Stage, site: Site, cache: Cache, names: list[str]
) -> tuple[dict[str, Summary], list[Problem]]:
    """Run the stage on one batch, perhaps in a worker, and store what it makes."""
    report, folders = Report(), []
    for name in names:
        with report.catching():
            folders.append(load_folder(site.root, name))
    summaries: dict[str, Summary] = {}
    profiles: dict[str, Profile] = {}
    for folder, result in zip(folders, stage(folders), strict=True):
        report.errors += result.report.errors
        if not result.report.errors:
            summaries[folder.name] = summary = _summarise(site, folder, result)
            profiles |= {summary.profile_key: result.profile} if result.profile else {}
    cache.put(profiles | {summary.key: summary for summary in summaries.values()})
    return summaries, report.errors


def _summarise(site: Site, folder: Folder, result: FolderResult) -> Summary:
    # The key is of the bytes that were read, even if the folder has changed since it was listed.
    key, report = _key(site, folder.name, folder.digest), result.report
    reported = tuple(report.warnings), tuple(report.notes), report.valid_until
    if not (profile := result.profile):
        return Summary(key, *reported)
    reviews = [scored.review for scored in profile.reviews]
    return Summary(
        key,
        *reported,
        result.matched,
        profile.card,
        size=sum(len(review.text) for review in reviews),
        # A profile that comes out as before keeps its key, and so its pages.
        profile_key=key_of(code_digest(), site.config_key, profile),
        analysis_keys=analysis_keys(site, profile.card.movie, reviews),
    )
