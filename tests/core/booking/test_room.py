"""Areas, counters, menus and the grid, as guests meet them; and what staff do with tables."""

from dataclasses import replace
from datetime import date, timedelta

import pytest
from sqlalchemy.exc import IntegrityError

from core.book import tables
from core.book.actor import Actor
from core.book.events import Request
from core.book.reservations import Order, reserve
from core.messages import Place

ROOM = """
[[venue]]
name = "Fig"
timezone = "Asia/Tokyo"
staff = ["terminal:host"]
staff_channel = "terminal:staff"
slot_minutes = 15
menu = [
  { name = "Garden feast", price = 45, minutes = 180, min_party = 3 },
  { name = "海コース", aliases = ["Sea menu"], price = 6000 },
  { name = "山コース", price = 6000 },
  { name = "飲み放題", price = 1500 },
]
table = [
  { name = "A", seats = 2 },
  { name = "B", seats = 4 },
  { name = "Patio", seats = 4, area = "patio", season = "06-01..08-31" },
  { name = "Counter", seats = 5, area = "counter", shared = true },
  { name = "Loft", seats = 10, area = "private room", min_seats = 7 },
  { name = "Kitchen", seats = 2, online = false },
]
[venue.hours]
mon-sun = "17:00-22:00"
"""
HOST = Actor("terminal:host", "staff", place=Place("terminal", "general", "host"))


@pytest.fixture
async def fig(open_bot):
    return await open_bot(ROOM)


def in_book(bot, work):
    return bot.services.store.run(lambda tx: work(bot.services.book(tx)))


@pytest.mark.parametrize(
    ("wish", "why", "way_out"),
    [
        ("10 May 7pm for 2, on the patio", "only open from 1 June to 31 August", "Any table is fine"),
        ("10 May 7pm for 2, in a private room", "parties of 7 or more", "Any table is fine"),
        ("10 June 7pm for 8, we'd like to sit outside", "at most 4 people", "Any table is fine"),
        ("10 May 7pm for 2, with the garden feast", "parties of 3 or more", "Without Garden feast"),
        ("10 May 7pm for 2, the £30 set menu", 'nothing like "£30 set menu"', "None of these"),
    ],
)
async def test_a_wish_that_cannot_be_met_is_explained_and_can_be_given_up(fig, wish, why, way_out):
    answer = await fig.say("ann", wish)
    assert why in answer.text
    assert (await fig.tap("ann", answer.buttons[way_out])).asking == ["confirm"]
    assert await fig.bookings() == []
    await fig.say("ann", "yes")
    (booking,) = await fig.bookings()
    assert (booking.areas, booking.menus, booking.notes) == ((), (), ())


async def test_a_full_area_offers_its_other_times_and_a_wait_for_that_area(fig):
    first = await fig.book("ann", "10 June 7pm for 2, on the patio")
    assert first.tables == ("Patio",)
    assert "Seating: patio" in fig.last.text
    answer = await fig.say("ben", "10 June 7pm for 2, on the patio")
    assert "the patio is full" in answer.text
    assert [label for label in answer.buttons if ":" in label] == ["17:00", "21:00", "21:30"]
    await fig.tap("ben", answer.buttons["Join the waitlist"])
    await fig.say("ann", "cancel my booking")
    await fig.say("ann", "yes")
    assert [b.tables for b in await fig.bookings() if b.live] == [("Patio",)]


async def test_a_price_of_two_courses_is_asked_about_and_a_menu_can_change_later(fig):
    answer = await fig.say("ann", "5月10日19時に4名、6000円のコースで飲み放題付き")
    await fig.tap("ann", answer.buttons["山コース"])
    await fig.say("ann", "はい")
    (booking,) = await fig.bookings()
    assert booking.menus == ("山コース", "飲み放題")
    answer = await fig.say("ann", "we'd like the garden feast instead")
    assert "山コース, 飲み放題 → Garden feast, 飲み放題" in answer.text
    await fig.say("ann", "yes")
    assert (await fig.booking(booking)).ends_at - booking.starts_at == timedelta(hours=3)
    await fig.say("ann", "drop the garden feast")
    await fig.say("ann", "yes")
    changed = await fig.booking(booking)
    assert (changed.menus, changed.ends_at) == (("飲み放題",), booking.ends_at)


async def test_a_time_off_the_grid_gets_the_times_on_either_side(fig):
    answer = await fig.say("ann", "10 May 19:07 for 2")
    assert "every 15 minutes" in answer.text
    assert list(answer.buttons) == ["18:45", "19:00", "19:15"]


async def test_the_database_gives_out_no_more_than_a_counters_seats(open_bot, location):
    bot = await open_bot(ROOM, db=location)
    await bot.book("ann", "10 May 7pm for 3, at the counter")
    second = await bot.book("ben", "10 May 8pm for 2, at the counter")
    assert "the counter is full" in (await bot.say("cy", "10 May 8:30pm for 1, at the counter")).text
    with pytest.raises(IntegrityError):
        await in_book(bot, lambda book: book.tx.bookings.save(replace(second, code="AAA-111", party_size=1)))


async def test_a_move_pins_a_party_and_re_seats_whoever_is_not_pinned(fig):
    ann, ben = await fig.book("ann", "10 May 7pm for 2"), await fig.book("ben", "10 May 7pm for 4")
    assert (ann.tables, ben.tables) == (("A",), ("B",))
    events = await in_book(fig, lambda book: tables.move(book, HOST, ann, ["b"]) and book.events)
    assert [(e.what, e.booking.tables) for e in events] == [("moved", ("B",)), ("reseated", ("Counter",))]
    refusal = await in_book(fig, lambda book: tables.move(book, HOST, events[1].booking, ["B"]))
    assert (refusal.reason, refusal.others) == ("table_taken", (ann.code,))
    assert (await in_book(fig, lambda book: tables.move(book, HOST, ben, ["A"]))).reason == "table_too_small"


async def test_a_longer_stay_moves_the_next_party_and_outlasts_a_change(fig):
    ann, ben = await fig.book("ann", "10 May 7pm for 4"), await fig.book("ben", "10 May 9pm for 4")
    await in_book(fig, lambda book: tables.extend(book, HOST, ann, 30))
    await fig.say("ann", "make it 3 people")
    await fig.say("ann", "yes")
    longer = await fig.booking(ann)
    assert (longer.party_size, longer.ends_at) == (3, ann.ends_at + timedelta(minutes=30))
    assert (await fig.booking(ben)).tables == ("Counter",)


@pytest.mark.parametrize(("minute", "size", "warning"), [(15 * 60, 2, "closed_hour"), (19 * 60, 12, "too_large")])
async def test_staff_are_warned_and_may_go_ahead_and_guests_may_not(fig, minute, size, warning):
    order = Order(Request("Fig", date(2030, 5, 10), minute, size), "Okafor")
    forced = replace(order, override=True)
    assert (await in_book(fig, lambda book: reserve(book, HOST, order))).reason == warning
    assert (await in_book(fig, lambda book: reserve(book, replace(HOST, role="guest"), forced))).reason == warning
    assert (await in_book(fig, lambda book: reserve(book, HOST, forced))).booking.status == "confirmed"


async def test_a_wait_is_quoted_from_the_end_of_the_stay_that_is_in_the_way(fig):
    big = await fig.book("ann", "today 7pm for 8")
    await fig.wait(seconds=(big.starts_at - fig.now).total_seconds() + 60)
    venue = fig.services.directory.venues[0]
    free = await in_book(fig, lambda book: [tables.next_free(book, venue, big.day, size) for size in (2, 8, 20)])
    assert free == [fig.now, big.ends_at, None]
