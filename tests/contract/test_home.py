"""Slack's Home tab, with the whole bot behind it."""

from datetime import timedelta

import pytest

from tests.contract.test_contract import book

pytestmark = pytest.mark.parametrize("chat", ["slack"], indirect=True)


async def test_a_guest_sees_only_their_own_bookings_and_cancels_one_without_leaving_home(chat):
    await book(chat)
    [booking] = await chat.bookings()
    assert booking.code in (await chat.driver.open_home("ann")).text
    assert booking.code not in (await chat.driver.open_home("bob")).text

    [read_back] = await chat.tap_at_home("ann", f"Cancel {booking.code}")
    assert read_back.only_for == "ann"
    await chat.driver.home_with("ann", read_back.text.splitlines()[0])
    await chat.tap_at_home("ann", "Cancel booking")
    await chat.driver.home_with("ann", "no upcoming bookings")
    assert await chat.bookings() == []


async def test_a_voter_changes_their_answer_at_home_and_the_threads_card_follows(chat):
    [card] = await chat.mention("ann", "find a date: Friday or Saturday")
    await chat.tap("bob", card, next(label for label in card.buttons if "Fri" in label))
    theirs, organisers = await chat.driver.open_home("bob"), await chat.driver.open_home("ann")
    assert "Ann's poll" in theirs.text and len(organisers.buttons) == len(theirs.buttons) + 1
    assert "poll" not in (await chat.driver.open_home("host")).text

    await chat.tap_at_home("bob", next(label for label in theirs.buttons if "Sat" in label))
    assert chat.again(card).text.count("Bob") == 2


async def test_staff_see_tonights_parties_seat_one_and_take_a_phone_booking(chat):
    await book(chat)
    await chat.wait(timedelta(days=3, hours=8, minutes=55))
    [booking] = await chat.bookings()
    tonight = await chat.driver.open_home("host")
    assert booking.code in tonight.text and booking.code not in (await chat.driver.open_home("bob")).text
    await chat.tap_at_home("host", next(label for label in tonight.buttons if "Seat" in label))
    assert [each.status for each in await chat.bookings()] == ["seated"]

    await chat.tap_at_home("host", tonight.buttons[0])
    name, when, party, *_ = chat.driver.form("host")
    [read_back] = await chat.submit("host", {name: "Okafor", when: "today 8pm", party: "2"})
    await chat.driver.home_with("host", "Okafor")
    await chat.tap_at_home("host", read_back.buttons[0])
    assert "Okafor" in [each.guest_name for each in await chat.bookings()]
