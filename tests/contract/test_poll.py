"""A poll, from its request to its booking, on every platform."""

from datetime import timedelta

import pytest

from adapters import pacing
from tests.contract import discord_driver, slack_driver
from tests.contract.driver import PEOPLE

POLL = "find a date for the team dinner: March 11, 12 or 18 at 7pm"
CROWD = tuple(f"voter{n:02}" for n in range(50))
REAL_GAP = pacing.GAP


@pytest.fixture
def crowd(monkeypatch):
    """Must come before `chat`, so that these people are in the channel."""
    monkeypatch.setattr(discord_driver, "PEOPLE", (*PEOPLE, *CROWD))
    for person in CROWD:
        monkeypatch.setitem(slack_driver._IDS, person, f"U{person.upper()}")
        monkeypatch.setitem(slack_driver._NAMES, f"U{person.upper()}", person)
    return CROWD


async def test_a_poll_runs_to_its_booking_across_a_restart(chat):
    [card] = await chat.mention("ann", POLL)
    assert [reply.only_for for reply in await chat.say("bob", "any but Thursday")] == ["bob"]
    await chat.restart()
    [own] = await chat.tap("host", card, "△ Fri 12 Mar")
    assert own.only_for == "host"
    assert "○ ann, bob\n△ host" in chat.again(card).text.lower()

    [read_back] = await chat.tap("ann", chat.again(card), "Book the winner")
    replies = await chat.tap("ann", read_back, "Confirm")
    [booking] = await chat.bookings()
    assert (booking.local.day, booking.party_size) == (12, 2)
    assert chat.again(card).buttons == ()
    assert any(reply.only_for == "bob" and reply.files for reply in replies)

    [question] = (reply for reply in replies if reply.pings == {"host"})
    [dinner] = (reply for reply in replies if "My diet" in reply.buttons)
    await chat.tap("host", question, "In")
    assert "ann, bob, host" in chat.again(dinner).text.lower()


async def test_a_long_poll_is_answered_from_its_lists_weeks_later(chat):
    [card] = await chat.mention("ann", "find a date: May 6, 7, 8, 13, 14, 15, 20, 21, 22 or 27")
    await chat.wait(timedelta(days=45))
    await chat.tap("bob", card, "○ Thu 27 May")
    assert "Thu 27 May · 2 people" in chat.again(card).text


async def test_a_booking_is_handed_to_the_person_who_is_mentioned(chat):
    [read_back] = await chat.mention("ann", "a table for 2 on Friday at 7pm")
    await chat.tap("ann", read_back, "Confirm")
    bob = chat.driver.user("bob")
    replies = await chat.say("ann", f"please hand this over to <@{bob.partition(':')[2]}>")
    assert [reply.pings for reply in replies if not reply.only_for] == [{"bob"}]
    await chat.say("bob", "yes")
    assert [booking.owner for booking in await chat.bookings()] == [bob]


async def test_fifty_votes_at_once_all_count_and_their_edits_are_merged(crowd, chat, monkeypatch):
    monkeypatch.setattr(pacing, "GAP", REAL_GAP)
    [card] = await chat.mention("ann", POLL)
    platform, edits = type(chat.driver.platform()), []
    send = platform.send

    async def counting(self, delivery):
        posted = await send(self, delivery)
        edits.extend([delivery] if delivery.edit else [])
        return posted

    monkeypatch.setattr(platform, "send", counting)
    for person in crowd[:40]:  # nothing is answered until the wait below
        await chat.driver.say(person, chat.thread, "12th works")
    for person in crowd[40:]:
        await chat.driver.tap(person, card, "○ Fri 12 Mar")
    await chat.wait(timedelta())

    shown = chat.again(card).text.lower()
    assert "fri 12 mar · 51 people" in shown
    assert 0 < len(edits) < len(crowd) / 2
