"""A "year in review" page for each year of the diary, with a picture to share."""

from collections.abc import Iterator, Sequence
from functools import partial

from msgspec import Struct

from sitegen.profiles.ratings import ENOUGH_FOR_A_MEAN, Sums, scale_of_all, sums
from sitegen.render import taxonomies, urls
from sitegen.render.bundle import Bundle, Files
from sitegen.render.diary_entries import DiaryRow, by_year
from sitegen.render.drawing import Picture, as_png, as_svg
from sitegen.render.site import SiteData
from sitegen.render.theme import Theme
from sitegen.render.year.figures import YearFigures, year_figures
from sitegen.render.year.opinions import (
    ENOUGH_MOVIES,
    OpinionCounts,
    Subject,
    count_opinions,
    recurring,
    subjects,
)
from sitegen.render.year.picture import year_picture
from sitegen.support.scales import in_scale

_MOST_SEEN = 5  # people in a list


class WholeDiary(Struct, frozen=True):
    """The totals of ratings and opinions over all years of the diary, to compare one year with."""

    years: list[int]
    scale: str
    ratings: Sums
    opinions: OpinionCounts


def bundles(site: SiteData) -> Iterator[Bundle]:
    rows = site.whole_diary
    years = by_year(rows)
    scale = scale_of_all(listing.ratings for listing in site.by_slug.values())
    whole = WholeDiary([*years], scale, _ratings(rows), count_opinions(rows))
    for year, found in years.items():
        arguments, path = (site.theme, year, found, whole), urls.year_path(year)
        yield Bundle.of(f"the year {year}", _files, *arguments, path=path, optional=True)


def _files(theme: Theme, year: int, rows: Sequence[DiaryRow], whole: WholeDiary) -> Files:
    figures = year_figures(year, rows, whole.scale, is_own=bool(theme.config.author))
    aspects = subjects(rows, whole.opinions, are_people=False)
    people = subjects(rows, whole.opinions, are_people=True)
    quoted: set[str] = set()
    # People choose their sentences first, because they have fewer to choose from.
    praised_people, faulted_people, praised, faulted = (
        recurring(found, praises, quoted)
        for found in (people, aspects)
        for praises in (True, False)
    )
    picture = _picture(theme, year, figures, praised, faulted)
    seen_again = taxonomies.seen_again({one.slug: one.card.movie for one, _ in rows}.values())
    own = _ratings(rows)
    others = Sums(whole.ratings.count - own.count, whole.ratings.total - own.total)
    page = theme.page(
        "year.html",
        path := urls.year_path(year),
        year=year,
        years=whole.years,
        figures=figures,
        in_scale=partial(in_scale, scale=whole.scale),
        other_mean=others.mean if others.count >= ENOUGH_FOR_A_MEAN else None,
        aspects_judged=[one for one in aspects if one.sides.total >= ENOUGH_MOVIES],
        praised=praised,
        faulted=faulted,
        praised_people=praised_people,
        faulted_people=faulted_people,
        most_seen={role: found[:_MOST_SEEN] for role, found in seen_again.items()},
        least=ENOUGH_MOVIES,
        picture_description=picture.description,
    )
    folder = path.removesuffix(urls.INDEX)
    return page | {f"{folder}year.svg": as_svg(picture), f"{folder}year.png": as_png(picture)}


def _ratings(rows: Sequence[DiaryRow]) -> Sums:
    return sums([entry.rating for _, entry in rows if entry.rating is not None])


def _picture(
    theme: Theme, year: int, figures: YearFigures, praised: list[Subject], faulted: list[Subject]
) -> Picture:
    translator = theme.translator
    _, ngettext = translator.gettext, translator.ngettext
    labels = {aspect.id: aspect.label for aspect in theme.aspects}
    rewatches = len(figures.rewatches)
    totals = [
        ngettext("%(num)s %(noun)s", "%(num)s %(nouns)s", figures.movies),
        figures.reviews and ngettext("%(num)s review", "%(num)s reviews", figures.reviews),
        rewatches and ngettext("%(num)s rewatch", "%(num)s rewatches", rewatches),
    ]

    def line(found: list[Subject]) -> list[str]:
        return [" · ".join(labels[subject.name] for subject in found)] if found else []

    notes = {
        _("Highest rated"): [movie.listing.title for movie in figures.best.movies],
        _("Kept praising"): line(praised),
        _("Kept faulting"): line(faulted),
    }
    heading = _("%(year)s in review", year=year)
    summary = " · ".join(total for total in totals if isinstance(total, str))
    return year_picture(heading, summary, figures, notes, theme.config.title, translator)
