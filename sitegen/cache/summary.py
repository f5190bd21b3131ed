"""All that a build keeps in memory of one movie's folder."""

from msgspec import Struct

from sitegen.errors import Problem
from sitegen.model import Card
from sitegen.render import Listing


class Published(Struct, frozen=True, array_like=True):
    card: Card
    listing: Listing
    size: int  # characters of reviews
    matched: tuple[str, ...]  # the corrections that found their place
    analyses: tuple[str, ...]  # their keys


class Summary(Struct, frozen=True, array_like=True):
    key: str
    warnings: tuple[Problem, ...]
    published: Published | None = None  # None for a draft

    @property
    def profile_key(self) -> str:
        return f"{self.key}/profile"

    @property
    def cache_keys(self) -> tuple[str, ...]:
        return self.key, self.profile_key, *(self.published.analyses if self.published else ())
