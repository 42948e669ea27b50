"""Find out what became of a send whose answer was lost."""

import logging
from dataclasses import dataclass, field

from slack_sdk.web.async_client import AsyncWebClient

from adapters.slack.api import Json, Refused, sorting_failures
from adapters.slack.tokens import Identity

log = logging.getLogger(__name__)

_EVENT_TYPE = "maitre_reply"
_PAGE = 200
_CHANNEL_PAGES = 5


def label(key: str, part: int) -> Json:
    """A message's metadata. The whole workspace can read it, so it holds nothing but a random key."""
    return {"event_type": _EVENT_TYPE, "event_payload": {"key": key, "part": part}}


@dataclass
class Arrived:
    """How much of one delivery is in Slack."""

    parts: dict[int, str] = field(default_factory=dict)
    """The `ts` of each, by its number."""
    files: set[str] = field(default_factory=set)
    """The names of the bot's files that came after the card."""


async def look_for(client: AsyncWebClient, me: Identity, key: str, channel: str, thread: str) -> Arrived:
    try:
        messages = await _read(client, key, channel, thread)
    except Refused as refusal:
        # If the bot may still post there, a message twice is better than none.
        log.warning("could not check for an earlier attempt", extra={"channel": channel, "cause": refusal.code})
        return Arrived()
    arrived = Arrived()
    for message in sorted(messages, key=lambda message: str(message["ts"])):
        if message.get("bot_id") != me.bot and message.get("user") != me.user:
            continue
        if (part := _part(message, key)) is not None:
            arrived.parts[part] = message["ts"]
        elif arrived.parts:
            arrived.files.update(file.get("name", "") for file in message.get("files", ()))
    return arrived


async def fetch(client: AsyncWebClient, channel: str, thread: str, ts: str) -> Json | None:
    """One message as it now stands. `thread` is its own `ts` at the top level, and comes first in the answer."""
    with sorting_failures():
        page = await client.conversations_replies(channel=channel, ts=thread, oldest=ts, latest=ts, inclusive=True)
    return next((message for message in page["messages"] if message["ts"] == ts), None)


async def _read(client: AsyncWebClient, key: str, channel: str, thread: str) -> list[Json]:
    """A thread comes oldest first, so it is read to its end. A channel comes newest first."""
    messages: list[Json] = []
    asked: Json = {"channel": channel, "include_all_metadata": True, "limit": _PAGE}
    while True:
        with sorting_failures():
            page = await (
                client.conversations_replies(ts=thread, **asked) if thread else client.conversations_history(**asked)
            )
        messages += page["messages"]
        asked["cursor"] = page.get("response_metadata", {"next_cursor": ""}).get("next_cursor")
        far_enough = len(messages) >= _PAGE * _CHANNEL_PAGES or any(_part(message, key) == 0 for message in messages)
        if not asked["cursor"] or (far_enough and not thread):
            return messages


def _part(message: Json, key: str) -> int | None:
    metadata = message.get("metadata", {})
    payload = metadata.get("event_payload", {})
    return payload.get("part") if metadata.get("event_type") == _EVENT_TYPE and payload.get("key") == key else None
