"""Render only the bundles whose inputs have changed, or whose files have left the output."""

from collections.abc import Iterable
from functools import partial
from itertools import chain

from sitegen.cache.store import Cache
from sitegen.cache.watching import WatchCache
from sitegen.cache.workers import map_batches
from sitegen.publish import Output
from sitegen.publish.checks import Written
from sitegen.publish.links import internal_links
from sitegen.render.bundle import Bundle, Files
from sitegen.support.digests import code_digest, key_of

_Job = tuple[str, Bundle]
_Rendered = tuple[str, Files, tuple[str, ...]]  # a bundle's key, its files and their links


def render_cached(
    bundles: Iterable[Bundle], base_path: str, cache: Cache, watched: WatchCache, output: Output
) -> tuple[dict[str, Written], frozenset[str]]:
    """Bring the bundles' files into the output, less the stale downloads if that is hurried.

    Returns a record of each bundle by its key, and the paths that were left out.
    """
    by_key = {key_of(code_digest(), base_path, b.source, b.arguments): b for b in bundles}
    known = watched.get(cache, by_key, Written)
    written = {key: record for key, record in known.items() if output.has(record.files)}
    stale = [(key, bundle) for key, bundle in by_key.items() if key not in written]
    postponed = frozenset(b.path for _, b in stale if b.download and output.hurried)
    stale = [job for job in stale if job[1].path not in postponed]

    render = partial(_render, base_path)
    small = (render([job]) for job in stale if not job[1].size)
    # Rendering a byte of reviews takes about half as long as analysing it.
    sizes = {job: job[1].size // 2 for job in stale if job[1].size}
    fresh = {}
    for batch in chain(small, map_batches(render, sizes, "Rendering pages")):
        for key, files, links in batch:
            stamps = {path: output.write(path, data) for path, data in files.items()}
            fresh[key] = Written(by_key[key].source, stamps, links)
    cache.put(fresh)
    written |= fresh
    return {key: written[key] for key in by_key if key in written}, postponed


def _render(base_path: str, jobs: list[_Job]) -> list[_Rendered]:
    rendered = ((key, bundle.render()) for key, bundle in jobs)
    return [(key, files, internal_links(files, base_path)) for key, files in rendered]
