"""Lists of who is coming are counted, and lose no line that says more than a name."""

from datetime import UTC, datetime

import pytest

from core.reading.context import Context
from core.reading.parts import read_parts

NOW = Context(datetime(2027, 3, 3, 10, tzinfo=UTC))


def read(*lines):
    (reading,) = read_parts("\n".join(lines), NOW)
    return reading


@pytest.mark.parametrize(
    ("lines", "party"),
    [
        (("Friday 7pm. Guests:", "- 4 adults", "- 2 kids"), 6),
        (("金曜19時", "参加者", "・大人4名", "・子供2名"), 6),
        (("金曜19時", "参加者", "・森", "・林さん（えびアレルギー）", "・私"), 3),
        (("Friday 7pm. Coming:", "- me", "- Al and Bo", "- Cy + 2"), 6),
        (("Friday 7pm for 8. Guests:", "- Al (vegan)", "- Bo (nuts)"), 8),
    ],
)
def test_it_is_added_up(lines, party):
    reading = read(*lines)
    assert (reading.party_size, reading.unsure) == (party, frozenset())


@pytest.mark.parametrize("last", ["Cy, Di, Ed", "window seat please", "Birthday Cake", "Di (cannot come)", "2 kids"])
def test_a_line_that_is_no_plain_name_leaves_the_count_open(last):
    reading = read("Friday 7pm. Guests:", "- Al", "- Bo", f"- {last}")
    assert reading.party_size != 3 or "party_size" in reading.unsure


@pytest.mark.parametrize(
    ("lines", "allergens"),
    [
        (("Allergies for our guests:", "- Kiwi", "- Lupin"), ["Kiwi", "Lupin"]),
        (("Allergic guests:", "- Al peanuts", "- Bo shrimp"), ["peanuts", "shrimp"]),
        (("アレルギーのある参加者", "・森 キウイ", "・林 マンゴー"), ["キウイ", "マンゴー"]),
        (("Guests:", "- Al: peanuts", "- Bo: shrimp", "- 2 kids"), ["peanuts", "shrimp"]),
        (("Allergies: Faith - peanuts, Bo - sesame",), ["peanuts", "sesame"]),
        (("Allergies: Al - no pork for religious reasons and no peanuts",), ["peanuts"]),
        (("アレルギー：森：宗教上豚肉NG、えびも",), ["えび"]),
    ],
)
def test_no_allergen_is_lost(lines, allergens):
    noted = " ".join(note.text for note in read("Friday at 7pm for 4", *lines).notes if note.kind == "allergy")
    assert [each for each in allergens if each not in noted] == []


def test_a_line_that_says_more_than_a_name_is_a_note():
    notes = read("Friday at 7pm for 3. Guests:", "- Al", "- Bo is blind", "- Di brings an oxygen tank").notes
    assert {"Bo is blind", "Di brings an oxygen tank"} <= {note.text for note in notes}
