"""The Home tab."""

import asyncio
from collections.abc import Sequence

from slack_sdk.web.async_client import AsyncWebClient

from adapters.background import Background
from adapters.recent import Recent
from adapters.slack.api import Json, sorting_failures
from adapters.slack.blocks import in_a_view
from adapters.slack.events import from_visit
from adapters.slack.people import People
from adapters.slack.tokens import Identity
from core.catalogue import catalogue
from core.messages import Card
from core.platform import Inbox

AFTER_A_TAP = 2.0
"""Seconds until the tab is drawn again, if the tap has had no answer of its own."""
_MOST_BLOCKS = 100
_DIVIDER = {"type": "divider"}


class Home:
    """It is drawn in the background, so a failure here costs nothing else."""

    def __init__(
        self, client: AsyncWebClient, me: Identity, people: People, inbox: Inbox, background: Background
    ) -> None:
        self._client = client
        self._me = me
        self._people = people
        self._inbox = inbox
        self._background = background
        self._latest: Recent[asyncio.Task[None]] = Recent(1000)

    def show(self, user: str, channel: str, *, answer: Card | None = None, after: float = 0) -> None:
        """`channel` is the user's DM. The `answer` to a tap goes on top, since the DM is in another tab."""
        if earlier := self._latest.get(user):
            earlier.cancel()
        self._latest.put(user, self._background.start(self._publish(user, channel, answer, after)))

    async def _publish(self, user: str, channel: str, answer: Card | None, after: float) -> None:
        await asyncio.sleep(after)
        visit = from_visit(user, channel, self._me).completed(await self._people.find([user]))
        cards = [*([answer] if answer else []), *await self._inbox.views.home(visit)]
        more = Card(footer=catalogue(visit.locale.partition("-")[0])("slack.more_at_home"))
        view = {"type": "home", "private_metadata": channel, "blocks": _blocks(cards, more)}
        with sorting_failures():
            await self._client.views_publish(user_id=user, view=view)


def _blocks(cards: Sequence[Card], more: Card) -> list[Json]:
    """Whole cards, for as long as they fit."""
    blocks: list[Json] = []
    for number, card in enumerate(cards):
        drawn = [*([_DIVIDER] if blocks and card.title else []), *in_a_view(card, f"{number}-")]
        if len(blocks) + len(drawn) >= _MOST_BLOCKS:
            return [*blocks, *in_a_view(more, "more")]
        blocks += drawn
    return blocks
