"""Discord on loopback: the gateway, the REST API, and people who write, tap and use commands."""

import asyncio
import re
import time
from contextlib import asynccontextmanager
from datetime import datetime

import discord
from aiohttp import web

from tests.fakes.discord_rest import Rest
from tests.fakes.discord_world import BOT, DM, GENERAL, GUILD, PEOPLE, member, user

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, RECONNECT, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 7, 9, 10, 11


async def until(condition, seconds=60):
    """What `condition` gives, once that is true."""
    async with asyncio.timeout(seconds):
        while not (value := condition()):  # noqa: ASYNC110 (the condition may be another process's doing)
            await asyncio.sleep(0.01)
    return value


def _written(text):
    mentioned = [user(id) for id in re.findall(r"<@!?(\d+)>", text)]
    return {"content": text, "mentions": mentioned, "mention_everyone": "@everyone" in text}


class DiscordServer(Rest):
    def __init__(self):
        super().__init__()
        self.api_url = self.gateway_url = ""
        self.identifies = []
        """The intents of each."""
        self.resumes = 0
        self.close_codes = []
        self._socket = None
        self._events = []

    @asynccontextmanager
    async def running(self):
        app = web.Application()
        app.add_routes([*self.routes(), web.get("/gateway", self._connect)])
        runner = web.AppRunner(app, shutdown_timeout=0.1)
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        port = runner.addresses[0][1]
        self.api_url, self.gateway_url = f"http://127.0.0.1:{port}/api/v10", f"ws://127.0.0.1:{port}/gateway"
        try:
            yield self
        finally:
            await runner.cleanup()

    @property
    def connected(self):
        return self._socket is not None

    def posts(self, channel=None):
        """The bot's messages, oldest first."""
        return [m for m in self.messages.values() if m["author"]["id"] == BOT and channel in (None, m["channel_id"])]

    async def write(self, person, text, channel=GENERAL, **fields):
        message = self.add_message(channel, PEOPLE.get(person, person), **_written(text) | fields)
        await self.dispatch("MESSAGE_CREATE", message)
        return message["id"]

    async def mention(self, person, text, channel=GENERAL):
        return await self.write(person, f"<@{BOT}> {text}", channel)

    async def edit(self, id, text):
        await self.update(id, **_written(text), edited_timestamp=self.new_time().isoformat())

    async def unfurl(self, id):
        """The time of an earlier edit comes again, without its microseconds."""
        edited = self.messages[id]["edited_timestamp"]
        edited = edited and datetime.fromisoformat(edited).isoformat(timespec="milliseconds")
        await self.update(id, embeds=[{"type": "link", "title": "A menu"}], edited_timestamp=edited)

    async def update(self, id, **fields):
        self.messages[id] = self.messages[id] | fields
        await self.dispatch("MESSAGE_UPDATE", self.messages[id])

    async def command(self, person, name, words="", channel=GENERAL, locale="en-GB"):
        options = [{"name": "words", "type": 3, "value": words}] if words else []
        return await self._interact(person, channel, type=2, data={"name": name, "options": options}, locale=locale)

    async def tap(self, person, message, label):
        buttons = {b["label"]: b["custom_id"] for row in message["components"] for b in row["components"]}
        data = {"component_type": 2, "custom_id": buttons[label]}
        return await self._interact(person, message["channel_id"], type=3, data=data, message=message, locale="en-GB")

    async def type(self, person, name, words):
        data = {"name": name, "options": [{"name": "words", "type": 3, "value": words, "focused": True}]}
        return await self._interact(person, GENERAL, type=4, data=data, locale="en-GB")

    async def submit(self, person, tap, **values):
        """Send the modal that `tap` opened, with these text fields."""
        fields = [{"type": 18, "component": {"type": 4, "custom_id": k, "value": v}} for k, v in values.items()]
        data = {"custom_id": tap["response"]["data"]["custom_id"], "components": fields}
        return await self._interact(person, tap["channel_id"], type=5, data=data, message=tap["message"], locale="ja")

    async def drop(self, *, resumable):
        """Events from now on are replayed if the session can resume, and lost if it cannot."""
        socket, self._socket = self._socket, None
        await socket.send_json({"op": RECONNECT, "d": None} if resumable else {"op": INVALID_SESSION, "d": False})

    async def close_socket(self, code):
        await self._socket.close(code=code)

    async def dispatch(self, event, data):
        if event.startswith("MESSAGE_") and self.identifies and not self.identifies[-1].message_content:
            readable = "guild_id" not in data or user(BOT) in [data["author"], *data["mentions"]]
            data = data if readable else data | {"content": ""}
        self._events.append({"op": DISPATCH, "t": event, "s": len(self._events) + 1, "d": data})
        if self._socket is not None and not self._socket.closed:
            await self._socket.send_json(self._events[-1])

    async def _interact(self, person, channel, **fields):
        id, where = self.new_id(), self.channel(channel)
        who = {"user": user(PEOPLE[person])}
        if where["type"] != DM:
            who = {"guild_id": GUILD, "member": member(PEOPLE[person]) | {"permissions": "0"}}
        common = {"application_id": BOT, "version": 1, "attachment_size_limit": 10_000_000}
        interaction = {
            "id": id,
            "token": f"token-{id}",
            "channel_id": channel,
            "channel": where,
            "at": time.monotonic(),
        }
        self.interactions[interaction["token"]] = interaction = interaction | common | who | fields
        await self.dispatch("INTERACTION_CREATE", dict(interaction))
        return interaction

    async def _connect(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 41250}})
        async for frame in socket:
            sent = frame.json()
            if sent["op"] == HEARTBEAT:
                await socket.send_json({"op": HEARTBEAT_ACK})
            elif sent["op"] == IDENTIFY:
                await self._identify(socket, sent["d"])
            elif sent["op"] == RESUME:
                self.resumes += 1
                for event in self._events[sent["d"]["seq"] :]:
                    await socket.send_json(event)
                self._socket = socket
                await self.dispatch("RESUMED", {})
        self.close_codes.append(socket.close_code)
        if self._socket is socket:
            self._socket = None
        return socket

    async def _identify(self, socket, identity):
        self.identifies.append(discord.Intents._from_value(identity["intents"]))
        if self.identifies[-1].message_content and not self.content_intent:
            await socket.close(code=4014)
            return
        self._socket, self._events = socket, []
        ready = {"user": user(BOT), "session_id": self.new_id(), "resume_gateway_url": self.gateway_url}
        await self.dispatch("READY", ready | {"guilds": [{"id": GUILD, "unavailable": True}]})
        await self.dispatch("GUILD_CREATE", self.guild())
