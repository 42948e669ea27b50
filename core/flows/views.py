"""What a platform shows at once, outside the queue: a form, the Home view, and completions."""

from collections.abc import Callable
from typing import TypeVar

from core.flows.booking_form import open_form
from core.flows.home import home
from core.flows.host.completions import completions
from core.flows.host.forms import form_for as staff_form
from core.flows.turn import Turn
from core.flows.turn_start import open_turn
from core.messages import Card, Form, Incoming
from core.services import Services

T = TypeVar("T")

FORMS: tuple[Callable[[Turn], Form | None], ...] = (open_form, staff_form)
"""Each gives None for a button that is not its own, is out of date, or is not this user's to tap."""


class BookViews:
    def __init__(self, services: Services) -> None:
        self._services = services

    async def form(self, tap: Incoming) -> Form | None:
        return await self._look(tap, lambda turn: next(filter(None, (make(turn) for make in FORMS)), None))

    async def home(self, visit: Incoming) -> list[Card]:
        return await self._look(visit, home)

    async def completions(self, typed: Incoming) -> list[tuple[str, str]]:
        return await self._look(typed, completions)

    async def _look(self, message: Incoming, view: Callable[[Turn], T]) -> T:
        """The turn is never ended, and the book is not locked."""
        return await self._services.store.peek(lambda tx: view(open_turn(tx, self._services, message)))
