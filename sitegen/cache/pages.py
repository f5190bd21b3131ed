"""Render the files whose inputs have changed, and keep a receipt for each group of them."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from msgspec import Struct

from sitegen.cache.memory import Memory
from sitegen.cache.profiles import load_profiles
from sitegen.cache.store import Cache
from sitegen.cache.summary import Summary
from sitegen.cache.workers import spread
from sitegen.errors import Problem, Report
from sitegen.model import Content, Page
from sitegen.publish import Output, Stamp
from sitegen.publish.links import internal_links
from sitegen.render import (
    Bundle,
    Listing,
    Similar,
    Theme,
    asset_path,
    movie_files,
    poster_path,
    similar_movies,
    site_bundles,
    taste_of,
)
from sitegen.render.bundle import Files
from sitegen.site.folder import Site
from sitegen.sources import read_file
from sitegen.study.recording import read_results
from sitegen.support.digests import code_digest, key_of

Rendered = tuple[str, Files, tuple[str, ...]]  # a key, its files and their links


class Receipt(Struct, frozen=True, array_like=True):
    files: dict[str, Stamp]
    links: tuple[str, ...]


class Rendering(NamedTuple):
    """What a build's pages are made of, by key."""

    sources: dict[str, str]
    receipts: dict[str, Receipt]
    cache_keys: set[str]


class _MoviePage(Struct, frozen=True):
    profile_key: str
    similar: tuple[Similar, ...]
    introduction: Page | None


def render_changes(
    site: Site,
    summaries: list[Summary],
    content: Content,
    cache: Cache,
    memory: Memory,
    output: Output,
) -> Rendering:
    theme = Theme(site.root, site.config, site.matrix.aspects, content.pages)
    common = key_of(code_digest(), theme.digest, site.config_key, site.matrix.aspects)
    published = {s.profile_key: s.published for s in summaries if s.published}
    cards = [one.card for one in published.values()]
    listings = [one.listing for one in published.values()]
    similar_key, similar = _similar(listings, cache)

    sources, movies, sizes = {}, {}, {}
    for profile_key, one in published.items():
        movie, introductions = one.card.movie, content.introductions
        introduction = introductions.get(movie.slug) or introductions.get(movie.folder)
        page = _MoviePage(profile_key, similar.get(movie.slug, ()), introduction)
        key = key_of(common, page)
        sources[key], movies[key], sizes[key] = f"reviews/{movie.folder}", page, one.size

    copies = {asset_path(path): path for path in content.assets}
    copies |= {to: c.movie.poster for c in cards if c.movie.poster and (to := poster_path(c.movie))}
    bundles = {
        key_of(common, bundle.source, bundle.inputs): bundle
        for bundle in (
            *site_bundles(theme, cards, listings, content, read_results(site.root)),
            *(_copy(site, path, to, memory) for to, path in copies.items()),
        )
    }
    sources |= {key: bundle.source for key, bundle in bundles.items()}

    receipts = {k: r for k, r in cache.get(sources, Receipt).items() if output.has(r.files)}

    def render_stale() -> Iterator[Rendered]:
        for key in (key for key in bundles if key not in receipts):
            files = bundles[key].render()
            yield key, files, internal_links(files, site.config.base_path)
        stale = {
            (key, page): sizes[key] // 2 for key, page in movies.items() if key not in receipts
        }
        for batch in spread(partial(_render_movies, theme, cache), stale, "Rendering pages"):
            yield from batch

    fresh = {
        key: Receipt({path: output.write(path, data) for path, data in files.items()}, links)
        for key, files, links in render_stale()
    }
    cache.put(fresh)
    return Rendering(sources, receipts | fresh, {similar_key, *sources})


def check_pages(rendering: Rendering, report: Report) -> dict[str, Stamp]:
    """Every file of the site. Two with one path are an error, and a broken link is a warning."""
    files: dict[str, Stamp] = {}
    owners: dict[str, str] = {}
    for key, source in rendering.sources.items():
        files |= rendering.receipts[key].files
        for path in rendering.receipts[key].files:
            # Windows and macOS cannot keep apart two names that differ only in case.
            if (owner := owners.setdefault(path.casefold(), source)) != source:
                cause = f"this and {owner} would both be published as {path}"
                report.errors.append(Problem(source, cause, "Rename one of them"))
                break
    for key, source in rendering.sources.items():
        for link in rendering.receipts[key].links:
            if link not in files and f"{link}/index.html" not in files:
                cause = f"links to {link}, which the site does not have"
                report.warnings.append(Problem(source, cause, "Correct the link, or remove it"))
    return files


def _similar(listings: list[Listing], cache: Cache) -> tuple[str, dict[str, tuple[Similar, ...]]]:
    """Most saves leave every movie's taste as it was."""
    tastes = list(map(taste_of, listings))
    key = key_of(code_digest(), tastes)
    if not (found := cache.get([key], dict[str, tuple[Similar, ...]])):
        cache.put(found := {key: similar_movies(tastes)})
    return key, found[key]


def _copy(site: Site, path: str, to: str, memory: Memory) -> Bundle:
    return Bundle(path, (to, memory.file_digest(path)), lambda: {to: read_file(site.root, path)})


def _render_movies(
    theme: Theme, cache: Cache, pages: list[tuple[str, _MoviePage]]
) -> list[Rendered]:
    rendered = []
    profiles = load_profiles(cache, [page.profile_key for _, page in pages])
    for (key, page), profile in zip(pages, profiles, strict=True):
        files = movie_files(theme, profile, page.similar, page.introduction)
        rendered.append((key, files, internal_links(files, theme.config.base_path)))
    return rendered
