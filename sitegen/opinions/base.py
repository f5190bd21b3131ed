"""The one interface that every profiler has."""

from typing import NamedTuple, Protocol

from sitegen.model import Verdict
from sitegen.opinions.outline import Outline
from sitegen.text import Span


class ClauseOpinion(NamedTuple):
    """An opinion on one aspect in one clause. Its spans count tokens, not characters."""

    aspect: str
    clause: Span
    sentence: Span
    verdict: Verdict  # with a score of 0 if it takes no side
    people: tuple[str, ...] = ()  # whose own work it judges


class Profiler(Protocol):
    def opinions(self, outline: Outline) -> list[ClauseOpinion]:
        """Return the opinions in one document. A clause has at most one opinion on each aspect."""
