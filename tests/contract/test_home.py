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
