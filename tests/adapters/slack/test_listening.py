import asyncio
import logging

import pytest

from adapters.slack import connection, people
from core.messages import COMMANDS, Button, Card, Place
from core.platform import Delivery
from tests.fakes.slack_server import OUTAGE, RATE_LIMIT
from tests.fakes.slack_workspace import BOT_USER, CHANNEL, TEAM

CONFIRM = Card("Sure?", buttons=(Button("confirm:7", "Confirm"),))


@pytest.fixture(autouse=True)
def patient_lookups(monkeypatch):
    monkeypatch.setattr(people, "_PATIENCE", 30)


async def test_a_mention_is_stored_once_with_who_wrote_it(slack, hear):
    slack.profiles["UANN"] = {"locale": "ja-JP", "tz": "Asia/Tokyo"}
    message = await hear(slack.mention("UANN", "a table, please"))
    (written,) = slack.threads[CHANNEL, ""]
    assert message.id == f"{TEAM}:{CHANNEL}:{written.ts}"
    assert message.place == Place("slack", CHANNEL, written.ts)
    assert (message.user, message.text, message.addressed) == ("slack:UANN", "a table, please", True)
    assert (message.name, message.locale, message.zone) == ("Ann", "ja-JP", "Asia/Tokyo")


async def test_twins_that_reach_different_processes_are_the_same_message(slack, inbox, start):
    await start()
    sent = await slack.acked(await slack.mention("UANN", "hello", thread="1700000000.000001"))
    for twin in sent.envelopes:
        await start()
        envelope = await slack.event(twin.payload["event"])
        await slack.until(lambda envelope=envelope: envelope.acked_at)
    assert inbox.messages == [inbox.messages[0]] * 3


async def test_a_thread_reply_is_heard_but_not_addressed(slack, hear):
    message = await hear(slack.say("UANN", "four of us", thread="1700000000.000001"))
    assert (message.place.thread, message.addressed) == ("1700000000.000001", False)


async def test_a_dm_is_one_conversation_whatever_its_threads(slack, hear):
    first = await hear(slack.dm("UANN", "hello"))
    second = await hear(slack.dm("UANN", "again", thread="1700000000.000001"))
    assert first.place == second.place == Place("slack", "DUANN")
    assert first.addressed and second.addressed


@pytest.mark.parametrize("subtype", ["thread_broadcast", "file_share"])
async def test_a_reply_counts_when_broadcast_or_sent_with_a_file(slack, hear, subtype):
    assert (await hear(slack.say("UANN", "yes", thread="1.1", subtype=subtype))).text == "yes"


async def test_what_is_not_for_the_bot_is_acknowledged_and_dropped(slack, inbox, platform):
    chatter = await slack.say("UANN", "lunch, anyone?")
    for sent in (
        chatter,
        await slack.edit(chatter.message, "dinner, anyone?"),
        await slack.mention("UOTHERBOT", "hello", bot_id="B0OTHER"),
        await slack.say(BOT_USER, "my own words", thread="1.1"),
        await slack.dm("USLACKBOT", "a reminder"),
        await slack.say("UBOB", f"<@{BOT_USER}> has joined the channel", subtype="channel_join"),
    ):
        await slack.acked(sent)
    other = await slack.event({"type": "app_home_opened", "user": "UANN"})
    await slack.until(lambda: other.acked_at)
    assert inbox.messages == []
    assert not slack.calls["users.info"]


async def test_other_people_appear_by_name(slack, hear):
    assert (await hear(slack.mention("UANN", "for me &amp; <@UBOB>"))).text == "for me & <@Bob>"


@pytest.mark.parametrize("name", COMMANDS)
async def test_a_command_arrives_at_the_top_level(slack, hear, name):
    message = await hear(slack.command("UANN", name, "salt &amp; miso"))
    assert (message.text, message.place) == (f"/{name} salt & miso", Place("slack", CHANNEL))


async def test_a_tap_keeps_its_id_when_delivered_again_and_a_second_tap_does_not(slack, inbox, start):
    place = Place("slack", CHANNEL, "1700000000.000001")
    await (await start()).send(Delivery("k", place, CONFIRM))
    tap = await slack.acked(await slack.tap("UANN", slack.posts[0], "Confirm"))
    await start()
    await slack.acked(await slack.again(tap))
    await slack.acked(await slack.tap("UANN", slack.posts[0], "Confirm"))
    first, again, second = inbox.messages
    assert (first.press, first.place, first.user) == ("confirm:7", place, "slack:UANN")
    assert first.id == again.id != second.id


async def test_a_tap_on_an_ephemeral_card_belongs_to_the_thread_though_shown_outside_it(slack, hear, platform):
    asked = await hear(slack.mention("UANN", "my bookings"))
    await platform.send(Delivery("k", asked.place, CONFIRM, only_for=asked.user, via=asked.via))
    assert slack.posts[0].thread == ""
    assert (await hear(slack.tap("UANN", slack.posts[0], "Confirm"))).place == asked.place


async def test_a_tap_on_a_top_level_card_stays_there_once_the_card_has_replies(slack, hear, platform):
    parent = await platform.send(Delivery("k1", Place("slack", CHANNEL), CONFIRM, parent=True))
    await platform.send(Delivery("k2", parent.thread, Card("a turn")))
    tap = await hear(slack.tap("UANN", slack.posts[0], "Confirm"))
    await platform.send(Delivery("k3", tap.place, Card("Not yours"), only_for=tap.user, via=tap.via))
    assert tap.place == parent.place
    assert slack.posts[-1].thread == ""


@pytest.mark.parametrize("kind", ["mention", "command", "tap"])
async def test_nothing_is_acknowledged_that_could_not_be_stored(slack, inbox, platform, caplog, kind):
    async def fail(message):
        raise OSError("disk full, while storing a secret allergy")

    inbox.before_storing = fail
    await platform.send(Delivery("k", Place("slack", CHANNEL), CONFIRM))
    if kind == "tap":
        sent = await slack.tap("UANN", slack.posts[0], "Confirm")
    else:
        sent = await (slack.mention("UANN", "hello") if kind == "mention" else slack.command("UANN", "bookings"))
    await slack.until(lambda: caplog.text.count("not acknowledged") >= len(sent.envelopes))
    await slack.acked(await slack.say("UBOB", "later talk, acknowledged on the same socket"))
    assert not any(envelope.acked_at for envelope in sent.envelopes)
    assert "allergy" not in caplog.text


async def test_a_message_that_failed_to_store_is_taken_when_slack_resends_it(slack, inbox, hear):
    failures = [OSError(), OSError(), OSError()]

    async def fail_at_first(message):
        if failures:
            raise failures.pop()

    inbox.before_storing, slack.resend_after = fail_at_first, 0.1
    assert (await hear(slack.mention("UANN", "hello"))).text == "hello"


async def test_a_slow_lookup_keeps_its_thread_in_order_and_delays_no_other(slack, inbox, hear):
    await hear(slack.dm("UBOB", "known by now"))
    slack.gates["users.info"] = gate = asyncio.Event()
    await slack.say("UANN", "first", thread="1.1")
    second = await slack.say("UBOB", "second", thread="1.1")
    await hear(slack.say("UBOB", "elsewhere", thread="2.2"))
    gate.set()
    await slack.acked(second)
    assert [message.text for message in inbox.messages[1:]] == ["elsewhere", "first", "second"]


async def test_a_lookup_that_hangs_costs_only_the_name(slack, hear, monkeypatch):
    monkeypatch.setattr(people, "_PATIENCE", 0.01)
    slack.gates["users.info"] = asyncio.Event()
    message = await hear(slack.mention("UANN", "with <@UBOB>"))
    assert (message.text, message.name) == ("with <@UBOB>", "")


@pytest.mark.parametrize("fault", [None, OUTAGE, RATE_LIMIT, "missing_scope"])
async def test_a_person_is_looked_up_once_even_if_that_fails(slack, hear, fault):
    slack.retry_after = 600
    slack.faults["users.info"].append(fault)
    await hear(slack.mention("UANN", "one"))
    await hear(slack.mention("UANN", "two"))
    assert slack.calls["users.info"] == 1


@pytest.mark.parametrize("how", ["abort", "close", "refresh"])
async def test_a_dropped_socket_is_replaced_and_nothing_is_missed(slack, inbox, start, monkeypatch, how):
    monkeypatch.setattr(connection, "_PING_INTERVAL", 0.5)
    await start()
    await slack.drop_sockets(how)
    await slack.acked(await slack.mention("UANN", "anyone there?"))
    await slack.until(lambda: slack.connections > 1 and len(slack.sockets) == 1)
    await slack.acked(await slack.mention("UANN", "good"))
    assert [message.text for message in inbox.messages] == ["anyone there?", "good"]


async def test_a_socket_address_that_fails_is_given_up_for_a_new_one(slack, hear, monkeypatch):
    monkeypatch.setattr(connection, "_ADDRESS_LIFE", 0.5)
    slack.faults["socket"].append("expired")
    await slack.drop_sockets("close")
    await slack.until(lambda: slack.connections > 1)
    assert (await hear(slack.mention("UANN", "hello"))).text == "hello"


async def test_stopping_acknowledges_what_is_being_stored_and_can_still_send(slack, inbox, platform, monkeypatch):
    monkeypatch.setattr(connection, "_LAST_ACKNOWLEDGEMENTS", 30)
    storing, stored = asyncio.Event(), asyncio.Event()

    async def slowly(message):
        storing.set()
        await stored.wait()

    inbox.before_storing = slowly
    in_hand = await slack.dm("UANN", "just in time")
    await storing.wait()
    stopping = asyncio.create_task(platform.stop_listening())
    await asyncio.sleep(0)
    too_late = await slack.dm("UBOB", "too late")
    stored.set()
    await stopping
    await slack.until(lambda: not slack.sockets)
    await platform.send(Delivery("k", inbox.messages[0].place, Card("Goodnight")))
    assert in_hand.acked and not too_late.acked
    assert [post.text for post in slack.posts] == ["Goodnight"]


async def test_even_a_debug_log_holds_no_message_and_no_token(slack, start, caplog):
    caplog.set_level(logging.DEBUG)
    platform = await start()
    await slack.acked(await slack.mention("UANN", "a peanut allergy"))
    await platform.send(Delivery("k", Place("slack", CHANNEL), Card("peanut, noted")))
    assert "connected to Slack" in caplog.text
    assert "peanut" not in caplog.text and "-loopback" not in caplog.text
