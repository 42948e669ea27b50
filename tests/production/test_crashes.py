"""SIGKILL at seeded moments, under load. For a longer run, set MAITRE_TEST_KILLS and MAITRE_TEST_SEED."""

import asyncio
import math
import os
import random
import threading
from collections import deque

import pytest

from tests.fakes import cooks
from tests.production.activities import ACTIVITIES, Battles
from tests.production.crowd import NEVER_AGREE, Battle, Guest, bring_reminders_forward, check_all
from tests.production.rig import Rig

SET_UPS = 4
"""One process and two, on each engine."""
KILLS = math.ceil(int(os.environ.get("MAITRE_TEST_KILLS", "8")) / SET_UPS)
"""In each set-up. The variable gives the number in all."""
SEED = int(os.environ.get("MAITRE_TEST_SEED", "1"))


@pytest.fixture
async def rig(tmp_path, location):
    async with Rig.open(tmp_path, location, seed=SEED) as rig:
        yield rig


@pytest.mark.parametrize("processes", [1, 2])
async def test_kills_under_load_lose_nothing_and_double_nothing(rig, processes):
    slack, dice, killing = rig.slack, random.Random(SEED), True
    slack.latency = 0.05  # so that kills fall between a post and its answer
    slack.updates = deque(maxlen=1)  # lifts Slack's limit on edits, since a day's polls are held in a minute here
    activities = {kind: kind(rig) for kind in ACTIVITIES}
    battles = activities[Battles]

    async def keep_up(activity):
        while killing:
            await activity.once()

    async def keep_reminding():
        async with rig.database() as database:
            while killing:
                await bring_reminders_forward(database)
                await asyncio.sleep(0.3)

    running = [await rig.start() for _ in range(processes)]
    async with asyncio.TaskGroup() as crowd:
        crowd.create_task(keep_reminding())
        for activity in activities.values():
            for _ in range(activity.at_once):
                crowd.create_task(keep_up(activity))
        for kill in range(1, KILLS + 1):
            if kill % 4 == 1:  # some lives must last a whole battle turn, or no battle would get under way
                turns = battles.turns
                await rig.until(lambda turns=turns: battles.turns > turns)
            # Counted in posts and not in seconds, so that a slow machine is no less busy when the blow falls.
            target = len(slack.posts) + dice.randrange(5, 60)
            await rig.until(lambda target=target: len(slack.posts) >= target)
            await asyncio.sleep(dice.uniform(0, 0.03))
            await rig.kill(running.pop(dice.randrange(processes)))
            if kill < KILLS or not running:  # the last of two is not replaced: its partner must finish its work
                running.append(await rig.start())
        killing = False

    bookings = await check_all(rig, reminders=True)
    for activity in activities.values():
        assert activity.begun
        await activity.check(bookings)
    counts = {kind.__name__: len(activity.begun) for kind, activity in activities.items()}
    checked = slack.calls["conversations.replies"]
    resent = sum(envelope.tries > 1 for envelope in slack.envelopes)
    print(f"{KILLS=} {SEED=} {counts} {len(slack.posts)=} {checked=} {resent=}")  # noqa: T201


async def test_a_survivor_finds_the_reply_that_arrived_at_the_kill_and_does_not_repeat_it(rig):
    slack, guest = rig.slack, Guest(rig.slack)
    slack.gates["chat.postMessage"] = gate = asyncio.Event()
    victim = await rig.start()
    await guest.ask()
    await rig.until(lambda: slack.calls["chat.postMessage"])
    await rig.start()
    victim.kill()
    gate.set()
    await guest.book()
    await check_all(rig, [guest])
    assert slack.calls["conversations.replies"] == 2  # to find the reply, and later to take its buttons off


async def test_a_restart_takes_up_a_battle_at_the_turn_that_was_cut_off(rig):
    thinking = threading.Event()
    cooks.script_battle(rig.model, NEVER_AGREE, hold={("judge", 2): thinking})
    victim, battle = await rig.start(), Battle(rig.slack)
    await battle.start()
    await rig.model.received("RulingAnswer", 2)
    await rig.kill(victim)
    thinking.set()
    await rig.start()
    await check_all(rig, battles=[battle])
    assert len(rig.model.requests) == len(cooks.marks(5)) + 1
