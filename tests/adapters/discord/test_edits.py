from dataclasses import replace
from datetime import timedelta

import pytest

from core.messages import Place
from tests.fakes.discord_server import until
from tests.fakes.discord_world import BOT, FORUM, GENERAL, NO_THREADS, OTHER_BOT, PEOPLE

pytestmark = pytest.mark.usefixtures("platform")

MENTION = f"<@{BOT}>"


@pytest.fixture
def edit(server, inbox):
    """Edits a message, and gives the `Incoming` that was stored for the edit."""

    async def edit(id, text):
        before = len(inbox.heard)
        await server.edit(id, text)
        [heard] = await until(lambda: inbox.heard[before:])
        return heard

    return edit


@pytest.mark.parametrize("kind", ["mention", "thread", "dm", "no threads"])
async def test_an_edit_is_heard_as_its_original_was(server, inbox, answer, edit, kind):
    channel = {
        "mention": GENERAL,
        "thread": server.add_thread(FORUM, server.new_id(), "Dinner", PEOPLE["bob"])["id"],
        "dm": server.dm(PEOPLE["ann"])["id"],
        "no threads": NO_THREADS,
    }[kind]
    mention = "" if kind in ("thread", "dm") else MENTION
    original = await inbox.get(await server.write("ann", f"{mention} for 3", channel))
    card = await answer(original, "When?")
    heard = await edit(original.id, f"{mention} for 4")
    assert heard == replace(original, id=heard.id, edits=original.id, text="for 4", order=heard.order)
    assert original.edits is None
    assert original.order < card.order < heard.order < (await answer(heard, "For 4, then")).order


async def test_each_edit_is_stored_once_and_unfurls_and_pins_are_none(server, inbox):
    id = await server.mention("ann", "for 3")
    await server.unfurl(id)
    for text in ("for 4", "for 5", "for 4"):
        await server.edit(id, f"{MENTION} {text}")
        await server.unfurl(id)
        await server.update(id, pinned=True)
    await inbox.get(await server.mention("ann", "at last"))
    assert inbox.texts == ["for 3", "for 4", "for 5", "for 4", "at last"]


async def test_edits_of_channel_talk_and_by_bots_and_from_long_ago_go_unheard(server, inbox):
    await server.edit(await server.write("ann", "lunch?"), "dinner?")
    await server.edit(await server.mention(OTHER_BOT, "for 3"), f"{MENTION} for 4")
    last_week = (server.new_time() - timedelta(days=7)).isoformat()
    old = server.add_message(GENERAL, PEOPLE["ann"], content=f"{MENTION} for 2", edited_timestamp=last_week)
    await server.update(old["id"], pinned=True)
    await inbox.get(await server.mention("ann", "at last"))
    assert inbox.texts == ["at last"]


async def test_an_edit_may_add_the_mention_or_take_it_out(server, answer, edit, platform, start):
    id = await server.write("ann", "a table")
    added = await edit(id, f"{MENTION} a table")
    removed = await edit(id, "a table for 3")
    await answer(added, "When?")
    await platform.close()
    restarted = await start()
    await until(lambda: restarted._connection.client.guilds[0].me)
    still_out = await edit(id, "a table for 4")
    assert [heard.addressed for heard in (added, removed, still_out)] == [True, False, False]
    assert {heard.place for heard in (added, removed, still_out)} == {Place("discord", GENERAL, id)}


async def test_without_threads_only_a_follow_up_that_was_heard_can_be_edited(server, inbox, edit):
    chatter = await server.write("ann", "nice weather", NO_THREADS)
    await server.mention("ann", "a table", NO_THREADS)
    follow_up = await inbox.get(await server.write("ann", "for 3", NO_THREADS))
    await server.edit(chatter, "awful weather")
    assert (await edit(follow_up.id, "for 4")).edits == follow_up.id


async def test_talk_in_a_thread_does_not_overtake_an_edit_of_its_first_message(server, inbox, answer):
    first = await inbox.get(await server.mention("ann", "for 3"))
    await answer(first, "Shall I?")
    inbox.failures = 1
    await server.edit(first.id, f"{MENTION} for 4")
    await inbox.get(await server.write("ann", "yes", first.id))
    assert inbox.texts == ["for 3", "for 4", "yes"]
