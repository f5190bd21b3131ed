"""The methods page, and its figures as downloads."""

from collections.abc import Iterator
from dataclasses import replace

from sitegen.render import urls
from sitegen.render.bundle import Bundle
from sitegen.render.site import SiteData
from sitegen.render.study import study_bundle


def bundles(site: SiteData) -> Iterator[Bundle]:
    bundle = study_bundle(site.theme, site.results, site.cards)
    yield replace(bundle, inputs=(site.theme, bundle.inputs), path=urls.METHODS)
