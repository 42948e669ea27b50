"""Days, party sizes and times to pick from, so that a table can be booked by taps alone."""

from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from itertools import islice

from core.book.booking import Booking
from core.book.events import Request
from core.book.floor import Floor
from core.book.rules import check_fields
from core.book.venue import Venue
from core.catalogue import clock_time
from core.dialogue.commands import SetDetails
from core.dialogue.conversation import Option
from core.dialogue.frames import Draft
from core.flows.draft.wishes import wishes_of
from core.flows.turn import Turn
from core.messages import MOST_OPTIONS
from core.reading.reading import MEALS, Details, Field
from core.replies import cards

MOST_DAYS = 10
_DAYS_SEARCHED = 21
_LARGEST_PARTY = 20
_ANY_TIME = range(11 * 60, 22 * 60 + 1, 30)
"""For an unlisted restaurant, whose hours are not known."""

Picks = list[tuple[str, Details]]


def drop_downs(turn: Turn, draft: Draft, asking: Sequence[Field], current: Booking | None) -> list[Option]:
    """Times come last, since which are free depends on the day and the party."""
    say, venue = turn.say, turn.directory.find(draft.restaurant)
    lists: dict[Field, Picks] = {}
    if "restaurant" in asking:
        return []
    if "date" in asking:
        days = islice(_days(turn, draft, venue, current), MOST_DAYS)
        lists["date"] = [(cards.day_text(say, turn.now, day), Details(dates=(day,))) for day in days]
    if "party_size" in asking:
        sizes = range(1, min(venue.largest_party if venue else _LARGEST_PARTY, _LARGEST_PARTY) + 1)
        fitting = (
            n for n in sizes if _passes(turn, draft, Request(draft.restaurant, draft.day, draft.minute, n), current)
        )
        lists["party_size"] = [(cards.party(say, size), Details(party_size=size)) for size in fitting]
    if "time" in asking and draft.day and draft.party_size:
        times = _thinned(_times(turn, draft, venue, draft.day, current))
        lists["time"] = [(clock_time(minute), Details(dates=(draft.day,), times=(minute,))) for minute in times]
    return [
        Option(label, (SetDetails(details),), menu=say(f"card.{field}"))
        for field, picks in lists.items()
        for label, details in picks
    ]


def _days(turn: Turn, draft: Draft, venue: Venue | None, current: Booking | None) -> Iterator[date]:
    today = turn.book.today(draft.restaurant)
    first = max(today, draft.span[0]) if draft.span else today
    for day in (first + timedelta(n) for n in range(_DAYS_SEARCHED)):
        request = Request(draft.restaurant, day, draft.minute, draft.party_size)
        if _passes(turn, draft, request, current) and (
            draft.minute is not None or _times(turn, draft, venue, day, current)
        ):
            yield day


def _times(turn: Turn, draft: Draft, venue: Venue | None, day: date, current: Booking | None) -> list[int]:
    if venue:
        floor = Floor.besides(turn.tx, venue, day, current)
        times = floor.free_times(draft.party_size or 1, wishes_of(turn, draft, current))
    else:
        times = [m for m in _ANY_TIME if _passes(turn, draft, Request(draft.restaurant, day, m), current)]
    return [minute for minute in times if not draft.meal or minute in MEALS[draft.meal]]


def _passes(turn: Turn, draft: Draft, request: Request, current: Booking | None) -> bool:
    return not check_fields(turn.book, turn.actor(draft.as_staff), request, current)


def _thinned(times: list[int]) -> list[int]:
    """Spread over the whole day, where there are more than a list holds."""
    return times[:: -(-len(times) // MOST_OPTIONS) or 1]
