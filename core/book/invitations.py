"""Questions that the bot has put to somebody on a colleague's behalf."""

from dataclasses import dataclass
from datetime import datetime
from typing import ClassVar, Literal

from core.messages import Place
from core.store import Transaction


@dataclass(frozen=True)
class Invitation:
    """To take over a booking or a poll, or to take a seat after answering "maybe"."""

    kind: ClassVar[str] = "invitation"

    to: Literal["booking", "poll", "seat"]
    code: str
    user: str
    place: Place
    """Where it was put."""
    card: str
    """The outbox's key of the message that put it."""
    giver: str = ""
    giver_name: str = ""
    asked_in: Place | None = None
    """Where the giver hears the answer."""
    guests: int = 0

    @property
    def key(self) -> str:
        """A booking or a poll is on offer to one person at a time."""
        return f"{self.code}|{self.user}" if self.to == "seat" else self.code

    def save(self, tx: Transaction, until: datetime) -> None:
        tx.records.put(self.key, self, owner=self.user, until=until)

    def close(self, tx: Transaction) -> None:
        tx.records.delete(Invitation, self.key)


def invitations_of(tx: Transaction, user: str) -> list[Invitation]:
    return tx.records.all(Invitation, owner=user)


def withdraw_all_by(tx: Transaction, giver: str) -> None:
    for invitation in tx.records.all(Invitation):
        if invitation.giver == giver:
            invitation.close(tx)
