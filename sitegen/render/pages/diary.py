"""The diary, which lists reviews by the day of watching: the latest ones, and each year's."""

from collections.abc import Iterator, Sequence
from datetime import date
from itertools import groupby, zip_longest

from sitegen.render import urls
from sitegen.render.bundle import Bundle
from sitegen.render.diary_entries import DiaryRow, by_year
from sitegen.render.paging import paginate
from sitegen.render.site import SiteData

ENTRIES_PER_PAGE = 100
_RECENT = 40


def bundles(site: SiteData) -> Iterator[Bundle]:
    rows = site.whole_diary
    of_year = by_year(rows)
    years = [*of_year]

    def page(
        path: str, listed: Sequence[DiaryRow], whole: Sequence[DiaryRow], **context: object
    ) -> Bundle:
        """Return the `Bundle` that renders one page of the diary, with the rows in `listed`.

        The totals on the page count `whole`, the full list from which those rows are taken.
        """
        context = {"year": None, "pager": None, "undated": 0, "years": years} | context
        context |= {"total": len(whole), "reviews": _reviews(whole), "months": _by_month(listed)}
        return site.theme.bundle("diary.html", path, optional=True, **context)

    yield page(
        urls.DIARY,
        rows[:_RECENT],
        rows,
        earlier=rows[_RECENT][1].seen.year if len(rows) > _RECENT else None,
        undated=sum(card.reviews for card in site.library.cards) - _reviews(rows),
    )
    for year, before in zip_longest(years, years[1:]):
        found = of_year[year]
        for pager, listed in paginate(found, ENTRIES_PER_PAGE, urls.diary_path(year)):
            earlier = before if pager.number == pager.pages else None
            yield page(pager.path, listed, found, year=year, pager=pager, earlier=earlier)


def _reviews(rows: Sequence[DiaryRow]) -> int:
    return sum(entry.is_review for _, entry in rows)


def _by_month(rows: Sequence[DiaryRow]) -> list[tuple[date, list[DiaryRow]]]:
    months = groupby(rows, lambda row: (row[1].seen.year, row[1].seen.month))
    return [(date(*month, 1), [*listed]) for month, listed in months]
