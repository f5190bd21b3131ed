"""Find the aspects and people that a year's reviews often praised or faulted."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from math import sqrt
from typing import Literal, NamedTuple

from sitegen.profiles.ratings import CLEAR_GAP, ENOUGH_FOR_A_GAP
from sitegen.profiles.stance import stance_of
from sitegen.render.diary_entries import DiaryEntry, DiaryRow, EntryOpinion
from sitegen.render.listings import Listing

ENOUGH_MOVIES = 3  # on one side, to say that an aspect or a person was praised or faulted
_LISTED, _QUOTED = 3, 2  # aspects or people on each side, and sentences for each

OpinionCounts = Counter[tuple[bool, str, bool]]  # by an opinion's is_person, subject and praises


class Sides(NamedTuple):
    """The number of reviews that praise an aspect or a person, and the number that fault it."""

    praised: int
    faulted: int

    @property
    def total(self) -> int:
        return self.praised + self.faulted


class Citation(NamedTuple):
    """An opinion, with the review and the movie that it is from."""

    listing: Listing
    entry: DiaryEntry
    opinion: EntryOpinion


class Subject(NamedTuple):
    """An aspect or a person, and what a year's reviews say of it."""

    name: str  # an aspect's id, or a person's name
    sides: Sides
    other_years: Sides
    citations: list[Citation]

    @property
    def change(self) -> Literal["warmer", "cooler"] | None:
        """Compare the share of reviews that praise this aspect or person with that in other years.

        Return "warmer" if it is significantly higher this year, "cooler" if lower, or else None.
        """
        now, other = self.sides, self.other_years
        if min(now.total, other.total) < ENOUGH_FOR_A_GAP:
            return None
        pooled = (now.praised + other.praised) / (now.total + other.total)
        error = sqrt(pooled * (1 - pooled) * (1 / now.total + 1 / other.total))
        gap = now.praised / now.total - other.praised / other.total
        if abs(gap) <= CLEAR_GAP * error:
            return None
        return "warmer" if gap > 0 else "cooler"


def count_opinions(rows: Iterable[DiaryRow]) -> OpinionCounts:
    opinions = (opinion for _, entry in rows for opinion in entry.opinions)
    return Counter((opinion.is_person, opinion.subject, opinion.praises) for opinion in opinions)


def subjects(rows: Sequence[DiaryRow], all_years: OpinionCounts, are_people: bool) -> list[Subject]:
    """List the aspects, or the people, that a year's reviews judge. The most praised is first."""
    cited = defaultdict(list)
    for listing, entry in rows:
        for opinion in entry.opinions:
            if opinion.is_person == are_people:
                cited[opinion.subject].append(Citation(listing, entry, opinion))
    found = []
    for name, citations in cited.items():
        praised = sum(citation.opinion.praises for citation in citations)
        faulted = len(citations) - praised
        other_years = Sides(
            all_years[are_people, name, True] - praised,
            all_years[are_people, name, False] - faulted,
        )
        found.append(Subject(name, Sides(praised, faulted), other_years, citations))
    return sorted(found, key=lambda one: (one.sides.faulted - one.sides.praised, one.name))


def recurring(found: Sequence[Subject], praises: bool, quoted: set[str]) -> list[Subject]:
    """Choose up to three aspects or people that a year's reviews often praise (or fault).

    Each comes with sentences to quote. `quoted` holds the sentences that the page already shows,
    and those chosen here are added to it.
    """
    stance = "praised" if praises else "faulted"
    chosen: list[Subject] = []
    for subject in found if praises else reversed(found):
        agreeing = [one for one in subject.citations if one.opinion.praises == praises]
        is_often = len({one.listing.slug for one in agreeing}) >= ENOUGH_MOVIES
        wins = stance_of(subject.sides.praised, subject.sides.faulted) == stance
        if is_often and wins and len(chosen) < _LISTED:
            chosen.append(subject._replace(citations=_best_quotes(agreeing, quoted)))
    return chosen


def _best_quotes(citations: Sequence[Citation], quoted: set[str]) -> list[Citation]:
    """Choose up to two quotes from different movies, skipping the sentences already in `quoted`.

    A quote is chosen last if it contradicts its review's rating, such as praise in a review with a
    low rating. The chosen sentences are added to `quoted`.
    """

    def merit(one: Citation) -> tuple[bool, float]:
        opposite = "negative" if one.opinion.praises else "positive"
        return one.entry.actual == opposite, -one.opinion.merit

    by_slug: dict[str, Citation] = {}
    for one in sorted(citations, key=merit):
        text = one.opinion.text
        if text and text not in quoted and one.listing.slug not in by_slug:
            by_slug[one.listing.slug] = one
            quoted.add(text)
            if len(by_slug) == _QUOTED:
                break
    return list(by_slug.values())
