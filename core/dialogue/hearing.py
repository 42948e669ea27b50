"""Who is heard without a mention."""

from dataclasses import dataclass, replace
from datetime import timedelta
from typing import ClassVar, Literal

from core.messages import Incoming, Place, alias
from core.store import Transaction

Hearing = Literal["always", "owner", "to_somebody_else", "bystander"]
"""`always` gets an answer whatever they write. An `owner` among others gets one to a clear request."""

_KEEP_SILENT = timedelta(days=30)
_KEEP_SPOKEN = timedelta(days=400)


@dataclass(frozen=True)
class Thread:
    """Enough to tell whether somebody is alone with the bot. It names nobody."""

    kind: ClassVar[str] = "thread"

    first_writer: str = ""
    shared: bool = False
    bot_has_spoken: bool = False

    @classmethod
    def load(cls, tx: Transaction, place: Place) -> "Thread":
        return (tx.records.get(cls, place.key) if place.thread else None) or cls()

    def after(self, message: Incoming) -> "Thread":
        """With this message's writer counted."""
        people = [user for user in (message.thread_starter, message.user) if user]
        writers = list(
            dict.fromkeys(filter(None, [self.first_writer, *(alias(message.place.key + p) for p in people)]))
        )
        return replace(self, first_writer=writers[0], shared=self.shared or len(writers) > 1)

    def save(self, tx: Transaction, place: Place) -> None:
        tx.records.put(place.key, self, until=tx.now + (_KEEP_SPOKEN if self.bot_has_spoken else _KEEP_SILENT))


def hearing_of(message: Incoming, *, alone: bool, asked: bool, owner: bool) -> Hearing:
    """`alone`: the only writer in a thread where the bot has spoken. `asked`: the bot awaits their answer."""
    if message.addressed:
        return "always"
    if "<@" in message.text:
        return "to_somebody_else" if alone or asked or owner else "bystander"
    if alone or asked:
        return "always"
    return "owner" if owner else "bystander"
