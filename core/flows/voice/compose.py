"""The evaluator-optimizer: one call writes, code and a second call check, and their objections go back."""

import logging

from core.book.booking import Booking
from core.book.venue import Venue
from core.flows.voice import prompts
from core.flows.voice.checks import faults_in
from core.flows.voice.prompts import LineAnswer, ReviewAnswer
from core.model import Model, ModelError

log = logging.getLogger(__name__)

MOST_ROUNDS = 3


async def compose(model: Model, booking: Booking, venue: Venue) -> str | None:
    """A line that passed every check, or None."""
    line, faults = "", list[str]()
    for _ in range(MOST_ROUNDS):
        try:
            written = await model.ask(prompts.writer(booking, venue, line, faults), LineAnswer)
            line = " ".join(written.value.line.split())
            # Code goes first: it is free, and no opinion of the checker's can overrule it.
            faults = faults_in(line, booking, venue) or await _review(model, line, booking, venue)
        except ModelError as error:
            if error.cause in ("invalid", "truncated"):
                continue
            log.info("no personal line", extra={"reason": str(error)})
            return None
        if not faults:
            return line
    log.info("no personal line", extra={"reason": f"none passed the checks in {MOST_ROUNDS} rounds"})
    return None


async def _review(model: Model, line: str, booking: Booking, venue: Venue) -> list[str]:
    return (await model.ask(prompts.checker(line, booking, venue), ReviewAnswer)).value.faults()
