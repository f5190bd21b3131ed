from datetime import datetime, timedelta, timezone

import pytest

from sitegen.sources.dates import parse_day


@pytest.mark.parametrize(
    "written",
    [
        *(
            "2024-03-15",
            "2024-03-15T23:30:00-08:00",
            "2024/3/15",
            "20240315",
            "15.03.2024",
            "15.3.24",
        ),
        *("15/03/2024", "3/15/24 9:30 PM", "15-Mar-24", "March 15th, 2024", "03 15, 2024"),
        *("Fri, 15 Mar 2024 10:00:00 GMT", "Fri Mar 15 10:00:00 +0000 2024", "Mar 15 2024, 22:06"),
        *("vendredi 15 mars 2024", "15 de março de 2024", "venerdì 15 marzo 2024", "2024年3月15日"),
        *("15. März 2024", "15 de marzo de 2024", "45366", "1710500000", "1710500000000"),
        *("2024/03/15 10:22:01 AM GMT+1", "2024/03/15 1:22:01 p. m. GMT-3", "15/03/2024 10.22.01"),
        *("March 15, 2024 3:20 PM (GMT+5:30)", "15 mars 2024 à 10:22", "[[2024-03-15]]"),
        *("15. März 2024 um 10:22 Uhr", "15 de março de 2024 às 10:22"),
    ],
)
def test_a_day_as_people_write_it(written):
    assert str(parse_day(written)) == "2024-03-15"


@pytest.mark.parametrize(
    "written", ["01/02/2024", "March 2024", "2024", "15 March", "2024-02-31", "8/10"]
)
def test_no_day_is_guessed(written):
    assert parse_day(written) is None


def test_a_short_year_is_not_in_the_far_future():
    assert parse_day("15-Mar-68").year == 1968


@pytest.mark.parametrize(
    ("other", "flags", "expected"),
    [
        ("15/03/2024", [], "2024-02-01"),
        ("03/15/2024", [], "2024-01-02"),
        ("2024-03-15", [], "01/02/2024"),
        ("2024-03-15", ["--day-first"], "2024-02-01"),
        ("2024-03-15", ["--month-first"], "2024-01-02"),
    ],
)
def test_one_clear_date_or_an_option_settles_a_column(curator, other, flags, expected):
    curator.write({"a.csv": f"film,review,date\nFog,A,01/02/2024\nFog,B,{other}"})
    assert ("either of two days" in curator.imports("a.csv", *flags)) == ("/" in expected)
    assert [review.date for review in curator.read()["Fog", None]] == [expected, "2024-03-15"]


def test_a_form_that_was_sent_just_now_east_of_greenwich_is_not_in_the_future(curator):
    now = datetime.now(timezone(timedelta(hours=9)))
    rows = (f"{now + timedelta(hours=h):%Y/%m/%d %I:%M:%S %p} GMT+9,In {h}." for h in (0, 1))
    curator.write({"reviews/A/a.csv": "Timestamp,Review\n" + "\n".join(rows)})
    assert curator.texts() == ["In 0."]
