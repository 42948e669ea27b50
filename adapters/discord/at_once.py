"""What must be an interaction's first response, and so cannot wait in the queue: a form, or completions."""

import asyncio
import logging

import discord
from discord.app_commands import Choice

from adapters.discord import errors, forms, incoming
from adapters.discord.markup import shorten, width
from core.messages import MOST_OPTIONS, Incoming
from core.platform import Views

_log = logging.getLogger(__name__)

ANSWER_WITHIN = 2.0
"""Seconds, which leaves one of Discord's three for the response to travel."""
_COMPLETION = 100


async def open_form(client: discord.Client, interaction: discord.Interaction, views: Views) -> bool:
    """False if there is none to show, or it could not be shown in time."""
    try:
        if form := await asyncio.wait_for(views.form(_heard(client, interaction)), ANSWER_WITHIN):
            await interaction.response.send_modal(forms.modal(form))
    except Exception as error:
        if getattr(error, "code", None) == errors.ALREADY_ANSWERED:  # by another process
            return True
        _log.warning("Could not open a form", extra=errors.details(error))
        return False
    return form is not None


async def complete(client: discord.Client, interaction: discord.Interaction, views: Views) -> None:
    try:
        found = await asyncio.wait_for(views.completions(_heard(client, interaction)), ANSWER_WITHIN)
    except Exception as error:
        _log.warning("Could not complete a command", extra=errors.details(error))
        found = []
    # Words that were cut short would mean something else.
    choices = [Choice(name=shorten(label, _COMPLETION), value=w) for label, w in found if width(w) <= _COMPLETION]
    await errors.courtesy(interaction.response.autocomplete(choices[:MOST_OPTIONS]))


def _heard(client: discord.Client, interaction: discord.Interaction) -> Incoming:
    assert interaction.channel, "Discord sends it with every interaction"
    return incoming.from_interaction(client, interaction, interaction.channel)
