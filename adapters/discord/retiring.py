"""Takes the buttons off a card. An edit keeps whatever it does not name, so the words need not be known."""

from functools import partial

import discord

from adapters.discord import errors
from adapters.discord.channels import Channels, messages_of, snowflake
from adapters.discord.ephemeral import Ephemeral
from adapters.recent import Recent
from core.platform import Posted, Undeliverable


async def retire(client: discord.Client, posted: Posted, tapped: Recent[str]) -> None:
    messages, token = messages_of(posted.id)
    channel, channels = snowflake(posted.place.thread or posted.place.channel), Channels(client)
    clear = Ephemeral(client, token).clear_buttons if token else partial(channels.clear_buttons, channel)
    delete = Ephemeral(client, token).delete if token else partial(channels.delete, channel)
    for message in messages:
        try:
            newer = tapped.get(str(message))
            if not (newer and await Ephemeral(client, newer).clear_tapped_buttons()):
                await clear(message)
        except discord.HTTPException as error:
            if error.code == errors.INTERACTION_EXPIRED:
                raise Undeliverable("the ephemeral message can no longer be edited") from error
            if error.code == errors.EMPTY_MESSAGE:  # it held only the buttons that the one before had no room for
                await delete(message)
            elif not isinstance(error, discord.NotFound):
                raise
