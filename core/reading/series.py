"""Reads "every Thursday until March 18", "for the next 3 weeks" and lists of dates."""

from dataclasses import replace
from datetime import date, timedelta
from itertools import pairwise

from dateutil.relativedelta import relativedelta

from core.reading.chart import Phrase
from core.reading.dates import resolve_date, resolve_span
from core.reading.message import Message
from core.reading.reading import Repeat
from core.reading.revisions import is_refused

_ABOUT_OTHER_DATES = ("cue.cancel", "cue.change", "cue.lookup", "cue.free", "cue.ask", "cue.enquire")
_WORKDAYS = (0, 1, 2, 3, 4)
_LONGEST_RUN = 1000
"""Weeks or months. More would leave the calendar."""


def read_series(message: Message) -> Repeat | None:
    """Takes the dates that it uses out of play, so that they are not read as alternatives."""
    everything = range(len(message.tokens))
    rules = [link for link in message.find("link.repeats", everything) if not message.claimed[link.start]]
    ends = [link for link in message.find("link.lasts", everything) if not message.claimed[link.start]]
    ends = [link for link in ends if rules or "within" not in link]  # "a Friday in May" is one day
    others = message.all("value.other")  # 三回忌 is no count of dates
    ends = [link for link in ends if not any(each.start == link.start and each.end > link.end for each in others)]
    dates = [phrase for phrase in message.all("value.date") if not any(_overlap(phrase, p) for p in (*rules, *ends))]
    skipped = [phrase for phrase in dates if is_refused(message, phrase)]
    wanted = [phrase for phrase in dates if phrase not in skipped]
    skip = tuple(day for phrase in skipped for day in _resolved(message, phrase)[:1])
    in_talk = message.context.stage != "opening"
    if message.has("cue.cancel"):
        return _later_ones(message, wanted)
    if message.has("cue.lookup", "cue.enquire") or (message.has("cue.aside") and not in_talk):
        return None
    names_the_last = any(_is_last(message, phrase) for phrase in wanted)
    ends_a_weekday = names_the_last and any(map(_is_weekday, wanted))
    if not ends and not names_the_last:
        rules = [link for link in rules if not _is_only_a_habit(message, link, wanted)]
    names_a_weekday = any("weekday" in phrase for phrase in (*wanted, *ends))
    if rules or ends_a_weekday or (ends and (names_a_weekday or (in_talk and not wanted))):
        rule = _rule(message, rules, ends, wanted, skipped)
        return replace(
            rule, skip=tuple(day for phrase in skipped for day in _resolved(message, phrase, rule.first)[:1])
        )
    _recast_alternatives(message, wanted)
    if days := _listed(message, wanted):
        return Repeat(days)
    if in_talk and not message.has("cue.change") and (first := _start(message, wanted)):
        return Repeat(first=first)
    if in_talk and len(wanted) == 1 and _is_last(message, wanted[0]) and "date" in message.context.asked:
        _claim_last(message, wanted[0])
    return Repeat(skip=skip) if skip and in_talk and not wanted else None


def _later_ones(message: Message, dates: list[Phrase]) -> Repeat | None:
    """From which date "everything after that one" calls a series off."""
    everything, context = range(len(message.tokens)), message.context
    links = message.find("link.later_ones", everything)
    if not links and message.holds("link.the_rest"):
        links = message.find("link.after_date", everything)
    if not links:
        return None
    spans = [*filter(None, [message.after(links[0].end, "month")]), *message.all("value.span")]
    for link in (*links, *message.find("link.onwards", everything), *spans[:1]):
        message.take(link.start, link.end, but=message.all("cue.cancel"))
    named = [(day, day) for phrase in dates for day in _resolved(message, phrase)]
    named += [resolve_span(span.slots, context.now.date()) for span in spans]
    if not named:
        return Repeat(first=(context.day_in_hand or context.now.date()) + timedelta(1))
    first, last = named[0]
    return Repeat(first=first if "inclusive" in links[0] else last + timedelta(1))


def _is_only_a_habit(message: Message, rule: Phrase, dates: list[Phrase]) -> bool:
    """With no end given, "our weekly lunch" and "we come every week, so May 12 please" ask for one table."""
    patterns = ({"weekday"}, {"weekday", "nth"}, *([{"day"}] if "monthly" in rule else []))
    one_offs = (p for p in dates if p.slots.keys() - {"ordinal", "morning", "lunch", "evening"} not in patterns)
    return bool(message.before(rule.start, "link.habit")) or any(not _is_first(message, p) for p in one_offs)


def _rule(
    message: Message, rules: list[Phrase], ends: list[Phrase], wanted: list[Phrase], skipped: list[Phrase]
) -> Repeat:
    said = {slot: value for link in (*rules, *ends) for slot, value in link.slots.items()}
    last = [phrase for phrase in wanted if _is_last(message, phrase)]
    days = [phrase for phrase in wanted if phrase not in last]
    pattern = [phrase for phrase in (*days, *rules, *ends) if "weekday" in phrase]
    dated = [phrase for phrase in days if not _is_weekday(phrase) and "nth" not in phrase]
    first = next((day for phrase in dated for day in _resolved(message, phrase)), None) or _start(message, [])
    if not first and "first_month" in said:
        first = resolve_span({"month": said["first_month"]}, message.context.now.date() + timedelta(1))[0]
    if not first and "within" in said:
        month = {slot: value for slot, value in said.items() if slot in ("month", "month_shift")}
        tomorrow = message.context.now.date() + timedelta(1)
        first = max(resolve_span(month, tomorrow)[0], tomorrow)
        said = {slot: value for slot, value in said.items() if slot != "month_shift"} | {"month": first.month}
    weekdays = _WORKDAYS if "workdays" in said else tuple(sorted({phrase.get("weekday") for phrase in pattern}))
    start = first or message.context.now.date() + timedelta(1)
    if "monthly" in said and "months" in said:  # "for the next 4 months" is 4 dates, wherever in its month today is
        said["count"] = said.pop("months")
    repeat = Repeat(
        every=said.get("every", 1 if weekdays else 0),
        monthly="monthly" in said,
        weekdays=weekdays,
        nth=next((phrase.get("nth") for phrase in pattern if -1 <= phrase.get("nth") <= 5 and "nth" in phrase), None),
        first=first,
        until=next((day for phrase in last for day in _resolved(message, phrase, start)), None) or _end(start, said),
        count=said.get("count"),
    )
    for phrase in last:
        _claim_last(message, phrase)
    starts = [phrase for phrase in (*wanted, *message.all("value.span")) if _is_first(message, phrase)]
    for phrase in (*rules, *ends, *wanted, *skipped, *starts):
        _take(message, phrase)
    return repeat


def _start(message: Message, dates: list[Phrase]) -> date | None:
    """That of "starting next week" or 11日から."""
    for phrase in (*dates, *message.all("value.span")):
        if _is_first(message, phrase):
            today = message.context.now.date()
            days = resolve_span(phrase.slots, today) if phrase.kind == "value.span" else _resolved(message, phrase)
            return next(iter(days), None)
    return None


def _is_first(message: Message, phrase: Phrase) -> bool:
    """Accounts for the word that says so."""
    link = message.before(phrase.start, "link.first_date") or message.after(phrase.end, "link.is_first_date")
    if link:
        message.claim(link.start, link.end)
    return link is not None


def _end(start: date, said: dict[str, int]) -> date | None:
    if "month_shift" in said:
        return resolve_span({"month_shift": said["month_shift"]}, start)[1]
    if "month" in said and 1 <= said["month"] <= 12:
        return resolve_span({"month": said["month"]}, start)[1]
    weeks, months = (min(said.get(unit, 0), _LONGEST_RUN) for unit in ("weeks", "months"))
    return start + relativedelta(weeks=weeks, months=months, days=-1) if weeks or months else None


def _listed(message: Message, phrases: list[Phrase]) -> tuple[date, ...]:
    """Two dates need an "and" between them: with a bare comma, the second may only explain the first."""
    everything = range(len(message.tokens))
    says_all = message.find("link.all_of_them", everything)
    if (
        not phrases
        or (message.has(*_ABOUT_OTHER_DATES) and not says_all)
        or message.find("link.one_of_them", everything)
    ):
        return ()
    items = _with_bare_days(message, phrases)
    joints = [message.after(first.end, "link.list_joint") for first, _ in pairwise(items)]
    if not all(joint and joint.end == second.start for joint, second in zip(joints, items[1:], strict=True)):
        return ()
    days: list[date] = []
    for item in items:
        slots = [{**item.slots, "day": item.get("other_day")}] if "other_day" in item else []
        for each in (*slots, item.slots):
            days += _resolved(message, replace(item, slots=each), days[-1] if days else None)[:1]
        if days[1:] and _is_weekday(item) and "week" in items[0]:  # "next week's Wednesday and Thursday"
            days[-1] = days[0] + timedelta(item.get("weekday") - days[0].weekday())
    is_firm = any(joint and "firm" in joint for joint in joints) or any("other_day" in item for item in items)
    if len(set(days)) < (2 if is_firm else 3):
        return ()
    for item in (*items, *says_all):
        _take(message, item)
    message.claim(items[0].start, items[-1].end)
    return tuple(sorted(set(days)))


def _recast_alternatives(message: Message, dates: list[Phrase]) -> None:
    """The 11 and the 17 of "March 10, 11 or 17" are days to choose from, and no party."""
    items = _with_bare_days(message, dates[:1]) if dates and "month" in dates[0] else []
    if any((joint := message.before(item.start, "link.list_joint")) and "either" in joint for item in items[1:]):
        for item in items[1:]:
            if number := message.owner[item.end - 1]:
                message.recast(number, "value.date", month=dates[0].get("month"), day=item.get("day"))


def _with_bare_days(message: Message, phrases: list[Phrase]) -> list[Phrase]:
    """The 18 and the 25 of "March 11, 18 and 25", but not the 4 of "March 11, 4 of us"."""
    items = [phrases[0]]
    while joint := message.after(items[-1].end, "link.list_joint"):
        bare = joint.end < len(message.tokens) and message.after(joint.end, "link.list_day")
        owner = bare and message.owner[bare.end - 1]
        before = items[-1].get("day") or items[-1].get("second")
        if not bare or not 0 < before < bare.get("day") or (owner and owner.kind != "value.number"):
            break
        items.append(bare)
    return items + [phrase for phrase in phrases if phrase.start >= items[-1].end]


def _resolved(message: Message, phrase: Phrase, after: date | None = None) -> list[date]:
    """A bare day of the month is the first such after the date before it."""
    context = message.context
    order = (message.language and message.language.date_order) or context.date_order
    since = after if after and phrase.slots.keys() <= {"day", "ordinal", "spelt"} else context.now.date()
    return resolve_date(phrase.slots, since, order)


def _is_weekday(phrase: Phrase) -> bool:
    return phrase.slots.keys() - {"morning", "lunch", "evening"} == {"weekday"}


def _is_last(message: Message, phrase: Phrase) -> bool:
    marked = message.before(phrase.start, "link.last_date") or message.after(phrase.end, "link.is_last_date")
    return bool(marked) and not _is_weekday(phrase) and not message.has("cue.change")


def _claim_last(message: Message, phrase: Phrase) -> None:
    for link in (message.before(phrase.start, "link.last_date"), message.after(phrase.end, "link.is_last_date")):
        if link:
            message.claim(link.start, link.end)


def _take(message: Message, phrase: Phrase) -> None:
    """The "evening" of "every Friday evening" stays in play."""
    meal = {slot: 1 for slot in ("morning", "lunch", "evening") if slot in phrase}
    if meal and message.owner[phrase.start] is phrase:
        message.recast(phrase, "value.meal", **meal)
    else:
        message.take(phrase.start, phrase.end)


def _overlap(first: Phrase, second: Phrase) -> bool:
    return first.start < second.end and second.start < first.end
