"""The site owner's own reviews as they were written: formatting, links, footnotes and images."""

import posixpath
from urllib.parse import quote, unquote

from markupsafe import Markup

from sitegen.model import Movie, Profile, Review
from sitegen.render import urls
from sitegen.render.content import review_html
from sitegen.site.settings import Config

_IMAGE_SUFFIXES = (".jpg", ".jpeg", ".png", ".webp", ".avif", ".gif", ".svg")


def shows_originals(config: Config) -> bool:
    return bool(config.author) and config.quotes == "full"


def original_html(review: Review, movie: Movie, prefix: str, root: str) -> Markup:
    """Every id starts with `prefix`, and each address within the site with `root`."""

    def published_address(address: str) -> str | None:
        if address.startswith(("https://", "http://", "//")):
            return address
        source = _source(review, address)
        return source and root + quote(_path(movie, source))

    html = review_html(review, prefix, published_address, root)
    return Markup(str(html).replace("<img ", '<img loading="lazy" '))


def images(profile: Profile, _config: Config) -> dict[str, str]:
    """The files that a movie's reviews show, by their paths in the output."""
    sources: list[str | None] = []
    for review in (judged.review for judged in profile.reviews):
        if "![" in (markdown := review.markdown or "") or "<img" in markdown.lower():
            sources += [_source(review, address) for address in _addresses(review)]
    return {_path(profile.card.movie, source): source for source in sources if source}


def _addresses(review: Review) -> list[str]:
    found: list[str] = []
    review_html(review, "", found.append)
    return found


def _source(review: Review, address: str) -> str | None:
    """Find an image beside its review or, if its address starts with a slash, under content/."""
    name = unquote(address.partition("#")[0].partition("?")[0])
    if ":" in name or name.startswith("//") or not name.lower().endswith(_IMAGE_SUFFIXES):
        return None
    folder = urls.CONTENT if name.startswith("/") else posixpath.dirname(review.source)
    source = posixpath.normpath(posixpath.join(folder, name.lstrip("/")))
    return source if source.startswith(("reviews/", urls.CONTENT)) and "/." not in source else None


def _path(movie: Movie, source: str) -> str:
    return f"movies/{movie.slug}/images/{source.removeprefix(f'reviews/{movie.folder}/')}"
