"""What a refusal and a cancellation cost on a full evening with a long waitlist, beside an ordinary request.

The figures are CPU time, so they hold on a busy machine. An acknowledgement waits for at most one turn.
"""

import json
import random
import time
from dataclasses import replace
from datetime import UTC, date, datetime
from pathlib import Path
from statistics import median
from typing import Any

from benchmarks.figure import Figure
from benchmarks.reseating import SIZES
from bot.chat.script import Script
from bot.settings import Settings
from core.book.actor import Actor
from core.book.book import Book
from core.book.booking import Booking, HistoryEntry
from core.book.events import Request
from core.book.floor import Floor
from core.book.reservations import Order, wanted_booking
from core.messages import Place

NOW = datetime(2030, 5, 8, tzinfo=UTC)
FRIDAY = date(2030, 5, 10)
WAITING = 60
TURNS = 9
MOST_TIMES_ORDINARY = 10


def venue_file(tables: int) -> str:
    """Twos, fours and sixes, in rows of five that can be joined."""
    head = '[[venue]]\nname = "Hall"\ntimezone = "UTC"\n[venue.hours]\nmon-sun = "17:00-22:00"\n'
    rows = (
        f'[[venue.table]]\nname = "T{n}"\nseats = {(2, 2, 4, 4, 6)[n % 5]}\njoins = {[f"T{n - 1}"] if n % 5 else []}\n'
        for n in range(tables)
    )
    return head + "".join(rows)


def fill(book: Book) -> list[Booking]:
    """Take requests until Friday is full, and put the last of those that did not fit on its waitlist."""
    dice, venue = random.Random(1), book.directory.venues[0]
    floor, refused = Floor.load(book.tx, venue, FRIDAY), []
    for n in range(5 * len(venue.tables) + 2 * WAITING):
        minute, size = 17 * 60 + 15 * dice.randrange(21), dice.choices(list(SIZES), list(SIZES.values()))[0]
        guest = Actor(f"terminal:g{n}", name=f"g{n}", place=Place("terminal", "general", f"g{n}"))
        wanted = wanted_booking(book, guest, Order(Request(venue.name, FRIDAY, minute, size)), None)
        booking = replace(wanted, code=f"FUL-{n:04}", status="confirmed")
        if fit := floor.fit(minute, size):
            floor = floor.holding(replace(booking, tables=fit.tables), *fit.moved)
        else:
            refused.append(replace(booking, status="waitlisted", queue_number=n))
    book.tx.bookings.add([*floor.held, *refused[-WAITING:]], HistoryEntry(NOW, "maitre", "booked"))
    return list(floor.held)


async def costs(folder: Path, tables: int) -> dict[str, list[float]]:
    """Milliseconds for each turn of each kind."""
    (folder / "venues.toml").write_text(venue_file(tables), "utf-8")
    settings = Settings(db=str(folder / f"{tables}.db"), venues=str(folder / "venues.toml"))
    spent: dict[str, list[float]] = {"ordinary request": [], "refusal": [], "cancellation": []}
    async with Script.open(settings) as script:
        script.now, services = NOW, script.session.services

        async def say(user: str, text: str, kind: str = "") -> dict[str, Any]:
            began = time.process_time()
            line = await script.answer(json.dumps({"user": user, "thread": user, "text": text, "mention": True}))
            spent.get(kind, []).append(1000 * (time.process_time() - began))
            return line

        held = await services.store.run(lambda tx: fill(services.book(tx)))
        await say("first", "table for 2 on 20 May at 7pm")
        for n in range(TURNS):
            line = await say(f"a{n}", "table for 4 on 20 May at 7pm", "ordinary request")
            assert line["asking"] == ["confirm"], line
            line = await say(f"b{n}", f"table for {4 + n % 5} on 10 May at 7pm", "refusal")
            assert "is full" in line["replies"][0]["text"], line
        for booking in random.Random(2).sample(held, TURNS):
            await say(booking.guest_name, "cancel my booking")
            line = await say(booking.guest_name, "yes", "cancellation")
            assert "cancelled" in line["replies"][0]["text"].lower(), line
    return spent


async def measure(folder: Path) -> list[Figure]:
    figures = []
    for tables in (20, 200):
        spent = await costs(folder, tables)
        ordinary = median(spent.pop("ordinary request"))
        figures.append(Figure(f"{tables} tables, request for an empty day", ordinary, "ms"))
        for kind, turns in spent.items():
            figures.append(Figure(f"{tables} tables, {kind}", median(turns) / ordinary, "×", MOST_TIMES_ORDINARY))
        figures.append(Figure(f"{tables} tables, longest turn", max(map(max, spent.values())), "ms", 1000))
    return figures
