import asyncio
import sqlite3
from contextlib import closing
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from typing import ClassVar

import aiosqlite
import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from adapters.storage import schema
from adapters.storage.database import Claimant, Database
from adapters.storage.queue import Queue
from core.book.booking import Booking, Call, Group, Member
from core.book.notes import Note
from core.errors import SetupError
from core.messages import Place
from core.store import LostJob
from tests.harness import every_booking

NOW = datetime(2020, 5, 8, 10, tzinfo=UTC)


@dataclass(frozen=True)
class Memo:
    kind: ClassVar[str] = "memo"
    text: str


class Clock:
    now = NOW

    def __call__(self):
        return self.now


def booking(code, minutes=0, tables=("A",), **more):
    start = NOW + timedelta(minutes=minutes)
    place = Place("slack", "C1", "1.2")
    made = Booking(
        code, "confirmed", "slack:U1", "檜", NOW.date(), start, start + timedelta(hours=2), "Asia/Tokyo", 2, NOW, place
    )
    return replace(made, tables=tables, **more)


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
async def db(location, clock):
    async with Database.open(location, clock) as database:
        yield database


async def joined(database, platforms=("slack",), pinned=(), wake=lambda: None):
    queue = Queue(database, platforms, pinned)
    await queue.join(wake)
    return queue


async def add(database, *names, platform="slack", **more):
    await database.run(lambda tx: [tx.jobs.add(name, platform, {}, **more) for name in names])


async def claim(queue, most=10):
    return await queue.errand(lambda tx: tx.jobs.claim(most))


async def claimed(queue):
    return [job.kind for job in await claim(queue)]


async def test_the_migrations_build_the_schema_that_the_code_uses(db):
    assert await db.run(lambda tx: compare_metadata(MigrationContext.configure(tx.connection), schema.metadata)) == []


async def test_a_booking_comes_back_whole(db):
    notes = (Note("海老 '\"; -- \\ %", "allergy"),)
    saved = booking(
        "A", notes=notes, call=Call("slack:U2"), group=Group((Member("slack:U3", "c", notes),)), offer_until=NOW
    )
    await db.run(lambda tx: tx.bookings.save(saved))
    assert await every_booking(db) == [saved]
    assert [len(await db.run(lambda tx, u=u: tx.bookings.involving(u))) for u in ("slack:U3", "slack:U", "%")] == [
        1,
        0,
        0,
    ]


async def test_the_database_itself_refuses_an_overlap(db):
    await db.run(lambda tx: tx.bookings.save(booking("A")))
    with pytest.raises(sa.exc.IntegrityError):
        await db.run(lambda tx: tx.bookings.save(booking("B", 119, ("B", "A"))))
    await db.run(lambda tx: tx.bookings.save(booking("C", 120), booking("D", tables=("B",))))
    assert {b.code for b in await every_booking(db)} == {"A", "C", "D"}


async def test_two_parties_can_swap_tables(db):
    await db.run(lambda tx: tx.bookings.save(booking("A"), booking("B", tables=("B",))))
    await db.run(lambda tx: tx.bookings.save(booking("A", tables=("B",)), booking("B")))
    assert [b.tables for b in await every_booking(db)] == [("B",), ("A",)]


async def test_a_failed_turn_commits_nothing_and_leaves_its_job(db):
    queue = await joined(db)
    await add(db, "turn")
    (job,) = await claim(queue)

    def fails(tx):
        tx.bookings.save(booking("A"))
        tx.jobs.add("reply", "slack", {})
        raise RuntimeError

    with pytest.raises(RuntimeError):
        await db.finish(job, fails)
    await queue.sweep(in_hand=list)
    assert (await every_booking(db), await claimed(queue)) == ([], ["turn"])


async def test_a_lane_runs_one_job_at_a_time_in_order_even_through_a_retry(db):
    queue = await joined(db)
    await add(db, "first", "second", lane="a")
    await add(db, "other", lane="b")
    first, other = await claim(queue)
    assert (first.kind, other.kind, await claimed(queue)) == ("first", "other", [])
    await db.errand(lambda tx: tx.jobs.postpone(first, 3600, failed=True))
    assert await claimed(queue) == []


async def test_a_process_claims_only_due_work_of_its_own_platforms(db, clock):
    queue = await joined(db)
    await add(db, "theirs", platform="discord")
    await add(db, "timer", due=NOW + timedelta(hours=1))
    assert await claimed(queue) == []
    clock.now += timedelta(hours=1)
    assert await claimed(queue) == ["timer"]


async def test_a_withdrawn_timer_cannot_fire_even_if_it_was_claimed(db):
    queue = await joined(db)
    await add(db, "timer", key="k", due=NOW)
    (job,) = await claim(queue)
    await db.run(lambda tx: tx.jobs.withdraw("k"))
    await add(db, "timer", key="k", due=NOW)
    await claim(queue)
    with pytest.raises(LostJob):
        await db.finish(job, lambda tx: None)


async def test_a_living_process_keeps_its_work_and_a_dead_ones_is_taken_over(db, location, clock):
    survivor = await joined(db)
    async with Database.open(location, clock) as other:
        queue = await joined(other, pinned=["slack"])
        await add(other, "in hand")
        await claim(queue)
        await add(other, "pinned")
        await survivor.sweep(list)
        assert await claimed(survivor) == []
    jobs = []
    async with asyncio.timeout(30):  # the server lets go of a lock a moment after its session closes
        while not jobs:
            await survivor.sweep(list)
            jobs = await claim(survivor)
    assert [(job.kind, job.attempts, job.crashes) for job in jobs] == [("in hand", 2, 1), ("pinned", 1, 0)]


async def test_racing_claims_never_share_a_job(db, location, clock):
    async with Database.open(location, clock) as other:
        queues = [await joined(db), await joined(other)]
        await add(db, *map(str, range(60)))
        batches = await asyncio.gather(*(claim(queue, 5) for queue in queues * 8))
    assert sorted(int(job.kind) for batch in batches for job in batch) == list(range(60))


async def test_postgres_wakes_other_processes_when_there_is_work(postgres, clock):
    woken = asyncio.Event()
    async with Database.open(postgres, clock) as one, Database.open(postgres, clock) as other:
        await joined(one, wake=woken.set)
        await add(other, "job")
        assert await asyncio.wait_for(woken.wait(), 30)


async def test_postgres_is_reached_again_after_it_drops_every_session(postgres, clock):
    woken = asyncio.Event()
    async with Database.open(postgres, clock) as one, Database.open(postgres, clock) as other:
        await joined(one, wake=woken.set)
        others = "FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()"
        await other.run(lambda tx: tx.connection.exec_driver_sql(f"SELECT pg_terminate_backend(pid, 5000) {others}"))
        async with asyncio.timeout(30):
            while not woken.is_set():
                await add(other, "job")
                await asyncio.sleep(0.1)
        assert await other.run(lambda tx: other.backend.alive(tx.connection, one.shift.id))


async def test_records_expire_and_are_found_by_exact_prefix_and_owner(db, clock):
    def put(tx):
        tx.records.put("a:1", Memo("short"), owner="ann", until=NOW + timedelta(hours=1))
        tx.records.put("a:2", Memo("old"))
        tx.records.put("a:2", Memo("lasting"))
        tx.records.put("A:3", Memo("other"))

    await db.run(put)
    assert await db.run(lambda tx: tx.records.all(Memo, prefix="a:")) == [Memo("short"), Memo("lasting")]
    assert await db.run(lambda tx: tx.records.all(Memo, owner="ann")) == [Memo("short")]
    clock.now += timedelta(hours=1)
    assert await db.run(lambda tx: tx.records.get(Memo, "a:1")) is None


async def test_pruning_drops_old_text_and_ids_and_keeps_bookings_and_work(db, clock):
    queue = await joined(db)
    await add(db, "failed")
    await queue.set_aside((await claim(queue))[0], lambda tx, job: None)
    await add(db, "waiting")
    await db.run(lambda tx: (tx.first_sight("m1"), tx.records.put("k", Memo("x"), until=NOW + timedelta(days=1))))
    await db.run(lambda tx: tx.bookings.save(booking("A")))

    async def rows(after):
        clock.now = NOW + after
        await queue.prune(keep_text=timedelta(hours=6))
        tables = (schema.jobs, schema.seen, schema.records, schema.holds, schema.bookings)
        return await db.run(
            lambda tx: [tx.connection.scalar(sa.select(sa.func.count()).select_from(t)) for t in tables]
        )

    # Pruning leaves one record of its own, which says that the platform is served.
    assert await rows(timedelta(hours=5)) == [2, 1, 2, 24, 1]
    assert await rows(timedelta(hours=48)) == [1, 1, 1, 0, 1]
    assert await rows(timedelta(days=4)) == [1, 0, 1, 0, 1]


async def test_a_database_from_a_later_release_is_refused_untouched(db, location, clock):
    await db.run(lambda tx: tx.connection.exec_driver_sql("UPDATE alembic_version SET version_num = '0099'"))
    with pytest.raises(SetupError, match="Upgrade Maitre"):
        async with Database.open(location, clock):
            pass


@pytest.mark.parametrize(("name", "cause"), [("notes.txt", "not a database"), ("missing/book.db", "does not exist")])
async def test_a_file_that_cannot_be_a_database_is_named(tmp_path, clock, name, cause):
    (tmp_path / "notes.txt").write_text("shopping list\n" * 100)
    with pytest.raises(SetupError, match=cause):
        async with Database.open(str(tmp_path / name), clock):
            pass


async def test_sqlite_writes_ahead(tmp_path, clock):
    async with Database.open(str(tmp_path / "a.db"), clock):
        with closing(sqlite3.connect(tmp_path / "a.db")) as connection:
            assert connection.execute("PRAGMA journal_mode").fetchone() == ("wal",)


async def test_a_transaction_reads_its_own_changes_to_a_record(db):
    def changes(tx):
        steps = (
            lambda: tx.records.put("k", Memo("one")),
            lambda: tx.records.delete(Memo, "k"),
            lambda: tx.records.put("k", Memo("two"), owner="ann"),
            lambda: tx.erase("ann"),
        )
        return [tx.records.get(Memo, "k"), *(step() or tx.records.get(Memo, "k") for step in steps)]

    assert await db.run(changes) == [None, Memo("one"), None, Memo("two"), None]


async def test_a_transaction_runs_to_its_end_although_its_caller_is_cancelled(db):
    def work(tx):
        caller.cancel()
        tx.bookings.save(booking("A"))

    caller = asyncio.create_task(db.run(work))
    await asyncio.wait([caller])
    assert caller.cancelled()
    assert [b.code for b in await every_booking(db)] == ["A"]


@pytest.mark.parametrize("location", ["sqlite"], indirect=True)  # PostgreSQL has a connection to spare
async def test_storing_a_message_passes_the_turns_that_are_waiting(db):
    ran = []
    turns = [db.run(lambda tx: ran.append("turn")) for _ in range(20)]
    await asyncio.gather(*turns, db.errand(lambda tx: ran.append("message")))
    assert ran.index("message") <= 2


async def test_sqlite_is_driven_by_aiosqlite_and_claims_a_job_in_the_commit_that_adds_it(tmp_path, clock):
    async with Database.open(str(tmp_path / "a.db"), clock) as db:
        driver = await db.peek(lambda tx: tx.connection.connection.driver_connection)
        assert isinstance(driver, aiosqlite.Connection)
        queue, started = await joined(db), []
        queue.claim_on_commit(Claimant(lambda tx: tx.jobs.claim(10), started.extend))
        await add(db, "first", "second", lane="a")
        assert [job.kind for job in started] == ["first"]
        with pytest.raises(ZeroDivisionError):
            await db.finish(started[0], lambda tx: 1 / 0)
        await db.finish(started[0], lambda tx: None)
        assert [(job.kind, job.attempts) for job in started] == [("first", 1), ("second", 1)]
