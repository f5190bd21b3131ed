"""Every movie in brief, for search, filters and the compare page. static/catalog.js reads it."""

from collections.abc import Iterable, Iterator, Sequence

import msgspec

from sitegen.profiles.ranking import rankings
from sitegen.profiles.stance import Standing
from sitegen.render import groups, urls
from sitegen.render.bundle import Bundle, Files
from sitegen.render.extracts import Brief
from sitegen.render.listings import listings
from sitegen.render.site import SiteData
from sitegen.render.theme import Theme
from sitegen.render.wording import rating_label

PATH = "movies.js"


def bundles(site: SiteData) -> Iterator[Bundle]:
    yield Bundle.of(PATH, _script, site.theme, site.in_brief(site.movies), path=PATH, download=True)


def _script(theme: Theme, briefs: Sequence[Brief]) -> Files:
    """Wrap the data in a script: a page opened from disk may load one, but may not fetch JSON."""
    facts = [brief.card.movie for brief in briefs]
    # A site has few distinct standings, so each is written once and named by its number.
    numbers: dict[Standing, int] = {}
    movies = []
    for brief, one in zip(briefs, listings(theme, briefs), strict=True):
        movie, reception = brief.card.movie, one.reception
        fields = {
            "slug": one.slug,
            "title": one.title,
            "year": one.year,
            "director": _slugs(map(urls.person_path, movie.director)),
            "cast": _slugs(map(urls.person_path, movie.cast)),
            "genre": _slugs(map(urls.genre_path, movie.genres)),
            "tag": _slugs(map(urls.tag_path, movie.tags)),
            "thumbnail": one.tile.thumbnail,
            "tone": one.tile.tone,
            "rating": one.tile.rating,
            "ratingText": one.tile.rating_text,
            "ratingShown": one.tile.rating_text and rating_label(one.tile.rating_text),
            "latest": brief.latest,
            "reviews": one.reviews,
            "stance": reception.stance,
            "verdict": reception.words,
            "positive": reception.positive,
            "total": reception.total,
            "summary": one.summary,
            "aspects": {id: numbers.setdefault(s, len(numbers)) for id, s in one.standings.items()},
            "firm": [id for id, s in one.standings.items() if s.speaks_for(one.reviews)],
        }
        movies.append({key: value for key, value in fields.items() if value not in (None, "", [])})
    places = {movie.slug: place for place, movie in enumerate(facts)}
    ranks = rankings(brief.contenders for brief in briefs)
    catalog = {
        "aspects": theme.aspects,
        "names": {
            "person": _names(groups.people(facts)),
            "genre": _names(groups.genres(facts)),
            "tag": _names(groups.tags(facts)),
        },
        "standings": [msgspec.structs.asdict(s) | {"words": s.words} for s in numbers],
        "movies": movies,
        "rankings": {a.id: [places[slug] for slug in ranks.get(a.id, ())] for a in theme.aspects},
    }
    return {PATH: b"sitegenCatalog(%s);\n" % msgspec.json.encode(catalog)}


def _slugs(paths: Iterable[str]) -> list[str]:
    return [*dict.fromkeys(map(urls.slug_of, paths))]


def _names(found: Iterable[groups.Group]) -> dict[str, str]:
    return {urls.slug_of(group.path): group.name for group in found}
