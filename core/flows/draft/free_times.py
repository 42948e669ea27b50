"""Answers "what's free on Friday?"."""

from dataclasses import replace
from datetime import date, timedelta

from core.book.booking import Booking
from core.book.rules import FURTHEST_DAYS
from core.dialogue.frames import Draft
from core.flows.draft.ask import USUAL_PARTY, USUAL_TIME, floor_on, question_for, so_far, time_offer
from core.flows.draft.free_summary import free_summary
from core.flows.draft.wishes import wishes_of
from core.flows.turn import Prompt, Turn
from core.messages import Card
from core.reading.reading import MEALS, Details
from core.replies import cards

MOST_DAYS = 7


def list_free_times(turn: Turn, draft: Draft, wish: Details, current: Booking | None) -> Prompt | None:
    """What the draft already has stays as it is, until the guest picks a time. None if there is nothing to list."""
    say = turn.say
    named = wish.restaurant or draft.restaurant
    venue = turn.directory.find(named)
    size = wish.party_size or draft.party_size
    if "date" in wish.rejected and draft.day and not (wish.dates or wish.span):  # "not Monday. What comes next?"
        first = draft.day + timedelta(1)
        last = draft.span[1] if draft.span and draft.span[1] >= first else first + timedelta(MOST_DAYS - 1)
        draft = replace(draft, day=None, span=(first, last))
    days = _days(turn.book.today(named), draft, wish)
    if not venue or not days or (size or 0) > venue.largest_party:
        if named and not venue:
            turn.answer(say("free.unlisted", restaurant=named))
        return None
    wishes = wishes_of(turn, replace(draft, restaurant=venue.name), current)
    free = {day: floor_on(turn, venue, day, current).free_times(size or USUAL_PARTY, wishes) for day in days}
    if meal := wish.meal or (draft.meal if draft.minute is None else None):
        free = {day: [minute for minute in times if minute in MEALS[meal]] for day, times in free.items()}
    if windows := wish.wish.windows if wish.wish else ():  # "not before 6"
        within = {day: [m for m in times if any(a <= m <= b for a, b in windows)] for day, times in free.items()}
        free = within if any(within.values()) else free
    each = 5 if sum(map(bool, free.values())) == 1 else 1
    options = tuple(
        time_offer(turn, day, minute, name_day=each == 1, also=Details(restaurant=venue.name, party_size=size))
        for day, times in free.items()
        for minute in _worth_a_button(times, each, draft.minute or USUAL_TIME)
    )
    kept = replace(
        draft,
        restaurant=draft.restaurant or venue.name,
        day=draft.day or (days[0] if len(days) == 1 and free[days[0]] else None),
        party_size=draft.party_size or size,
        span=wish.span or draft.span,
        meal=wish.meal or draft.meal,
    )
    heading = say("free.heading", restaurant=venue.name, party=cards.party(say, size or USUAL_PARTY))
    lines = (f"{cards.day_text(say, turn.now, day)}: {free_summary(turn, venue, day, free[day], meal)}" for day in days)
    if kept.missing:
        closing = question_for(say, kept.missing)
    else:
        closing = say("free.draft_stands", when=cards.moment(say, turn.now, kept.day or days[0], kept.minute or 0))
    card = Card("\n".join((heading, *lines, closing)), facts=so_far(turn, kept, current))
    was_read_back = turn.stack[-1].asking == ("confirm",) and turn.scene.frame == kept
    return Prompt(kept, card, ("confirm",) if was_read_back else kept.missing, options)


def _worth_a_button(times: list[int], most: int, usual: int) -> list[int]:
    """Those near the usual time. If there is room, the first and the last too, for "the earliest" to mean."""
    ends = (times[0], times[-1]) if times and most > 1 else ()
    return sorted(sorted(times, key=lambda minute: (minute not in ends, abs(minute - usual)))[:most])


def _days(today: date, draft: Draft, wish: Details) -> list[date]:
    span = wish.span or (None if draft.day else draft.span)
    if wish.dates:
        days = list(wish.dates)
    elif span:
        first = max(span[0], today)
        days = [first + timedelta(days=n) for n in range(min((span[1] - first).days + 1, MOST_DAYS))]
    else:
        days = [draft.day or (draft.full_at[0] if draft.full_at else today)]
    return [day for day in days if 0 <= (day - today).days <= FURTHEST_DAYS]
