"""The page that a host shows for an address that the site does not have."""

from collections.abc import Iterator

from sitegen.render import urls
from sitegen.render.bundle import Bundle
from sitegen.render.site import SiteData


def bundles(site: SiteData) -> Iterator[Bundle]:
    yield site.theme.bundle("404.html", urls.NOT_FOUND)
