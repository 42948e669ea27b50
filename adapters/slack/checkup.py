"""The Slack part of `maitre doctor`. It posts nothing and opens no socket, so a running bot is not disturbed."""

from slack_sdk.web.async_client import AsyncWebClient

from adapters.slack.api import http_session, web_client
from adapters.slack.manifest import SCOPES
from adapters.slack.thinking import SCOPE as REACTIONS
from adapters.slack.tokens import CannotConnect, check_shapes, identify, socket_address
from core.checkup import Finding, unchecked

_CAN_DO_WITHOUT = {"chat:write.customize", "files:write", "groups:history", "mpim:history", REACTIONS, "users:read"}
# No call tells a bot its app's tabs or events. The manifest gained them together with that scope.
_NO_HOME = Finding(
    "warning",
    "The Slack app seems to be made from an older manifest, which has no Home tab. All else works without it.",
    "Under App Manifest, paste the one from docs/slack.md, and reinstall the app. "
    "It adds the Home tab, the event app_home_opened and the scope reactions:write.",
)


async def check(bot_token: str, app_token: str, api_url: str | None = None) -> list[Finding]:
    try:
        check_shapes(bot_token, app_token)
    except CannotConnect as problem:
        return [_failed(problem)]
    async with http_session() as session:
        client = web_client(bot_token, api_url, session)
        findings = [*await _check_bot(client), await _check_app(client, app_token)]
    return list(dict.fromkeys(findings))  # an unreachable Slack is said once


async def _check_bot(client: AsyncWebClient) -> list[Finding]:
    try:
        identity = await identify(client)
    except CannotConnect as problem:
        return [_failed(problem)]
    if (missing := identity.missing_scopes) is None:
        scopes = [unchecked("the Slack app's scopes", "the answer did not list them; a proxy may drop that header")]
    else:
        scopes = [_missing(scope) for scope in missing] or [Finding("ok", "No Slack scope is missing.")]
        scopes += [_NO_HOME] if REACTIONS in missing else []
    return [Finding("ok", f"Slack takes the bot token, for the workspace {identity.team_name}."), *scopes]


async def _check_app(client: AsyncWebClient, app_token: str) -> Finding:
    try:
        await socket_address(client, app_token)
    except CannotConnect as problem:
        return _failed(problem)
    return Finding("ok", "Slack takes the app-level token.")


def _missing(scope: str) -> Finding:
    return Finding(
        "warning" if scope in _CAN_DO_WITHOUT else "failed",
        f"The Slack app lacks the scope {scope}, so Maitre cannot {SCOPES[scope]}.",
        "Add it under OAuth & Permissions, Bot Token Scopes, then reinstall the app to the workspace.",
    )


def _failed(problem: CannotConnect) -> Finding:
    return Finding("failed", problem.cause, problem.fix)
