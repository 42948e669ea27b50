"""The terminal as a platform: replies are handed to whoever is showing them."""

import time
from collections.abc import Callable
from dataclasses import replace

from core.messages import Place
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


def thread_of(place: Place) -> str:
    """A staff channel or a DM has no thread, and goes by its own name."""
    return place.thread or place.channel


class TerminalPlatform:
    name = NAME

    def __init__(self, show: Callable[[Delivery], None]) -> None:
        self._show = show

    async def start(self, inbox: Inbox) -> None:
        """There is nothing to connect to."""

    async def send(self, delivery: Delivery) -> Posted:
        if delivery.ping:
            text = f"@{name_of(delivery.ping)} {delivery.card.text}"
            delivery = replace(delivery, card=replace(delivery.card, text=text))
        order = next_order()
        self._show(delivery)
        return Posted(delivery.place, delivery.edit or delivery.key, delivery.place, order)

    async def stop_listening(self) -> None:
        """Lines are read one at a time, by the caller."""

    async def close(self) -> None:
        """Nothing is held open."""
