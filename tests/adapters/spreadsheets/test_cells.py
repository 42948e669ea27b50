from datetime import date, datetime, time, timedelta

import pytest

from adapters.spreadsheets.dates import read_date, read_stay, read_times
from adapters.spreadsheets.party import read_party
from adapters.spreadsheets.problems import Problem

SUNDAY = date(2030, 3, 24)


def days(cell, *, japanese=False, year=None):
    return set(read_date(cell, japanese=japanese, year=year).readings.values())


@pytest.mark.parametrize(
    "cell",
    [
        *("2030-03-24", "2030/3/24", "24.03.2030", "3/24/30", "24/03/30", "20300324", "24-Mar-30", "March 24, 2030"),
        *(
            "Sun 24th Mar 2030",
            "Sunday, 24 March 2030",
            "2030年3月24日(日)",
            "２０３０／３／２４",
            "令和12年3月24日 日曜日",
        ),
        *("R12.3.24", "47566", 47566, 20300324, SUNDAY, datetime.combine(SUNDAY, time())),
    ],
)
def test_a_date_in_any_spelling(cell):
    assert days(cell) == {SUNDAY}


def test_a_japanese_sheet_has_the_year_first_and_then_the_month():
    assert days("30/3/4", japanese=True) == days("3/4", japanese=True, year=2030) == {date(2030, 3, 4)}


def test_day_and_month_stay_open_unless_the_weekday_tells():
    assert days("2/4/2030") == {date(2030, 4, 2), date(2030, 2, 4)}
    assert days("Tue 2/4/2030") == {date(2030, 4, 2)}


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        *[
            ("2030-02-29", "no_such_date"),
            ("13/13/2030", "no_such_date"),
            ("3月24日", "no_year"),
            ("24 Mar", "no_year"),
        ],
        *[("soon", "not_a_date"), ("24/3/203", "odd_year"), ("Mon 24 March 2030", "wrong_weekday"), (4, "not_a_date")],
        ("March 2030", "not_a_date"),
    ],
)
def test_what_is_no_date_has_its_cause(cell, cause):
    with pytest.raises(Problem) as raised:
        days(cell)
    assert raised.value.key == cause


@pytest.mark.parametrize(
    "cell",
    [
        *(
            "19:30",
            "19:30:00",
            "7:30 PM",
            "7.30pm",
            "7:30:00 p.m.",
            "19h30",
            "1930",
            "19時30分",
            "午後7時半",
            "１９：３０〜",
        ),
        *("0.8125", 0.8125, 19.3, 1930, time(19, 30), time(19, 29, 59), timedelta(hours=19.5)),
    ],
)
def test_a_time_in_any_spelling(cell):
    start, end = read_times(cell)
    assert (start.minute, start.may_be_pm, end) == (19 * 60 + 30, False, None)


@pytest.mark.parametrize("cell", ["3/24/2030 7:30 PM", "2030-03-24T19:30:00", "2030年3月24日19時半", 47566.8125])
def test_a_time_may_stand_with_its_date(cell):
    assert days(cell) == {SUNDAY}
    assert read_times(read_date(cell, japanese=False, year=None).time)[0].minute == 19 * 60 + 30


@pytest.mark.parametrize("cell", ["19:75", "31:00", "dinner", "7 or 8", "13:00 am"])
def test_what_is_no_time_is_refused(cell):
    with pytest.raises(Problem):
        read_times(cell)


@pytest.mark.parametrize("cell", [150, "150 min", 2.5, "2h30", "2:30", time(2, 30), "2時間半", "150分"])
def test_a_stay_in_any_spelling(cell):
    assert read_stay(cell) == timedelta(minutes=150)


@pytest.mark.parametrize(
    "cell",
    [
        *(
            "5",
            "5.0",
            "x5",
            "5 pax",
            "4+1 high chair",
            "4 + baby",
            "3 adults, 2 kids",
            "3A 2C",
            "4-5",
            "4 or 5",
            "5ish",
        ),
        *(
            "5 (2 kids)",
            "4 (+1 baby)",
            "5 incl 1 child",
            "大人3名・子供2名",
            "大人４＋幼児１",
            "４〜５名",
            "5名（うち子供2）",
            "約5人",
        ),
    ],
)
def test_a_party_in_any_spelling(cell):
    assert read_party(cell) == 5


@pytest.mark.parametrize(
    "cell", ["2.5", "4 2", "4/2", "5-3", "2 + dog", "4名 子供1", "3月4日", "kids", "-2", "2 tables"]
)
def test_an_unclear_party_is_refused(cell):
    with pytest.raises(Problem):
        read_party(cell)
