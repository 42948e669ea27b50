"""Corrections, a colleague's wish and a split party, with no model. Today is Wednesday 8 May."""

import pytest

from tests.fakes.readings import play
from tests.harness import talk, venue

DRAFT = "table for 2 on Friday at 7pm"
ROOM = venue(tables=(("A", 4), ("B", 6)))


@pytest.fixture
async def bot(open_bot):
    return await open_bot(ROOM)


async def tables(bot):
    return sorted((each.day.day, f"{each.local:%H:%M}", each.party_size) for each in await bot.bookings() if each.live)


@pytest.mark.parametrize(
    "text", ["Friday 7pm... no wait, Saturday at 7. 3 of us", "金曜の19時…いや、やっぱ土曜の19時で。3人です"]
)
async def test_a_message_that_corrects_itself_is_one_request(bot, text):
    assert "見つからない" not in (await talk(bot, text)).text
    assert (await talk(bot, "yes")).asking == []
    assert await tables(bot) == [(11, "19:00", 3)]


@pytest.mark.parametrize(
    ("correction", "number"),
    [
        ("sorry, last digit is a 4 not a 3", "07700 900124"),
        ("last two digits should be 32", "07700 900132"),
        ("901123, not 900123", "07700 901123"),
        ("番号、123じゃなくて132でした", "07700 900132"),
    ],
)
async def test_a_part_of_a_phone_number_is_corrected(bot, correction, number):
    await talk(bot, f"{DRAFT}, 07700 900123", correction, "yes")
    assert [[note.text for note in each.notes] for each in await bot.bookings()] == [[number]]


async def test_a_time_that_looks_like_a_part_of_the_phone_number_does_not_change_it(bot):
    await talk(bot, f"{DRAFT}, 07700 901900", "make it 2000 not 1900", "8pm", "yes")
    assert [(each.minute, each.notes[0].text) for each in await bot.bookings()] == [(20 * 60, "07700 901900")]


@pytest.mark.parametrize(
    ("text", "time"),
    [
        ("table for 2 on Friday, we have to leave by 9pm", "19:00"),
        ("table for 2 on Friday, need to be fed and out by 6:30", "17:00"),
        ("金曜に2名、20時には出たいです", "18:00"),
        ("table for 2 on Friday at 6pm, we have to leave by 9pm", "18:00"),
        ("table for 2 on Friday between 6 and 7", "18:00"),
    ],
)
async def test_the_table_is_early_enough_for_them_to_leave_in_time(bot, text, time):
    await talk(bot, text, "yes")
    assert await tables(bot) == [(10, time, 2)]


@pytest.mark.parametrize("words", ["can you book it now?", "put it through please"])
async def test_asking_for_the_draft_to_be_booked_is_a_yes(bot, words):
    await talk(bot, DRAFT, words)
    assert await tables(bot) == [(10, "19:00", 2)]


@pytest.mark.parametrize("words", ["can you book it?", "book it now", "book it"])
async def test_asking_for_it_to_be_booked_cancels_nothing(bot, words):
    await talk(bot, DRAFT, "yes", "cancel my booking", words)
    assert await tables(bot) == [(10, "19:00", 2)]


async def test_bringing_a_table_forward_is_no_question_about_bringing_something(bot):
    await talk(bot, "table for 2 on May 17 at 7pm", "yes", "could we bring it forward a week", "yes")
    assert await tables(bot) == [(10, "19:00", 2)]


async def test_a_budget_for_one_is_no_party(bot):
    await talk(bot, "金曜19時に4名", "予算は一人5000円です", "はい")
    assert await tables(bot) == [(10, "19:00", 4)]


async def test_answers_that_are_still_awaited_open_no_head_count(bot):
    assert (await talk(bot, "dinner on Friday, 7pm, 4 people, still chasing RSVPs")).asking == ["confirm"]


@pytest.mark.parametrize("consent", ["yes", "do what Bo said", "ボーさんの言うとおりにしてください"])
async def test_the_owner_takes_up_what_a_colleague_asked_for(bot, consent):
    await talk(bot, DRAFT, "yes")
    await bot.say("bo", "can you make it 3?", thread="ann")
    assert (await talk(bot, consent)).asking == ["confirm"]
    assert await tables(bot) == [(10, "19:00", 2)]
    await talk(bot, "yes")
    assert await tables(bot) == [(10, "19:00", 3)]


@pytest.mark.parametrize(("answers", "size"), [(["Confirm"], 2), (["yes", "yes"], 3), (["as Bo says", "yes"], 3)])
async def test_a_yes_takes_up_a_colleagues_wish_and_confirm_books_the_draft_as_shown(bot, answers, size):
    await talk(bot, DRAFT)
    await bot.say("bo", "can you make it 3?", thread="ann")
    await talk(bot, *answers)
    assert await tables(bot) == [(10, "19:00", size)]


async def test_a_colleagues_wish_lapses_once_the_owner_has_answered(bot):
    await talk(bot, DRAFT, "yes")
    await bot.say("bo", "can you make it 3?", thread="ann")
    assert (await talk(bot, "no", "yes")).asking == []


async def test_the_second_table_follows_what_became_of_the_first(bot):
    first = await talk(bot, "table for 10 on Friday at 7pm", "yes", "make it 8pm, it's a birthday")
    assert "first of two tables for 10 people. The second, for 4 people" in first.text
    second = await talk(bot, "yes")
    assert ("Now the second table" in second.text, "another booking" in second.text) == (True, False)
    await talk(bot, "yes")
    assert await tables(bot) == [(10, "20:00", 4), (10, "20:00", 6)]
    assert all(each.notes for each in await bot.bookings())


@pytest.mark.parametrize(("answers", "booked"), [(["never mind"], []), (["we're only 5", "yes"], [(10, "19:00", 5)])])
async def test_no_second_table_is_left_waiting_once_it_is_not_wanted(bot, answers, booked):
    assert (await talk(bot, "table for 10 on Friday at 7pm", "yes", *answers)).asking == []
    assert await tables(bot) == booked


async def test_tables_in_two_rooms_are_said_to_be_apart(open_bot):
    bot = await open_bot(venue() + '[[venue.table]]\nname = "L"\nseats = 6\narea = "loft"\n')
    assert "not together: loft for the first" in (await talk(bot, "table for 10 on Friday at 7pm", "yes", "yes")).text


async def test_a_model_is_asked_before_the_guest_is_told_that_nothing_is_known(open_bot, server):
    venues = ROOM.replace("parking =", 'extras = "Zorblats may sit under the table."\nparking =')
    bot = await open_bot(venues, openai_base_url=server.url, openai_model="scripted")
    reply = await play(bot, server, ["is there parking?", "are dogs allowed? => ask:are dogs allowed?=extras"])
    assert reply.text == "Zorblats may sit under the table."


async def test_a_date_that_has_only_just_gone_is_not_taken_for_next_year(bot):
    reply = await talk(bot, "table for 2 on May 4 at 7pm")
    assert ("2031" in reply.text, reply.asking) == (False, ["date"])


@pytest.mark.parametrize(("words", "time"), [("at 7:40pm or nearest", "19:45"), ("as late as possible", "21:45")])
async def test_the_best_time_may_be_on_a_quarter_of_an_hour(open_bot, words, time):
    bot = await open_bot(venue("slot_minutes = 15", hours="17:00-21:45"))
    await talk(bot, f"table for 2 on Saturday {words}", "yes")
    assert await tables(bot) == [(11, time, 2)]


async def test_the_other_of_two_dates_is_an_ordinary_draft(bot):
    reply = await talk(bot, "table for 2 on May 10 and May 17 at 7pm", "May 17 is for 3", "yes")
    assert "skipped" not in reply.text
    assert (await talk(bot, "yes")).asking == []
    assert await tables(bot) == [(10, "19:00", 2), (17, "19:00", 3)]


@pytest.mark.parametrize(
    "text",
    ["what's my booking? also add my allergy to zorb", "ゾルブのアレルギーも含めて、今の予約内容を教えてください"],
)
async def test_an_allergy_to_an_unknown_food_is_not_lost_beside_a_look_up(bot, text):
    await talk(bot, f"{DRAFT}, nut allergy", "yes", text)
    assert [len(each.all_notes) for each in await bot.bookings()] == [2]


@pytest.mark.parametrize("name", ["Bo", "ボーさん"])
async def test_a_look_up_that_mentions_a_colleagues_allergy_adds_none(bot, name):
    await talk(bot, DRAFT, "yes")
    await bot.say("bo", "I'm allergic to wheat", thread="ann")
    await talk(bot, f"{name}のアレルギーも含めて、今の予約内容を教えてください")
    assert [len(each.all_notes) for each in await bot.bookings()] == [1]


async def test_the_first_friday_of_next_month_in_japanese(bot):
    await talk(bot, "来月の最初の金曜19時に2名", "はい")
    assert await tables(bot) == [(7, "19:00", 2)]


async def test_yesterday_is_not_found_inside_other_words(bot):
    assert "過ぎ" not in (await talk(bot, "金曜19時に2名", "すき焼きのうち1つは少なめで")).text


async def test_a_second_choice_of_day_that_is_free_too_is_mentioned(bot):
    reply = await talk(bot, "table for 2 at 7pm, first choice Friday, second choice Saturday")
    assert "Sat 11 May is free at that time too" in reply.text


async def test_a_party_with_children_hears_how_late_they_may_stay(open_bot):
    bot = await open_bot(ROOM.replace("parking =", 'children = "Children until 20:00."\nparking ='))
    assert "until 20:00" in (await talk(bot, "table for 2 adults and 2 kids on Friday at 8:30pm")).text
