"""The whole bot behind each platform in turn: real worker, router and database, and a scripted model."""

from contextlib import AsyncExitStack
from datetime import datetime

import pytest

from adapters import pacing
from bot.settings import Settings
from bot.wiring import open_services
from bot.worker import Worker
from tests.contract import discord_driver, slack_driver
from tests.fakes.openai_server import OpenAIServer

DRIVERS = {"slack": slack_driver, "discord": discord_driver}
WEDNESDAY_MORNING = datetime.fromisoformat("2027-03-03T10:00:00+09:00")
VENUE = """
[[venue]]
name = "Sakura"
timezone = "Asia/Tokyo"
staff = ["{host}"]
hours = {{ thu = ["17:00-22:00"], fri = ["17:00-22:00"], sat = ["17:00-22:00"] }}
table = [{{ name = "T1", seats = 4 }}, {{ name = "T2", seats = 4 }}]
"""


class Chat:
    """Each action gives the messages that the bot posted because of it."""

    def __init__(self, driver, settings):
        self.driver = driver
        self.now = WEDNESDAY_MORNING
        self.thread = ""
        """The one that the latest mention began."""
        self.heard = []
        """Each `Incoming` that the core has answered."""
        self._settings = settings
        self._running = AsyncExitStack()

    async def start(self):
        self._services = await self._running.enter_async_context(open_services(self._settings, lambda: self.now))
        platform = self.driver.platform()
        self._worker = Worker(self._services, [platform])
        self._worker.on_answered = lambda message, flow: self.heard.append(message)
        self._running.push_async_callback(platform.close)
        await platform.start(self._worker)
        await self._running.enter_async_context(self._worker.on_call())
        self._running.push_async_callback(platform.stop_listening)

    async def stop(self):
        await self._running.aclose()

    async def restart(self, **settings):
        self._settings = self._settings.model_copy(update=settings)
        await self.stop()
        await self.start()

    async def mention(self, person, text, **options):
        async def mention():
            self.thread = await self.driver.mention(person, text, **options)

        return await self._after(mention())

    async def say(self, person, text):
        return await self._after(self.driver.say(person, self.thread, text))

    async def dm(self, person, text):
        return await self._after(self.driver.dm(person, text))

    async def edit(self, person, text):
        return await self._after(self.driver.edit(person, text))

    async def burst(self, person, *texts):
        """Write several messages in the thread before the bot has answered the first."""

        async def burst():
            for text in texts:
                await self.driver.say(person, self.thread, text)

        return await self._after(burst())

    async def command(self, person, name, words=""):
        return await self._after(self.driver.command(person, name, words))

    async def tap(self, person, message, label):
        return await self._after(self.driver.tap(person, message, label))

    async def tap_twice(self, person, message, label):
        """Before the bot has answered the first."""

        async def twice():
            for _ in range(2):
                await self.driver.tap(person, message, label)

        return await self._after(twice())

    async def submit(self, person, typed):
        return await self._after(self.driver.submit(person, typed))

    async def tap_at_home(self, person, label):
        return await self._after(self.driver.tap_at_home(person, label))

    async def run(self, work):
        """A transaction of the test's own, which may post to the outbox."""
        return await self._after(self._services.store.run(work))

    def again(self, message):
        """As it looks now."""
        return next(each for each in self.driver.seen() if each.id == message.id)

    async def wait(self, span):
        self.now += span
        return await self._after(self._worker.settle())

    async def bookings(self):
        return await self._services.store.run(lambda tx: tx.bookings.upcoming())

    async def _after(self, action):
        before = {message.id for message in self.driver.seen()}
        await action
        await self._worker.settle()
        return [message for message in self.driver.seen() if message.id not in before]


@pytest.fixture
def openai():
    with OpenAIServer() as server:
        yield server


@pytest.fixture(params=DRIVERS)
async def chat(request, tmp_path, openai, monkeypatch):
    monkeypatch.setattr(pacing, "GAP", 0.1)
    async with DRIVERS[request.param].open_driver() as driver:
        venues = tmp_path / "venues.toml"
        venues.write_text(VENUE.format(host=driver.user("host")))
        settings = Settings(db=str(tmp_path / "maitre.db"), venues=venues, openai_base_url=openai.url, battle_pause=0)
        chat = Chat(driver, settings)
        try:
            await chat.start()
            yield chat
        finally:
            await chat.stop()
