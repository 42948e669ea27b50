"""Try the two tokens, and say what to do about one that does not work."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from urllib.parse import urlsplit

from slack_sdk.web.async_client import AsyncWebClient

from adapters.slack.api import Failed, Refused, sorting_failures
from adapters.slack.manifest import SCOPES
from core.errors import SetupError
from core.platform import TryLater

_BOT, _APP = "SLACK_BOT_TOKEN", "SLACK_APP_TOKEN"
_FIXES = {
    _BOT: f"Set {_BOT} to the Bot User OAuth Token (xoxb-...) from your app's OAuth & Permissions page.",
    _APP: (
        f"Set {_APP} to an app-level token (xapp-...) with the scope connections:write, "
        "from your app's Basic Information page."
    ),
}
_BAD_TOKEN = {
    "account_inactive",
    "invalid_auth",
    "not_allowed_token_type",
    "not_authed",
    "token_expired",
    "token_revoked",
}


class CannotConnect(SetupError):
    def __init__(self, cause: str, fix: str) -> None:
        super().__init__(f"{cause} {fix}")
        self.cause, self.fix = cause, fix


class Unreachable(CannotConnect):
    """The fault is not the token's, and may pass."""

    def __init__(self, api_url: str, reason: str) -> None:
        super().__init__(
            f"Could not reach Slack at {urlsplit(api_url).hostname or api_url} ({reason}).",
            "Check the network, and SLACK_API_URL if you set it, then try again.",
        )


@dataclass(frozen=True)
class Identity:
    """Who the bot is in its workspace."""

    team: str
    team_name: str
    user: str
    bot: str
    missing_scopes: tuple[str, ...] | None
    """None if Slack's answer did not list the scopes."""


def check_shapes(bot_token: str, app_token: str) -> None:
    """Catch slips of the clipboard, for which Slack's own answer would not name the cause."""
    if bot_token.startswith("xapp-") and app_token.startswith("xoxb-"):
        raise CannotConnect(f"{_BOT} and {_APP} are swapped.", f"{_BOT} starts with xoxb-, and {_APP} with xapp-.")
    if bot_token.startswith("xapp-"):
        raise CannotConnect(f"{_BOT} holds an app-level token.", _FIXES[_BOT])
    if app_token.startswith("xox"):
        raise CannotConnect(f"{_APP} does not hold an app-level token.", _FIXES[_APP])
    for name, token in ((_BOT, bot_token), (_APP, app_token)):
        if not token:
            raise CannotConnect(f"{name} is empty.", _FIXES[name])
        if not all("!" <= character <= "~" for character in token):
            raise CannotConnect(f"{name} holds a space or another character that no token has.", _FIXES[name])


async def identify(client: AsyncWebClient) -> Identity:
    with _explaining(_BOT, client):
        answer = await client.auth_test()
    if not answer.get("bot_id"):
        raise CannotConnect(f"{_BOT} holds a person's token, not the bot's.", _FIXES[_BOT])
    listed = answer.headers.get("x-oauth-scopes")  # a proxy may drop it
    granted = [scope.strip() for scope in (listed or "").split(",")]
    missing = None if listed is None else tuple(scope for scope in SCOPES if scope not in granted)
    return Identity(answer["team_id"], answer.get("team", ""), answer["user_id"], answer["bot_id"], missing)


async def socket_address(client: AsyncWebClient, app_token: str) -> str:
    """Good for one connection. Asking for it opens none."""
    with _explaining(_APP, client):
        return str((await client.apps_connections_open(app_token=app_token))["url"])


@contextmanager
def _explaining(name: str, client: AsyncWebClient) -> Iterator[None]:
    try:
        with sorting_failures():
            yield
    except TryLater as error:
        raise Unreachable(client.base_url, str(error)) from None
    except (Refused, Failed) as error:
        if isinstance(error, Refused) or error.code in _BAD_TOKEN:
            raise CannotConnect(f"Slack refused {name} ({error.code}).", _FIXES[name]) from None
        raise Unreachable(client.base_url, error.code) from None
