import asyncio
import sqlite3
from contextlib import closing

import pytest

from adapters.venue_file import sample_text
from tests.bot.books import booking, store
from tests.fakes.discord_server import DiscordServer
from tests.fakes.openai_server import Failure, OpenAIServer
from tests.fakes.slack_server import SlackServer
from tests.fakes.slack_workspace import APP_TOKEN, BOT_TOKEN

OURS = sample_text().replace("terminal:host", "slack:U024BE7LH")


@pytest.fixture
async def world(folder):
    """The stand-in services, and a venue file and .env that suit them."""
    async with SlackServer.running() as slack, DiscordServer().running() as discord, OpenAIServer() as model:
        model.script("Ready", {"state": "ready"})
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
    assert ended.out.endswith("4 to mend before `maitre run`, with 1 warning.\n")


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
