"""Writes a release's folder: a book in which every kind of conversation is left open.

    python -m tests.releases.write tests/releases/0.10.0

The code that is imported does the writing. For an earlier release, run this file with that checkout's Python, and
with that checkout as PYTHONPATH. Codes and button ids differ with each run, so tests look them up in the folder.
"""

import asyncio
import json
import os
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from datetime import timedelta
from importlib.metadata import version
from itertools import count
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

from adapters.storage.schema import REVISION
from adapters.terminal import platform as terminal
from adapters.terminal.platform import place_of, user_of
from core.inbox import MESSAGE
from core.messages import Incoming
from tests.harness import WEDNESDAY, Bot, venue

HAS_STACKS = REVISION >= "0002"
# Only the long table seats eight, so one such party fills its hour.
VENUE = venue("waitlist_hold_minutes = 30", (*((f"T{n}", 4) for n in range(1, 13)), ("Long", 8)))
STOPPED = WEDNESDAY.replace(hour=19, minute=1)
RESTARTED = STOPPED + timedelta(minutes=9)
WHICH = {
    "which_cancel": "cancel my booking",
    "which_change": "change my booking to 4 people",
    "which_allergy": "please add to my booking that I have a cashew allergy",
}
"""What those with two bookings ask for, without saying which."""


class Writer(Bot):
    """Each person is named after what they leave open, and writes in a thread of that name."""

    def __init__(self, folder):
        super().__init__(folder, VENUE)
        self.buttons = {}
        """The latest of each label, by thread."""

    async def send(self, **line):
        answer = await super().send(**line)
        for reply in answer.replies:
            for button in reply["buttons"]:
                self.buttons.setdefault(reply["thread"], {})[button["label"]] = button["id"]
        return answer

    async def leave(self, user, text, *asking):
        answer = await self.say(user, text)
        assert answer.asking == list(asking), answer

    async def until(self, moment):
        return await self.wait(seconds=(moment - self.now).total_seconds())

    async def queue(self, user, text="", *, id="", **more):
        if HAS_STACKS:
            more["order"] = terminal.next_order()
        await self.worker.receive(Incoming(id or f"queued-{user}", place_of(user), user_of(user), text, **more))

    async def offer_table(self, user, when):
        await self.book(f"before_{user}", f"table for 8 {when}")
        full = await self.say(user, f"table for 8 {when}")
        await self.tap(user, full.buttons["Join the waitlist"])
        await self.say(f"before_{user}", "cancel my booking")
        assert "come free" in (await self.say(f"before_{user}", "yes")).in_thread(user)


async def bookings_and_timers(bot):
    await bot.book("settled", "table for 2 Sunday 6pm, I have a shellfish allergy")
    await bot.book("reminded", "table for 2 Thursday 7pm")
    await bot.book("interrupted", "table for 2 Thursday 7pm")
    await bot.book("due_reminder", "table for 2 Thursday 7:05pm")
    await bot.book("long_table", "table for 8 Saturday 7pm")
    for user in ("cancelling", "changing", "forgetting", "twice", "hasty", *WHICH):
        await bot.book(user, "table for 2 Friday 7pm")
    for user in WHICH:
        await bot.book(user, "table for 2 Saturday 6pm", thread=f"{user}_too")
    await bot.book("group", "table for 2 Saturday 8pm")
    await bot.tap("group", bot.buttons["group"]["Open to the thread"])
    await bot.tap("member", bot.buttons["group"]["In"], thread="group")
    await bot.say("member", "I'm allergic to celery", thread="group", mention=False)
    await bot.book("calling", "book Chez Odile for 3 on Sunday at 7pm")
    await bot.book("volunteered", "book Chez Odile for 4 on Saturday at 7pm")

    await bot.until(STOPPED - timedelta(hours=2, minutes=56))
    await bot.book("due_nudge", "book Chez Odile for 2 on Friday at 7pm")
    await bot.until(STOPPED - timedelta(minutes=26))
    await bot.offer_table("due_lapse", "Sunday 7pm")
    await bot.leave("interrupted", "another table for 3 Sunday 8pm", "confirm")
    assert (await bot.until(STOPPED)).in_thread("reminded")
    await bot.offer_table("offered", "Friday 7pm")


async def open_questions(bot):
    await bot.leave("half", "table for 3 on Saturday, I have a peanut allergy", "time")
    await bot.leave("read_back", "table for 2 Saturday 8pm, by the window please", "confirm")
    await bot.leave("japanese", "土曜日の20時に2名で予約したいです。海老アレルギーがあります", "confirm")
    await bot.leave("times", "table for 8 Saturday 7pm", "time")
    await bot.leave("dates", "table for 2 next Friday 7pm", "date")
    await bot.leave("cancelling", "cancel my booking", "confirm")
    await bot.leave("changing", "move my booking to 8pm", "confirm")
    await bot.leave("forgetting", "forget me", "confirm")
    for user, text in WHICH.items():
        assert (await bot.say(user, text, thread=f"{user}_asked")).asking == ["booking"]
    await bot.tap("calling", bot.buttons["calling"]["I'll phone"])
    assert (await bot.tap("calling", bot.buttons["calling"]["Booked for another time"])).asking == ["time"]
    await bot.tap("helper", bot.buttons["volunteered"]["I'll phone"], thread="volunteered")
    await bot.leave("host", "/host book Okafor for 2 Sunday 5pm", "confirm")
    assert (await bot.say("host", "/host close Friday", thread="closing")).asking == ["confirm"]


async def since_schema_0002(bot):
    await bot.book("stacked", "table for 2 Friday 6pm")
    await bot.leave("stacked", "another table for 3 on Sunday, I have a walnut allergy", "time")
    await bot.leave("stacked", "cancel my Friday booking", "confirm")
    await bot.say("editing", "table for 2 Sunday 8pm", id="to-be-edited")
    await bot.book("named", "table for 2 Sunday 5pm under the name Tanaka")
    await bot.book("dinner", "table for 4 Saturday 5pm")
    await bot.say("colleague", "I'm allergic to buckwheat", thread="dinner", mention=False)
    await bot.book("noted", "table for 2 Sunday 8pm")
    await bot.say("noted", "I have an egg allergy")
    await bot.say("polling", "find a date for the team dinner: May 21 or 22 at 7pm")
    await bot.say("voter", "only the 22nd", thread="polling", mention=False)
    await bot.leave("weekly", "every Thursday at 6pm for 2, starting May 16, 3 times", "confirm")
    await bot.say("weekly", "yes")
    await bot.leave("shifting", "every Wednesday at 5pm for 2, starting June 5, 2 times", "confirm")
    await bot.say("shifting", "yes")
    await bot.leave("shifting", "move them all to 6pm", "confirm")
    await bot.leave("series", "every Tuesday at 6pm for 2 until May 21", "confirm")
    await bot.book("handing", "table for 2 on May 23 at 8pm")
    await bot.say("handing", "hand this booking over to <@taker>")
    pinned = await bot.book("pinned", "table for 2 on May 23 at 5pm")
    await bot.say("host", f"/host move {pinned.code} to table T9", thread="pinning")


async def since_release_0_3(bot):
    await bot.leave("dropped", "table for 2 Saturday 9pm, I have a kiwi allergy", "confirm")
    await bot.leave("dropped", "never mind")
    await bot.leave("agreed", "I phoned Chez Odile and they confirmed Sunday at 7pm for 4", "confirm")
    await bot.book("choosing", "book Chez Odile for 2 on Sunday at 7pm")
    await bot.leave("choosing", "they can only do 6pm or 9pm", "time")
    await bot.book("doubting", "book Chez Odile for 5 on Sunday at 7pm")
    await bot.say("doubting", "they're full, but the zorblat annexe would take us")


async def unfinished_work(bot):
    await bot.leave("queued_yes", "table for 2 Sunday 7pm", "confirm")
    await bot.leave("queued_tap", "table for 3 Sunday 7pm", "confirm")
    await bot.queue("unsent", "table for 4 Sunday 7pm")
    bot.worker._kinds = (MESSAGE,)  # it is answered, but the answer does not go out
    await bot.worker.settle()
    await bot.queue("queued", "table for 2 Saturday 5pm, I have a milk allergy")
    await bot.queue("queued_yes", "yes", addressed=False)
    for user, second in (("twice", "cancel my booking"), ("hasty", "yes")):
        await bot.queue(user, "cancel my booking")
        await bot.queue(user, second, id=f"second-{user}")
    await bot.queue("queued_tap", press=bot.buttons["queued_tap"]["Confirm"])


async def play(scratch):
    bot = Writer(scratch)
    await bot.restart()
    try:
        await bookings_and_timers(bot)
        if HAS_STACKS:
            await since_schema_0002(bot)
        await open_questions(bot)
        if version("maitre") >= "0.3":
            await since_release_0_3(bot)
        await unfinished_work(bot)
    finally:
        await bot.close()
    return bot.buttons


def write(folder):
    # The terminal orders messages by the real clock. Whatever a test's clock says, its answers must come after these.
    long_ago = patch.object(terminal, "time", SimpleNamespace(time_ns=count(1).__next__), create=True)
    with long_ago, tempfile.TemporaryDirectory() as scratch:
        buttons = asyncio.run(play(Path(scratch)))
        book = str(Path(scratch, "maitre.db"))
        with closing(sqlite3.connect(book)) as connection:
            dump = "".join(f"{line}\n" for line in connection.iterdump())
        command = [sys.executable, "-P", "-c", "from bot.cli import main; main()", "export"]
        env = os.environ | {"MAITRE_DB": book, "PYTHONPATH": str(Path(sys.modules["bot"].__file__).parents[1])}
        export = subprocess.check_output(command, cwd=scratch, env=env, encoding="utf-8")
    folder.mkdir(exist_ok=True)
    (folder / "book.sql").write_text(dump, "utf-8")
    (folder / "export.jsonl").write_text(export, "utf-8")
    (folder / "buttons.json").write_text(json.dumps(buttons, ensure_ascii=False, indent=2) + "\n", "utf-8")
    (folder / "venues.toml").write_text(VENUE.lstrip(), "utf-8")


if __name__ == "__main__":
    write(Path(sys.argv[1]))
