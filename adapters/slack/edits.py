"""Changing a message that has been sent.

`chat.update` reaches any lasting message, about 50 times a minute in all. A tap's `response_url` reaches the
card that was tapped, at no cost to that rate, and is the only way to an ephemeral one.
"""

from dataclasses import replace

from slack_sdk.web.async_client import AsyncWebClient

from adapters.pacing import EditPace
from adapters.recent import Recent
from adapters.slack import blocks
from adapters.slack.api import Json, Refused, post_to, write
from adapters.slack.controls import has_actions, without_actions
from adapters.slack.history import fetch
from adapters.slack.order import order_of
from core.platform import Delivery, Posted, Undeliverable

EPHEMERAL = "ephemeral"
"""Starts the id of a message that Slack does not keep."""
EDITS_A_MINUTE = 50
KEPT_FOR_WORDS = 15
"""Of those. A stale button does less harm than a stale poll."""


class Editor:
    def __init__(self, client: AsyncWebClient) -> None:
        self._client = client
        self._pace = EditPace(EDITS_A_MINUTE, 60)
        self._bodies: Recent[Json] = Recent(2000)
        self._response_urls: Recent[str] = Recent(2000)

    def note_sent(self, channel: str, ts: str, message: Json) -> None:
        """Only for a message that no other process will edit."""
        if has_actions(message):
            self._bodies.put(f"{channel}:{ts}", message)

    def note_tap(self, body: Json) -> None:
        container = body.get("container", {})
        if body.get("response_url") and "message_ts" in container:
            self._response_urls.put(f"{container.get('channel_id')}:{container['message_ts']}", body["response_url"])

    async def edit(self, delivery: Delivery, posted_id: str) -> Posted:
        place, ts = delivery.place, _stamps(posted_id)[0]
        message: Json = {"attachments": []} | blocks.one_message(delivery.card, thread=place.thread)
        if posted_id.startswith(EPHEMERAL):
            self._bodies.put(f"{place.channel}:{ts}", message)
            await self._respond(f"{place.channel}:{ts}", message | {"replace_original": True})
            return Posted(place, posted_id, place)
        self._pace.take_turn(f"{place.channel}:{ts}")
        await write(self._client, "chat.update", message | {"channel": place.channel, "ts": ts})
        return Posted(place, posted_id, replace(place, thread=place.thread or ts), order_of(ts))

    async def retire(self, posted: Posted) -> None:
        for ts in reversed(_stamps(posted.id)):
            await self._retire(posted, ts)

    async def _retire(self, posted: Posted, ts: str) -> None:
        channel = posted.place.channel
        name = f"{channel}:{ts}"
        message = self._bodies.get(name)
        if message and await self._respond(name, without_actions(message) | {"replace_original": True}):
            return
        if posted.id.startswith(EPHEMERAL):
            if not message:  # its words were lost in a restart, and Slack cannot be asked for them
                await self._respond(name, {"delete_original": True})
            return
        if self._pace.left() <= KEPT_FOR_WORDS:
            raise Undeliverable("Slack's rate for edits is nearly used up")
        self._pace.take_turn(f"{name}:buttons")
        is_threaded = posted.thread.thread != _stamps(posted.id)[0]
        message = message or await fetch(self._client, channel, posted.thread.thread if is_threaded else ts, ts)
        if message and has_actions(message):
            await write(self._client, "chat.update", without_actions(message) | {"channel": channel, "ts": ts})

    async def _respond(self, name: str, body: Json) -> bool:
        """False unless the message was tapped within the last half hour."""
        if not (response_url := self._response_urls.get(name)):
            return False
        try:
            await post_to(self._client, response_url, body)
        except Refused:
            return False
        return True


def id_of(stamps: list[str], has_buttons: bool) -> str:
    """An edit goes to a card's first message, but its buttons are on the last."""
    return ",".join(dict.fromkeys((stamps[0], stamps[-1]))) if has_buttons else stamps[0]


def _stamps(posted_id: str) -> list[str]:
    return posted_id.removeprefix(EPHEMERAL).split(",")
