"""The bot says what a host would know, with no model. Today is Wednesday 8 May."""

import pytest

from tests.harness import talk, venue
from tests.rooms import ROOM

DRAFT = "table for 4 on Friday at 7pm"


@pytest.fixture
async def bot(open_bot):
    return await open_bot(ROOM)


@pytest.mark.parametrize(
    ("messages", "said"),
    [
        (["table for 4 on 24 December at 7pm"], "open on Fri 25 Oct"),
        (["what's free for lunch on Friday?"], "not open then; tables can be booked for 17:00"),
        (["any availability for 4 on Friday at 7pm?"], "I have a table for that."),
        ([DRAFT, "let me check with the others"], "Nothing is booked or held yet"),
        (["what's the corkage? We have 3 bottles"], "For 3 bottles, that is £36."),
        ([DRAFT, "閉店は何時ですか"], "閉店の時刻は分かりかねます"),
        (["金曜19時に4名、父の誕生日なんで5人に"], "父の誕生日\n"),
    ],
)
async def test_it_says(bot, messages, said):
    assert said in (await talk(bot, *messages)).text + "\n"


async def test_a_yes_still_counts_after_a_pause(bot):
    await talk(bot, DRAFT, "let me check with the others", "yes")
    assert [each.status for each in await bot.bookings()] == ["confirmed"]


@pytest.mark.parametrize(("text", "said"), [("cancel this", "only they can"), ("ok", "A colleague has booked")])
async def test_a_colleague_is_told_whose_booking_it_is(bot, text, said):
    await talk(bot, DRAFT, "yes")
    assert said in (await bot.say("bo", text, thread="ann")).text


async def test_an_area_that_was_asked_for_twice_still_gives_way_to_the_next(bot):
    await talk(bot, f"{DRAFT} in the snug", "yes", "make it 7 people, in the snug", "the barn", "yes")
    assert [[note.text for note in each.notes] for each in await bot.bookings()] == [["barn"]]


async def test_an_allergy_that_is_replaced_is_never_shown_as_half_a_word(bot):
    reply = await talk(bot, f"{DRAFT}, shellfish allergy", "not shellfish, fish")
    assert "take off: shellfish allergy" in reply.text


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("table for 4 on Friday", "Free on Fri 10 May: 17:00–01:00. What time"),
        ("lunch for 4 on Friday", "not open then"),
        ("What have you got on Friday for 4?", "Free at Hinoki"),
    ],
)
async def test_nobody_has_to_guess_a_time(bot, text, said):
    assert said in (await talk(bot, text)).text


async def test_a_time_from_now_is_put_on_the_grid(open_bot):
    bot = await open_bot(venue("slot_minutes = 15", hours="09:00-22:00"))
    reply = await talk(bot, "table for 2 in 50 minutes")
    assert (reply.draft["time"][-2:], reply.asking) == ("45", ["confirm"])


async def test_a_colleague_who_counts_the_party_still_gives_their_allergy_for_it(bot):
    await talk(bot, DRAFT, "yes")
    assert (await bot.say("bo", "I'm one of the four, and I have a nut allergy", thread="ann")).draft is None
    assert "already" in (await talk(bot, "please add Bo's allergy to my booking")).text
    assert [["nut" in note.text for note in each.all_notes] for each in await bot.bookings()] == [[True]]


async def test_an_allergy_that_is_only_pointed_at_is_asked_for(bot):
    assert "Which food" in (await talk(bot, DRAFT, "yes", "please add Bo's allergy to my booking")).text
    assert [each.all_notes for each in await bot.bookings()] == [()]


async def test_a_note_with_a_time_is_brought_up_when_the_table_moves(bot):
    await talk(bot, DRAFT, "we need to be out by 9pm", "it's a birthday", "yes")
    reply = await talk(bot, "move it to 6pm")
    assert "Your note still says" in reply.text and "birthday" not in reply.text
    assert any(label.startswith("Remove") and "9pm" in label for label in reply.buttons)


async def test_a_time_that_was_refused_is_tried_on_the_next_day_that_they_name(open_bot):
    bot = await open_bot(ROOM.replace('sun = ["17:00', 'sun = ["12:00'))
    reply = await talk(bot, "table for 4 on Saturday at 1pm", "Sunday then")
    assert (reply.draft["time"], reply.asking) == ("13:00", ["confirm"])


async def test_one_room_may_be_wanted_less_than_chairs(open_bot):
    bot = await open_bot(ROOM.replace('"barn"', '"座敷"'))
    await talk(bot, "金曜19時に4名、座敷より椅子の席がいいです", "はい")
    assert ["座敷" in each.areas or not each.areas for each in await bot.bookings()] == [False]


async def test_whoever_wants_lunch_is_offered_the_next_days_that_have_it(open_bot):
    bot = await open_bot(ROOM.replace('sun = ["17:00', 'sun = ["12:00'))
    reply = await talk(bot, "table for 4 on Friday at 1pm")
    assert list(reply.buttons)[:2] == ["17:00", "Sun 12 May at 13:00"]


@pytest.mark.parametrize("answer", ["yes", "without it", "しょうがない、なしで"])
async def test_a_menu_for_more_people_is_left_off_when_they_say_so(open_bot, answer):
    bot = await open_bot(ROOM.replace("price = 50", "price = 50\nmin_party = 4"))
    await talk(bot, DRAFT, "the Feast please", "yes", "make it 3 people", answer)
    assert [each.party_size for each in await bot.bookings()] == [4]
    await talk(bot, "yes")
    assert [(each.party_size, each.menus) for each in await bot.bookings()] == [(3, ())]


async def test_the_first_of_two_tables_is_the_earlier(bot):
    await talk(bot, DRAFT, "yes", "another table for 4 on May 17 at 7pm", "yes", "cancel the first one", "yes")
    assert [each.day.day for each in await bot.bookings() if each.live] == [17]


async def test_a_colleague_may_give_the_head_count(bot):
    await talk(bot, "table on Friday at 7pm")
    await bot.say("bo", "we're 7 including me", thread="ann")
    assert (await talk(bot, "yes")).draft["party_size"] == 7


async def test_a_colleague_who_asks_after_this_booking_is_not_told_of_having_none(bot):
    await talk(bot, DRAFT, "yes")
    assert "別の方" in (await bot.say("bo", "予約は何時でしたっけ？", thread="ann")).text
    assert "no upcoming" in (await bot.say("bo", "what are my bookings?", thread="ann")).text


async def test_corkage_is_for_the_bottles_that_are_noted(bot):
    assert "£36" in (await talk(bot, DRAFT, "note: we'll bring 3 bottles", "what's the corkage?")).text


async def test_whichever_day_has_room_is_no_poll(bot):
    reply = await talk(bot, "Either Friday or Saturday, whichever has 7pm free for 4 people")
    assert (reply.flow != "poll", reply.draft["party_size"]) == (True, 4)


async def test_a_fact_on_a_food_is_told_though_the_question_is_noted_too(open_bot):
    bot = await open_bot(ROOM.replace("parking =", 'gluten = "Flour is everywhere."\nparking ='))
    assert "Flour is everywhere." in (await talk(bot, "Do you do gluten free? My son's coeliac")).text


@pytest.mark.parametrize(
    ("text", "size"),
    [("全部で一人いくらになります？", 4), ("あと一人いくら？", 4), ("祖父母も来ることになりました", 6)],
)
async def test_the_party_after(bot, text, size):
    assert (await talk(bot, DRAFT, text)).draft["party_size"] == size


@pytest.mark.parametrize("text", ["sounds good but let me check with Dan first", "ありがとう、上司に聞いてきます"])
async def test_nobody_is_pressed_while_they_ask_somebody(bot, text):
    assert "?" not in (reply := await talk(bot, DRAFT, text)).text.replace("？", "?")
    assert (reply.asking, await bot.bookings()) == (["confirm"], [])


@pytest.mark.parametrize("whose", ["my", "Bo's"])
async def test_an_allergy_to_an_unknown_food_is_noted_though_a_colleague_has_one(bot, whose):
    await talk(bot, DRAFT, "yes")
    await bot.say("bo", "I have a nut allergy", thread="ann")
    await talk(bot, f"please add {whose} zorb allergy to my booking")
    assert [any("zorb" in note.text for note in each.all_notes) for each in await bot.bookings()] == [True]


async def test_one_colleagues_allergy_does_not_stand_for_anothers(bot):
    await talk(bot, DRAFT, "yes")
    await bot.say("bo", "I have a nut allergy", thread="ann")
    assert "Which food" in (await talk(bot, "please add Cy's allergy to my booking")).text
