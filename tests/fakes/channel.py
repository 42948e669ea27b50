"""A channel with real threads and a worker in the background, for what happens while a model is still thinking.

`maitre chat --json` answers a line only when all that it set off is done, so it cannot interrupt anything.
"""

import asyncio
from contextlib import AsyncExitStack, asynccontextmanager
from itertools import count

from bot.settings import Settings
from bot.wiring import open_services
from bot.worker import Worker
from core.messages import Incoming, Place
from core.platform import Posted
from tests.fakes.openai_server import PATIENCE
from tests.harness import WEDNESDAY

TOP = Place("chat", "general")


class Channel:
    name = "chat"

    def __init__(self, folder, server):
        self.folder, self.server = folder, server
        self.now = WEDNESDAY
        self.sent = []
        """Every delivery, edits included."""
        self.retired = []
        """The key of each delivery that has lost its buttons."""
        self.thought_about = []
        """Each message for which a sign of thinking was shown."""
        self.refuse = lambda delivery: None
        """May raise in place of a send."""
        self._ids = count()
        self._stack = AsyncExitStack()

    async def open(self, venues, **settings):
        """Opening it again is a restart: whatever was in hand is abandoned."""
        await self.close()
        (self.folder / "venues.toml").write_text(venues, "utf-8")
        usual = {
            "db": str(self.folder / "maitre.db"),
            "venues": str(self.folder / "venues.toml"),
            "timezone": "Asia/Tokyo",
            "openai_base_url": self.server.url,
            "battle_pause": 0,
        }
        self.services = await self._stack.enter_async_context(
            open_services(Settings(**usual | settings), lambda: self.now)
        )
        self.worker = Worker(self.services, [self])
        await self._stack.enter_async_context(self.worker.running())

    async def close(self):
        await self._stack.aclose()

    async def send(self, delivery):
        self.refuse(delivery)
        self.sent.append(delivery)
        place = delivery.place
        return Posted(place, delivery.edit or delivery.key, Place(self.name, "general", place.thread or delivery.key))

    async def retire(self, posted):
        self.retired.append(posted.id)

    @asynccontextmanager
    async def thinking(self, message):
        self.thought_about.append(message)
        yield

    async def write(self, text="", *, user="ann", place=TOP, **more):
        """Returns the direct reply, without waiting for anything else."""
        via = f"m{next(self._ids)}"
        await self.worker.receive(Incoming(via, place, f"{self.name}:{user}", text, via=via, **more))
        return await self.until(lambda: next((sent for sent in self.sent if sent.via == via), None))

    async def play(self, text, **more):
        """Like `write`, and waits for all that it sets off."""
        reply = await self.write(text, **more)
        await self.settle()
        return reply

    async def settle(self):
        async with asyncio.timeout(PATIENCE):
            await self.worker.settle()

    async def until(self, condition):
        async with asyncio.timeout(PATIENCE):
            while not (found := condition()):  # noqa: ASYNC110 - any condition will do, so there is no event
                await asyncio.sleep(0.005)
        return found

    def thread(self, parent):
        return Place(self.name, "general", parent.place.thread or parent.key)

    def under(self, parent):
        """The cards that the bot posted unasked in the parent's thread."""
        return [s.card for s in self.sent if s.place == self.thread(parent) and not s.edit and not s.via]

    def versions(self, message):
        """The card as first posted, then after each edit."""
        return [message.card, *(sent.card for sent in self.sent if sent.edit == message.key)]
