"""A database that a release left behind opens whole, and what was under way in it carries on.

Each folder here was written by that release, with the clock starting at `WEDNESDAY`. Once the release is out, never
rewrite one: add another, with `write.py`.
"""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from adapters.storage.database import Database
from adapters.storage.transfer import copy
from tests.adapters.terminal.test_lines import start
from tests.fakes.cooks import DISH, mark, script_battle
from tests.fakes.openai_server import OpenAIServer
from tests.harness import WEDNESDAY

RELEASE = Path(__file__).parent / "0.1.0"


@pytest.fixture
async def book(tmp_path, location):
    old = str(tmp_path / "old.db")
    with closing(sqlite3.connect(old)) as connection:
        connection.executescript((RELEASE / "book.sql").read_text("utf-8"))
    async with Database.open(old, lambda: WEDNESDAY):
        await copy(old, location)
    return location


def test_every_booking_exports_as_it_did(book, tmp_path):
    out, _ = start(tmp_path, "export", MAITRE_DB=book).communicate(timeout=60)
    was = [json.loads(line) for line in (RELEASE / "export.jsonl").read_text("utf-8").splitlines()]
    now = {row["code"]: row for row in map(json.loads, out.splitlines())}
    assert len(was) == len(now) == 4
    assert all(row.items() <= now[row["code"]].items() for row in was)


async def test_messages_drafts_buttons_battles_and_timers_carry_on(book, open_bot):
    async with OpenAIServer() as server:
        script_battle(server)
        bot = await open_bot((RELEASE / "venues.toml").read_text("utf-8"), db=book, openai_base_url=server.url)
        resumed = await bot.wait(minutes=1)
    assert "Shall I book this?" in resumed.in_thread("ivy")
    assert mark("judge", 2) in resumed.in_thread("hal")
    assert DISH in resumed.in_thread("hal")

    button = (RELEASE / "confirm-button.txt").read_text().strip()
    assert "by the window" in (await bot.tap("flo", button)).text
    assert (await bot.say("gus", "the first one", mention=False)).asking == ["confirm"]
    assert "closed" in (await bot.say("jo", "2 people Thursday 7pm")).text
    assert "as recorded by eli" in (await bot.say("eli", "I phoned and they confirmed")).in_thread("dee")
    assert "海老" in (await bot.say("host", "/host sheet Friday")).text
    assert "ご予約が近づいています" in (await bot.wait(hours=34)).in_thread("ann")
    await bot.say("ben", "cancel my booking")
    assert "come free" in (await bot.say("ben", "yes")).in_thread("cy")
