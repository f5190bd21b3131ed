"""The pages that rank the movies on each aspect, and the page with the best three on each."""

from collections.abc import Iterator
from itertools import islice

from msgspec import Struct

from sitegen.model import OVERALL, Polarity, Profile
from sitegen.profiles.stance import Standing, standings
from sitegen.render import urls
from sitegen.render.bundle import Bundle
from sitegen.render.listings import Listing, ranking, writing_leads
from sitegen.render.movie.excerpts import published, quotables
from sitegen.render.paging import paginate
from sitegen.render.site import SiteData
from sitegen.site.settings import Config

RANKS_PER_PAGE = 50
# One new review can change every page of a ranking, so it is cut here. The home page sorts all.
MOST_RANKED = 200
_LEADERS = 3


class Sentence(Struct, frozen=True, array_like=True):
    """What a reviewer wrote about an aspect."""

    text: str
    language: str | None
    polarity: Polarity


class Ranked(Struct, frozen=True):
    """One row of the page that ranks the movies on an aspect."""

    rank: int  # shared by ties
    slug: str
    title: str
    year: int | None
    standing: Standing
    tile: Listing
    sentence: Sentence | None  # shown in place of the counts, where there are few reviews


def bundles(site: SiteData) -> Iterator[Bundle]:
    theme, leaders = site.theme, []
    quoted = site.library.collect(sentences) if "few-reviews" in theme.features else {}
    for aspect in theme.aspects:
        # On an author's own site, their ratings are the only overall verdict.
        by_rating = bool(theme.config.author) and aspect.id == OVERALL
        ranks = _by_rating(site) if by_rating else ranking(site.listings, aspect.id)
        ranked = []
        for slug, rank in islice(ranks.items(), MOST_RANKED):
            movie, sentence = site.by_slug[slug], quoted.get(slug, {}).get(aspect.id)
            standing = (standings(movie.card.aspects) if by_rating else movie.standings)[aspect.id]
            ranked.append(Ranked(rank, slug, movie.title, movie.year, standing, movie, sentence))
        best = [row for row in ranked[:_LEADERS] if row.standing.praised > row.standing.faulted]
        if not by_rating:
            leaders.append((aspect, len(ranks), best))
        cut = len(ranks) > MOST_RANKED
        for pager, rows in paginate(ranked, RANKS_PER_PAGE, urls.aspect_path(aspect.id)):
            yield theme.bundle(
                "aspect.html",
                pager.path,
                aspect=aspect,
                by_rating=by_rating,
                pager=pager,
                rows=rows,
                cut=cut,
            )
    yield theme.bundle("aspects.html", urls.ASPECTS, leaders=leaders)


def sentences(profile: Profile, config: Config) -> dict[str, Sentence]:
    """Choose one quote about each aspect of a movie, for the pages that rank movies by aspect.

    The quote agrees with the majority of the reviews, and is the opinion that the model is surest
    of. The result is empty if the movie has many reviews, unless the site has an `author`.
    """
    if not writing_leads(profile.card, config):
        return {}
    found: dict[str, Sentence] = {}
    for aspect, opinions in quotables(published(profile, config), config.profiler).items():
        score = profile.card.aspects[aspect].score
        for opinion in opinions:
            is_typical = opinion.agrees_with_review and opinion.voice * score >= 0
            if is_typical and (text := opinion.published.quote(opinion.mention)):
                language = opinion.published.analysis.language
                found[aspect] = Sentence(text, language, opinion.verdict.polarity)
                break
    return found


def _by_rating(site: SiteData) -> dict[str, int]:
    """Rank the movies that have opinions on the aspect "overall" by rating, unrated ones last."""
    summed_up = [one for one in site.listings if OVERALL in standings(one.card.aspects)]
    summed_up.sort(key=lambda listing: (listing.rating is None, -(listing.rating or 0)))
    return {listing.slug: rank for rank, listing in enumerate(summed_up, 1)}
