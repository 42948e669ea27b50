"""What a model is told of a conversation, and what its commands can and cannot do there, through the whole bot."""

import json

import pytest

from core.reading.workflows.briefing import tokens_in
from core.reading.workflows.schemas import Route
from tests.fakes.readings import said
from tests.harness import venue

TABLE = "table for 2 tomorrow at 7pm"
YES = "zorblat, by all thingummies"


@pytest.fixture
async def bot(open_bot, server):
    venues = venue('staff_channel = "terminal:staff"', tables=(("A", 8),))
    return await open_bot(venues, openai_base_url=server.url, openai_model="scripted")


@pytest.fixture
def play(bot, server):
    async def play(text, *commands, **fields):
        server.script(Route, said(*commands, **fields))
        answer = await bot.say("ann", text)
        assert answer.model_calls == 1
        return answer

    return play


async def test_the_prompt_holds_the_conversation_and_no_personal_data(bot, server, play):
    await bot.book("ann", TABLE, thread="earlier")
    await bot.wait(days=2)
    await bot.book("ann", "table for 5 on Sunday at 6pm", thread="other")
    await bot.book("bob", "table for 8 on Tuesday at 7pm, shellfish allergy")
    server.script(Route, said())
    await bot.say("ann", "table for 3 on Tuesday at 7pm, nut allergy so ring 090-1234-5678 or ann@example.com")
    await play("zorblat")
    prompt = server.requests[-1].user
    for part in (
        *("Now: Fri 10 May 2030 09:00", "Next week: Mon 13", "Topics: hours, allergens, duration, seating, changes"),
        *("B1: Sun 12 May 18:00 for 5", "Last visit: Thu 9 May 19:00 for 2", "Draft: Tue 14 May for 3; notes: nut"),
        *("Bot asks: time", "Options: 1) ", "Guest: table for 3", "[phone]", "\nBot: Sorry"),
    ):
        assert part in prompt
    assert not any(secret in prompt for secret in ("1234", "example.com", "shellfish"))


async def test_a_busy_conversation_stays_small_and_has_the_same_prefix(bot, server, play):
    await play("zorblat")
    for day in range(14, 20):
        await bot.book("ann", f"table for 2 on May {day} at 7pm", thread=f"day-{day}")
    for number in range(6):
        await play(f"5月14日の19時に4名、ぞるぶら{number}号の席がいいです。" + "祖母が庭を眺めたいそうです。" * 9)
    await play("ぞるぶらの都合で、遅いほうにしてもらえますか")
    first, last = server.requests[0], server.requests[-1]
    assert (first.system, first.schemas) == (last.system, last.schemas)
    assert "Guest:" in last.user and "B4" in last.user
    # English prose takes about four characters to a token, and JSON about three and a half.
    schema = json.dumps(last.schemas, separators=(",", ":"))
    assert len(last.system) / 4 + len(schema) / 3.5 + tokens_in(last.user) < 1200


async def test_it_recognises_a_yes_to_a_booking_and_to_a_change(bot, play):
    await bot.say("ann", TABLE)
    await play(YES, ("affirm", YES))
    await bot.say("ann", "make it 8pm")
    await play(YES, ("affirm", YES))
    assert [(booking.status, booking.minute, booking.notes) for booking in await bot.bookings()] == [
        ("confirmed", 20 * 60, ())
    ]


@pytest.mark.parametrize("request_", ["cancel my booking", "forget me", "remove the nut allergy"])
@pytest.mark.parametrize(("text", "do"), [(YES, "affirm"), (f"yes {YES}", "affirm"), (f"cancel {YES}", "cancel")])
async def test_it_gives_no_yes_that_would_lose_something(bot, play, request_, text, do):
    booking = await bot.book("ann", f"{TABLE}, nut allergy")
    assert (await bot.say("ann", request_)).asking == ["confirm"]
    await play(text, (do, text))
    assert await bot.booking(booking) == booking


@pytest.mark.parametrize(
    ("text", "words"),
    [("no, zorblat", "no, zorblat"), ("zorblat?", "zorblat"), ("zorblat. Jo must have her thingummy there", "zorblat")],
)
async def test_a_no_a_question_or_unexplained_words_are_no_yes(bot, play, text, words):
    await bot.say("ann", TABLE)
    await play(text, ("affirm", words))
    assert await bot.bookings() == []


@pytest.mark.parametrize("do", ["discard", "cancel"])
@pytest.mark.parametrize(("notes", "is_dropped"), [("", True), (", nut allergy", False)])
async def test_it_drops_a_draft_only_if_that_holds_no_allergy(bot, play, do, notes, is_dropped):
    await bot.say("ann", TABLE + notes)
    assert ((await play("zorblat the thingummy", (do, "zorblat the thingummy"))).draft is None) == is_dropped


async def test_it_chooses_among_the_options(bot, play):
    await bot.book("bob", TABLE)
    offered = list((await bot.say("ann", TABLE)).buttons)
    answer = await play("whichever suits a zorblat", ("choose", "whichever suits a zorblat", "2"))
    assert (answer.draft["time"], answer.asking) == (offered[1], ["confirm"])


async def test_a_contradiction_is_asked_about_with_two_buttons(bot, play):
    words = "The zorblats may swell it"
    commands = ("party", words, "6"), ("date", "tomorrow", "tomorrow"), ("time", "7pm", "19:00")
    asked = await play(f"{TABLE}. {words}", *commands)
    assert (asked.asking, list(asked.buttons)) == (["party_size"], ["2 people", "6 people"])
    assert (await bot.tap("ann", asked.buttons["6 people"])).draft["party_size"] == 6


async def test_one_message_may_hold_several_requests(bot, play):
    await bot.book("ann", "table for 2 on Friday at 7pm", thread="x")
    await bot.book("ann", "table for 2 on Sunday at 7pm", thread="y")
    await play(
        "Zorblat the earlier one; the other wants a thingummy extra chair",
        ("cancel", "Zorblat the earlier one", "B1"),
        ("change", "the other wants", "B2"),
        ("party", "a thingummy extra chair", "+1"),
    )
    await bot.say("ann", "yes")
    await bot.say("ann", "yes")
    found = sorted((booking.day.day, booking.status, booking.party_size) for booking in await bot.bookings())
    assert found == [(10, "cancelled", 2), (12, "confirmed", 3)]


async def test_a_note_is_taken_back_in_part_and_only_with_the_guests_own_yes(bot, play):
    booking = await bot.book("ann", f"{TABLE}, allergic to peanuts and shellfish")
    await play("Jo has outzorbled the goobers", ("remove_note", "Jo has outzorbled the goobers", "peanuts"))
    assert await bot.booking(booking) == booking
    await bot.say("ann", "yes")
    (note,) = (await bot.booking(booking)).notes
    assert "shellfish" in note.text and "peanuts" not in note.text


async def test_a_complaint_goes_to_a_person(play):
    text = "The soup was tepid and the waiter sneered at us"
    assert text in (await play(text, ("staff", text))).in_thread("staff")


async def test_a_question_about_the_hours_is_answered_by_code(play):
    assert "17:00" in (await play("when do the zorblats unbolt?", ("ask", "when do the zorblats unbolt", "hours"))).text


@pytest.mark.parametrize(
    ("text", "start", "party", "day", "time"),
    [
        ("Quisiera una mesa para cuatro mañana a las ocho", "Quisiera una mesa", "cuatro", "mañana", "a las ocho"),
        ("我想订位，明天晚上八点，四个人", "我想订位", "四个人", "明天", "晚上八点"),
        ("내일 저녁 여덟 시에 네 명 예약하고 싶어요", "예약하고 싶어요", "네 명", "내일", "저녁 여덟 시에"),
    ],
)
async def test_another_language_is_read_and_answered_in_english(bot, play, text, start, party, day, time):
    await bot.say("ann", "こんにちは")
    commands = ("book", start), ("party", party, "4"), ("date", day, "tomorrow"), ("time", time, "20:00")
    answer = await play(text, *commands, language="other")
    assert answer.draft == {"restaurant": "Hinoki", "date": "2030-05-09", "time": "20:00", "party_size": 4, "notes": []}
    assert answer.text.isascii()


async def test_japanese_is_answered_in_japanese_whatever_a_model_takes_it_for(play):
    assert not (await play("明日の19時に2名で予約、ぞるぶら", language="other")).text.isascii()


async def test_a_yes_may_be_worded_as_a_request_but_hides_no_wish(bot, play):
    await bot.say("ann", TABLE)
    wish = "please zorblat the thingummy with lobster"
    assert (await play(wish, ("affirm", wish))).draft["notes"]
    await play("ぞるぶらしちゃってください", ("affirm", "ぞるぶらしちゃってください"))
    assert [booking.status for booking in await bot.bookings()] == ["confirmed"]


async def test_two_tables_may_share_their_words(bot, play):
    shared = ("party", "for 2", "2"), ("time", "7pm", "19:00")
    first, second = ("date", "Zorbsday", "21 May"), ("date", "Zorbsday and its morrow", "22 May")
    text = "Table for 2 at 7pm, both Zorbsday and its morrow"
    await play(text, ("book", "Table"), first, *shared, ("book", "Table"), second, *shared)
    await bot.say("ann", "yes")
    await bot.say("ann", "yes")
    assert sorted((each.day.day, each.minute, each.party_size) for each in await bot.bookings()) == [
        (21, 19 * 60, 2),
        (22, 19 * 60, 2),
    ]


async def test_a_cue_that_misled_the_reader_is_overruled(bot, play):
    await bot.book("ann", "table for 2 on Friday at 7pm")
    commands = ("change", "I booked for Friday", "B1"), ("date", "meant Saturday", "Saturday"), ("chat", "zorblat me")
    answer = await play("I booked for Friday but meant Saturday, zorblat me", *commands)
    assert (answer.flow, answer.draft["date"], answer.asking) == ("modify", "2030-05-11", ["confirm"])
