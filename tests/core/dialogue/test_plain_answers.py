"""What a guest is told beside a booking, with no model. Today is Wednesday 8 May."""

import pytest

from tests.harness import venue

TERRACE = '[[venue.table]]\nname = "O"\nseats = 4\narea = "terrace"\n'
DRAFT = "table for 4 on Friday at 7pm"


async def test_a_look_up_says_whether_staff_have_read_an_allergy(open_bot):
    bot = await open_bot(venue())
    booking = await bot.book("ann", f"{DRAFT}, nut allergy")
    assert "not marked it as read" in (await bot.say("ann", "my bookings")).text
    await bot.say("host", f"/host read {booking.code}", thread="staff")
    assert "not marked it as read" not in (await bot.say("ann", "my bookings")).text


async def test_a_second_question_that_gets_the_same_fact_goes_to_staff_with_the_first(open_bot):
    bot = await open_bot(venue('staff_channel = "terminal:staff"'))
    assert not (await bot.say("ann", "is there parking?")).in_thread("staff")
    reply = await bot.say("ann", "is the parking free?")
    assert "passed your question" in reply.text
    assert "is there parking?\nis the parking free?" in reply.in_thread("staff")


@pytest.mark.parametrize(("size", "said"), [(10, "two tables, for 6 and 4"), (11, "ask the staff")])
async def test_a_party_that_is_too_large_is_told_what_else_would_do(open_bot, size, said):
    bot = await open_bot(venue(tables=(("A", 4), ("B", 6), ("C", 2))))
    assert said in (await bot.say("ann", f"table for {size} on Friday at 7pm")).text


async def test_a_change_says_that_there_is_room(open_bot):
    bot = await open_bot(venue())
    await bot.book("ann", DRAFT)
    assert "I have a table for that." in (await bot.say("ann", "would there be room at 8pm instead?")).text
    await bot.say("ann", "no")
    assert "I have a table" not in (await bot.say("ann", "put it under Okafor")).text


async def test_free_times_keep_to_the_meal_that_was_asked_for(open_bot):
    bot = await open_bot(venue(hours="12:00-22:00"))
    await bot.say("ann", "dinner for 2 on Saturday")
    text = (await bot.say("ann", "what is free?")).text
    assert ("22:00" in text, "12:00" in text, "What time would you like?" in text) == (True, False, True)


async def test_a_yes_that_repeats_an_area_is_a_yes(open_bot):
    bot = await open_bot(venue() + TERRACE)
    await bot.say("ann", f"{DRAFT}, inside please")
    reply = await bot.say("ann", "yes inside pls")
    assert [len(booking.notes) for booking in await bot.bookings()] == [1], reply


@pytest.mark.parametrize("wish", ["inside please", "店内で"])
async def test_inside_is_never_the_terrace(open_bot, wish):
    bot = await open_bot(venue(tables=(("A", 6),)) + TERRACE)
    await bot.say("ann", DRAFT)
    await bot.say("ann", wish)
    await bot.say("ann", "yes")
    assert [booking.tables for booking in await bot.bookings()] == [("A",)]


async def test_a_guest_who_is_not_ready_is_not_asked_again_and_keeps_their_allergy(open_bot):
    bot = await open_bot(venue())
    await bot.say("ann", "I have an egg allergy")
    assert "Could you tell me" not in (await bot.say("ann", "no")).text
    assert "egg allergy" in (await bot.say("ann", DRAFT)).text


@pytest.mark.parametrize("is_booked", [False, True])
async def test_a_colleague_who_joins_in_starts_no_table_of_their_own(open_bot, is_booked):
    bot = await open_bot(venue())
    await (bot.book if is_booked else bot.say)("ann", DRAFT, thread="team")
    reply = await bot.say("bo", "I'm in", thread="team")
    assert ("only they can change" in reply.text, reply.draft) == (True, None)


async def test_a_colleagues_allergy_goes_on_the_booking_that_they_speak_of(open_bot):
    bot = await open_bot(venue())
    await bot.book("ann", DRAFT, thread="team")
    reply = await bot.say("bo", "please add to the booking that I'm allergic to sesame", thread="team")
    (booking,) = await bot.bookings()
    assert ([note.signed for note in booking.notes], reply.draft) == (["bo: I'm allergic to sesame"], None)


@pytest.mark.parametrize(
    ("turns", "notes"),
    [
        ([f"{DRAFT}, I dislike olives (not an allergy)"], ["I dislike olives"]),
        (["金曜19時に4名、パクチーが苦手です（アレルギーではないです）"], ["パクチーが苦手です"]),
        ([f"{DRAFT}, could you make a note that one of us is vegan"], ["one of us is vegan"]),
        ([f"{DRAFT}, 07700 900123", "the last digits are 132"], ["07700 900132"]),
        (["金曜19時に4名、電話は090-1234-5678です", "番号まちがえました、下4桁5679です"], ["090-1234-5679"]),
        (["金曜19時に4名、電話は090-1234-5678です", "最後5678じゃなくて5687でした"], ["090-1234-5687"]),
    ],
)
async def test_a_note_keeps_what_matters(open_bot, turns, notes):
    bot = await open_bot(venue())
    replies = [await bot.say("ann", text) for text in turns]
    assert replies[-1].draft["notes"] == notes


async def test_a_rough_number_after_a_day_is_its_hour(open_bot):
    bot = await open_bot(venue())
    draft = (await bot.say("ann", "table fri nite like 8")).draft
    assert (draft["time"], draft["party_size"]) == ("20:00", None)


async def test_right_now_may_only_mean_correct(open_bot):
    bot = await open_bot(venue())
    await bot.say("ann", DRAFT)
    await bot.say("ann", "Yes that's right now")
    assert [booking.day.day for booking in await bot.bookings()] == [10]


async def test_still_coming_does_not_hide_a_new_time(open_bot):
    bot = await open_bot(venue())
    await bot.book("ann", DRAFT)
    assert (await bot.say("ann", "やっぱり行きます。時間を20時に変更してください")).draft["time"] == "20:00"


async def test_a_second_table_with_only_a_party_is_at_the_same_time(open_bot):
    bot = await open_bot(venue(tables=(("A", 4), ("B", 4))))
    await bot.book("ann", DRAFT)
    draft = (await bot.say("ann", "and another table for 3")).draft
    assert (draft["date"], draft["time"], draft["party_size"]) == ("2030-05-10", "19:00", 3)


@pytest.mark.parametrize(
    "words", ["10日のほうだけキャンセルで。17日は行きます", "cancel May 10, and May 17 is still on"]
)
async def test_a_booking_that_is_said_to_stand_is_not_up_for_cancelling(open_bot, words):
    bot = await open_bot(venue())
    await bot.book("ann", DRAFT)
    await bot.book("ann", "table for 4 on May 17 at 7pm")
    await bot.say("ann", words)
    assert (await bot.say("ann", "yes")).asking == []
    assert [booking.day.day for booking in await bot.bookings() if booking.live] == [17]


@pytest.mark.parametrize(("size", "sizes"), [(8, [4, 4]), (10, [4, 6])])
async def test_a_yes_takes_the_two_tables_that_are_offered(open_bot, size, sizes):
    bot = await open_bot(venue(tables=(("A", 4), ("B", 6))))
    for text in (f"table for {size} on Friday at 7pm, nut allergy", "yes", "yes", "yes"):
        await bot.say("ann", text)
    booked = sorted((each.party_size, each.minute, each.notes[0].text) for each in await bot.bookings())
    assert booked == [(each, 19 * 60, "nut allergy") for each in sizes]


async def test_staff_hear_what_led_up_to_a_request_and_the_guest_is_not_asked_again(open_bot):
    bot = await open_bot(venue('staff_channel = "terminal:staff"'))
    await bot.say("ann", "table for 30 on Friday at 7pm")
    reply = await bot.say("ann", "ask the staff")
    assert ("table for 30" in reply.in_thread("staff"), "How many" in reply.text) == (True, False)


@pytest.mark.parametrize(
    ("asked", "words"),
    [(DRAFT, "can you make it 3?"), ("book Chez Odile for 4 on Friday at 7pm", "they said no")],
)
async def test_a_colleague_is_told_whose_booking_it_is(open_bot, asked, words):
    bot = await open_bot(venue())
    await bot.book("ann", asked, thread="team")
    reply = await bot.say("bo", words, thread="team")
    assert ("only they can change" in reply.text, reply.draft) == (True, None)


async def test_a_warning_of_lateness_beside_the_time_is_kept(open_bot):
    bot = await open_bot(venue())
    await bot.say("ann", "table for 2 on Friday")
    draft = (await bot.say("ann", "make it 9pm. We might be 10 mins late")).draft
    assert (draft["time"], draft["notes"]) == ("21:00", ["We might be 10 mins late"])


async def test_a_head_count_that_is_over_starts_no_other(open_bot):
    bot = await open_bot(venue())
    await bot.book("ann", "table for 2 on Friday at 7pm")
    assert (await bot.say("ann", "出欠まとまりました。4人です")).draft["party_size"] == 4


async def test_one_more_and_the_new_total_are_not_added_up(open_bot):
    bot = await open_bot(venue(tables=(("A", 8),)))
    await bot.book("ann", DRAFT)
    assert (await bot.say("ann", "1名追加で5名です")).draft["party_size"] == 5


async def test_a_booking_that_was_never_made_is_offered(open_bot):
    bot = await open_bot(venue())
    reply = await bot.say("ann", "can you check my booking for Friday at 7pm for 3?")
    assert ("no such booking" in reply.text, reply.asking, await bot.bookings()) == (True, ["confirm"], [])


async def test_a_look_up_of_one_day_says_that_there_are_others(open_bot):
    bot = await open_bot(venue())
    await bot.book("ann", DRAFT)
    await bot.book("ann", "table for 4 on May 17 at 7pm")
    assert "one other booking" in (await bot.say("ann", "show my booking on May 17")).text


async def test_the_bots_own_words_are_a_yes(open_bot):
    bot = await open_bot(venue())
    await bot.say("ann", "book Chez Odile for 4 on Friday at 7pm")
    await bot.say("ann", "Yes, please note it.")
    assert [booking.notes for booking in await bot.bookings()] == [()]


async def test_how_late_we_may_stay_is_the_end_of_the_table(open_bot):
    bot = await open_bot(venue())
    await bot.book("ann", DRAFT)
    assert "21:00まで" in (await bot.say("ann", "何時までいられますか？")).text


async def test_a_fact_is_quoted_with_all_its_lines(open_bot):
    bot = await open_bot(venue().replace("Two spaces behind the kitchen.", "Days:\\nFree\\n\\nNights:\\nFree"))
    assert (await bot.say("ann", "is there parking?")).text == "Days:\nFree\n\nNights:\nFree"


async def test_a_question_goes_by_a_change_of_party_that_it_only_supposes(open_bot):
    bot = await open_bot(venue("stay_by_party = { 5 = 150 }", tables=(("A", 8),)))
    await bot.book("ann", DRAFT)
    reply = await bot.say("ann", "two more people. how long can we stay?")
    assert ("150 minutes" in reply.text, reply.draft) == (True, None), reply
