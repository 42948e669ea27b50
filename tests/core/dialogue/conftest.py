import pytest

from tests.harness import venue

ROOM = venue('staff_channel = "terminal:staff"', (("A", 2), ("B", 4, "C"), ("C", 4), ("D", 8)))


class Thread:
    """One thread, in which only the first message mentions the bot."""

    def __init__(self, bot, name):
        self.bot, self.name, self.started = bot, name, False

    async def say(self, *texts, user="ann", **more):
        for text in texts:
            self.last = await self.bot.say(user, text, thread=self.name, mention=not self.started, **more)
            self.started = True
        return self.last

    async def tap(self, label, user="ann"):
        (button,) = (button for text, button in self.last.buttons.items() if label in text)
        self.last = await self.bot.tap(user, button, thread=self.name)
        return self.last

    async def stored(self):
        """The live bookings in order of time, as ("Fri 19:00", party, notes)."""
        live = sorted((b for b in await self.bot.bookings() if b.status != "cancelled"), key=lambda b: b.starts_at)
        return [(f"{b.local:%a %H:%M}", b.party_size, " / ".join(note.signed for note in b.all_notes)) for b in live]

    async def notes(self):
        ((_, _, notes),) = await self.stored()
        return notes

    async def allergies(self):
        (booking,) = await self.bot.bookings()
        return " / ".join(note.signed for note in booking.all_notes if note.kind == "allergy")

    def beside(self, name):
        return Thread(self.bot, name)


@pytest.fixture
async def thread(open_bot):
    return Thread(await open_bot(ROOM), "dinner")
