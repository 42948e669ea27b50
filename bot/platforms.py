"""The platforms that the settings give tokens for. Only those have their SDK imported."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from functools import partial

from bot.settings import Settings
from core.checkup import Finding
from core.errors import SetupError
from core.platform import Platform

NO_TOKENS = (
    "No platform has a token. Set SLACK_BOT_TOKEN and SLACK_APP_TOKEN, or DISCORD_BOT_TOKEN, in .env; "
    "`maitre init` shows where to get them. `maitre chat` needs none."
)


@dataclass(frozen=True)
class Account:
    """The bot's tokens for one platform, with what they can be used for."""

    platform: Callable[[], Platform]
    check: Callable[[], Awaitable[list[Finding]]]
    reach: Callable[[Sequence[str], Sequence[str]], Awaitable[list[Finding]]]
    """Takes the ids of channels and of users, and gives a finding for each."""


def _slack(settings: Settings) -> Account | None:
    bot, app = settings.slack_bot_token, settings.slack_app_token
    if not bot and not app:
        return None
    if not app:
        raise SetupError(
            "SLACK_BOT_TOKEN is set, but Slack needs SLACK_APP_TOKEN too. Make one (xapp-...) in the app's "
            "Basic Information, under App-Level Tokens, with the scope connections:write."
        )
    if not bot:
        raise SetupError(
            "SLACK_APP_TOKEN is set, but Slack needs SLACK_BOT_TOKEN too. Install the app to the workspace, "
            "then copy the Bot User OAuth Token (xoxb-...) from OAuth & Permissions."
        )

    from adapters.slack.checkup import check
    from adapters.slack.platform import SlackPlatform
    from adapters.slack.reach import reach

    given = bot.get_secret_value(), app.get_secret_value(), settings.slack_api_url
    return Account(partial(SlackPlatform, *given), partial(check, *given), partial(reach, *given))


def _discord(settings: Settings) -> Account | None:
    if not settings.discord_bot_token:
        return None

    from adapters.discord.checkup import check
    from adapters.discord.platform import DiscordPlatform
    from adapters.discord.reach import reach

    given = settings.discord_bot_token.get_secret_value(), settings.discord_api_url, settings.discord_gateway_url
    return Account(partial(DiscordPlatform, *given), partial(check, *given), partial(reach, *given))


ACCOUNTS: dict[str, Callable[[Settings], Account | None]] = {"slack": _slack, "discord": _discord}
"""By platform. None where it has no token; `SetupError` where it has only some."""
