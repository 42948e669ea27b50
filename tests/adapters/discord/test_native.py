"""Modals, completions, signs and rates, where they are Discord's own."""

import pytest

from adapters import pacing
from adapters.discord import at_once
from core.messages import Button, Card, Place
from core.pictures import BarChart, Picture
from core.platform import TryLater
from tests.fakes.discord_server import until
from tests.fakes.discord_world import EPHEMERAL, GENERAL

TOP = Place("discord", GENERAL)
CARD = Card("Your table", buttons=(Button("form:open", "Change"), Button("cancel:A", "Cancel")))
CHART = Card("Covers", picture=Picture("covers.png", "Covers", BarChart("Covers", (("Fri", 2),))))
DEFERRED, COMPLETIONS, MODAL = 6, 8, 9


async def response_to(interaction):
    return await until(lambda: interaction.get("response"))


async def test_a_form_that_is_not_ready_in_time_becomes_a_plain_tap(server, inbox, send, monkeypatch):
    monkeypatch.setattr(at_once, "ANSWER_WITHIN", 0.05)
    inbox.views.answering.clear()
    await send(TOP, CARD)
    tap = await server.tap("ann", server.posts()[0], "Change")
    assert ((await inbox.get(tap)).press, tap["response"]["type"]) == ("form:open", DEFERRED)


async def test_a_form_is_acknowledged_only_once_stored_and_its_answer_waits_for_that(
    server, inbox, send, answer, caplog
):
    await send(TOP, CARD)
    tap = await server.tap("ann", server.posts()[0], "Change")
    assert (await response_to(tap))["type"] == MODAL
    inbox.failures = 1000
    first = await server.submit("ann", tap, name="Okafor")
    await until(lambda: "not acknowledged" in caplog.text)
    assert "response" not in first and not inbox.heard

    inbox.failures = 0
    server.fail("POST /interactions/*", 500)  # discord.py sends the response again a second later
    heard = await inbox.get(await server.submit("ann", tap, name="Okafor"))
    await answer(heard, "Thanks", only_for=heard.user)
    assert (heard.values, server.posts()[-1]["flags"]) == ({"name": "Okafor"}, EPHEMERAL)


async def test_completions_keep_to_discords_limits_and_are_never_stored(server, inbox, platform):
    inbox.views.found = [("too long", "x" * 101), *((f"{n} " + "long " * 30, f"seat {n}") for n in range(40))]
    response = await response_to(await server.type("host", "host", "seat "))
    assert [choice["value"] for choice in response["data"]["choices"]] == [f"seat {n}" for n in range(25)]
    assert not inbox.heard


async def test_completions_that_are_not_ready_in_time_are_none(server, inbox, platform, monkeypatch):
    monkeypatch.setattr(at_once, "ANSWER_WITHIN", 0.05)
    inbox.views.answering.clear()
    assert await response_to(await server.type("host", "host", "s")) == {"type": COMPLETIONS, "data": {"choices": []}}


async def test_the_bot_types_in_the_channel_until_it_has_made_the_thread(server, inbox, platform, answer):
    heard = await inbox.get(await server.mention("ann", "something vague"))
    for channel in (GENERAL, heard.place.thread):
        async with platform.thinking(heard):
            await until(lambda channel=channel: f"POST /channels/{channel}/typing" in server.calls)
        await answer(heard, "Pardon?")


async def test_an_old_ephemeral_card_is_retired_through_its_tap(server, inbox, platform, answer):
    command = await server.command("ann", "bookings")
    heard = await inbox.get(command)
    posted = await answer(heard, CARD, only_for=heard.user)
    command["expired"] = True
    [card] = server.posts()
    await inbox.get(await server.tap("ann", card, "Cancel"))
    await platform.retire(posted)
    assert (card["content"], card["components"]) == ("Your table", [])


async def test_edits_stay_inside_discords_rate(send, monkeypatch):
    monkeypatch.setattr(pacing, "GAP", 60)
    cards = [await send(TOP, CARD) for _ in range(6)]
    await send(TOP, "Edited", edit=cards[0].id)
    with pytest.raises(TryLater):
        await send(TOP, "Again", edit=cards[0].id)
    for card in cards[1:5]:
        await send(TOP, "Edited", edit=card.id)
    with pytest.raises(TryLater):
        await send(TOP, "Edited", edit=cards[5].id)


@pytest.mark.parametrize(("status", "arrived"), [(413, False), (403, False), (503, True)])
async def test_a_picture_that_fails_neither_costs_nor_doubles_its_card(server, send, status, arrived):
    server.fail("POST /channels/*/messages", status, after_acting=arrived)
    await send(TOP, CHART)
    assert [(post["content"], "files" in post) for post in server.posts()] == [("Covers", arrived)]


async def test_a_message_of_nothing_but_buttons_goes_with_them(server, platform, send):
    posted = await send(TOP, Card("Pick one", buttons=tuple(Button(f"b:{n}", str(n)) for n in range(30))))
    assert len(server.posts()) == 2
    await platform.retire(posted)
    assert [(post["content"], post["components"]) for post in server.posts()] == [("Pick one", [])]
