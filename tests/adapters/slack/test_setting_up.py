import json
import os
import re
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import pytest

from adapters.slack.checkup import check
from adapters.slack.manifest import manifest, manifest_link
from core.errors import SetupError
from core.messages import COMMANDS
from tests.fakes.slack_server import OUTAGE
from tests.fakes.slack_workspace import APP_TOKEN, BOT_TOKEN, USER_TOKEN

BAD_TOKENS = [
    ("xoxb-revoked", APP_TOKEN, "Slack refused SLACK_BOT_TOKEN (invalid_auth)", "OAuth & Permissions"),
    (BOT_TOKEN, "xapp-revoked", "Slack refused SLACK_APP_TOKEN (invalid_auth)", "connections:write"),
    (APP_TOKEN, BOT_TOKEN, "are swapped", "starts with xoxb-"),
    (BOT_TOKEN, BOT_TOKEN, "SLACK_APP_TOKEN does not hold", "Basic Information"),
    (APP_TOKEN, APP_TOKEN, "SLACK_BOT_TOKEN holds an app-level token", "xoxb-"),
    (USER_TOKEN, APP_TOKEN, "a person's token", "Bot User OAuth Token"),
    ("xoxb-two\nlines", APP_TOKEN, "character that no token has", "xoxb-"),
    (BOT_TOKEN, "", "SLACK_APP_TOKEN is empty", "xapp-"),
]


@pytest.mark.parametrize(("bot_token", "app_token", "cause", "fix"), BAD_TOKENS)
async def test_a_bad_token_is_named_with_its_mend_at_start_and_by_the_doctor(
    slack, start, bot_token, app_token, cause, fix
):
    with pytest.raises(SetupError) as error:
        await start(bot_token, app_token)
    (failed,) = [finding for finding in await check(bot_token, app_token, slack.api_url) if finding.state != "ok"]
    assert cause in failed.what and fix in failed.fix
    assert str(error.value) == f"{failed.what} {failed.fix}"
    assert not re.search("revoked|loopback", str(error.value))


async def test_a_short_outage_at_start_is_waited_out(slack, start):
    slack.faults["auth.test"].append(OUTAGE)
    await start()
    assert slack.connections == 1


async def test_an_unreachable_slack_is_not_blamed_on_the_token(slack, start):
    slack.chaos = lambda method: OUTAGE
    with pytest.raises(SetupError, match=r"Could not reach Slack at 127.0.0.1 \(HTTP 503\)"):
        await start()
    (finding,) = await check(BOT_TOKEN, APP_TOKEN, slack.api_url)
    assert finding.state == "failed" and "SLACK_API_URL" in finding.fix


async def test_oauth_settings_in_the_environment_change_nothing(slack, inbox, start, monkeypatch, tmp_path, caplog):
    monkeypatch.setenv("HOME", str(tmp_path))
    for name in ("SLACK_CLIENT_ID", "SLACK_CLIENT_SECRET", "SLACK_BOT_TOKEN"):
        monkeypatch.setenv(name, "somebody else's")
    await start()
    await slack.acked(await slack.mention("UANN", "hello"))
    assert [message.text for message in inbox.messages] == ["hello"]
    assert os.environ["SLACK_CLIENT_ID"] == "somebody else's"
    assert not caplog.records and not list(tmp_path.iterdir())


async def test_the_doctor_passes_the_manifests_app_without_connecting(slack):
    assert {finding.state for finding in await check(BOT_TOKEN, APP_TOKEN, slack.api_url)} == {"ok"}
    assert slack.connections == 0


async def test_the_doctor_names_each_missing_scope(slack):
    slack.scopes -= {"chat:write", "files:write"}
    failed, warning = [finding for finding in await check(BOT_TOKEN, APP_TOKEN, slack.api_url) if finding.fix]
    assert failed.state == "failed" and "chat:write" in failed.what and "reinstall" in failed.fix
    assert warning.state == "warning" and "calendar files" in warning.what


def test_the_manifest_offers_every_command():
    offered = [command["command"] for command in manifest()["features"]["slash_commands"]]
    assert offered == [f"/{name}" for name in COMMANDS]


def test_the_link_and_the_docs_hold_the_same_manifest():
    page = (Path(__file__).parents[3] / "docs" / "slack.md").read_text("utf-8")
    assert json.loads(re.search(r"```json\n(.*?)```", page, re.DOTALL)[1]) == manifest()
    assert json.loads(parse_qs(urlsplit(manifest_link()).query)["manifest_json"][0]) == manifest()
