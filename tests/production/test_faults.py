"""`maitre run` on a bad night."""

import asyncio
import random
import sqlite3
import threading
from contextlib import closing

import pytest

from tests.fakes import cooks
from tests.fakes.openai_server import ANY, Reply
from tests.fakes.slack_server import LOST_ANSWER, OUTAGE, RATE_LIMIT
from tests.harness import every_booking
from tests.production.crowd import NEVER_AGREE, Battle, Guest, check_all, work_in_hand
from tests.production.rig import PATIENCE, Rig


@pytest.fixture
async def rig(tmp_path):
    async with Rig.open(tmp_path) as rig:
        yield rig


async def test_rate_limits_outages_lost_answers_and_a_dropped_socket_cost_only_time(rig):
    slack, dice = rig.slack, random.Random(1)
    cooks.script_battle(rig.model, NEVER_AGREE)
    await rig.start()
    faults = [RATE_LIMIT, OUTAGE, LOST_ANSWER, "internal_error"]
    slack.faults["chat.postMessage"] += faults
    slack.chaos = lambda method: dice.choice(faults) if method != "socket" and dice.random() < 0.08 else None
    guests, battle = [Guest(slack) for _ in range(12)], Battle(slack)
    async with asyncio.TaskGroup() as crowd:
        for activity in (battle.start, *(guest.book for guest in guests)):
            crowd.create_task(activity())
        await rig.until(lambda: slack.posts)
        await slack.drop_sockets()
    await check_all(rig, guests, [battle])
    await rig.until(lambda: slack.connections > 1)


async def test_a_deleted_channel_holds_up_nobody_else(rig):
    slack = rig.slack
    await rig.start()
    await slack.acked(await slack.mention("UANN", "table for 2 tomorrow", channel="C0GONE"))
    guest = Guest(slack)
    await guest.book()
    await check_all(rig, [guest])
    assert slack.calls["chat.postMessage"] <= len(guest.script) + 2  # the lost answer and an apology, with no retries


async def test_a_locked_database_leaves_messages_with_slack_until_it_is_free(rig):
    guest = Guest(rig.slack)
    await rig.start()
    await guest.say_next()
    with closing(sqlite3.connect(rig.location, PATIENCE, isolation_level=None, check_same_thread=False)) as intruder:
        await asyncio.to_thread(intruder.execute, "BEGIN IMMEDIATE")
        booking = asyncio.create_task(guest.book())
        await rig.until(lambda: "locked" in rig.log or "not acknowledged" in rig.log)
        assert not guest.sent[1].acked
    await booking
    await check_all(rig, [guest])


async def test_a_hanging_model_delays_no_booking(rig):
    rig.model.script(ANY, Reply(delay=3600))
    rig.env["MAITRE_MODEL_TIMEOUT"] = "3600"
    await rig.start()
    for battle in [Battle(rig.slack) for _ in range(10)]:
        await battle.start()
    for number in range(10):
        await rig.slack.mention(f"UPOET{number}", "a table for 2 where the moonlight falls just so")
    await rig.model.received("Route")
    guest = Guest(rig.slack)
    await guest.book()
    await rig.until(lambda: guest.done)
    async with rig.database() as database:
        guest.check(await every_booking(database))


async def test_when_the_model_times_out_the_built_in_reading_stands(rig):
    rig.model.script(ANY, Reply(delay=3600))
    rig.env["MAITRE_MODEL_TIMEOUT"] = "0.2"
    await rig.start()
    sent = await rig.slack.mention("UPOET", "a table for 2 where the moonlight falls just so")
    (answer,) = await rig.until(lambda: rig.slack.replies(sent.message))
    assert "2 people" in answer.text
    assert "timeout" in rig.log and "moonlight" not in rig.log


async def test_sigterm_answers_what_was_acknowledged_and_leaves_the_rest_to_slack(rig):
    slack = rig.slack
    slack.gates["chat.postMessage"] = gate = asyncio.Event()
    process, guests = await rig.start(), [Guest(slack) for _ in range(5)]
    await asyncio.gather(*(guest.ask() for guest in guests))
    process.terminate()
    await rig.until(lambda: not slack.sockets)
    late = Guest(slack)
    booking_late = asyncio.create_task(late.book())
    gate.set()
    assert await process.wait() == 0
    async with rig.database() as database:
        assert not await work_in_hand(database)
    assert [len(guest.answers) for guest in guests] == [len(guest.sent) for guest in guests]
    assert '"error"' not in rig.log.lower() and "Traceback" not in rig.log
    await rig.start()
    await asyncio.gather(booking_late, *(guest.book() for guest in guests))
    await check_all(rig, [late, *guests])


async def test_sigterm_does_not_wait_for_a_whole_battle_which_resumes_afterwards(rig):
    thinking = threading.Event()
    cooks.script_battle(rig.model, NEVER_AGREE, hold={("accountant", 1): thinking})
    process, battle = await rig.start(), Battle(rig.slack)
    await battle.start()
    await rig.model.received("AuditAnswer")
    process.terminate()
    assert await process.wait() == 0
    assert not battle.done
    thinking.set()
    await rig.start()
    await check_all(rig, battles=[battle])
