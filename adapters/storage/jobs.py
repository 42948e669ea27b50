"""The queue's statements. Each function runs inside a transaction that its caller opened."""

import json
import secrets
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from functools import cache
from typing import Any

import sqlalchemy as sa

from adapters.storage.schema import jobs
from adapters.storage.statements import Insert, Statement, has_prefix, insert_new, run
from core.store import SLOW_LANE, Job, LostJob

AT_ONCE = datetime(1970, 1, 1, tzinfo=UTC)
"""The due time of work that waits for no clock."""
EMPTY = "{}"
Kinds = tuple[str, ...] | None
"""Of job. None stands for all."""

_ME = sa.bindparam("me", type_=sa.BigInteger)
_MINE = (jobs.c.id == sa.bindparam("job")) & (jobs.c.worker == _ME)
_FOR_ME = sa.and_(
    jobs.c.due_at.between(AT_ONCE, sa.bindparam("now")),
    sa.func.coalesce(jobs.c.pinned_to, _ME) == _ME,
    sa.func.coalesce(jobs.c.worker, _ME) == _ME,
)
_EARLIER = jobs.alias("earlier")
_READY = (
    sa.select(jobs.c.id)
    .where(
        _FOR_ME,
        sa.func.coalesce(jobs.c.worker, 0) == 0,  # IS NULL would lure SQLite to the wrong index, which has every timer
        jobs.c.retry_at.is_(None) | (jobs.c.retry_at <= sa.bindparam("real_now")),
        ~sa.exists().where(_EARLIER.c.lane == jobs.c.lane, _EARLIER.c.id < jobs.c.id),
    )
    .order_by(jobs.c.due_at, jobs.c.id)
    .limit(sa.bindparam("most"))
    .with_for_update(skip_locked=True, of=jobs)
)
_FINISH = jobs.delete().where(_MINE).returning(jobs.c.id)
_CHANGE = jobs.update().where(_MINE).returning(jobs.c.id)
_QUEUED = sa.select(jobs.c.id).where(jobs.c.key == sa.bindparam("key"))
_WITHDRAW = jobs.delete().where(jobs.c.key == sa.bindparam("key"))
_LANES_AHEAD = sa.select(jobs.c.lane).where(
    jobs.c.due_at == AT_ONCE, jobs.c.id < sa.bindparam("job"), has_prefix(jobs.c.lane)
)
_HOLDERS = sa.union(*(sa.select(column).where(column > 0) for column in (jobs.c.worker, jobs.c.pinned_to)))


def _among(platforms: tuple[str, ...], kinds: Kinds) -> sa.ColumnElement[bool]:
    of_kinds = sa.true() if kinds is None else jobs.c.kind.in_([sa.literal(kind) for kind in kinds])
    return jobs.c.platform.in_([sa.literal(platform) for platform in platforms]) & of_kinds


@cache
def _waiting(platforms: tuple[str, ...], kinds: Kinds) -> Statement:
    return sa.select(jobs.c.id).where(_FOR_ME, _among(platforms, kinds)).limit(1)


@cache
def _claim(platforms: tuple[str, ...], kinds: Kinds, slow: bool) -> Statement:
    ready = _READY.where(_among(platforms, kinds))
    if not slow:
        ready = ready.where(~sa.func.coalesce(jobs.c.lane, "").startswith(SLOW_LANE))
    # PostgreSQL might run a subquery more than once, and so pass its limit.
    chosen = jobs.c.id.in_(sa.select(ready.cte("ready").c.id))
    return jobs.update().where(chosen).values(worker=_ME, attempts=jobs.c.attempts + 1).returning(*jobs.c)


@dataclass(frozen=True)
class Shift:
    """A process, as the queue knows it."""

    id: int
    platforms: tuple[str, ...] = ()
    pinned: tuple[str, ...] = ()
    """Platforms that live inside this process, so that what it queues for them is its own to do."""


class SqlJobs:
    def __init__(self, connection: sa.Connection, insert: Insert, shift: Shift, now: datetime) -> None:
        self._connection = connection
        self._insert = insert
        self._shift = shift
        self._now = now
        self.added = False
        self.changed = False
        """Whether a job may have become ready."""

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
        row = {
            "key": key or secrets.token_hex(10),
            "kind": kind,
            "platform": platform,
            "lane": lane,
            "payload": json.dumps(payload, ensure_ascii=False),
            "due_at": due or AT_ONCE,
            "pinned_to": self._shift.id if platform in self._shift.pinned and due is None else None,
        } | {"attempts": 0, "failures": 0, "crashes": 0}
        self.added = self.changed = True
        return bool(run(self._connection, insert_new(self._insert, jobs), **row))

    def is_queued(self, key: str) -> bool:
        return bool(run(self._connection, _QUEUED, key=key))

    def withdraw(self, key: str) -> None:
        self.changed = True
        run(self._connection, _WITHDRAW, key=key)

    def payloads(self, kind: str) -> dict[str, Mapping[str, Any]]:
        query = sa.select(jobs.c.key, jobs.c.payload).where(jobs.c.kind == kind, jobs.c.due_at.is_not(None))
        return {key: json.loads(payload) for key, payload in self._connection.execute(query)}

    def rewrite(self, key: str, payload: Mapping[str, Any]) -> None:
        text = json.dumps(payload, ensure_ascii=False)
        self._connection.execute(jobs.update().where(jobs.c.key == key).values(payload=text))

    def move(self, job: Job, lane: str) -> None:
        self._on_own(job, _CHANGE, lane=lane)

    def lanes_ahead(self, job: Job, prefix: str) -> set[str]:
        return {row.lane for row in run(self._connection, _LANES_AHEAD, job=job.id, prefix=prefix)}

    def claim(self, most: int, kinds: Kinds = None, *, slow: bool = True) -> list[Job]:
        """The due job at the head of each lane, or of each that is not `slow`."""
        statement = _claim(self._shift.platforms, kinds, slow)
        rows = run(self._connection, statement, now=self._now, me=self._shift.id, real_now=datetime.now(UTC), most=most)
        return [
            Job(r.id, r.key, r.kind, r.platform, json.loads(r.payload), r.attempts, r.failures, r.crashes, r.lane)
            for r in sorted(rows, key=lambda row: (row.due_at, row.id))
        ]

    def waiting(self, kinds: Kinds) -> bool:
        """Whether anything is due that this process could take, now or after a retry's wait."""
        return bool(run(self._connection, _waiting(self._shift.platforms, kinds), now=self._now, me=self._shift.id))

    def finish(self, job: Job) -> None:
        self._on_own(job, _FINISH)

    def postpone(self, job: Job, seconds: float, failed: bool) -> None:
        retry_at = datetime.now(UTC) + timedelta(seconds=seconds)
        self._let_go(job, retry_at=retry_at, failures=job.failures + failed)

    def set_aside(self, job: Job, *, keep_payload: bool) -> Job:
        """Gives the job as it was last stored, since "forget me" may have rewritten it while it ran."""
        stored = self._connection.scalar(sa.select(jobs.c.payload).where(jobs.c.id == job.id))
        key = f"aside:{job.id}:{job.key}"  # a timer may be set again under the old key
        payload = stored if keep_payload else EMPTY
        self._let_go(job, key=key, payload=payload, lane=None, due_at=None, pinned_to=None, set_aside_at=self._now)
        return replace(job, payload=json.loads(stored or EMPTY))

    def holders(self) -> set[int]:
        """The processes that have work in hand."""
        return {worker for (worker,) in run(self._connection, _HOLDERS)}

    def free(self, worker: int, *, crashed: bool, keep: Collection[int] = ()) -> None:
        """Give a process's claims back to the queue."""
        claimed = jobs.update().where(jobs.c.worker == worker, jobs.c.id.not_in(keep))
        self._connection.execute(claimed.values(worker=None, crashes=jobs.c.crashes + int(crashed)))

    def unpin(self, worker: int) -> None:
        self._connection.execute(jobs.update().where(jobs.c.pinned_to == worker).values(pinned_to=None))

    def _let_go(self, job: Job, **values: object) -> None:
        self._on_own(job, _CHANGE, worker=None, **values)

    def _on_own(self, job: Job, statement: Statement, **values: object) -> None:
        self.changed = True
        if not run(self._connection, statement, job=job.id, me=self._shift.id, **values):
            raise LostJob
