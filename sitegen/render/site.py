"""All that a file of `pages/` may know of the site."""

from collections.abc import Callable
from typing import Protocol, TypeVar

from sitegen.model import Card, Content, Profile
from sitegen.render.bundle import Stored
from sitegen.render.listings import listing
from sitegen.render.theme import Theme
from sitegen.site.settings import Config

T = TypeVar("T")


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
    """`cards` and `listings` are both in the index's order: the most reviewed movie first."""

    def __init__(self, theme: Theme, content: Content, results: bytes, library: Library) -> None:
        self.theme = theme
        self.content = content
        self.results = results  # the study's results.json
        self.library = library
        self.cards = sorted(
            library.cards, key=lambda c: (-c.reviews, c.movie.title.casefold(), c.movie.slug)
        )
        self.listings = [listing(card, theme.config.lead, theme.aspects) for card in self.cards]
