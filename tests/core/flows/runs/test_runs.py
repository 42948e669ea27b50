"""What battles and plans share, shown on whichever is the shorter to stage."""

import threading
from datetime import timedelta

import pytest

from core.flows.battle import cards
from core.flows.battle.battle import Battle
from core.flows.runs.run import Run
from core.messages import Incoming, Place
from core.platform import Undeliverable
from tests.fakes.channel import TOP
from tests.fakes.cooks import MENU, answer, mark, marks, script_battle
from tests.fakes.openai_server import MODERATION, Failure, Reply
from tests.harness import ONE_TABLE

BATTLE = "/battle tomato, miso"


@pytest.fixture
def gate():
    event = threading.Event()
    yield event
    event.set()


@pytest.fixture
async def held(channel, server, gate):
    """The parent of a battle whose Accountant is still thinking."""
    script_battle(server, hold={("accountant", 1): gate})
    parent = await channel.write(BATTLE)
    await server.received("AuditAnswer")
    await channel.until(lambda: len(channel.versions(parent)) == 2)
    return parent


def turns(channel, parent):
    return [one for card in channel.under(parent) for one in marks(5) if one in card.plain()]


def stop_button(parent):
    return parent.card.buttons[0].id


async def stored(channel):
    return await channel.services.store.run(lambda tx: tx.records.all(Run) + tx.records.all(Battle))


async def test_each_turn_is_posted_as_soon_as_it_is_ready(channel, held):
    assert turns(channel, held) == [mark("alchemist", 1)]
    assert "The Accountant is" in channel.versions(held)[-1].footer


async def test_a_booking_in_the_same_thread_is_answered_while_the_model_hangs(channel, server, held):
    place = channel.thread(held)
    await channel.write("table for 2 tomorrow at 7pm", place=place)
    confirmed = await channel.write("yes", place=place)
    assert "confirmed" in confirmed.card.plain().lower()
    assert server.requests[-1].ended is None


async def test_a_restart_resumes_at_the_turn_that_was_in_hand(channel, server, held, gate):
    await channel.close()
    gate.set()
    await channel.open(ONE_TABLE)
    await channel.settle()
    assert turns(channel, held) == marks(2)
    assert server.names[:4] == ["OpeningAnswer", "AuditAnswer", "AuditAnswer", "RulingAnswer"]


async def test_a_restart_without_a_model_ends_the_run_honestly(channel, held):
    await channel.open(ONE_TABLE, openai_base_url=None)
    await channel.settle()
    assert "can't reach the model" in channel.under(held)[-1].text


@pytest.mark.parametrize("typed", [False, True])
async def test_after_a_stop_the_step_in_hand_posts_nothing(channel, server, held, gate, typed):
    how = {"text": "stop", "addressed": False} if typed else {"press": stop_button(held)}
    reply = await channel.write(place=channel.thread(held), **how)
    gate.set()
    await channel.settle()
    assert "battle is stopped" in reply.card.text
    assert turns(channel, held) == [mark("alchemist", 1)]
    assert len(server.requests) == 2
    last = channel.versions(held)[-1]
    assert (last.footer, last.buttons) == ("Stopped.", ())


async def test_nobody_but_the_starter_can_stop_it(channel, held, gate):
    refusal = await channel.write(press=stop_button(held), user="bo")
    await channel.write("stop", user="bo", place=channel.thread(held))
    await channel.write("stop", place=Place("chat", "general", "elsewhere"))
    gate.set()
    await channel.settle()
    assert (refusal.only_for, refusal.card.text) == ("chat:bo", "Only the person who started it can stop it.")
    assert turns(channel, held) == marks(2)


async def test_a_late_tap_on_stop_changes_nothing(channel, server):
    script_battle(server)
    parent = await channel.play(BATTLE)
    reply = await channel.play("", press=stop_button(parent))
    assert "already over" in reply.card.text
    assert "They have agreed" in channel.versions(parent)[-1].footer


@pytest.mark.parametrize(
    ("bad", "told"),
    [
        ("not json", "not a JSON object"),
        (Reply(None), "not a JSON object"),
        (answer("AuditAnswer", attack=" "), '"attack" was empty'),
        (answer("AuditAnswer", attack="Your table is confirmed."), "At fault: Your table is confirmed."),
    ],
)
async def test_a_bad_answer_is_repaired_by_telling_the_model_why(channel, server, bad, told):
    script_battle(server, [90])
    server.script("AuditAnswer", bad, answer("AuditAnswer"))
    parent = await channel.play(BATTLE)
    assert told in server.named("AuditAnswer")[1].user
    assert turns(channel, parent) == marks(1)


@pytest.mark.parametrize(
    ("failure", "requests", "says"),
    [
        ("not json", 2, "unusable answer twice"),
        (Reply("{", finish_reason="length"), 4, "unusable answer twice"),  # the adapter raises the cap once itself
        (Failure(401), 1, "can't reach the model"),
        (Reply(refusal="No."), 1, "The model declined this request"),
    ],
)
async def test_a_failed_step_ends_the_run_with_its_cause(channel, server, failure, requests, says):
    script_battle(server)
    server.script("AuditAnswer", failure)
    parent = await channel.play(BATTLE)
    assert says in channel.under(parent)[-1].text
    assert server.names == ["OpeningAnswer", *["AuditAnswer"] * requests]
    last = channel.versions(parent)[-1]
    assert (last.footer, last.buttons) == ("Ended early.", ())


async def test_a_model_that_never_answers_ends_the_run(channel, server, gate):
    await channel.open(ONE_TABLE, model_timeout=0.2)
    script_battle(server, hold={("alchemist", 1): gate})
    parent = await channel.play(BATTLE)
    assert "took too long" in channel.under(parent)[-1].text


async def test_a_spent_token_budget_ends_the_run(channel, server):
    await channel.open(ONE_TABLE, daily_tokens=150)
    script_battle(server)
    parent = await channel.play(BATTLE)
    assert "budget for the model is spent" in channel.under(parent)[-1].text
    assert len(server.requests) == 2


async def test_repairs_cannot_take_a_run_past_its_cap(channel, server):
    def only_when_told(request):
        return answer(request.name, consensus=10) if "was rejected" in request.user else "not json"

    server.script("*", only_when_told)
    parent = await channel.play(BATTLE)
    assert len(server.requests) == 24
    assert "last of the 24 model calls" in channel.under(parent)[-3].text


async def test_a_step_that_keeps_raising_does_not_leave_the_run_looking_alive(channel, server, monkeypatch):
    script_battle(server)
    monkeypatch.setattr(cards, "audit", lambda *_: 1 / 0)
    parent = await channel.write(BATTLE)
    await channel.until(lambda: not channel.versions(parent)[-1].buttons)
    assert "went wrong on my side" in channel.under(parent)[-1].text


@pytest.mark.parametrize("command", [BATTLE, "/plan a dinner for 4"])
async def test_what_moderation_flags_never_reaches_the_model(channel, server, command):
    server.script(MODERATION, True)
    parent = await channel.play(command)
    assert "The model declined this request" in channel.under(parent)[0].text
    assert server.requests == []


async def test_no_tokens_are_spent_where_the_parent_cannot_be_posted(channel, server):
    def refuse(delivery):
        raise Undeliverable("not in the channel")

    script_battle(server)
    channel.refuse = refuse
    await channel.worker.receive(Incoming("m", TOP, "chat:ann", BATTLE))
    await channel.settle()
    assert (await stored(channel))[0].status == "broken"
    assert server.requests == []


@pytest.mark.parametrize("command", [BATTLE, "/plan a dinner for 4"])
async def test_with_no_model_it_names_the_setting(bot, command):
    reply = await bot.say("ann", command)
    assert "OPENAI_API_KEY" in reply.text
    assert reply.flow == command.split()[0][1:]


async def test_only_a_run_that_starts_uses_up_the_days_allowance(channel, server):
    await channel.open(ONE_TABLE, daily_battles=1)
    script_battle(server, [90])
    await channel.play("/battle bleach")
    first, second = await channel.play(BATTLE), await channel.play(BATTLE)
    assert MENU in channel.under(first)[-1].plain()
    assert "had today's battle" in second.card.text


async def test_a_run_is_kept_no_longer_than_other_text(channel, server):
    script_battle(server, [90])
    await channel.play(BATTLE)
    assert len(await stored(channel)) == 2
    channel.now += channel.services.options.keep_text + timedelta(seconds=1)
    assert await stored(channel) == []


async def test_a_run_ends_when_its_starter_is_forgotten(channel, held, gate):
    await channel.services.store.run(lambda tx: tx.erase("chat:ann"))
    gate.set()
    await channel.settle()
    assert await stored(channel) == []
    assert turns(channel, held) == [mark("alchemist", 1)]
