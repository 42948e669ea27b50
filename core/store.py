"""The port to the database.

A transaction is a plain function, run in one piece. It cannot await, so it cannot be held across
a model call; and it may be run again if the database asks, so it must do nothing but use its `Transaction`.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any, ClassVar, Protocol, TypeVar


class Record(Protocol):
    """A frozen dataclass that is stored as JSON. A field that is added later needs a default."""

    kind: ClassVar[str]


R = TypeVar("R", bound=Record)
T = TypeVar("T")

SLOW_LANE = "slow:"
"""How the name of a lane starts if its jobs may wait long. They never get all of a worker's room."""


@dataclass(frozen=True)
class Job:
    """A stored piece of work: a message to answer, a reply to send, a timer, a step of a battle."""

    id: int
    key: str
    kind: str
    platform: str
    payload: Mapping[str, Any]
    attempts: int
    """Counts this one. Above 1, an earlier attempt failed or its process died."""
    failures: int = 0
    crashes: int = 0
    """How often a process died while running it."""
    lane: str | None = None


class StoreUnavailable(Exception):
    """The database is locked, full or out of reach. This is no fault of the work, which can be tried again."""


class LostJob(Exception):
    """The job was withdrawn, or another process took it over. Nothing was committed."""


class Records(Protocol):
    def get(self, shape: type[R], key: str) -> R | None: ...

    def all(self, shape: type[R], *, prefix: str = "", owner: str | None = None) -> list[R]:
        """In the order of their keys."""

    def put(self, key: str, record: Record, *, owner: str | None = None, until: datetime | None = None) -> None:
        """It is gone after `until`, and when `owner` asks to be forgotten."""

    def delete(self, shape: type[Record], key: str) -> None: ...


class Jobs(Protocol):
    def add(
        self,
        kind: str,
        platform: str,
        payload: Mapping[str, Any],
        *,
        key: str | None = None,
        lane: str | None = None,
        due: datetime | None = None,
    ) -> bool:
        """Queue a job; false if one with this `key` is waiting. A lane's jobs run one at a time, in order."""

    def is_queued(self, key: str) -> bool: ...

    def withdraw(self, key: str) -> None: ...

    def payloads(self, kind: str) -> dict[str, Mapping[str, Any]]:
        """Of the jobs that are waiting or running, by key."""

    def rewrite(self, key: str, payload: Mapping[str, Any]) -> None:
        """The job keeps its place in its lane."""

    def move(self, job: Job, lane: str) -> None:
        """It goes behind the older jobs of that lane, and stays in hand. Raises `LostJob`."""

    def lanes_ahead(self, job: Job, prefix: str) -> set[str]:
        """The lanes whose names start so, and which hold an older job that waits for no clock."""


class Transaction(Protocol):
    @property
    def now(self) -> datetime:
        """In UTC, and the same for the whole transaction."""

    @property
    def records(self) -> Records: ...

    @property
    def jobs(self) -> Jobs: ...

    def first_sight(self, key: str) -> bool:
        """Note a message's id; false if it has been seen in the last days."""

    def is_served(self, platform: str) -> bool:
        """Whether this process sends the platform's replies, or another one did a short while ago."""

    def erase(self, user: str) -> None:
        """Delete the user's records, take them out of histories, and empty the jobs that were set aside."""


Tx_co = TypeVar("Tx_co", bound=Transaction, covariant=True)


class Store(Protocol[Tx_co]):
    async def run(self, work: Callable[[Tx_co], T]) -> T:
        """Run `work` in one transaction. Transactions take effect as if one after another."""

    async def peek(self, work: Callable[[Tx_co], T]) -> T:
        """Like `run` for work that only reads. It does not wait for the book's lock, so what it finds may be stale."""

    async def finish(self, job: Job, work: Callable[[Tx_co], T]) -> T:
        """Like `run`, and mark the job done in the same commit. Raises `LostJob`."""
