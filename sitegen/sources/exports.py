"""Recognise a whole export of an account at Letterboxd or Trakt.

Most of such an export is private or other people's: the profile, lists, notes and likes. So only
the files that are known to hold the owner's reviews or diary are read.
"""

import re
from collections.abc import Callable, Mapping
from typing import NamedTuple


class Service(NamedTuple):
    """Patterns that recognise an export from a service such as Letterboxd, and its review files."""

    marker: str  # files by which the export is recognised
    signature: bytes  # a text near the start of such a file, in lower case
    reviews: str
    viewings: str = ""  # the files that also list what was seen or rated with no review


_TRAKT_FOLDER = "(?:(?:comments|lists|notes|ratings|watched)/)?"  # Some exports have none.
_SERVICES = (
    # deleted/ is read so that its reviews can be withdrawn. The reviews in orphaned/ are public,
    # but their films have left Letterboxd's database.
    Service(
        r"(?:reviews|diary|watched|ratings)\.csv",
        b"letterboxd uri",
        r"(?:deleted/|orphaned/)?reviews\.csv",
        r"(?:deleted/|orphaned/)?diary\.csv|ratings\.csv",
    ),
    Service(
        rf"{_TRAKT_FOLDER}(?:comments|lists|notes|ratings|watched)-[^/]+\.json",
        b'"trakt"',
        rf"{_TRAKT_FOLDER}comments-movies[^/]*\.json",
    ),
)


class Export(NamedTuple):
    folder: str
    service: Service

    def holds_reviews(self, path: str) -> bool:
        return self._matches(self.service.reviews, path)

    def holds_viewings(self, path: str) -> bool:
        return self._matches(self.service.viewings, path)

    def _matches(self, pattern: str, path: str) -> bool:
        return bool(pattern and re.fullmatch(pattern, path[len(self.folder) + 1 :], re.I))


def find_exports(files: Mapping[str, Callable[[], bytes]]) -> list[Export]:
    """Find the folders that are an export from Letterboxd or Trakt, the outermost first."""
    found = set()
    for service in _SERVICES:
        marker = re.compile(rf"(.+?)/{service.marker}", re.I)
        for match in filter(None, map(marker.fullmatch, files)):
            # In UTF-16, every other byte of the text is zero.
            if service.signature in files[match[0]]()[:2000].replace(b"\0", b"").lower():
                found.add(Export(match[1], service))
    return sorted(found, key=lambda export: len(export.folder))
