"""Discord's refusals, and what they mean for a reply or for the operator."""

import logging
from collections.abc import Awaitable, Iterator
from contextlib import contextmanager
from http import HTTPStatus

import aiohttp
import discord

from core.platform import TryLater, Undeliverable

_log = logging.getLogger(__name__)

UNKNOWN_CHANNEL = 10003
ALREADY_ANSWERED = 40060
EMPTY_MESSAGE = 50006
DMS_CLOSED = (50007, 50278)
INTERACTION_EXPIRED = 50027
THREAD_ARCHIVED = 50083
REPLY_NEEDS_HISTORY = 160002
THREAD_EXISTS = 160004

UNREACHABLE = (OSError, aiohttp.ClientError, discord.HTTPException, discord.RateLimited, discord.GatewayNotFound)

TOKEN_REFUSED = "Discord refused DISCORD_BOT_TOKEN."
TOKEN_MEND = (
    "Open your application at https://discord.com/developers/applications, choose Bot, then Reset Token, "
    "and copy the new token. It is not the client secret or the public key."
)
NETWORK_MEND = "Check the network, and DISCORD_API_URL and DISCORD_GATEWAY_URL if you have set them."
INTENT_OFF = "Discord's message-content intent is off, so the bot hears only mentions, DMs, commands and buttons."
INTENT_MEND = "In the developer portal choose Bot, switch on Message Content Intent, and restart the bot."

_PAUSE = 60.0


def is_final(error: BaseException) -> bool:
    """Asking again would get the same answer."""
    final = (HTTPStatus.BAD_REQUEST, HTTPStatus.FORBIDDEN, HTTPStatus.NOT_FOUND, HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
    return isinstance(error, discord.HTTPException) and error.status in final


@contextmanager
def as_outcomes() -> Iterator[None]:
    """Turn refusals into the port's exceptions. discord.py has already retried whatever a short wait can fix."""
    try:
        yield
    except discord.RateLimited as error:
        raise TryLater(error.retry_after) from error
    except discord.HTTPException as error:
        if is_final(error):
            raise Undeliverable(f"Discord answered {error}") from error
        # Too many of these get the address banned. A reply also outlives a token that has to be replaced.
        if error.status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.TOO_MANY_REQUESTS):
            raise TryLater(_PAUSE) from error
        raise


async def courtesy(call: Awaitable[object]) -> None:
    """For a call whose failure must not fail, or repeat, the work around it."""
    try:
        await call
    except (*UNREACHABLE, Undeliverable) as error:
        _log.info("A courtesy call to Discord failed", extra=details(error))


def details(error: BaseException) -> dict[str, object]:
    """For the log. The text of a network error may hold an address with an interaction's token in it."""
    return {"error": type(error).__name__, "code": getattr(error, "code", None)}


def unreachable(error: BaseException) -> str:
    # If the very first socket fails, discord.py trips over its own missing socket while handling that.
    cause = error.__context__ if isinstance(error, AttributeError) and error.__context__ else error
    return f"Could not connect to Discord ({type(cause).__name__}: {str(cause)[:200]})."
