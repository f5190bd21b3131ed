"""Publish the curator's own Markdown pages from content/, and the files beside them."""

import re
from collections.abc import Iterator

from sitegen.model import Page
from sitegen.render import urls
from sitegen.render.bundle import Bundle, Files, Stored
from sitegen.render.content import title_of, to_html
from sitegen.render.images import without_metadata
from sitegen.render.site import SiteData
from sitegen.render.theme import Theme

_UNCHANGED = f"{urls.CONTENT}static/"
# Within a script, a style or a tag, "<!--" starts no comment, so those are matched and kept.
_HTML_PART = re.compile(
    rb"<(script|style|textarea)\b.*?(?:</\1|\Z)|<[a-z](?:=\s*+(?:\"[^\"]*+\"|'[^']*+')|[^<>])*+>"
    rb"|(?P<comment><!--(?:-?>|.*?(?:--!?>|\Z)))",
    re.I | re.S,
)


def bundles(site: SiteData) -> Iterator[Bundle]:
    for page in site.content.pages:
        path = urls.page_path(page.source)
        yield Bundle.of(page.source, _page, site.theme, page, path, path=path)
    for source in site.content.assets:
        path = urls.asset_path(source)
        yield Bundle.of(source, _asset, site.library.file(source), source, path, path=path)


def _page(theme: Theme, page: Page, path: str) -> Files:
    title = title_of(page)
    return theme.page("page.html", path, heading=title, body=to_html(page, path, title))


def _asset(file: Stored[bytes], source: str, path: str) -> Files:
    """Copy a file of content/, without an HTML page's comments or an image's metadata."""
    data = file.load()
    if source.lower().endswith((".html", ".htm")) and not source.startswith(_UNCHANGED):
        data = _HTML_PART.sub(lambda part: b"" if part["comment"] else part[0], data)
    return {path: without_metadata(data, source)}
