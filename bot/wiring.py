"""The one place where the parts are put together."""

import asyncio
import logging
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Any

from adapters import venue_file
from adapters.llm.breaker import PAUSE
from adapters.storage.database import Database
from bot.settings import Settings
from bot.venue_watch import VenueWatch, take_up_book
from bot.worker import Worker
from core.book.venue import Directory
from core.guardrails.guarded import GuardedModel
from core.platform import Platform
from core.services import Clock, Services

if TYPE_CHECKING:
    from adapters.llm.openai_model import OpenAIModel

log = logging.getLogger(__name__)


def real_clock() -> datetime:
    return datetime.now(UTC)


def load_directory(settings: Settings) -> Directory:
    return venue_file.load(settings.venue_file) if settings.venue_file else Directory()


def build_model(settings: Settings, *, pauses: bool = True) -> "OpenAIModel | None":
    if not settings.has_model:
        return None
    from adapters.llm.openai_model import OpenAIModel  # a second of start-up that only its users should pay

    return OpenAIModel(
        settings.openai_api_key.get_secret_value() if settings.openai_api_key else None,
        settings.openai_base_url,
        settings.openai_model,
        settings.model_timeout,
        settings.reasoning_effort,
        settings.checker_model,
        PAUSE if pauses else 0,
    )


@asynccontextmanager
async def open_services(
    settings: Settings,
    clock: Clock = real_clock,
    *,
    directory: Directory | None = None,
    model: "OpenAIModel | None" = None,
    watch: VenueWatch | None = None,
) -> AsyncIterator[Services]:
    """The venues and the model are those of the settings, unless they are given. The settings' file is watched."""
    watch = watch or (VenueWatch(settings.venue_file) if settings.venue_file and not directory else None)
    directory = directory or load_directory(settings)
    options = settings.options()
    async with AsyncExitStack() as stack:
        store = await stack.enter_async_context(Database.open(settings.db, clock))
        if model := model or build_model(settings):
            stack.push_async_callback(model.close)
        services = Services(store, clock, directory, GuardedModel(model, store, options) if model else None, options)
        if watch:
            await stack.enter_async_context(watch.running(services))
        yield services


async def serve(settings: Settings, platforms: Sequence[Platform], stop: asyncio.Event) -> None:
    """Serve the platforms until `stop` is set, then drain."""
    async with AsyncExitStack() as stack:
        services = await stack.enter_async_context(open_services(settings))
        await take_up_book(services)
        worker = Worker(services, platforms)
        for platform in platforms:
            stack.push_async_callback(platform.close)
        if not await _started(platforms, worker, stop):
            return
        async with worker.running():
            venues = len(services.directory.venues)
            log.info("ready", extra={"platforms": [p.name for p in platforms], "venues": venues})
            await stop.wait()
            log.info("stopping")
            for platform in platforms:
                await platform.stop_listening()


async def _started(platforms: Sequence[Platform], worker: Worker, stop: asyncio.Event) -> bool:
    """False if told to stop first, as a platform that is out of reach may keep us waiting."""
    starts = [asyncio.create_task(platform.start(worker)) for platform in platforms]
    started: asyncio.Future[Any] = asyncio.gather(*starts)
    stopped = asyncio.create_task(stop.wait())
    try:
        await asyncio.wait([started, stopped], return_when=asyncio.FIRST_COMPLETED)
        return started.done() and started.result() is not None
    finally:
        for task in (*starts, stopped):
            task.cancel()
        await asyncio.gather(started, *starts, stopped, return_exceptions=True)
