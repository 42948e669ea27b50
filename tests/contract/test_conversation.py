"""Who is heard, what a yes answers, and where words end up, on every platform.

The model has no script here, so whatever is put to it fails, as when it is down.
"""

import pytest

from tests.contract.test_contract import WHOLE_REQUEST, book, text_of


def notes_on(booking):
    return [note.signed for note in booking.all_notes]


async def test_an_edited_mention_corrects_the_draft_and_retires_its_first_card(chat):
    [first] = await chat.mention("ann", WHOLE_REQUEST)
    [second] = await chat.edit("ann", "a table for 4 on Saturday at 8pm")
    assert "20:00" in second.text and second.thread == chat.thread

    assert not chat.again(first).buttons and await chat.bookings() == []
    await chat.tap("ann", second, "Confirm")
    [booking] = await chat.bookings()
    assert (booking.party_size, booking.local.hour) == (4, 20)


async def test_an_edited_answer_corrects_that_answer_alone(chat):
    await chat.mention("ann", "a table for 3 on Saturday please")
    await chat.say("ann", "7pm")
    [read_back] = await chat.edit("ann", "8pm")
    assert "20:00" in read_back.text
    await chat.say("ann", "yes")
    [booking] = await chat.bookings()
    assert (booking.party_size, booking.local.day, booking.local.hour) == (3, 6, 20)


async def test_an_edit_in_a_dm_corrects_the_draft(chat):
    await chat.dm("ann", WHOLE_REQUEST)
    [read_back] = await chat.edit("ann", "a table for 2 on Saturday at 7pm")
    await chat.tap("ann", read_back, "Confirm")
    assert [booking.party_size for booking in await chat.bookings()] == [2]


async def test_an_edit_leaves_a_stored_booking_as_it_is(chat):
    await book(chat)
    before = await chat.bookings()
    await chat.edit("ann", "a table for 4 on Saturday at 8pm")
    assert len(before) == 1 and await chat.bookings() == before


@pytest.mark.parametrize("second", ["cancel my booking", "yes"])
async def test_nothing_written_before_the_question_appeared_cancels(chat, second):
    await book(chat)
    replies = await chat.burst("ann", "cancel my booking", second)
    assert len(replies) == 2 and "Cancel booking" in replies[-1].buttons
    assert [booking.status for booking in await chat.bookings()] == ["confirmed"]
    await chat.say("ann", "yes")
    assert await chat.bookings() == []


async def test_a_yes_written_before_the_read_back_appeared_does_not_book(chat):
    await chat.mention("ann", "a table for 3 on Saturday please")
    replies = await chat.burst("ann", "7pm", "yes")
    assert len(replies) == 2 and "Confirm" in replies[-1].buttons
    assert await chat.bookings() == []
    await chat.say("ann", "yes")
    assert [booking.status for booking in await chat.bookings()] == ["confirmed"]


async def test_a_yes_to_one_read_back_does_not_confirm_the_correction_that_it_overtook(chat):
    await chat.mention("ann", WHOLE_REQUEST)
    replies = await chat.burst("ann", "make it 8pm", "yes")
    assert "20:00" in replies[-1].text and await chat.bookings() == []


async def test_a_lone_writers_afterthought_joins_the_allergy_on_a_draft(chat):
    await chat.mention("ann", f"{WHOLE_REQUEST}, I have a peanut allergy")
    [read_back] = await chat.say("ann", "and sesame")
    assert "peanut" in read_back.text and "sesame" in read_back.text
    await chat.say("ann", "yes")
    [booking] = await chat.bookings()
    allergies = " ".join(note.text for note in booking.allergies)
    assert "peanut" in allergies and "sesame" in allergies


async def test_a_lone_writers_afterthought_joins_the_allergy_on_a_booking(chat):
    await book(chat)
    await chat.say("ann", "I have a peanut allergy")
    replies = await chat.say("ann", "and sesame")
    assert "sesame" in text_of(reply for reply in replies if reply.thread == chat.thread)
    [booking] = await chat.bookings()
    allergies = " ".join(note.text for note in booking.allergies)
    assert "peanut" in allergies and "sesame" in allergies


async def test_one_tap_takes_a_note_off_a_draft(chat):
    [first] = await chat.mention("ann", f"{WHOLE_REQUEST}, by the window please. I have a peanut allergy")
    [remove] = (label for label in first.buttons if "window" in label)
    [second] = await chat.tap("ann", first, remove)
    await chat.tap("ann", second, "Confirm")
    [booking] = await chat.bookings()
    assert notes_on(booking) == ["I have a peanut allergy"]


async def test_an_allergy_comes_off_a_booking_by_tap_only_after_a_read_back(chat):
    await book(chat)
    replies = await chat.say("ann", "I have a peanut allergy")
    [noted] = (reply for reply in replies if "Edit notes" in reply.buttons)
    [listing] = await chat.tap("ann", noted, "Edit notes")
    [remove] = (label for label in listing.buttons if "peanut" in label)
    [read_back] = await chat.tap("ann", listing, remove)
    assert [notes_on(booking) for booking in await chat.bookings()] == [["I have a peanut allergy"]]

    replies = await chat.tap("ann", read_back, "Confirm")
    assert [notes_on(booking) for booking in await chat.bookings()] == [[]]
    assert "peanut" in text_of(reply for reply in replies if reply.only_for == "host")


async def test_a_colleagues_allergy_goes_on_that_dinner_under_their_name_and_their_small_talk_gets_silence(chat):
    await book(chat, "bob", "a table for 2 on Friday at 7pm")
    await book(chat, "ann")
    assert await chat.say("bob", "looking forward to it!") == []
    replies = await chat.say("bob", "I'm allergic to shellfish")
    assert "shellfish" in text_of(reply for reply in replies if reply.thread == chat.thread)
    assert await chat.say("bob", "did anyone see the match last night?") == []

    bookings = {booking.owner: booking for booking in await chat.bookings()}
    [allergy] = bookings[chat.driver.user("ann")].all_notes
    assert (allergy.kind, allergy.author, allergy.author_name.lower()) == ("allergy", chat.driver.user("bob"), "bob")
    assert "shellfish" in allergy.text
    assert notes_on(bookings[chat.driver.user("bob")]) == []


async def test_a_colleagues_allergy_waits_on_a_draft_for_its_owners_yes(chat):
    [read_back] = await chat.mention("ann", WHOLE_REQUEST)
    await chat.say("bob", "I'm allergic to shellfish")
    assert "shellfish" in text_of(await chat.tap("ann", read_back, "Confirm"))
    [booking] = await chat.bookings()
    assert [note.author for note in booking.allergies] == [chat.driver.user("bob")]
