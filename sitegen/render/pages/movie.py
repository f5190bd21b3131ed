"""The files in a movie's folder: its page, its further pages, its pictures and profile.json."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from msgspec import json

from sitegen.errors import SiteError
from sitegen.model import Movie, Page, Profile
from sitegen.profiles.consensus import is_checked
from sitegen.profiles.similarity import Similar, similar_movies
from sitegen.profiles.stance import reception, standings
from sitegen.render import urls
from sitegen.render.archive import MovieLinks, archived_reviews, movie_links
from sitegen.render.bundle import Bundle, Files, Stored
from sitegen.render.content import to_html
from sitegen.render.images import without_metadata
from sitegen.render.listings import make_listing, writing_leads
from sitegen.render.movie import originals, predictions
from sitegen.render.movie.entries import ShownReview, entries
from sitegen.render.movie.evidence import View, view
from sitegen.render.movie.excerpts import REVIEWS_PER_PAGE, profilers, published
from sitegen.render.movie.picture import picture_files
from sitegen.render.movie.profile_json import profile_json
from sitegen.render.movie.side_by_side import ShownGroup, SideBySide, side_by_side
from sitegen.render.movie.structured_data import structured_data
from sitegen.render.paging import paginate
from sitegen.render.site import SiteData
from sitegen.render.theme import Theme
from sitegen.render.wording import consensus

_QUOTES_PER_PAGE = 100
# A whole review with more characters gets its own page. A page that opens with reviews allows more.
_LONGEST_LISTED, _LONGEST_LEADING = 2000, 50_000

_FurtherPage = tuple[str, str, dict[str, Any]]  # its template, its path and its own context


def bundles_for(site: SiteData, movies: Sequence[Movie]) -> Iterator[Bundle]:
    vectors = (listing.vector for listing in site.by_slug.values())
    slugs = [movie.slug for movie in movies]
    similar = similar_movies(vectors, slugs)
    introductions = site.content.introductions
    # Links to the previous and next review are of no use where each movie has dozens of reviews.
    is_archive = "few-reviews" in site.theme.features
    archive = site.library.collect(archived_reviews) if is_archive else {}
    links = movie_links(archive, slugs)
    for movie in movies:
        yield Bundle.of(
            f"reviews/{movie.folder}",
            movie_files,
            site.theme,
            site.library.profile(movie.slug),
            similar[movie.slug],
            introductions.get(movie.slug) or introductions.get(movie.folder),
            links[movie.slug],
            path=urls.movie_path(movie.slug),
        )
    if originals.shows_originals(site.theme.config):
        yield from _images(site, movies)


def _images(site: SiteData, movies: Sequence[Movie]) -> Iterator[Bundle]:
    images = site.library.collect(originals.images)
    for movie in movies:
        for path, source in images[movie.slug].items():
            with suppress(SiteError):  # The check of links reports an image that is missing.
                file = site.library.file(source)
                yield Bundle.of(f"{source}, as {path}", _image, file, source, path, path=path)


def _image(file: Stored[bytes], source: str, path: str) -> Files:
    return {path: without_metadata(file.load(), source)}


def movie_files(
    theme: Theme,
    stored: Stored[Profile],
    similar: Sequence[Similar],
    introduction: Page | None,
    links: MovieLinks | None = None,
) -> Files:
    """Render all of one movie's pages, its pictures and its profile.json."""
    profile = stored.load()
    config, translator, card = theme.config, theme.translator, profile.card
    path = urls.movie_path(card.movie.slug)
    reviews = published(profile, config)
    shown = entries(reviews, card.movie, theme)
    views = [view(profiler, profile, reviews, shown, theme) for profiler in profilers(config)]
    written = writing_leads(card, config)
    longest = _LONGEST_LEADING if written else _LONGEST_LISTED
    long = [entry for entry in shown if entry.whole and len(entry.review.text) > longest]
    listing = make_listing(profile, reviews, config, theme.aspects, translator)
    compared = [] if written else side_by_side(profile, reviews, shown, theme)
    shared = {
        "movie": card.movie,
        "card": card,
        "listing": listing,
        "compared": compared,
        "views": views,
        "comparison": predictions.prediction_chart(card.tallies, config.method_ids, translator),
        "own_pages": {entry.number: _own_page(entry) for entry in long},
        "per_page": REVIEWS_PER_PAGE,
        "links": links or MovieLinks(),
    }
    receptions = {method: reception(card, method) for method in config.method_ids}
    pager, first = next(paginate(shown, REVIEWS_PER_PAGE, path))
    page = theme.page(
        "movie.html",
        path,
        **shared,
        entries=first,
        pager=pager,
        introduction=introduction and to_html(introduction, path, card.movie.title),
        writing_leads=written,
        mentioned=any(one.findings for one in views),
        charted=not written and views[0].read > 0,
        consensus=[_consensus(theme, profile, one.profiler) for one in views],
        checked=is_checked(profile, config.profiler),
        receptions=predictions.methods_by_answer(receptions),
        histogram=predictions.histogram([entry.review for entry in shown]),
        similar=similar,
        schema=structured_data(card.movie, reviews, config, translator.is_about_movies),
    )
    folder = path.removesuffix(urls.INDEX)
    others = picture_files(listing, views[0], theme)
    summary = consensus(card, config.lead, theme.aspects, translator=translator)
    others["profile.json"] = profile_json(profile, reviews, summary, config)
    if pager.pages > 1:
        others["anchors.json"] = json.encode({e.anchor: e.page or urls.INDEX for e in shown})
    for template, further, context in _further_pages(folder, shown, long, views, compared):
        page |= theme.page(template, further, **shared, **context)
    return page | {folder + name: data for name, data in others.items()}


def _own_page(entry: ShownReview) -> str:
    return f"review-{entry.anchor.removeprefix('r-')}.html"


def _consensus(theme: Theme, profile: Profile, profiler: str) -> dict[str, list[str]]:
    """Return the movie's summary sentence under each method, as {sentence: [method ids]}."""
    bars = standings(profile.aspects[profiler])
    return predictions.methods_by_answer(
        {
            id: consensus(profile.card, id, theme.aspects, bars, theme.translator)
            for id in theme.config.method_ids
        }
    )


def _further_pages(
    folder: str,
    shown: Sequence[ShownReview],
    long: Sequence[ShownReview],
    views: Sequence[View],
    compared: Sequence[SideBySide],
) -> Iterator[_FurtherPage]:
    """Yield the template, path and variables of each page of a movie other than its main page.

    There are pages for long reviews, for groups of reviewers such as critics, and for lists of
    reviews or quotes that do not fit on the main page.
    """
    for entry in long:
        yield "review.html", folder + _own_page(entry), {"entry": entry}
    for group in (group for one in compared for group in one.groups):
        for pager, listed in paginate(group.entries, REVIEWS_PER_PAGE, folder + group.page):
            yield "group.html", pager.path, {"group": group, "entries": listed, "pager": pager}
        yield from _quote_pages(folder, group.view, group)
    if len(shown) <= REVIEWS_PER_PAGE:
        return
    for pager, listed in list(paginate(shown, REVIEWS_PER_PAGE, folder + urls.INDEX))[1:]:
        yield "reviews.html", pager.path, {"entries": listed, "pager": pager, "opposed": None}
    for method in sorted({method for entry in shown for method in entry.opposed}):
        opposed = [entry for entry in shown if method in entry.opposed]
        for pager, listed in paginate(opposed, REVIEWS_PER_PAGE, f"{folder}disagree-{method}.html"):
            yield "reviews.html", pager.path, {"entries": listed, "pager": pager, "opposed": method}
    for one in views:
        yield from _quote_pages(folder, one, None)


def _quote_pages(folder: str, view: View, group: ShownGroup | None) -> Iterator[_FurtherPage]:
    """Yield the pages that list an aspect's quotes, if they are too many for the movie's page."""
    for finding in view.findings:
        context = {"view": view, "finding": finding, "group": group}
        lists = {finding.page: finding.others, finding.undecided_page: finding.undecided}
        for name in filter(None, lists):
            for pager, quotes in paginate(lists[name], _QUOTES_PER_PAGE, folder + name):
                yield "quotes.html", pager.path, context | {"quotes": quotes, "pager": pager}
