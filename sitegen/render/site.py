"""All that a file of `pages/` may know of the site."""

from collections.abc import Callable, Iterable
from datetime import date
from functools import cached_property
from heapq import nlargest
from typing import Protocol, TypeVar

from sitegen.model import Card, Content, Movie, Profile
from sitegen.render import urls
from sitegen.render.bundle import Stored
from sitegen.render.extracts import Brief, DiaryEntry, Tile, extract
from sitegen.render.listings import FEW_REVIEWS
from sitegen.render.theme import Theme
from sitegen.site.settings import Config

T = TypeVar("T")
_NEARLY_ALL = 0.9


class Library(Protocol):
    """The published movies. Only their cards are always in memory.

    `collect` and `compute` take a module's function, and decode its cached results by its
    return annotation.
    """

    cards: list[Card]

    def profile(self, slug: str) -> Stored[Profile]:
        """One movie's reviews and mentions, as an argument for a bundle."""

    def file(self, path: str) -> Stored[bytes]:
        """A file of the site, such as a poster, as an argument for a bundle."""

    def collect(self, extract: Callable[[Profile, Config], T]) -> dict[str, T]:
        """Run `extract` on each movie that changed, and give every result by slug."""

    def compute(self, function: Callable[..., T], *arguments: object) -> T:
        """Call a slow function, unless the last build called it with the same arguments."""


class SiteData:
    """`cards` and `movies` are in the index's order. Other facts are kept by a movie's slug."""

    def __init__(self, theme: Theme, content: Content, results: bytes, library: Library) -> None:
        self.content = content
        self.results = results  # the study's results.json
        self.library = library
        self.extracts = library.collect(extract)
        self.briefs = {c.movie.slug: Brief(c, self.extracts[c.movie.slug]) for c in library.cards}
        self.cards = sorted(library.cards, key=self._place)
        self.theme = theme.having(self._features(theme.config))
        if "few-reviews" in self.theme.features:
            self.cards.sort(
                key=lambda c: self.extracts[c.movie.slug].latest or date.min, reverse=True
            )
        self.movies = [card.movie for card in self.cards]

    def in_brief(self, movies: Iterable[Movie]) -> list[Brief]:
        return [self.briefs[movie.slug] for movie in movies]

    def latest(self, count: int) -> list[tuple[Tile, DiaryEntry]]:
        """The reviews that were written last, the newest first."""
        dated = [one for one in self.extracts.values() if one.latest]
        movies = nlargest(count, dated, key=lambda one: (one.latest, one.tile.slug))
        entries = [(one.tile, entry) for one in movies for entry in one.entries]
        return nlargest(count, entries, key=lambda pair: pair[1].written)

    def is_taken(self, path: str) -> bool:
        """Say whether the curator has a page or a file of their own at a path."""
        return path in self._own_paths

    @cached_property
    def _own_paths(self) -> set[str]:
        pages = [urls.page_path(page.source) for page in self.content.pages]
        return {path.casefold() for path in (*pages, *map(urls.asset_path, self.content.assets))}

    def _place(self, card: Card) -> tuple[int, float, str, str]:
        movie = card.movie
        rating = self.extracts[movie.slug].tile.rating
        return -card.reviews, -(rating or 0), movie.title.casefold(), movie.slug

    def _features(self, config: Config) -> list[str]:
        """What the site has, of the things that its menu, footer and lists depend on."""
        movies = [card.movie for card in self.cards]
        few = sum(card.reviews <= FEW_REVIEWS for card in self.cards)
        found = {
            "dates": any(one.latest for one in self.extracts.values()),
            "few-reviews": config.author or few > _NEARLY_ALL * len(movies),
            "genres": any(movie.genres for movie in movies),
            "people": any(movie.director or movie.cast for movie in movies),
            "posters": any(movie.poster for movie in movies),
            "tags": any(movie.tags for movie in movies),
            "tmdb": any(movie.tmdb_id for movie in movies),
            "tmdb-logo": self.is_taken(urls.TMDB_LOGO),
        }
        return [name for name, present in found.items() if present]
