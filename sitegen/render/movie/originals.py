"""Show the site owner's own reviews as written: with formatting, links, footnotes and images."""

import posixpath
import re
from collections.abc import Sequence
from html import unescape
from urllib.parse import quote, unquote, urljoin

from markupsafe import Markup

from sitegen.formatting.documents import sanitise
from sitegen.model import Cue, Movie, Profile, Review
from sitegen.render import urls
from sitegen.render.movie.review_html import formatted_html
from sitegen.site.settings import Config
from sitegen.support.images import IMAGE_SUFFIXES

_TOP_HEADING = 3  # A review stands under the page's title and a section's heading.
_KEPT_CLASSES = re.compile(r"footnotes|footnote-\w+|video|quoted|up|down")
_OUR_PAGE = re.compile(r"/(movies|people)/([\w%-]+)(?:/|/index\.html)?(#.*)?")
_EMPTY_IMAGE = re.compile(r'<img(?: (?!src=)\w+="[^"]*")*>')


def shows_originals(config: Config) -> bool:
    """Say whether reviews are shown with their original formatting.

    They are if the site's settings name an `author` and have `quotes = "full"`.
    """
    return bool(config.author) and config.quotes == "full"


def original_html(
    review: Review, movie: Movie, prefix: str, root: str, cues: Sequence[Cue] = ()
) -> Markup:
    """Return a whole review as HTML with its own formatting, and with `cues` highlighted.

    Every id starts with `prefix`, so that two reviews on a page keep their footnotes apart. Every
    link within the site starts with `root`, which leads to the top of the site.
    """

    def rewrite(_tag: str, attribute: str, value: str) -> str | None:
        match attribute:
            case "id":
                return f"{prefix}-{value}"
            case "class":
                return value if _KEPT_CLASSES.fullmatch(value) else None
            case "src" if not value.startswith(("https://", "http://", "//")):
                file = _image_file(review, value)
                return file and root + quote(_published_path(movie, file))
            case "href" if value.startswith("#"):
                return f"#{prefix}-{unquote(value[1:])}"
            case "href" if page := _OUR_PAGE.fullmatch(value):
                return f"{root}{page[1]}/{page[2]}/{urls.INDEX}{page[3] or ''}"
            case "href":
                return _absolute_link(value, review.url)
        return value

    html = formatted_html(review.text, review.formatting, cues)
    if review.formatting:
        html = _EMPTY_IMAGE.sub("", sanitise(_with_lower_headings(html), rewrite))
    return Markup(html.replace("<img ", '<img loading="lazy" '))


def images(profile: Profile, _config: Config) -> dict[str, str]:
    """Return the image files that a movie's reviews show, by their paths in the output."""
    reviews = [judged.review for judged in profile.reviews]
    files = (_image_file(one, address) for one in reviews for address in _addresses(one, "src"))
    return {_published_path(profile.card.movie, file): file for file in files if file}


def linked_movies(review: Review, base_url: str = "") -> set[str]:
    """Return the slugs of the movies whose pages a review links to, by path or full address."""
    links = _addresses(review, "href")
    pages = (_OUR_PAGE.fullmatch(link.removeprefix(base_url.removesuffix("/"))) for link in links)
    return {unquote(page[2]) for page in pages if page and page[1] == "movies"}


def _addresses(review: Review, attribute: str) -> list[str]:
    html = "".join(html for _, _, html in review.formatting)
    return [unescape(address) for address in re.findall(f' {attribute}="([^"]*)"', html)]


def _absolute_link(link: str, first_address: str | None) -> str | None:
    """Make a link in a review absolute, or return None if that is not possible.

    A relative link is resolved against `first_address`, where the review was first published.
    """
    if urls.is_absolute(link):
        return link
    try:
        return urljoin(first_address, link) if first_address else None
    except ValueError:
        return None


def _with_lower_headings(html: str) -> str:
    """Move all of a review's headings down by the same number of levels, so none is above <h3>."""
    shift = _TOP_HEADING - min([_TOP_HEADING, *map(int, re.findall(r"<h([1-6])\b", html))])
    return re.sub(r"<(/?)h([1-6])\b", lambda h: f"<{h[1]}h{min(6, int(h[2]) + shift)}", html)


def _image_file(review: Review, address: str) -> str | None:
    """Return the file of an image in a review, or None if it is not an image of this site.

    It is beside the review or, if its address starts with a slash, under content/.
    """
    name = unquote(address.partition("#")[0].partition("?")[0])
    if ":" in name or name.startswith("//") or not name.lower().endswith((*IMAGE_SUFFIXES, ".svg")):
        return None
    folder = urls.CONTENT if name.startswith("/") else posixpath.dirname(review.source)
    file = posixpath.normpath(posixpath.join(folder, name.lstrip("/")))
    return file if file.startswith(("reviews/", urls.CONTENT)) and "/." not in file else None


def _published_path(movie: Movie, file: str) -> str:
    return f"movies/{movie.slug}/images/{file.removeprefix(f'reviews/{movie.folder}/')}"
