"""Write movies.js: the data on every movie that search, filters and the compare page use.

static/catalog.js reads it. It holds each movie's card as HTML from parts/card.html, so a search
result looks exactly like a movie in any other list.
"""

from collections.abc import Iterable, Iterator, Sequence

import msgspec

from sitegen.profiles.stance import Standing
from sitegen.render import taxonomies, urls
from sitegen.render.bundle import Bundle, Files
from sitegen.render.listings import Listing, ranking
from sitegen.render.site import SiteData
from sitegen.render.theme import Theme
from sitegen.render.translator import Translator

PATH = "movies.js"
_SEPARATOR = "<!---->"  # No title or name can contain it, because Jinja escapes "<".
_FIGURES = ("praised", "faulted", "stance", "thin")  # of a bar


def bundles(site: SiteData) -> Iterator[Bundle]:
    yield Bundle.of(PATH, _script, site.theme, site.listings, path=PATH)


def _script(theme: Theme, listings: Sequence[Listing]) -> Files:
    """Write every movie's data as a script. A page opened from disk cannot fetch plain JSON."""
    # A site has few distinct bars, so each is written once and named by its number.
    numbers: dict[tuple[str, Standing | None], int] = {}
    movies = [
        _movie(listing, theme.translator)
        | {
            "bars": [
                numbers.setdefault((aspect.id, listing.standings.get(aspect.id)), len(numbers))
                for aspect in theme.aspects
            ]
        }
        for listing in listings
    ]
    page = theme.page("parts/catalog.html", PATH, listings=listings, bars=[*numbers])
    pieces = page[PATH].decode().split(_SEPARATOR)
    facts = [listing.card.movie for listing in listings]
    places = {movie.slug: place for place, movie in enumerate(facts)}
    catalog = {
        "aspects": theme.aspects,
        "names": {
            "person": _names(taxonomies.people(facts)),
            "genre": _names(taxonomies.genres(facts)),
            "tag": _names(taxonomies.tags(facts)),
        },
        "movies": movies,
        "cards": pieces[: len(movies)],
        "bars": pieces[len(movies) : -1],
        "standings": [bar and _bar(bar, theme.translator) for _, bar in numbers],
        "rankings": {
            aspect.id: [places[slug] for slug in ranking(listings, aspect.id)]
            for aspect in theme.aspects
        },
    }
    return {PATH: b"sitegenCatalog(%s);\n" % msgspec.json.encode(catalog)}


def _movie(listing: Listing, translator: Translator) -> dict[str, object]:
    """Return the facts by which the browser searches, sorts and filters one movie."""
    movie, reception = listing.card.movie, listing.reception
    fields = {
        "slug": movie.slug,
        "title": movie.title,
        "year": movie.year,
        "director": _slugs(map(urls.person_path, movie.director)),
        "cast": _slugs(map(urls.person_path, movie.cast)),
        "genre": _slugs(map(urls.genre_path, movie.genres)),
        "tag": _slugs(map(urls.tag_path, movie.tags)),
        "rating": listing.rating,
        "ratingText": listing.rating_text and translator.rating_number(listing.rating_text),
        "ratingShown": listing.rating_text and translator.rating_label(listing.rating_text),
        "latest": listing.latest,
        "reviews": listing.reviews,
        "unread": listing.card.unread or None,
        "stance": reception.stance,
        "verdict": translator.gettext(reception.words),
        "positive": reception.positive,
        "total": reception.total,
        "firm": [id for id, bar in listing.standings.items() if bar.speaks_for(listing.reviews)],
    }
    return {key: value for key, value in fields.items() if value not in (None, "", [])}


def _bar(bar: Standing, translator: Translator) -> dict[str, object]:
    return {name: getattr(bar, name) for name in _FIGURES} | {
        "words": translator.gettext(bar.words)
    }


def _slugs(paths: Iterable[str]) -> list[str]:
    return [*dict.fromkeys(map(urls.slug_of, paths))]


def _names(terms: Iterable[taxonomies.NamedMovies]) -> dict[str, str]:
    return {urls.slug_of(term.path): term.name for term in terms}
