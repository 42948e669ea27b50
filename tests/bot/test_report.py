import json
from datetime import date, timedelta

import pytest

from core.flows.period import read_period
from tests.bot.books import SEVEN_IN_TOKYO, booking, store
from tests.harness import venue

WEDNESDAY = date(2030, 5, 8)


@pytest.mark.parametrize(
    ("spellings", "first", "last"),
    [
        (("", "last 30 days", "過去30日"), "2030-04-09", "2030-05-08"),
        (("yesterday", "Tuesday", "7 May", "May 7th", "5月7日", "昨日の", "2030-05-07"), "2030-05-07", "2030-05-07"),
        (("last week", "for last week", "先週", "29 Apr - 5 May", "4月29日から5月5日まで"), "2030-04-29", "2030-05-05"),
        (("April", "last month", "先月", "４月", "2030-04", "apr 2030"), "2030-04-01", "2030-04-30"),
        (("December", "12月"), "2029-12-01", "2029-12-31"),
        (("2029", "last year", "2029年"), "2029-01-01", "2029-12-31"),
        (("1 to 15 March", "March 1-15", "3月1日〜15日", "2030-03-01..2030-03-15"), "2030-03-01", "2030-03-15"),
        (("1 May to 20 May", "1-20 May", "from 2030-05-01 to 2030-05-20"), "2030-05-01", "2030-05-20"),
        (("December to January", "12月〜1月"), "2029-12-01", "2030-01-31"),
    ],
)
def test_a_period_looks_back(spellings, first, last):
    for words in spellings:
        assert read_period(words, WEDNESDAY, None) == (date.fromisoformat(first), date.fromisoformat(last)), words


@pytest.mark.parametrize(
    "words", ["soon", "30 February", "2/4", "0 days", "9999", "2030-05-07 to 2030-05-01", "-", "7"]
)
def test_an_unclear_period_is_not_guessed(words):
    assert read_period(words, WEDNESDAY, None) is None


def test_the_figures_of_a_period(maitre, folder, monkeypatch):
    (folder / "venues.toml").write_text(venue(name="Sakura"), "utf-8")
    monkeypatch.setattr("bot.wiring.real_clock", lambda: SEVEN_IN_TOKYO + timedelta(minutes=30))
    nine = SEVEN_IN_TOKYO + timedelta(hours=2)
    changes = [
        {"status": "finished"},
        {"party_size": 2},
        {"status": "seated", "source": "walk_in", "party_size": 1},
        {"starts_at": nine, "party_size": 8},
        *({"status": status} for status in ("no_show", "cancelled", "waitlisted", "pending")),
        {"restaurant": "Elsewhere"},
        {"day": date(2100, 3, 6)},
    ]
    store("maitre.db", *(booking(f"CDF-22{n}", tables=(), **change) for n, change in enumerate(changes)))
    assert json.loads(maitre("report", "--json").out) == {
        "restaurant": "Sakura",
        "from": "2100-02-04",
        "to": "2100-03-05",
        "covers": 15,
        "parties": 4,
        "walk_ins": 1,
        "cancelled": 1,
        "no_shows": 1,
        "no_show_rate": 1 / 3,
        "covers_by_hour": {"19:00": 7, "21:00": 8},
    }
    out = maitre("report", "today").out
    assert "No-show rate: 33.3% (1 of 3)\nBusiest hours: 21:00 (8 covers), 19:00 (7 covers)" in out
    assert "no bookings" in maitre("report", "last", "year").out
    assert "which period" in maitre("report", "whenever").err
