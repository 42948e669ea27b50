import asyncio

import discord
import pytest

from core.messages import Attachment, Button, Card, Place
from core.platform import Delivery, TryLater, Undeliverable
from tests.fakes.discord_world import BOT, EPHEMERAL, FORUM, GENERAL, PEOPLE, VOICE

CHANNEL = Place("discord", GENERAL)
ANN, BOB = "discord:701", "discord:702"
LONG = "".join(f"line {number}\n" for number in range(500))


@pytest.fixture
async def mention(server, inbox, platform):
    return await inbox.get(await server.mention("ann", "a table, no nuts"))


@pytest.fixture
async def command(server, inbox, platform):
    return await inbox.get(await server.command("ann", "bookings"))


def said(server, channel=None):
    return [post["content"] for post in server.posts(channel)]


def expire(server):
    for interaction in server.interactions.values():
        interaction["expired"] = True


async def test_the_first_reply_makes_the_one_thread_and_names_it_without_the_guests_words(server, mention, answer):
    await answer(mention, "When?")
    await answer(mention, "How many?")
    assert said(server, mention.id) == ["When?", "How many?"]
    assert server.channels[mention.id]["name"] == "ann · Maitre"
    assert sum(call.endswith("/threads") for call in server.calls) == 1


async def test_a_thread_that_somebody_made_a_moment_earlier_is_used(server, mention, answer):
    server.fail("POST */threads", 400, 160004, after_acting=True)
    await answer(mention, "When?")
    assert said(server, mention.id) == ["When?"]


async def test_talk_from_a_deleted_private_thread_never_surfaces_in_the_channel(server, send):
    with pytest.raises(Undeliverable):
        await send(Place("discord", GENERAL, server.new_id()), "No nuts")
    server.fail("GET /channels/*/messages/*", 403, 50001)
    with pytest.raises(Undeliverable):
        await send(Place("discord", GENERAL, server.new_id()), "No nuts")
    assert server.posts() == []


async def test_a_reply_goes_unquoted_where_the_bot_may_not_read_history(server, inbox, answer):
    heard = await inbox.get(await server.mention("ann", "a table", VOICE))
    server.fail("POST */messages", 403, 160002)
    await answer(heard, "When?")
    assert [(post["content"], "message_reference" in post) for post in server.posts()] == [("When?", False)]


async def test_a_public_answer_to_a_command_replaces_thinking_and_can_have_a_thread(server, command, answer, send):
    root = await answer(command, Card(title="Battle: " + "tomato, " * 20), parent=True)
    await send(root.thread, "Round 1")
    assert [(post["channel_id"], post["flags"]) for post in server.posts()] == [(GENERAL, 0), (root.id, 0)]
    assert server.channels[root.id]["name"].startswith("Battle: tomato")


async def test_replies_go_beside_a_parent_that_cannot_have_a_thread(server, mention, send):
    for place in (mention.place, Place("discord", VOICE), Place("discord", server.dm(PEOPLE["ann"])["id"])):
        assert (await send(place, "Battle", parent=True)).thread == place


async def test_a_command_where_the_bot_may_not_post_is_told_so(server, command, answer):
    server.fail("POST /channels/*/messages", 403, 50001)
    with pytest.raises(Undeliverable):
        await answer(command, "Battle", parent=True)
    [post] = server.posts()
    assert "not allowed to post" in post["content"] and post["flags"] == EPHEMERAL


async def test_a_lone_answer_where_the_bot_may_not_post_is_shown_to_the_asker(server, command, answer):
    server.fail("POST /channels/*/messages", 403, 50001)
    await answer(command, "Give me ingredients")
    assert [(post["content"], post["flags"]) for post in server.posts()] == [("Give me ingredients", EPHEMERAL)]


async def test_another_process_answers_a_command_privately(server, command, platform, start):
    await platform.close()
    card = Card("Yours", buttons=(Button("cancel:1", "Cancel"),), attachment=Attachment("a.ics", "さくら"))
    await (await start()).send(Delivery("k", command.place, card, only_for=ANN, via=command.via))
    [post] = server.posts()
    assert (post["content"], post["flags"], post["files"]) == ("Yours", EPHEMERAL, {"a.ics": "さくら"})
    assert post["components"][0]["components"][0]["custom_id"] == "cancel:1"


async def test_a_public_answer_leaves_a_private_one_standing(server, command, answer):
    await answer(command, "Yours", only_for=ANN)
    await answer(command, "Everyone's")
    assert said(server) == ["Yours", "Everyone's"]


async def test_an_expired_interaction_falls_back_to_the_channel_or_a_dm(server, command, answer):
    expire(server)
    await answer(command, "Everyone's")
    await answer(command, "Yours", only_for=ANN)
    assert said(server, GENERAL)[-1] == "Everyone's"
    assert said(server, server.dm(PEOPLE["ann"])["id"]) == ["Yours"]


async def test_one_persons_interaction_never_carries_anothers_private_reply(server, command, answer):
    await answer(command, "Bob's", only_for=BOB)
    assert said(server) == said(server, server.dm(PEOPLE["bob"])["id"]) == ["Bob's"]


async def test_a_private_answer_to_a_mention_goes_by_dm_and_marks_the_message(server, mention, answer):
    await answer(mention, "Yours", only_for=ANN)
    assert said(server) == said(server, server.dm(PEOPLE["ann"])["id"]) == ["Yours"]
    assert server.messages[mention.id]["reacted"] == "📬"


async def test_a_private_answer_to_a_command_in_a_dm_stays_there_and_lasts(server, inbox, answer):
    dm = server.dm(PEOPLE["ann"])["id"]
    await answer(await inbox.get(await server.command("ann", "bookings", channel=dm)), "Yours", only_for=ANN)
    assert [(post["channel_id"], post["content"], post["flags"]) for post in server.posts()] == [(dm, "Yours", 0)]


@pytest.mark.parametrize(
    ("secret", "apology"), [("No nuts at さくら, as you asked", "can't send"), ("ご予約です", "DMを")]
)
async def test_closed_dms_are_explained_in_place_without_the_content(server, mention, answer, send, secret, apology):
    server.closed_dms.add("ann")
    posted = await answer(mention, secret, only_for=ANN)
    with pytest.raises(Undeliverable):
        await send(posted.place, secret, edit=posted.id)
    [content] = said(server, mention.id)
    assert content.startswith("<@701> ") and apology in content and secret not in content


async def test_news_outside_any_conversation_goes_by_dm_or_nowhere(server, send):
    server.closed_dms.add("bob")
    await send(Place.direct(ANN), "News", only_for=ANN)
    with pytest.raises(Undeliverable, match="50007"):
        await send(Place.direct(BOB), "News", only_for=BOB)
    assert said(server) == said(server, server.dm(PEOPLE["ann"])["id"]) == ["News"]


async def test_the_ping_is_the_only_mention_allowed(server, send):
    await send(CHANNEL, "<@702> @everyone", ping=ANN)
    [post] = server.posts()
    assert post["content"].startswith(r"<@701> \<@702>")
    assert post["allowed_mentions"] == {"parse": [], "users": [701]}


async def test_a_long_reply_that_broke_off_is_finished_without_doubling_a_part(server, send):
    server.fail("POST */messages", 503, after_acting=True)
    with pytest.raises(discord.DiscordServerError):
        await send(CHANNEL, LONG, key="k" * 20)
    await send(CHANNEL, LONG, key="k" * 20, unsure=True)
    assert len(said(server)) > 1
    assert "\n".join(said(server)) == LONG.strip()


async def test_a_private_answer_whose_fate_is_unknown_is_read_back_before_it_is_repeated(server, command, answer):
    card = Card("Yours", title="Bookings")
    first = await answer(command, card, only_for=ANN)
    assert await answer(command, card, only_for=ANN, unsure=True) == first
    await answer(command, "Another", only_for=ANN, unsure=True)
    assert len(server.posts()) == 2


async def test_an_edit_reopens_an_archived_thread_and_clears_what_is_gone(server, mention, answer, send):
    posted = await answer(mention, Card(title="Round 1", buttons=(Button("stop:1", "Stop"),)))
    server.channels[mention.id]["thread_metadata"]["archived"] = True
    await send(posted.place, "Over", edit=posted.id)
    assert [(post["content"], post["embeds"], post["components"]) for post in server.posts()] == [("Over", [], [])]


async def test_an_edit_may_need_fewer_messages_or_more(server, send):
    posted = await send(CHANNEL, LONG)
    await send(CHANNEL, "Short", edit=posted.id)
    assert said(server) == ["Short"]
    await send(CHANNEL, LONG, edit=posted.id)
    assert "\n".join(said(server)) == LONG.strip()


async def test_an_ephemeral_message_can_be_edited_until_it_expires(server, command, answer, send):
    posted = await answer(command, "Yours", only_for=ANN)
    await send(posted.place, "Changed", only_for=ANN, edit=posted.id)
    expire(server)
    with pytest.raises(Undeliverable):
        await send(posted.place, "Again", only_for=ANN, edit=posted.id)
    assert [(post["content"], post["flags"]) for post in server.posts()] == [("Changed", EPHEMERAL)]


async def test_a_locked_thread_a_deleted_channel_and_a_misspelt_id_are_final(server, mention, answer, send):
    await answer(mention, "When?")
    server.channels[mention.id]["thread_metadata"]["locked"] = True
    for place, cause in [(mention.place, "160005"), (Place("discord", "404"), "10003"), (Place("discord", "#a"), "#a")]:
        with pytest.raises(Undeliverable, match=cause):
            await send(place, "Hello")


async def test_a_short_rate_limit_is_waited_out_and_a_long_one_goes_back_to_the_outbox(server, send):
    server.fail("POST */messages", 429, 0.01)
    await send(CHANNEL, "Hello")
    server.fail("POST */messages", 429, 120)
    with pytest.raises(TryLater) as refusal:
        await send(CHANNEL, "Again")
    assert (said(server), refusal.value.seconds) == (["Hello"], 120)


async def test_two_private_answers_at_once_replace_thinking_once_and_both_stay(server, command, answer):
    await asyncio.gather(answer(command, "One", only_for=ANN), answer(command, "Two", only_for=ANN))
    assert sorted((post["content"], post["flags"]) for post in server.posts()) == [
        ("One", EPHEMERAL),
        ("Two", EPHEMERAL),
    ]
    assert sum(call.startswith("PATCH") and call.endswith("@original") for call in server.calls) == 1


async def test_the_first_message_of_a_forum_post_is_marked_inside_the_post(server, inbox, answer):
    post = server.add_thread(FORUM, server.new_id(), "Dinner", owner=PEOPLE["ann"])["id"]
    await server.write("ann", f"<@{BOT}> my bookings", post, id=post)
    await answer(await inbox.get(post), "Yours", only_for=ANN)
    assert server.messages[post]["reacted"] == "📬"


async def test_an_edit_of_the_words_keeps_the_calendar_file(server, send):
    posted = await send(CHANNEL, Card("Confirmed", attachment=Attachment("a.ics", "BEGIN")))
    await send(CHANNEL, "Confirmed. See you soon!", edit=posted.id)
    assert [post["files"] for post in server.posts()] == [{"a.ics": "BEGIN"}]
