"""Profile only the folders that changed. Profiles stay on disk, and their summaries in memory."""

import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from msgspec import Struct

from sitegen.cache.analyses import analysis_keys
from sitegen.cache.store import Cache
from sitegen.cache.watching import WatchCache
from sitegen.cache.workers import map_batches
from sitegen.errors import Problem, Report
from sitegen.model import Card, Movie, Profile, Review
from sitegen.site.corrections.movies import Remark
from sitegen.site.folder import Site
from sitegen.sources import Folder, load_folder
from sitegen.support.digests import code_digest, key_of


class Feedback(Struct, frozen=True, array_like=True):
    """What came of one movie's corrections."""

    misses: tuple[Remark, ...] = ()
    outvoted: tuple[Remark, ...] = ()
    words: tuple[str, ...] = ()  # the overridden words that its reviews hold


class FolderResult(NamedTuple):
    report: Report
    profile: Profile | None = None  # None for a draft, or a folder with errors
    reviews: Sequence[Review] = ()  # all that were analysed, with those marked as drafts
    feedback: Feedback = Feedback()


class Summary(Struct, frozen=True, array_like=True):
    """All that a build keeps in memory of one movie's folder."""

    key: str
    warnings: tuple[Problem, ...]
    notes: tuple[Problem, ...]
    valid_until: float
    feedback: Feedback = Feedback()
    corrections: tuple[str, ...] = ()  # the identities of the entries that were applied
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
            keys[name] = key_of(site.profiling_key, digest)
    cached = watched.get(cache, keys.values(), Summary)
    for key in [key for key, summary in cached.items() if _is_stale(summary, site)]:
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
    report.valid_until = min([report.valid_until, *(summary.valid_until for summary in ordered)])
    return ordered


def _is_stale(summary: Summary, site: Site) -> bool:
    """Check what no key can hold: an entry may name a movie by a title that is not read yet."""
    if summary.card and summary.corrections != _corrections(site, summary.card.movie):
        return True
    return summary.valid_until <= time.time()


def _corrections(site: Site, movie: Movie) -> tuple[str, ...]:
    return tuple(entry.identity for entry in site.entries.about(movie))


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
    key, report = key_of(site.profiling_key, folder.digest), result.report
    reported = tuple(report.warnings), tuple(report.notes), report.valid_until
    if not (profile := result.profile):
        return Summary(key, *reported)
    return Summary(
        key,
        *reported,
        result.feedback,
        _corrections(site, profile.card.movie),
        profile.card,
        size=sum(len(review.text) for review in result.reviews),
        # A profile that comes out as before keeps its key, and so its pages.
        profile_key=key_of(code_digest(), site.config_key, profile),
        analysis_keys=analysis_keys(site, profile.card.movie, result.reviews),
    )
