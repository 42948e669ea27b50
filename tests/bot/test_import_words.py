"""What staff write in a sheet's cells, in their own shorthand."""

import csv
import io
import json
from datetime import date, time

import openpyxl
import pytest

VENUE = """
[[venue]]
name = "Kaede"
timezone = "Asia/Tokyo"
hours = { mon-sun = ["17:00-22:00"] }
menu = [
  { name = "Harvest menu", price = 55 }, { name = "Cider pairing", price = 20 },
  { name = "もつ鍋コース", price = 3500 }, { name = "水炊きコース", price = 4500 },
  { name = "90分飲み放題", aliases = ["飲放"], price = 1500 },
]
table = [
  { name = "7番", seats = 4 }, { name = "T8", seats = 4 }, { name = "9", seats = 6, area = "patio" },
  { name = "桐", seats = 6, area = "小上がり" },
]
"""


@pytest.fixture
def bring(maitre, folder):
    (folder / "venues.toml").write_text(VENUE, "utf-8")

    def bring(content):
        (folder / "sheet").write_bytes(content if isinstance(content, bytes) else content.encode())
        ended = maitre("import", "sheet")
        return ended.out + ended.err, [json.loads(line) for line in maitre("export").out.splitlines()]

    return bring


@pytest.fixture
def column(bring):
    """Imports a booking for each cell, a day apart, and gives the output and one field by cell."""

    def column(header, cells, field):
        sheet = io.StringIO()
        rows = ([f"2100-03-{day:02}", "19:00", f"G{day}", 2, cell] for day, cell in enumerate(cells, 1))
        csv.writer(sheet).writerows([["Date", "Time", "Name", "Covers", header], *rows])
        said, stored = bring(sheet.getvalue())
        return said, {cell: row[field] for cell, row in zip(cells, stored, strict=True)}

    return column


@pytest.mark.parametrize("header", ["Dietaries", "Diet / intolerances", "Allergies", "苦手・アレルギー等"])
def test_in_a_column_about_diet_all_but_a_preference_is_an_allergy(column, header):
    allergies = ["sesame x2", "DF", "nightshades", "1 vegan, 1 lupin", "かに", "山芋", "yes"]
    said, found = column(
        header, [*allergies, "2 x vegan", "halal, no pork", "ベジタリアン1名", "none", "×"], "allergies"
    )
    assert [cell for cell in found if found[cell]] == allergies
    assert "7 bookings have allergies" in said


def test_in_the_notes_a_bare_food_or_an_abbreviation_is_an_allergy(column):
    allergies = [
        "peanuts",
        "birthday, 1 x egg",
        "2 gf",
        "regular prawns x1",
        "かに",
        "常連 卵・小麦",
        "そば×",
        "卵アレ",
    ]
    harmless = ["loves the oysters", "bringing a cheese cake", "Mr Gfeller", "窓のそば希望", "アレンジ花"]
    _, found = column("Notes", allergies + harmless, "allergies")
    assert [cell for cell in found if found[cell]] == allergies


def test_menus_by_short_name_alias_and_price(column):
    ordered = {
        "harvest": ["Harvest menu"],
        "Harvest x2 & cider": ["Harvest menu", "Cider pairing"],
        "もつ鍋": ["もつ鍋コース"],
        "水炊き（飲放込み）": ["水炊きコース", "90分飲み放題"],
        "3,500円飲み放題付": ["もつ鍋コース", "90分飲み放題"],
        "4500円コース": ["水炊きコース"],
        "席のみ": [],
        "コース": [],
        "harvest + cheese board": ["Harvest menu"],
    }
    said, found = column("Menu", ordered, "menus")
    assert found == ordered
    listed = [line.split(" does not plainly")[0] for line in said.splitlines() if "does not plainly" in line]
    assert listed == ['Row 9: "コース"', 'Row 10: "harvest + cheese board"']


@pytest.mark.parametrize(("header", "menu"), [("飲放", "90分飲み放題"), ("Cider pairing?", "Cider pairing")])
def test_a_column_named_after_a_menu_orders_it(column, header, menu):
    said, found = column(header, ["〇", "Y", "2", "×", "no", "", "ask"], "menus")
    assert list(found.values()) == [[menu]] * 3 + [[]] * 4
    assert f'Row 8: "{header}: ask" does not plainly name' in said


@pytest.mark.parametrize("header", ["Menu choice", "ご予約コース"])
def test_any_column_about_menus_is_read_for_them(column, header):
    assert column(header, ["Harvest"], "menus")[1] == {"Harvest": ["Harvest menu"]}


def test_a_menu_in_the_notes_is_ordered_only_if_they_say_no_more(column):
    said, found = column("Notes", ["birthday, harvest menu", "no harvest menu", "unsure about harvest menu"], "menus")
    assert list(found.values()) == [["Harvest menu"], [], []]
    assert "Row 4:" in said and "Row 3:" not in said


def test_a_plain_mark_in_the_notes_is_the_status(column):
    off = ["Cancelled by email 2/3", "regular - CXL", "phoned to cancel", "【キャンセル】", "2/28 電話にてキャンセル"]
    on = ["may cancel", "cake cancelled", "2 cancelled", "cancelled, rebooked", "not cancelled", "cancelled?"]
    on += ["キャンセル待ち", "1名キャンセル", "キャンセル料説明済み", "キャンセルの可能性あり"]
    said, found = column("備考", off + on, "status")
    assert found == dict.fromkeys(off, "cancelled") | dict.fromkeys(on, "confirmed")
    assert "Rows 2–6: marked as cancelled" in said and said.count("so the booking stands") == len(on)


def test_a_table_by_its_number_or_its_area(column):
    tables = {"7": ["7番"], "Table 8": ["T8"], "９卓": ["9"], "7 8": ["7番", "T8"], "座敷": ["桐"], "Patio": ["9"]}
    said, found = column("Table", [*tables, "44"], "tables")
    assert found.items() >= tables.items()
    assert said.count("Row") == 1 and 'has no table or area "44"' in said


def test_an_area_in_the_notes_is_kept_to_and_a_full_one_is_named(bring):
    notes = ("wants terrace", "nut allergy; 小上がり希望", "patio pls")
    said, stored = bring("Date,Time,Name,Pax,Notes\n" + "".join(f"2100-03-05,19:00,{n[0]},2,{n}\n" for n in notes))
    assert {row["name"]: row["tables"] for row in stored}.items() >= {"w": ["9"], "n": ["桐"]}.items()
    assert "Row 4: p," in said and "(patio) has no free table" in said


def test_a_party_in_words_is_counted_and_the_words_are_kept(bring):
    _, stored = bring("日付,時間,人数\n2100/3/5,18:00,大人3 子供2\n2100/3/6,18:00,4名\n")
    assert [(row["party_size"], row["notes"]) for row in stored] == [(5, ["人数: 大人3 子供2"]), (4, [])]


def test_one_cause_is_said_once_with_its_rows(bring):
    days = ("5 Mar", "6 Mar", "7 Mar", "2100-03-08", "9 Mar")
    said, stored = bring("Date,Time,Pax\n" + "".join(f"{day},19:00,2\n" for day in days))
    assert said.count("has no year") == 1 and "Rows 2–4, 6:" in said and "--year" in said and not stored


def test_merged_cells_count_for_each_of_their_rows(bring):
    book, file = openpyxl.Workbook(), io.BytesIO()
    rows = [[date(2100, 3, 5), time(18), "A", 2], [None, None, "B", 2], [None, time(20)], [None, None, "Total", 4]]
    for row in (["Date", "Time", "Name", "Pax"], *rows, [date(2100, 3, 6), time(19), "C", 2]):
        book.active.append(row)
    for cells in ("A2:A5", "B2:B3"):
        book.active.merge_cells(cells)
    book.save(file)
    said, stored = bring(file.getvalue())
    assert sorted(f"{row['name']} {row['date'][-2:]} {row['time']}" for row in stored) == [
        "A 05 18:00",
        "B 05 18:00",
        "C 06 19:00",
    ]
    assert "Row" not in said


def test_an_empty_date_is_the_one_above_only_where_each_day_is_dated_once(bring):
    first = "Date,Time,Name,Pax\n2100-03-05,18:00,A,2\n"
    assert "Row 4: the date is missing" in bring(first + "2100-03-05,19:00,B,2\n,20:00,C,2\n")[0]
    assert 'Row 3: "Ng, 4 of them" is not a date' in bring(first + '"Ng, 4 of them"\n')[0]
    said, stored = bring(first + ",19:00,B,2\n2100-03-06,,,\n,20:00,C,2\n")
    assert [row["date"] for row in stored] == ["2100-03-05", "2100-03-05", "2100-03-06"]
    assert "Rows 3, 5: the date is empty" in said
