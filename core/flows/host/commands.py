"""`/host ...`: reads a staff command, and hands it to the module that does the work."""

import re
import unicodedata
from dataclasses import replace
from datetime import date, timedelta

from core.book.booking import Booking
from core.book.codes import as_code
from core.book.rules import within_reach
from core.book.venue import DAY, Venue
from core.dialogue.commands import AddNotes, SetDetails
from core.dialogue.frames import NewBooking
from core.dialogue.host_commands import HOST_VERBS, HostAction, HostCommand
from core.dialogue.slash import host_verb
from core.flows.cancel import open_cancellation
from core.flows.draft import edit
from core.flows.host import closing
from core.flows.host.service import act
from core.flows.host.sheet import show_sheet
from core.flows.modify import open_change
from core.flows.new import open_draft
from core.flows.turn import Turn
from core.reading.builtin import read
from core.reading.reading import Reading
from core.replies import cards


def command(turn: Turn, given: HostCommand) -> None:
    turn.flow, turn.private = "host", True
    verb, words = host_verb(given.words)
    if not turn.directory.staffed_by(turn.user):
        turn.answer(turn.say("host.staff_only"))
    elif verb is None or verb == "help":
        turn.answer(turn.say("host.help"))
    elif verb not in (*HOST_VERBS, "change", "cancel"):
        _on_a_day(turn, verb, words)
    elif booking := _named_booking(turn, words):
        _on_a_booking(turn, verb, booking, words)


def tapped(turn: Turn, action: HostAction) -> None:
    """If the booking has changed since the button was drawn, it is shown as it is now, and nothing is done."""
    turn.flow, turn.private = "host", True
    booking = turn.book.find(turn.actor(as_staff=True), action.code)
    if booking is None:
        turn.answer(turn.say("host.staff_only"))
    elif action.stamp != booking.terms:
        turn.answer(turn.say("change.meanwhile"))
        act(turn, "show", booking)
    else:
        act(turn, action.verb, booking)


def _on_a_booking(turn: Turn, verb: str, booking: Booking, words: str) -> None:
    if verb == "cancel":
        open_cancellation(turn, booking, as_staff=True)
    elif verb == "change":
        open_change(turn, booking, as_staff=True)
        _fill(turn, _read(turn, words, booking.restaurant))
    else:
        act(turn, verb, booking)


def _read(turn: Turn, words: str, restaurant: str | None = None) -> Reading:
    """On the venue's clock, which is known only now. A staff command stands alone, whatever is open."""
    context = turn.scene.with_nothing_open().context(restaurant)
    return read(words, replace(context, stage="opening", by_staff=True, day_in_hand=None))


def _fill(turn: Turn, reading: Reading) -> None:
    edit.set_details(turn, SetDetails(reading.details))
    edit.add_notes(turn, AddNotes(reading.notes))


def _on_a_day(turn: Turn, verb: str, words: str) -> None:
    say = turn.say
    mine = turn.directory.staffed_by(turn.user)
    named = turn.directory.find(_read(turn, words).restaurant)
    venue = named or (mine[0] if len(mine) == 1 else None)
    if venue is None:
        turn.answer(say("host.which_venue", venues=say.any_of(venue.name for venue in mine)))
        return
    if venue not in mine:
        turn.answer(say("host.staff_only"))
        return
    table = None
    if verb in ("block", "unblock", "open", "close"):
        table, words = _take_table(venue, words)
        if table is None and verb in ("block", "unblock"):
            turn.answer(say("host.which_table", tables=say.any_of(table.name for table in venue.tables)))
            return
        if _take_table(venue, words)[0]:
            turn.answer(say("host.one_table"))
            return
    reading = _read(turn, words, venue.name)
    if verb == "book":
        _book(turn, venue, reading)
        return
    unsaid = not words.strip() or (named is not None and words.strip().casefold() in map(str.casefold, venue.names))
    if verb == "sheet" and turn.book.today(venue.name) in reading.dates:  # "Friday", on a Friday
        reading = replace(reading, dates=(turn.book.today(venue.name),))
    day = _service_day(turn, venue) if unsaid and (verb == "sheet" or table) else _one_day(turn, reading)
    if day is None:
        return
    if verb == "sheet":
        show_sheet(turn, venue, day)
    elif day < _service_day(turn, venue):
        turn.answer(say("refused.past_day", day=cards.day_text(say, turn.now, day)))
    elif verb in ("open", "unblock"):
        closing.reopen(turn, venue, day, table)
    else:
        # Words that were not understood, or that name a part of the day, must not close all of it unseen.
        doubtful = not unsaid and (not reading.complete or reading.guest_name or reading.meal or reading.times)
        closing.close(turn, venue, day, table, ask_anyway=bool(doubtful))


def _book(turn: Turn, venue: Venue, reading: Reading) -> None:
    """With neither day nor time the guest is at the door, and with a time alone it is for today."""
    now = turn.now.astimezone(venue.zone)
    if not (reading.dates or reading.span or reading.impossible):
        reading = replace(reading, dates=(now.date(),), times=reading.times or (now.hour * 60 + now.minute,))
    open_draft(turn, NewBooking(restaurant=venue.name, as_staff=True))
    _fill(turn, replace(reading, restaurant=venue.name))


def _service_day(turn: Turn, venue: Venue) -> date:
    """Today; or yesterday, while its last guests may still be at table."""
    now = turn.now.astimezone(venue.zone)
    yesterday = now.date() - timedelta(days=1)
    until = max((last + venue.stay_minutes for _, last in venue.windows(yesterday)), default=0)
    return yesterday if DAY + now.hour * 60 + now.minute < until else now.date()


def _one_day(turn: Turn, reading: Reading) -> date | None:
    say = turn.say
    days = [day for day in reading.dates if within_reach(turn.book, day)]
    if len(days) == 1:
        return days[0]
    options = say.any_of(cards.day_text(say, turn.now, day) for day in days)
    turn.answer(say.sentences(say("ask.either", options=options) if days else "", say("host.which_day")))
    return None


def _take_table(venue: Venue, words: str) -> tuple[str | None, str]:
    """The table that the words name first, and the words without it."""
    words = unicodedata.normalize("NFKC", words)
    found = []
    for table in venue.tables:
        name = re.escape(unicodedata.normalize("NFKC", table.name))
        # A table called "5" must not be found in "5 March", so such a one counts only as the first word.
        pattern = rf"^(?:table )?{name}(?!\S)" if table.name.isdecimal() else rf"(?<![a-z0-9]){name}(?![a-z0-9])"
        if match := re.search(pattern, words, re.IGNORECASE):
            found.append((match.start(), -match.end(), table.name))
    if not found:
        return None, words
    start, end, name = min(found)
    return name, f"{words[:start]} {words[-end:]}"


def _named_booking(turn: Turn, words: str) -> Booking | None:
    candidates = re.findall(r"[A-Za-z0-9-]+", unicodedata.normalize("NFKC", words))
    code = next(filter(None, map(as_code, candidates)), None)
    booking = turn.book.find(turn.actor(as_staff=True), code) if code else None
    if booking is None:
        turn.answer(turn.say("host.not_found", code=code) if code else turn.say("host.which_code"))
    return booking
