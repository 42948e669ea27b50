"""Reads the days that an organiser offers, and the deadline for answers."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta
from itertools import pairwise

from core.reading.chart import Phrase, Slots
from core.reading.dates import Span, fits, resolve_date, resolve_span
from core.reading.message import Message
from core.reading.poll_cues import is_part_of_a_word
from core.reading.times import resolve_time

SATURDAY = 5

_NOON = 12 * 60
_END_OF_DAY = 23 * 60 + 59
_LONGEST_RANGE = 92
_JOINERS = ("link.or", "link.comma", "link.plus", "link.until")
_SLASHED = re.compile(r"(?<![\d/])\d{1,2}(?:/\d{1,2})+(?![\d/])")


@dataclass
class Offered:
    days: list[date] = field(default_factory=list)
    spans: list[Span] = field(default_factory=list)
    """Stretches such as "next week", of which the bot picks the days."""
    deadline: datetime | None = None
    impossible: list[str] = field(default_factory=list)
    """Words for a day that does not exist."""
    used: set[int] = field(default_factory=set)
    """The tokens that said all this."""


def with_lists_spelt(message: Message) -> str:
    """The slashes of "March 16/17/18" separate days. Those of 3/16 do not."""
    months = [month for index in range(len(message.tokens)) if (month := message.after(index, "month"))]
    ends = {message.tokens[month.end - 1].end for month in months if message.tokens[month.start].shape == "word"}

    def spelt(found: re.Match[str]) -> str:
        days = [int(number) for number in found[0].split("/")]
        follows_a_month = found.start() - 1 in ends
        is_a_list = days == sorted(set(days)) and (follows_a_month or (len(days) > 2 and days[-1] - days[0] < 10))
        return ", ".join(map(str, days)) if is_a_list else found[0]

    return _SLASHED.sub(spelt, message.text)


def read_offered(message: Message) -> Offered:
    offered = Offered()
    _read_deadline(message, offered)
    today = message.context.now.date()
    phrases = _listed(message, offered.used)
    spans = [phrase for phrase in message.all("value.span") if phrase.start not in offered.used]
    stretches = [resolve_span(span.slots, today) for span in spans]
    if len(phrases) > 1 and "week" in phrases[-1]:  # "Thursday or Friday next week"
        stretches.append(resolve_span({"week": phrases[-1].get("week")}, today))
    for n, phrase in enumerate(phrases):
        days = _days(message, _with_month(phrases, n), stretches, offered.days)
        if not days:
            offered.impossible.append(message.quote(phrase.start, phrase.end))
        elif n and offered.days and _is_range(message, phrases[n - 1], phrase):
            first = offered.days.pop()
            offered.spans.append((first, min(days[0], first + timedelta(_LONGEST_RANGE))))
        else:
            offered.days += days
    if not phrases:
        offered.spans = stretches
    if message.find("poll.weekdays", range(len(message.tokens))):
        every = (first + timedelta(n) for first, last in offered.spans for n in range((last - first).days + 1))
        offered.spans = [(day, day) for day in every if day.weekday() < SATURDAY]
    offered.used.update(index for phrase in (*phrases, *spans) for index in range(phrase.start, phrase.end))
    return offered


def _listed(message: Message, used: set[int]) -> list[Phrase]:
    """Date phrases, and the bare numbers and weekdays that continue a list of them: "March 11, 12 or 18", 火・木."""
    dates = [phrase for phrase in message.all("value.date") if phrase.start not in used]
    listed = {phrase.start: phrase for phrase in dates}
    bare = [found for index in range(len(message.tokens)) if index not in used and (found := _bare_day(message, index))]
    if not dates:  # "a poll for 16, 17 or 18"
        listed = {one.start: one for one, other in pairwise(bare) if _are_listed(message, one, other)}
    for phrase in bare:
        if any(_are_listed(message, other, phrase) for other in listed.values() if 0 <= phrase.start - other.end < 4):
            listed[phrase.start] = phrase
    for phrase in reversed(bare):
        if any(_are_listed(message, phrase, other) for other in listed.values() if 0 <= other.start - phrase.end < 4):
            listed[phrase.start] = phrase
    phrases = []
    for _, phrase in sorted(listed.items()):
        if "other_day" in phrase:  # "12 or 18 March"
            slots = {name: value for name, value in phrase.slots.items() if name != "other_day"}
            phrases.append(Phrase(phrase.kind, phrase.start, phrase.end, slots | {"day": phrase.get("other_day")}))
        phrases.append(phrase)
    return phrases


def _bare_day(message: Message, index: int) -> Phrase | None:
    owner, number = message.owner[index], message.after(index, "digits")
    if number and owner and owner.start < index and message.before(index, "poll.open"):  # "a poll for 14, 15 or 21"
        return Phrase("value.date", index, number.end, {"day": number.get("n")})
    if owner and owner.kind == "value.number" and owner.start == index and 1 <= owner.get("n") <= 31:
        return None if "party" in owner else Phrase("value.date", index, owner.end, {"day": owner.get("n")})
    weekday = None if owner or message.after(index, "poll.open") else message.after(index, "vote.day")
    return weekday if weekday and not is_part_of_a_word(message, weekday) else None


def _are_listed(message: Message, first: Phrase, second: Phrase) -> bool:
    return first.end == second.start or any(message.joins(first, second, kind) for kind in _JOINERS)


def _is_range(message: Message, first: Phrase, second: Phrase) -> bool:
    # The hyphen of "Mon-Wed" is no token.
    gap = message.text[message.tokens[first.end - 1].end : message.tokens[second.start].start]
    return message.joins(first, second, "link.until") or gap == "-" or bool(message.before(first.start, "poll.between"))


def _with_month(phrases: list[Phrase], n: int) -> Slots:
    """In "11, 12 or 18 April", the month comes last."""
    slots = phrases[n].slots
    if "day" not in slots or any(
        phrase.slots.keys() & {"month", "first", "month_shift"} for phrase in phrases[: n + 1]
    ):
        return slots
    return next(({**slots, "month": later.get("month")} for later in phrases[n:] if "month" in later), slots)


def _days(message: Message, slots: Slots, stretches: list[Span], earlier: list[date]) -> list[date]:
    """A bare weekday or number is within the stretch that was named, or else follows the day before it in the list."""
    today = message.context.now.date()
    order = (message.language and message.language.date_order) or message.context.date_order
    is_bare = not slots.keys() - {"day", "weekday", "ordinal", "spelt", "morning", "lunch", "evening"}
    within = [first + timedelta(n) for first, last in stretches for n in range((last - first).days + 1)]
    fitting = [day for day in within if fits(day, slots)]
    if is_bare and fitting:
        return fitting
    running = message.context.poll_days
    if is_bare and running and "day" not in slots:  # "add Friday" is that of the poll's weeks
        in_its_weeks = sorted({day + timedelta(slots["weekday"] - day.weekday()) for day in running})
        if coming := [day for day in in_its_weeks if day >= today]:
            return coming
    if is_bare and earlier:
        last = earlier[-1]
        is_near = "day" in slots and slots["day"] < last.day and last.replace(day=slots["day"]) >= today
        # "The 18th or the 11th" stays in its month, and "the 30th or the 2nd" goes on to the next.
        since = last.replace(day=1) if is_near and last.day - slots["day"] < 15 else last
        return resolve_date(slots, since, order)[:1]
    is_in_the_polls_month = running and is_bare and "day" in slots
    return resolve_date(slots, max(today, running[0].replace(day=1)) if is_in_the_polls_month else today, order)[:1]


def _read_deadline(message: Message, offered: Offered) -> None:
    now = message.context.now
    cue, parts = next(((cue, parts) for cue, parts in _deadlines(message) if parts), (None, []))
    order = (message.language and message.language.date_order) or message.context.date_order
    days = [found for p in parts if p.kind == "value.date" for found in resolve_date(p.slots, now.date(), order)]
    days += [resolve_span(p.slots, now.date())[1] for p in parts if p.kind == "value.span"]  # 今週中に
    minutes = [found for p in parts if p.kind == "value.time" for found in resolve_time(p.slots)]
    if not minutes and any("lunch" in phrase for phrase in parts):  # 金曜の昼まで
        minutes = [_NOON]
    if cue and (days or minutes):
        midnight = datetime.combine(days[0] if days else now.date(), time(), now.tzinfo)
        offered.deadline = midnight + timedelta(minutes=minutes[0] if minutes else _END_OF_DAY)
        offered.used.update(index for phrase in (cue, *parts) for index in range(phrase.start, phrase.end))


def _deadlines(message: Message) -> Iterator[tuple[Phrase, list[Phrase]]]:
    """Each cue with the day and time that it may be about, the surest first."""
    everything = range(len(message.tokens))
    yield from ((cue, _moment(message, cue.end, 1)) for cue in message.find("poll.deadline", everything))
    yield from ((cue, _moment(message, cue.start, -1)) for cue in message.find("poll.deadline_last", everything))
    dates = message.all("value.date")
    for cue in message.find("poll.due", everything):  # "Friday is the deadline"
        near = [day for day in dates if day.start in message.clause_of[cue.start] or len(dates) == 1]
        yield cue, _moment(message, near[0].start, 1) if len(near) == 1 else []


def _moment(message: Message, edge: int, step: int) -> list[Phrase]:
    """The day and the time that stand next to a deadline's cue, on one side of it."""
    parts: dict[str, Phrase] = {}
    index = edge if step > 0 else edge - 1
    while 0 <= index < len(message.tokens):
        phrase = message.owner[index]
        if (
            phrase
            and phrase.kind in ("value.date", "value.span", "value.time", "value.meal")
            and phrase.kind not in parts
        ):
            parts[phrase.kind] = phrase
            index = phrase.end if step > 0 else phrase.start - 1
        elif message.words[index] == "word.particle" and parts:
            index += step
        else:
            break
    return list(parts.values())
