"""Whole conversations through the real inbox, router, outbox and database, as `maitre chat --json` has them."""

import json
from contextlib import AsyncExitStack
from datetime import datetime, timedelta

from bot.chat.script import Script
from bot.settings import Settings

WEDNESDAY = datetime.fromisoformat("2030-05-08T09:00:00+09:00")


def venue(keys="", tables=(("A", 4),), name="Hinoki", hours="17:00-22:00"):
    """A venue that is closed on Mondays and open late on Fridays. A table is (name, seats, *joins)."""
    days = "\n".join(f'{day} = ["{hours}"]' for day in ("tue", "wed", "thu", "sat", "sun"))
    rows = "\n".join(f'[[venue.table]]\nname = "{n}"\nseats = {s}\njoins = {json.dumps(j)}' for n, s, *j in tables)
    return f"""
[[venue]]
name = "{name}"
timezone = "Asia/Tokyo"
staff = ["terminal:host"]
{keys}
[venue.hours]
{days}
fri = ["{hours.partition("-")[0]}-01:00"]
[venue.facts]
parking = "Two spaces behind the kitchen."
{rows}
"""


ONE_TABLE = venue()


async def talk(bot, *messages):
    """Gives the answer to the last of ann's messages."""
    return [await bot.say("ann", text) for text in messages][-1]


async def every_booking(database):
    return await database.run(lambda tx: tx.bookings.every())


class Answer:
    """One output line."""

    def __init__(self, line):
        self.line = line
        self.flow, self.asking, self.draft = line["flow"], line["asking"], line["draft"]
        self.replies, self.model_calls = line["replies"], line["model_calls"]
        self.text = "\n".join(reply["text"] for reply in self.replies)
        self.public = "\n".join(reply["text"] for reply in self.replies if not reply["only_for"])
        self.buttons = {button["label"]: button["id"] for reply in self.replies for button in reply["buttons"]}

    def only_for(self, user):
        return "\n".join(reply["text"] for reply in self.replies if reply["only_for"] == user)

    def in_thread(self, thread):
        return "\n".join(reply["text"] for reply in self.replies if reply["thread"] == thread)

    def __repr__(self):
        return json.dumps(self.line, ensure_ascii=False)


class Bot:
    """Each user speaks in a thread of their own name, unless another is given."""

    def __init__(self, folder, venues, **settings):
        self.venue_file = folder / "venues.toml"
        self.venue_file.write_text(venues, "utf-8")
        defaults = {"db": str(folder / "maitre.db"), "venues": str(self.venue_file), "timezone": "Asia/Tokyo"}
        self.settings = Settings(**defaults | settings)
        self.now = WEDNESDAY
        self._stack = AsyncExitStack()

    async def restart(self):
        await self.close()
        self.script = await self._stack.enter_async_context(Script.open(self.settings))
        self.script.now = self.now
        self.services, self.worker = self.script.session.services, self.script.session.worker

    async def close(self):
        await self._stack.aclose()

    async def send(self, **line):
        return Answer(await self.script.answer(json.dumps({"now": self.now.isoformat()} | line)))

    async def say(self, user, text, *, thread=None, mention=True, **more):
        return await self.send(user=user, thread=thread or user, text=text, mention=mention, **more)

    async def tap(self, user, button, *, thread=None):
        return await self.send(user=user, thread=thread or user, press=button)

    async def wait(self, **span):
        """Move the clock on, and fire what falls due."""
        self.now += timedelta(**span)
        return await self.send()

    async def book(self, user, text, *, thread=None):
        """Ask, confirm, and return the new booking."""
        before = {booking.code for booking in await self.bookings()}
        asked = await self.say(user, text, thread=thread)
        assert asked.asking == ["confirm"], asked
        self.last = await self.say(user, "yes", thread=thread)
        (booking,) = (booking for booking in await self.bookings() if booking.code not in before)
        return booking

    async def bookings(self):
        return await every_booking(self.services.store)

    async def booking(self, booking):
        """As it is stored now."""
        return await self.services.store.run(lambda tx: tx.bookings.get(booking.code))
