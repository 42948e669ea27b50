"""The queue's statements. Each function runs inside a transaction that its caller opened."""

import json
import secrets
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from typing import Any

import sqlalchemy as sa

from adapters.storage.backend import Backend
from adapters.storage.schema import jobs
from core.store import Job, LostJob

AT_ONCE = datetime(1970, 1, 1, tzinfo=UTC)
"""The due time of work that waits for no clock."""
EMPTY = "{}"

_ME = sa.bindparam("me", type_=sa.BigInteger)
_MINE = (jobs.c.id == sa.bindparam("job")) & (jobs.c.worker == _ME)
_FOR_ME = sa.and_(
    jobs.c.due_at.between(AT_ONCE, sa.bindparam("now")),
    jobs.c.platform.in_(sa.bindparam("platforms", expanding=True)),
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
_TAKE = (
    jobs.update()
    .where(jobs.c.id.in_(sa.bindparam("ids", expanding=True)))
    .values(worker=_ME, attempts=jobs.c.attempts + 1)
    .returning(jobs)
)
_FINISH = jobs.delete().where(_MINE)


@dataclass(frozen=True)
class Shift:
    """A process, as the queue knows it."""

    id: int
    platforms: tuple[str, ...] = ()
    pinned: tuple[str, ...] = ()
    """Platforms that live inside this process, so that what it queues for them is its own to do."""


class SqlJobs:
    def __init__(self, connection: sa.Connection, backend: Backend, shift: Shift, now: datetime) -> None:
        self._connection = connection
        self._backend = backend
        self._shift = shift
        self._now = now
        self.added = False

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
        self.added = True
        return self._connection.scalar(self._backend.insert_new(jobs), row) is not None

    def is_queued(self, key: str) -> bool:
        return self._connection.scalar(sa.select(jobs.c.id).where(jobs.c.key == key)) is not None

    def withdraw(self, key: str) -> None:
        self._connection.execute(jobs.delete().where(jobs.c.key == key))

    def payloads(self, kind: str) -> dict[str, Mapping[str, Any]]:
        query = sa.select(jobs.c.key, jobs.c.payload).where(jobs.c.kind == kind, jobs.c.due_at.is_not(None))
        return {key: json.loads(payload) for key, payload in self._connection.execute(query)}

    def rewrite(self, key: str, payload: Mapping[str, Any]) -> None:
        text = json.dumps(payload, ensure_ascii=False)
        self._connection.execute(jobs.update().where(jobs.c.key == key).values(payload=text))

    def move(self, job: Job, lane: str) -> None:
        statement = jobs.update().where(_MINE).values(lane=lane)
        if not self._connection.execute(statement, {"job": job.id, "me": self._shift.id}).rowcount:
            raise LostJob

    def lanes_ahead(self, job: Job, prefix: str) -> set[str]:
        starts_so = sa.func.substr(jobs.c.lane, 1, len(prefix)) == prefix
        query = sa.select(jobs.c.lane).where(jobs.c.due_at == AT_ONCE, jobs.c.id < job.id, starts_so)
        return set(self._connection.scalars(query))

    def claim(self, most: int, kinds: Collection[str] | None) -> list[Job]:
        """The due job at the head of each lane."""
        query = _READY if kinds is None else _READY.where(jobs.c.kind.in_(kinds))
        ids = self._connection.scalars(query, self._scope() | {"real_now": datetime.now(UTC), "most": most}).all()
        if not ids:
            return []
        rows = self._connection.execute(_TAKE, {"ids": ids, "me": self._shift.id})
        return [
            Job(r.id, r.key, r.kind, r.platform, json.loads(r.payload), r.attempts, r.failures, r.crashes, r.lane)
            for r in sorted(rows, key=lambda row: (row.due_at, row.id))
        ]

    def waiting(self, kinds: Collection[str] | None) -> bool:
        """Whether anything is due that this process could take, now or after a retry's wait."""
        query = sa.select(jobs.c.id).where(_FOR_ME, sa.true() if kinds is None else jobs.c.kind.in_(kinds))
        return self._connection.scalar(query.limit(1), self._scope()) is not None

    def finish(self, job: Job) -> None:
        if not self._connection.execute(_FINISH, {"job": job.id, "me": self._shift.id}).rowcount:
            raise LostJob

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
        columns = (jobs.c.worker, jobs.c.pinned_to)
        return set(self._connection.scalars(sa.union(*(sa.select(c).where(c > 0) for c in columns))))

    def free(self, worker: int, *, crashed: bool, keep: Collection[int] = ()) -> None:
        """Give a process's claims back to the queue."""
        claimed = jobs.update().where(jobs.c.worker == worker, jobs.c.id.not_in(keep))
        self._connection.execute(claimed.values(worker=None, crashes=jobs.c.crashes + int(crashed)))

    def unpin(self, worker: int) -> None:
        self._connection.execute(jobs.update().where(jobs.c.pinned_to == worker).values(pinned_to=None))

    def _let_go(self, job: Job, **values: object) -> None:
        statement = jobs.update().where(_MINE).values(worker=None, **values)
        if not self._connection.execute(statement, {"job": job.id, "me": self._shift.id}).rowcount:
            raise LostJob

    def _scope(self) -> dict[str, object]:
        return {"now": self._now, "platforms": list(self._shift.platforms), "me": self._shift.id}
