"""Deliveries as Web API calls."""

import logging
from dataclasses import replace

from slack_sdk.web.async_client import AsyncWebClient

from adapters.slack import blocks
from adapters.slack.api import BAD_LAYOUT, NOT_A_MEMBER, Json, Refused, respond, sorting_failures
from adapters.slack.events import NAME
from adapters.slack.files import upload
from adapters.slack.history import Arrived, label, look_for
from adapters.slack.order import order_of
from adapters.slack.origin import Origin, is_direct
from adapters.slack.people import People
from adapters.slack.recent import Recent
from adapters.slack.tokens import Identity
from core.catalogue import catalogue
from core.messages import Attachment, Card, Place
from core.platform import Delivery, Posted, Undeliverable

log = logging.getLogger(__name__)

_EPHEMERAL = "ephemeral"
"""Stands for the id of a message that Slack does not keep."""


class Sender:
    def __init__(self, client: AsyncWebClient, me: Identity, people: People) -> None:
        self._client = client
        self._me = me
        self._people = people
        self._direct_channels: Recent[str] = Recent(5000)
        self._ephemeral_parts: Recent[list[str]] = Recent(1000)
        """By delivery, the `ts` of each part that has gone."""

    async def send(self, delivery: Delivery) -> Posted:
        if delivery.edit:
            return await self._edit(delivery, delivery.edit)
        origin = Origin.from_via(delivery.via)
        if not delivery.only_for:
            return await self._say_publicly(delivery, origin)
        if not (user := _slack_user(delivery.only_for)):
            raise Undeliverable("the reply is for somebody on another platform")
        if origin and origin.user == user:
            try:
                return await self._say_privately(delivery, origin)
            except Refused as refusal:
                log.info("a private reply goes as a direct message", extra={"cause": refusal.code})
        return await self._post(replace(delivery, place=await self._direct_place(user)), "")

    async def _say_publicly(self, delivery: Delivery, origin: Origin | None) -> Posted:
        try:
            return await self._post(delivery, _thread(delivery.place, origin))
        except Refused as refusal:
            if refusal.code in NOT_A_MEMBER and origin and origin.response_url:
                await self._ask_for_an_invitation(delivery.place, origin)
            raise

    async def _ask_for_an_invitation(self, place: Place, origin: Origin) -> None:
        person = (await self._people.find([origin.user]))[origin.user]
        say = catalogue(person.locale.partition("-")[0])
        key = "slack.not_in_conversation" if is_direct(place.channel) else "slack.not_in_channel"
        await respond(self._client, origin.response_url, {"text": say(key, bot=f"<@{self._me.user}>")})

    async def _say_privately(self, delivery: Delivery, origin: Origin) -> Posted:
        if is_direct(delivery.place.channel):
            try:
                return await self._post(delivery, _thread(delivery.place, origin))
            except Refused as refusal:  # as when a command is typed in two people's own conversation
                if refusal.code not in NOT_A_MEMBER:
                    raise
        messages = blocks.messages(delivery.card, thread=delivery.place.thread)
        # Slack cannot be asked about ephemeral messages, so only this process's memory saves a part from repeating.
        sent = self._ephemeral_parts.get(delivery.key) or []
        for message in messages[len(sent) :]:
            sent.append(await self._whisper(delivery, origin, message))
            self._ephemeral_parts.put(delivery.key, sent)
        if delivery.card.attachment:  # a file cannot be ephemeral
            await upload(self._client, delivery.card.attachment, lambda: self._direct_place(origin.user))
        return Posted(delivery.place, _EPHEMERAL, delivery.place, order_of(sent[0]))

    async def _whisper(self, delivery: Delivery, origin: Origin, message: Json) -> str:
        """Returns the message's `ts`, which is empty if it went by `response_url`."""
        # Not the place's thread: under a message that has no replies yet, Slack would not show it.
        where = {"channel": delivery.place.channel, "user": origin.user, "thread_ts": origin.thread or None}
        try:
            return await self._call("chat.postEphemeral", message | where | _speaker(delivery.card))
        except Refused as refusal:
            if refusal.code not in NOT_A_MEMBER or not origin.response_url:
                raise
            await respond(self._client, origin.response_url, message)
            return ""

    async def _post(self, delivery: Delivery, thread: str) -> Posted:
        place, card = delivery.place, delivery.card
        arrived = Arrived()
        if delivery.unsure:
            arrived = await look_for(self._client, self._me, delivery.key, place.channel, thread)
        where = {"channel": place.channel, "thread_ts": thread or None, "unfurl_links": False, "unfurl_media": False}
        for part, message in enumerate(blocks.messages(card, thread=place.thread, ping=_slack_user(delivery.ping))):
            if part not in arrived.parts:
                body = message | where | _speaker(card) | {"metadata": label(delivery.key, part)}
                arrived.parts[part] = await self._call("chat.postMessage", body)
        if card.attachment and card.attachment.name not in arrived.files:
            await self._attach(card.attachment, delivery.key, replace(place, thread=thread))
        first = arrived.parts[0]
        return Posted(place, first, replace(place, thread=thread or first), order_of(first))

    async def _edit(self, delivery: Delivery, ts: str) -> Posted:
        place = delivery.place
        if ts == _EPHEMERAL:  # no call can reach it
            return Posted(place, ts, place)
        message: Json = {"attachments": []} | blocks.one_message(delivery.card, thread=place.thread)
        await self._call("chat.update", message | {"channel": place.channel, "ts": ts})
        return Posted(place, ts, replace(place, thread=place.thread or ts), order_of(ts))

    async def _call(self, method: str, body: Json) -> str:
        """Returns the message's `ts`."""
        try:
            with sorting_failures():
                answer = await self._client.api_call(method, json={k: v for k, v in body.items() if v is not None})
        except Refused as refusal:
            if refusal.code not in BAD_LAYOUT or not body["blocks"]:
                raise
            log.error("Slack refused a card's layout, so it goes as bare text", extra={"cause": refusal.code})
            return await self._call(method, body | {"blocks": [], "attachments": []})
        return str(answer.get("ts") or answer.get("message_ts") or "")

    async def _attach(self, file: Attachment, key: str, place: Place) -> None:
        async def find_place() -> Place:
            return place

        async def has_arrived() -> bool:
            return file.name in (await look_for(self._client, self._me, key, place.channel, place.thread)).files

        await upload(self._client, file, find_place, has_arrived)

    async def _direct_place(self, user: str) -> Place:
        if not (channel := self._direct_channels.get(user)):
            with sorting_failures():
                channel = str((await self._client.conversations_open(users=user))["channel"]["id"])
            self._direct_channels.put(user, channel)
        return Place(NAME, channel)


def _thread(place: Place, origin: Origin | None) -> str:
    """A DM is one conversation, but its answers still appear where the person wrote."""
    return place.thread or (origin.thread if origin and is_direct(place.channel) else "")


def _slack_user(user: str | None) -> str | None:
    platform, _, name = (user or "").partition(":")
    return name if platform == NAME and name.isalnum() else None


def _speaker(card: Card) -> Json:
    return {"username": card.persona.name, "icon_emoji": f":{card.persona.emoji_name}:"} if card.persona else {}
