"""A movie's folder in the output: its page, further pages of reviews, and profile.json."""

from collections.abc import Sequence

import msgspec
from msgspec.structs import asdict

from sitegen.model import PROFILERS, Card, Page, Profile
from sitegen.render import evidence, urls, verdicts
from sitegen.render.bundle import Files
from sitegen.render.content import to_html
from sitegen.render.entries import Entry, entries
from sitegen.render.listings import listing
from sitegen.render.paging import paginate
from sitegen.render.similar import Similar
from sitegen.render.theme import Theme
from sitegen.site.settings import Config

REVIEWS_PER_PAGE = 40
_LONGEST_LISTED = 2000  # characters; a longer review, where it is published, has its own page
_ENOUGH_TO_CHART = 3  # reviews, or aspects of a single review


def movie_files(
    theme: Theme, profile: Profile, similar: Sequence[Similar], introduction: Page | None
) -> Files:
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

    files = {folder + "profile.json": _profile_json(profile, reviews, config)}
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


def _profile_json(profile: Profile, entries: Sequence[Entry], config: Config) -> bytes:
    scores = {
        profiler: {id: asdict(score) for id, score in profile.aspects[profiler].items()}
        for profiler in PROFILERS
    }
    reviews = [
        {
            # An id may come from the review's headline or opening words.
            "id": str(entry.number) if config.quotes == "none" else entry.review.id,
            "actual": entry.review.actual,
            "rating": entry.review.rating,
            "polarity": entry.polarity,
            "methods": entry.methods,
            "aspects": {id: v.score for id, v in sorted(entry.voices[config.profiler].items())},
        }
        | ({"spoiler": True} if entry.review.spoiler else {})
        | ({"text": entry.review.text} if config.quotes == "full" else {})
        for entry in entries
    ]
    return msgspec.json.encode(
        {
            "title": profile.card.movie.title,
            "year": profile.card.movie.year,
            "lead": config.lead,
            "profiler": config.profiler,
            "unread": profile.card.unread,
            "aspects": scores[config.profiler],
            "profilers": scores,
            "reviews": reviews,
        }
    )
