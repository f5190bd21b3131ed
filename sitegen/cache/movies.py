"""Cache each movie's profile, keyed by its folder's bytes, its corrections and the settings."""

import math
import time

from msgspec import Struct
from msgspec.structs import replace

from sitegen.cache.analyses import analysis_keys
from sitegen.cache.store import Cache
from sitegen.errors import Problem, Report
from sitegen.model import Card, Profile
from sitegen.site.corrections.movies import Feedback
from sitegen.site.folder import Site
from sitegen.sources import Folder, load_folder
from sitegen.support.digests import code_digest, key_of


class Messages(Struct, frozen=True, array_like=True):
    """The warnings and notes about one movie, cached so that every build can print them again."""

    warnings: tuple[Problem, ...] = ()
    notes: tuple[Problem, ...] = ()
    feedback: Feedback = Feedback()  # about its entries in corrections.toml
    valid_until: float = math.inf  # the POSIX time when an embargo ends or a review expires


class CachedMovie(Struct, frozen=True, array_like=True):
    """What a build keeps in memory about a movie's folder. The profile is stored separately."""

    key: str
    messages: Messages | None  # None for most movies
    corrections: tuple[str, ...]  # the identities of its entries in corrections.toml
    card: Card | None = None  # None for a movie that has no page
    size: int = 0  # characters of reviews
    profile_key: str = ""
    analysis_keys: tuple[str, ...] = ()

    def is_current(self, site: Site, folder: str) -> bool:
        """Say whether this cached movie can still be used, assuming that its files are unchanged.

        The answer is False if its corrections have changed, or if the time has come to publish or
        hide one of its reviews.
        """
        if self.corrections != site.entries.identities(folder):
            return False
        return not self.messages or self.messages.valid_until > time.time()


def find_movies(
    site: Site, names: list[str], report: Report
) -> tuple[dict[str, CachedMovie], dict[str, int]]:
    """Look up movie folders in the cache. Return the movies found, and the other folders' sizes.

    Both results are dictionaries by folder name. The sizes are in bytes.
    """
    keys, sizes = {}, {}
    for name in names:
        with report.catching():
            folder = load_folder(site.root, name)
            keys[name] = key_of(site.profiling_key, folder.digest)
            sizes[name] = sum(map(len, folder.files.values()))
    cached = Cache(site.root).get(keys.values(), CachedMovie)
    found = {n: cached[k] for n, k in keys.items() if k in cached and cached[k].is_current(site, n)}
    return found, {name: size for name, size in sizes.items() if name not in found}


def cached_movie(
    site: Site, folder: Folder, report: Report, feedback: Feedback, profile: Profile | None = None
) -> CachedMovie:
    """Make the record to cache for a movie. `profile` is None if the movie has no page."""
    messages = Messages(tuple(report.warnings), tuple(report.notes), feedback, report.valid_until)
    movie = CachedMovie(
        key_of(site.profiling_key, folder.digest),
        None if messages == Messages() else messages,
        site.entries.identities(folder.name),
    )
    if not profile:
        return movie
    reviews = [judged.review for judged in profile.reviews]
    return replace(
        movie,
        card=profile.card,
        size=sum(len(review.text) for review in reviews),
        # If the profile is the same as before, so is this key, and its pages are not rendered.
        profile_key=key_of(code_digest(), site.config_key, profile),
        analysis_keys=analysis_keys(site, profile.card.movie, reviews),
    )
