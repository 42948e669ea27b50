"""The agent's tools. They reach the book only through `Lookup`, which cannot write, and remember what they showed."""

import logging
from calendar import day_abbr
from dataclasses import dataclass, field
from datetime import date

from pydantic import ValidationError

from core.book.venue import Venue
from core.catalogue import DEFAULT_LANGUAGE, catalogue, clock_time
from core.guardrails.tools import may_call
from core.lookup import MOST_DAYS, Lookup
from core.model import Tool, ToolCall
from core.reading.workflows.enquiry import Slot
from core.reading.workflows.schemas import Schema

log = logging.getLogger(__name__)

_LAST_YEAR = 2200


class VenueFacts(Schema):
    restaurant: str | None


class FreeTimes(VenueFacts):
    first_day: str
    last_day: str
    party_size: int


class MyBookings(Schema):
    pass


_WHICH = "restaurant is a listed name, or null for all."
READ_ONLY = (
    Tool("free_times", f"Free times on each of up to {MOST_DAYS} days, given as YYYY-MM-DD. {_WHICH}", FreeTimes),
    Tool("my_bookings", "The writer's own upcoming bookings.", MyBookings),
    Tool("venue_facts", f"Opening hours, and facts by topic. {_WHICH}", VenueFacts),
)


class Mistake(Exception):
    """Each argument is a sentence that goes back to the model, for another try."""


def explain(error: Mistake | ValidationError) -> list[str]:
    if isinstance(error, Mistake):
        return list(error.args)
    return [f"{'.'.join(map(str, fault['loc'])) or 'arguments'}: {fault['msg']}" for fault in error.errors()]


@dataclass
class Toolbox:
    lookup: Lookup
    slots: list[Slot] = field(default_factory=list)
    """Every free time that was returned."""

    async def run(self, call: ToolCall) -> object:
        if not (verdict := may_call(call.name, [tool.name for tool in READ_ONLY])).passed:
            log.warning("the agent asked for a tool that it may not use")
            raise Mistake(verdict.reply(catalogue(DEFAULT_LANGUAGE)))
        log.debug("tool call", extra={"tool": call.name})
        if call.name == "free_times":
            return await self._free_times(FreeTimes.model_validate_json(call.arguments))
        if call.name == "venue_facts":
            venues = self._venues(VenueFacts.model_validate_json(call.arguments).restaurant)
            return {venue.name: {"hours": _hours(venue), "facts": dict(venue.facts)} for venue in venues}
        return await self._my_bookings()

    async def _free_times(self, wanted: FreeTimes) -> object:
        first, last = _day(wanted.first_day), _day(wanted.last_day)
        if not 0 <= (last - first).days < MOST_DAYS:
            raise Mistake(f"Ask for 1 to {MOST_DAYS} days, with first_day first.")
        if wanted.party_size < 1:
            raise Mistake("party_size must be at least 1.")
        result = {}
        for venue in self._venues(wanted.restaurant):
            free = await self.lookup.free_times(venue, first, last, wanted.party_size)
            self.slots += [Slot(venue.name, day, minute, wanted.party_size) for day in free for minute in free[day]]
            result[venue.name] = {f"{day:%a %Y-%m-%d}": ", ".join(map(clock_time, free[day])) or None for day in free}
        return result

    async def _my_bookings(self) -> object:
        bookings = await self.lookup.my_bookings()
        # Notes hold allergies, which the provider has no need to see.
        return [
            {
                "code": booking.code,
                "restaurant": booking.restaurant,
                "when": f"{booking.local:%a %Y-%m-%d %H:%M}",
                "party_size": booking.party_size,
                "status": booking.status,
            }
            for booking in bookings
        ]

    def _venues(self, name: str | None) -> tuple[Venue, ...]:
        directory = self.lookup.services.directory
        if venue := directory.find(name):
            return (venue,)
        if name or not directory.venues:
            listed = ", ".join(venue.name for venue in directory.venues) or "none"
            raise Mistake(f"Only listed restaurants can be looked up. Listed: {listed}.")
        return directory.venues


def _day(text: str) -> date:
    try:
        day = date.fromisoformat(text)
    except ValueError:
        raise Mistake("Give days as YYYY-MM-DD.") from None
    if not 2000 <= day.year <= _LAST_YEAR:  # date arithmetic overflows at the ends of the calendar
        raise Mistake("Take days from the calendar.")
    return day


def _hours(venue: Venue) -> dict[str, list[str]]:
    return {
        day_abbr[weekday]: [f"{clock_time(first)}-{clock_time(last)}" for first, last in windows]
        for weekday, windows in sorted(venue.hours.items())
    }
