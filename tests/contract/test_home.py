"""Slack's Home tab, with the whole bot behind it."""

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
