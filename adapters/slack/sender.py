"""Deliveries as Web API calls."""

import logging
from dataclasses import replace

from slack_sdk.web.async_client import AsyncWebClient

from adapters.recent import Recent
from adapters.slack import blocks
from adapters.slack.api import NOT_A_MEMBER, Json, Refused, respond, sorting_failures, write
from adapters.slack.edits import EPHEMERAL, Editor, id_of
from adapters.slack.events import NAME
from adapters.slack.files import File, files_of, upload
from adapters.slack.history import Arrived, label, look_for
from adapters.slack.home import Home
from adapters.slack.order import order_of
from adapters.slack.origin import Origin, is_direct
from adapters.slack.people import People
from adapters.slack.tokens import Identity
from core.catalogue import catalogue
from core.messages import Card, Place
from core.platform import Delivery, Posted, Undeliverable

log = logging.getLogger(__name__)


class Sender:
    def __init__(self, client: AsyncWebClient, me: Identity, people: People, editor: Editor, home: Home) -> None:
        self._client = client
        self._me = me
        self._people = people
        self._editor = editor
        self._home = home
        self._direct_channels: Recent[str] = Recent(5000)
        self._ephemeral_parts: Recent[list[str]] = Recent(1000)
        """By delivery, the `ts` of each part that has gone."""

    async def send(self, delivery: Delivery) -> Posted:
        if delivery.edit:
            return await self._editor.edit(delivery, delivery.edit)
        origin = Origin.from_via(delivery.via)
        posted = await self._say(delivery, origin)
        if origin and origin.home and posted.place.channel == origin.home:
            self._home.show(origin.user, origin.home, answer=delivery.card)
        return posted

    async def _say(self, delivery: Delivery, origin: Origin | None) -> Posted:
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
            self._editor.note_sent(delivery.place.channel, sent[-1], message)
        for file in await files_of(delivery.card):  # a file cannot be ephemeral
            await upload(self._client, file, lambda: self._direct_place(origin.user))
        return Posted(
            delivery.place, EPHEMERAL + id_of(sent, bool(delivery.card.taps)), delivery.place, order_of(sent[0])
        )

    async def _whisper(self, delivery: Delivery, origin: Origin, message: Json) -> str:
        """Returns the message's `ts`, which is empty if it went by `response_url`."""
        # Not the place's thread: under a message that has no replies yet, Slack would not show it.
        where = {"channel": delivery.place.channel, "user": origin.user, "thread_ts": origin.thread or None}
        try:
            return await write(self._client, "chat.postEphemeral", message | where | _speaker(delivery.card))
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
                arrived.parts[part] = await write(self._client, "chat.postMessage", body)
                if not delivery.parent:
                    self._editor.note_sent(place.channel, arrived.parts[part], message)
        for file in await files_of(card):
            if file.name not in arrived.files:
                await self._attach(file, delivery.key, replace(place, thread=thread))
        stamps = [ts for _, ts in sorted(arrived.parts.items())]
        thread_under = replace(place, thread=thread or stamps[0])
        return Posted(place, id_of(stamps, bool(card.taps)), thread_under, order_of(stamps[0]))

    async def _attach(self, file: File, key: str, place: Place) -> None:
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
