"""A movie's folder in the output: its page, further pages of reviews, and profile.json."""

from collections.abc import Iterator, Sequence

from sitegen.model import PROFILERS, Card, Page, Profile
from sitegen.profiles.similarity import Similar, movie_vector, similar_movies
from sitegen.render import urls
from sitegen.render.bundle import Bundle, Files, Stored
from sitegen.render.content import to_html
from sitegen.render.listings import listing
from sitegen.render.movie import evidence, verdicts
from sitegen.render.movie.entries import entries
from sitegen.render.movie.profile_json import profile_json
from sitegen.render.paging import paginate
from sitegen.render.site import SiteData
from sitegen.render.theme import Theme

REVIEWS_PER_PAGE = 40
_LONGEST_LISTED = 2000  # characters; a longer review, where it is published, has its own page
_ENOUGH_TO_CHART = 3  # reviews, or aspects of a single review


def bundles(site: SiteData) -> Iterator[Bundle]:
    movies = [card.movie for card in site.cards]
    vectors = [movie_vector(m, one.standings) for m, one in zip(movies, site.listings, strict=True)]
    similar = site.library.compute(similar_movies, sorted(vectors, key=lambda v: v.slug))
    introductions = site.content.introductions
    for movie in movies:
        yield Bundle.of(
            f"reviews/{movie.folder}",
            movie_files,
            site.theme,
            site.library.profile(movie.slug),
            similar[movie.slug],
            introductions.get(movie.slug) or introductions.get(movie.folder),
            path=urls.movie_path(movie.slug),
        )


def movie_files(
    theme: Theme, stored: Stored[Profile], similar: Sequence[Similar], introduction: Page | None
) -> Files:
    profile = stored.load()
    config, card = theme.config, profile.card
    path = urls.movie_path(card.movie.slug)
    folder = path.removesuffix(urls.INDEX)
    profilers = sorted(PROFILERS, key=lambda profiler: profiler != config.profiler)
    reviews = entries(profile, profilers, config)
    views = [
        evidence.view(profiler, profile.aspects[profiler], theme.aspects, reviews)
        for profiler in profilers
    ]
    long = [e for e in reviews if e.whole and len(e.review.text) > _LONGEST_LISTED]
    own_pages = {entry.number: f"review-{entry.number}.html" for entry in long}
    shared = {
        "movie": card.movie,
        "card": card,
        "listing": listing(card, config.lead, theme.aspects),
        "views": views,
        "own_pages": own_pages,
        "per_page": REVIEWS_PER_PAGE,
    }
    profile_only = {
        "introduction": introduction and to_html(introduction, path, card.movie.title),
        "mentioned": any(view.findings for view in views),
        "charted": _worth_charting(card),
        "comparison": verdicts.compare(card.tallies, config.method_ids),
        "histogram": verdicts.histogram([entry.review for entry in reviews]),
        "similar": similar,
    }

    files = {folder + "profile.json": profile_json(profile, reviews, config)}
    for pager, listed in paginate(reviews, REVIEWS_PER_PAGE, path):
        template, extra = (
            ("movie.html", profile_only) if pager.number == 1 else ("reviews.html", {})
        )
        files |= theme.page(template, pager.path, entries=listed, pager=pager, **shared, **extra)
    for entry in long:
        files |= theme.page("review.html", folder + own_pages[entry.number], entry=entry, **shared)
    return files


def _worth_charting(card: Card) -> bool:
    read, aspects = card.reviews - card.unread, len(card.aspects)
    return max(read, aspects) >= _ENOUGH_TO_CHART or (read > 1 and aspects > 0)
