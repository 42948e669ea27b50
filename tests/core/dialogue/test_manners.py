import pytest

from tests.harness import venue

REQUEST = "table for 3 on Thursday at 7pm"


@pytest.mark.parametrize(
    ("user", "text"),
    [
        ("ben", "yes"),
        ("ben", "make it 9pm"),
        ("ann", "<@ben> is 6pm better?"),
    ],
)
async def test_the_bot_is_silent_at_talk_that_is_not_for_it(bot, user, text):
    before = await bot.say("ann", REQUEST)
    answer = await bot.say(user, text, thread="ann", mention=False)
    assert (answer.replies, answer.flow) == ([], None)
    assert await bot.bookings() == []
    assert "Your table is confirmed" in (await bot.tap("ann", before.buttons["Confirm"])).text


@pytest.mark.parametrize("text", ["who's driving?", "can't wait for Friday lol", "ok", "I had 2 coffees today"])
async def test_among_other_people_the_owners_chat_gets_no_answer(bot, text):
    await bot.book("ann", REQUEST)
    await bot.say("ben", "nice", thread="ann", mention=False)
    assert (await bot.say("ann", text, mention=False)).replies == []


async def test_somebody_else_who_mentions_the_bot_gets_their_own_draft(bot):
    await bot.say("ann", REQUEST)
    assert (await bot.say("ben", "a table for 2 on Sunday", thread="ann")).asking == ["time"]
    await bot.say("ann", "yes", mention=False)
    assert [(b.owner, b.party_size) for b in await bot.bookings()] == [("terminal:ann", 3)]


async def test_a_redelivery_gets_nothing(bot):
    await bot.say("ann", REQUEST, id="1")
    await bot.restart()
    again = await bot.say("ann", REQUEST, id="1")
    assert (again.replies, again.flow, again.asking) == ([], None, ["confirm"])


async def test_replies_keep_to_the_writers_language_when_a_message_shows_none(bot):
    await bot.say("ann", "木曜の19時に予約したい")
    assert "予約してよろしいですか" in (await bot.say("ann", "2")).text
    assert "確定しました" in (await bot.say("ann", "OK")).text
    assert "ご予約は1件" in (await bot.say("ann", "/bookings")).text
    assert "Shall I cancel" in (await bot.say("ann", "please cancel my booking")).text


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "any words"),
        ("  \n", "any words"),
        ("🍣🍣", "emoji"),
        (":sushi:", "emoji"),
        ("ab " * 700, "2,000"),
        ("/dance", "/dance"),
    ],
)
async def test_bad_input_is_named_and_the_draft_survives_it(bot, text, cause):
    await bot.say("ann", REQUEST)
    answer = await bot.say("ann", text)
    assert cause in answer.text
    assert answer.asking == ["confirm"]


async def test_off_topic_gets_one_line(bot):
    answer = await bot.say("ann", "find me a flight to Lisbon on Friday for 2")
    assert (answer.flow, answer.draft, len(answer.text.splitlines())) == ("off_topic", None, 1)


@pytest.mark.parametrize(
    ("text", "time", "size"),
    [("not 7, 8", "20:00", 3), ("not 3, 4", "19:00", 4), ("yes but at 6:30", "18:30", 3), ("no, 2 people", "19:00", 2)],
)
async def test_a_correction_changes_one_field_and_is_read_back(bot, text, time, size):
    await bot.say("ann", REQUEST)
    answer = await bot.say("ann", text, mention=False)
    assert (answer.asking, answer.draft["time"], answer.draft["party_size"]) == (["confirm"], time, size)
    assert await bot.bookings() == []


@pytest.mark.parametrize("text", ["50 people", "on Monday", "at 11am"])
async def test_an_invalid_correction_keeps_the_good_value(bot, text):
    good = (await bot.say("ann", REQUEST)).draft
    refused = await bot.say("ann", text, mention=False)
    assert refused.draft == good
    assert (await bot.tap("ann", refused.buttons["Keep it as it was"])).asking == ["confirm"]


@pytest.mark.parametrize("text", ["yes please", "Confirm", "yes, 7pm is right", "👍", "はい、お願いします"])
async def test_typing_works_where_a_button_does(bot, text):
    await bot.say("ann", REQUEST)
    await bot.say("ann", text, mention=False)
    assert len(await bot.bookings()) == 1


async def test_a_yes_with_a_condition_books_nothing(bot):
    await bot.say("ann", REQUEST)
    assert (await bot.say("ann", "yes if my train is on time")).asking == ["confirm"]
    assert await bot.bookings() == []


@pytest.mark.parametrize("texts", [["never mind"], ["Discard"], ["cancel"], ["no", "no"], ["やっぱりやめます"]])
async def test_giving_up_drops_the_draft_and_no_booking(bot, texts):
    booked = await bot.book("ann", "2 people Sunday 7pm", thread="earlier")
    await bot.say("ann", REQUEST)
    for text in texts:
        answer = await bot.say("ann", text, mention=False)
    assert answer.draft is None
    assert await bot.bookings() == [booked]


async def test_a_booking_can_be_cancelled_past_a_half_made_draft(bot):
    await bot.book("ann", "2 people Sunday 7pm")
    await bot.say("ann", "what's free on Thursday?")
    answer = await bot.say("ann", "cancel my booking")
    assert (answer.flow, answer.asking) == ("cancel", ["confirm"])


async def test_a_number_that_could_be_the_hour_or_the_party_is_asked_about(open_bot):
    bot = await open_bot(venue(tables=(("A", 6),)))
    for user in ("ann", "ben", "cy"):
        await bot.say(user, "a table on Thursday please")
    assert list((await bot.say("ann", "6")).buttons) == ["18:00", "6 people"]
    assert (await bot.say("ben", "8")).draft["time"] == "20:00"
    assert (await bot.say("cy", "2")).draft["party_size"] == 2


async def test_two_dates_are_asked_about(bot):
    answer = await bot.say("ann", "table for 2 next Saturday at 7pm")
    assert (answer.asking, set(answer.buttons)) == (["date"], {"Sat 11 May", "Sat 18 May"})
    assert (await bot.say("ann", "the 18th")).draft["date"] == "2030-05-18"


@pytest.mark.parametrize("text", ["july", "the July one", "7月です"])
async def test_a_month_settles_a_numeric_date(bot, text):
    assert (await bot.say("ann", "table for 2 on 6/7 at 7pm")).asking == ["date"]
    assert (await bot.say("ann", text, mention=False)).draft["date"] == "2030-07-06"


async def test_a_venues_date_order_settles_a_numeric_date(open_bot):
    bot = await open_bot(venue('date_order = "day_first"'))
    assert (await bot.say("ann", "table for 2 on 6/7 at 7pm")).draft["date"] == "2030-07-06"


async def test_a_side_question_is_answered_from_the_facts_and_leaves_the_draft(bot):
    before = await bot.say("ann", REQUEST)
    for question, words in (
        ("where can we park?", "Two spaces behind the kitchen."),
        ("are you open on Monday?", "closed on Mon 13 May"),
        ("what are your opening hours?", "Tue–Thu: 17:00–22:00"),
        ("is the tempura safe for vegans?", "no information"),
        ("thanks", "welcome"),
    ):
        answer = await bot.say("ann", question, mention=False)
        assert words in answer.text
        assert (len(answer.replies), answer.asking, answer.draft) == (1, ["confirm"], before.draft)


async def test_what_is_free_lists_real_times_and_opens_a_draft(bot):
    await bot.book("ben", "2 people Thursday 7pm")
    answer = await bot.say("ann", "what's free on Thursday?")
    assert answer.flow == "availability"
    assert "Thu 9 May: 17:00, 21:00–22:00" in answer.text
    assert (await bot.tap("ann", answer.buttons["21:00"])).asking == ["party_size"]


async def test_what_is_free_another_day_leaves_the_draft(bot):
    before = await bot.say("ann", REQUEST)
    answer = await bot.say("ann", "what's free on Sunday?", mention=False)
    assert "Sun 12 May: 17:00–22:00" in answer.text
    assert (answer.draft, answer.asking) == (before.draft, ["confirm"])


async def test_after_two_misses_the_bot_offers_an_example_and_buttons(bot):
    await bot.say("ann", "table for 2 on Thursday")
    first, second = [await bot.say("ann", text) for text in ("blorp", "wibble")]
    assert "What time" in first.text
    assert "What time" not in second.text
    assert '"7pm"' in second.text
    assert (await bot.tap("ann", second.buttons["19:00"])).asking == ["confirm"]


async def test_users_text_stays_text(bot):
    booking = await bot.book("ann'; DROP TABLE bookings;--", "2 people Thursday 7pm, allergic to {0} %s\x00 nuts")
    assert "{0} %s nuts" in booking.notes[0].text
    assert "{0} %s nuts" in (await bot.say("host", "/host sheet Thursday")).text
