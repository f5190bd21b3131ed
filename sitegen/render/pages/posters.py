"""Each movie's poster."""

from collections.abc import Iterator

from sitegen.render import urls
from sitegen.render.bundle import Bundle, Files, Stored
from sitegen.render.images import without_metadata
from sitegen.render.site import SiteData


def bundles(site: SiteData) -> Iterator[Bundle]:
    for movie in (card.movie for card in site.cards):
        if movie.poster and (path := urls.poster_path(movie)):
            arguments = site.library.file(movie.poster), movie.poster, path
            yield Bundle.of(f"the poster of reviews/{movie.folder}", _poster, *arguments, path=path)


def _poster(file: Stored[bytes], source: str, path: str) -> Files:
    return {path: without_metadata(file.load(), source)}
