"""Slack's Web API, with its failures sorted into "never", "later" and "perhaps"."""

import logging
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any
from urllib.parse import urlsplit
from urllib.request import proxy_bypass

import aiohttp
from slack_sdk.errors import SlackApiError
from slack_sdk.web.async_client import AsyncWebClient
from slack_sdk.web.async_slack_response import AsyncSlackResponse

from core.platform import TryLater, Undeliverable

log = logging.getLogger(__name__)

Json = dict[str, Any]

_TIMEOUT = 15
_USUAL_WAIT = 5.0

NOT_A_MEMBER = frozenset({"not_in_channel", "channel_not_found", "no_permission"})
BAD_LAYOUT = frozenset(
    {
        "attachment_payload_limit_exceeded",
        "invalid_attachments",
        "invalid_blocks",
        "invalid_blocks_format",
        "msg_blocks_too_long",
        "too_many_attachments",
    }
)
# A refused token is not among these: the operator can fix it, and the reply should still be there afterwards.
_FINAL = (
    NOT_A_MEMBER
    | BAD_LAYOUT
    | {
        "access_denied",
        "already_reacted",
        "app_access_restricted",
        "block_mismatch",
        "cannot_dm_bot",
        "cannot_reply_to_message",
        "cant_update_message",
        "edit_window_closed",
        "ekm_access_denied",
        "enterprise_is_restricted",
        "file_uploads_disabled",
        "invalid_arguments",
        "invalid_metadata_format",
        "invalid_metadata_schema",
        "is_archived",
        "is_inactive",
        "message_not_found",
        "messages_tab_disabled",
        "metadata_too_large",
        "missing_scope",
        "msg_too_long",
        "no_text",
        "posting_to_channel_denied",
        "restricted_action",
        "restricted_action_non_threadable_channel",
        "restricted_action_read_only_channel",
        "restricted_action_thread_locked",
        "restricted_action_thread_only_channel",
        "team_access_not_granted",
        "team_not_found",
        "thread_not_found",
        "user_disabled",
        "user_not_found",
        "user_not_in_channel",
        "user_not_visible",
    }
)


class Refused(Undeliverable):
    """Slack said no, and would say so again."""

    def __init__(self, code: str) -> None:
        super().__init__(f"Slack refused: {code}")
        self.code = code


class Failed(Exception):
    """The call failed, perhaps after it took effect. It may work another time."""

    def __init__(self, code: str) -> None:
        super().__init__(f"the call to Slack failed: {code}")
        self.code = code


def sdk_logger() -> logging.Logger:
    """Below warnings, the SDK and Bolt log whole payloads, and so what guests wrote."""
    logger = logging.getLogger("adapters.slack.sdk")
    logger.setLevel(logging.WARNING)
    return logger


def web_client(token: str | None, api_url: str | None, session: aiohttp.ClientSession) -> AsyncWebClient:
    # No retry handlers: the default one repeats a call whose answer was lost, which posts twice.
    client = AsyncWebClient(
        token, api_url or AsyncWebClient.BASE_URL, session=session, retry_handlers=[], logger=sdk_logger()
    )
    if proxy_bypass(urlsplit(client.base_url).hostname or ""):  # the SDK reads HTTPS_PROXY, but not NO_PROXY
        client.proxy = None
    return client


def http_session() -> aiohttp.ClientSession:
    return aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(total=_TIMEOUT))


@contextmanager
def sorting_failures() -> Iterator[None]:
    """Raise `Refused`, `TryLater` or `Failed`. The SDK's own errors quote payloads and addresses, so they stop here."""
    try:
        yield
    except SlackApiError as error:
        raise _failure(error.response) from None
    except (aiohttp.ClientError, TimeoutError) as error:
        raise Failed(type(error).__name__) from None


async def write(client: AsyncWebClient, method: str, body: Json) -> str:
    """Post or edit a message, and give its `ts`."""
    try:
        with sorting_failures():
            answer = await client.api_call(method, json={k: v for k, v in body.items() if v is not None})
    except Refused as refusal:
        if refusal.code not in BAD_LAYOUT or not body["blocks"]:
            raise
        log.error("Slack refused a card's layout, so it goes as bare text", extra={"cause": refusal.code})
        return await write(client, method, body | {"blocks": [], "attachments": []})
    return str(answer.get("ts") or answer.get("message_ts") or "")


async def respond(client: AsyncWebClient, response_url: str, message: Json) -> None:
    """Answer a command or a tap privately. This works even where the bot is not a member."""
    await post_to(client, response_url, {**message, "response_type": "ephemeral", "replace_original": False})


async def post_to(client: AsyncWebClient, response_url: str, body: Json) -> None:
    assert client.session
    with sorting_failures():
        async with client.session.post(response_url, json=body, proxy=client.proxy) as response:
            if response.status == 429:
                raise TryLater(_retry_after(response.headers))
            if response.status >= 500:
                raise Failed(f"HTTP {response.status}")
            if response.status >= 400:
                raise Refused("response_url has expired or is used up")


def _failure(response: object) -> Exception:
    if not isinstance(response, AsyncSlackResponse):
        return Failed("unreadable answer")
    data = response.data if isinstance(response.data, dict) else {}
    code = str(data.get("error") or f"HTTP {response.status_code}")
    if response.status_code == 429 or code in ("ratelimited", "rate_limited"):
        return TryLater(_retry_after(response.headers))
    return Refused(code) if code in _FINAL else Failed(code)


def _retry_after(headers: Mapping[str, str]) -> float:
    try:
        return float(headers["Retry-After"])
    except (KeyError, ValueError):
        return _USUAL_WAIT
