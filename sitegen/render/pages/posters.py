"""Publish each movie's poster in two sizes: for its own page, and for lists."""

from collections.abc import Iterator, Sequence

from sitegen.model import Movie
from sitegen.render import urls
from sitegen.render.bundle import Bundle, Files, Stored
from sitegen.render.images import resized
from sitegen.render.site import SiteData

_WIDTHS = (600, 320)  # in pixels: the poster, and its thumbnail


def bundles_for(site: SiteData, movies: Sequence[Movie]) -> Iterator[Bundle]:
    for movie in movies:
        large, small = urls.poster_path(movie), urls.thumbnail_path(movie)
        if movie.poster and large and small:
            source = f"the poster of reviews/{movie.folder}"
            arguments = site.library.file(movie.poster), movie.poster, large, small
            yield Bundle.of(source, _copies, *arguments, path=large, others=(small,))


def _copies(file: Stored[bytes], source: str, poster: str, thumbnail: str) -> Files:
    return dict(zip((poster, thumbnail), resized(file.load(), source, _WIDTHS), strict=True))
