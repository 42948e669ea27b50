"""Which area and menus a note asks for."""

from decimal import Decimal
from zoneinfo import ZoneInfo

import pytest

from core.book.notes import Note
from core.book.venue import Menu, Table, Venue
from core.reading.wish_words import read

TABLES = tuple(Table(area or "Main", 4, area=area) for area in ("", "terrace", "garden", "bar", "個室"))
MENUS = Menu("Set menu", Decimal(32)), Menu("Omakase course", Decimal(7000)), Menu("飲み放題", Decimal(2000))
VENUE = Venue("Fig", ZoneInfo("UTC"), {}, TABLES, menus=MENUS)


@pytest.mark.parametrize(
    ("words", "asked"),
    [
        ("on the terrace please", "want terrace"),
        ("we'd love to eat al fresco", "want terrace garden"),
        ("not outside", "avoid terrace garden"),
        ("indoors", "want  bar 個室"),
        ("anywhere but the bar", "avoid bar"),
        ("not the bar or the garden", "avoid bar; avoid garden"),
        ("the garden instead of the terrace", "want garden; drop terrace"),
        ("switch from the terrace to the garden", "drop terrace; want garden"),
        ("it doesn't have to be the terrace", "drop terrace"),
        ("the garden, or failing that the bar", "want garden; fallback bar"),
        ("the terrace, and if it's too small the garden", "want terrace; fallback garden"),
        ("if it isn't warm, not the terrace", "avoid terrace"),
        ("個室で。無理ならカウンターでいいです", "want 個室; fallback bar"),
        ("a private room", "want 個室"),
        ("a table with a view of the garden", ""),
        ("we'll have drinks at the bar first", ""),
        ("we are bringing an outside cake", ""),
        ("Barbara's birthday", ""),
        ("テラス席でお願いします", "want terrace garden"),
        ("カウンターじゃなくて個室で", "avoid bar; want 個室"),
        ("個室でなくても大丈夫です", "drop 個室"),
        ("テラスやカウンター以外", "avoid terrace garden; avoid bar"),
        ("the 32 set menu for everyone", "want Set menu"),
        ("12 set menus", "want Set menu"),
        ("the set menu at £50", "want "),
        ("the omakase please", "want Omakase course"),
        ("no set menu", "avoid Set menu"),
        ("deposit of £32 paid", ""),
        ("７，０００円のコースで飲み放題付き", "want Omakase course; want 飲み放題"),
        ("コースで、飲み放題はなし", "want Set menu Omakase course; drop 飲み放題"),
        ("three the omakase course and three the set menu", "want Omakase course; want Set menu"),
        ("前回カウンターで寒かったので別の席で", ""),
        ("last time we froze on the terrace", ""),
        ("all you can drink", "want 飲み放題"),
    ],
)
def test_a_note_is_read_against_the_venues_own_areas_and_menus(words, asked):
    assert "; ".join(f"{m.stance} {' '.join(m.names)}" for m in read(VENUE, Note(words)).mentions) == asked
