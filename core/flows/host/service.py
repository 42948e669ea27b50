"""What a host does to one booking in a word: approve, seat, clear, look at it."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from core.book import guests, service
from core.book.actor import Actor
from core.book.book import Book
from core.book.booking import Booking, HistoryEntry
from core.book.events import Event, Refusal
from core.book.floor import Floor
from core.book.tables import unpin
from core.catalogue import clock_time
from core.dialogue import host_commands as h
from core.dialogue.buttons import button
from core.flows.cancel import open_cancellation
from core.flows.turn import Turn
from core.messages import Button, Card, Section
from core.replies import cards, host_lines
from core.replies.outcomes import who_tells_the_guest
from core.replies.refusals import refusal_text
from core.replies.staff import form_button, guest_text, name_text, reseated_text, staff_button, staff_card, tables_text

_USE_CASES: dict[str, Callable[[Book, Actor, Booking], Event | Refusal]] = {
    "approve": service.approve,
    "decline": service.decline,
    "done": service.finish,
    "noshow": service.mark_no_show,
    "unpin": unpin,
    "read": service.mark_allergies_read,
}


def managed(turn: Turn, code: str) -> Booking | None:
    """None once the writer has been told that it is not their venue's."""
    if not (booking := turn.book.find(turn.actor(as_staff=True), code)):
        turn.answer(turn.say("host.staff_only"))
    return booking


def act(turn: Turn, action: h.HostAction) -> None:
    """If the booking has changed since its button was drawn, it is shown as it is now, and nothing is done."""
    if not (booking := managed(turn, action.code)):
        return
    is_outdated, actor = action.stamp not in (None, booking.terms), turn.actor(as_staff=True)
    if is_outdated and action.verb != "show":
        turn.answer(turn.say("change.meanwhile"))
    if is_outdated or action.verb == "show":
        show(turn, booking)
    elif action.verb == "seat":
        report(turn, service.seat(turn.book, actor, booking, action.tables), booking)
    else:
        report(turn, _USE_CASES[action.verb](turn.book, actor, booking), booking)


def cancel(turn: Turn, command: h.CancelForGuest) -> None:
    if booking := managed(turn, command.code):
        turn.answer(guest_text(turn.say, booking))
        open_cancellation(turn, booking, as_staff=True)


def report(turn: Turn, outcome: Event | Refusal, before: Booking | None = None) -> None:
    if isinstance(outcome, Refusal):
        turn.answer(Card(refusal_for_staff(turn, outcome, before), tone="refusal"))
        return
    say, booking, what = turn.say, outcome.booking, outcome.what
    allergies, tables = say.listing(note.signed for note in booking.allergies), tables_text(say, booking)
    values = {"tables": tables, "allergies": allergies, "until": clock_time(host_lines.last_minute(booking))}
    changed_tables = what != "moved" and before is not None and before.tables not in ((), booking.tables)
    lost_area = any(event.what == "area_lost" and event.booking.code == booking.code for event in turn.book.events)
    is_news = lost_area or what in ("approved", "declined", "change_declined")
    text = say.sentences(
        say(f"host.did.{what}", guest=guest_text(say, booking), code=booking.code, **values),
        say("host.other_table", tables=tables_text(say, before)) if before and changed_tables else "",
        who_tells_the_guest(say, booking) if is_news else "",
        say("host.mind_allergy") if what == "seated" and allergies else "",
    )
    notes = cards.note_facts(say, booking.all_notes, read=booking.allergies_read) if what == "seated" else ()
    turn.answer(Card("\n".join((text, *reseatings(turn))), facts=notes, tone="done"))
    if what in ("finished", "no_show", "moved"):
        _call_from_the_queue(turn, booking)


def reseatings(turn: Turn) -> Iterator[str]:
    """Those whom the bot has moved, besides those that the host has."""
    named = {event.booking.code for event in turn.book.events if event.what == "moved"}
    others = (event for event in turn.book.events if event.what == "reseated" and event.booking.code not in named)
    return (reseated_text(turn.say, turn.now, event) for event in others)


def refusal_for_staff(turn: Turn, refusal: Refusal, booking: Booking | None = None) -> str:
    """Those who are in the way go by their names."""
    say = turn.say
    if refusal.reason == "table_in_use":
        others = filter(None, map(turn.tx.bookings.get, refusal.others))
        refusal = replace(refusal, others=tuple(guest_text(say, other) for other in others))
    return refusal_text(say, turn.book, turn.actor(as_staff=True), refusal, booking)


def show(turn: Turn, booking: Booking) -> None:
    say, venue = turn.say, turn.book.venue_of(booking)
    assert venue, "staff belong to a listed venue"
    record = guests.records(turn.book, venue, [booking])[booking.code]
    status = (name_text(say, booking), say(f"status.{booking.status}"), say("sheet.pinned") if booking.pinned else "")
    lines = (
        " · ".join(filter(None, status)),
        host_lines.record_text(say, record),
        host_lines.duplicates_text(say, record),
    )
    card = staff_card(say, turn.now, booking, "\n".join(filter(None, lines)))
    until = (say("host.until"), clock_time(host_lines.last_minute(booking)))
    history = "\n".join(_history_line(turn, booking, entry) for entry in turn.tx.bookings.history(booking.code))
    sections = (Section(say("host.history"), history),)
    buttons = (*next_steps(turn, booking, cards.shortened(name_text(say, booking))), *card.buttons)
    if booking.status == "seated":
        buttons += (
            button(h.ExtendStay(booking.code, h.USUAL_EXTENSION), say("host.button.extend", count=h.USUAL_EXTENSION)),
        )
    if booking.pinned and booking.expected:
        buttons += (staff_button(say, booking, "unpin", ""),)
    if booking.live:
        buttons += (
            form_button(h.ChangeForm(booking.code), say("host.button.change")),
            button(h.CancelForGuest(booking.code), say("button.cancel_booking"), "danger"),
        )
    turn.answer(replace(card, facts=(*card.facts, until), sections=sections, buttons=buttons))


def next_steps(turn: Turn, booking: Booking, name: str) -> list[Button]:
    """What can be done at the door now."""
    is_today, has_begun = booking.day <= turn.book.today(booking.restaurant), booking.starts_at <= turn.now
    verbs = ["done"] if booking.status == "seated" and has_begun else []
    if is_today and (booking.status == "confirmed" or service.door_queue([booking])):
        verbs = ["seat", "noshow"] if has_begun and booking.expected else ["seat"]
    return [staff_button(turn.say, booking, verb, name) for verb in verbs]


def _call_from_the_queue(turn: Turn, gone: Booking) -> None:
    """The first party at the door that now fits."""
    venue = turn.book.venue_of(gone)
    assert venue, "staff belong to a listed venue"
    floor = Floor.load(turn.tx, venue, gone.day).with_overstays()
    for waiting in service.door_queue(turn.tx.bookings.on_days(venue.names, gone.day, gone.day)):
        now = replace(waiting, starts_at=turn.now, ends_at=turn.now + venue.stay(waiting.party_size, waiting.menus))
        if waiting.ends_at > turn.now and (fit := floor.refit(now)):
            say, tables = turn.say, tables_text(turn.say, replace(waiting, tables=fit.tables))
            text = say.sentences(say("host.queue.fits", guest=guest_text(say, waiting), tables=tables), waiting.phone)
            turn.answer(Card(text, buttons=tuple(next_steps(turn, waiting, cards.shortened(name_text(say, waiting))))))
            return


def _history_line(turn: Turn, booking: Booking, entry: HistoryEntry) -> str:
    when = entry.at.astimezone(booking.time_zone)
    who = booking.guest_name if entry.who == booking.owner and not booking.by_staff else entry.who
    what = f"{turn.say(f'history.{entry.what}')} {entry.detail}".strip()
    return f"{turn.say.day(when.date())} {when:%H:%M} · {who or entry.who} · {what}"
