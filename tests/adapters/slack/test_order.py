from dataclasses import replace

import pytest

from adapters.slack.api import Failed
from adapters.slack.order import order_of
from core.messages import Button, Card, Place
from core.platform import Delivery, TryLater
from tests.fakes.slack_server import LOST_ANSWER, RATE_LIMIT
from tests.fakes.slack_workspace import CHANNEL

CONFIRM = Card("Sure?", buttons=(Button("confirm:7", "Confirm"),))
LONG = Card("a line of a very long speech\n" * 300)


@pytest.mark.parametrize(
    ("ts", "order"),
    [("1800000000.000001", 1800000000000001), ("9999999999.999999", 9999999999999999), ("1.5", 1500000), ("", None)],
)
def test_a_timestamp_becomes_exact_microseconds(ts, order):
    assert order_of(ts) == order


async def test_order_rises_through_messages_cards_and_taps(slack, platform, hear):
    asked = await hear(slack.mention("UANN", "a table"))
    card = await platform.send(Delivery("k1", asked.place, CONFIRM))
    reply = await hear(slack.say("UANN", "my bookings", thread=asked.place.thread))
    private = await platform.send(Delivery("k2", reply.place, CONFIRM, only_for=reply.user, via=reply.via))
    tap = await hear(slack.tap("UANN", slack.posts[1], "Confirm"))
    direct = await platform.send(Delivery("k3", asked.place, CONFIRM, only_for=asked.user))
    assert asked.order < card.order < reply.order < private.order < tap.order < direct.order
    assert (await platform.send(Delivery("k4", card.place, Card("Over"), edit=card.id))).order == card.order


@pytest.mark.parametrize(
    ("method", "fault", "private"), [("chat.postMessage", LOST_ANSWER, False), ("chat.postEphemeral", RATE_LIMIT, True)]
)
async def test_a_split_card_has_its_first_parts_order_even_when_resent(slack, platform, hear, method, fault, private):
    asked = await hear(slack.mention("UANN", "a table"))
    delivery = Delivery("k", asked.place, LONG, only_for=asked.user if private else None, via=asked.via)
    slack.faults[method] += [None, fault]
    with pytest.raises((Failed, TryLater)):
        await platform.send(delivery)
    posted = await platform.send(replace(delivery, unsure=True))
    assert len(slack.posts) > 2 and posted.order == int(slack.posts[0].ts.replace(".", ""))


async def test_a_command_and_an_answer_by_response_url_have_no_order(slack, platform, hear):
    slack.channels[CHANNEL] = "outside"
    command = await hear(slack.command("UANN", "bookings"))
    posted = await platform.send(Delivery("k", command.place, CONFIRM, only_for=command.user, via=command.via))
    assert command.order is posted.order is None


async def test_a_threads_starter_is_named_unless_it_is_the_bot(slack, platform, hear):
    bobs = await hear(slack.mention("UBOB", "a table"))
    await platform.send(Delivery("k1", bobs.place, CONFIRM))
    bots = await platform.send(Delivery("k2", Place("slack", CHANNEL), Card("A battle"), parent=True))
    assert (await hear(slack.say("UANN", "me too", thread=bobs.place.thread))).thread_starter == "slack:UBOB"
    assert (await hear(slack.tap("UANN", slack.posts[0], "Confirm"))).thread_starter == "slack:UBOB"
    assert (await hear(slack.say("UANN", "more miso", thread=bots.id))).thread_starter == ""
