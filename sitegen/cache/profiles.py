"""From movie folders to profiles in the cache. Only their summaries stay in memory."""

from functools import partial

from msgspec.structs import replace

from sitegen.cache.memory import Memory
from sitegen.cache.store import Cache, DamagedCacheError
from sitegen.cache.summary import Published, Summary
from sitegen.cache.workers import spread
from sitegen.errors import Problem, Report
from sitegen.model import Analysis, Credits, Movie, Profile, Review
from sitegen.profiles.profile import make_profile
from sitegen.render import listing
from sitegen.site.folder import Site
from sitegen.sources import load_folder, read_movie
from sitegen.sources.names import slugify
from sitegen.support.digests import key_of


def summarise_movies(
    site: Site, names: list[str], cache: Cache, memory: Memory, report: Report
) -> list[Summary]:
    """One summary for each folder that could be read, in order of name."""
    keys, sizes = {}, {}
    for name in names:
        with report.catching():
            folder_digest, sizes[name] = memory.folder_digest(name)
            keys[name] = _key(site, name, folder_digest)
    if not cache.holds(memory.summaries):  # it was deleted, or another build cleared it out
        memory.summaries = {}
    cached = memory.summaries | cache.get(set(keys.values()) - memory.summaries.keys(), Summary)
    summaries = {name: cached[key] for name, key in keys.items() if key in cached}
    stale = {name: sizes[name] for name in keys if name not in summaries}
    work = partial(_profile, site, cache, only_read=bool(report.errors))
    failures: list[Problem] = []
    for fresh, errors in spread(work, stale, "Analysing reviews"):
        summaries |= fresh
        failures += errors
    report.errors += sorted(failures, key=lambda problem: problem.file)
    ordered = [summaries[name] for name in keys if name in summaries]
    report.warnings += [warning for summary in ordered for warning in summary.warnings]
    matched = {m for summary in ordered if summary.published for m in summary.published.matched}
    report.warnings += site.corrections.unmatched(matched)
    memory.summaries = {summary.key: summary for summary in ordered}
    return ordered


def load_profiles(cache: Cache, keys: list[str]) -> list[Profile]:
    if len(found := cache.get(keys, Profile)) < len(keys):
        raise DamagedCacheError
    return [found[key] for key in keys]


def _key(site: Site, name: str, folder_digest: str) -> str:
    corrections = site.corrections.mentions and site.corrections.about(name, slugify(name))
    return key_of(site.analysis_key, site.config_key, folder_digest, repr(corrections))


def _profile(
    site: Site, cache: Cache, names: list[str], only_read: bool
) -> tuple[dict[str, Summary], list[Problem]]:
    """Read, analyse and cache a batch of movies. When the build will fail anyway, only read."""
    summaries: dict[str, Summary] = {}
    movies: dict[str, tuple[Movie, tuple[Review, ...]]] = {}
    errors: list[Problem] = []
    for name in names:
        report = Report()
        with report.catching():
            folder = load_folder(site.root, name)
            read = read_movie(folder, site.config, report)
            report.check()
            key = _key(site, name, folder.digest)
            summaries[name] = Summary(key, tuple(report.warnings))
            movies |= {name: read} if read else {}
        errors += dict.fromkeys(report.errors)
    if only_read:
        return {}, errors

    texts = {name: _texts(site, *read) for name, read in movies.items()}
    analyses = _analyse(site, cache, dict(text for of_one in texts.values() for text in of_one))
    profiles = {}
    for name, (movie, reviews) in movies.items():
        keys = tuple(key for key, _ in texts[name])
        corrected, matched = site.corrections.apply(movie, reviews, [analyses[k] for k in keys])
        profile = make_profile(movie, reviews, corrected, site.matrix.aspects, site.config.profiler)
        size = sum(len(review.text) for review in reviews)
        listed = listing(profile.card, site.config.lead, site.matrix.aspects)
        published = Published(profile.card, listed, size, tuple(matched), keys)
        summaries[name] = replace(summaries[name], published=published)
        profiles[summaries[name].profile_key] = profile
    cache.put(profiles | {summary.key: summary for summary in summaries.values()})
    return summaries, errors


def _texts(
    site: Site, movie: Movie, reviews: tuple[Review, ...]
) -> list[tuple[str, tuple[str, Credits]]]:
    credits = Credits(movie.title, movie.director, movie.cast)
    return [(key_of(site.analysis_key, r.text, credits), (r.text, credits)) for r in reviews]


def _analyse(
    site: Site, cache: Cache, texts: dict[str, tuple[str, Credits]]
) -> dict[str, Analysis]:
    analyses = cache.get(texts, Analysis)
    if missing := [key for key in texts if key not in analyses]:
        results = site.analyser().analyse(*zip(*(texts[key] for key in missing), strict=True))
        fresh = dict(zip(missing, results, strict=True))
        cache.put(fresh)
        analyses |= fresh
    return analyses
