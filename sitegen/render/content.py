"""The curator's Markdown as HTML, with links that work from wherever the page lands."""

import re
from collections.abc import Sequence
from functools import partial
from pathlib import PurePosixPath
from urllib.parse import quote, unquote, urljoin, urlsplit

from markupsafe import Markup

from sitegen.model import Page
from sitegen.render import urls
from sitegen.sources import plain_text
from sitegen.sources.names import slugify

_TITLE = re.compile(r"\s*(#(?!#).+|.+\n=+ *)(\n|$)")
_EXTENSIONS = ("abbr", "def_list", "fenced_code", "footnotes", "smarty", "tables", "toc")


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
    import markdown
    import nh3

    heading, rest = _opening(page)
    text = rest if heading.casefold() == title.casefold() else page.markdown
    html = re.sub(r"<(/?)h1\b", r"<\1h2", markdown.markdown(text, extensions=_EXTENSIONS))
    attributes = nh3.ALLOWED_ATTRIBUTES | {"*": {"class", "id", "lang", "title"}}
    relink = partial(_relink, page.source, path)
    return Markup(nh3.clean(html, attributes=attributes, attribute_filter=relink, link_rel=None))


def _opening(page: Page) -> tuple[str, str]:
    """The heading that the page opens with, if any, and the Markdown after it."""
    if heading := _TITLE.match(page.markdown):
        return plain_text(heading[0]), page.markdown[heading.end() :]
    return "", page.markdown


def _relink(source: str, path: str, _tag: str, attribute: str, value: str) -> str:
    """Links are written from the Markdown file, or with a leading slash from the site's top."""
    if attribute not in ("href", "src") or re.match(r"[a-z][a-z0-9+.-]*:|//|[#?]|$", value, re.I):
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
