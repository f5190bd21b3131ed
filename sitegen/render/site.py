"""The data that the modules of `pages/` render: the theme, the content and the movies."""

from collections.abc import Callable, Iterable, Sequence
from datetime import date
from functools import cached_property
from heapq import nlargest
from typing import NamedTuple, Protocol, TypeVar

from sitegen.model import Aspect, Card, Content, Movie, Profile
from sitegen.render import urls
from sitegen.render.bundle import Stored
from sitegen.render.diary_entries import (
    DiaryEntry,
    DiaryRow,
    diary_entries,
    in_diary_order,
    viewing_entries,
)
from sitegen.render.listings import FEW_REVIEWS, Listing, make_listing
from sitegen.render.movie.excerpts import published
from sitegen.render.person_work import Work, work_by_person
from sitegen.render.theme import Theme
from sitegen.render.translator import Translator
from sitegen.site.settings import Config
from sitegen.support.digests import key_of

T = TypeVar("T")
_NEARLY_ALL = 0.9


class Library(Protocol):
    """Gives the pages access to a site's movies, and loads a movie's reviews only on demand."""

    cards: list[Card]

    def profile(self, slug: str) -> Stored[Profile]:
        """Return a handle that loads one movie's reviews and opinions when they are needed."""

    def file(self, path: str) -> Stored[bytes]:
        """Return a handle that loads a file of the site, such as a poster, when it is needed."""

    def collect(self, function: Callable[..., T], *arguments: object) -> dict[str, T]:
        """Return `function(profile, config, *arguments)` for every movie, by slug.

        The results are cached. So the function must be at the top level of a module. It also needs
        a return annotation, which is used to decode the cached results.
        """


class MovieData(NamedTuple):
    """All that the pages about the whole site need to know about one movie."""

    listing: Listing
    diary: list[DiaryEntry]  # its reviews that have a day
    work: dict[str, list[Work]]  # the opinions of each person, by the path of the person's page
    features: list[str]  # what it adds to the site, such as "people" or "posters"


def movie_data(
    profile: Profile, config: Config, aspects: Sequence[Aspect], translator: Translator
) -> MovieData:
    """Work out what the pages about the whole site need from one movie's reviews."""
    reviews, lead = published(profile, config), config.profiler
    listing = make_listing(profile, reviews, config, aspects, translator)
    diary, work = diary_entries(reviews, lead), work_by_person(reviews, lead)
    return MovieData(listing, diary, work, _features_of(listing))


def _features_of(listing: Listing) -> list[str]:
    movie = listing.card.movie
    found = {
        "dates": listing.latest or any(viewing.day for viewing in movie.viewings),
        "genres": movie.genres,
        "people": movie.director or movie.cast,
        "posters": movie.poster,
        "tags": movie.tags,
        "tmdb": movie.tmdb_id,
    }
    return [name for name, present in found.items() if present]


class SiteData:
    """Everything that the pages are made from: a site's theme, its content/ and its movies.

    The preview makes a new one after every save, so lists are sorted only when first used.
    """

    def __init__(self, theme: Theme, content: Content, results: bytes, library: Library) -> None:
        self.content = content
        self.results = results  # the study's results.json
        self.library = library
        self.of_movie = library.collect(movie_data, theme.aspects, theme.translator)
        self.by_slug = {slug: data.listing for slug, data in self.of_movie.items()}
        self.theme = theme.having(self._features(theme.config))

    @cached_property
    def listings(self) -> list[Listing]:
        """Every movie, in the order of the home page."""
        listings = sorted(self.by_slug.values(), key=_place)
        if "few-reviews" in self.theme.features:
            listings.sort(key=lambda listing: listing.latest or date.min, reverse=True)
        return listings

    @cached_property
    def movies(self) -> list[Movie]:
        return [listing.card.movie for listing in self.listings]

    def collect_later(self, function: Callable[[Profile, Config], T]) -> Stored[list[T]]:
        """Return an object that loads `function(profile, config)` for every movie when asked to.

        The results are in order of slug. They may take megabytes, so they are loaded only if an
        output file that uses them has to be rendered.
        """
        slugs = sorted(self.by_slug)

        def load() -> list[T]:
            results = self.library.collect(function)
            return [results[slug] for slug in slugs]

        return Stored(key_of([self.library.profile(slug) for slug in slugs]), 0, load)

    def _diary(self, listings: Iterable[Listing]) -> list[DiaryRow]:
        """Return the dated reviews of some movies, each with its movie."""
        return [(one, entry) for one in listings for entry in self.of_movie[one.slug].diary]

    @cached_property
    def whole_diary(self) -> list[DiaryRow]:
        """Every dated review and viewing, with its movie. The most recently watched is first."""
        listings = [self.by_slug[slug] for slug in sorted(self.by_slug)]
        viewings = [(one, entry) for one in listings for entry in viewing_entries(one.card.movie)]
        return in_diary_order([*self._diary(listings), *viewings], bool(self.theme.config.author))

    def latest(self, count: int) -> list[DiaryRow]:
        """Return the site's `count` newest reviews, each with its movie."""
        dated = [listing for listing in self.by_slug.values() if listing.latest]
        movies = nlargest(count, dated, key=lambda listing: (listing.latest, listing.slug))
        return nlargest(count, self._diary(movies), key=lambda pair: pair[1].written)

    def is_taken(self, path: str) -> bool:
        """Say whether a file in content/ is published at `path`, which must be in lower case."""
        return path in self._own_paths

    @cached_property
    def _own_paths(self) -> set[str]:
        pages = [urls.page_path(page.source) for page in self.content.pages]
        return {path.casefold() for path in (*pages, *map(urls.asset_path, self.content.assets))}

    def _features(self, config: Config) -> list[str]:
        """List what the site has, such as "people" or "posters". Menus and lists depend on it."""
        features = {name for data in self.of_movie.values() for name in data.features}
        few = sum(card.reviews <= FEW_REVIEWS for card in self.library.cards)
        if config.author or few > _NEARLY_ALL * len(self.by_slug):
            features.add("few-reviews")
        if self.is_taken(urls.TMDB_LOGO):
            features.add("tmdb-logo")
        return sorted(features)


def _place(listing: Listing) -> tuple[int, float, str, str]:
    """Return a sort key for movies: most reviews first, then highest rating, then by title."""
    card = listing.card
    return -card.reviews, -(listing.rating or 0), card.movie.title.casefold(), card.movie.slug
