import asyncio
from datetime import UTC, datetime

import pytest
import sqlalchemy as sa

from adapters.storage.database import Database
from adapters.storage.queue import GroupCommit


@pytest.fixture
async def database(tmp_path):
    async with Database.open(str(tmp_path / "maitre.db"), lambda: datetime.now(UTC)) as database:
        yield database


def see(key):
    return lambda tx: tx.first_sight(key)


async def test_a_burst_is_one_commit_and_each_write_gets_its_own_result(database):
    group, commits = GroupCommit(database), []
    sa.event.listen(database.backend.engine.sync_engine, "commit", commits.append)
    assert await asyncio.gather(*(group.run(see(key)) for key in "abacb")) == [True, True, False, True, False]
    assert len(commits) == 1
    assert [await group.run(see(key)) for key in "ad"] == [False, True]


async def test_a_write_that_comes_during_a_commit_is_in_the_next(database):
    group, late = GroupCommit(database), []

    def first(tx):
        late.append(asyncio.ensure_future(group.run(see("late"))))
        return tx.first_sight("first")

    assert await group.run(first)
    assert await late[0]
    assert not await group.run(see("late"))


async def test_a_write_that_fails_or_is_cancelled_costs_the_others_nothing(database):
    group = GroupCommit(database)
    runs = [asyncio.create_task(group.run(write)) for write in (see("a"), see("b"), lambda tx: 1 / 0, see("c"))]
    await asyncio.sleep(0)
    runs[0].cancel()
    _, before, failure, after = await asyncio.gather(*runs, return_exceptions=True)
    assert (before, type(failure), after) == (True, ZeroDivisionError, True)
    assert [await group.run(see(key)) for key in "bc"] == [False, False]
