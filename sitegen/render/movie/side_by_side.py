"""Compare groups of a movie's reviews: critics with the audience, or early with later reviews."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from sitegen.model import Card, JudgedReview, Polarity, Profile
from sitegen.profiles.groups import Disagreement, by_group, by_period, disagreements
from sitegen.profiles.profile import profile_of_part
from sitegen.profiles.stance import Reception, Standing, reception, standings
from sitegen.render.movie.entries import ShownReview
from sitegen.render.movie.evidence import View, view
from sitegen.render.movie.excerpts import PublishedReview
from sitegen.render.movie.quotes import Quote
from sitegen.render.theme import Theme
from sitegen.support.slugs import slugify

_MOST_COLUMNS = 4  # in the table
_MOST_GROUPS = 12  # with pages of their own


class ShownGroup(Struct, frozen=True, eq=False):
    """One group of a movie's reviews, such as the critics', with its own counts and quotes."""

    id: str  # names its pages
    name: str
    card: Card
    reception: Reception
    standings: dict[str, Standing]
    view: View  # by the lead profiler
    entries: list[ShownReview]

    @property
    def page(self) -> str:
        return f"{self.id}.html"

    def best_quote(self, aspect: str, side: Polarity) -> list[Quote]:
        found = (finding for finding in self.view.findings if finding.aspect.id == aspect)
        return next(found).quotes[side][:1]


class SideBySide(Struct, frozen=True):
    """A table that compares groups of a movie's reviews, and the aspects on which they differ."""

    kind: Literal["groups", "periods"]
    groups: list[ShownGroup]
    columns: list[ShownGroup]  # the largest groups
    left_out: int  # reviews that are in none of the columns
    disputes: list[Disagreement[ShownGroup]]


def side_by_side(
    profile: Profile,
    reviews: Sequence[PublishedReview],
    entries: Sequence[ShownReview],
    theme: Theme,
) -> list[SideBySide]:
    """Make up to two tables that compare a movie's reviews: by group, and early against later.

    The first needs at least two groups, such as critics and audience. The second needs enough early
    reviews and enough later ones.
    """
    config = theme.config

    def shown(page: str, name: str, members: Sequence[JudgedReview]) -> ShownGroup:
        part = profile_of_part(profile, members, config.profiler)
        ids = {member.review.id for member in members}
        listed = [one for one in reviews if one.review.id in ids]
        return ShownGroup(
            page,
            name,
            part.card,
            reception(part.card, config.lead),
            standings(part.card.aspects),
            view(config.profiler, part, listed, entries, theme, f"{page}-"),
            [entries[one.number - 1] for one in listed],
        )

    found = []
    if len(named := by_group(profile.reviews)) > 1:
        largest = sorted(named, key=lambda name: -len(named[name]))[:_MOST_GROUPS]
        groups = [shown(f"group-{slugify(n)}", n, named[n]) for n in named if n in largest]
        found.append(_compared("groups", groups, len(reviews)))
    if periods := by_period(profile):
        _, year = theme.translator.gettext, periods.last_early_year
        if profile.card.movie.year:
            early = _("At release, to %(year)s", year=year)
        else:
            early = _("Up to %(year)s", year=year)
        later = _("Later, from %(year)s", year=year + 1)
        groups = [shown("at-release", early, periods.early), shown("later", later, periods.later)]
        found.append(_compared("periods", groups, len(reviews)))
    return found


def _compared(
    kind: Literal["groups", "periods"], groups: list[ShownGroup], reviews: int
) -> SideBySide:
    largest = sorted(groups, key=lambda group: -group.card.reviews)[:_MOST_COLUMNS]
    columns = [group for group in groups if group in largest]
    disputes = disagreements({group: group.card.aspects for group in columns})
    left_out = reviews - sum(group.card.reviews for group in columns)
    return SideBySide(kind, groups, columns, left_out, disputes)
