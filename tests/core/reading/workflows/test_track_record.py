"""A model is believed only for as long as its answers hold up."""

import pytest

from core.reading.workflows.schemas import Route
from core.track_record import TrackRecord
from tests.fakes.readings import said

TEXT = "A table tomorrow at 7pm, it's three goalies"
GOOD = said(
    ("book", "A table"), ("date", "tomorrow", "tomorrow"), ("time", "7pm", "19:00"), ("party", "three goalies", "3")
)
NONSENSE = said(("date", "Tues", "Tuesday"), ("party", "Al and me", "2"))


@pytest.mark.parametrize(
    ("answers", "is_good"),
    [
        *[("", True), ("-", True), ("--", False), ("++--", True), ("++++++----", False), ("----+++++++", True)],
        *[("x", False), ("x+", False), ("x++", True), ("++x", True), ("+++++++xxx", True), ("xx++", False)],
    ],
)
def test_the_last_ten_answers_count(answers, is_good):
    record = TrackRecord()
    for answer in answers:
        record.add({"+": "thorough", "-": "patchy", "x": "nonsense"}[answer])
    assert record.is_good == is_good


async def test_after_nonsense_a_model_has_to_earn_its_say_again(open_bot, server, caplog):
    bot = await open_bot(openai_base_url=server.url, openai_model="scripted")
    server.script(Route, *[NONSENSE] * 3, GOOD)
    parties = [(await bot.say(user, TEXT)).draft["party_size"] for user in "abcdefg"]
    assert parties == [*[None] * 6, 3]
    assert caplog.text.count("fail their checks") == 1


async def test_an_allergy_is_taken_even_from_a_model_that_is_not_believed(open_bot, server):
    bot = await open_bot(openai_base_url=server.url, openai_model="scripted")
    server.script(Route, *[NONSENSE] * 3, said(("allergy", "kiwi zorblats Jo")))
    for user in "abc":
        await bot.say(user, TEXT)
    booking = await bot.book("ann", "table for 2 tomorrow at 7pm, kiwi zorblats Jo")
    assert [note.text for note in booking.allergies] == ["kiwi zorblats Jo"]


async def test_a_slip_is_forgiven_only_once_the_model_has_done_well(open_bot, server):
    bot = await open_bot(openai_base_url=server.url, openai_model="scripted")
    slip = {**GOOD, "commands": [*GOOD["commands"], {"words": "Chez Moi", "do": "restaurant", "value": None}]}
    server.script(Route, slip, GOOD, slip)
    assert [(await bot.say(user, TEXT)).draft["party_size"] for user in "abc"] == [None, 3, 3]
