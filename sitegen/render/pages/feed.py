"""An Atom feed (RFC 4287) of the latest reviews."""

import datetime
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from uuid import NAMESPACE_URL, uuid5

from markupsafe import Markup

from sitegen.model import Movie, Profile
from sitegen.render import urls
from sitegen.render.bundle import Bundle, Files, Stored
from sitegen.render.diary_entries import DiaryEntry, DiaryRow
from sitegen.render.listings import Listing
from sitegen.render.movie.excerpts import PublishedReview, published
from sitegen.render.movie.originals import original_html, shows_originals
from sitegen.render.site import SiteData
from sitegen.render.theme import Theme
from sitegen.site.settings import Config

_ENTRIES = 20
_NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


class FeedEntry(NamedTuple):
    id: str
    listing: Listing
    entry: DiaryEntry
    updated: datetime.date  # the day of its last edit if the review gives one, or else of writing
    html: str | None  # the whole review, if that may be published


def bundles(site: SiteData) -> Iterator[Bundle]:
    latest = site.latest(_ENTRIES)
    profiles = {listing.slug: site.library.profile(listing.slug) for listing, _ in latest}
    arguments = site.theme, latest, profiles
    yield Bundle.of("the feed", _feed, *arguments, path=urls.FEED, optional=True)


def _feed(theme: Theme, latest: Sequence[DiaryRow], profiles: dict[str, Stored[Profile]]) -> Files:
    config = theme.config
    reviews = {slug: published(stored.load(), config) for slug, stored in profiles.items()}
    items = []
    for listing, entry in latest:
        one = reviews[listing.slug][entry.number - 1]
        html = _whole(one, listing.card.movie, config)
        # An entry keeps its id when the site moves, or when a newer review takes its number.
        id = _id(listing.slug, one.review.id, entry.written)
        updated = max(entry.written, one.review.updated or entry.written)
        items.append(FeedEntry(id, listing, entry, updated, html))
    feed_id = _id(*filter(None, [config.title, config.author]))
    page = theme.page("feed.xml", urls.FEED, id=feed_id, items=items)
    return {path: _NOT_XML.sub("", data.decode()).encode() for path, data in page.items()}


def _whole(one: PublishedReview, movie: Movie, config: Config) -> str | None:
    """Return a whole review as HTML for the feed, or None if it is not published whole."""
    if not (text := one.whole()):
        return None
    if shows_originals(config):
        return original_html(one.review, movie, one.anchor, config.base_url)
    return "".join(Markup("<p>{}</p>").format(paragraph) for paragraph in text.split("\n\n"))


def _id(*parts: object) -> str:
    return uuid5(NAMESPACE_URL, "/".join(map(str, parts))).urn
