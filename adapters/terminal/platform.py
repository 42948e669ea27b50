"""The terminal as a platform: replies are handed to whoever is showing them."""

import re
import time
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, nullcontext
from dataclasses import dataclass, replace

from adapters.drawing import drawn
from core.messages import Incoming, Place
from core.platform import Delivery, Inbox, Posted

NAME = "terminal"


def place_of(thread: str) -> Place:
    return Place(NAME, "chat", thread)


def next_order() -> int:
    """Lines and replies are in the order in which they were typed and shown."""
    return time.time_ns()


def user_of(name: str) -> str:
    return f"{NAME}:{name}"


def name_of(user: str) -> str:
    return user.removeprefix(f"{NAME}:")


def mentions_in(text: str) -> tuple[tuple[str, str], ...]:
    return tuple((name, user_of(name)) for name in dict.fromkeys(re.findall(r"<@([^<>\x00-\x1f]{1,200})>", text)))


def thread_of(place: Place) -> str:
    """A staff channel or a DM has no thread, and goes by its own name."""
    return place.thread or place.channel


@dataclass(frozen=True)
class Shown:
    delivery: Delivery
    png: bytes | None = None
    """The card's picture, if it could be drawn."""


class TerminalPlatform:
    name = NAME

    def __init__(self, show: Callable[[Shown], None]) -> None:
        self._show = show

    async def start(self, inbox: Inbox) -> None:
        """There is nothing to connect to."""

    async def send(self, delivery: Delivery) -> Posted:
        if delivery.ping:
            text = f"@{name_of(delivery.ping)} {delivery.card.text}"
            delivery = replace(delivery, card=replace(delivery.card, text=text))
        png = await drawn(delivery.card.picture)
        order = next_order()
        self._show(Shown(delivery, png))
        return Posted(delivery.place, delivery.edit or delivery.key, delivery.place, order)

    async def retire(self, posted: Posted) -> None:
        """What has been printed stays. The core answers a tap on it as out of date."""

    def thinking(self, message: Incoming) -> AbstractAsyncContextManager[None]:
        """The prompt has a spinner of its own."""
        return nullcontext()

    async def stop_listening(self) -> None:
        """Lines are read one at a time, by the caller."""

    async def close(self) -> None:
        """Nothing is held open."""
