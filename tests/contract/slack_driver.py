"""The contract suite's people and eyes, on real Bolt against the loopback Slack."""

from contextlib import asynccontextmanager

from adapters.slack.platform import SlackPlatform
from tests.contract.driver import PEOPLE, Seen
from tests.fakes.slack_server import SlackServer
from tests.fakes.slack_workspace import APP_TOKEN, BOT_TOKEN, BOT_USER

_IDS = {person: f"U{person.upper()}" for person in PEOPLE}
_NAMES = {user: person for person, user in _IDS.items()}


class SlackDriver:
    broadcast = "<!channel> @everyone"

    def __init__(self, slack):
        self._slack = slack
        self._latest = {}

    def user(self, person):
        return f"slack:{_IDS[person]}"

    def platform(self):
        return SlackPlatform(BOT_TOKEN, APP_TOKEN, self._slack.api_url)

    async def mention(self, person, text, *, twice=False):
        sent = await self._written(person, await self._slack.mention(_IDS[person], text))
        if twice:
            await self._slack.acked(await self._slack.again(sent))
        return sent.message.ts

    async def say(self, person, thread, text):
        await self._written(person, await self._slack.say(_IDS[person], text, thread=thread))

    async def dm(self, person, text):
        await self._written(person, await self._slack.dm(_IDS[person], text))

    async def edit(self, person, text):
        message, mention = self._latest[person], f"<@{BOT_USER}>"
        text = f"{mention} {text}" if mention in message.body["text"] else text
        await self._slack.acked(await self._slack.edit(message, text))

    async def command(self, person, name, words=""):
        await self._slack.acked(await self._slack.command(_IDS[person], name, words))

    async def tap(self, person, message, label):
        card = next(post for post in self._slack.posts if post.ts == message.id)
        await self._slack.acked(await self._slack.tap(_IDS[person], card, label))

    def seen(self):
        return [_seen(post) for post in self._slack.posts]

    async def _written(self, person, sent):
        self._latest[person] = sent.message
        return await self._slack.acked(sent)


def _seen(post):
    direct = post.channel.startswith("D")
    return Seen(
        post.ts,
        post.text,
        thread="" if direct else post.thread,
        only_for=_NAMES.get(post.channel[1:] if direct else post.only_for),
        buttons=tuple(post.buttons),
        speaker=post.speaker,
        pings=frozenset(_NAMES.get(user, user) for user in post.pings),
        files=post.files,
    )


@asynccontextmanager
async def open_driver():
    async with SlackServer.running() as slack:
        yield SlackDriver(slack)
