"""What the contract suite needs from a platform: people who act, and eyes on what the bot posted.

A platform joins the suite with `tests/contract/<name>_driver.py`, which offers `open_driver()`:
an async context manager that gives a `Driver`. People are called `ann`, `bob` and `host`; all
are in one channel, with the bot.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Protocol

from core.platform import Platform

PEOPLE = ("ann", "bob", "host")


@dataclass(frozen=True)
class Seen:
    """A message from the bot, as it stands after any edits."""

    id: str
    text: str
    """All that a reader sees but the buttons and the speaker, with the platform's escapes undone."""
    thread: str = ""
    """The id of the message that it is threaded under; empty at a channel's top level and in a DM."""
    only_for: str | None = None
    """The person who alone can see it, whether it is ephemeral or a DM."""
    buttons: tuple[str, ...] = ()
    """Their labels."""
    speaker: str = ""
    """The persona's name, with or without its emoji."""
    pings: frozenset[str] = frozenset()
    """Whom the platform would notify: people's names, or `everyone` for any kind of broadcast."""
    files: Mapping[str, str] = field(default_factory=dict)
    """Text, or a picture's bytes, by file name. A platform may show a file as a message of its own."""
    alt: str = ""
    """What describes its picture."""
    options: tuple[str, ...] = ()
    """The labels in its drop-down lists."""
    colour: int | None = None


class Driver(Protocol):
    """Each action returns once the bot has stored it. The suite then waits for the worker."""

    broadcast: str
    """The raw text that would notify the whole channel if the bot repeated it unescaped."""

    def user(self, person: str) -> str:
        """As in `slack:U024BE7LH`."""

    def platform(self) -> Platform:
        """A new adapter, not yet started. The suite starts and closes it, and asks again after a restart."""

    async def mention(self, person: str, text: str, *, twice: bool = False) -> str:
        """Mention the bot at the channel's top level, and give the message's id. `twice` doubles the event."""

    async def say(self, person: str, thread: str, text: str) -> None:
        """Write in a thread, with no mention."""

    async def dm(self, person: str, text: str) -> None: ...

    async def edit(self, person: str, text: str) -> None:
        """Change the person's latest mention, thread reply or DM. It keeps the bot's mention if it had one."""

    async def command(self, person: str, name: str, words: str = "") -> None:
        """Use a slash command in the channel. `name` has no slash."""

    async def tap(self, person: str, message: Seen, label: str) -> None:
        """A button, or an option of a drop-down list."""

    def form(self, person: str) -> dict[str, str] | None:
        """The one that the person's latest tap opened: what each field shows, by its label."""

    async def submit(self, person: str, typed: Mapping[str, str]) -> None:
        """Send that form, with these words or options by the fields' labels."""

    def seen(self) -> list[Seen]:
        """Everything that the bot has posted anywhere, oldest first. The platform's size limits are enforced."""
