"""`maitre chat --json`: one line out for each line in."""

import asyncio
import json
import sys
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import replace
from datetime import datetime
from typing import Any

from adapters.terminal import lines
from adapters.terminal.platform import Shown, place_of, user_of
from bot.chat.session import Session, open_session
from bot.settings import Settings
from bot.wiring import real_clock
from core.book.booking import Booking
from core.book.store import BookTransaction
from core.dialogue.conversation import Conversation, OpenQuestion
from core.dialogue.frames import CallTime, Cancellation, Change
from core.messages import Flow, Incoming
from core.store import StoreUnavailable

_MOST_REMEMBERED = 10_000


class Script:
    session: Session

    def __init__(self) -> None:
        self.now: datetime | None = None
        self._replies: list[Shown] = []
        self._flows: dict[str, Flow | None] = {}
        self._written: dict[str, tuple[str, str]] = {}
        """The user and thread of the latest lines that had an id, for an edit that names neither."""

    @classmethod
    @asynccontextmanager
    async def open(cls, settings: Settings) -> AsyncIterator["Script"]:
        script = cls()
        settings = settings.model_copy(update={"battle_pause": 0})
        async with open_session(settings, lambda: script.now or real_clock(), script._replies.append) as session:
            script.session = session
            session.worker.on_answered = script._answered
            async with session.worker.on_call():
                yield script

    async def answer(self, raw: str) -> dict[str, Any]:
        try:
            return await self._play(self._with_its_writer(lines.parse(raw)))
        except lines.BadLine as error:
            return lines.answer() | {"error": str(error)}
        except StoreUnavailable as error:
            return lines.answer() | {
                "error": f'The database is unavailable ({error}). Send the line again, with its "id".'
            }

    async def _play(self, line: lines.Line) -> dict[str, Any]:
        session, calls_before = self.session, self.session.model_calls()
        self.now = line.now or self.now
        await session.catch_up()  # what fell due before this line comes before it
        message = line.message()
        form = await session.form_for(message) if message else None
        if message and not form and await session.worker.receive(message):
            await session.worker.settle()

        def look(tx: BookTransaction) -> tuple[OpenQuestion | None, Booking | None]:
            question = Conversation.load(tx, user_of(line.user), place_of(line.thread)).top if line.user else None
            about_one = question is not None and isinstance(question.frame, Change | Cancellation | CallTime)
            booking = tx.bookings.get(vars(question.frame)["code"]) if question and about_one else None
            is_theirs = booking is not None and booking.owner == user_of(line.user or "")
            return question, booking if is_theirs or booking is None else replace(booking, notes=())

        question, booking = await session.services.store.peek(look)
        flow = self._flows.get(message.id) if message else None
        answer = lines.answer(flow, question, booking, self._replies, session.model_calls() - calls_before)
        self._replies.clear()
        self._flows.clear()
        return answer | ({"form": lines.form(form)} if form else {})

    def _with_its_writer(self, line: lines.Line) -> lines.Line:
        if line.edits and line.edits in self._written:
            user, thread = self._written[line.edits]
            return line.model_copy(update={"user": user, "thread": thread} | line.model_dump(exclude_unset=True))
        if line.edits and line.user is None:
            raise lines.BadLine('"edits" names no line of this run. Add the "user" and "thread" of that message.')
        if line.id and line.user:
            self._written[line.id] = line.user, line.thread
            if len(self._written) > _MOST_REMEMBERED:
                del self._written[next(iter(self._written))]
        return line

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
