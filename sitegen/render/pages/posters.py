"""Each movie's poster, at the sizes that pages show it."""

from collections.abc import Iterator

from sitegen.render import urls
from sitegen.render.bundle import Bundle, Files, Stored
from sitegen.render.images import resized
from sitegen.render.site import SiteData

_WIDTHS = (600, 320)  # in pixels: the poster, and its thumbnail


def bundles(site: SiteData) -> Iterator[Bundle]:
    for movie in site.movies:
        if movie.poster and (path := urls.poster_path(movie)):
            file, small = site.library.file(movie.poster), urls.thumbnail_path(movie)
            source = f"the poster of reviews/{movie.folder}"
            yield Bundle.of(source, _copies, file, movie.poster, path, small, path=path)


def _copies(file: Stored[bytes], source: str, poster: str, thumbnail: str) -> Files:
    return dict(zip((poster, thumbnail), resized(file.load(), source, _WIDTHS), strict=True))
