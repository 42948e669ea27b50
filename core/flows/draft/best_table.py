"""Proposes the best free table inside a guest's wish."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date, timedelta

from core.book.booking import Booking
from core.book.events import Request
from core.book.rules import check_fields, within_reach
from core.book.venue import DAY
from core.catalogue import clock_time
from core.dialogue.frames import Draft
from core.flows.draft.ask import USUAL_TIME, floor_on
from core.flows.draft.merge import D
from core.flows.draft.wishes import wishes_of
from core.flows.turn import Turn
from core.reading.reading import A_SITTING, MEALS, Wish
from core.reading.topics import holds
from core.replies import cards
from core.replies.refusals import refusal_text

MOST_DAYS = 31
_EVERY = 30
_AN_HOUR = 60
_A_WEEK = 7
_MOST_RANKED = 3
"""More days than this are a stretch, and have no first choice."""


def with_best_table(turn: Turn, draft: D, current: Booking | None) -> D:
    """The wish waits until the restaurant, the party and whatever it does not leave open are known."""
    wish = draft.wish
    if not wish or not set(draft.missing) <= wish.settles or not (days := _days(turn, draft, wish)):
        return draft
    draft, actor = replace(draft, wish=None), turn.actor(draft.as_staff)
    wishes = wishes_of(turn, draft, current)
    against_the_first = None
    for day, minute in _slots(turn, draft, wish, days, current):
        table = Request(draft.restaurant, day, minute, draft.party_size)
        if refusal := check_fields(turn.book, actor, table, current, wishes):
            against_the_first = against_the_first or refusal
            continue
        has_a_first_choice = 1 < len(draft.day_options) <= _MOST_RANKED or len(draft.time_options) > 1
        if against_the_first and (has_a_first_choice or _has_a_fallback(draft, wish)):
            turn.answer(refusal_text(turn.say, turn.book, actor, against_the_first, current))
        elif not turn.directory.find(draft.restaurant) and (others := _other_choices(turn, draft, wish, day, minute)):
            turn.answer(turn.say("call.other_choices", choices=turn.say.any_of(others)))
        elif turn.directory.find(draft.restaurant) and (free := _also_free(turn, draft, table, days, current)):
            named = turn.say.all_of(cards.day_text(turn.say, turn.now, other) for other in free)
            turn.answer(turn.say("free.several_as_well" if free[1:] else "free.as_well", day=named))
        is_asked = wish.lean != "usual" and not wish.windows and holds(turn.message.text, "link.asks_when")
        if is_asked and turn.directory.find(draft.restaurant):
            turn.answer(turn.say(f"free.{wish.lean}", time=clock_time(minute)))
        return replace(draft, day=day, minute=minute, day_options=(), time_options=())
    if check_fields(turn.book, actor, draft.request, current, wishes):  # the refusal says more, and the wish can wait
        return replace(draft, wish=wish)
    turn.answer(turn.say("free.nothing_fits"))
    return draft


def _also_free(turn: Turn, draft: Draft, best: Request, days: list[date], current: Booking | None) -> list[date]:
    """Their other choices of day, where they gave one time for all."""
    actor, wishes = turn.actor(draft.as_staff), wishes_of(turn, draft, current)
    has_one_time = len({minute % (DAY // 2) for minute in draft.time_options}) <= 1
    others = [day for day in days[:_A_WEEK] if day != best.day and has_one_time]
    free = (day for day in others if not check_fields(turn.book, actor, replace(best, day=day), current, wishes))
    return list(free)


def _other_choices(turn: Turn, draft: Draft, wish: Wish, day: date, minute: int) -> list[str]:
    """For whoever phones, since only the restaurant knows whether the first choice is free."""
    say, windows = turn.say, [(first, last) for first, last in wish.windows[:1] if last - first < A_SITTING]
    days = [cards.day_text(say, turn.now, other) for other in draft.day_options if other != day]
    if len(draft.day_options) == len(draft.time_options) > 1:
        times = [time for other, time in zip(draft.day_options, draft.time_options, strict=True) if other != day]
        return [f"{other} {clock_time(time)}" for other, time in zip(days, times, strict=True)]
    spans = [say("card.window", first=clock_time(first), last=clock_time(last)) for first, last in windows]
    others = (other for other in draft.time_options if 0 < abs(other - minute) < DAY // 4)  # 12 is not also midnight
    return [*days, *map(clock_time, others), *spans]


def _days(turn: Turn, draft: Draft, wish: Wish) -> list[date]:
    if draft.day or not wish.any_day:
        days = [draft.day] if draft.day else []
    elif draft.span and not draft.day_options:
        first, last = draft.span
        days = [first + timedelta(n) for n in range(min((last - first).days + 1, MOST_DAYS))]
    else:
        days = list(draft.day_options)
    return days[::-1] if wish.lean == "late" else days


def _slots(
    turn: Turn, draft: Draft, wish: Wish, days: list[date], current: Booking | None
) -> Iterator[tuple[date, int]]:
    if len(days) == len(draft.time_options) > 1 and draft.day_options:  # each choice names its own time
        yield from zip(days, draft.time_options, strict=True)
        return
    named = draft.time_options or (() if draft.minute is None else (draft.minute,))
    for day in (day for day in days if within_reach(turn.book, day)):
        others = _times(turn, draft, wish, day, current) if not named or _has_a_fallback(draft, wish) else []
        yield from ((day, minute) for minute in (*named, *others))


def _has_a_fallback(draft: Draft, wish: Wish) -> bool:
    """As in "at 11, or else as early as you can"."""
    return draft.minute is not None and draft.minute == wish.near and wish.lean != "usual"


def _times(turn: Turn, draft: Draft, wish: Wish, day: date, current: Booking | None) -> list[int]:
    """The best first. An unlisted restaurant's hours are not known, so only a window can be settled for it."""
    if venue := turn.directory.find(draft.restaurant):
        floor, wishes = floor_on(turn, venue, day, current), wishes_of(turn, draft, current)
        every = _EVERY // 2 if wish.near or wish.lean != "usual" else _EVERY
        times = floor.free_times(draft.party_size or 1, wishes, every)
    else:
        times = [m for first, last in wish.windows[:1] for m in (first, *range(0, last + 1, _EVERY)) if m % 15 == 0]
    if wish.windows:
        times = [minute for minute in times if any(first <= minute <= last for first, last in wish.windows)]
    if draft.meal:
        times = [minute for minute in times if minute in MEALS[draft.meal]] or (times if wish.windows else [])
    if wish.lean == "usual":
        best = wish.near or _best_in(wish, USUAL_TIME if draft.meal in (None, "evening") else 12 * 60)
        return sorted(times, key=lambda minute: abs(minute - best))
    in_likeliest = [m for m in times if any(first <= m <= last for first, last in wish.windows[:1])]
    return sorted(in_likeliest or times, reverse=wish.lean == "late")


def _best_in(wish: Wish, usual: int) -> int:
    """The start of a short window. A longer one's middle, unless it holds the usual time or is open at one end."""
    first, last = wish.windows[0] if wish.windows else (0, DAY)
    if last - first <= _AN_HOUR:
        return first
    return usual if first <= usual < last or last - first == A_SITTING else (first + last) // 2
