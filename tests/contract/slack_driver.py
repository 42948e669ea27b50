"""The contract suite's people and eyes, on real Bolt against the loopback Slack."""

from contextlib import asynccontextmanager

from adapters.slack.platform import SlackPlatform
from tests.contract.driver import PEOPLE, Seen
from tests.fakes import slack_blocks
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
        self._slack.modals.pop(_IDS[person], None)
        card = next(post for post in self._slack.posts if post.ts == message.id)
        await self._slack.acked(await self._slack.tap(_IDS[person], card, label))

    def form(self, person):
        view = self._slack.modals.get(_IDS[person])
        return view and {block["label"]["text"]: _held(block["element"]) for block in view["blocks"]}

    async def submit(self, person, typed):
        await self._slack.acked(await self._slack.submit(_IDS[person], typed))

    async def open_home(self, person):
        return await self._next_home(person, self._slack.open_home(_IDS[person]))

    async def tap_at_home(self, person, label):
        await self._slack.acked(await self._slack.tap_at_home(_IDS[person], label))

    async def home_with(self, person, words):
        await self._slack.until(lambda: words in self._home(person).text)
        return self._home(person)

    async def _next_home(self, person, action):
        before = self._slack.homes.get(_IDS[person])
        await self._slack.acked(await action)
        await self._slack.until(lambda: self._slack.homes.get(_IDS[person]) is not before)
        return self._home(person)

    def _home(self, person):
        view = self._slack.homes[_IDS[person]]
        return Seen(
            "home", slack_blocks.shown(view), buttons=tuple(map(slack_blocks.label, slack_blocks.buttons(view)))
        )

    def seen(self):
        return [_seen(post) for post in self._slack.posts]

    async def _written(self, person, sent):
        self._latest[person] = sent.message
        return await self._slack.acked(sent)


def _held(element):
    if option := element.get("initial_option"):
        return slack_blocks.label(option)
    return element.get("initial_date") or element.get("initial_value", "")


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
        alt=post.alt,
        options=tuple(slack_blocks.options(post.body)),
        colour=slack_blocks.colour(post.body),
    )


@asynccontextmanager
async def open_driver():
    async with SlackServer.running() as slack:
        yield SlackDriver(slack)
