"""`maitre chat --json`: one line out for each line in."""

import asyncio
import json
import sys
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from datetime import datetime
from typing import Any

from adapters.terminal import lines
from adapters.terminal.platform import place_of, user_of
from bot.chat.session import Session, open_session
from bot.settings import Settings
from bot.wiring import real_clock
from core.book.notes import Note
from core.book.store import BookTransaction
from core.booking import draft as drafts
from core.booking.draft import Draft
from core.messages import Flow, Incoming
from core.platform import Delivery
from core.store import StoreUnavailable


class Script:
    session: Session

    def __init__(self) -> None:
        self.now: datetime | None = None
        self._replies: list[Delivery] = []
        self._flows: dict[str, Flow | None] = {}

    @classmethod
    @asynccontextmanager
    async def open(cls, settings: Settings) -> AsyncIterator["Script"]:
        script = cls()
        async with open_session(settings, lambda: script.now or real_clock(), script._replies.append) as session:
            script.session = session
            session.worker.on_answered = script._answered
            async with session.worker.on_call():
                yield script

    async def answer(self, raw: str) -> dict[str, Any]:
        try:
            return await self._play(lines.parse(raw))
        except lines.BadLine as error:
            return lines.answer() | {"error": str(error)}
        except StoreUnavailable as error:
            return lines.answer() | {
                "error": f'The database is unavailable ({error}). Send the line again, with its "id".'
            }

    async def _play(self, line: lines.Line) -> dict[str, Any]:
        session, calls_before = self.session, self.session.model_calls()
        self.now = line.now or self.now
        await session.worker.settle()  # what fell due before this line comes before it
        message = line.message()
        if message and await session.worker.receive(message):
            await session.worker.settle()

        def look(tx: BookTransaction) -> tuple[Draft | None, tuple[Note, ...]]:
            draft = drafts.find(tx, user_of(line.user), place_of(line.thread)) if line.user else None
            booking = tx.bookings.get(draft.code) if draft and draft.code else None
            return draft, booking.notes if booking and booking.owner == user_of(line.user or "") else ()

        draft, notes = await session.services.store.run(look)
        flow = self._flows.get(message.id) if message else None
        answer = lines.answer(flow, draft, notes, self._replies, session.model_calls() - calls_before)
        self._replies.clear()
        self._flows.clear()
        return answer

    def _answered(self, message: Incoming, flow: Flow | None) -> None:
        self._flows[message.id] = flow


def play(settings: Settings) -> None:
    """Lines are read with the event loop at rest, so that Ctrl-C works and nothing happens between them."""
    with asyncio.Runner() as runner:
        stack = AsyncExitStack()
        script = runner.run(stack.enter_async_context(Script.open(settings)))
        try:
            for raw in sys.stdin:
                answer = runner.run(script.answer(raw))
                sys.stdout.write(json.dumps(answer, ensure_ascii=False).translate(_LINE_BREAKS) + "\n")
                sys.stdout.flush()
        finally:
            runner.run(stack.aclose())


# JSON allows these raw, but many readers of lines would break at them.
_LINE_BREAKS = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}
