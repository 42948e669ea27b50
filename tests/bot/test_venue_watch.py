"""The venue file is edited while the bot runs."""

import asyncio
import logging

import pytest

from tests.harness import venue

ONE = venue('staff_channel = "terminal:staff"', (("A", 4),))


@pytest.fixture
async def running(open_bot, monkeypatch, caplog):
    monkeypatch.setattr("bot.venue_watch.POLL_SECONDS", 0.02)
    caplog.set_level(logging.INFO, "bot.venue_watch")
    return await open_bot(ONE)


async def save(bot, caplog, text):
    """What the bot sends once it has dealt with the edit."""
    caplog.clear()
    bot.venue_file.write_text(text, "utf-8")
    async with asyncio.timeout(30):
        while "edited venue file" not in caplog.text:  # noqa: ASYNC110
            await asyncio.sleep(0.02)
    return await bot.send()


async def test_a_new_table_goes_to_the_waitlist_and_a_renamed_one_keeps_its_booking(running, caplog):
    booking = await running.book("ann", "Friday 7pm for 4")
    await running.tap("ben", (await running.say("ben", "Friday 7pm for 4")).buttons["Join the waitlist"])
    edited = ONE.replace('name = "A"', 'name = "Window"\naliases = "A"') + '[[venue.table]]\nname = "B"\nseats = 4\n'
    assert (await save(running, caplog, edited)).in_thread("ben")
    assert (await running.booking(booking)).tables == ("Window",)
    assert sorted(b.tables for b in await running.bookings()) == [("B",), ("Window",)]


async def test_a_faulty_edit_is_reported_and_the_old_file_is_kept(running, caplog):
    told = await save(running, caplog, ONE.replace("seats = 4", "seets = 4"))
    assert "still using the old one" in told.text
    assert 'Did you mean "seats"?' in told.text
    booking = await running.book("ann", "Friday 7pm for 4")
    assert booking.code in (await save(running, caplog, ONE.replace("seats = 4", "seats = 2"))).text


async def test_a_script_uses_an_edit_from_its_very_next_line(open_bot, monkeypatch):
    monkeypatch.setattr("bot.venue_watch.POLL_SECONDS", 3600)
    bot = await open_bot(ONE)
    bot.venue_file.write_text(ONE.replace("seats = 4", "seats = 10"), "utf-8")
    assert (await bot.say("ann", "Friday 7pm for 9")).asking == ["confirm"]
