"""The application commands, described in every language that has a catalogue."""

from typing import Any

import discord

from core.catalogue import DEFAULT_LANGUAGE, catalogue, languages
from core.messages import COMMANDS

_COMPLETED = ("host",)
_IN_SERVERS_AND_DMS = [0, 1]
_SERVER_INSTALLS = [0]
"""Installed on a user's account, the commands would follow them to servers where the bot can hear and post nothing."""


def definitions() -> list[Any]:
    """As Discord's API takes them. A command keeps its name in every language, as on the other platforms."""
    return [
        {
            "name": name,
            "type": discord.AppCommandType.chat_input.value,
            "contexts": _IN_SERVERS_AND_DMS,
            "integration_types": _SERVER_INSTALLS,
            **_localised("description", f"{name}.description"),
            "options": _options(name),
        }
        for name in COMMANDS
    ]


def _options(command: str) -> list[dict[str, Any]]:
    """All the words go in one field, and the core reads them as if they had been typed."""
    if f"discord.commands.{command}.option" not in catalogue(DEFAULT_LANGUAGE).entries:
        return []
    return [
        {
            "type": discord.AppCommandOptionType.string.value,
            "required": True,  # Discord drops words that are pasted after a command whose option is optional
            "autocomplete": command in _COMPLETED,
            **_localised("name", f"{command}.option"),
            **_localised("description", f"{command}.hint"),
        }
    ]


def _localised(field: str, key: str) -> dict[str, Any]:
    key = f"discord.commands.{key}"
    translations = {
        locale.value: catalogue(language)(key)
        for locale in discord.Locale
        if (language := locale.value.partition("-")[0]) in languages() and language != DEFAULT_LANGUAGE
    }
    return {field: catalogue(DEFAULT_LANGUAGE)(key), f"{field}_localizations": translations}
