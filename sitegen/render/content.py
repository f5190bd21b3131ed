"""Turn the Markdown pages of content/ into HTML, with links that work in the built site."""

import re
from collections.abc import Sequence
from functools import partial
from pathlib import PurePosixPath
from urllib.parse import quote, unquote, urljoin, urlsplit

from markupsafe import Markup

from sitegen.formatting.documents import render, sanitise
from sitegen.formatting.folds import with_details
from sitegen.model import Page
from sitegen.render import urls
from sitegen.support.slugs import slugify

_TITLE = re.compile(r"\s*+(#(?!#).+|.+\n=+ *)(\n|$)")


def menu(pages: Sequence[Page]) -> list[tuple[str, str]]:
    """Return the title and the output path of each page that is directly in content/."""
    paths = {urls.page_path(page.source): page for page in pages}
    return [(title_of(page), path) for path, page in sorted(paths.items()) if path.count("/") == 1]


def title_of(page: Page) -> str:
    """Return a page's title: from its front matter, its opening heading, or its file's name."""
    name = PurePosixPath(urls.page_path(page.source)).parent.name
    return page.title or _opening(page)[0] or name.replace("-", " ").capitalize()


def to_html(page: Page, path: str, title: str) -> Markup:
    """Render a page's body for the output file at `path`, whose only <h1> is `title`.

    An opening heading that repeats the title is dropped, and any other <h1> becomes an <h2>.
    """
    heading, rest = _opening(page)
    text = rest if heading.casefold() == title.casefold() else page.markdown
    html = re.sub(r"<(/?)h1\b", r"<\1h2", render(with_details(text)))
    return Markup(sanitise(html, partial(_relink, page.source, path)))


def _opening(page: Page) -> tuple[str, str]:
    """Return a Markdown page's opening heading (or ""), and the Markdown that follows it."""
    if heading := _TITLE.match(page.markdown):
        return _words_of(heading[1].split("\n")[0].strip("# ")), page.markdown[heading.end() :]
    return "", page.markdown


def _words_of(heading: str) -> str:
    """Return a Markdown heading as plain text. If it has no markup, the slow parser is not used."""
    return Markup(render(heading)).striptags() if re.search(r"[*_`~\[<&\\]", heading) else heading


def _relink(source: str, path: str, _tag: str, attribute: str, value: str) -> str:
    """Rewrite a link in the Markdown file `source`, so that it works from the output file `path`.

    A link is relative to the Markdown file or, if it starts with a slash, to the top of the site.
    """
    if attribute not in ("href", "src") or urls.is_absolute(value) or value[:1] in "#?":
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
