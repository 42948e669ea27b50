"""Reads what a guest leaves to the bot: a window of time, the earliest table, any day, a first and a second choice."""

from dataclasses import replace

from core.reading.chart import Phrase
from core.reading.context import Context
from core.reading.message import Message
from core.reading.reading import A_SITTING, Reading, Wish
from core.reading.times import resolve_time

_A_QUICK_MEAL = 60
_USUAL_STAY = 120
_NEARBY = 60


def read_wish(message: Message, reading: Reading) -> Reading:
    everything = range(len(message.tokens))
    bounded = [p for p in message.all("value.time") if p.slots.keys() & {"at_most", "below", "at_least"}]
    windows = _windows(message, bounded, reading) if reading.times else ()
    extreme = next((p.get("n") for p in message.all("value.choice") if "extreme" in p), None)
    leaves_it = message.find("link.any_time", everything) if reading.dates or reading.span or reading.meal else []
    ranks = message.find("link.ranks", everything) if len(reading.dates) > 1 or reading.time_choice else []
    if len(reading.dates) > 1:
        ranks = [*ranks, *filter(None, (message.before(p.start, "link.prefers") for p in message.all("value.date")))]
    if not (windows or extreme or leaves_it or ranks):
        return _or_the_nearest(message, _in_time_to_leave(message, reading))
    for link in (*leaves_it, *ranks):
        message.take(link.start, link.end, but=message.all("value.meal", "value.date", "value.time", "value.span"))
    only_after = bool(bounded) and all("at_least" in phrase for phrase in bounded) and len(windows) > 0
    only_after &= not any(_upper_end(message, phrase) for phrase in bounded)
    wish = Wish(
        windows,
        lean="late" if extreme == -1 else "early" if extreme or only_after else "usual",
        any_day=bool((ranks and len(reading.dates) > 1) or (reading.span and (leaves_it or extreme))),
        any_time=bool(windows or extreme or (leaves_it and not reading.times) or (ranks and reading.time_choice)),
    )
    return replace(reading, wish=wish, time_choice=reading.time_choice and not windows)


def _or_the_nearest(message: Message, reading: Reading) -> Reading:
    if "closest" not in reading.hints or not reading.times or message.context.asked:
        return reading
    windows = tuple((minute - _NEARBY, minute + _NEARBY) for minute in reading.times)
    return replace(reading, times=(), wish=Wish(windows, any_time=True, near=reading.times[0]))


def _in_time_to_leave(message: Message, reading: Reading) -> Reading:
    """ "We must be out by 7:30" asks for a table early enough, unless they name one."""
    ends = [phrase for phrase in message.find("value.time", range(len(message.tokens))) if "leaving" in phrase]
    if len(ends) != 1 or reading.time_shift or not (reading.dates or "time" in message.context.asked):
        return reading
    end = resolve_time(ends[0].slots, reading.meal)[0]
    if reading.times and reading.times[0] < end:  # a later one is that of whatever they are leaving for
        return reading
    return replace(reading, times=(), wish=done_by(end, message.context))


def done_by(end: int, context: Context) -> Wish:
    stay = max((venue.stay_minutes for venue in context.listed), default=0) or _USUAL_STAY
    return Wish(((end - A_SITTING, end - _A_QUICK_MEAL),), any_time=True, near=end - stay)


def _windows(message: Message, bounded: list[Phrase], reading: Reading) -> tuple[tuple[int, int], ...]:
    """One for each reading of a bare hour."""
    lower = next((phrase for phrase in bounded if "at_least" in phrase), None)
    upper = next((phrase for phrase in bounded if "at_least" not in phrase), None)
    upper = upper or (lower and _upper_end(message, lower))
    if upper is None:
        starts = resolve_time(lower.slots, reading.meal) if lower else []
        return tuple((start, start + A_SITTING) for start in starts)
    ends = [minute - ("below" in upper) for minute in resolve_time(upper.slots, reading.meal)]
    if lower is None:
        return tuple((end - A_SITTING, end) for end in ends)
    starts = resolve_time(lower.slots, reading.meal)
    return tuple((max(before), end) for end in ends if (before := [s for s in starts if s <= end]))


def _upper_end(message: Message, lower: Phrase) -> Phrase | None:
    """The 8 of "between 7 and 8"."""
    times = message.all("value.time") if "range" in lower else []
    return next((phrase for phrase in times if 0 <= phrase.start - lower.end <= 2), None)
