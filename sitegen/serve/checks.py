"""Find for the preview the mistakes that a build would find, without rendering the whole site.

Template syntax, clashing paths and the links in content/ are checked when they are saved. The links
of any other page are checked when it is served.
"""

from contextlib import suppress
from functools import partial

from sitegen.build import SiteFiles
from sitegen.errors import Problem, Report, SiteError
from sitegen.publish.checks import broken_links, check_paths
from sitegen.publish.links import internal_links
from sitegen.render import urls
from sitegen.render.pages import Pages, content, movie_slug
from sitegen.serve.rendering import RenderedFile, has_file


class Checks:
    def __init__(self) -> None:
        self._files: SiteFiles | None = None  # as last checked
        self._layout: object = None  # as last checked
        # Listing a site's paths takes time in proportion to its size, so the answers are kept.
        self._exists: dict[str, bool] = {}
        # The file and the links of each page of content/, by the key of its bundle.
        self._own_links: dict[str, tuple[str, tuple[str, ...]]] = {}

    def check_site(self, files: SiteFiles, pages: Pages, report: Report) -> None:
        """Check a site for the preview, and report the broken links in content/.

        Raise SiteError if a template has a syntax error, or if two pages have the same path.
        """
        if (layout := _layout(files)) != self._layout:
            bundles = pages.all_bundles()
            check_paths(((bundle.source, bundle.paths) for bundle in bundles), report)
            report.check()
            self._layout = layout
            self._exists = {path: True for bundle in bundles for path in bundle.paths}
        if files is not self._files:
            files.theme.check_templates()
            self._exists = {path: True for path, found in self._exists.copy().items() if found}
            self._read_own_links(pages)
            self._files = files
        for source, links in self._own_links.values():
            report.warnings += broken_links(source, links, partial(self._has, pages))

    def check_page(self, pages: Pages, page: RenderedFile) -> list[Problem]:
        links = internal_links({page.path: page.data}, pages.site.theme.config.base_path)
        others = (link for link in links if link not in page.siblings)
        return broken_links(page.source, others, partial(self._has, pages))

    def _read_own_links(self, pages: Pages) -> None:
        base_path, found = pages.site.theme.config.base_path, {}
        sources = {page.source for page in pages.site.content.pages}
        for bundle in (b for b in pages.bundles_of(content) if b.source in sources):
            known = self._own_links.get(key := bundle.key)
            # A template that fails is reported when its page is requested. Stopping here would
            # keep every later save out of the preview, even one that hides a review.
            with suppress(SiteError):
                found[key] = known or (bundle.source, internal_links(bundle.render(), base_path))
        self._own_links = found

    def _has(self, pages: Pages, path: str) -> bool:
        """Say whether the site has a file at a path, even a file that fails to render."""
        slug, known = movie_slug(path), self._exists.get(path)
        if slug in pages.site.by_slug:
            if known or path == urls.movie_path(slug):
                return True
        elif not slug and known is not None:
            return known
        with suppress(SiteError):
            self._exists[path] = has_file(pages, path)
        return self._exists.get(path, True)


def _layout(files: SiteFiles) -> object:
    """Return a value that changes if the settings change, or a page or static file is renamed.

    It also changes if a page, static file or aspect is added or removed. The preview looks for two
    pages with the same path only after this value changes.
    """
    return (
        files.site.config_key,
        [aspect.id for aspect in files.theme.aspects],
        [*files.theme.static, *files.content.assets],
        [page.source for page in files.content.pages],
    )
