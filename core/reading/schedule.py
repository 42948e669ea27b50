"""Puts a message's date and time phrases together into the days and times that it asks for."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import date, timedelta

from core.reading.chart import Phrase, Slots
from core.reading.dates import among, as_kept_in, fits, resolve_date, resolve_span
from core.reading.intents import is_change
from core.reading.message import Message
from core.reading.reading import Field, Meal, Reading
from core.reading.revisions import are_alternatives, is_refused, wanted
from core.reading.times import meal_in, resolve_time

_MEALS = {"morning", "lunch", "evening"}
_MOST_READINGS = 5
_DAYS_IN_A_WEEK = 7
_CALENDAR = frozenset({"day", "first", "days", "month_end", "easter", "equinox"})


def read_schedule(message: Message, reading: Reading, picking: Collection[Phrase]) -> Reading:
    """`picking` are the phrases that name a booking, as against what it should become."""

    def split(*kinds: str) -> tuple[list[Phrase], list[Phrase]]:
        phrases = message.all(*kinds)
        return [p for p in phrases if p in picking], [p for p in phrases if p not in picking]

    _recast_shifts(message)
    (old_days, days), (old_times, times) = split("value.date"), split("value.time")
    new_days, new_times = wanted(message, days), wanted(message, times)
    old_spans, spans = split("value.span")
    spans = wanted(message, spans)
    meals = wanted(message, split("value.meal")[1])
    is_either_meal = {"lunch", "evening"} <= {meal_in(each.slots) for each in meals} and message.holds("link.any_meal")
    meal = _meal(message, [*([] if is_either_meal else meals), *new_days, *new_times])
    which_dates = _dates(message, old_days, old_spans) or _days_of(message, old_spans)
    if message.has("cue.cancel") and not is_change(message) and not days:
        spans += _months_alone(message)
        which_dates = _days_of(message, spans) if len(spans) > 1 else []
    new_days = _in_the_week_first_named(message, days, new_days)
    dates = _dates(message, new_days, spans, moved_from=which_dates)
    dates = _weekdays_of_a_month(message, new_days, spans) or dates
    if any(_is_counted_from(message, phrase) for phrase in new_days):
        message.unsure.add("date")
    minutes = _times(message, new_times, meal or _meal(message, old_days))

    span = resolve_span(spans[-1].slots, message.context.now.date()) if spans and not new_days else None
    if span and days and (span[1] - span[0]).days < _DAYS_IN_A_WEEK:  # "next week, but not Tuesday"
        dates = [day for day in _days_of(message, spans[-1:]) if not any(fits(day, each.slots) for each in days)]
    elif span and len(inside := [day for day in message.context.offered_dates if span[0] <= day <= span[1]]) == 1:
        dates, span = inside, None
    if (soon := message.all("value.soon")) and not new_times and dates in ([], [message.context.now.date()]):
        moment = message.context.now + timedelta(minutes=_minutes(soon[-1]))
        dates, minutes = [moment.date()], [moment.hour * 60 + moment.minute]
    moves = [(p, -1 if "earlier" in p else 1) for p in message.all("value.shift")]
    shifts = [_minutes(p) * sign for p, sign in moves if _minutes(p)]
    day_shift = sum((p.get("days") + _DAYS_IN_A_WEEK * p.get("weeks")) * sign for p, sign in moves)

    message.guessed |= bool(day_shift) and not (message.context.day_in_hand or message.context.has_bookings)

    fields: dict[Field, tuple[list[Phrase], list[Phrase], bool]] = {
        "date": (days, new_days, bool(dates or span or (day_shift and not new_days))),
        "time": (times, new_times, bool(minutes or (shifts and not new_times))),
    }
    return replace(
        reading,
        dates=tuple(dates),
        span=span,
        times=tuple(minutes),
        time_choice=len(_starts(message, new_times)) > 1 and len({m % 720 for m in minutes}) > 1,
        time_shift=shifts[-1] if shifts and not minutes else None,
        day_shift=day_shift if day_shift and not dates else None,
        meal=meal,
        bare_weekday=bool(dates) and not spans and [[*phrase.slots] for phrase in new_days] == [["weekday"]],
        which_dates=tuple(which_dates),
        which_times=tuple(_times(message, old_times, _meal(message, old_days))),
        rejected=reading.rejected | {f for f, (said, kept, found) in fields.items() if said and not (kept or found)},
        impossible=reading.impossible | {f for f, (_, kept, found) in fields.items() if kept and not found},
    )


def _in_the_week_first_named(message: Message, said: list[Phrase], kept: list[Phrase]) -> list[Phrase]:
    """ "Wednesday next week, sorry, Thursday" corrects only the weekday."""
    if len(kept) != 1 or kept[0].slots.keys() - _MEALS != {"weekday"} or not message.holds("link.correction"):
        return kept
    slips = (each for each in said if each.end <= kept[0].start and not is_refused(message, each))
    weeks = {each.get("week") for each in slips if "week" in each and "weekday" in each}
    return [replace(kept[0], slots={"week": weeks.pop(), **kept[0].slots})] if len(weeks) == 1 else kept


def _is_counted_from(message: Message, day: Phrase) -> bool:
    """Unread words of the calendar beside a date, as in "ten working days after Friday", may make it another."""
    links = (message.before(day.start, "link.counts_from"), message.after(day.end, "link.counts_on"))
    return any(link and message.unknown(range(link.start, link.end)) for link in links)


def _weekdays_of_a_month(message: Message, days: list[Phrase], spans: list[Phrase]) -> list[date]:
    """ "A Friday in late April" is any of them, and not the coming one."""
    if len(days) != 1 or not spans or days[0].slots.keys() - _MEALS != {"weekday"}:
        return []
    is_a_month = spans[-1].slots.keys() & {"month", "month_shift"} and "week_of" not in spans[-1]
    if not is_a_month or message.clause_of[spans[-1].start] != message.clause_of[days[0].start]:
        return []
    return [day for day in _days_of(message, spans[-1:]) if fits(day, days[0].slots)]


def _recast_shifts(message: Message) -> None:
    """ "A week later" counts from the table that is being moved. Only with none does it count from today."""
    is_moving = message.context.day_in_hand or (message.context.has_bookings and message.has("cue.change"))
    for phrase in message.all("value.date") if is_moving else ():
        if "later" in phrase and not phrase.slots.keys() & {"weekday", "months"}:
            message.recast(phrase, "value.shift", days=phrase.get("days"), weeks=phrase.get("weeks"))
        link, day = message.after(phrase.end, "link.the_one_after"), message.context.day_in_hand
        if link and day and phrase.slots.keys() == {"weekday"}:  # "the Friday after"
            message.take(link.start, link.end)
            message.unsure.discard("date")
            message.recast(phrase, "value.shift", days=(phrase.get("weekday") - day.weekday() - 1) % 7 + 1)
    is_another_day = message.context.day_in_hand not in (None, message.context.now.date())
    for phrase in message.all("value.soon") if is_another_day else ():
        if "or_provisionally" in phrase:  # "make it 10 for now"
            message.recast(phrase, "value.passing")
        elif "later" in phrase:  # 1時間後で
            message.recast(phrase, "value.shift", hours=phrase.get("hours"), minutes=phrase.get("minutes"))
    for phrase in message.all("value.span") if is_moving and not message.has("value.date") else ():
        if "later" in phrase:  # "the week after"
            message.recast(phrase, "value.shift", weeks=1)


def _minutes(phrase: Phrase) -> int:
    return phrase.get("hours") * 60 + phrase.get("minutes")


def _meal(message: Message, phrases: list[Phrase]) -> Meal | None:
    return next(filter(None, (meal_in(phrase.slots) for phrase in phrases)), None)


def _months_alone(message: Message) -> list[Phrase]:
    """Those of "cancel September and October"."""
    months = message.find("link.month_alone", range(len(message.tokens)))
    alone = [month for month in months if not message.owner[month.start] and not message.claimed[month.start]]
    for month in alone:
        message.claim(month.start, month.end)
    return alone


def _days_of(message: Message, spans: list[Phrase]) -> list[date]:
    stretches = (resolve_span(span.slots, message.context.now.date()) for span in spans)
    return [first + timedelta(n) for first, last in stretches for n in range((last - first).days + 1)]


def _dates(message: Message, phrases: list[Phrase], spans: list[Phrase], moved_from: Sequence[date] = ()) -> list[date]:
    context = message.context
    phrases = [phrase for phrase in phrases if phrase.get("days") >= 0] or phrases  # "last night was lovely"
    is_a_choice = len(phrases) > 2 and are_alternatives(message, phrases)
    if is_a_choice and message.before(phrases[-1].start, "link.prefers"):  # "Friday or Saturday, ideally Saturday"
        phrases = [phrases[-1], *phrases[:-1]]
    order = (message.language and message.language.date_order) or context.date_order
    readings = [
        _in_hand(message, slots, moved_from) or resolve_date(slots, context.now.date(), order, context.offered_dates)
        for slots in (as_kept_in(str(context.now.tzinfo), each) for each in _joined(message, phrases, spans))
    ]
    if len(readings) > 1 and (agreed := set(readings[0]).intersection(*readings)):
        return sorted(agreed)
    message.guessed |= len(readings) > 1 and not are_alternatives(message, phrases)
    return list(dict.fromkeys(day for days in readings for day in days))[:_MOST_READINGS]


def _in_hand(message: Message, slots: Slots, moved_from: Sequence[date]) -> list[date]:
    """A bare weekday or day of the month, within the days that are being talked about."""
    context = message.context
    today, bare = context.now.date(), slots.keys() - _MEALS
    if bare == {"nth", "weekday"} and context.day_in_hand and not message.has("cue.book"):  # "the third Saturday"
        return resolve_date(slots, max(today, context.day_in_hand.replace(day=1)), None)
    if bare not in ({"weekday"}, {"day"}) or among(context.offered_dates, slots):
        return []
    is_one_week = len(moved_from) > 2 and (moved_from[-1] - moved_from[0]).days < _DAYS_IN_A_WEEK
    if span := (moved_from[0], moved_from[-1]) if is_one_week else context.offered_span:
        days = (span[0] + timedelta(n) for n in range((span[1] - span[0]).days + 1))
        if fitting := [day for day in days if day >= today and fits(day, slots)]:
            return fitting
    near = context.day_in_hand or (min(context.offered_dates, default=None) if bare == {"day"} else None)
    is_request_of_its_own = message.has("cue.book", "cue.cancel") or (
        message.has("value.time") and message.has("value.party")
    )
    if bare == {"day"} and len({(day.year, day.month) for day in moved_from}) == 1:  # "the May one to the 14th"
        return resolve_date(slots, max(today, moved_from[0].replace(day=1)), None)
    echoes_the_card = "confirm" in context.asked and not (message.has("value.time") and message.has("value.party"))
    if near and echoes_the_card and fits(near, slots) and not message.has("cue.cancel"):
        return [near]  # "Wednesday it is, book it"
    if not near or is_request_of_its_own:
        return []
    if bare == {"day"}:  # with a table in a later month, "the 14th" may be that month's or the coming one
        since = dict.fromkeys((max(today, near.replace(day=1)), today))
        return list(dict.fromkeys(day for start in since for day in resolve_date(slots, start, None)))
    if (near - today).days < _DAYS_IN_A_WEEK:
        return []
    # With a table a fortnight away, "make it Saturday" may be that week's or this one's.
    that_week = near + timedelta(slots["weekday"] - near.weekday())
    return [near] if that_week == near else list(dict.fromkeys([that_week, *resolve_date(slots, today, None)]))


def _joined(message: Message, phrases: list[Phrase], spans: list[Phrase]) -> list[Slots]:
    """The halves of a date may stand apart, as in "Friday at 7, the 12th" and "next week, maybe Tuesday"."""
    parts = [phrase.slots for phrase in phrases]
    if parts and "other_day" in parts[0]:  # "18 and 19 March"
        parts[:1] = [{**parts[0], "day": parts[0]["other_day"]}, parts[0]]
        return parts
    weeks = [slots["week"] for slots in (*parts[-1:], *parts[:1]) if "week" in slots]
    if (
        len(parts) > 1 and weeks and are_alternatives(message, phrases)
    ):  # "Monday or Friday next week", 来週の月曜か金曜
        return [{"week": weeks[0], **slots} if slots.keys() - _MEALS == {"weekday"} else slots for slots in parts]
    if len(parts) == 2 and not are_alternatives(message, phrases):
        for weekday, day in (parts, parts[::-1]):
            if "weekday" in weekday and not weekday.keys() & _CALENDAR and day.keys() & _CALENDAR:
                return [{"weekday": weekday["weekday"], **day}]
    if spans:
        half = "weekday" if spans[-1].slots.keys() & {"week", "week_of"} else "day"
        return [{**spans[-1].slots, **slots} if half in slots and "month" not in slots else slots for slots in parts]
    return parts


def _times(message: Message, phrases: list[Phrase], meal: Meal | None) -> list[int]:
    # The "pm" of "7 or 8pm" is for both.
    shared = {slot: 1 for slot in ("am", "pm") if phrases and slot in phrases[-1]}
    meal = meal or _meal(message, phrases)
    starts = _starts(message, phrases)
    readings = []
    for phrase in starts:
        own = resolve_time(phrase.slots, meal)
        same_half = phrase.get("hour") % 12 <= phrases[-1].get("hour") % 12
        readings.append(resolve_time({**phrase.slots, **shared}, meal) if len(own) > 1 and same_half else own)
    if len(readings) > 1 and (agreed := set(readings[0]).intersection(*readings)):
        return [minute for minute in readings[0] if minute in agreed]
    message.guessed |= len(readings) > 1 and not are_alternatives(message, starts)
    ranked = [minutes[rank] for rank in (0, 1) for minutes in readings[:_MOST_READINGS] if rank < len(minutes)]
    return list(dict.fromkeys(ranked))


def _starts(message: Message, phrases: list[Phrase]) -> list[Phrase]:
    """Without the time at which the guest will leave, as in "7pm to 9pm"."""
    return [p for i, p in enumerate(phrases) if i == 0 or not message.joins(phrases[i - 1], p, "link.until")]
