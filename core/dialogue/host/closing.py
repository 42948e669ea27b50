"""What is closed, stopped, blocked or opened again, when, and why."""

import re
from dataclasses import replace

from core.book.venue import Venue
from core.dialogue import host_commands as h
from core.dialogue.host.days import period
from core.dialogue.host.details import Reader
from core.dialogue.host.words import NotUnderstood, Words, any_of, cue
from core.reading.message import Message

_MOST_BREAKS = 8


def closure(verb: str, words: Words, venue: Venue, reader: Reader) -> h.Close | h.Reopen:
    """Words that are set off at either end are a reason, unless they could narrow or widen what is closed."""
    try:
        return _without_reason(verb, words, venue, reader)
    except NotUnderstood as error:
        refusal = NotUnderstood(error.problem, words.text) if error.problem == "day" else error
    breaks = rf"[,;(。]|\s-+\s|:(?!\d)|(?={cue('because')})|\s(?=[^ -~])|{cue('because_after')}"
    for gap in list(re.finditer(breaks, words.plain))[:_MOST_BREAKS]:
        before, after = words[: gap.start()], words[gap.end() :]
        for what, why in ((before, after), (after, before)):
            if what and why and _is_a_reason(why, venue, reader):
                try:
                    command = _without_reason(verb, what, venue, reader)
                except NotUnderstood:
                    continue
                reason = why.text.removesuffix(")").removesuffix("）") if gap[0] == "(" else why.text
                return replace(command, reason=reason) if isinstance(command, h.Close) else command
    raise refusal


def _is_a_reason(words: Words, venue: Venue, reader: Reader) -> bool:
    places = any_of(name for table in venue.tables for name in (table.name, table.area, *table.aliases))
    timing = Message(words.plain, reader.context).all("value.date", "value.span", "value.time", "value.meal")
    return not timing and not words.search(rf"{places}|\d|{cue('except')}")


def _without_reason(verb: str, words: Words, venue: Venue, reader: Reader) -> h.Close | h.Reopen:
    words.check_quotes()
    only_guests, words = words.take(cue("only_guests", "bookings") if verb in ("stop", "open") else cue("only_guests"))
    tables, days = _tables_and_days(words, venue, reader, needs_a_table=verb in ("block", "unblock"))
    if tables and (days.meal or days.hours or only_guests or verb == "stop"):
        if not (days.meal and days.first == reader.context.now.date() and verb != "stop"):  # "tonight"
            raise NotUnderstood("whole_days")
        days = replace(days, meal=None)
    if verb == "close" and not (tables or only_guests) and days == h.Period():
        raise NotUnderstood("no_day")
    if verb in ("open", "unblock"):
        return h.Reopen(venue.name, days, tables)
    return h.Close(venue.name, days, tables, only_guests=verb == "stop" or only_guests is not None)


def _tables_and_days(
    words: Words, venue: Venue, reader: Reader, *, needs_a_table: bool
) -> tuple[tuple[str, ...], h.Period]:
    """In "close 3 to 17 August" the 3 is a day. It is a table only where the words cannot be days alone."""
    context = reader.context
    try:
        days = period(words, context)
    except NotUnderstood as error:
        as_days = error
    else:
        if needs_a_table:
            raise NotUnderstood("no_table")
        return (), days
    if not needs_a_table and words.search(rf"^\s*\d+\s*(?:{cue('until', 'and')}|[-~/.,])"):
        raise as_days
    some = rf"{reader.table_list()}(?:\s*,\s*{reader.table_list()})*"
    areas = any_of(table.area for table in venue.tables if table.area)
    for pattern in (
        rf"^\s*(?:{cue('table')}\s*)?{some}",
        rf"{cue('table')}\s*{some}",
        reader.table_list(numbers=False),
    ):
        if found := re.search(pattern, words.folded):
            return reader.tables_in(words[found.start() : found.end()]), period(words.without(*found.span()), context)
    if found := re.search(areas, words.folded):
        tables = tuple(table.name for table in venue.tables if re.fullmatch(any_of([table.area or ""]), found[0]))
        return tables, period(words.without(*found.span()), context)
    raise NotUnderstood("table", words.text) if needs_a_table else as_days
