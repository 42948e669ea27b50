"""Booking without typing a message."""

from core.messages import COLOURS
from tests.contract.test_contract import WHOLE_REQUEST, book


def offered(card, words):
    return next(label for label in (*card.buttons, *card.options) if words in label)


async def test_a_table_is_booked_by_taps_alone_and_each_used_card_loses_its_buttons(chat):
    [card] = await chat.dm("ann", "show my bookings")
    [card] = await chat.tap("ann", card, "Book a table")
    questions = []
    for answer in ("Sat 6", "3", "19:00", "Confirm"):
        questions.append(card)
        card, *_ = await chat.tap("ann", card, offered(card, answer))
    [booking] = await chat.bookings()
    assert (booking.day.isoformat(), booking.minute, booking.party_size) == ("2027-03-06", 19 * 60, 3)
    assert [each.colour for each in (*questions[-2:], card)] == [COLOURS[t] for t in ("question", "read_back", "done")]
    assert not any(chat.again(each).buttons or chat.again(each).options for each in questions)


async def test_a_typed_answer_retires_its_card_too(chat):
    [read_back] = await chat.mention("ann", WHOLE_REQUEST)
    await chat.say("ann", "yes")
    assert read_back.buttons and not chat.again(read_back).buttons


async def test_a_booking_is_changed_in_a_form_that_only_its_owner_can_open(chat):
    confirmation, *_ = await book(chat, request=f"{WHOLE_REQUEST}, I am allergic to peanuts")
    [refusal] = await chat.tap("bob", confirmation, "Change")
    assert refusal.only_for == "bob" and not chat.driver.form("bob")

    assert await chat.tap("ann", confirmation, "Change") == []
    form = chat.driver.form("ann")
    day, time, party, allergies, notes = form
    assert (form[day], form[time], form[party]) == ("2027-03-06", "19:00", "3") and "peanuts" in form[allergies]
    [read_back] = await chat.submit("ann", {day: "2027-03-05", party: "4", notes: "a quiet corner"})
    assert read_back.thread == chat.thread
    await chat.tap("ann", read_back, read_back.buttons[0])
    [booking] = await chat.bookings()
    assert (booking.day.isoformat(), booking.minute, booking.party_size) == ("2027-03-05", 19 * 60, 4)
    assert [note.text for note in booking.notes] == [form[allergies], "a quiet corner"]
    assert not chat.again(confirmation).buttons
