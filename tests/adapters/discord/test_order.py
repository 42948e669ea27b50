import discord
import pytest

from core.messages import Button, Card, Place
from tests.fakes.discord_world import BOT, FORUM, GENERAL, PEOPLE

pytestmark = pytest.mark.usefixtures("platform")

ASK = Card("Shall I?", buttons=(Button("confirm:7:a", "Confirm"),))
LONG = "a line\n" * 700


async def test_order_rises_through_messages_cards_taps_and_commands(server, inbox, answer, send):
    asked = await inbox.get(await server.mention("ann", "a table"))
    card = await answer(asked, ASK)
    tap = await inbox.get(await server.tap("ann", server.posts()[0], "Confirm"))
    private = await answer(tap, "Yours", only_for=tap.user)
    command = await inbox.get(await server.command("ann", "bookings"))
    listing = await answer(command, "None yet", only_for=command.user)
    direct = await send(asked.place, "A reminder", only_for=asked.user)
    assert int(asked.id) == asked.order < card.order < tap.order < private.order
    assert private.order < command.order < listing.order < direct.order
    assert (await send(card.place, "Over", edit=card.id)).order == card.order


async def test_a_split_card_has_its_first_parts_order_even_when_resent(server, send):
    server.fail("POST */messages", 503, after_acting=True)
    with pytest.raises(discord.DiscordServerError):
        await send(Place("discord", GENERAL), LONG, key="k")
    posted = await send(Place("discord", GENERAL), LONG, key="k", unsure=True)
    assert len(server.posts()) > 1 and posted.order == int(server.posts()[0]["id"])


async def test_a_split_private_answer_that_is_read_back_keeps_its_order(server, inbox, answer):
    command = await inbox.get(await server.command("ann", "bookings"))
    first = await answer(command, LONG, only_for=command.user)
    again = await answer(command, LONG, only_for=command.user, unsure=True)
    assert first.order == again.order == int(server.posts()[0]["id"])


async def test_a_message_that_is_caught_up_keeps_its_id_and_order_though_edited(server, inbox, answer, platform, start):
    first = await inbox.get(await server.mention("ann", "a table"))
    await answer(first, "When?")
    inbox.threads = [(first.place, first.id)]
    await platform.close()
    missed = await server.write("ann", "at 7", first.id)
    await server.edit(missed, "at 8")
    await start()
    heard = await inbox.get(missed)
    assert (heard.order, heard.edits, heard.text) == (int(missed), None, "at 8")


@pytest.mark.parametrize(("owner", "starter"), [(PEOPLE["bob"], "discord:702"), (BOT, "")])
async def test_a_threads_starter_is_named_unless_it_is_the_bot(server, inbox, owner, starter):
    thread = server.add_thread(FORUM, server.new_id(), "Dinner", owner)["id"]
    for sent in (await server.write("ann", "me too", thread), await server.command("ann", "plan", channel=thread)):
        assert (await inbox.get(sent)).thread_starter == starter
