"""Answers "what's free on Friday?"."""

from dataclasses import replace
from datetime import date, timedelta

from core.book.floor import Floor
from core.book.notes import added
from core.book.rules import FURTHEST_DAYS, is_open
from core.book.venue import Venue
from core.booking.asking import USUAL_PARTY, USUAL_TIME, Offer, show, so_far, time_offer
from core.booking.draft import Draft
from core.booking.merge import MEALS
from core.booking.request import advance
from core.catalogue import clock_time
from core.flows.turn import Turn
from core.messages import Card
from core.reading.reading import Reading
from core.replies import cards

MOST_DAYS = 7


def list_free(turn: Turn, draft: Draft, reading: Reading) -> None:
    """What the draft already has stays as it is, until the guest picks one of the times."""
    say = turn.say
    named = reading.restaurant or draft.restaurant
    venue = turn.directory.find(named) if named else turn.directory.sole_venue
    size = reading.party_size or draft.party_size
    days = _days(turn, draft, reading, named)
    if not venue or not days or (size or 0) > venue.largest_party:
        if named and not venue:
            turn.asides.append(say("free.unlisted", restaurant=named))
        advance(turn, draft, reading)
        return
    free = {day: _free(turn, venue, day, size or USUAL_PARTY, draft, reading) for day in days}
    listed = tuple((cards.day_text(say, turn.now, day), _summary(turn, venue, day, free[day])) for day in days)
    offers = [
        (label, replace(offer, restaurant=venue.name, party_size=size))
        for label, offer in _offers(turn, {day: times for day, times in free.items() if times})
    ]
    only_day = days[0] if len(days) == 1 and free[days[0]] else None
    kept = replace(
        draft,
        restaurant=draft.restaurant or venue.name,
        day=draft.day or only_day,
        party_size=draft.party_size or size,
        notes=added(draft.notes, reading.notes),
    )
    heading = say("free.heading", restaurant=venue.name, party=cards.party(say, size or USUAL_PARTY))
    if kept.missing:
        closing = say("ask.several", parts=say.all_of(say(f"ask.part.{field}") for field in kept.missing))
    else:
        closing = say("free.draft_stands", when=cards.moment(say, turn.now, kept.day or days[0], kept.minute or 0))
    text = "\n".join((heading, *(f"{day}: {times}" for day, times in listed), closing))
    unchanged = kept.substance == draft.substance
    show(turn, kept, Card(text, facts=so_far(turn, kept)), draft.asking if unchanged else kept.missing, offers)


def _days(turn: Turn, draft: Draft, reading: Reading, restaurant: str | None) -> list[date]:
    today = turn.book.today(restaurant)
    if reading.dates:
        days = list(reading.dates)
    elif reading.span:
        first, last = max(reading.span[0], today), reading.span[1]
        days = [first + timedelta(days=n) for n in range(min((last - first).days + 1, MOST_DAYS))]
    else:
        days = [draft.day or (draft.full_at[0] if draft.full_at else today)]
    return [day for day in days if 0 <= (day - today).days <= FURTHEST_DAYS]


def _free(turn: Turn, venue: Venue, day: date, size: int, draft: Draft, reading: Reading) -> list[int]:
    times = Floor.load(turn.tx, venue, day, without=draft.code).free_times(size)
    return [minute for minute in times if not reading.meal or minute in MEALS[reading.meal]]


def _summary(turn: Turn, venue: Venue, day: date, times: list[int]) -> str:
    """Runs of half hours are shown as ranges."""
    if not times:
        return turn.say("free.nothing" if is_open(turn.book, venue, day) else "free.closed")
    runs: list[list[int]] = []
    for minute in times:
        if runs and minute - runs[-1][-1] <= 30:
            runs[-1].append(minute)
        else:
            runs.append([minute])
    return turn.say.listing(
        turn.say("card.window", first=clock_time(run[0]), last=clock_time(run[-1])) if run[1:] else clock_time(run[0])
        for run in runs
    )


def _offers(turn: Turn, free: dict[date, list[int]]) -> list[Offer]:
    each = 5 if len(free) == 1 else 1
    return [
        time_offer(turn, day, minute, name_day=each == 1)
        for day, times in free.items()
        for minute in sorted(sorted(times, key=lambda minute: abs(minute - USUAL_TIME))[:each])
    ]
