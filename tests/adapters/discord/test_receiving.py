import pytest

from adapters.discord import listener
from core.messages import COMMANDS, Button, Card, Place
from tests.fakes.discord_server import until
from tests.fakes.discord_world import (
    BOT,
    BOT_ROLE,
    EPHEMERAL,
    FORUM,
    GENERAL,
    GUILD,
    LOADING,
    NO_THREADS,
    OTHER_BOT,
    PEOPLE,
    VOICE,
    user,
)

pytestmark = pytest.mark.usefixtures("platform")

ASK = Card("Shall I?", buttons=(Button("confirm:7:a", "Confirm"),))


@pytest.mark.parametrize("mention", [f"<@{BOT}>", f"<@!{BOT}>", f"<@&{BOT_ROLE}>"])
async def test_a_mention_of_the_bot_or_its_role_opens_a_conversation_under_the_message(server, inbox, mention):
    id = await server.write("ann", f"{mention} with <@{PEOPLE['bob']}> from <#{GENERAL}> <:yum:123>")
    heard = await inbox.get(id)
    assert (heard.place, heard.addressed) == (Place("discord", GENERAL, id), True)
    assert (heard.user, heard.name, heard.text) == ("discord:701", "ann", "with <@bob> from #general :yum:")


async def test_channel_talk_everyone_bots_and_system_messages_go_unheard(server, inbox):
    await server.write("ann", "lunch, anyone?")
    await server.write("ann", "@everyone table for 4")
    await server.mention(OTHER_BOT, "table for 4")
    await server.write("ann", f"<@{BOT}>", type=18)
    await inbox.get(await server.mention("ann", "at last"))
    assert inbox.texts == ["at last"]


async def test_thread_talk_joins_the_conversation_unless_it_replies_to_somebody_else(server, inbox, answer):
    first = await inbox.get(await server.mention("ann", "a table"))
    await answer(first, "When?")
    question = await server.write("bob", "may I come?", first.id)
    await server.write("ann", "yes", first.id, reply_to=question)
    heard = await inbox.get(await server.write("ann", "at 7", first.id))
    assert (heard.place, heard.addressed) == (first.place, False)
    assert inbox.texts == ["a table", "may I come?", "at 7"]


async def test_a_dm_is_one_conversation(server, inbox):
    dm = server.dm(PEOPLE["ann"])["id"]
    heard = [await inbox.get(await server.write("ann", text, dm)) for text in ("a table", "for 4")]
    assert {(message.place, message.addressed) for message in heard} == {(Place("discord", dm), True)}


async def test_a_forum_post_that_is_not_in_the_cache_is_looked_up_and_answered_in_place(server, inbox, answer):
    post = server.add_thread(FORUM, server.new_id(), "Dinner")["id"]
    heard = await inbox.get(await server.mention("ann", "a table", post))
    await answer(heard, "When?")
    assert heard.place == Place("discord", FORUM, post)
    assert [message["content"] for message in server.posts(post)] == ["When?"]


@pytest.mark.parametrize("channel", [VOICE, NO_THREADS])
async def test_where_there_can_be_no_thread_every_kind_of_follow_up_stays_in_the_conversation(
    server, inbox, answer, channel
):
    first = await inbox.get(await server.mention("ann", "a table", channel))
    await answer(first, ASK)
    [card] = server.posts(channel)
    await server.write("bob", "nice weather", channel)
    follow_ups = [
        await server.write("ann", "for 4", channel),
        await server.mention("ann", "at 7", channel),
        await server.write("bob", "me too", channel, reply_to=card["id"]),
        await server.tap("ann", card, "Confirm"),
    ]
    assert {(await inbox.get(sent)).place for sent in follow_ups} == {first.place}
    assert card["message_reference"]["message_id"] == first.id
    assert "nice weather" not in inbox.texts


async def test_when_discord_refuses_the_thread_replies_and_taps_find_the_conversation(server, inbox, answer):
    server.fail("POST */threads", 400, 160006)
    first = await inbox.get(await server.mention("ann", "a table"))
    await answer(first, ASK)
    [card] = server.posts(GENERAL)
    reply = await server.write("ann", "at 7", reply_to=card["id"], mentions=[user(BOT)])
    tap = await server.tap("ann", card, "Confirm")
    assert [(await inbox.get(sent)).place for sent in (reply, tap)] == [first.place] * 2


async def test_messages_and_taps_keep_their_order_while_storing_fails(server, inbox, answer):
    first = await inbox.get(await server.mention("ann", "a table"))
    await answer(first, ASK)
    inbox.failures = 2
    await server.write("ann", "one", first.id)
    await server.tap("ann", server.posts()[0], "Confirm")
    await inbox.get(await server.write("ann", "two", first.id))
    assert [message.press or message.text for message in inbox.heard] == ["a table", "one", "confirm:7:a", "two"]


async def test_what_cannot_be_stored_in_the_end_gets_an_apology_in_the_writers_language(server, inbox, monkeypatch):
    monkeypatch.setattr(listener, "STORE_FOR", 0)
    inbox.failures = 2
    await server.mention("ann", "明日の予約をお願いします")
    await server.command("bob", "bookings")
    await until(lambda: sum(bool(post["content"]) for post in server.posts()) == 2)
    assert {(post["content"][:5], post["flags"]) for post in server.posts()} == {
        ("申し訳あり", 0),
        ("Sorry", EPHEMERAL),
    }


async def test_a_command_is_deferred_privately_and_then_stored(server, inbox):
    command = await server.command("ann", "battle", "tomato, miso", locale="ja")
    heard = await inbox.get(command)
    assert (heard.text, heard.place, heard.locale) == ("/battle tomato, miso", Place("discord", GENERAL), "ja")
    assert command["@original"]["flags"] == EPHEMERAL | LOADING


async def test_a_command_is_deferred_even_while_the_database_is_down(server, inbox):
    inbox.failures = 1000
    command = await server.command("ann", "bookings")
    await until(lambda: "response" in command)
    assert inbox.heard == []


async def test_a_command_that_was_deferred_too_late_is_still_answered(server, inbox, answer):
    server.fail("POST /interactions/*", 404, 10062)
    heard = await inbox.get(await server.command("ann", "bookings"))
    await answer(heard, "None yet", only_for=heard.user)
    assert [post["channel_id"] for post in server.posts()] == [server.dm(PEOPLE["ann"])["id"]]


async def test_thinking_gives_way_to_an_explanation_and_the_answer_follows(server, inbox, answer, monkeypatch):
    monkeypatch.setattr(listener, "THINK_FOR", 0)
    heard = await inbox.get(await server.command("ann", "bookings"))
    await until(lambda: "longer than usual" in server.posts()[0]["content"])
    await answer(heard, "None yet", only_for=heard.user)
    assert [post["flags"] for post in server.posts()] == [EPHEMERAL, EPHEMERAL]


async def test_commands_are_registered_in_both_languages_within_discords_limits(server):
    assert [command["name"] for command in server.commands] == list(COMMANDS)
    options = [option for command in server.commands for option in command["options"]]
    for entry in [*server.commands, *options]:
        assert 0 < len(entry["description"]) <= 100
        assert 0 < len(entry["description_localizations"]["ja"]) <= 100
    for name in [name for option in options for name in (option["name"], option["name_localizations"]["ja"])]:
        assert name.isalpha() and name == name.lower() and len(name) <= 32


async def test_after_it_stops_listening_it_still_sends(server, inbox, platform, answer):
    first = await inbox.get(await server.mention("ann", "a table"))
    await platform.stop_listening()
    await server.mention("ann", "too late")
    await answer(first, "When?")
    assert (inbox.texts, len(server.posts())) == (["a table"], 1)


async def test_commands_are_for_server_installs_and_keep_pasted_words(server):
    assert [command["integration_types"] for command in server.commands] == [[0]] * len(COMMANDS)
    required = {command["name"]: [option["required"] for option in command["options"]] for command in server.commands}
    assert required == {"battle": [True], "plan": [True], "bookings": [], "host": [True]}


async def test_a_role_mention_whose_text_is_withheld_is_heard_and_explained(server, inbox):
    await server.write("bob", "", mention_roles=[GUILD])
    heard = await inbox.get(await server.write("ann", "", mention_roles=[BOT_ROLE]))
    assert inbox.heard == [heard] and heard.addressed
    [post] = await until(server.posts)
    assert "send it again" in post["content"]
