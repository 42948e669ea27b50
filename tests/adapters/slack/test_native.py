"""Modals, the Home tab, signs and rates, where they are Slack's own."""

import asyncio

import pytest

from adapters.slack import listener
from adapters.slack.checkup import check
from core.messages import Button, Card, Place
from core.pictures import BarChart, Picture
from core.platform import Delivery, TryLater, Undeliverable
from tests.fakes import slack_blocks
from tests.fakes.slack_workspace import APP_TOKEN, BOT_TOKEN, CHANNEL

TOP = Place("slack", CHANNEL)
CARD = Card("Your table", buttons=(Button("form:open", "Change"), Button("cancel:A", "Cancel")))


async def test_commands_are_known_not_to_work_where_the_answer_is_in_a_thread(slack, hear):
    mention, direct = await hear(slack.mention("UANN", "help")), await hear(slack.dm("UANN", "help"))
    command = await hear(slack.command("UANN", "bookings"))
    assert [message.commands_work for message in (mention, direct, command)] == [False, True, True]


async def test_a_form_that_is_not_ready_in_time_becomes_a_plain_tap(slack, inbox, platform, hear, monkeypatch):
    monkeypatch.setattr(listener, "OPEN_WITHIN", 0.05)
    inbox.views.answering.clear()
    await platform.send(Delivery("k", TOP, CARD))
    tap = await hear(slack.tap("UANN", slack.posts[0], "Change"))
    assert (tap.press, tap.values, slack.modals) == ("form:open", None, {})


async def test_a_form_is_acknowledged_only_once_stored_and_a_second_try_is_the_same_message(
    slack, inbox, platform, start
):
    await platform.send(Delivery("k", TOP, CARD))
    await slack.acked(await slack.tap("UANN", slack.posts[0], "Change"))
    await start()
    tried = []

    async def fail_once(message):
        tried.append(message)
        if len(tried) == 1:
            raise OSError("the disk is full")

    inbox.before_storing = fail_once
    first = await slack.submit("UANN", {"Name": "Okafor"})
    await slack.until(lambda: tried)
    await slack.acked(await slack.submit("UANN", {"Name": "Okafor"}))
    assert not first.acked and tried[0] == tried[1] == inbox.messages[0]


async def test_a_home_with_too_much_for_it_says_so(slack, inbox, platform):
    inbox.views.cards = [Card(f"Party {n}", buttons=CARD.buttons) for n in range(80)]
    await slack.open_home("UANN", tab="messages")
    await slack.open_home("UBOB")
    text = slack_blocks.shown(await slack.until(lambda: slack.homes.get("UBOB")))
    assert "Party 40" in text and "more than fits" in text and "UANN" not in slack.homes


async def test_home_is_drawn_again_after_a_tap_that_gets_no_answer(slack, inbox, platform, hear, monkeypatch):
    monkeypatch.setattr(listener, "AFTER_A_TAP", 0)
    inbox.views.cards = [CARD]
    await slack.open_home("UANN")
    await slack.until(lambda: slack.homes)
    inbox.views.cards = [Card("Nothing booked")]
    tap = await hear(slack.tap_at_home("UANN", "Cancel"))
    assert (tap.press, tap.place) == ("cancel:A", Place("slack", "DUANN"))
    await slack.until(lambda: slack_blocks.shown(slack.homes["UANN"]) == "Nothing booked")


async def test_a_message_has_a_reaction_for_as_long_as_the_bot_thinks(slack, inbox, platform):
    sent = await slack.acked(await slack.mention("UANN", "something vague"))
    async with platform.thinking(inbox.messages[0]):
        await slack.until(lambda: sent.message.reactions == {"thinking_face"})
    await slack.until(lambda: not sent.message.reactions)


async def test_an_app_from_the_first_manifest_works_and_the_doctor_says_what_it_lacks(slack, inbox, start):
    slack.scopes.remove("reactions:write")
    slack.has_home = False
    platform = await start()
    await slack.acked(await slack.mention("UANN", "something vague"))
    async with platform.thinking(inbox.messages[0]):
        posted = await platform.send(Delivery("k", TOP, CARD))
    await slack.acked(await slack.tap("UANN", slack.posts[0], "Change"))
    await platform.retire(posted)
    assert slack.modals and not slack.posts[0].buttons and not slack.calls["reactions.add"]
    scope, tab = [finding for finding in await check(BOT_TOKEN, APP_TOKEN, slack.api_url) if finding.state != "ok"]
    assert (scope.state, tab.state) == ("warning", "warning")
    assert "reactions:write" in scope.what and "Home tab" in tab.what and "app_home_opened" in tab.fix


async def test_an_ephemeral_card_whose_words_a_restart_lost_is_removed_after_its_tap(slack, platform, hear, start):
    asked = await hear(slack.command("UANN", "bookings"))
    posted = await platform.send(Delivery("k", TOP, CARD, asked.user, via=asked.via))
    platform = await start()
    await platform.retire(posted)
    await hear(slack.tap("UANN", slack.posts[0], "Cancel"))
    await platform.retire(posted)
    assert slack.posts == []


async def test_edits_stay_inside_slacks_rate_and_retiring_leaves_them_room(slack, platform):
    cards = await asyncio.gather(*(platform.send(Delivery(str(n), TOP, CARD)) for n in range(52)))
    for card in cards[:35]:
        await platform.retire(card)
    with pytest.raises(Undeliverable):
        await platform.retire(cards[35])
    for card in cards[35:50]:
        await platform.send(Delivery("e", TOP, Card("Edited"), edit=card.id))
    with pytest.raises(TryLater):
        await platform.send(Delivery("e", TOP, Card("Edited"), edit=cards[50].id))
    assert slack.calls["chat.update"] == 50


async def test_a_picture_that_slack_refuses_costs_no_card_and_a_second_attempt_doubles_nothing(slack, platform):
    card = Card("Covers", picture=Picture("covers.png", "Covers", BarChart("Covers", (("Fri", 2),))))
    slack.faults["files.getUploadURLExternal"].append("file_uploads_disabled")
    await platform.send(Delivery("k", TOP, card))
    assert [bool(post.files) for post in slack.posts] == [False]
    for _ in range(2):
        await platform.send(Delivery("k", TOP, card, unsure=True))
    assert [bool(post.files) for post in slack.posts] == [False, True]
