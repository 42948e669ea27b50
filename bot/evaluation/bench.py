"""Reads one message at a time as the bot would, away from the real book."""

import asyncio
import sys
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from dataclasses import dataclass, replace
from datetime import UTC, datetime, tzinfo
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from adapters import venue_file
from bot.evaluation.cases import Line
from bot.settings import Settings
from core.book.venue import Directory, Venue
from core.errors import SetupError
from core.guardrails.rules import check_text
from core.guardrails.verdict import PASSED, Verdict
from core.lookup import Lookup
from core.model import Model, ModelError
from core.reading.context import Context, listed_in
from core.reading.parts import read_parts
from core.reading.reading import Reading
from core.reading.summary import summarise
from core.reading.workflows.briefing import Briefing
from core.reading.workflows.enquiry import Enquiry
from core.reading.workflows.understand import WORKFLOWS, understand
from core.track_record import TrackRecord

if TYPE_CHECKING:
    from adapters.llm.openai_model import Usage

_USER = "terminal:bench"


@dataclass(frozen=True)
class Result:
    readings: tuple[Reading, ...]
    """One for each request in the message."""
    context: Context
    directory: Directory
    needs_model: bool
    seconds: float = 0
    verdict: Verdict = PASSED
    calls: int = 0
    tokens: int = 0
    failure: ModelError | None = None

    @property
    def summary(self) -> dict[str, object]:
        """That of the first request, with any others under `also`."""
        first, *others = (self._summary(reading) for reading in self.readings)
        return {**first, "also": others} if others else first

    def _summary(self, reading: Reading) -> dict[str, object]:
        summary = summarise(reading, self.context, _venue(self.directory, reading.restaurant))
        refused = {} if self.verdict.passed else {"intent": "off_topic"}
        return {**summary, "needs_model": self.needs_model, **refused}


class Bench:
    def __init__(self, settings: Settings, runner: asyncio.Runner) -> None:
        self._settings = settings
        self._runner = runner
        self._directory = venue_file.load(settings.venue_file) if settings.venue_file else Directory()
        self._now = datetime.now(UTC)
        self._connected: tuple[Model, Lookup, Usage] | None = None

    def read(self, line: Line, workflow: str | None, *, model_only: bool = False) -> Result:
        """With no `workflow`, no model is asked. With `model_only`, the built-in reading is withheld."""
        started = time.perf_counter()
        context, builtin = self._read_builtin(line)
        verdict = check_text(line.text, self._settings.blocked_words)
        result = Result(builtin, context, self._directory, any(each.needs_model for each in builtin), verdict=verdict)
        if self._connected and workflow and verdict.passed:
            model, lookup, usage = self._connected
            before = replace(usage)
            given = (Reading(text=line.text),) if model_only else builtin
            found = self._runner.run(
                understand(Enquiry(line.text, context, given, Briefing(), model, lookup), workflow)
            )
            result = replace(result, readings=found.readings, verdict=Verdict(found.refusal), failure=found.failure)
            result = replace(result, calls=usage.calls - before.calls, tokens=usage.tokens - before.tokens)
        return replace(result, seconds=time.perf_counter() - started)

    def start_afresh(self) -> None:
        """One workflow's poor answers are not held against the next."""
        if self._connected:
            self._connected[1].services.track_record = TrackRecord()

    @asynccontextmanager
    async def connected(self) -> AsyncIterator[None]:
        """Bring in the model. Its budget and the agent's tools need a database, so they get an empty one."""
        from bot.wiring import build_model, open_services  # late, so that reading with no model starts quickly

        provider = build_model(self._settings, pauses=False)  # a measurement must try every message
        with TemporaryDirectory() as folder:
            settings = self._settings.model_copy(update={"db": f"{folder}/empty.db", "daily_tokens": sys.maxsize})
            async with open_services(
                settings, lambda: self._now, directory=self._directory, model=provider
            ) as services:
                if provider and services.model:
                    self._connected = services.model, Lookup(services, _USER), provider.usage
                yield

    def _read_builtin(self, line: Line) -> tuple[Context, tuple[Reading, ...]]:
        context = self._context(line, next(iter(self._directory.venues), None))
        readings = read_parts(line.text, context)
        # Which day "tomorrow" is depends on the place, and the place is only known after a first reading.
        named = next((reading.restaurant for reading in readings if reading.restaurant), None)
        if named and (there := self._context(line, self._directory.find(named))) != context:
            context, readings = there, read_parts(line.text, there)
        self._now = context.now.astimezone(UTC)
        return context, readings

    def _context(self, line: Line, venue: Venue | None) -> Context:
        venues = self._directory.venues
        zone: tzinfo = venue.zone if venue else self._settings.timezone or (venues[0].zone if venues else UTC)
        now = line.now or datetime.now(UTC).replace(second=0, microsecond=0)
        asked = line.asked or frozenset()
        return Context(
            now.astimezone(zone) if now.tzinfo else now.replace(tzinfo=zone),
            stage=line.stage or ("answer" if asked else "opening"),
            asked=asked,
            listed=listed_in(self._directory),
            date_order=venue.date_order if venue else None,
        )


def _venue(directory: Directory, name: str | None) -> Venue | None:
    return directory.find(name) if name else directory.sole_venue


@contextmanager
def open_bench(settings: Settings) -> Iterator[Bench]:
    """Synchronous, so that a command can wait for its next line and still hear Ctrl-C."""
    with asyncio.Runner() as runner:
        bench, stack = Bench(settings, runner), AsyncExitStack()
        try:
            if settings.has_model:
                runner.run(stack.enter_async_context(bench.connected()))
            yield bench
        finally:
            runner.run(stack.aclose())


def known_workflow(name: str) -> str:
    if name.strip().lower() not in WORKFLOWS:
        raise SetupError(f'"{name}" is not a workflow. Choose from {", ".join(WORKFLOWS)}.')
    return name.strip().lower()
