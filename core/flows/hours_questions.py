"""Questions about when a venue is open."""

from datetime import date, timedelta
from functools import partial
from itertools import groupby

from core.book.rules import is_open, within_reach
from core.book.venue import Venue
from core.dialogue.commands import AskVenue
from core.dialogue.frames import Draft
from core.flows.table_in_hand import table_in_hand
from core.flows.turn import Turn
from core.reading.topics import holds
from core.replies import cards

_A_WEEK = 7
_DAYS_AHEAD = 100
_MOST_BREAKS = 3
_A_MONDAY = date(2024, 1, 1)


def about_the_hours(turn: Turn, venue: Venue, command: AskVenue) -> str:
    """The venue file tells when a party may sit down, and not when the kitchen or the doors close."""
    say, days = turn.say, [day for day in command.details.dates if within_reach(turn.book, day)]
    if command.details.wish and len(days) >= _A_WEEK:  # the bot is about to propose one of them
        days = days[:1]
    caveat = ""
    for key, kind in (("closing", "link.closing"), ("last_orders", "topic.last_orders")):
        if holds(turn.message.text, kind):
            if told := [fact for fact in venue.facts.values() if holds(fact, kind)]:
                return "\n".join(told)
            days = days or list(filter(None, [table_in_hand(turn, venue, command)[0].day]))
            caveat = say(f"question.{key}")
    in_hand = table_in_hand(turn, venue, command)[0].day
    if in_hand and not (days or caveat or holds(turn.message.text, "link.every_day")):
        days, caveat = [in_hand], say("question.last_seating")
    if days:
        is_weekly = all(map(partial(_is_its_day_off, venue), days)) and len({day.weekday() for day in days}) == 1
        is_refused_below = isinstance(turn.frame, Draft) and [turn.frame.day] == days
        answers = [_hours_on(turn, venue, day) for day in (days[:1] if is_weekly else days)]
        return say.sentences(
            *answers, say("question.closed_weekly") if is_weekly and not is_refused_below else "", caveat
        )
    lines = [say("question.hours")]
    for hours, run in groupby(range(7), key=lambda weekday: cards.hours_text(say, venue, weekday)):
        names = [say.weekday(_A_MONDAY + timedelta(days=weekday)) for weekday in run]
        label = say("card.window", first=names[0], last=names[-1]) if names[1:] else names[0]
        lines.append(f"{label}: {hours or say('free.closed')}")
    return "\n".join(filter(None, (*lines, _coming_breaks(turn, venue), caveat)))


def _coming_breaks(turn: Turn, venue: Venue) -> str:
    """Whoever asks how late in the year it is open is not answered by the weekly hours."""
    today = turn.book.today(venue.name)
    found = dict.fromkeys(filter(None, (venue.break_round(today + timedelta(n)) for n in range(_DAYS_AHEAD))))
    breaks = [cards.days_text(turn.say, turn.now, *days) for days in found][:_MOST_BREAKS]
    return turn.say("question.breaks", days=turn.say.all_of(breaks)) if breaks else ""


def _hours_on(turn: Turn, venue: Venue, day: date) -> str:
    key = "question.hours_on" if is_open(turn.book, venue, day) else "refused.closed_day"
    hours = cards.hours_text(turn.say, venue, day)
    return turn.say(key, restaurant=venue.name, day=cards.day_text(turn.say, turn.now, day), hours=hours)


def _is_its_day_off(venue: Venue, day: date) -> bool:
    return not (venue.windows(day) or venue.hours.get(day.weekday()))
