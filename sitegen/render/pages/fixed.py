"""The pages that are made from a template alone: "Page not found" and "Compare"."""

from collections.abc import Iterator

from sitegen.render import urls
from sitegen.render.bundle import Bundle
from sitegen.render.site import SiteData


def bundles(site: SiteData) -> Iterator[Bundle]:
    yield site.theme.bundle("404.html", urls.NOT_FOUND)
    yield site.theme.bundle("compare.html", urls.COMPARE)
