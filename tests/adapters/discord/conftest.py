"""The real adapter and discord.py, against the loopback server."""

import itertools

import pytest

from adapters import pacing
from adapters.discord import client, pace
from adapters.discord.platform import DiscordPlatform
from core.messages import Card
from core.platform import Delivery
from tests.fakes.discord_rest import TOKEN
from tests.fakes.discord_server import DiscordServer, until
from tests.fakes.views import FixedViews


class ListInbox:
    def __init__(self):
        self.heard = []
        self.views = FixedViews()
        self.threads = []
        self.failures = 0

    async def receive(self, message):
        if self.failures:
            self.failures -= 1
            raise OSError("the disk is full")
        new = all(message.id != earlier.id for earlier in self.heard)
        self.heard += [message] if new else []
        return new

    async def open_threads(self, platform):
        return self.threads

    async def get(self, sent):
        """What became of a message, given by its id, or of an interaction."""
        id = sent if isinstance(sent, str) else sent["id"]
        return await until(lambda: next((message for message in self.heard if message.id == id), None))

    @property
    def texts(self):
        return [message.text for message in self.heard]


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    monkeypatch.setattr(pace, "GAP", 0)
    monkeypatch.setattr(pacing, "GAP", 0)
    monkeypatch.setattr(client, "WAIT_FOR_SERVERS", 0.02)


@pytest.fixture
async def server():
    async with DiscordServer().running() as server:
        yield server


@pytest.fixture
def inbox():
    return ListInbox()


@pytest.fixture
async def start(server, inbox):
    started = []

    async def start():
        started.append(DiscordPlatform(TOKEN, server.api_url, server.gateway_url))
        await started[-1].start(inbox)
        return started[-1]

    yield start
    for platform in started:
        await platform.close()


@pytest.fixture
async def platform(start):
    platform = await start()
    await until(lambda: platform._connection.client.guilds[0].me)
    return platform


@pytest.fixture
def send(platform):
    keys = (f"{number:020}" for number in itertools.count())

    async def send(place, card, *, key=None, **options):
        return await platform.send(
            Delivery(key or next(keys), place, Card(card) if isinstance(card, str) else card, **options)
        )

    return send


@pytest.fixture
def answer(send):
    return lambda heard, card, **options: send(heard.place, card, via=heard.via, **options)
