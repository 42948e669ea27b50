"""What staff do to one booking, from approving it to clearing its table."""

from collections.abc import Callable
from dataclasses import replace

from core.booking import cards, ledger, outcome, waitlist
from core.booking.availability import Fit, Floor
from core.booking.booking import FORGOTTEN, Booking, Event, Group, Status
from core.booking.calendar import with_calendar
from core.booking.proposal import Proposal, at, propose
from core.catalogue import catalogue
from core.host.notices import staff_button, staff_card
from core.messages import Card, Place, Reply, Section
from core.turn import Turn


def approve(turn: Turn, booking: Booking) -> None:
    if booking.live and booking.ends_at <= turn.now:
        turn.answer(turn.say("change.over"))
    elif _is(turn, booking, "pending"):
        booking = ledger.write(turn, replace(booking, status="confirmed", agreed=None), "approved")
        say = catalogue(booking.language)
        card = cards.booking_card(turn, say, booking, say("told.approved", restaurant=booking.restaurant))
        ledger.tell_owner(turn, booking, with_calendar(card, booking, turn.now))
        _report(turn, booking, "approved", told=True)


def decline(turn: Turn, booking: Booking) -> None:
    """Where only a change was waiting, the guest keeps what they had, if that is still free."""
    if not _is(turn, booking, "pending"):
        return
    if restored := _as_agreed(turn, booking):
        kept = ledger.write(turn, restored.booking, "change_declined", moved=restored.moved)
        say = catalogue(kept.language)
        card = cards.booking_card(turn, say, kept, say("told.change_declined", restaurant=kept.restaurant), was=booking)
        ledger.tell_owner(turn, kept, with_calendar(card, kept, turn.now))
        waitlist.offer_freed(turn, booking)
        _report(turn, kept, "change_declined", told=True)
    else:
        booking = outcome.end(turn, booking, "declined", "declined")
        outcome.tell_ended(turn, booking, "told.declined")
        _report(turn, booking, "declined", told=True)


def seat(turn: Turn, booking: Booking) -> None:
    """Seating also undoes a no-show or a slip of "done", if there is still room."""
    if not _is(turn, booking, "confirmed", "pending", "no_show", "finished") or not _is_near(turn, booking):
        return
    venue = turn.directory.find(booking.restaurant)
    assert venue, "staff belong to a listed venue"
    if booking.status == "finished":
        booking = replace(booking, ends_at=booking.starts_at + venue.stay(booking.party_size))
    floor = Floor.load(turn.tx, venue, booking.day, without=booking.code)
    at_table = [b for b in floor.held if b.status == "seated" and b.day == booking.day]
    in_the_way = [b.code for b in at_table if set(b.tables) & set(booking.tables)]
    fit: Fit | None = Fit(booking.tables)
    if in_the_way or not booking.live:
        taken = (*floor.closure.tables, *(table for other in at_table for table in other.tables))
        floor = replace(floor, closure=replace(floor.closure, tables=taken))
        fit = floor.fit_stay(booking.starts_at, booking.ends_at, booking.party_size)
    if fit is None or floor.closure.whole_day:
        key = "host.table_in_use" if in_the_way and booking.live else "host.table_gone"
        turn.answer(turn.say(key, code=booking.code, others=turn.say.all_of(in_the_way)))
        return
    seated = replace(booking, status="seated", tables=fit.tables, agreed=None)
    _report(turn, ledger.write(turn, seated, "seated", moved=fit.moved), "seated")


def done(turn: Turn, booking: Booking) -> None:
    if _is(turn, booking, "seated", "confirmed") and _is_near(turn, booking):
        left_at = max(min(booking.ends_at, turn.now), booking.starts_at)
        _report(turn, outcome.end(turn, replace(booking, ends_at=left_at), "finished", "finished"), "finished")


def no_show(turn: Turn, booking: Booking) -> None:
    if _is(turn, booking, "confirmed", "pending") and _is_near(turn, booking):
        _report(turn, outcome.end(turn, booking, "no_show", "no_show"), "no_show")


def read_allergies(turn: Turn, booking: Booking) -> None:
    """Each person who named an allergy is told, privately, that it was read. That promises nothing about a dish."""
    if not booking.unread_allergy:
        turn.answer(turn.say("host.nothing_unread", code=booking.code))
        return
    booking = ledger.write(turn, replace(booking, allergies_read=True), "allergies_read")
    members = booking.group.members if booking.group else ()
    writers = {member.user: member.diet for member in members}
    if not booking.by_staff and booking.owner != FORGOTTEN:
        writers[booking.owner] = booking.notes
    say = catalogue(booking.language)
    for user, notes in writers.items():
        if any(note.kind == "allergy" for note in notes):
            card = Card(say("told.allergy_read", restaurant=booking.restaurant, booking=cards.line(turn, say, booking)))
            turn.post(Reply(booking.place if user == booking.owner else Place.direct(user), card, only_for=user))
    allergies = turn.say.listing(note.text for note in booking.allergies)
    turn.answer(turn.say("host.did.read", code=booking.code, allergies=allergies))


def show(turn: Turn, booking: Booking) -> None:
    say = turn.say
    text = f"{booking.guest_name or say('host.no_name')} · {say(f'status.{booking.status}')}"
    card = staff_card(turn, say, booking, text)
    steps = {"confirmed": ("seat", "noshow"), "seated": ("done",)}.get(booking.status, ())
    history = "\n".join(_history_line(turn, booking, event) for event in turn.tx.bookings.history(booking.code))
    buttons = card.buttons + tuple(staff_button(say, booking, step) for step in steps)
    turn.answer(replace(card, sections=(Section(say("host.history"), history),), buttons=buttons))


ON_A_BOOKING: dict[str, Callable[[Turn, Booking], None]] = {
    "approve": approve,
    "decline": decline,
    "seat": seat,
    "done": done,
    "noshow": no_show,
    "read": read_allergies,
    "show": show,
}


def _as_agreed(turn: Turn, booking: Booking) -> Proposal | None:
    if booking.agreed is None:
        return None
    day, minute, size = booking.agreed
    wanted = at(replace(booking, party_size=size), turn.directory.find(booking.restaurant), day, minute)
    if booking.group:  # the last to join are those who no longer have a seat
        members = booking.group.members
        wanted = replace(wanted, group=Group(members[: max(len(members) - max(booking.party_size - size, 0), 0)]))
    return propose(turn, wanted, booking, by_staff=True)


def _is_near(turn: Turn, booking: Booking) -> bool:
    """A code for a later day is a slip, and would free a table that its guest still counts on."""
    near = (booking.day - turn.today(booking.restaurant)).days <= 1
    if not near:
        turn.answer(turn.say("host.not_yet", code=booking.code, day=cards.day_text(turn, turn.say, booking.day)))
    return near


def _history_line(turn: Turn, booking: Booking, event: Event) -> str:
    when = event.at.astimezone(booking.time_zone)
    who = booking.guest_name if event.who == booking.owner and not booking.by_staff else event.who
    what = f"{turn.say(f'history.{event.what}')} {event.detail}".strip()
    return f"{turn.say.day(when.date())} {when:%H:%M} · {who or event.who} · {what}"


def _is(turn: Turn, booking: Booking, *wanted: Status) -> bool:
    if booking.status not in wanted:
        turn.answer(turn.say("host.wrong_status", code=booking.code, status=turn.say(f"status.{booking.status}")))
    return booking.status in wanted


def _report(turn: Turn, booking: Booking, what: str, *, told: bool = False) -> None:
    say = turn.say
    text = say(f"host.did.{what}", code=booking.code, name=booking.guest_name, tables="+".join(booking.tables))
    word = say("host.tell_yourself" if booking.by_staff else "host.guest_told") if told else ""
    reminder = say("host.mind_allergy") if what == "seated" and booking.allergies else ""
    notes = cards.note_facts(say, booking.all_notes, read=booking.allergies_read) if what == "seated" else ()
    turn.answer(Card(say.sentences(text, word, reminder), facts=notes))
