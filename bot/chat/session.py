"""What the terminal's two faces share: which book they open, and a worker of their own."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

from adapters import venue_file
from adapters.storage.backend import is_postgres
from adapters.terminal.platform import NAME, Shown, TerminalPlatform
from bot.settings import Settings
from bot.venue_watch import VenueWatch, take_up_book
from bot.wiring import build_model, open_services
from bot.worker import Worker
from core.messages import OPENS_FORM, Form, Incoming
from core.services import Clock, Services


@dataclass(frozen=True)
class Session:
    services: Services
    worker: Worker
    model_calls: Callable[[], int]
    """So far."""
    watch: VenueWatch | None = None

    async def catch_up(self) -> None:
        """With an edit of the venue file, and then with whatever has fallen due."""
        if self.watch:
            await self.watch.catch_up(self.services)
        await self.worker.settle()

    async def form_for(self, message: Incoming) -> Form | None:
        """The form that a tap opens, if it does."""
        opens_one = (message.press or "").startswith(OPENS_FORM) and message.values is None
        return await self.worker.views.form(message) if opens_one else None


@asynccontextmanager
async def open_session(settings: Settings, clock: Clock, show: Callable[[Shown], None]) -> AsyncIterator[Session]:
    directory = None
    if settings.venue_file is None:
        directory = venue_file.sample()
        settings = settings.model_copy(update={"db": sample_book(settings)})
    model = build_model(settings)
    watch = VenueWatch(settings.venue_file) if settings.venue_file else None
    async with open_services(settings, clock, directory=directory, model=model, watch=watch) as services:
        await take_up_book(services)
        worker = Worker(services, [TerminalPlatform(show)], pinned=[NAME])
        yield Session(services, worker, lambda: model.usage.calls if model else 0, watch)


def sample_book(settings: Settings) -> str:
    """The sample venue's bookings go in a file of their own, beside the real book."""
    book = Path("maitre.db" if is_postgres(settings.db) else settings.db)
    return str(book.with_name(f"{book.stem}-sample.db"))
