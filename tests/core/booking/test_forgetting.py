""" "Forget me" after each kind of activity: no table may hold the guest's name or words."""

import json
import stat

import pytest
import sqlalchemy as sa

from adapters.storage.schema import jobs, metadata
from adapters.storage.transaction import Served
from core import outbox
from core.messages import Card, Incoming, Place, Reply
from core.platform import Undeliverable
from tests.fakes.cooks import script_battle
from tests.fakes.planners import script_plan
from tests.harness import ONE_TABLE, venue

GUEST, WORD = "zephyrine", "quokka"
ALLERGY = f"I'm allergic to {WORD}"
HINOKI = venue('staff_channel = "slack:C0STAFF"\napprove_from = 6', tables=(("A", 4), ("B", 8)))


async def everything(store):
    def rows(tx):
        return [(t.name, *row) for t in metadata.sorted_tables for row in tx.connection.execute(sa.select(t))]

    return [str(row) for row in await store.run(rows)]


async def marked(store):
    return [row for row in await everything(store) if GUEST in row.lower() or WORD in row.lower()]


async def waiting_for_staff(bot):
    payloads = await bot.services.store.run(lambda tx: tx.jobs.payloads(outbox.SEND))
    return [json.dumps(payload["card"]) for payload in payloads.values() if not payload.get("retires")]


async def forget(bot):
    await bot.say(GUEST, "forget me", thread="dm")
    assert "erased" in (await bot.say(GUEST, "yes", thread="dm")).text


@pytest.fixture
async def bot(open_bot, location):
    """Another process serves Slack but sends nothing, so every notice to the staff stays in the queue."""
    bot = await open_bot(HINOKI, db=location)
    await bot.services.store.run(lambda tx: tx.records.put("slack", Served()))
    return bot


async def books(bot):
    return await bot.book(GUEST, f"2 people today 7pm, {ALLERGY}", thread="t")


async def leaves_a_draft(bot):
    await bot.say(GUEST, f"2 people tomorrow, {ALLERGY}", thread="t")


async def has_dined(bot):
    await books(bot)
    await bot.wait(days=2)


async def waits_for_approval(bot):
    await bot.book(GUEST, f"7 people Sunday 7pm, {ALLERGY}", thread="t")


async def cancels(bot):
    await books(bot)
    await bot.say(GUEST, "cancel my booking", thread="t")
    await bot.say(GUEST, "yes", thread="t")


async def runs_late(bot):
    await books(bot)
    await bot.say(GUEST, f"running 10 minutes late, a {WORD} is on the line", thread="t")


async def asks_a_question(bot):
    await bot.say(GUEST, f"is there a corkage fee for {WORD} wine?", thread="t")


async def asks_for_a_person(bot):
    await bot.say(GUEST, f"can I talk to a human about my {WORD}", thread="t")


async def joins_a_group(bot):
    await bot.book("ann", "2 people Sunday 7pm, I have a sesame allergy")
    buttons = (await bot.tap("ann", bot.last.buttons["Open to the thread"])).buttons
    await bot.tap(GUEST, buttons["In"], thread="ann")
    await bot.say(GUEST, ALLERGY, thread="t")
    return buttons


async def leaves_a_group(bot):
    await bot.tap(GUEST, (await joins_a_group(bot))["Out"], thread="ann")


async def adds_to_a_colleagues_draft(bot):
    await bot.say("ann", "2 people Sunday")
    await bot.say(GUEST, ALLERGY, thread="ann", mention=False)
    await bot.say("ann", "7pm")


async def adds_to_a_colleagues_booking(bot):
    await bot.book("ann", "2 people Sunday 7pm, I have a sesame allergy")
    await bot.say(GUEST, ALLERGY, thread="ann", mention=False)
    await bot.tap("ann", bot.last.buttons["Edit notes"])


async def phones_and_hands_the_call_back(bot):
    await bot.book("ann", "book Chez Odile for 2 on Sunday at 7pm")
    claim = bot.last.buttons["I'll phone"]
    asked = await bot.tap(GUEST, claim, thread="ann")
    sheet = await bot.tap("ann", asked.buttons["Yes, please"])
    await bot.tap(GUEST, sheet.buttons["They confirmed"], thread="dm")
    await bot.tap("ann", claim)


async def is_being_changed_by_a_host(bot):
    booking = await books(bot)
    await bot.say("host", f"/host change {booking.code} to 8pm")


@pytest.mark.parametrize(
    "activity",
    [
        *(books, leaves_a_draft, has_dined, waits_for_approval, cancels, runs_late, asks_a_question, asks_for_a_person),
        *(joins_a_group, leaves_a_group, adds_to_a_colleagues_draft, adds_to_a_colleagues_booking),
        *(phones_and_hands_the_call_back, is_being_changed_by_a_host),
    ],
)
async def test_no_table_holds_a_forgotten_guest(bot, activity):
    await activity(bot)
    assert await marked(bot.services.store)
    await forget(bot)
    assert await marked(bot.services.store) == []


async def test_staff_still_hear_of_the_others_on_a_booking(bot):
    await adds_to_a_colleagues_booking(bot)
    before = await waiting_for_staff(bot)
    await forget(bot)
    after = await waiting_for_staff(bot)
    assert len(after) == len(before) == 2
    assert all("sesame" in card for card in after)


async def test_replies_that_an_earlier_release_left_waiting_lose_the_guest_and_nobody_else(bot):
    booking = await books(bot)
    other = await bot.book("ann", "2 people Sunday 7pm, I have a sesame allergy")
    sheet = f"{booking.code} {GUEST}: {booking.notes[0].text}\n{other.code} ann: {other.notes[0].text}"
    for text in (sheet, f"{GUEST} wrote:\n{WORD}", "ann wrote:\nhello"):
        reply = Reply(Place("discord", "1"), Card(text))
        await bot.services.store.run(lambda tx, reply=reply: outbox.post(tx, reply))
    await forget(bot)
    assert await marked(bot.services.store) == []
    left = "\n".join(await waiting_for_staff(bot))
    assert f"{booking.code} [" in left and f"{other.code} ann: {other.notes[0].text}" in left and "hello" in left


@pytest.mark.parametrize("text", [f"/battle {WORD}, miso", f"/plan a {WORD} dinner for 4", f"2 people, {ALLERGY}"])
@pytest.mark.parametrize("delivered", [True, False])
async def test_nor_do_battles_plans_and_replies_that_were_given_up(channel, server, location, text, delivered):
    def refuse(delivery):
        if not delivered and WORD in delivery.card.plain():
            raise Undeliverable

    script_battle(server, [90])
    script_plan(server)
    await channel.open(ONE_TABLE, db=location)
    channel.refuse = refuse
    await channel.worker.receive(Incoming("1", Place("chat", "general"), f"chat:{GUEST}", text))
    await channel.settle()
    assert await marked(channel.services.store)
    for words in ("forget me", "yes"):
        await channel.play(words, user=GUEST, place=Place("chat", "general", "t"))
    assert await marked(channel.services.store) == []


async def test_a_reply_that_is_given_up_keeps_no_text(channel):
    def refuse(delivery):
        raise Undeliverable

    channel.refuse = refuse
    await channel.services.store.run(lambda tx: outbox.post(tx, Reply(Place("chat", "gone"), Card(WORD))))
    await channel.settle()
    assert await channel.services.store.run(lambda tx: tx.connection.scalar(sa.select(sa.func.count(jobs.c.id))))
    assert await marked(channel.services.store) == []


async def test_only_its_owner_may_read_a_new_book(open_bot, tmp_path):
    await books(await open_bot())
    modes = {file.name: stat.S_IMODE(file.stat().st_mode) for file in tmp_path.glob("maitre.db*") if file.is_file()}
    assert modes == dict.fromkeys(("maitre.db", "maitre.db-wal", "maitre.db-shm"), 0o600)
