"""Edits and retirements that a platform will not take at once."""

from datetime import timedelta

import pytest

from core import outbox
from core.messages import Button, Card, Reply
from core.platform import TryLater
from tests.fakes.channel import TOP, Channel
from tests.fakes.openai_server import OpenAIServer
from tests.harness import ONE_TABLE

POLL = Card("No votes", buttons=(Button("vote:1", "Friday"),))


@pytest.fixture
async def channel(tmp_path):
    with OpenAIServer() as server:
        channel = Channel(tmp_path, server)
        await channel.open(ONE_TABLE)
        yield channel
        await channel.close()


async def post(channel, *replies):
    return await channel.services.store.run(lambda tx: [outbox.post(tx, reply) for reply in replies])


def votes(*counts):
    return [Reply(TOP, Card(f"{count} votes", buttons=POLL.buttons), replaces="poll") for count in counts]


def hold_edits(channel, error):
    def refuse(delivery):
        if delivery.edit:
            raise error

    channel.refuse = refuse


@pytest.mark.parametrize("error", [TryLater(0.01), OSError("no answer")])
async def test_edits_that_must_wait_hold_up_no_reply_and_only_the_newest_is_sent_even_after_a_restart(channel, error):
    hold_edits(channel, error)
    await post(channel, Reply(TOP, POLL, ref="poll"), *votes(*range(1, 51)), Reply(TOP, Card("Hello")))
    await channel.until(lambda: len(channel.sent) == 2)
    channel.refuse = lambda delivery: None
    await channel.open(ONE_TABLE)
    await channel.settle()
    assert [delivery.card.text for delivery in channel.sent] == ["No votes", "Hello", "50 votes"]


async def test_retiring_a_card_does_not_lose_an_edit_that_is_waiting(channel):
    hold_edits(channel, TryLater(0.01))
    key, _ = await post(channel, Reply(TOP, POLL, ref="poll"), *votes(1))
    await channel.services.store.run(lambda tx: outbox.retire(tx, key))
    await post(channel, Reply(TOP, Card("Hello")))
    await channel.until(lambda: len(channel.sent) == 2)
    channel.refuse = lambda delivery: None
    await channel.settle()
    assert (channel.sent[-1].card, channel.retired) == (Card("1 votes"), [key])


async def test_a_card_is_retired_once_even_before_it_is_sent_and_one_without_buttons_never(channel):
    def work(tx):
        keys = [outbox.post(tx, Reply(TOP, card)) for card in (POLL, Card("Hello"))]
        for key in (*keys, *keys, ""):
            outbox.retire(tx, key)
        return keys

    keys = await channel.services.store.run(work)
    await channel.settle()
    assert channel.retired == keys[:1]


async def test_a_card_can_be_edited_months_later(channel):
    await post(channel, Reply(TOP, POLL, ref="poll"))
    await channel.settle()
    channel.now += timedelta(days=200)
    await post(channel, *votes(1))
    await channel.settle()
    assert [card.text for card in channel.versions(channel.sent[0])] == ["No votes", "1 votes"]
