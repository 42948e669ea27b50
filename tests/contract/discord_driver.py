"""The contract suite's people and eyes, on real discord.py under simcord."""

import re
from contextlib import asynccontextmanager
from unittest.mock import patch

import discord
import simcord
from simcord.backend.serializers import message_payload

from adapters.discord import listener
from adapters.discord.client import Client
from adapters.discord.pace import IdentifyPace
from adapters.discord.platform import DiscordPlatform
from core.catalogue import DEFAULT_LANGUAGE, catalogue
from tests.contract.driver import PEOPLE, Seen
from tests.fakes.files import text_or_picture

_PATIENCE = 60
_A_MOMENT = 0.125
_ABOUT_THREADS = (discord.MessageType.thread_created.value, discord.MessageType.thread_starter_message.value)


class SimulatedConnection:
    """simcord logs the client in and feeds it events itself, in place of a socket."""

    def __init__(self, env):
        self.client = None
        self._env = env

    async def open(self, heard_by):
        client = Client(heard_by, IdentifyPace(), message_content=True)
        await self._env.restart_bot(client)
        await client.register_commands()
        self.client = client

    async def close(self):
        self.client = None


class SimulatedPlatform(DiscordPlatform):
    def __init__(self, env):
        super().__init__("unused")
        self._connection = SimulatedConnection(env)
        self._env = env

    async def send(self, delivery):
        # The worker's tasks are not simcord's, and would otherwise send an interaction's answers over the network.
        with self._env.time_context():
            return await super().send(delivery)

    async def retire(self, posted):
        with self._env.time_context():
            await super().retire(posted)


class DiscordDriver:
    def __init__(self, env):
        self._env = env
        guild = env.create_guild()
        self._channel = guild.create_text_channel("general")
        self._members = {person: guild.add_member(env.create_user(person)) for person in PEOPLE}
        self._names = {member.id: person for person, member in self._members.items()}
        self._latest = {}
        self._tapped = {}
        self.broadcast = f"@everyone @here <@{self._members['host'].id}>"

    def user(self, person):
        return f"discord:{self._members[person].id}"

    def platform(self):
        return SimulatedPlatform(self._env)

    async def mention(self, person, text, *, twice=False):
        backend = self._env.backend
        message = await self._members[person].send(self._channel, f"{self._env.bot.user.mention} {text}")
        self._latest[person] = message
        if twice:
            backend.emit("MESSAGE_CREATE", message_payload(backend, backend.get_message(self._channel.id, message.id)))
            await self._env.settle()
        return str(message.id)

    async def say(self, person, thread, text):
        channel = next(each for each in self._channel.threads if each.id == int(thread))
        self._latest[person] = await self._members[person].send(channel, text)

    async def dm(self, person, text):
        self._latest[person] = await self._members[person].send_dm(text)

    async def edit(self, person, text):
        member, message, mention = self._members[person], self._latest[person], self._env.bot.user.mention
        actor = member if self._env.backend.get_channel(message.channel.id).guild_id else member.user
        # simcord's clock stands still, and an edit has only its time to tell it from what came before and after.
        self._env.backend.advance_clock(_A_MOMENT)
        await actor.edit(message, f"{mention} {text}" if mention in message.content else text)
        self._env.backend.advance_clock(_A_MOMENT)

    async def command(self, person, name, words=""):
        options = {catalogue(DEFAULT_LANGUAGE)(f"discord.commands.{name}.option"): words} if words else {}
        result = await self._members[person].slash(self._channel, name, **options)
        assert result.acknowledged

    async def tap(self, person, message, label):
        stored = next(each for each in self._posts() if each.id == int(message.id))
        member = self._members[person]
        actor = member if self._env.backend.get_channel(stored.channel_id).guild_id else member.user
        card = simcord.ResponseMessage(self._env, stored)
        if picked := _options(stored).get(label):
            result = await actor.select(card, [picked[1]], custom_id=picked[0])
        else:
            result = await actor.click(card, label=label)
        assert result.acknowledged
        self._tapped[person] = actor, result

    def form(self, person):
        modal = self._tapped[person][1].modal
        return modal and {field["label"]: _held(field["component"]) for field in modal["components"]}

    async def submit(self, person, typed):
        actor, shown = self._tapped[person]
        texts, values = self.form(person) | typed, {}
        for field in shown.modal["components"]:
            component, text = field["component"], texts[field["label"]]
            picked = [option["value"] for option in component.get("options", ()) if option["label"] == text]
            values[component["custom_id"]] = picked if "options" in component else text
        assert (await actor.submit_modal(shown, values)).acknowledged

    async def type(self, person, name, words):
        """The completions that are offered: the words of each, by its label."""
        option = catalogue(DEFAULT_LANGUAGE)(f"discord.commands.{name}.option")
        offered = await self._members[person].autocomplete(self._channel, name, option, words)
        return {choice["name"]: choice["value"] for choice in offered}

    def seen(self):
        return [self._seen(message) for message in self._posts()]

    def _posts(self):
        backend = self._env.backend
        messages = (message for channel in backend.messages.values() for message in channel.values())
        own = (message for message in messages if message.author_id == backend.bot_user.id)
        written = (message for message in own if message.type not in _ABOUT_THREADS)
        return sorted(written, key=lambda message: message.id)

    def _seen(self, message):
        backend = self._env.backend
        channel = backend.get_channel(message.channel_id)
        readers = [id for id in channel.recipient_ids or self._names if id in self._names and message.visible_to(id)]
        embeds = [discord.Embed.from_dict(embed) for embed in message.embeds]
        texts = [message.content, *(text for e in embeds for text in (e.title, e.description, e.footer.text))]
        broadcast = message.mention_everyone or message.ping_role_ids
        return Seen(
            str(message.id),
            _as_read("\n".join(filter(None, texts))),
            thread=str(channel.id) if channel.is_thread else "",
            only_for=self._names[readers[0]] if len(readers) == 1 else None,
            buttons=tuple(button["label"] for button in _components(message) if "label" in button),
            speaker=next((embed.author.name for embed in embeds if embed.author.name), ""),
            pings=frozenset([*(self._names[id] for id in message.ping_user_ids), *(["everyone"] if broadcast else [])]),
            files={file["filename"]: text_or_picture(backend.cdn.get(file["url"])) for file in message.attachments},
            alt="".join(file.get("description") or "" for file in message.attachments),
            options=tuple(_options(message)),
            colour=next((embed.colour.value for embed in embeds if embed.colour), None),
        )


def _components(message):
    return [component for row in message.components for component in row["components"]]


def _options(message):
    lists = (each for each in _components(message) if "options" in each)
    return {option["label"]: (each["custom_id"], option["value"]) for each in lists for option in each["options"]}


def _held(component):
    picked = (option["label"] for option in component.get("options", ()) if option.get("default"))
    return next(picked, component.get("value") or "")


def _as_read(markdown):
    return re.sub(r"\\(.)|\*\*|```|\u200b", lambda found: found[1] or "", markdown)


@asynccontextmanager
async def open_driver():
    # simcord wants a client from the outset. The adapter's own replaces it on each start.
    # `simcord.run` is not used, as it must end in the context where it began, and a fixture does not.
    env = simcord.Env(discord.Client(intents=discord.Intents(guilds=True)), settle_timeout=_PATIENCE)
    # simcord sits out any timer that ends within its patience.
    with patch.object(listener, "THINK_FOR", 100 * _PATIENCE):
        await env.start()
        try:
            yield DiscordDriver(env)
        finally:
            await env.shutdown()
    env.raise_errors()
