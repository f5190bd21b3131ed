"""Add up the ratings of many movies, and test which aspects go with high ratings."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from datetime import date
from math import sqrt
from typing import TypeVar

from msgspec import Struct

from sitegen.model import OVERALL, Card, Profile, Review, Viewing
from sitegen.profiles.stance import standings
from sitegen.support.scales import scale_of, usual_scale

K = TypeVar("K", bound=Hashable)

ENOUGH_FOR_A_MEAN = 5  # ratings
ENOUGH_FOR_A_GAP = 10  # ratings on each side
# A difference must be this many standard errors. That is strict, because many aspects are tested.
CLEAR_GAP = 3.0


class Sums(Struct, frozen=True, array_like=True):
    """The count, sum and sum of squares of some ratings, each from 0 to 1."""

    count: int = 0
    total: float = 0
    squares: float = 0

    def __add__(self, other: "Sums") -> "Sums":
        return Sums(
            self.count + other.count, self.total + other.total, self.squares + other.squares
        )

    @property
    def mean(self) -> float:
        return self.total / self.count

    @property
    def variance(self) -> float:
        return max(self.squares - self.total * self.mean, 0) / (self.count - 1)


class RatingSums(Struct, frozen=True, array_like=True):
    """Totals of a movie's or a site's ratings: by value, month and aspect praised or faulted."""

    by_percent: dict[int, Sums] = {}  # by the rating, from 0 to 100
    by_month: dict[int, Sums] = {}  # of watching, or else of writing; 0 is January of the year 0
    praising: dict[str, Sums] = {}  # of the reviews that praise each aspect
    faulting: dict[str, Sums] = {}
    scales: dict[str, int] = {}  # how many were written in each scale, such as "/5"

    @property
    def all(self) -> Sums:
        return sum(self.by_percent.values(), Sums())


class Gap(Struct, frozen=True):
    """Two totals of ratings: from reviews that praise an aspect, and from reviews that fault it."""

    aspect: str
    praising: Sums
    faulting: Sums

    @property
    def size(self) -> float:
        return self.praising.mean - self.faulting.mean

    @property
    def clear(self) -> bool:
        """Whether the two mean ratings differ by more than chance allows, by Welch's t-test."""
        error = sqrt(sum(side.variance / side.count for side in (self.praising, self.faulting)))
        return abs(self.size) > max(CLEAR_GAP * error, 0.005)


def sums(ratings: Sequence[float]) -> Sums:
    return Sums(len(ratings), sum(ratings), sum(rating * rating for rating in ratings))


def add_by(pairs: Iterable[tuple[K, Sums]]) -> dict[K, Sums]:
    """Add up the ratings that have the same key."""
    totals: dict[K, Sums] = defaultdict(Sums)
    for key, part in pairs:
        totals[key] += part
    return dict(totals)


def ratings_of(profile: Profile, profiler: str) -> RatingSums:
    """Add up one movie's ratings by value, by month, and by each aspect praised or faulted."""
    seen = _reviews_and_viewings(profile)
    scales = Counter(scale_of(one.rating_text) for one in seen if one.rating_text)
    ratings = RatingSums(scales=dict(scales))

    def add(totals: dict[K, Sums], key: K, rating: float) -> None:
        totals[key] = totals.get(key, Sums()) + sums([rating])

    for one in seen:
        if one.rating is not None:
            add(ratings.by_percent, round(100 * one.rating), one.rating)
            if day := _day_seen(one):
                add(ratings.by_month, 12 * day.year + day.month - 1, one.rating)

    bars = standings(profile.card.aspects)
    for judged in profile.reviews:
        for aspect, voice in judged.voices[profiler].items():
            if voice and aspect in bars and judged.review.rating is not None:
                side = ratings.praising if voice > 0 else ratings.faulting
                add(side, aspect, judged.review.rating)
    return ratings


def merge(parts: Sequence[RatingSums]) -> RatingSums:
    """Add up the rating totals of many movies. The `scales` field of the result is left empty."""
    return RatingSums(
        add_by(pair for part in parts for pair in part.by_percent.items()),
        add_by(pair for part in parts for pair in part.by_month.items()),
        add_by(pair for part in parts for pair in part.praising.items()),
        add_by(pair for part in parts for pair in part.faulting.items()),
    )


def scale_of_all(parts: Iterable[RatingSums]) -> str:
    """Return the scale, such as "/5", in which to show the mean of these movies' ratings."""
    counts = Counter[str]()
    for part in parts:
        counts.update(part.scales)
    return usual_scale(counts.elements())


def headline_rating(profile: Profile, is_own: bool) -> Card | Review | Viewing:
    """Return the object that holds the rating to show for a movie.

    Usually that is the movie's `Card`, which has the mean rating of its reviews. If the site has
    one writer's own reviews (`is_own`), or if no review is rated, it is the latest rated `Review`
    or `Viewing` (a record that the movie was watched).
    """
    card = profile.card
    rated = [one for one in _reviews_and_viewings(profile) if one.rating is not None]
    if not rated or (card.ratings and not is_own):
        return card
    latest = max(rated, key=lambda one: (_day_seen(one) or date.min, one.order_in_day))
    return latest if _day_seen(latest) or not card.ratings else card


def gaps(ratings: RatingSums) -> list[Gap]:
    """Compare, for each aspect, the ratings of reviews that praise it and of those that fault it.

    An aspect with too few ratings on either side is left out. The clear differences come first, and
    the largest of them first.
    """
    found = [
        Gap(aspect, praising, faulting)
        for aspect, praising in ratings.praising.items()
        if aspect != OVERALL
        and (faulting := ratings.faulting.get(aspect))
        and min(praising.count, faulting.count) >= ENOUGH_FOR_A_GAP
    ]
    return sorted(found, key=lambda gap: (not gap.clear, -gap.size, gap.aspect))


def _reviews_and_viewings(profile: Profile) -> list[Review | Viewing]:
    return [*(judged.review for judged in profile.reviews), *profile.card.movie.viewings]


def _day_seen(one: Review | Viewing) -> date | None:
    return (one.watched or one.day) if isinstance(one, Review) else one.day
