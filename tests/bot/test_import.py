import asyncio
import csv
import io
import json
import sys
from dataclasses import replace
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

import openpyxl
import pytest

from adapters import venue_file
from adapters.spreadsheets import files
from core.book.book import Book
from core.book.booking import Call, Group, Member
from core.book.importing import carry_out, plan_import
from core.book.notes import Note
from tests.bot.books import SEVEN_IN_TOKYO, booking, store, transact
from tests.harness import Bot, every_booking

VENUE = """
[[venue]]
name = "Sakura"
timezone = "Asia/Tokyo"
staff = ["terminal:host"]
staff_channel = "terminal:staff"
hours = { tue-thu = ["17:00-22:00"], fri = ["17:00-01:00"], sat-sun = ["17:00-22:00"] }
menu = [{ name = "Tasting", price = 60, minutes = 180 }]
table = [
  { name = "T1", seats = 2 }, { name = "T3", seats = 4, aliases = ["Window"] }, { name = "T6", seats = 6 },
  { name = "Bar", seats = 3, shared = true },
]
"""
HEADER = "Date,Time,Name,Covers,Phone,Notes\n"
SHEET = (
    HEADER + '19/03/2100,19:00,Zoë Müller,4,07700 900123,"sesame allergy, severe"\n02/04/2100,7.30,de Wit,2,,£20 paid\n'
)
READ = [
    ("2100-03-19", "19:00", "Zoë Müller", 4, "07700 900123", ["sesame allergy, severe"], ["sesame allergy, severe"]),
    ("2100-04-02", "19:30", "de Wit", 2, "", ["£20 paid"], []),
]


@pytest.fixture
def bring(maitre, folder):
    (folder / "venues.toml").write_text(VENUE, "utf-8")

    def bring(content, *options, **settings):
        (folder / "sheet").write_bytes(content if isinstance(content, bytes) else content.encode())
        return maitre("import", *options, "sheet", **settings)

    return bring


@pytest.fixture
def stored(maitre):
    def stored(*fields, **settings):
        fields = fields or ("date", "time", "name", "party_size", "phone", "notes", "allergies")
        rows = map(json.loads, maitre("export", **settings).out.splitlines())
        return [tuple(row[field] for field in fields) for row in rows]

    return stored


def separated_by(mark):
    out = io.StringIO()
    csv.writer(out, delimiter=mark).writerows(csv.reader(io.StringIO(SHEET)))
    return out.getvalue()


def workbook(**sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
        for cell in sheet["E"]:
            cell.number_format = "00000000000"
    book.save(file)
    return file.getvalue()


SAVED = {
    "plain": SHEET,
    "utf-8 with a mark": SHEET.encode("utf-8-sig"),
    "windows": ("sep=;\r\n" + separated_by(";")).encode("cp1252"),
    "unicode text": separated_by("\t").encode("utf-16"),
    "old line ends": SHEET.replace("\n", "\r"),
    "title, gaps and total": "Spring, so far\n,,,\n" + SHEET.replace("\n02", f"\n,,,,,\n{HEADER}02") + "Total,,,6,,\n",
    "month first": SHEET.replace("19/03", "3/19").replace("02/04", "4/2"),
    "other headers": SHEET.replace(HEADER, " BOOKING DATE (dd/mm), time, Guest_Name, # of guests, Tel., Comments\n"),
}


@pytest.mark.parametrize("form", SAVED)
def test_a_sheet_reads_the_same_however_it_was_saved(bring, stored, form):
    assert "Imported 2 bookings" in bring(SAVED[form]).out
    assert stored() == READ


@pytest.mark.parametrize("encoding", ["cp932", "utf-8", "utf-16"])
def test_a_japanese_sheet(bring, stored, folder, encoding):
    (folder / "venues.toml").write_text(VENUE.replace("staff =", 'language = "ja"\nstaff ='), "utf-8")
    rows = "来店日,曜日,時間,姓,名,大人,子供,アレルギー,コース\n"
    rows += "2100/3/5,金,25:00,髙橋,ﾊﾅ,２名,1,そば,60円\n〃,金,18時半,林,,2,,なし,\n"
    assert bring(rows.encode(encoding)).code == 0
    assert stored("date", "time", "name", "party_size", "allergies", "menus") == [
        ("2100-03-05", "18:30", "林", 2, [], []),
        ("2100-03-06", "01:00", "髙橋 ﾊﾅ", 3, ["そば"], ["Tasting"]),
    ]


def test_letters_that_another_encoding_could_also_spell(bring, stored):
    assert "Unicode" not in bring(HEADER + "2100-03-05,19:00,Daë Kävü-Vuçéré,2\n").out
    assert 'If "£5" looks wrong' in bring((HEADER + "2100-03-05,20:00,Ng,2,,£5\n").encode("cp1252")).out
    assert stored("name", "notes") == [("Daë Kävü-Vuçéré", []), ("Ng", ["£5"])]


def test_a_workbook_with_typed_cells_and_several_sheets(bring, stored):
    header = HEADER.strip().split(",")
    ended = bring(
        workbook(
            Summary=[["Exported from Numbers"]],
            March=[["Bookings"], [], header, [date(2100, 3, 5), timedelta(hours=24.5), "Ng", 2.0, 7700900123, 12]],
            April=[header, [datetime.combine(date(2100, 4, 2), time(18)), None, "Oh", 3], [73142, time(20), "Wu", "2"]],
        )
    )
    assert 'The sheet "Summary" was left out' in ended.out
    assert stored("date", "time", "name", "party_size", "phone", "notes") == [
        ("2100-03-06", "00:30", "Ng", 2, "07700900123", ["12"]),
        ("2100-04-02", "18:00", "Oh", 3, "", []),
        ("2100-04-02", "20:00", "Wu", 2, "", []),
    ]


def test_a_guest_is_not_taken_for_a_total_and_a_past_party_has_left(bring, stored):
    bring("Name,When,Day,Covers,Status\nSum,2001-03-06 19:00,Tue,2,Arrived\nSum,,,2,\n")
    assert stored("name", "status", "notes") == [("Sum", "finished", [])]


def test_other_columns_are_kept_as_notes(bring, stored):
    ended = bring("Date,Time,Name,Pax,Email,Dietary,Menu\n2100-03-05,19:00,Ng,2,ng@example.com,no shellfish,Brunch\n")
    assert "kept as notes: Email." in ended.out
    notes = ["no shellfish", "Email: ng@example.com", "Menu: Brunch"]
    assert stored("notes", "allergies") == [(notes, ["no shellfish"])]


def test_every_faulty_row_is_named_and_nothing_is_written(bring, stored):
    ended = bring(
        SHEET + "31/04/2100,19:00,A,lots\n\n3/20/2100,19:00,B,2\n20/03/2100,,C,2\n20/03/2100,19:00,Lee,Jo,2,,x\n"
    )
    assert ended.code == 1 and stored() == []
    for said in (
        'Row 4: the date "31/04/2100" does not exist',
        'Row 4: "lots" is not a party size',
        'Row 6: "3/20/2100" has the month first',
        "Row 7: the time is missing",
        'Row 8: "x" is beyond the last column',
        "these 4 rows",
    ):
        assert said in ended.err


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "has no bookings"),
        (HEADER, "has no bookings"),
        ("2100-03-05,19:00,Ng,2\n", "No header"),
        ("Date,Time,Name,How many\n", "no column for the party size"),
        ("Date,Visit date,Time,Covers\n", "mean the same"),
        (HEADER + '2100-03-05,19:00,"Ng,2\n2100-03-06,19:00,Oh,2\n', "Row 2 has a quotation mark"),
        (HEADER + "2100-03-05,19:00,Ng,2,4.47701E+11\n", "lost its last digits"),
        (HEADER + "2100-03-05,19:00,Ng,\x1b[2J\n", '" [2J" is not a party size'),
        (b"PK\x03\x04 and no more", "not a CSV or .xlsx"),
        (b"\xd0\xcf\x11\xe0 of an old workbook", "not a CSV or .xlsx"),
        ('{"date": ', "Line 1"),
    ],
)
def test_a_file_that_cannot_be_read_says_why(bring, content, cause):
    ended = bring(content)
    assert ended.code == 1 and cause in ended.err


def test_a_file_past_the_limit_is_refused(bring):
    assert "more than 50,000 rows" in bring(HEADER + "2100-03-05,19:00,Ng,2\n" * (files.MOST_ROWS + 1)).err


def test_it_asks_when_day_and_month_could_be_swapped(bring, stored, monkeypatch):
    unclear = HEADER + "02/04/2100,19:00,Ng,2\n"
    ended = bring(unclear)
    assert ended.code == 1 and "Fri 2 Apr 2100 or Thu 4 Feb 2100" in ended.err and "--date-order" in ended.err
    assert "Fri 2 Apr 2100" in bring(unclear, "--dry-run", "--date-order", "day_first").out
    keyboard = io.StringIO("3\n2\n")
    keyboard.isatty = lambda: True
    monkeypatch.setattr(sys, "stdin", keyboard)
    assert bring(unclear).code == 0
    assert stored("date") == [("2100-02-04",)]


def test_a_dry_run_sees_the_book_and_leaves_it_alone(bring, stored, folder):
    assert "Would import 2 bookings" in bring(SHEET, "--dry-run").out
    assert not list(folder.glob("maitre.db*"))
    bring(SHEET)
    ended = bring(SHEET + "20/03/2100,19:00,Ng,2\n", "--dry-run")
    assert "Would import 1 booking" in ended.out and "2 rows are in the book already" in ended.out
    assert stored() == READ


def test_a_second_run_adds_nothing_even_after_staff_changed_a_booking(bring, stored, location):
    twins = SHEET + "02/04/2100,19:30,de Wit,2,,£20 paid\n"
    assert "Row 4: de Wit, Fri 2 Apr 2100 19:30, party of 2: an earlier row" in bring(twins, MAITRE_DB=location).out
    first = transact(location, lambda tx: tx.bookings.every())[0]
    store(location, replace(first, guest_name="Z", status="cancelled", starts_at=first.starts_at - timedelta(hours=1)))
    before = stored(MAITRE_DB=location)
    ended = bring(twins, MAITRE_DB=location)
    assert "3 rows are in the book already" in ended.out and "with other details" in ended.out
    assert stored(MAITRE_DB=location) == before and len(before) == 3


def test_tables_are_given_by_the_books_rules_and_misfits_are_listed(bring, stored, location):
    store(location, booking(party_size=2, guest_name="Ann"))
    rows = ("A,2,window", "B,2,T3", "C,6,", "D,5,", "E,1,Bar")
    sheet = "Date,Time,Name,Covers,Table\n" + "".join(f"2100-03-05,19:00,{row}\n" for row in rows)
    ended = bring(sheet + "2100-03-08,19:00,F,4,\n2001-03-05,19:00,G,40,\n", MAITRE_DB=location)
    tables = dict(stored("name", "tables", MAITRE_DB=location))
    assert sorted(tables.pop("Ann") + tables.pop("B")) == ["Bar", "T1"]
    assert tables == {"A": ["T3"], "C": ["T6"], "D": [], "E": ["Bar"], "F": ["T3"], "G": []}
    assert "Row 5: D, Fri 5 Mar 2100 19:00, party of 5: fits no table" in ended.out
    assert "table T3 is taken" in ended.out and "party of 4: the venue is closed then" in ended.out
    assert "Row 8" not in ended.out and stored("status", MAITRE_DB=location)[0] == ("finished",)


def test_a_table_booked_during_an_import_is_not_given_twice(folder):
    (folder / "venues.toml").write_text(VENUE, "utf-8")
    directory, zone = venue_file.load(folder / "venues.toml"), ZoneInfo("UTC")
    plan = transact(
        "book.db", lambda tx: plan_import(Book(tx, directory, zone), [booking("", tables=(), guest_name="A")])
    )
    assert plan.new[0].tables == ("T3",)
    store("book.db", booking())
    assert transact("book.db", lambda tx: carry_out(Book(tx, directory, zone), plan)).new[0].tables == ("T6",)


@pytest.mark.parametrize("form", ["csv", "jsonl"])
def test_an_export_comes_back_as_it_was(bring, maitre, form):
    notes = (
        Note("=1+1"),
        Note("'-5"),
        Note('kiwi, "badly"\n+ lime', "allergy"),
        Note("nut allergy? no; just a dislike"),
    )
    later = SEVEN_IN_TOKYO + timedelta(hours=5, minutes=30)
    store(
        "old.db",
        booking(notes=notes, guest_name="@home", phone="+81 90 0000 0000", menus=("Tasting",)),
        booking("CDF-234", starts_at=later, group=Group((Member("terminal:bo", "Bo", (Note("egg", "allergy"),)),))),
        booking("CDF-235", status="no_show", by_staff=True, owner="terminal:host", tables=("gone",)),
        booking("CDF-236", status="waitlisted", tables=(), source="walk_in", by_staff=True),
        booking("CDF-237", status="requested", restaurant="Chez Max", zone="Europe/Paris", tables=(), call=Call()),
    )
    exported = maitre("export", "--format", form, MAITRE_DB="old.db").out
    assert "Imported 5 bookings" in bring(exported).out
    assert maitre("export", "--format", form).out == exported
    for database in ("maitre.db", "old.db"):
        assert bring(exported, MAITRE_DB=database).out == "5 rows are in the book already.\nNothing was imported.\n"


def test_with_several_venues_one_must_be_named(bring, stored, folder):
    (folder / "venues.toml").write_text(VENUE + VENUE.replace('"Sakura"', '"梅"\nlanguage = "ja"'), "utf-8")
    assert "--venue" in bring(SHEET).err
    assert "It lists: Sakura, 梅" in bring(SHEET, "--venue", "Ume").err
    assert "2件の予約を取り込みました" in bring(SHEET, "--venue", "梅").out
    assert stored("restaurant") == [("梅",)] * 2


def test_nobody_is_messaged_now_or_later(bring, maitre, folder):
    statuses = {"CDF-234": "confirmed", "CDF-235": "pending", "CDF-236": "waitlisted"}
    allergy = (Note("egg", "allergy"),)
    store("old.db", *(booking(code, status=status, tables=(), notes=allergy) for code, status in statuses.items()))
    assert bring(maitre("export", MAITRE_DB="old.db").out).code == bring(SHEET).code == 0

    async def replies():
        bot = Bot(folder, VENUE)
        bot.now = SEVEN_IN_TOKYO - timedelta(days=3)
        await bot.restart()
        try:
            assert len(await every_booking(bot.services.store)) == 5
            return [reply for days in (0, 2.5, 1, 13.8, 30) for reply in (await bot.wait(days=days)).replies]
        finally:
            await bot.close()

    assert asyncio.run(replies()) == []
