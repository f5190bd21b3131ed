"""Read dates as people write them. The order of day and month is never guessed."""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any

from sitegen.support.accents import without_accents
from sitegen.support.languages import in_all_languages

if TYPE_CHECKING:
    from dateutil.parser import parser

_LONGEST = 100  # characters
_SPREADSHEET_EPOCH = date(1899, 12, 30)
_ISO = re.compile(r"\d{4}-\d\d-\d\d(?!\d)")
_POSIX_TIME = re.compile(r"1\d{9}(\d{3}|\.\d+)?")  # in seconds or in milliseconds
_SPREADSHEET_DAY = re.compile(r"[34]\d{4}([.,]\d+)?")  # counted from _SPREADSHEET_EPOCH
_TIME = re.compile(
    r"(?:[ ,T@]|\b(?:at|à|às|um|alle|a las?) )+"
    r"(?P<time>(?:\d\d?:\d\d(?::[\d.]+)?|(?<=\d{4} )\d\d?\.\d\d\.\d\d)(?:\s?[ap]\.?\s?m\b\.?)?)"
    r" ?\(?(?P<zone>Z|[A-Z]{3,4}\b)?(?P<offset> ?[+-]\d\d?(?::?\d\d)?)?\)?",
    re.I,
)
_YEAR_LAST = re.compile(r"(?:[a-z]+,? )?\d\d?([-/. ]) ?\d\d?[-/., ]+\d\d(?:\d\d)?", re.I)
_EAST_ASIAN = re.compile(r"(\d{4}) ?[年년] ?(\d\d?) ?[月월] ?(\d\d?) ?[日일]")


def parse_day(written: str, day_first: bool | None = None) -> date | None:
    """Read a date, or return None if it is unclear. 01/02/2024 is unclear without `day_first`."""
    days = possible_days(written)
    if len(days) == 2 and day_first is not None:
        return days[not day_first]
    return days[0] if len(days) == 1 else None


@lru_cache(2**14)
def possible_days(written: str) -> tuple[date, ...]:
    """Return the days that a text can mean. If there are two, the day-first one comes first."""
    if len(written) > _LONGEST:
        return ()
    written = written.removeprefix("[[").removesuffix("]]")  # Obsidian's link to a daily note
    if _ISO.match(written):
        with suppress(ValueError):
            return (date.fromisoformat(written[:10]),)
    if _POSIX_TIME.fullmatch(written):
        return (datetime.fromtimestamp(int(written[:10]), UTC).date(),)
    if _SPREADSHEET_DAY.fullmatch(written):
        return (_SPREADSHEET_EPOCH + timedelta(int(written[:5])),)
    written = _TIME.sub("", _EAST_ASIAN.sub(r"\1-\2-\3", written))
    return _days_in_each_order(without_accents(unicodedata.normalize("NFKD", written)).strip(" '"))


def shows_day_first(column: Iterable[str]) -> bool | None:
    """Return True for dates like 20/12/2022, False for dates like 12/20/2022, None if unclear."""
    orders = set()
    for written in set(column):
        plain = _TIME.sub("", written[:_LONGEST])
        if _YEAR_LAST.fullmatch(plain) and (day := parse_day(plain)) and day.day > 12:
            orders.add(int(re.findall(r"\d+", plain)[0]) == day.day)
    return orders.pop() if len(orders) == 1 else None


def possible_times(written: str, zone: tzinfo | None = None) -> list[float]:
    """Return the POSIX times that a written date can mean. With no hour, it means midnight.

    `zone` is used where the text gives no offset from UTC. The default is the local time zone.
    """
    days = possible_days(written)
    zone = zone or datetime.now().astimezone().tzinfo
    if len(days) == 1 and abs((days[0] - date.today()).days) <= 2:  # else the hour cannot matter
        with suppress(ValueError, OverflowError):
            moment = str(days[0])
            if hour := _TIME.search(written):
                # dateutil would read GMT+1 as an hour behind, so it is given only the +1.
                moment += f" {hour['time']} {hour['offset'] or hour['zone'] or ''}"
            exact = _parser().parse(moment, tzinfos=lambda _name, offset: offset)
            return [exact.replace(tzinfo=exact.tzinfo or zone).timestamp()]
    return [datetime.combine(day, time(), zone).timestamp() for day in days]


@lru_cache(2**14)
def _days_in_each_order(written: str) -> tuple[date, ...]:
    year_last = _YEAR_LAST.fullmatch(written)
    if not year_last:
        orders = [False]
    elif year_last[1] == ".":  # only those who put the day first use dots
        orders = [True]
    else:
        orders = [True, False]
    days = (_read(written, day_first) for day_first in orders)
    return tuple(dict.fromkeys(day for day in days if day))


def _read(written: str, day_first: bool) -> date | None:
    try:
        # dateutil takes a missing part from the default. Two defaults show whether one is missing.
        one, other = (
            _parser().parse(written, default, ignoretz=True, dayfirst=day_first).date()
            for default in (datetime(2000, 1, 1), datetime(2004, 3, 2))
        )
        is_short = str(one.year) not in written
        if one == other and is_short and one.year > date.today().year + 10:
            return one.replace(year=one.year - 100)
    except (ValueError, ArithmeticError):
        return None
    return one if one == other and one.year > 1000 else None


@cache
def _parser() -> "parser":
    from dateutil.parser import parser, parserinfo

    languages = in_all_languages("dates")
    ignored = [without_accents(word) for words in languages for word in words["ignored"]]
    months = zip(*(words["months"] for words in languages), strict=True)

    class Names(parserinfo):
        JUMP = [*parserinfo.JUMP, *ignored]  # noqa: RUF012
        MONTHS: list[Any] = [  # noqa: RUF012
            tuple(without_accents("|".join(forms)).split("|")) for forms in months
        ]

    return parser(Names())
