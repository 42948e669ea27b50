"""Areas, seasons, counters, menus, and hours by date."""

from datetime import date
from decimal import Decimal

import pytest

from adapters.venue_file import load
from core.book.layout import Table
from core.book.venue import Menu
from core.errors import SetupError

LUNCH, DINNER, LATE = ((720, 840),), ((1080, 1320),), ((1080, 1500),)


@pytest.fixture
def read(tmp_path):
    def read(keys="", hours="", rest=""):
        path = tmp_path / "venues.toml"
        head = f'[[venue]]\nname = "Fig"\ntimezone = "Asia/Tokyo"\n{keys}\n'
        table = '[[venue.table]]\nname = "A"\nseats = 4\n'
        path.write_text(f'{head}[venue.hours]\nmon-sat = "18:00-22:00"\n{hours}\n{table}{rest}\n', "utf-8")
        return load(path).venues[0]

    return read


def test_a_table_and_a_menu_have_every_key(read):
    table = 'aliases = "Old A"\narea = "Garden"\nseason = "11-15..02-29"\nmin_seats = 2\nshared = true\nonline = false'
    other = '[[venue.table]]\nname = "B"\nseats = 2\narea = "garden"'
    menu = '[[venue.menu]]\nname = "Feast"\naliases = ["宴"]\nprice = "£38.50"\nminutes = 150\nmin_party = 4'
    venue = read(rest=f"{table}\n{other}\n{menu}")
    assert venue.tables[0] == Table("A", 4, (), ("Old A",), "Garden", ((11, 15), (2, 29)), 2, True, False)
    assert venue.areas == ("Garden",)
    assert venue.menus == (Menu("Feast", Decimal("38.5"), ("宴",), 150, 4),)
    assert venue.table("ｏｌｄ ａ") == venue.tables[0]
    assert [len(venue.find_menus(words)) for words in ("feast", "宴", "£38.50", "38")] == [1, 1, 1, 0]
    days = date(2030, 11, 14), date(2030, 11, 15), date(2031, 1, 1), date(2031, 2, 28), date(2031, 3, 1)
    assert [venue.tables[0].in_season(day) for day in days] == [False, True, True, True, False]


@pytest.mark.parametrize(
    "hours",
    [
        'holiday = "closed"\nholiday_eve = "18:00-01:00"\n"2030-05-04..2030-05-10" = "12:00-14:00"\n2030-05-08 = []',
        '祝日 = "休み"\n"日・祝前日" = "18時〜翌1時"\n"2030年5月4日〜2030年5月10日" = "12時〜14時"\n"2030/5/8" = []',
    ],
)
def test_a_date_beats_a_range_a_holiday_its_eve_and_all_a_weekday(read, hours):
    venue = read('holidays = "JP"', hours)  # 3, 4, 5 and 6 May 2030 are holidays
    found = [venue.windows(date(2030, 5, day)) for day in (1, 2, 3, 4, 8, 10, 11)]
    assert found == [DINNER, LATE, (), LUNCH, (), LUNCH, DINNER]


def test_facts_may_still_be_named_like_the_newer_settings(read):
    venue = read(rest='[venue.facts]\nmenu = "Fish, mostly."\nholidays = "None"')
    assert (venue.facts, venue.menus, venue.holidays) == ({"menu": "Fish, mostly.", "holidays": "None"}, (), None)


@pytest.mark.parametrize(
    ("where", "lines", "said"),
    [
        ("keys", 'holidays = "Japan"', 'Write a code, like "JP"'),
        ("keys", 'holidays = "GB-XYZ"', "not a part of GB"),
        ("hours", 'holiday = "closed"', 'add a line like holidays = "JP"'),
        ("hours", 'holidays = "JP"', "belongs right under [[venue]]"),
        ("hours", '"24/12/2030" = "closed"', "with the year first"),
        ("hours", '2030-02-30 = "closed"', '"2030-02-30" is not a date'),
        ("hours", '"2030-08-17..2030-08-03" = "closed"', "ends before it starts"),
        ("hours", '2030-08-03 = []\n"2030/8/3" = []', "is given twice"),
        ("hours", '2030-08-03 = ["12:00-15:00", "14:00-16:00"]', "two ranges overlap"),
        ("rest", 'season = "31-05..30-09"', "month first"),
        ("rest", "min_seats = 5", "more than its 4 seats"),
        ("rest", '[[venue.table]]\nname = "B"\nseats = 2\naliases = "a"', "two tables answer to"),
        ("rest", '[[venue.table]]\nname = "B"\nseats = 8\nshared = true\njoins = "A"', "a shared table joins none"),
        ("rest", '[[venue.menu]]\nname = "Feast"\nprice = "cheap"', 'menu "Feast", price: "cheap" is not a price'),
        ("rest", '[[venue.menu]]\nname = "Feast"\nminuts = 90', 'Did you mean "minutes"?'),
        ("rest", "price = 38", "belongs under a [[venue.menu]]"),
    ],
)
def test_a_fault_is_named(read, where, lines, said):
    with pytest.raises(SetupError) as error:
        read(**{where: lines})
    assert said in str(error.value)
