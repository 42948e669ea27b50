"""Discord's messages and interactions, as the core's `Incoming`."""

import re
from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any

import discord

from adapters.discord import forms, places
from adapters.discord.via import Via
from core.messages import Incoming, Place

_TOKEN = re.compile(r"<(@[!&]?|#)(\d+)>")
_CUSTOM_EMOJI = re.compile(r"<a?(:\w+:)\d+>")
_TYPED = (discord.InteractionType.application_command, discord.InteractionType.autocomplete)
_EPOCH = discord.utils.snowflake_time(0)
_BITS_BELOW_TIME = 22


def is_talk(message: discord.Message) -> bool:
    """Written by a person: not by a bot, and not by Discord about a pin or a new thread."""
    return not message.author.bot and message.type in (discord.MessageType.default, discord.MessageType.reply)


def mentions_bot(client: discord.Client, message: discord.Message, guild: discord.Guild | None) -> bool:
    """A reply that pings has no mention in its text, and nor has one whose text is withheld. `@everyone` is none."""
    listed = {user.id for user in message.mentions} | {role.id for role in message.role_mentions}
    return bool(_own_ids(client, guild) & (listed | {int(id) for _, id in _TOKEN.findall(message.content)}))


def is_withheld(client: discord.Client, message: discord.Message) -> bool:
    """Without the message-content intent, a mention of the bot's role arrives blank, unlike one of the bot itself."""
    return not message.content and bool(message.role_mentions) and client.user not in message.mentions


def from_message(
    client: discord.Client, message: discord.Message, channel: places.Channel, *, awaited: bool
) -> Incoming | None:
    """None if the bot has no business with it. `awaited`: the writer has just talked with the bot in this channel."""
    guild: discord.Guild | None = getattr(channel, "guild", None)
    own = _own_ids(client, guild)
    addressed = guild is None or mentions_bot(client, message, guild)
    text = _plain(message.content, own, guild, {user.id: user.display_name for user in message.mentions})

    quoted = _quoted(message)
    to_bot = quoted is not None and quoted.author.id in own
    if not addressed:
        to_somebody_else = quoted is not None and not to_bot and quoted.author != message.author
        in_earshot = isinstance(channel, discord.Thread) or to_bot or awaited
        if not text or to_somebody_else or not in_earshot:
            return None

    root = (_root(quoted) if quoted and to_bot else None) or message.id
    author = places.user(message.author.id)
    return Incoming(
        id=str(message.id),
        place=places.place_of(channel, root),
        user=author,
        text=text,
        addressed=addressed,
        name=message.author.display_name,
        via=Via(author, message=message.id, direct=guild is None).dump(),
        order=message.id,
        mentions=_mentions(message.content, {user.id: user.display_name for user in message.mentions if not user.bot}),
        thread_starter=_thread_starter(client, channel),
    )


def from_edit(
    client: discord.Client, message: discord.Message, channel: places.Channel, *, heard_in: Place | None
) -> Incoming | None:
    """`heard_in`: where the original was heard, if this process remembers."""
    assert message.edited_at
    # The edit may have taken the mention out, and Discord does not give the old text.
    answered = bool(message.thread and message.thread.owner_id in _own_ids(client, None))
    heard = from_message(client, message, channel, awaited=answered or heard_in is not None)
    if heard is None:
        return None
    # Whole milliseconds: an unfurl repeats the edit's time with the microseconds cut off.
    order = _as_snowflake(message.edited_at)
    return replace(heard, id=f"{heard.id}:{order}", edits=heard.id, place=heard_in or heard.place, order=order)


def from_interaction(client: discord.Client, interaction: discord.Interaction, channel: places.Channel) -> Incoming:
    """A slash command, whole or half typed; a tap; or a form."""
    data: Mapping[str, Any] = interaction.data or {}
    is_command = interaction.type in _TYPED
    words = " ".join(str(option["value"]) for option in data.get("options", ()))
    resolved = data.get("resolved", {}).get("users", {}).values()
    names = {int(user["id"]): user.get("global_name") or user["username"] for user in resolved if not user.get("bot")}
    text = ""
    if is_command:
        text = _plain(f"/{data['name']} {words}", _own_ids(client, interaction.guild), interaction.guild, names)
    if interaction.type is discord.InteractionType.autocomplete and words[-1:].isspace():
        text += " "  # the last word is finished
    author = places.user(interaction.user.id)
    return Incoming(
        id=str(interaction.id),
        place=places.place_of(channel, _root(interaction.message) if interaction.message else None),
        user=author,
        text=text,
        press=None if is_command else pressed(interaction),
        name=interaction.user.display_name,
        locale=interaction.locale.value,
        via=Via(author, token=interaction.token, thinking=is_command, direct=interaction.guild_id is None).dump(),
        order=interaction.id,
        values=forms.values_of(data) if interaction.type is discord.InteractionType.modal_submit else None,
        mentions=_mentions(words, names),
        thread_starter=_thread_starter(client, channel),
    )


def pressed(interaction: discord.Interaction) -> str:
    """The id of the button, the option or the form."""
    data: Mapping[str, Any] = interaction.data or {}
    return str(next(iter(data.get("values", ())), data.get("custom_id", "")))


def _mentions(text: str, people: Mapping[int, str]) -> tuple[tuple[str, str], ...]:
    written = dict.fromkeys(int(target) for _, target in _TOKEN.findall(text))
    return tuple((_bare(people[each]), places.user(each)) for each in written if each in people)


def _bare(name: str) -> str:
    return re.sub("[<>]", "", name)


def _as_snowflake(time: datetime) -> int:
    """discord.py's `time_snowflake` goes through a float, which can lose a millisecond."""
    return ((time - _EPOCH) // timedelta(milliseconds=1)) << _BITS_BELOW_TIME


def _thread_starter(client: discord.Client, channel: places.Channel) -> str:
    owner = channel.owner_id if isinstance(channel, discord.Thread) else None
    return places.user(owner) if owner and owner not in _own_ids(client, None) else ""


def _own_ids(client: discord.Client, guild: discord.Guild | None) -> set[int]:
    # The mention picker often inserts the bot's managed role, which has the same name.
    return {own.id for own in (client.user, guild.self_role if guild else None) if own}


def _quoted(message: discord.Message) -> discord.Message | None:
    quoted = message.reference.resolved if message.reference else None
    return quoted if isinstance(quoted, discord.Message) else None


def _root(own: discord.Message) -> int | None:
    """Where Discord refused a thread, the bot's messages reply to the one that began the conversation."""
    return own.reference.message_id if own.reference and not own.webhook_id else None


def _plain(text: str, own: set[int], guild: discord.Guild | None, names: Mapping[int, str]) -> str:
    def unwrap(token: re.Match[str]) -> str:
        sigil, target = token[1], int(token[2])
        if target in own:
            return ""
        if sigil == "#":
            channel = guild.get_channel_or_thread(target) if guild else None
            return f"#{channel.name if channel else target}"
        role = guild.get_role(target) if guild else None
        name = role.name if role else names.get(target, str(target))
        return f"<@{_bare(name)}>"

    return _TOKEN.sub(unwrap, _CUSTOM_EMOJI.sub(r"\1", text)).strip()
