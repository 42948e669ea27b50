"""The worker under faults of its own: a platform that fails, a job that cannot succeed, a database that fills up."""

import asyncio
from contextlib import nullcontext

import pytest
import sqlalchemy as sa

from adapters.storage.schema import jobs
from bot import worker as worker_module
from bot.settings import Settings
from bot.wiring import open_services
from bot.worker import Worker
from core import inbox
from core.messages import Card, Incoming, Place, Reply
from core.outbox import post
from core.platform import Posted, TryLater, Undeliverable
from core.store import StoreUnavailable
from tests.harness import ONE_TABLE, WEDNESDAY

THREAD = Place("chat", "C1", "1")


class Platform:
    name = "chat"

    def __init__(self):
        self.faults, self.tried, self.sent = [], [], []

    async def send(self, delivery):
        self.tried.append(delivery)
        if self.faults:
            raise self.faults.pop(0)
        self.sent.append(delivery)
        return Posted(delivery.place, delivery.key, delivery.place)

    async def retire(self, posted):
        pass

    def thinking(self, message):
        return nullcontext()


@pytest.fixture
async def services(tmp_path, location, monkeypatch):
    monkeypatch.setattr(worker_module, "WAITS", (0, 0))
    monkeypatch.setattr(worker_module, "SEND_WAITS", (0, 0))
    (tmp_path / "venues.toml").write_text(ONE_TABLE)
    async with open_services(Settings(db=location, venues=str(tmp_path / "venues.toml")), lambda: WEDNESDAY) as opened:
        yield opened


@pytest.fixture
def platform():
    return Platform()


@pytest.fixture
async def worker(services, platform):
    made = Worker(services, [platform])
    async with made.on_call():
        yield made


async def say(worker, *texts):
    for text in texts:
        assert await worker.receive(Incoming(text, THREAD, "chat:ann", text))
    await worker.settle()


async def test_a_failed_send_is_repeated_under_the_same_key_and_keeps_the_order(worker, platform):
    platform.faults = [ConnectionError(), *(TryLater(0) for _ in range(4))]
    await say(worker, "table for 2 on Thursday at 7pm", "yes")
    assert [d.card.text.split()[0] for d in platform.sent] == ["Shall", "Your"]
    assert len({d.key for d in platform.tried[:6]}) == 1
    assert [d.unsure for d in platform.tried] == [False, *[True] * 5, False]


async def test_a_message_that_keeps_failing_gets_an_apology_and_blocks_nothing(worker, platform, monkeypatch, services):
    route = inbox.route
    monkeypatch.setattr(inbox, "route", lambda turn, read: 1 / 0 if "毒" in turn.message.text else route(turn, read))
    await say(worker, "これは毒です", "table for 2 on Thursday at 7pm")
    assert [d.card.text[:8] for d in platform.sent] == ["申し訳ありません", "Shall I "]
    kept = await services.store.run(lambda tx: tx.connection.scalars(sa.select(jobs.c.payload)).all())
    assert ["毒" in payload for payload in kept] == [True]


async def test_a_job_that_keeps_killing_its_process_is_set_aside(worker, platform, services):
    await worker.receive(Incoming("1", THREAD, "chat:ann", "hello"))
    await services.store.run(lambda tx: tx.connection.execute(jobs.update().values(crashes=worker_module.MOST_CRASHES)))
    await worker.settle()
    assert "something went wrong" in platform.sent[0].card.text


async def test_a_reply_that_keeps_failing_is_replaced_by_one_apology(worker, platform):
    platform.faults = [ConnectionError()] * 3
    await say(worker, "hello")
    assert "couldn't post" in platform.sent[0].card.text
    platform.faults, platform.sent = [Undeliverable()] * 5, []
    await say(worker, "hello again")
    assert (len(platform.faults), platform.sent) == (3, [])


async def test_news_for_a_guest_whose_channel_is_gone_goes_to_them_directly(worker, platform, services):
    platform.faults = [Undeliverable()]
    await services.store.run(lambda tx: post(tx, Reply(THREAD, Card("We are closed"), ping="chat:ann")))
    await worker.settle()
    assert [(d.only_for, d.card.text) for d in platform.sent] == [("chat:ann", "We are closed")]


@pytest.mark.parametrize("location", ["sqlite"], indirect=True)
async def test_a_full_database_refuses_new_messages_and_loses_no_stored_one(worker, platform, services):
    async def allow(pages):
        await services.store.errand(lambda tx: tx.connection.exec_driver_sql(f"PRAGMA max_page_count = {pages}"))

    await allow(1)  # which SQLite raises to the pages in use
    stored = 0
    with pytest.raises(StoreUnavailable, match="full"):
        while stored < 500:
            await worker.receive(Incoming(str(stored), Place("chat", "C1", str(stored)), f"chat:{stored}", "hello"))
            stored += 1
    async with worker.running():
        await asyncio.sleep(0.3)  # lets it run into the full database
        await allow(100_000)
        assert await worker.receive(Incoming(str(stored), Place("chat", "C1", str(stored)), "chat:last", "hello"))
        await worker.settle()
    assert sorted({int(d.place.thread) for d in platform.sent}) == list(range(stored + 1))
    assert len({d.key for d in platform.sent}) == stored + 1
