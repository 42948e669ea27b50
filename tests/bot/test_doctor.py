import asyncio
import sqlite3
from contextlib import closing

import discord as discord_sdk
import pytest

from adapters.discord.reach import reach
from adapters.venue_file import sample_text
from tests.bot.books import booking, store
from tests.fakes.discord_server import DiscordServer
from tests.fakes.discord_world import FORUM, GENERAL, GUILD, PEOPLE
from tests.fakes.openai_server import MODERATION, TOOLS, Calls, Failure, OpenAIServer
from tests.fakes.readings import said
from tests.fakes.slack_server import SlackServer
from tests.fakes.slack_workspace import APP_TOKEN, BOT_TOKEN, CHANNEL

OURS = sample_text().replace("terminal:host", "slack:U024BE7LH")


@pytest.fixture
async def world(folder):
    """The stand-in services, and a venue file and .env that suit them."""
    async with SlackServer.running() as slack, DiscordServer().running() as discord, OpenAIServer() as model:
        model.script("Ready", {"state": "ready"})
        model.script("Route", said())
        settings = model.env | {
            "SLACK_BOT_TOKEN": BOT_TOKEN,
            "SLACK_APP_TOKEN": APP_TOKEN,
            "SLACK_API_URL": slack.api_url,
            "DISCORD_BOT_TOKEN": discord.token,
            "DISCORD_API_URL": discord.api_url,
            "DISCORD_GATEWAY_URL": discord.gateway_url,
        }
        (folder / ".env").write_text("".join(f"{name}={value}\n" for name, value in settings.items()))
        (folder / "venues.toml").write_text(OURS, "utf-8")
        yield slack, discord, model


def marked(state, ended):
    return "\n".join(line for line in ended.out.splitlines() if line.startswith(state))


async def test_a_sound_set_up_is_ready_and_nothing_is_created(maitre, world, folder):
    ended = await asyncio.to_thread(maitre, "doctor")
    assert ended.code == 0
    assert ended.out.endswith("\nReady for `maitre run`.\n")
    for part in ("Sakura: 6 tables, 22 seats", "no book in", "Slack", "Discord", "The model"):
        assert part in marked("ok", ended)
    assert not (folder / "maitre.db").exists()


async def test_one_fault_does_not_hide_the_others(maitre, world, folder):
    slack, discord, model = world
    (folder / "venues.toml").write_text(OURS.replace("seats = 6", "seets = 6"), "utf-8")
    (folder / "maitre.db").write_text("a shopping list\n" * 20)
    slack.scopes.remove("chat:write")
    discord.content_intent = False
    model.script("Ready", Failure(401, message="Incorrect API key provided: sk-test"))
    ended = await asyncio.to_thread(maitre, "doctor")
    assert ended.code == 1
    for part in ('Did you mean "seats"', "not a database", "chat:write", "The model"):
        assert part in marked("failed", ended)
    assert "intent is off" in marked("warning", ended)
    assert "reinstall the app" in ended.out
    assert "sk-test" not in ended.out + ended.err
    assert ended.out.endswith("4 to fix before `maitre run`, with 1 warning.\n")


def test_a_fresh_folder_is_told_what_it_lacks(maitre):
    maitre("init")
    ended = maitre("doctor")
    assert "No platform has a token" in marked("failed", ended)
    assert "still the sample" in marked("warning", ended)
    assert "No model is set" in marked("warning", ended)


@pytest.mark.parametrize(
    ("text", "state", "message"),
    [
        (None, "warning", "There is no venues.toml, so every booking is a request"),
        ("", "warning", "venues.toml lists no venue"),
        ("outside_requests = false", "failed", "nothing can be booked"),
        (OURS.replace('"slack:U024BE7LH"', ""), "failed", "nobody can approve"),
        (sample_text().replace("Tatami", "Garden"), "warning", "nobody can use /host"),
    ],
    ids=["no file", "empty", "nothing bookable", "no staff", "only terminal staff"],
)
def test_a_venue_file_that_loads_may_still_be_of_no_use(maitre, folder, text, state, message):
    if text is not None:
        (folder / "venues.toml").write_text(text, "utf-8")
    assert message in marked(state, maitre("doctor"))


def test_a_named_venue_file_must_exist(maitre):
    assert "no venue file at ours.toml" in marked("failed", maitre("doctor", MAITRE_VENUES="ours.toml"))


def test_half_a_slack_pair_is_a_fault(maitre):
    assert "needs SLACK_APP_TOKEN too" in marked("failed", maitre("doctor", SLACK_BOT_TOKEN=BOT_TOKEN))


def test_bookings_that_an_edit_left_without_a_table_are_named(maitre, folder, location):
    store(location, booking("KTR-479", tables=("Tatami",)), booking("CDF-234"))
    (folder / "venues.toml").write_text(OURS, "utf-8")
    assert "Every coming booking fits" in marked("ok", maitre("doctor", MAITRE_DB=location))
    (folder / "venues.toml").write_text(OURS.replace("Tatami", "Garden"), "utf-8")
    ended = maitre("doctor", MAITRE_DB=location)
    assert "holds 2 bookings" in marked("ok", ended)
    assert "KTR-479" in marked("warning", ended)
    assert "CDF-234" not in ended.out


def test_a_damaged_book_is_found(maitre, folder):
    store("maitre.db", booking())
    with closing(sqlite3.connect("maitre.db")) as database:
        query = "SELECT (rootpage - 1) * page_size FROM sqlite_master, pragma_page_size WHERE name = 'holds'"
        (offset,) = database.execute(query).fetchone()
    with (folder / "maitre.db").open("r+b") as file:
        file.seek(offset)
        file.write(b"\xff" * 64)
    assert "restore a backup" in marked("failed", maitre("doctor"))


def with_staff(folder, staff, channel=""):
    keys = f'staff = ["{staff}"]' + (f'\nstaff_channel = "{channel}"' if channel else "")
    text = OURS.replace('staff = ["slack:U024BE7LH"]', keys).replace("Tatami", "Garden")
    (folder / "venues.toml").write_text(text, "utf-8")


@pytest.mark.parametrize(
    ("standing", "state", "words"),
    [("member", "ok", "is in the staff channel"), ("outside", "warning", "cannot post in the staff channel")],
)
async def test_the_staff_channel_is_probed_without_a_post(maitre, world, folder, standing, state, words):
    slack, _, _ = world
    slack.channels[CHANNEL] = standing
    with_staff(folder, "slack:U024BE7LH", f"slack:{CHANNEL}")
    ended = await asyncio.to_thread(maitre, "doctor")
    assert words in marked(state, ended)
    assert (ended.code, slack.posts) == (0, [])


@pytest.mark.parametrize(
    ("staff", "channel", "fault"),
    [
        ("terminal:host", "", "No staff of Sakura can be reached"),
        ("slack:U0LEFT000", "slack:C0DELETED", "No staff of Sakura can be reached"),
        ("discord:80351110224678912", "discord:80351110224678913", "No staff of Sakura can be reached"),
        ("terminal:host", f"slack:{CHANNEL}", "nobody can approve"),
    ],
)
async def test_staff_who_cannot_be_reached_are_a_fault(maitre, world, folder, staff, channel, fault):
    world[0].profiles["U0LEFT000"] = {"deleted": True}
    with_staff(folder, staff, channel)
    ended = await asyncio.to_thread(maitre, "doctor")
    assert (ended.code, fault in marked("failed", ended)) == (1, True)


async def test_discord_is_asked_whether_the_bot_may_post(world):
    _, discord, _ = world
    read_only = {"id": GUILD, "type": 0, "allow": "0", "deny": str(discord_sdk.Permissions.send_messages.flag)}
    discord.channels["905"] = discord.channels[GENERAL] | {"id": "905", "permission_overwrites": [read_only]}
    channels, users = [GENERAL, "905", FORUM, "999"], [PEOPLE["host"], "999"]
    findings = await reach(discord.token, discord.api_url, discord.gateway_url, channels, users)
    assert [finding.state for finding in findings] == ["ok", "failed", "failed", "failed", "ok", "failed"]
    assert (discord.messages, discord.identifies) == ({}, [])


async def test_a_public_discord_bot_is_warned_of(maitre, world):
    world[1].public = True
    assert "Discord bot is public" in marked("warning", await asyncio.to_thread(maitre, "doctor"))


@pytest.mark.parametrize("status", [401, 403, 429])
async def test_what_could_not_be_checked_is_not_called_ok(maitre, world, folder, status):
    slack, _, model = world
    slack.lists_scopes = False
    slack.scopes.remove("channels:history")
    model.script(MODERATION, Failure(status))
    with_staff(folder, "slack:U024BE7LH", f"slack:{CHANNEL}")
    ended = await asyncio.to_thread(maitre, "doctor")
    for part in ("check the Slack app's scopes", "check the staff channel", f"Moderation answered HTTP {status}"):
        assert part in marked("warning", ended)
    assert "Slack scope" not in marked("ok", ended) and "staff channel" not in marked("ok", ended)


@pytest.mark.parametrize(
    ("answer", "state"),
    [
        (Calls(("report", {"state": "ready"})), "ok"),
        (Calls(("report", "{")), "failed"),
        ("Ready!", "failed"),
        (Failure(400, message="this model does not support tools"), "failed"),
    ],
)
async def test_the_agent_workflow_has_one_tool_call_tried(maitre, world, answer, state):
    _, _, model = world
    model.script(TOOLS, answer)
    assert "tool" in marked(state, await asyncio.to_thread(maitre, "doctor", MAITRE_WORKFLOW="agent"))
    assert model.names == ["Ready", "Route", TOOLS]


def test_a_book_that_anybody_may_read_is_warned_of(maitre, folder):
    store("maitre.db", booking())
    assert "chmod" not in maitre("doctor").out
    (folder / "maitre.db").chmod(0o644)
    assert "chmod 600" in maitre("doctor").out
