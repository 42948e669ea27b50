"""The port between the core and a chat platform."""

from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass, field
from typing import ClassVar, Protocol

from core.messages import Card, Form, Incoming, Place


@dataclass(frozen=True)
class Delivery:
    """A reply that is ready to send, with its references resolved."""

    key: str
    """The same on every attempt, at most 20 ASCII characters."""
    place: Place
    card: Card
    only_for: str | None = None
    """Send privately. Without `via` the user may be away, so it must be a message that lasts: a DM."""
    ping: str | None = None
    via: str = ""
    edit: str | None = None
    """The platform's id of a message in `place` to replace."""
    parent: bool = False
    """Later replies will go under this one, so `Posted.thread` must be usable."""
    unsure: bool = False
    """An earlier attempt may have arrived. Check before sending again."""


@dataclass(frozen=True)
class Posted:
    """Where a delivery ended up."""

    kind: ClassVar[str] = "posted"

    place: Place
    id: str
    thread: Place
    """Where replies under it go: its own thread, or `place` again where it cannot have one."""
    order: int | None = field(default=None, compare=False)
    """Its position among the platform's messages, on the same scale as `Incoming.order`."""


class Undeliverable(Exception):
    """Sending can never succeed, as when the channel is gone."""


class TryLater(Exception):
    """The platform refused for now, and says how long to wait."""

    def __init__(self, seconds: float) -> None:
        super().__init__(f"asked to wait {seconds:g} s")
        self.seconds = seconds


class Views(Protocol):
    """What a platform must show within seconds. Nothing is queued or changed."""

    async def form(self, tap: Incoming) -> Form | None:
        """For a tap on an `OPENS_FORM` button. If none can be shown, store the tap like any other."""

    async def home(self, visit: Incoming) -> list[Card]:
        """The user's own page."""

    async def completions(self, typed: Incoming) -> list[tuple[str, str]]:
        """For a slash command that is half typed: labels, each with the words that would then follow its name."""


class Inbox(Protocol):
    @property
    def views(self) -> Views: ...

    async def receive(self, message: Incoming) -> bool:
        """Store the message; false if it was stored before. Acknowledge only after this returns."""

    async def open_threads(self, platform: str) -> list[tuple[Place, str]]:
        """Conversations with an open question, each with the `Incoming.id` of a message that was heard there."""


class Platform(Protocol):
    name: str

    async def start(self, inbox: Inbox) -> None:
        """Connect, and return once messages can be sent. Raises `SetupError` if a token is refused."""

    async def send(self, delivery: Delivery) -> Posted:
        """Any exception but `Undeliverable` leads to another attempt, marked `unsure`."""

    async def retire(self, posted: Posted) -> None:
        """Take the buttons and choices off a message, if it can still be reached. Fails as `send` does."""

    def thinking(self, message: Incoming) -> AbstractAsyncContextManager[None]:
        """Show meanwhile that an answer is on its way. This neither fails nor holds up the work inside it."""

    async def stop_listening(self) -> None:
        """Take no new messages. Sending still works."""

    async def close(self) -> None: ...
