"""Asks Slack about a staff channel and the staff, for `maitre doctor`. It posts nothing."""

from collections.abc import Sequence

from slack_sdk.web.async_client import AsyncWebClient

from adapters.slack.api import NOT_A_MEMBER, Failed, Refused, http_session, sorting_failures, web_client
from adapters.slack.tokens import CannotConnect, check_shapes
from core.checkup import Finding, unchecked
from core.platform import TryLater


async def reach(
    bot_token: str, app_token: str, api_url: str | None, channels: Sequence[str], users: Sequence[str]
) -> list[Finding]:
    try:
        check_shapes(bot_token, app_token)
    except CannotConnect:
        return [unchecked(f"{each} on Slack", "the tokens are malformed") for each in (*channels, *users)]
    async with http_session() as session:
        client = web_client(bot_token, api_url, session)
        return [await _channel(client, each) for each in channels] + [await _user(client, each) for each in users]


async def _channel(client: AsyncWebClient, channel: str) -> Finding:
    """The manifest has no scope to ask about a channel, but only a member may read one."""
    try:
        with sorting_failures():
            await client.conversations_history(channel=channel, limit=1)
    except (Refused, Failed, TryLater) as error:
        if (cause := _cause(error)) not in (*NOT_A_MEMBER, "is_archived"):
            return unchecked(f"the staff channel {channel} on Slack", cause)
        fix = "Check its id, and type /invite @Maitre there. Until then each of the staff gets direct messages."
        return Finding("failed", f"The bot cannot post in the staff channel {channel} on Slack ({cause}).", fix)
    return Finding("ok", f"The bot is in the staff channel {channel} on Slack.")


async def _user(client: AsyncWebClient, user: str) -> Finding:
    gone = Finding("failed", f"Slack has no active user {user}.", "Correct that id under staff in the venue file.")
    try:
        with sorting_failures():
            answer = await client.users_info(user=user)
    except (Refused, Failed, TryLater) as error:
        cause = _cause(error)
        return gone if cause in ("user_not_found", "user_not_visible") else unchecked(f"the Slack user {user}", cause)
    return gone if answer["user"].get("deleted") else Finding("ok", f"Slack knows the member of staff {user}.")


def _cause(error: Refused | Failed | TryLater) -> str:
    return str(error) if isinstance(error, TryLater) else error.code
