"""Pages and whole reviews as HTML, with links that work from wherever they land."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import PurePosixPath
from urllib.parse import quote, unquote, urljoin, urlsplit

from markupsafe import Markup

from sitegen.model import Page, Review
from sitegen.render import urls
from sitegen.render.markdown import lower_headings, parse, sanitise
from sitegen.support.slugs import slugify

_TITLE = re.compile(r"\s*+(#(?!#).+|.+\n=+ *)(\n|$)")
_ABSOLUTE = re.compile(r"[a-z][a-z0-9+.-]*:|//", re.I)
_LOOKALIKES = re.compile(r"^>(?=\d)|^\*(?= out of)", re.M)  # no quotation, and no list
_SHORT_LINE = re.compile(r"^.{0,39}[^\s\\](?=\n[A-Z])", re.M)  # nobody wraps text this narrowly
_OUR_PAGE = re.compile(r"/((?:movies|people)/[\w%-]+)(?:/|/index\.html)?(#.*)?")
_TOP_HEADING = 3  # of a review, which stands under a title and a section
_EMPTY_IMAGE = re.compile(r'<img(?: (?!src=)\w+="[^"]*")*>')


def menu(pages: Sequence[Page]) -> list[tuple[str, str]]:
    """The title and path of each page at the top of content/."""
    paths = {urls.page_path(page.source): page for page in pages}
    return [(title_of(page), path) for path, page in sorted(paths.items()) if path.count("/") == 1]


def title_of(page: Page) -> str:
    """From the front matter, or else the opening heading, or else the file's name."""
    name = PurePosixPath(urls.page_path(page.source)).parent.name
    return page.title or _opening(page)[0] or name.replace("-", " ").capitalize()


def to_html(page: Page, path: str, title: str) -> Markup:
    """For the file at `path` in the output, which has `title` as its one top heading."""
    heading, rest = _opening(page)
    text = rest if heading.casefold() == title.casefold() else page.markdown
    html = re.sub(r"<(/?)h1\b", r"<\1h2", parse(text))
    return sanitise(html, partial(_relink, page.source, path))


def review_html(
    review: Review, prefix: str, image_address: Callable[[str], str | None], root: str = ""
) -> Markup:
    """Return a whole review with its formatting.

    Every id starts with `prefix`, so that two reviews on a page keep their footnotes apart.
    `image_address` takes an image's address as written, and returns the one to publish or None.
    `root` is the way to the top of the site.
    """

    def rewrite(_tag: str, attribute: str, value: str) -> str | None:
        match attribute:
            case "id":
                return f"{prefix}-{value}"
            case "class":
                return value if re.fullmatch(r"footnotes?(-\w+)?", value) else None
            case "src":
                return image_address(value)
            case "href" if value.startswith("#"):
                return f"#{prefix}-{value[1:]}"
            case "href" if not review.url and (page := _OUR_PAGE.fullmatch(value)):
                return f"{root}{page[1]}/{urls.INDEX}{page[2] or ''}"
            case "href":
                return _from_home(value, review.url)
        return value

    markdown = _LOOKALIKES.sub(r"\\\g<0>", review.markdown or review.text)
    html = lower_headings(parse(_SHORT_LINE.sub(r"\g<0>  ", markdown), prose=True), _TOP_HEADING)
    return Markup(_EMPTY_IMAGE.sub("", sanitise(html, rewrite)))


def _from_home(link: str, home: str | None) -> str | None:
    """A relative link means something only at the address where the review first stood."""
    if _ABSOLUTE.match(link):
        return link
    try:
        return urljoin(home, link) if home else None
    except ValueError:
        return None


def _opening(page: Page) -> tuple[str, str]:
    """The heading that the page opens with, if any, and the Markdown after it."""
    if heading := _TITLE.match(page.markdown):
        return _words_of(heading[1].split("\n")[0].strip("# ")), page.markdown[heading.end() :]
    return "", page.markdown


def _words_of(heading: str) -> str:
    """Most headings have no markup, and then a build that changes nothing needs no parser."""
    return Markup(parse(heading)).striptags() if re.search(r"[*_`~\[<&\\]", heading) else heading


def _relink(source: str, path: str, _tag: str, attribute: str, value: str) -> str:
    """Links are written from the Markdown file, or with a leading slash from the site's top."""
    if attribute not in ("href", "src") or _ABSOLUTE.match(value) or value[:1] in "#?":
        return value
    link = urlsplit(urljoin("/" + quote(urls.asset_path(source)), value))
    target = unquote(link.path).lstrip("/")
    suffix = PurePosixPath(target).suffix.lower()
    if suffix in (".md", ".markdown"):
        movie = re.fullmatch(r"movies/([^/]+)\.\w+", target)  # an introduction, by folder or slug
        target = urls.movie_path(slugify(movie[1])) if movie else urls.page_path(target)
    elif not suffix or target.endswith("/"):
        target = str(PurePosixPath(target, urls.INDEX))
    return link._replace(path=urls.root_from(path) + quote(target)).geturl()
