"""Where an allergy begins, in a message that says other things first."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from core.reading.builtin import read
from core.reading.context import Context

NOW = Context(datetime(2027, 3, 3, 10, tzinfo=ZoneInfo("Asia/Tokyo")), stage="followup")


@pytest.mark.parametrize(
    ("text", "allergy"),
    [
        ("sweet as. fyi I'm allergic to sesame", "I'm allergic to sesame"),
        ("私は少し遅れるかも、あと卵アレルギーです", "卵アレルギーです"),
        ("ぞるぶら、あと卵アレルギーです", "ぞるぶら、あと卵アレルギーです"),
    ],
)
def test_a_remark_before_it_is_left_out_and_an_unknown_food_is_not(text, allergy):
    assert [note.text for note in read(text, NOW).notes if note.kind == "allergy"] == [allergy]


def test_an_allergy_and_its_harm_are_noted_once():
    notes = read("ooh I'm one of the six, heads up I can't do sesame, throat closes up", NOW).notes
    assert [note.text.count("sesame") for note in notes] == [1]
