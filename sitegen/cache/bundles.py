"""Remember what the last build wrote, so that unchanged pages are not rendered again.

A bundle is a group of output files that are rendered together, such as one movie's pages.
"""

from collections.abc import Iterable

from msgspec import Struct

from sitegen.cache.library import CachedLibrary
from sitegen.cache.store import Cache
from sitegen.publish import Output
from sitegen.publish.checks import Written
from sitegen.publish.survey import Stamp
from sitegen.render.bundle import Bundle
from sitegen.site.folder import Site
from sitegen.support.digests import code_digest, key_of


class _LastBuild(Struct, frozen=True):
    inputs: str = ""  # the digest of the theme, the content and the profiles
    file_versions: dict[str, str] = {}  # of the images and other files that it published
    written: dict[str, Written] = {}  # by the key of each bundle


class WrittenBundles:
    """Records which groups of files in an output folder are up to date and need no rendering.

    The site's usual output folder and other folders have separate records. So when `sitegen deploy`
    builds into another folder, the next usual build is still fast.
    """

    def __init__(self, site: Site, output: Output, library: CachedLibrary, *inputs: object) -> None:
        """Load the record of the last build, to compare it with the movies in `library`.

        `inputs` are everything else that the pages are made from, such as the templates.
        """
        self._cache, self._library = Cache(site.root), library
        self._inputs = key_of(library, inputs)
        is_usual = output.folder == (site.root / site.config.output).resolve()
        self._key = f"{code_digest()}/{'usual' if is_usual else 'other'} output"
        self._last = self._cache.get([self._key], _LastBuild).get(self._key, _LastBuild())
        self._written = {k: one for k, one in self._last.written.items() if output.has(one.files)}
        # The bundles that the site has now, each with its name for messages.
        self._sources = {key: one.source for key, one in self._written.items()}

    def is_up_to_date(self) -> bool:
        """Say whether no input has changed since the last build, and all its files are intact."""
        versions = self._last.file_versions
        return (
            self._last.inputs == self._inputs
            and len(self._written) == len(self._last.written)
            and all(self._library.file_version(path) == key for path, key in versions.items())
        )

    def stale(self, bundles: Iterable[Bundle]) -> list[tuple[str, Bundle]]:
        """Return each bundle (group of output files) that must be rendered again, with its key.

        Those are the ones whose data has changed, or whose files were edited or deleted.
        """
        by_key = {bundle.key: bundle for bundle in bundles}
        self._sources = {key: bundle.source for key, bundle in by_key.items()}
        return [(key, bundle) for key, bundle in by_key.items() if key not in self._written]

    def add(self, key: str, files: dict[str, Stamp], links: tuple[str, ...]) -> None:
        self._written[key] = Written(self._sources[key], files, links)

    def current(self) -> list[Written]:
        return [self._written[key] for key in self._sources]

    def save(self) -> None:
        written = {key: self._written[key] for key in self._sources}
        if (now := _LastBuild(self._inputs, self._library.file_versions, written)) != self._last:
            self._cache.put({self._key: now})
