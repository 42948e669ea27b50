"""The days and hours that a command is for: "3 to 17 August", "Friday lunch", 明日21時から."""

import re
from dataclasses import replace
from datetime import date, datetime

from core.book.venue import DAY, Window
from core.dialogue.host.words import NotUnderstood, Words, cue
from core.dialogue.host_commands import Period
from core.reading.builtin import read
from core.reading.context import Context
from core.reading.message import Message
from core.reading.reading import Reading

_AND = r"[&+・]"
_SMALL_HOURS = 5 * 60
_DAY_OF_MONTH = r"(\d\d?)(?:st|nd|rd|th|日)?"


def period(words: Words, context: Context) -> Period:
    """With no day in the words, it has none."""
    whole = words.text
    hours, words = _hours(words, context)
    meal = read(words.text, context).meal
    message = Message(words.plain, context)
    for phrase in message.all("value.meal"):
        words = words.without(message.tokens[phrase.start].start, message.tokens[phrase.end - 1].end)
    words = _trimmed(words)
    try:
        first, last = _days(words, context) if words else (None, None)
    except NotUnderstood as error:
        raise NotUnderstood(error.problem, " ".join(whole.split())) from None
    return Period(first, last, None if hours else meal, hours)


def one_day(words: Words, context: Context) -> date | None:
    """None if the words say anything else."""
    reading = _only_days(words, context)
    return _nearest(reading, context) if reading and reading.dates else None


def _days(words: Words, context: Context) -> tuple[date, date]:
    for link in re.finditer(rf"{cue('until', 'from_after', 'and')}|\.\.|[-~]|{_AND}", words.plain):
        if days := _range(_trimmed(words[: link.start()]), _trimmed(words[link.end() :]), context):
            if re.fullmatch(rf"{cue('and')}|{_AND}", link[0]) and (days[1] - days[0]).days != 1:
                raise NotUnderstood("several_days", words.text)
            return days
    reading = _only_days(words, context)
    if reading and reading.span and not reading.dates:
        return max(reading.span[0], min(context.now.date(), reading.span[1])), reading.span[1]
    if not reading or not reading.dates:
        raise NotUnderstood("day", words.text)
    if not (day := _nearest(reading, context)):
        raise NotUnderstood("several_days", words.text)
    return day, day


def _range(left: Words, right: Words, context: Context) -> tuple[date, date] | None:
    """Either end may be a bare day of the other's month. The last day is looked for from the first on."""
    bare_first, bare_last = left.fullmatch(_DAY_OF_MONTH), right.fullmatch(_DAY_OF_MONTH)
    if bare_first and not bare_last:
        last = one_day(right, context)
        return (last.replace(day=int(bare_first[1])), last) if last and 0 < int(bare_first[1]) <= last.day else None
    if not (first := one_day(left, context)):
        return None
    if bare_last and bare_last[0].isdecimal():
        right = Words.of(f"{first.year}-{first.month:02}-{int(bare_last[1]):02}")
    last = one_day(right, replace(context, now=datetime.combine(first, context.now.timetz())))
    if right.fullmatch(cue("relative_day")):
        last = one_day(right, context)
    return (first, last) if last and first <= last else None


def _only_days(words: Words, context: Context) -> Reading | None:
    message = Message(words.plain, context)
    phrases = message.all("value.date", "value.span")
    for phrase in phrases:
        words = words.without(message.tokens[phrase.start].start, message.tokens[phrase.end - 1].end)
    return read(message.text, context) if phrases and not _trimmed(words) else None


def _nearest(reading: Reading, context: Context) -> date | None:
    """To a host, "Friday" on a Friday is today."""
    today = context.now.date()
    if today in reading.dates and all(day.weekday() == today.weekday() for day in reading.dates):
        return today
    return None if reading.dates[1:] else reading.dates[0]


def _trimmed(words: Words) -> Words:
    loose = rf"(?:{cue('around_day')}|[\s,])"
    return words.take(rf"^{loose}+")[1].take(rf"{loose}{{1,12}}$")[1].stripped()


def _hours(words: Words, context: Context) -> tuple[Window | None, Words]:
    """The minutes at which a party would sit down. "Until 7pm" leaves 19:00 itself out."""
    message = Message(words.plain, context)
    spans = [(message.tokens[p.start].start, message.tokens[p.end - 1].end) for p in message.all("value.time")]
    if not spans:
        return None, words
    lead = re.search(rf"{cue('from', 'until')}\s*$", words.plain[: spans[0][0]])
    trail = re.match(rf"\s*{cue('from_after', 'until_after')}", words.plain[spans[-1][1] :])
    start, end = lead.start() if lead else spans[0][0], spans[-1][1] + (trail.end() if trail else 0)
    said, times = words[start:end], [read(words.typed[a:b], context).times for a, b in spans]
    between = words[spans[0][1] : spans[-1][0]]
    if not all(times) or times[2:] or (between and not between.fullmatch(rf"{cue('until', 'from_after')}|[-~]")):
        raise NotUnderstood("hours", said.text)
    first, last = times[0][0], times[-1][0]
    first += DAY if first < _SMALL_HOURS else 0  # "Friday from 1am" is the end of Friday's evening
    if times[1:]:
        hours = first, (last if last > first else last % DAY + DAY) - 1
    elif said.search(cue("until", "until_after")):
        hours = 0, first - 1
    elif said.search(cue("from", "from_after")):
        hours = first, 2 * DAY
    else:
        raise NotUnderstood("hours", said.text)
    return hours, words.without(start, end)
