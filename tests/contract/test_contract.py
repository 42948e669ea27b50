"""What people can count on, whichever platform they use."""

from datetime import UTC, datetime, timedelta

import icalendar

from tests.fakes import cooks

WHOLE_REQUEST = "a table for 3 on Saturday at 7pm"


async def book(chat, person="ann", request=WHOLE_REQUEST):
    [read_back] = await chat.mention(person, request)
    return await chat.tap(person, read_back, "Confirm")


def text_of(messages):
    return "\n".join(message.text for message in messages)


async def test_a_guest_books_in_a_thread_without_mentioning_the_bot_again(chat):
    [question] = await chat.mention("ann", "a table for 3 on Saturday please")
    assert "What time" in question.text
    [read_back] = await chat.say("ann", "7pm")
    assert all(fact in read_back.text for fact in ("Sakura", "Sat 6 Mar", "19:00", "3"))
    assert await chat.bookings() == []

    confirmation = await chat.say("ann", "yes")
    [booking] = await chat.bookings()
    assert (booking.owner, booking.status, booking.party_size) == (chat.driver.user("ann"), "confirmed", 3)
    assert booking.code in confirmation[0].text
    assert {(message.thread, message.only_for) for message in chat.driver.seen()} == {(chat.thread, None)}


async def test_other_peoples_talk_in_the_thread_gets_no_answer(chat):
    await chat.mention("ann", WHOLE_REQUEST)
    assert await chat.say("bob", "yes") == []
    assert await chat.bookings() == []


async def test_a_button_works_once(chat):
    [read_back] = await chat.mention("ann", WHOLE_REQUEST)
    confirmation, *_, second = await chat.tap_twice("ann", read_back, "Confirm")
    assert "confirmed" in confirmation.text and confirmation.thread == chat.thread
    assert second.only_for == "ann"
    assert len(await chat.bookings()) == 1


async def test_a_button_works_after_a_restart(chat):
    [read_back] = await chat.mention("ann", WHOLE_REQUEST)
    await chat.restart()
    await chat.tap("ann", read_back, "Confirm")
    assert [booking.status for booking in await chat.bookings()] == ["confirmed"]


async def test_a_strangers_tap_is_refused_privately_and_leaves_the_button_to_its_owner(chat):
    [read_back] = await chat.mention("ann", WHOLE_REQUEST)
    [refusal] = await chat.tap("bob", read_back, "Confirm")
    assert refusal.only_for == "bob" and "somebody else" in refusal.text
    assert await chat.bookings() == []
    await chat.tap("ann", read_back, "Confirm")
    assert [booking.owner for booking in await chat.bookings()] == [chat.driver.user("ann")]


async def test_a_doubled_event_gets_one_reply(chat):
    assert len(await chat.mention("ann", WHOLE_REQUEST, twice=True)) == 1


async def test_a_dm_is_one_conversation(chat):
    await chat.dm("ann", "土曜日に3名で予約したいです")
    [read_back] = await chat.dm("ann", "19時")
    await chat.tap("ann", read_back, read_back.buttons[0])
    [booking] = await chat.bookings()
    [listing] = await chat.dm("ann", "予約を確認したい")
    assert booking.code in listing.text and "3月6日" in listing.text
    assert {(message.only_for, message.thread) for message in chat.driver.seen()} == {("ann", "")}


async def test_a_list_of_bookings_is_private_however_it_is_asked_for(chat):
    await book(chat)
    [booking] = await chat.bookings()
    for [listing] in (await chat.command("ann", "bookings"), await chat.mention("ann", "show my bookings")):
        assert listing.only_for == "ann" and booking.code in listing.text
    [other] = await chat.command("bob", "bookings")
    assert other.only_for == "bob" and booking.code not in other.text


async def test_a_booking_is_cancelled_from_the_buttons_of_a_private_list(chat):
    await book(chat)
    [booking] = await chat.bookings()
    [listing] = await chat.command("ann", "bookings")
    [read_back] = await chat.tap("ann", listing, f"Cancel {booking.code}")
    await chat.tap("ann", read_back, "Cancel booking")
    assert await chat.bookings() == []


async def test_a_staff_command_is_answered_privately_and_only_for_staff(chat):
    await book(chat)
    [booking] = await chat.bookings()
    sheet, *_ = await chat.command("host", "host", "sheet Saturday")
    assert sheet.only_for == "host" and booking.code in sheet.text and booking.tables[0] in sheet.text
    [refusal] = await chat.command("bob", "host", "sheet Saturday")
    assert refusal.only_for == "bob" and booking.code not in refusal.text


async def test_staff_book_a_phone_guest_without_the_channel_seeing_it(chat):
    [read_back] = await chat.command("host", "host", "book Okafor for 2 Friday 6pm")
    await chat.tap("host", read_back, "Confirm")
    assert [booking.guest_name for booking in await chat.bookings()] == ["Okafor"]
    assert {message.only_for for message in chat.driver.seen()} == {"host"}


async def test_a_confirmation_brings_a_calendar_file_and_link(chat):
    messages = await book(chat)
    assert sum("Add to Google Calendar" in message.text for message in messages) == 1
    [(name, text)] = [file for message in messages for file in message.files.items()]
    [event] = icalendar.Calendar.from_ical(text).walk("VEVENT")
    assert name.endswith(".ics")
    assert event.start == datetime(2027, 3, 6, 10, tzinfo=UTC)


async def test_one_reminder_pings_the_guest_in_their_thread_even_after_a_restart(chat):
    await book(chat)
    await chat.restart()
    [reminder] = await chat.wait(timedelta(days=2, hours=9, minutes=1))
    assert (reminder.thread, reminder.pings) == (chat.thread, {"ann"})
    await chat.tap("ann", reminder, "Still coming")
    assert [booking.still_coming for booking in await chat.bookings()] == [True]
    assert await chat.wait(timedelta(hours=1)) == []


async def test_a_battle_plays_out_under_its_parent_in_three_voices(chat, openai):
    cooks.script_battle(openai)
    parent, *rest = await chat.command("ann", "battle", "tomato, miso")
    turns, menu = [message for message in rest if message.speaker][:6], rest[-1]
    assert (parent.thread, parent.only_for, parent.buttons) == ("", None, ())
    assert "tomato" in parent.text and "agreed" in parent.text
    for turn, mark, cook in zip(turns, cooks.marks(2), cooks.COOKS * 2, strict=True):
        assert mark in turn.text and cook in turn.speaker.lower()
    assert cooks.MENU in menu.text
    assert {message.thread for message in (*turns, menu)} == {parent.id}


async def test_a_battle_that_began_with_a_mention_stays_in_that_thread(chat, openai):
    cooks.script_battle(openai, consensus=[90])
    messages = await chat.mention("ann", "battle tomato, miso")
    assert len(messages) >= 5 and {message.thread for message in messages} == {chat.thread}


async def test_a_broadcast_in_a_guests_words_is_shown_and_pings_nobody(chat, openai):
    cooks.script_battle(openai, consensus=[90])
    # One is repeated on a card, the other in a plain sentence.
    messages = await chat.command("ann", "battle", f"miso, {chat.driver.broadcast}")
    messages += await chat.command("ann", "battle", f"@everyone {'very ' * 20}ripe tomato")
    assert "@everyone" in messages[0].text and "@everyone" in messages[-1].text
    assert not any(message.pings for message in messages)


async def test_a_broadcast_in_a_models_words_pings_nobody(chat, openai):
    cooks.script_battle(openai, consensus=[90], pitch=f"Behold, {chat.driver.broadcast}, my **tomato**!")
    messages = await chat.command("ann", "battle", "tomato, miso")
    assert "Behold" in text_of(messages) and "everyone" in text_of(messages)
    assert not any(message.pings for message in messages)


async def test_the_audience_votes_and_heckles_in_a_pause_that_outlasts_a_restart(chat, openai):
    await chat.restart(battle_pause=15)
    cooks.script_battle(openai)
    *_, pause = await chat.mention("ann", "battle tomato, miso")
    await chat.tap("bob", pause, "🧮 The Accountant")
    assert await chat.say("bob", "make it vegan") == []
    await chat.restart()
    *turns, last_pause = await chat.wait(timedelta(seconds=15))
    assert len(turns) == 3 and "make it vegan" in openai.requests[-1].user
    assert not chat.again(pause).buttons

    finale = await chat.tap("ann", last_pause, "Serve it")
    assert sum(name.endswith(".png") for message in finale for name in message.files) == 1
    rematch = await chat.tap("bob", finale[-1], "Rematch")
    assert rematch and {message.thread for message in rematch} == {chat.thread}
