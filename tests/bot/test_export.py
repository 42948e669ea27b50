import csv
import io
import json
import sqlite3
from contextlib import closing
from datetime import timedelta

import pytest

from core.book.booking import Group, Member
from core.book.notes import Note
from tests.bot.books import SEVEN_IN_TOKYO, booking, store

LATE = booking(
    "CDF-234",
    starts_at=SEVEN_IN_TOKYO + timedelta(hours=5, minutes=30),
    restaurant="さくら",
    status="cancelled",
    tables=("T1", "T2"),
    notes=(Note('そばアレルギー, "severe"\nreally', "allergy"),),
    group=Group((Member("terminal:bo", "Bo", (Note("vegan", "diet"),)),)),
)


def cells(text, delimiter=","):
    return list(csv.reader(io.StringIO(text.removeprefix("\ufeff"), newline=""), delimiter=delimiter))


def test_jsonl_gives_every_booking_in_order_on_the_venues_calendar(maitre, location):
    store(location, LATE, booking())
    first, second = map(json.loads, maitre("export", MAITRE_DB=location).out.splitlines())
    assert first["code"] == "KTR-479"
    assert second == {
        "code": "CDF-234",
        "status": "cancelled",
        "owner": "terminal:ann",
        "restaurant": "さくら",
        "date": "2100-03-06",
        "time": "00:30",
        "starts_at": "2100-03-05T15:30:00Z",
        "party_size": 4,
        "tables": ["T1", "T2"],
        "notes": ['そばアレルギー, "severe"\nreally', "Bo: vegan"],
        "name": "",
        "allergies": ['そばアレルギー, "severe"\nreally'],
        "phone": "",
        "menus": [],
        "ends_at": "2100-03-05T17:30:00Z",
        "source": "chat",
        "created_at": "2100-03-03T10:00:00Z",
    }


def test_csv_is_marked_as_utf8_and_keeps_each_booking_in_one_row(maitre):
    store("maitre.db", LATE)
    out = maitre("export", "--format", "csv").out
    assert out.startswith(
        "\ufeffcode,status,owner,restaurant,date,time,starts_at,party_size,tables,notes,"
        "name,phone,allergies,menus,ends_at,source,created_at\r\n"
    )
    (row,) = cells(out)[1:]
    assert row[3:6] == ["さくら", "2100-03-06", "00:30"]
    assert row[7:10] == ["4", "T1; T2", 'そばアレルギー, "severe"\nreally; Bo: vegan']


@pytest.mark.parametrize("text", ["=1+1", "+1+1", "-1+1", "@SUM(1)", "\t=1+1", " =1+1", "＝1+1", "a;=1+1", "a\r=1+1"])
def test_no_cell_can_be_a_formula_however_a_spreadsheet_splits_the_row(maitre, text):
    store("maitre.db", booking(restaurant=text, notes=(Note("first"), Note(text))))
    out = maitre("export", "--format", "csv").out
    for delimiter in ",;\t":
        assert not [cell for row in cells(out, delimiter) for cell in row if cell.lstrip().startswith(tuple("=+-@＝"))]
    assert cells(out)[1][3].replace("'", "") == text
    assert json.loads(maitre("export").out)["restaurant"] == text


def test_with_no_book_there_are_no_bookings_and_none_is_made(maitre, folder, location):
    for _ in range(2):
        ended = maitre("export", MAITRE_DB=location, MAITRE_VENUES="missing.toml")
        assert (ended.code, ended.out) == (0, "")
        assert "There is no book in" in ended.err
    assert list(folder.iterdir()) == []


def test_it_does_not_wait_for_a_writer(maitre):
    store("maitre.db", booking())
    with closing(sqlite3.connect("maitre.db", isolation_level=None)) as writer:
        writer.executescript("BEGIN IMMEDIATE; UPDATE bookings SET status = 'cancelled'")
        assert json.loads(maitre("export").out)["status"] == "confirmed"


def test_a_file_that_is_no_database_is_explained_and_left_alone(maitre, folder):
    (folder / "maitre.db").write_text("a shopping list\n" * 20)
    ended = maitre("export")
    assert ended.code == 1
    assert "file is not a database" in ended.err
    assert (folder / "maitre.db").read_text() == "a shopping list\n" * 20
