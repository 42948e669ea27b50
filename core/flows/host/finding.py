"""Which booking a host means by a code, a name, a phone number or a table."""

from collections.abc import Iterator, Sequence
from datetime import timedelta

from core.book import guests
from core.book.booking import LIVE, Booking, Status
from core.book.guests import Who
from core.book.rules import FURTHEST_DAYS
from core.book.sittings import service_day
from core.dialogue import host_commands as h
from core.dialogue.buttons import button
from core.dialogue.commands import Discard, OnBooking
from core.dialogue.conversation import Option
from core.flows.host.service import show
from core.flows.turn import Prompt, Turn
from core.messages import Card
from core.replies import cards, host_lines
from core.replies.staff import name_text

MOST_LISTED = 10
_LOOK_BACK = 400
_EARLY = timedelta(hours=1)
_AT_THE_DOOR: dict[str, tuple[Status, ...]] = {
    "seat": ("confirmed", "pending", "waitlisted"),
    "done": ("seated",),
    "noshow": ("confirmed", "pending"),
}


def booking_for(turn: Turn, command: h.ForGuest) -> Booking | None:
    """None once the host has been told that there is none, or is about to be asked which."""
    who = command.who
    found = likeliest(turn, command.then, named(turn, who))
    if len(found) == 1:
        return found[0]
    if found := found or likeliest(turn, command.then, named(turn, who, loosely=True)):
        turn.push(h.WhichGuest(tuple(booking.code for booking in found[:MOST_LISTED]), command.then))
    else:
        say_not_found(turn, who)
    return None


def named(turn: Turn, who: Who, *, loosely: bool = False) -> list[Booking]:
    if who.code:
        booking = turn.book.find(turn.actor(as_staff=True), who.code)
        return [booking] if booking else []
    if who.table and (there := guests.at_table(who.table, on_days(turn, 0, 0), turn.now)):
        return there
    return guests.matching(who, on_days(turn, 0, FURTHEST_DAYS), loosely=loosely)


def on_days(turn: Turn, first: int, last: int) -> list[Booking]:
    """At the writer's venues, counted from the day of the service that is under way."""
    days = ((venue, service_day(venue, turn.now)) for venue in turn.directory.staffed_by(turn.user))
    each = (turn.tx.bookings.on_days(v.names, day + timedelta(first), day + timedelta(last)) for v, day in days)
    return sorted((booking for bookings in each for booking in bookings), key=lambda booking: booking.starts_at)


def find(turn: Turn, command: h.FindGuest) -> None:
    """Past bookings are looked through only when no coming one fits."""
    say, who = turn.say, command.who
    found = sorted(named(turn, who, loosely=True), key=lambda booking: not booking.live)
    if not found and not who.code and not who.table:
        found = guests.matching(who, on_days(turn, -_LOOK_BACK, -1), loosely=True)[::-1]
    if not found:
        say_not_found(turn, who)
    elif not found[1:]:
        show(turn, found[0])
    else:
        listed = found[:MOST_LISTED]
        buttons = (button(h.HostAction(b.code, "show", b.terms), _label(turn, b, n)) for n, b in enumerate(listed, 1))
        footer = say("host.find.more", count=len(found) - MOST_LISTED) if found[MOST_LISTED:] else ""
        text = "\n".join((say("host.find.found", count=len(found)), *_entries(turn, listed)))
        turn.answer(Card(text, footer=footer, buttons=tuple(buttons)))


def ask_which(turn: Turn, frame: h.WhichGuest) -> Prompt:
    listed = [booking for code in frame.codes if (booking := turn.book.find(turn.actor(as_staff=True), code))]
    options = [
        Option(_label(turn, booking, n), (Discard(quietly=True), frame.command_for(booking.code)), listed=True)
        for n, booking in enumerate(listed, 1)
    ]
    question = "booked" if frame.otherwise else "which" if listed[1:] else "this"
    text = "\n".join((turn.say(f"host.find.{question}"), *_entries(turn, listed)))
    if frame.otherwise:
        options.append(Option(turn.say("host.button.another_party"), (Discard(quietly=True), frame.otherwise)))
    options.append(Option(turn.say("button.discard"), (Discard(),)))
    return Prompt(frame, Card(text, tone="question"), ("booking",), tuple(options))


def likeliest(turn: Turn, then: OnBooking, found: Sequence[Booking]) -> list[Booking]:
    """ "Seat Wilson" is the Wilson who is due today, though another has a table next week."""
    verb = then.verb if isinstance(then, h.HostAction) else ""
    wanted = _AT_THE_DOOR.get(verb) or (("pending",) if verb in ("approve", "decline") else LIVE)
    is_for_today = verb in (*_AT_THE_DOOR, "unpin") or isinstance(then, h.MoveToTable | h.MoveToNumber | h.ExtendStay)
    today = [b for b in found if is_for_today and (v := turn.book.venue_of(b)) and b.day == service_day(v, turn.now)]
    tiers = (
        [b for b in today if b.status in wanted and verb == "seat" and b.starts_at - _EARLY <= turn.now < b.ends_at],
        [b for b in today if b.status in wanted],
        [b for b in today if b.live],
        [b for b in today if b.status not in ("cancelled", "declined") and verb],
        [b for b in found if b.status in wanted and (verb != "read" or b.unread_allergy)],
    )
    return next(filter(None, tiers), list(found))


def _entries(turn: Turn, bookings: Sequence[Booking]) -> Iterator[str]:
    say = turn.say
    known: dict[str, guests.Record] = {}
    for venue in turn.directory.staffed_by(turn.user):
        known |= guests.records(turn.book, venue, [b for b in bookings if turn.book.venue_of(b) == venue])
    for n, booking in enumerate(bookings, 1):
        status = "" if booking.status in ("confirmed", "pending") else say(f"status.{booking.status}")
        where = booking.restaurant if turn.directory.staffed_by(turn.user)[1:] else ""
        line = f"{n}. {host_lines.dated(say, turn.now, booking)}"
        yield host_lines.entry(say, line, booking, known[booking.code], where, status, booking.phone)


def _label(turn: Turn, booking: Booking, number: int) -> str:
    when = cards.moment(turn.say, turn.now, booking.day, booking.minute)
    return f"{number}. {cards.shortened(name_text(turn.say, booking))}, {when}"


def say_not_found(turn: Turn, who: Who) -> None:
    key = "host.not_found" if who.code else "host.find.nobody_there" if who.table else "host.find.none"
    turn.answer(Card(turn.say(key, code=who.code, words=who.text, table=who.table), tone="refusal"))
