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
    """The published movies. Only their cards are always in memory.

    `collect` takes a module's function, and decodes its cached results by its return annotation.
    """

    cards: list[Card]

    def profile(self, slug: str) -> Stored[Profile]:
        """One movie's reviews and mentions, as an argument for a bundle."""

    def file(self, path: str) -> Stored[bytes]:
        """A file of the site, such as a poster, as an argument for a bundle."""

    def collect(self, function: Callable[..., T], *arguments: object) -> dict[str, T]:
        """Return `function(profile, config, *arguments)` for every movie, by slug."""


class MovieData(NamedTuple):
    """All that the pages about the whole site need to know about one movie."""

    listing: Listing
    diary: list[DiaryEntry]  # its reviews that have a day
    work: dict[str, list[Work]]  # the opinions of each person, by the path of the person's page


def movie_data(
    profile: Profile, config: Config, aspects: Sequence[Aspect], translator: Translator
) -> MovieData:
    reviews, lead = published(profile, config), config.profiler
    listing = make_listing(profile, reviews, config, aspects, translator)
    return MovieData(listing, diary_entries(reviews, lead), work_by_person(reviews, lead))


class SiteData:
    """A site's theme, content and movies.

    The preview makes one after every save, so anything that is sorted waits until it is used.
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
        """Every movie, in the order of the index."""
        listings = sorted(self.by_slug.values(), key=_place)
        if "few-reviews" in self.theme.features:
            listings.sort(key=lambda listing: listing.latest or date.min, reverse=True)
        return listings

    @cached_property
    def movies(self) -> list[Movie]:
        return [listing.card.movie for listing in self.listings]

    def collect_later(self, function: Callable[[Profile, Config], T]) -> Stored[list[T]]:
        """Return `function(profile, config)` of every movie, as an argument for a bundle.

        The results may be megabytes, so they are loaded only if the bundle has to be rendered.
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
        """Every dated review and viewing with its movie, the one seen last first."""
        listings = [self.by_slug[slug] for slug in sorted(self.by_slug)]
        viewings = [(one, entry) for one in listings for entry in viewing_entries(one.card.movie)]
        return in_diary_order([*self._diary(listings), *viewings], bool(self.theme.config.author))

    def latest(self, count: int) -> list[DiaryRow]:
        """Return the reviews that were written last, the newest first."""
        dated = [listing for listing in self.by_slug.values() if listing.latest]
        movies = nlargest(count, dated, key=lambda listing: (listing.latest, listing.slug))
        return nlargest(count, self._diary(movies), key=lambda pair: pair[1].written)

    def is_taken(self, path: str) -> bool:
        """Say whether the curator has a page or a file of their own at a path."""
        return path in self._own_paths

    @cached_property
    def _own_paths(self) -> set[str]:
        pages = [urls.page_path(page.source) for page in self.content.pages]
        return {path.casefold() for path in (*pages, *map(urls.asset_path, self.content.assets))}

    def _features(self, config: Config) -> list[str]:
        """List the site's features, such as "people" or "posters", that change menus and lists."""
        movies = [card.movie for card in self.library.cards]
        few = sum(card.reviews <= FEW_REVIEWS for card in self.library.cards)
        found = {
            "dates": any(listing.latest for listing in self.by_slug.values())
            or any(viewing.day for movie in movies for viewing in movie.viewings),
            "few-reviews": config.author or few > _NEARLY_ALL * len(movies),
            "genres": any(movie.genres for movie in movies),
            "people": any(movie.director or movie.cast for movie in movies),
            "posters": any(movie.poster for movie in movies),
            "tags": any(movie.tags for movie in movies),
            "tmdb": any(movie.tmdb_id for movie in movies),
            "tmdb-logo": self.is_taken(urls.TMDB_LOGO),
        }
        return [name for name, present in found.items() if present]


def _place(listing: Listing) -> tuple[int, float, str, str]:
    card = listing.card
    return -card.reviews, -(listing.rating or 0), card.movie.title.casefold(), card.movie.slug
