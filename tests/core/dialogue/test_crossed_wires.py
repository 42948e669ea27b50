"""Where two things are going on at once, the bot acts on the one that was meant."""

import pytest

from tests.harness import venue

ROOM = venue("approve_from = 7", (("A", 2), ("B", 4, "C"), ("C", 4)))
OUTSIDE = "book Chez Odile for 4 on Friday at 7pm"


@pytest.fixture
async def bot(open_bot):
    return await open_bot(ROOM)


@pytest.fixture
async def friday(bot):
    return await bot.book("ann", "table for 2 Friday 7pm")


@pytest.fixture
async def saturday(bot, friday):
    return await bot.book("ann", "table for 2 Saturday 7pm")


async def notes(bot, booking):
    return " ".join(note.text for note in (await bot.booking(booking)).all_notes)


async def open_dinner(bot):
    return (await bot.say("ann", "open it to the thread")).buttons


@pytest.mark.parametrize(
    "texts",
    [
        ["my son has a lupin allergy"],
        ["my son has a lupin allergy", "no"],
        ["move it to Monday. also my son has a lupin allergy", "never mind"],
        ["what time is my booking? I have a lupin allergy by the way"],
        ["open it to the thread, I'm allergic to lupin"],
        ["running 10 minutes late, and I'm allergic to lupin"],
        ["<@ben> is allergic to lupin"],
    ],
)
async def test_an_allergy_reaches_the_booking_whatever_else_happens(bot, friday, texts):
    for text in texts:
        answer = await bot.say("ann", text, mention=False)
        assert answer.in_thread("ann")
    assert "lupin" in await notes(bot, friday)


async def test_an_allergy_in_a_new_request_stays_with_that_request(bot, friday):
    second = await bot.book("ann", "table for 2 Sunday 7pm, lupin allergy")
    assert ("lupin" in await notes(bot, friday), "lupin" in await notes(bot, second)) == (False, True)


async def test_a_members_allergy_survives_telling_it_early_and_leaving_for_a_while(bot, friday):
    buttons = await open_dinner(bot)
    await bot.say("ben", "I have a lupin allergy", thread="ann")
    await bot.tap("ben", buttons["In"], thread="ann")
    await bot.say("ben", "never mind", thread="ann")
    for label in ("Out", "In"):
        await bot.tap("ben", buttons[label], thread="ann")
    assert "lupin" in await notes(bot, friday)


async def test_a_declined_increase_leaves_the_confirmed_booking(bot):
    booking = await bot.book("ann", "table for 6 Friday 7pm")
    await bot.tap("ben", (await open_dinner(bot))["In"], thread="ann")
    assert (await bot.booking(booking)).status == "pending"
    assert "earlier booking stands" in (await bot.say("host", f"/host decline {booking.code}")).in_thread("ann")
    kept = await bot.booking(booking)
    assert (kept.status, kept.party_size, kept.group.members) == ("confirmed", 6, ())


async def test_a_party_that_goes_back_to_its_approved_size_is_confirmed_again(bot):
    booking = await bot.book("ann", "table for 7 Friday 7pm")
    await bot.say("host", f"/host approve {booking.code}")
    buttons = await open_dinner(bot)
    for label in ("In", "Out"):
        await bot.tap("ben", buttons[label], thread="ann")
    assert (await bot.booking(booking)).status == "confirmed"


@pytest.mark.parametrize("text", ["no", "sorry, can't make it", "いいえ"])
async def test_a_no_to_a_reminder_offers_to_cancel_that_booking(bot, friday, saturday, text):
    await bot.wait(hours=35)
    answer = await bot.say("ann", text, mention=False)
    assert (answer.flow, answer.asking, answer.draft["date"]) == ("cancel", ["confirm"], "2030-05-10")


async def test_a_yes_to_a_reminder_does_not_confirm_an_abandoned_change(bot, friday):
    await bot.wait(hours=33)
    await bot.say("ann", "make it 8pm")
    await bot.wait(hours=2)
    await bot.say("ann", "yes", mention=False)
    after = await bot.booking(friday)
    assert (after.minute, after.still_coming) == (19 * 60, True)


@pytest.mark.parametrize("text", ["yes, 7pm is great", "yes please! one of us has a nut allergy"])
async def test_a_wordy_yes_takes_a_freed_table(open_bot, text):
    bot = await open_bot()
    await bot.book("ann", "table for 2 Friday 7pm")
    for user, words in (("ben", "table for 2 Friday 7pm"), ("ben", "waitlist"), ("ann", "cancel"), ("ann", "yes")):
        await bot.say(user, words)
    assert "confirmed" in (await bot.say("ben", text, mention=False)).text


async def test_the_waitlist_is_joined_once_and_can_be_left(open_bot):
    bot = await open_bot()
    await bot.book("ann", "table for 2 Friday 7pm")
    await bot.say("ben", "table for 2 Friday 7pm")
    assert "Join the waitlist" in (await bot.say("ben", "yes")).buttons
    await bot.say("ben", "waitlist")
    for text in ("waitlist", "put me on the waitlist for 2 on Friday at 7pm"):
        assert "already" in (await bot.say("ben", text)).text
    await bot.say("ben", "take me off the waitlist")
    await bot.say("ben", "yes")
    await bot.say("cy", "table for 2 Friday 7pm")
    assert (await bot.say("cy", "I don't want the waitlist")).draft is None
    assert [b.owner for b in await bot.bookings() if b.live] == ["terminal:ann"]


async def test_talk_of_another_restaurant_leaves_a_confirmed_one_alone(bot):
    booking = await bot.book("ann", OUTSIDE)
    await bot.say("ann", "they confirmed")
    assert "cancelled this table?" in (await bot.say("ann", "they're full", mention=False)).text
    await bot.say("ann", "no")
    await bot.say("ann", "we're vegetarian")
    assert "until you tell them" in (await bot.say("ann", "yes")).text
    assert (await bot.booking(booking)).status == "confirmed"


async def test_a_member_who_cannot_come_is_counted_out_and_keeps_their_own_table(bot, friday):
    own = await bot.book("ben", "table for 2 Sunday 7pm")
    await bot.tap("ben", (await open_dinner(bot))["In"], thread="ann")
    listed = (await bot.say("ben", "/bookings")).text
    assert "ann's group dinner" in listed
    assert friday.code not in listed
    await bot.say("ben", "I can't make it", thread="ann", mention=False)
    assert ((await bot.booking(friday)).party_size, await bot.booking(own)) == (2, own)


async def test_somebody_joining_spoils_neither_the_owners_change_nor_the_reminder(bot, friday):
    buttons = await open_dinner(bot)
    reminder = await bot.wait(hours=35)
    await bot.tap("ben", buttons["In"], thread="ann")
    assert "Lovely" in (await bot.tap("ann", reminder.buttons["Still coming"])).text
    await bot.say("ann", "make it 8pm")
    await bot.tap("cy", buttons["In"], thread="ann")
    again = await bot.say("ann", "yes")
    assert (again.asking, again.draft["time"], again.draft["party_size"]) == (["confirm"], "20:00", 4)


async def test_no_saturday_picks_the_other_booking_to_cancel(bot, friday, saturday):
    for text in ("cancel Friday", "no, Saturday", "yes"):
        await bot.say("ann", text)
    assert [(await bot.booking(b)).status for b in (friday, saturday)] == ["confirmed", "cancelled"]


async def test_my_booking_is_the_threads_booking_and_not_the_new_draft(bot, friday):
    await bot.say("ann", "table for 2 Saturday 7pm")
    answer = await bot.say("ann", "can you move my booking to 9pm")
    assert (answer.flow, answer.draft["date"]) == ("modify", "2030-05-10")
    assert (await bot.say("ann", "yes")).draft["date"] == "2030-05-11"


@pytest.mark.parametrize("text", ["cancel?", "大丈夫です"])
async def test_a_cancellation_needs_a_plain_yes(bot, friday, text):
    await bot.say("ann", "cancel my booking")
    assert (await bot.say("ann", text)).asking == ["confirm"]
    assert await bot.booking(friday) == friday


async def test_lateness_is_for_the_day_that_is_named_and_only_when_meant(bot, friday, saturday):
    for text in ("running 10 minutes late for standup", "what happens if we're late?"):
        assert not (await bot.say("ann", text, mention=False)).only_for("host")
    assert "Fri 10 May" in (await bot.say("ann", "we'll be 15 minutes late on Friday")).only_for("host")


async def test_a_correction_may_name_somebody(bot):
    await bot.say("ann", "table for 2 Friday 7pm")
    assert (await bot.say("ann", "<@ben> is coming too so make it 3", mention=False)).draft["party_size"] == 3


@pytest.mark.parametrize("verb", ["seat", "done", "noshow"])
async def test_staff_cannot_clear_a_table_days_early(bot, saturday, verb):
    assert "nothing has changed" in (await bot.say("host", f"/host {verb} {saturday.code}")).text
    assert await bot.booking(saturday) == saturday


async def test_a_party_is_not_seated_with_one_that_has_stayed_on(bot):
    first, second = [await bot.book(user, f"table for 2 today {time}") for user, time in (("a", "5pm"), ("b", "7pm"))]
    await bot.wait(hours=10, minutes=5)
    for booking in (first, second):
        await bot.say("host", f"/host seat {booking.code}")
    assert [(await bot.booking(b)).tables for b in (first, second)] == [("A",), ("B",)]


async def test_staff_can_book_for_themselves_past_a_guests_draft(bot):
    await bot.say("host", "/host book Okafor for 2 Friday 7pm")
    assert not (await bot.book("host", "table for 2 Saturday 8pm")).by_staff


@pytest.mark.parametrize("text", ["Is there parking? If so, go ahead", "駐車場はありますか？あるなら確定で"])
async def test_a_yes_that_hangs_on_a_question_is_no_yes(thread, text):
    answer = await thread.say("table for 2 on Friday at 7pm", text)
    assert answer.asking == ["confirm"] and "Two spaces" in answer.text and not await thread.stored()


async def test_a_day_that_was_meant_moves_the_booking(thread):
    await thread.say("table for 2 on Friday at 7pm", "yes")
    await thread.beside("later").say("I booked for Friday but I meant Saturday", "yes")
    assert await thread.stored() == [("Sat 19:00", 2, "")]
