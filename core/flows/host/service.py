"""`/host` commands on one booking."""

from collections.abc import Callable
from dataclasses import replace

from core.book import service
from core.book.actor import Actor
from core.book.book import Book
from core.book.booking import Booking, HistoryEntry
from core.book.events import Event, Refusal
from core.flows.turn import Turn
from core.messages import Card, Section
from core.replies import cards
from core.replies.outcomes import who_tells_the_guest
from core.replies.staff import staff_button, staff_card

_USE_CASES: dict[str, Callable[[Book, Actor, Booking], Event | Refusal]] = {
    "approve": service.approve,
    "decline": service.decline,
    "seat": service.seat,
    "done": service.finish,
    "noshow": service.mark_no_show,
    "read": service.mark_allergies_read,
}


def act(turn: Turn, verb: str, booking: Booking) -> None:
    if verb == "show":
        _show(turn, booking)
    elif event := turn.accepted(
        _USE_CASES[verb](turn.book, turn.actor(as_staff=True), booking), booking, as_staff=True
    ):
        _report(turn, event)


def _report(turn: Turn, event: Event) -> None:
    say, booking, seated = turn.say, event.booking, event.what == "seated"
    allergies = say.listing(note.signed for note in booking.allergies)
    text = say.sentences(
        say(f"host.did.{event.what}", code=booking.code, tables="+".join(booking.tables), allergies=allergies),
        who_tells_the_guest(say, booking) if event.what in ("approved", "declined", "change_declined") else "",
        say("host.mind_allergy") if seated and allergies else "",
    )
    notes = cards.note_facts(say, booking.all_notes, read=booking.allergies_read) if seated else ()
    turn.answer(Card(text, facts=notes))


def _show(turn: Turn, booking: Booking) -> None:
    say = turn.say
    text = f"{booking.guest_name or say('host.no_name')} · {say(f'status.{booking.status}')}"
    card = staff_card(say, turn.now, booking, text)
    steps = {"confirmed": ("seat", "noshow"), "seated": ("done",)}.get(booking.status, ())
    history = "\n".join(_history_line(turn, booking, entry) for entry in turn.tx.bookings.history(booking.code))
    buttons = card.buttons + tuple(staff_button(say, booking, step) for step in steps)
    turn.answer(replace(card, sections=(Section(say("host.history"), history),), buttons=buttons))


def _history_line(turn: Turn, booking: Booking, entry: HistoryEntry) -> str:
    when = entry.at.astimezone(booking.time_zone)
    who = booking.guest_name if entry.who == booking.owner and not booking.by_staff else entry.who
    what = f"{turn.say(f'history.{entry.what}')} {entry.detail}".strip()
    return f"{turn.say.day(when.date())} {when:%H:%M} · {who or entry.who} · {what}"
