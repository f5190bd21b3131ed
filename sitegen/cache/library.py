"""Give the pages each movie's data, from the cache.

`Library` in render/site.py describes the methods that the pages call.
"""

import time
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from typing import Any, Self, TypeVar, get_type_hints
from uuid import uuid4

from msgspec import Raw, msgpack

from sitegen.cache.movies import CachedMovie
from sitegen.cache.store import Cache, DamagedCacheError
from sitegen.model import Profile
from sitegen.render.bundle import Stored
from sitegen.site.folder import Site
from sitegen.sources import read_file
from sitegen.sources.files import locate, unreadable
from sitegen.support.digests import code_digest, key_of
from sitegen.support.files import status_of

T = TypeVar("T")
_CLOCK_TICK = 2 * 10**9  # nanoseconds; some file systems keep times no more exactly than this


def collected_key(
    profile_key: str, function: Callable[..., object], arguments: Sequence[object]
) -> str:
    """Return the cache key for the result of calling a function on one movie's profile."""
    return f"{profile_key}/{_call_key(function, arguments)}"


class CachedLibrary:
    """A site's movies, for rendering. Each profile stays in the cache until a page needs it."""

    def __init__(self, site: Site, by_folder: Mapping[str, CachedMovie]) -> None:
        self._site, self._cache = site, Cache(site.root)
        self.by_folder = by_folder  # This includes the movies that have no page.
        self.by_slug = {m.card.movie.slug: m for m in by_folder.values() if m.card}
        self.cards = [movie.card for movie in by_folder.values() if movie.card]
        self.file_versions: dict[str, str] = {}  # of the files that were asked for, even if missing

    @property
    def key(self) -> str:
        """A digest that changes whenever any movie's profile does."""
        return key_of([movie.profile_key for movie in self.by_slug.values()])

    def has_page(self, name: str) -> bool:
        """Say whether the movie with this slug or folder name has a page in the site."""
        movie = self.by_slug.get(name) or self.by_folder.get(name)
        return bool(movie and movie.card)

    def profile(self, slug: str) -> Stored[Profile]:
        movie = self.by_slug[slug]
        return Stored(movie.profile_key, movie.size, self._loader(slug))

    def file(self, path: str) -> Stored[bytes]:
        key, root = self.file_version(path), self._site.root
        try:
            size = locate(root, path).stat().st_size
        except OSError as error:
            raise unreadable(error, path) from None
        return Stored(key, size, partial(read_file, root, path))

    def file_version(self, path: str) -> str:
        """Return a key that changes when a file does, from its size and times.

        The file is not read, because hashing every image in each build would be slow.
        """
        status = status_of(self._site.root / path)
        # A file that was just saved could be saved again and keep the same status.
        is_recent = status and time.time_ns() - status[-1] < _CLOCK_TICK
        self.file_versions[path] = key = uuid4().hex if is_recent else key_of(status)
        return key

    def collect(self, function: Callable[..., T], *arguments: object) -> dict[str, T]:
        return self._collect_from(self.by_slug, function, arguments)

    def evict_unused(self) -> None:
        """Delete from the cache everything that the site's movies and settings no longer use."""
        keys = {code_digest()}
        for movie in self.by_folder.values():
            keys.update([movie.key, movie.profile_key], movie.analysis_keys)
        self._cache.keep_only(keys)
        self._cache.keep_models(self._site.config.method_ids)

    def _loader(self, slug: str) -> Callable[[], Profile]:
        return partial(_load, self._cache, self.by_slug[slug].profile_key)

    def _collect_from(
        self, slugs: Collection[str], function: Callable[..., T], arguments: Sequence[object]
    ) -> dict[str, T]:
        """Return a function's result for the profile of each movie, from the cache if possible."""
        call = _call_key(function, arguments)
        keys = {slug: f"{self.by_slug[slug].profile_key}/{call}" for slug in slugs}
        found: dict[str, T] = self._cache.get(keys.values(), get_type_hints(function)["return"])
        fresh = {
            key: self._call(slug, function, arguments)
            for slug, key in keys.items()
            if key not in found
        }
        self._cache.put(fresh)
        found |= fresh
        return {slug: found[key] for slug, key in keys.items()}

    def _call(self, slug: str, function: Callable[..., T], arguments: Sequence[object]) -> T:
        return function(self._loader(slug)(), self._site.config, *arguments)


class MemoryLibrary(CachedLibrary):
    """A site's movies, for the preview, with their profiles kept in memory as encoded bytes.

    This lets the preview render its pages even after the cache was deleted, or after a build has
    removed these profiles from the cache. A new instance is made whenever a file is saved. It
    copies the data of the unchanged movies from `earlier`, the previous instance.
    """

    def __init__(
        self, site: Site, by_folder: Mapping[str, CachedMovie], earlier: Self | None
    ) -> None:
        super().__init__(site, by_folder)
        before = earlier.by_slug if earlier else {}
        changed = {slug for slug, movie in self.by_slug.items() if before.get(slug) is not movie}
        keys = {slug: self.by_slug[slug].profile_key for slug in changed}
        found = self._cache.get(keys.values(), Raw)
        if len(found) < len(keys):
            raise DamagedCacheError
        fresh = {slug: found[key] for slug, key in keys.items()}
        self._encoded: dict[str, Raw] = self._merged(earlier._encoded if earlier else {}, fresh)
        # For each call of `collect`: its results, and the movies that have changed since.
        self._collected: dict[str, tuple[dict[str, Any], set[str]]] = {}
        if earlier:
            for call, (results, outdated) in earlier._collected.copy().items():
                self._collected[call] = results, outdated | changed

    def collect(self, function: Callable[..., T], *arguments: object) -> dict[str, T]:
        call = _call_key(function, arguments)
        results, outdated = self._collected.get(call) or ({}, set(self.by_slug))
        slugs = [slug for slug in outdated if slug in self.by_slug]
        try:
            fresh = self._collect_from(slugs, function, arguments) if slugs else {}
        except DamagedCacheError:
            fresh = {slug: self._call(slug, function, arguments) for slug in slugs}
        results = self._merged(results, fresh)
        self._collected[call] = results, set()
        return results

    def _loader(self, slug: str) -> Callable[[], Profile]:
        return partial(msgpack.decode, self._encoded[slug], type=Profile)

    def _merged(self, old: dict[str, T], fresh: dict[str, T]) -> dict[str, T]:
        """Merge two dictionaries keyed by slug, and keep only the current movies, in order."""
        merged = old | fresh
        if list(merged) == list(self.by_slug):  # Most saves add or remove no movie.
            return merged
        return {slug: merged[slug] for slug in self.by_slug}


def _load(cache: Cache, key: str) -> Profile:
    if not (found := cache.get([key], Profile)):
        raise DamagedCacheError
    return found[key]


def _call_key(function: Callable[..., object], arguments: Sequence[object]) -> str:
    return key_of(function.__module__, function.__qualname__, arguments)[:12]
