"""`maitre run` itself, against loopback servers."""

import asyncio
import json
import os
import signal
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from tests.fakes.discord_rest import TOKEN
from tests.fakes.discord_server import until
from tests.fakes.slack_server import SlackServer
from tests.fakes.slack_workspace import APP_TOKEN, BOT_TOKEN

MAITRE = Path(sys.executable).with_name("maitre")
HOURS = "\n".join(f'{day} = ["17:00-22:00"]' for day in ("mon", "tue", "wed", "thu", "fri", "sat", "sun"))
# With no staff channel, whether staff are told would turn on how soon the table is, and so on the time of day.
ONE_TABLE = f"""
[[venue]]
name = "Sakura"
timezone = "UTC"
staff_channel = "terminal:staff"
table = [{{name = "T1", seats = 4}}]
[venue.hours]
{HOURS}"""


@pytest.fixture
async def maitre(server, tmp_path):
    (tmp_path / "venues.toml").write_text(ONE_TABLE)
    # Whatever the developer has set, nothing here may reach a real service.
    env = {k: v for k, v in os.environ.items() if not k.startswith(("SLACK_", "DISCORD_", "OPENAI_", "MAITRE_"))}
    env |= {"DISCORD_BOT_TOKEN": TOKEN, "DISCORD_API_URL": server.api_url, "DISCORD_GATEWAY_URL": server.gateway_url}
    env |= {"MAITRE_DB": "maitre.db", "NO_PROXY": "127.0.0.1"}
    processes = []

    async def maitre(*arguments, **settings):
        pipes = {"stdout": asyncio.subprocess.PIPE, "stderr": asyncio.subprocess.STDOUT}
        processes.append(
            await asyncio.create_subprocess_exec(MAITRE, *arguments, cwd=tmp_path, env=env | settings, **pipes)
        )
        return processes[-1]

    yield maitre
    for process in processes:
        with suppress(ProcessLookupError):
            process.kill()
        await process.wait()


async def output(process):
    async with asyncio.timeout(60):
        return (await process.communicate())[0].decode()


def text_of(post):
    return post["content"] + "".join(embed["description"] for embed in post["embeds"])


async def reply(server, thread, number):
    await until(lambda: len(server.posts(thread)) >= number)
    return server.posts(thread)[number - 1]


async def test_it_books_across_a_restart_catches_up_and_drains_on_sigterm(server, maitre):
    first = await maitre("run")
    await until(lambda: server.connected)
    thread = await server.mention("ann", "a table for 3 tomorrow, I am allergic to walnuts")
    assert "What time" in text_of(await reply(server, thread, 1))
    first.kill()
    await until(lambda: not server.connected)

    await server.write("ann", "6pm", thread)
    await server.write("ann", "make it 7pm", thread)
    second = await maitre("run")
    await server.tap("ann", await reply(server, thread, 3), "Confirm")
    confirmation = await reply(server, thread, 4)
    assert "confirmed" in text_of(confirmation)

    second.send_signal(signal.SIGTERM)
    log = await output(first) + await output(second)
    assert second.returncode == 0
    await until(lambda: server.close_codes[-1] == 1000)
    assert len(server.posts()) == 4
    [alarm] = [line for line in log.splitlines() if json.loads(line)["level"] != "info"]
    assert "no staff could be told" in alarm  # the staff channel is not on Discord
    assert TOKEN not in log and "walnuts" not in log

    booking = json.loads(await output(await maitre("export", "--format", "jsonl")))
    assert (booking["owner"], booking["status"], booking["time"]) == ("discord:701", "confirmed", "19:00")


async def test_one_process_keeps_one_book_for_slack_and_discord(server, maitre):
    async with SlackServer.running() as slack:
        process = await maitre("run", SLACK_BOT_TOKEN=BOT_TOKEN, SLACK_APP_TOKEN=APP_TOKEN, SLACK_API_URL=slack.api_url)
        await until(lambda: server.connected and slack.connections)
        thread = await server.mention("ann", "a table for 2 tomorrow at 7pm")
        asked = await slack.mention("UBOB", "a table for 4 tomorrow at 7pm")
        [read_back] = await until(lambda: slack.replies(asked.message))

        await server.tap("ann", await reply(server, thread, 1), "Confirm")
        assert "confirmed" in text_of(await reply(server, thread, 2))
        await slack.tap("UBOB", read_back, "Confirm")
        [refusal] = await until(lambda: slack.replies(asked.message)[1:])
        assert "Join the waitlist" in refusal.buttons

        process.terminate()
        await output(process)
        assert process.returncode == 0


async def test_a_refused_token_ends_it_with_the_cause_and_the_mend(server, maitre):
    server.token = "another"
    process = await maitre("run")
    said = " ".join((await output(process)).split())
    assert process.returncode != 0
    assert "Discord refused DISCORD_BOT_TOKEN" in said and "Reset Token" in said
    assert "Traceback" not in said and TOKEN not in said
