"""A wish in place of a value gets the best free table inside it. Today is Wednesday 8 May 2030."""

import pytest

from tests.harness import ONE_TABLE


@pytest.fixture
async def bot(open_bot):
    """The only table is taken on Friday from 17:00 to 19:00."""
    bot = await open_bot(ONE_TABLE)
    await bot.book("ben", "table for 2 on Friday at 5pm")
    return bot


@pytest.mark.parametrize(
    ("text", "day", "time"),
    [
        ("3 of us on Friday between 5 and 7:30", "10", "19:00"),
        ("3 of us on Saturday between 8pm and 9pm", "11", "20:00"),
        ("3 of us on Saturday before 7", "11", "18:30"),
        ("3 of us on Saturday, no later than 6pm", "11", "18:00"),
        ("3 of us on Friday after 6", "10", "19:00"),
        ("3 of us on Friday, the earliest you have", "10", "19:00"),
        ("3 of us on Saturday, as late as possible", "11", "22:00"),
        ("3 of us, any night next week", "14", "19:00"),
        ("3 of us at 6pm on Friday, failing that Sunday", "12", "18:00"),
        ("金曜の18時以降で3名", "10", "19:00"),
        ("土曜に3名、20時から21時の間で", "11", "20:00"),
        ("金曜に3名、なるべく早い時間で", "10", "19:00"),
        ("来週の夜、いつでもいいので3名", "14", "19:00"),
        ("3名で、第一希望は5/10の18時、第二希望は5/12の20時です", "12", "20:00"),
    ],
)
async def test_the_best_free_table_is_read_back(bot, text, day, time):
    answer = await bot.say("ann", text)
    assert answer.asking == ["confirm"]
    assert answer.draft == {
        "restaurant": "Hinoki",
        "date": f"2030-05-{day}",
        "time": time,
        "party_size": 3,
        "notes": [],
    }


async def test_a_wish_waits_for_the_party_and_is_not_asked_again(bot):
    assert (await bot.say("ann", "a table on Friday, as early as possible")).asking == ["party_size"]
    assert (await bot.say("ann", "3")).draft["time"] == "19:00"


async def test_a_wish_that_cannot_be_met_is_said_so(bot):
    answer = await bot.say("ann", "3 of us on Friday before 7pm")
    assert (answer.asking, answer.draft["time"]) == (["time"], None)
    assert "no free table that fits" in answer.text


@pytest.mark.parametrize("text", ["the usual, on Sunday", "日曜にいつものでお願いします"])
async def test_the_last_visit_fills_the_draft_with_its_allergy_but_not_its_occasion(bot, text):
    await bot.book("ann", "table for 3 tomorrow at 8pm, it's my birthday. I'm allergic to lupin")
    await bot.wait(days=2)
    answer = await bot.say("ann", text, thread="again")
    assert (answer.draft["time"], answer.draft["party_size"]) == ("20:00", 3)
    assert answer.draft["notes"] == ["I'm allergic to lupin"]
    assert any("lupin" in label for label in answer.buttons)
    assert "lupin" not in answer.public


async def test_somebody_elses_visit_is_nobodys_last_time(bot):
    await bot.wait(days=3)
    answer = await bot.say("ann", "same as last time, on Sunday")
    assert answer.asking == ["time", "party_size"]
    assert "no earlier visit" in answer.text


async def test_a_first_choice_of_day_stands_while_the_time_is_asked_for(thread):
    answer = await thread.say("2名、第一希望は5/17、第二希望は5/24", "19時")
    assert answer.asking == ["confirm"] and answer.draft["date"] == "2030-05-17"
