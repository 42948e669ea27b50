"""Answers through an interaction, which only its user sees.

A command is deferred before anybody knows whether its answer is private, so it is always deferred
as ephemeral. A public answer then goes to the channel like any other message, with a nonce, and
the "thinking..." is taken away.
"""

import asyncio
from http import HTTPStatus
from typing import Any
from weakref import WeakValueDictionary

import discord
from discord.http import Route, handle_message_parameters

from adapters.discord.render import Part

_ORIGINAL = "/webhooks/{webhook_id}/{webhook_token}/messages/@original"
_locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
"""By token. Of two answers that both find "thinking...", the second would overwrite the first."""


class Ephemeral:
    def __init__(self, client: discord.Client, token: str, *, thinking: bool = False) -> None:
        """`thinking`: it was deferred with "thinking...", as a command is and a tap is not."""
        self._client = client
        self._token = token
        self._thinking = thinking
        self._application = client.application_id or 0
        self.lock = _locks.setdefault(token, asyncio.Lock())

    async def send(self, parts: list[Part]) -> list[int]:
        """The ids of the messages, or none if the interaction has expired. The first replaces "thinking..."."""
        first = await self.replace_thinking(parts[0]) if parts else None
        ids = [first] if first else []
        try:
            for part in parts[len(ids) :]:
                ids.append((await self._webhook().send(**part.to_send(), ephemeral=True, wait=True)).id)
        except discord.HTTPException as error:
            if _has_expired(error):
                return []
            raise
        return ids

    async def replace_thinking(self, part: Part) -> int | None:
        """The message's id, or None if there is no "thinking..." to replace. A follow-up may leave it standing."""
        async with self.lock:
            if not await self._is_thinking():
                return None
            with handle_message_parameters(**part.to_edit()) as message:
                body = (
                    {"files": message.files, "form": message.multipart} if message.files else {"json": message.payload}
                )
                original = await self._original("PATCH", **body)
        return int(original["id"]) if original else None

    async def answered_with(self, part: Part) -> int | None:
        """The id of the message that replaced "thinking...", if it says the same as `part`."""
        original = await self._original("GET")
        if not original:
            return None
        said = [original["content"], *(embed.get("description") for embed in original["embeds"])]
        meant = [part.content, *([part.embed.description] if part.embed else [])]
        return int(original["id"]) if _words(said) == _words(meant) and any(meant) else None

    async def edit(self, message: int, part: Part) -> None:
        await self._webhook().edit_message(message, **part.to_edit())

    async def clear_buttons(self, message: int) -> None:
        await self._webhook().edit_message(message, view=None)

    async def clear_tapped_buttons(self) -> bool:
        """To a tap's token, the original is the message that was tapped. False if it has expired."""
        async with self.lock:
            return await self._original("PATCH", json={"components": []}) is not None

    async def delete(self, message: int) -> None:
        await self._webhook().delete_message(message)

    async def stop_thinking(self) -> None:
        async with self.lock:
            # It may have become a private answer in the meantime, which must stay.
            if await self._is_thinking():
                await self._original("DELETE")

    async def _is_thinking(self) -> bool:
        original = await self._original("GET") if self._thinking else None
        return bool(original and original.get("flags", 0) & discord.MessageFlags.loading.flag)

    async def _original(self, method: str, **body: Any) -> dict[str, Any] | None:
        # discord.py reaches this message only through the `Interaction`, which a restart loses.
        route = Route(method, _ORIGINAL, webhook_id=self._application, webhook_token=self._token)
        try:
            original: dict[str, Any] = await self._client.http.request(route, **body)
        except discord.HTTPException as error:
            if _has_expired(error):
                return None
            raise
        return original

    def _webhook(self) -> discord.Webhook:
        webhook = discord.Webhook.partial(self._application, self._token, client=self._client)
        webhook.type = discord.WebhookType.application
        return webhook


def _words(texts: list[str | None]) -> list[str]:
    """Discord trims what it stores."""
    return [word for text in texts for word in (text or "").split()]


def _has_expired(error: discord.HTTPException) -> bool:
    return error.status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.NOT_FOUND)
