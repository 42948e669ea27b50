"""From the words after `/host` to one command. A word that has no place in it refuses the whole."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime, time

from core.book.guests import Who
from core.book.notes import added
from core.book.sittings import service_day
from core.book.venue import Venue
from core.dialogue import host_commands as h
from core.dialogue.commands import Command
from core.dialogue.host.closing import closure
from core.dialogue.host.days import one_day, period
from core.dialogue.host.details import CODE, PHONE, Reader, code_in, name_of
from core.dialogue.host.verbs import FOR_A_VENUE, verb_of
from core.dialogue.host.wishes import counted_menu, is_only_a_wish
from core.dialogue.host.words import NotUnderstood, Words, any_of, cue
from core.dialogue.scene import Scene
from core.reading.builtin import read
from core.reading.reading import Details, Reading

LONGEST_DURATION = 12 * 60


def parse(text: str, scene: Scene, venues: Sequence[Venue]) -> Command:
    """`venues` are those that the command could be for."""
    if not venues:
        return h.ShowUsage()
    verb, rest = verb_of(text)
    if verb in ("", "help"):
        return h.ShowUsage(verb_of(rest)[0]) if verb or not rest else h.ShowUsage("", "verb", rest)
    words = Words.of(rest)
    try:
        if verb not in FOR_A_VENUE:
            return _for_a_booking(verb, words, reader_for(text, scene, venues))
        venue, words = _venue_in(words, scene, venues, may_be_a_guest=verb in ("book", "walkin", "queue"))
        return _for_a_venue(verb, words, venue, reader_for(text, scene, [venue]))
    except NotUnderstood as error:
        return h.ShowUsage(verb, error.problem, error.words)


def parse_amendment(text: str, scene: Scene, venue: Venue) -> Command | None:
    """Words for a host's open draft that only a host would use: a label, a phone, a table or a menu's count."""
    words, reader = Words.of(text), reader_for(text, scene, [venue])
    labels = cue(*(f"label.{kind}" for kind in ("name", "phone", "allergy", "remove", "note")))
    has_party = bool(scene.draft and scene.draft.party_size)
    counts_a_menu = has_party and words.search(counted_menu([venue]))
    if not (words.search(rf"{labels}\s*:|{PHONE}") or reader.table_mentions(words) or counts_a_menu):
        return None
    try:
        given, stretches = reader.particulars(words, has_party=has_party)
    except NotUnderstood as error:
        return h.ShowUsage("change", error.problem, error.words)
    asides = rf"(?:{cue('aside', 'filler')}|\s)+"
    if any(not each.is_quoted and not reader.is_wish(each) and not each.fullmatch(asides) for each in stretches):
        return h.ShowUsage("", "answer", text)
    stretches = [each for each in stretches if not each.fullmatch(asides)]
    return h.AmendDraft(replace(given, notes=added((reader.note(each.text) for each in stretches), given.notes)))


def parse_form(values: Mapping[str, str], scene: Scene, venue: Venue) -> tuple[h.Particulars, list[str]]:
    """What a booking form gives, and the words of each field that could not be read. A line is a note."""
    when, party = (values.get(field, "").strip() for field in ("when", "party"))
    reader, unread = reader_for(when, scene, [venue]), []
    timing = read(when, replace(reader.context, stage="answer", asked=frozenset(["date", "time"])))
    size = read(party, replace(reader.context, stage="answer", asked=frozenset(["party_size"])))
    if timing.unread or timing.guest_name or timing.notes or not timing.gives_values:
        timing, unread = Reading(), [when]
    unread += [party] if size.unread or not size.party_size else []
    details = replace(timing.details, party_size=None if size.unread else size.party_size, either=None)
    notes = tuple(reader.note(line.strip()) for line in values.get("notes", "").splitlines() if line.strip())
    return h.Particulars(values.get("name", "").strip(), values.get("phone", "").strip(), (), details, notes), unread


def reader_for(text: str, scene: Scene, venues: Sequence[Venue]) -> Reader:
    """A command stands alone, whatever is open. In Japanese, 8/7 is month/day."""
    context = scene.with_nothing_open().context(venues[0].name)
    context = replace(context, stage="opening", by_staff=True, day_in_hand=None, listed=(), notes=(), guest_name="")
    order = context.date_order if text.strip()[:1].isascii() else "month_first"
    # Until the service ends, "today" and "tonight" are its day.
    now = min(context.now, datetime.combine(service_day(venues[0], scene.now), time(23, 59), context.now.tzinfo))
    return Reader(venues, replace(context, now=now, after_allergy=False, date_order=order), context.now)


def _venue_in(words: Words, scene: Scene, mine: Sequence[Venue], *, may_be_a_guest: bool) -> tuple[Venue, Words]:
    for is_cued in (True, False):
        for venue in scene.directory.venues if is_cued or mine[1:] or not may_be_a_guest else ():
            name = any_of(venue.names)
            found, rest = words.take(rf"{cue('onto')}\s+{name}|{name}{cue('onto_after', 'of')}" if is_cued else name)
            if found and (venue in mine or not may_be_a_guest or is_cued):
                return venue, rest
    if mine[1:]:
        raise NotUnderstood("venue")
    return mine[0], words


def _for_a_venue(verb: str, words: Words, venue: Venue, reader: Reader) -> Command:
    match verb:
        case "report":
            return h.ShowReport(venue.name, words.text)
        case "sheet" | "kitchen":
            days = period(words, reader.context)
            if days.first != days.last or days.hours:
                raise NotUnderstood("one_day", words.text)
            return (h.ShowSheet if verb == "sheet" else h.ShowKitchen)(venue.name, days)
        case "book":
            return h.BookGuest(venue.name, _new_party(words, reader))
        case "walkin" | "queue":
            return _walk_in(words, venue, reader, queue=verb == "queue")
    return closure(verb, words, venue, reader)


def _new_party(words: Words, reader: Reader, *, needs_a_name: bool = True) -> h.Particulars:
    """The first words that are no value and no wish are the name, and any others are notes."""
    if not words:
        raise NotUnderstood("")
    given, stretches = reader.particulars(words)
    could_be = (each for each in stretches if _leads(each, words) or each.is_quoted or not reader.is_wish(each))
    if not needs_a_name:  # "walkin terrace 2"
        could_be = (each for each in could_be if each.is_quoted or not is_only_a_wish(reader.venues, each.text))
    named = None if given.name else next(could_be, None)
    notes = (reader.note(each.text) for each in stretches if each is not named)
    return replace(given, name=name_of(named) if named else given.name, notes=added(notes, given.notes))


def _leads(part: Words, words: Words) -> bool:
    return words.stripped().typed.startswith(part.typed)


def _walk_in(words: Words, venue: Venue, reader: Reader, *, queue: bool) -> Command:
    amount = rf"(?:{_duration_pattern()})"
    quoted = rf"{cue('wait')}\s*:?\s*(?:{amount}|\d{{1,3}}(?!\d))|{amount}\s*{cue('wait')}{'?' if queue else ''}"
    found, rest = words.take(quoted)
    wait = _minutes(Words.of(re.sub(rf"{cue('wait')}|:", "", found[0]))) if found else None
    if not queue and code_in(words)[0]:
        return _for_a_booking("seat", words, reader)
    on_table, rest = rest.take(rf"(?<=\d\s){cue('on_table')}\s+({reader.table_list()})\s*(?=,|$)")
    given = _new_party(rest, reader, needs_a_name=False)
    given = replace(given, tables=reader.tables_in(Words.of(on_table[1]))) if on_table else given
    if given.details.either:  # at the door, a bare number is no hour
        given = replace(given, details=Details(party_size=given.details.either.party_size))
    if given.details.dates or given.details.times or given.details.span:
        if queue or found:
            raise NotUnderstood("words", words.text)
        return h.BookGuest(venue.name, given)
    if not given.details.party_size and (queue or found or not given.name):
        raise NotUnderstood("party")
    return h.WalkIn(venue.name, given, queue or found is not None, wait)


def _for_a_booking(verb: str, words: Words, reader: Reader) -> Command:
    if not words:
        raise NotUnderstood("who")
    match verb:
        case "reply":
            return _reply(words)
        case "change" | "move":
            return _change(words, reader, is_move=verb == "move")
        case "swap":
            return _swap(words, reader)
        case "extend":
            return _extend(words, reader)
    words.check_quotes()
    if verb == "find":
        return h.FindGuest(_who(words.take(r"\?+\s*$")[1], reader))
    if verb == "cancel":
        return h.ForGuest(_who(words, reader), h.CancelForGuest(""))
    tables: tuple[str, ...] = ()
    if verb == "seat" and (mentions := reader.table_mentions(words)) and words[: mentions[-1].start]:
        start, end, _ = mentions[-1]
        tables, words = reader.tables_in(words[start:end]), words.without(start, end)
    elif verb == "seat":  # "seat Kim on 7"
        last = words.search(rf"(?<=\S\s)(?:{cue('onto')}\s+)?({reader.table_list()})\s*$")
        if last and not words[: last.start()].fullmatch(rf"{cue('table')}|[\d\s+-]*"):
            tables, words = reader.tables_in(words[last.start(1) :]), words[: last.start()]
    return h.ForGuest(_who(words, reader), h.HostAction("", verb, tables=tables))


def _swap(words: Words, reader: Reader) -> Command:
    words = words.stripped().take(rf"(?:{cue('of')}|'s\s+){cue('table')}$")[1].stripped()
    words.check_quotes()
    for link in (rf"{cue('and', 'with')}|[&,・/⇔↔]|<->", r"(?<=[\d番様])\s+", r"\s+"):
        if len(found := list(re.finditer(link, words.plain))) == 1:
            return h.SwapGuests(_who(words[: found[0].start()], reader), _who(words[found[0].end() :], reader))
    raise NotUnderstood("two")


def _who(words: Words, reader: Reader) -> Who:
    """All of the words name one booking: by its code, phone, table, or name and perhaps day."""
    if not (name := name_of(words)):
        raise NotUnderstood("who")
    code, rest = code_in(words)
    if code and rest and not rest.fullmatch(rf"(?:{cue('filler')}|\s)+"):
        raise NotUnderstood("words", rest.text)
    if code or words.is_quoted:
        return Who(name, code=code or "")
    named = Words.of(name).take(rf"^{cue('article')}\s")[1].stripped()
    name = named.typed
    if named.fullmatch(rf"(?:{cue('table')}\s*)?{reader.table_list()}"):
        return Who(name, table=reader.tables_in(named)[0])
    for gap in list(re.finditer(r"[\s,]+|(?<=[様の])", words.plain))[-4:]:
        if words[: gap.start()] and (day := one_day(words[gap.end() :], reader.context)):
            return Who(name, before_day=name_of(words[: gap.start()]), day=day)
    return Who(name)


def _leading_who(words: Words, reader: Reader) -> tuple[Who | None, Words]:
    """Where its form shows how far it goes: a code, a phone number, a table, quotes, or a name with 様."""
    words = words.stripped()
    found = words.search(rf"^(?:{cue('filler')}\s*)*{CODE}")
    if found and (code := code_in(words[: found.end()])[0]):
        return Who(code, code=code), words[found.end() :]
    if quoted := words.opening_quote():
        return Who(quoted[0].text), quoted[1].take(rf"^{cue('title_after')}")[1]
    by_table = rf"(?:{cue('table')}\s*)?{reader.table_list()}(?=\s*{cue('onto', 'of')})"
    if found := words.search(rf"^(?:{PHONE}|\d{{4,}}(?![:\d])|{by_table}|[^\d,:]+?{cue('title_after')})"):
        return _who(words[: found.end()], reader), words[found.end() :]
    return None, words


def _change(words: Words, reader: Reader, *, is_move: bool) -> Command:
    who, words = _leading_who(words, reader)
    link = None if who else words.search(rf"^[^\d:,]+?(?=\s{cue('onto')}\s)")
    if link and not one_day(Words.of(link[0].split()[-1]), reader.context):
        who, words = Who(name_of(words[: link.end()])), words[link.end() :]
    bare = words.stripped().fullmatch(rf"(?:([^\d:]*)\s)?({reader.table_list()})")
    is_a_value = bare and bare[1] and Words.of(bare[1]).search(rf"{cue('before_number')}$")
    if bare and not is_a_value and not reader.table_mentions(words):
        words = words.stripped()
        if not who or not bare[1] or Words.of(bare[1]).fullmatch(cue("onto")):
            who, tables = who or _who(words[: bare.start(2)], reader), reader.tables_in(words[bare.start(2) :])
            if bare[2].isdecimal() and not (is_move and who.table):
                return h.ForGuest(who, h.MoveToNumber("", tables[0], may_be_party=not is_move))
            return h.ForGuest(who, h.MoveToTable("", tables))
    given, stretches = reader.particulars(words, has_party=True)
    if not who and not (stretches and _leads(stretches[0], words)):
        raise NotUnderstood("who")
    who = who or Who(name_of(stretches.pop(0)))
    if strange := [each for each in stretches if not each.is_quoted and not reader.is_wish(each)]:
        raise NotUnderstood("words", strange[0].text)
    given = replace(given, notes=added((reader.note(each.text) for each in stretches), given.notes))
    if given.tables and given == h.Particulars(tables=given.tables):
        return h.ForGuest(who, h.MoveToTable("", given.tables))
    return h.ForGuest(who, h.ChangeForGuest("", given))


def _extend(words: Words, reader: Reader) -> Command:
    words = words.stripped()
    words.check_quotes()
    clock = rf"(?<=\s){cue('until')}\s+(.+)$|(?<![\d:-])(\d[\d:時半分]*){cue('until_after')}$"
    if until := words.search(clock):
        reading = read(f"at {until[1]}" if until[1] else until[2], reader.context)
        if not reading.times or not reading.complete or reading.dates or reading.guest_name:
            raise NotUnderstood("duration", words.typed[until.start() :])
        return h.ForGuest(_who(words[: until.start()], reader), h.ExtendStay("", until=reading.times))
    amount = words.search(rf"(?:{cue('by')}\s*)?\+?(?<![\d-])({_duration_pattern()}|(?<=[\s+])\d{{2,3}})$")
    if not amount:
        raise NotUnderstood("no_duration")
    return h.ForGuest(_who(words[: amount.start()], reader), h.ExtendStay("", _minutes(Words.of(amount[1]))))


def _duration_pattern() -> str:
    hours = rf"(?:\d{{1,2}}(?:\.\d\d?)?\s*{cue('hours')}|{cue('one_hour')})"
    minutes = rf"\d{{1,4}}\s*{cue('minutes')}"
    return rf"{cue('half_hour')}|{hours}(?:\s*(?:{cue('and_a_half')}|{minutes}|\d\d))?|{minutes}"


def _minutes(words: Words) -> int:
    half, words = words.take(cue("half_hour", "and_a_half"))
    hours, words = words.take(rf"([\d.]+)\s*{cue('hours')}|{cue('one_hour')}")
    minutes = words.search(r"\d+")
    total = (
        (30 if half else 0) + (round(float(hours[1] or 1) * 60) if hours else 0) + (int(minutes[0]) if minutes else 0)
    )
    if not 0 < total <= LONGEST_DURATION:
        raise NotUnderstood("duration", str(total))
    return total


def _reply(words: Words) -> Command:
    """The text is passed on untouched, so nothing in it is read, not even a quote that is never closed."""
    words = words.stripped()
    found = words.search(rf"^(?:{CODE}|{PHONE}|\d{{4,}}|[^\s\d,:]+?{cue('title_after')})")
    if not (parts := (words[: found.end()], words[found.end() :]) if found else words.opening_quote()):
        return h.ReplyByName(words.typed)
    if not (text := reply_text(parts[1].typed)):
        raise NotUnderstood("text")
    return h.ForGuest(Who(name_of(parts[0]), code=code_in(parts[0])[0] or ""), h.ReplyToGuest("", text))


def reply_text(typed: str) -> str:
    """What follows the guest's name, without the 様, colon or quotes that set it off."""
    return Words.of(typed).take(rf"^(?:{cue('title_after')}(?:{cue('onto_after')}(?=[\s:,「]))?)?\s*[:,]?")[1].text
