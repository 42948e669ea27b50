"""The conversations behind the pictures, played through the whole bot on the sample venue."""

import io
import json
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import datetime, timedelta
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from PIL import Image

from adapters.terminal.lines import Line
from adapters.terminal.platform import Shown
from bot.chat.session import Session, open_session
from bot.settings import Settings
from core.messages import Card
from scripts.pictures.thread import Post
from tests.fakes.cooks import COOKS
from tests.fakes.openai_server import ANY, OpenAIServer

PAUSE = 15


class Chat:
    session: Session

    def __init__(self) -> None:
        self.now = datetime.fromisoformat("2027-03-03T10:00:00+09:00")
        self.shown: list[Shown] = []
        self.posts: dict[str, Post] = {}
        """The thread as it now looks to everybody, with each card as it was last edited."""

    def show(self, shown: Shown) -> None:
        self.shown.append(shown)
        if not shown.delivery.only_for:
            self.posts[shown.delivery.edit or shown.delivery.key] = Post("Maitre", shown.delivery.card)

    async def say(self, user: str, text: str) -> None:
        message = Line(user=user, text=text.removeprefix("@Maitre "), mention=text.startswith("@Maitre ")).message()
        assert message
        self.posts[message.id] = Post(user, text)
        await self.session.worker.receive(message)
        await self.session.worker.settle()

    async def wait_until(self, moment: datetime) -> None:
        self.now = moment
        await self.session.worker.settle()

    def last_picture(self) -> Image.Image:
        return Image.open(io.BytesIO([shown.png for shown in self.shown if shown.png][-1]))


@asynccontextmanager
async def open_chat(**settings: Any) -> AsyncIterator[Chat]:
    chat, venues = Chat(), str(files("adapters.venue_file") / "sample.toml")
    with TemporaryDirectory() as folder:
        chosen = Settings(db=f"{folder}/maitre.db", venues=venues, **settings)
        async with open_session(chosen, lambda: chat.now, chat.show) as session, session.worker.on_call():
            chat.session = session
            yield chat


async def booking() -> list[Post]:
    async with open_chat() as chat:
        await chat.say("Ann", "@Maitre 4 of us on Friday. One has a peanut allergy")
        await chat.say("Ann", "7ish")
        await chat.say("Ann", "yes")
    *earlier, last = chat.posts.values()
    # A terminal cannot take the buttons off a used card, as Slack and Discord do.
    return [*(Post(p.writer, p.says.retired()) if isinstance(p.says, Card) else p for p in earlier), last]


async def poll() -> list[Post]:
    async with open_chat() as chat:
        await chat.say("Ann", "@Maitre find a date for the team dinner: March 11 or 12, at 7pm")
        await chat.say("Bob", "any but Friday")
        await chat.say("Cy", "11th works, plus one. Maybe the 12th")
    return list(chat.posts.values())


async def sheet() -> Image.Image:
    bookings = (
        "Wilson for 2 Friday 5pm at table T1",
        "Sato for 4 Friday 5:30pm at table T3",
        "Berg for 2 Friday 6pm at table T2",
        "Okafor for 6 Friday 6:30pm at table Tatami, sesame allergy",
        "Patel for 3 Friday 6:45pm at table T5",
        "Moreau for 2 Friday 7:30pm at table T1",
        "Tanaka for 8 Friday 8pm at tables T3+T4",
        "Silva for 2 Friday 8:30pm at table T2, nut allergy",
        "Novak for 5 Friday 9pm at table Tatami",
        "Kim for 4 Friday 9:15pm at table T5",
    )
    evening = {
        "17:00": "seat Wilson",
        "17:30": "seat Sato",
        "17:45": "walkin 3 at table T4",
        "18:00": "seat Berg",
        "18:30": "seat Okafor",
        "18:50": "done Wilson",
        "19:05": "sheet",
    }
    async with open_chat() as chat:
        for words in bookings:
            await chat.say("host", f"/host book {words}")
            await chat.say("host", "/host yes")
        for time, words in evening.items():
            await chat.wait_until(datetime.fromisoformat(f"2027-03-05T{time}+09:00"))
            await chat.say("host", f"/host {words}")
    return chat.last_picture()


async def menu(recording: Path) -> Image.Image:
    """Replays a battle whose answers, heckles and votes were written by a large language model."""
    played = json.loads(recording.read_text("utf-8"))  # noqa: ASYNC240 - nothing else is running
    with OpenAIServer() as server:  # type: ignore[no-untyped-call]
        server.script(ANY, *(round_[cook] for round_ in played["rounds"] for cook in COOKS))
        async with open_chat(openai_base_url=server.url, battle_pause=PAUSE) as chat:
            await chat.say("Ann", f"/battle {played['ingredients']}")
            for round_ in played["rounds"]:
                for number, words in enumerate((*round_["heckles"], *round_["votes"])):
                    await chat.say(f"fan{number}", words)
                await chat.wait_until(chat.now + timedelta(seconds=PAUSE))
    return chat.last_picture()
