"""Dates as people write them. The order of day and month is shown or declared, never guessed."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from dateutil.parser import parser

_LONGEST = 100  # characters
_SPREADSHEET_EPOCH = date(1899, 12, 30)
_ISO = re.compile(r"\d{4}-\d\d-\d\d(?!\d)")
_TIME = re.compile(
    r"(?:[ ,T@]|\bat )+(?P<time>\d\d?:\d\d(?::[\d.]+)?(?: ?[ap]\.?m\.?)?)"
    r" ?(?:Z|[A-Z]{3,4}\b)?(?: ?[+-]\d\d:?\d\d)?",
    re.I,
)
_YEAR_LAST = re.compile(r"(?:[a-z]+,? )?\d\d?([-/. ]) ?\d\d?[-/., ]+\d\d(?:\d\d)?", re.I)
# German, French, Spanish and Italian, where they differ from English.
_MONTHS = (
    "januar janvier janv enero ene gennaio",
    "februar février févr febrero febbraio",
    "märz mär mrz mars marzo",
    "avril avr abril abr aprile",
    "mai mayo maggio",
    "juni juin junio giugno",
    "juli juillet juil julio luglio",
    "août agosto",
    "septembre septiembre settembre",
    "oktober okt octobre octubre ottobre",
    "novembre noviembre",
    "dezember dez décembre déc diciembre dic dicembre",
)


def parse_day(written: str, day_first: bool | None = None) -> date | None:
    """Return None unless the day is beyond doubt. Only `day_first` can settle 01/02/2024."""
    days = possible_days(written)
    if len(days) == 2 and day_first is not None:
        return days[not day_first]
    return days[0] if len(days) == 1 else None


@lru_cache(2**14)
def possible_days(written: str) -> tuple[date, ...]:
    """Return each day that is written so: with the day first, and then with the month first."""
    if len(written) > _LONGEST:
        return ()
    if _ISO.match(written):
        with suppress(ValueError):
            return (date.fromisoformat(written[:10]),)
    if re.fullmatch(r"1\d{9}(\d{3}|\.\d+)?", written):
        return (datetime.fromtimestamp(int(written[:10]), UTC).date(),)
    if re.fullmatch(r"[34]\d{4}([.,]\d+)?", written):
        return (_SPREADSHEET_EPOCH + timedelta(int(written[:5])),)
    return _readings(_TIME.sub("", written).strip(" '"))


def shows_day_first(column: Iterable[str]) -> bool | None:
    """Tell the order of a column from its dates that can be read in only one way."""
    orders = set()
    for written in set(column):
        plain = _TIME.sub("", written[:_LONGEST])
        if _YEAR_LAST.fullmatch(plain) and (day := parse_day(plain)) and day.day > 12:
            orders.add(int(re.findall(r"\d+", plain)[0]) == day.day)
    return orders.pop() if len(orders) == 1 else None


def possible_times(written: str) -> list[float]:
    """Return each POSIX time that is written so. A day starts at midnight, local time."""
    days = possible_days(written)
    if len(days) == 1 and abs((days[0] - date.today()).days) <= 1:  # the hour hardly ever matters
        with suppress(ValueError, OverflowError):
            hour = _TIME.search(written)
            exact = _parser().parse(f"{days[0]} {hour[0] if hour else ''}", tzinfos=_zone)
            return [exact.timestamp()]
    offset = datetime.now().astimezone().tzinfo
    return [datetime.combine(day, time(), offset).timestamp() for day in days]


def _zone(_name: str | None, offset: int | None) -> int | None:
    return offset


@lru_cache(2**14)
def _readings(written: str) -> tuple[date, ...]:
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
        # A part that is missing comes from the default, and then the two readings differ.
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

    class Names(parserinfo):
        JUMP = [*parserinfo.JUMP, "de"]  # noqa: RUF012
        MONTHS: list[Any] = [  # noqa: RUF012
            (*english, *other.split())
            for english, other in zip(parserinfo.MONTHS, _MONTHS, strict=True)
        ]

    return parser(Names())
