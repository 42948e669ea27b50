from dataclasses import replace

import pytest

from adapters.slack import people
from core.messages import Card, Place
from core.platform import Delivery
from tests.fakes.slack_workspace import BOT_USER, CHANNEL

MENTION = f"<@{BOT_USER}>"


@pytest.fixture(autouse=True)
def patient_lookups(monkeypatch):
    monkeypatch.setattr(people, "_PATIENCE", 30)


@pytest.mark.parametrize(
    ("start_of_text", "where"),
    [(MENTION, {}), (MENTION, {"thread": "1.1"}), ("", {"thread": "1.1"}), ("", {"channel": "DUANN"})],
)
async def test_an_edit_is_heard_once_and_as_its_original_was(slack, inbox, platform, hear, start_of_text, where):
    sent = await slack.acked(await slack.say("UANN", f"{start_of_text} for 3", **where))
    (original,) = inbox.messages
    answer = await platform.send(Delivery("k", Place("slack", sent.message.channel, sent.message.ts), Card("When?")))
    edit = await hear(slack.edit(sent.message, f"{start_of_text} for 4 with <@UBOB>"))
    words = {"text": "for 4 with <@Bob>", "mentions": (("Bob", "slack:UBOB"),)}
    assert edit == replace(original, id=edit.id, edits=original.id, order=edit.order, **words)
    assert original.edits is None and edit.id != original.id
    assert original.order < answer.order < edit.order < (await hear(slack.dm("UANN", "later"))).order


async def test_an_edit_keeps_its_id_when_delivered_again_and_others_in_that_second_do_not(slack, inbox, start):
    await start()
    message = (await slack.acked(await slack.mention("UANN", "for 3"))).message
    sent = await slack.acked(await slack.edit(message, f"{MENTION} for 4"))
    await start()
    await slack.acked(await slack.again(sent))
    for text in ("for 5", "for 4"):
        await slack.acked(await slack.edit(message, f"{MENTION} {text}"))
    original, first, again, *further = inbox.messages
    assert first == again
    assert len({edit.id for edit in (first, *further)}) == 3
    assert {edit.edits for edit in (first, *further)} == {original.id}


async def test_an_edit_may_add_the_mention_or_take_it_out(slack, platform, hear):
    message = (await slack.acked(await slack.say("UANN", "a table"))).message
    added = await hear(slack.edit(message, f"{MENTION} a table"))
    removed = await hear(slack.edit(message, "a table for 3"))
    await platform.send(Delivery("k", added.place, Card("When?")))
    still_out = await hear(slack.edit(message, "a table for 4"))
    assert [edit.addressed for edit in (added, removed, still_out)] == [True, False, False]
    assert {edit.place for edit in (added, removed, still_out)} == {Place("slack", CHANNEL, message.ts)}


async def test_what_is_no_edit_of_a_heard_message_is_dropped(slack, inbox, platform):
    mention = (await slack.acked(await slack.mention("UANN", "see example.com"))).message
    await slack.acked(await slack.change(mention, attachments=[{"title": "A menu"}]))
    await slack.acked(await slack.edit(mention, f"{MENTION} see example.org"))
    await platform.send(Delivery("k", inbox.messages[0].place, Card("When?")))
    chatter = slack.add(CHANNEL, "UBOB", {"text": "lunch?"})
    slack.add(CHANNEL, "UANN", {"text": "gladly"}, chatter.ts)
    for sent in (
        await slack.change(mention, attachments=[{"title": "Another menu"}]),
        await slack.change(mention, reply_count=1),
        await slack.change(mention, subtype="tombstone", user="USLACKBOT", text="This message was deleted."),
        await slack.change(mention, bot_id="B0OTHER", text=f"{MENTION} from an app"),
        await slack.edit(slack.posts[0], "At what time?"),
        await slack.edit(chatter, "dinner?"),
    ):
        await slack.acked(sent)
    assert [message.text for message in inbox.messages] == ["see example.com", "see example.org"]
