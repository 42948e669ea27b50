import asyncio
import json
import signal

import pytest

from bot import wiring
from tests.fakes.slack_workspace import APP_TOKEN, BOT_TOKEN
from tests.production.rig import MAITRE, Rig


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({}, "No platform has a token"),
        ({"SLACK_BOT_TOKEN": BOT_TOKEN}, "Slack needs SLACK_APP_TOKEN too"),
        ({"SLACK_APP_TOKEN": APP_TOKEN}, "Slack needs SLACK_BOT_TOKEN too"),
    ],
)
def test_missing_tokens_are_explained_before_anything_is_created(maitre, folder, settings, message):
    ended = maitre("run", **settings)
    assert ended.code == 1
    assert message in ended.err
    assert list(folder.iterdir()) == []


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"SLACK_BOT_TOKEN": "xoxb-hunter2"}, "SLACK_BOT_TOKEN"),
        ({"MAITRE_VENUES": "ours.toml"}, "There is no venue file at ours.toml"),
    ],
)
async def test_a_fault_at_the_start_ends_it_with_a_sentence(tmp_path, settings, message):
    async with Rig.open(tmp_path) as rig:
        rig.env |= settings
        assert await (await rig.spawn()).wait() == 1
        assert message in rig.log.splitlines()[-1]
        assert "Traceback" not in rig.log
        assert "hunter2" not in rig.log


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
async def test_it_serves_until_a_signal_and_logs_neither_tokens_nor_text(tmp_path, stop):
    async with Rig.open(tmp_path) as rig:
        process = await rig.start(MAITRE, "run", "--verbose")
        sent = await rig.slack.mention("UANN", "table for 2, and quuxington is my dog's name")
        await rig.until(lambda: rig.slack.replies(sent.message))
        process.send_signal(stop)
        assert await asyncio.wait_for(process.wait(), 60) == 0
        assert "connected to Slack" in [json.loads(line)["event"] for line in rig.log.splitlines()]
        assert not [secret for secret in (BOT_TOKEN, APP_TOKEN, "sk-test", "quuxington") if secret in rig.log]


def test_a_crash_is_logged_without_its_message(maitre, monkeypatch):
    async def crash(settings, platforms, stop):
        raise KeyError("Ann has a peanut allergy")

    monkeypatch.setattr(wiring, "serve", crash)
    ended = maitre("run", DISCORD_BOT_TOKEN="unused")
    assert ended.code == 1
    assert json.loads(ended.err)["exception"] == "KeyError"
    assert "peanut" not in ended.err
