"""`maitre chat` for a person: line editing, numbered buttons, and replies as they come."""

import asyncio
import os
import re
import secrets
import sys
import time
import unicodedata
from contextlib import nullcontext, suppress
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import WordCompleter
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.patch_stdout import patch_stdout
from rich.console import Console

from adapters.terminal.form import Filling
from adapters.terminal.platform import mentions_in, next_order, place_of, user_of
from adapters.terminal.screen import Screen
from bot.chat.session import Session, open_session
from bot.settings import Settings
from bot.wiring import real_clock
from core.catalogue import catalogue
from core.messages import COMMANDS, LONGEST_VALUE, Incoming
from core.store import StoreUnavailable

_OWN_COMMANDS = ("as", "new", "edit", "help", "quit")
_SPINNER = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏"


class Chat:
    def __init__(self, session: Session, screen: Screen) -> None:
        self._session = session
        self._screen = screen
        self._user = "guest"
        self._thread = "main"
        self._last_message: dict[tuple[str, str], str] = {}
        self._work: set[asyncio.Task[None]] = set()
        self._filling: Filling | None = None

    async def at_a_terminal(self) -> None:
        """The prompt stays open while the bot works, so that a battle can be stopped, or a table booked beside it."""
        commands = WordCompleter([f"/{name}" for name in (*COMMANDS, *_OWN_COMMANDS)], sentence=True)
        prompt: PromptSession[str] = PromptSession(
            completer=commands, complete_while_typing=False, refresh_interval=0.1
        )
        async with self._session.worker.running():
            with suppress(EOFError, KeyboardInterrupt):
                while await self._take(await prompt.prompt_async(self._prompt)):
                    task = asyncio.create_task(self._settle())
                    self._work.add(task)
                    task.add_done_callback(self._work.discard)
                    await asyncio.wait([task], timeout=0.5)  # a quick answer appears before the next prompt
            for task in self._work:
                task.cancel()

    async def from_a_pipe(self) -> None:
        async with self._session.worker.on_call():
            for line in sys.stdin:
                self._screen.note(f"{self._asked} › {line.strip()}")
                if not await self._take(line):
                    break
                await self._settle()

    async def _settle(self) -> None:
        with suppress(StoreUnavailable):  # the worker logs it, and the message is stored
            await self._session.worker.settle()

    @property
    def _asked(self) -> str:
        return self._filling.prompt if self._filling else self._user

    def _prompt(self) -> StyleAndTextTuples:
        spinner = f"{_SPINNER[int(time.monotonic() * 10) % len(_SPINNER)]} " if self._work else ""
        return [("ansicyan", spinner), ("bold", f"{self._asked} › ")]

    async def _take(self, line: str) -> bool:
        """False when the person leaves."""
        text = line.strip()
        match unicodedata.normalize("NFKC", text).split():
            case ["/quit" | "/exit"]:
                return False
            case ["/cancel"] if self._filling:
                self._filling = None
                self._screen.note(self._screen.say("terminal.form.closed"))
            case _ if self._filling:
                await self._fill(self._filling, text)
            case ["/as", name]:
                self._user = name
            case ["/new"]:
                self._thread = secrets.token_hex(4)
                self._screen.note(self._screen.say("terminal.new_thread"))
            case ["/edit", _, *_] if last := self._last_message.get((self._user, self._thread)):
                await self._send(text.split(maxsplit=1)[1], edits=last)
            case ["/as" | "/new" | "/edit", *_]:
                self._screen.note(self._screen.say("terminal.keys"))
            case [tap] if re.fullmatch(r"#[0-9]{1,6}", tap):
                if button := self._screen.button(int(tap[1:])):
                    await self._send(press=button.id)
                else:
                    self._screen.note(self._screen.say("terminal.no_button", number=tap))
            case [_, *_]:
                await self._send(text)
        return True

    async def _send(self, text: str = "", press: str | None = None, edits: str | None = None) -> None:
        place, user, message_id = place_of(self._thread), user_of(self._user), secrets.token_hex(12)
        if press is None and edits is None:
            self._last_message[self._user, self._thread] = message_id
        message = Incoming(message_id, place, user, text, press, name=self._user, order=next_order(), edits=edits)
        await self._hand_in(replace(message, mentions=mentions_in(text)))

    async def _fill(self, filling: Filling, text: str) -> None:
        if fault := filling.take(text):
            self._screen.note(self._screen.say(f"terminal.form.{fault}", most=LONGEST_VALUE))
        elif submission := filling.submission:
            self._filling = None
            await self._hand_in(replace(submission, order=next_order()))
        else:
            self._screen.field(filling.field)

    async def _hand_in(self, message: Incoming) -> None:
        try:
            if form := await self._session.form_for(message):
                self._filling = Filling(form, message)
                self._screen.note(self._screen.say("terminal.form.keys", title=form.title))
                self._screen.field(self._filling.field)
            else:
                await self._session.worker.receive(message)
        except StoreUnavailable as error:
            self._screen.note(self._screen.say("terminal.not_stored", cause=error))


async def talk(settings: Settings) -> None:
    say = catalogue(os.environ.get("LANG", "")[:2])
    live = sys.stdin.isatty() and sys.stdout.isatty()
    if not live:  # a pipe would end before a battle's pause does
        settings = settings.model_copy(update={"battle_pause": 0})
    with TemporaryDirectory(prefix="maitre-") as files, patch_stdout(raw=True) if live else nullcontext():
        screen = Screen(Console(force_terminal=live or None), say, Path(files))
        async with open_session(settings, real_clock, screen.show) as session:
            names = say.all_of(venue.name for venue in session.services.directory.venues)
            welcome = "sample" if settings.venue_file is None else "venues" if names else "no_venue"
            screen.note(say(f"terminal.{welcome}", names=names))
            screen.note(say("terminal.keys"))
            chat = Chat(session, screen)
            await (chat.at_a_terminal() if live else chat.from_a_pipe())
