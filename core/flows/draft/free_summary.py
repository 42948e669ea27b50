"""A day's free times, in a line."""

from datetime import date

from core.book.rules import is_open
from core.book.venue import Venue
from core.catalogue import clock_time
from core.flows.turn import Turn
from core.reading.reading import MEALS, Meal
from core.replies import cards


def free_summary(turn: Turn, venue: Venue, day: date, times: list[int], meal: Meal | None) -> str:
    """Runs of half hours are shown as ranges."""
    if not times and not is_open(turn.book, venue, day):
        return turn.say("free.closed")
    if not times and meal and not any(venue.seats_at(day, minute) for minute in MEALS[meal]):
        return turn.say("free.not_served", hours=cards.hours_text(turn.say, venue, day))
    if not times:
        return turn.say("free.nothing")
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
