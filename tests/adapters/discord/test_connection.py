import asyncio
from urllib.parse import parse_qs, urlsplit

import discord
import pytest

from adapters.discord import pace
from adapters.discord.checkup import check
from adapters.discord.invite import invite_link
from core.errors import SetupError
from core.messages import Place
from core.platform import TryLater
from tests.fakes.discord_rest import TOKEN
from tests.fakes.discord_server import until
from tests.fakes.discord_world import BOT, GENERAL, PEOPLE


@pytest.fixture
async def thread(server, inbox, answer):
    """One with an open draft."""
    first = await inbox.get(await server.mention("ann", "a table"))
    await answer(first, "When?")
    inbox.threads.append((first.place, first.id))
    return first.id


async def test_a_refused_token_names_the_cause_and_the_mend(server, start):
    server.token = "another"
    with pytest.raises(SetupError, match=r"refused DISCORD_BOT_TOKEN.*Reset Token") as error:
        await start()
    assert TOKEN not in str(error.value)


async def test_a_gateway_that_cannot_be_reached_is_explained(server, start):
    server.gateway_url += "/elsewhere"
    with pytest.raises(SetupError, match=r"Could not connect to Discord \(WSServerHandshakeError.*GATEWAY_URL"):
        await start()


async def test_it_starts_even_if_commands_cannot_be_registered(server, inbox, start, caplog):
    server.fail("PUT */commands", 403, 50001)
    await start()
    assert (await inbox.get(await server.mention("ann", "a table"))).text == "a table"
    assert "Could not register the slash commands" in caplog.text


async def test_without_the_content_intent_it_hears_mentions_and_says_why(server, inbox, start, caplog):
    server.content_intent = False
    thread = server.add_thread(GENERAL, server.new_id(), "Dinner")["id"]
    await start()
    await server.write("ann", "arrives blank", thread)
    await inbox.get(await server.mention("ann", "at 7", thread))
    assert inbox.texts == ["at 7"]
    assert [intents.message_content for intents in server.identifies] == [False]
    assert "switch on Message Content Intent" in caplog.text


async def test_it_carries_on_when_the_intent_is_withdrawn(server, inbox, platform):
    server.content_intent = False
    await server.close_socket(4014)
    await until(lambda: len(server.identifies) == 2 and server.connected)
    assert (await inbox.get(await server.mention("ann", "a table"))).text == "a table"


async def test_replies_wait_when_the_token_is_reset_while_it_runs(server, send, caplog):
    server.token = "another"
    await server.close_socket(4004)
    await until(lambda: "Reset Token" in caplog.text)
    with pytest.raises(TryLater):
        await send(Place("discord", GENERAL), "Hello")
    assert len(server.identifies) == 1


async def test_a_resumed_session_needs_no_catching_up(server, inbox, thread):
    await server.drop(resumable=True)
    await inbox.get(await server.write("ann", "at 7", thread))
    assert (server.resumes, len(server.identifies)) == (1, 1)
    assert f"GET /channels/{thread}/messages" not in server.calls


async def test_after_a_lost_session_missed_messages_come_before_live_ones(server, inbox, thread):
    server.fail("GET /channels/*/messages", 503, times=2)
    await server.drop(resumable=False)
    missed = [f"missed {number}" for number in range(120)]  # more than one page of history
    for text in missed:
        await server.write("ann", text, thread)
    await until(lambda: server.connected)
    await inbox.get(await server.write("ann", "live", thread))
    assert inbox.texts == ["a table", *missed, "live"]


async def test_a_start_catches_up_dms_and_archived_threads_and_passes_over_deleted_ones(
    server, inbox, thread, platform, start
):
    dm = server.dm(PEOPLE["bob"])["id"]
    heard = await inbox.get(await server.write("bob", "hello", dm))
    inbox.threads = [(Place("discord", GENERAL, "404"), "404"), *inbox.threads, (heard.place, heard.id)]
    await platform.close()
    missed = [await server.write("ann", "at 7", thread), await server.write("bob", "for 2", dm)]
    server.channels[thread]["thread_metadata"]["archived"] = True
    await start()
    assert [(await inbox.get(id)).place for id in missed] == [Place("discord", GENERAL, thread), heard.place]


async def test_a_draft_that_a_tap_opened_is_caught_up_from_the_tap(server, inbox, thread, platform, start):
    tap = server.new_id()  # which is no message's id
    inbox.threads = [(Place("discord", GENERAL, thread), tap)]
    await platform.close()
    missed = await server.write("ann", "at 8", thread)
    await start()
    assert (await inbox.get(missed)).text == "at 8"


async def test_a_bot_that_has_used_up_its_identifies_waits_before_the_next(server, start, caplog):
    server.identifies_left = 5
    starting = asyncio.create_task(start())
    await until(lambda: "very often today" in caplog.text)
    starting.cancel()
    assert server.identifies == []


def test_a_crash_loop_never_runs_out_of_identifies():
    remaining, left_of_the_day = 1000, 86_400.0
    while (left_of_the_day := left_of_the_day - 1 - pace.delay(1000, remaining, left_of_the_day)) > 0:
        remaining -= 1
    assert 0 < remaining < 100


async def test_the_checkup_passes_a_sound_bot_without_opening_the_gateway(server):
    findings = await check(TOKEN, server.api_url, server.gateway_url)
    assert [finding.state for finding in findings] == ["ok"] * 3
    assert invite_link(BOT) in findings[-1].what
    assert server.identifies == []


async def test_the_checkup_gives_the_mend_for_a_missing_intent_and_invitation(server):
    server.content_intent = server.in_guild = False
    _, intent, invitation = await check(TOKEN, server.api_url, server.gateway_url)
    assert (intent.state, invitation.state) == ("warning", "warning")
    assert "Message Content Intent" in intent.fix and invite_link(BOT) in invitation.fix


async def test_the_checkup_tells_a_refused_token_from_a_wrong_address(server):
    [refused] = await check("another", server.api_url, server.gateway_url)
    [astray] = await check(TOKEN, server.api_url + "/elsewhere", server.gateway_url)
    assert (refused.state, astray.state) == ("failed", "failed")
    assert "Reset Token" in refused.fix and "DISCORD_API_URL" in astray.fix


def test_the_invitation_asks_for_threads_and_commands_but_no_power_over_people():
    query = parse_qs(urlsplit(invite_link("42")).query)
    allowed = discord.Permissions(int(query["permissions"][0]))
    assert (query["client_id"], query["scope"]) == (["42"], ["bot applications.commands"])
    assert allowed.create_public_threads and allowed.send_messages_in_threads and allowed.read_message_history
    assert not allowed.mention_everyone and not (allowed & discord.Permissions.elevated()).value
