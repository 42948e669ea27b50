"""Forms for staff: a phone booking, a change to one, and a reply to a guest."""

from dataclasses import replace

from core.book.events import Request
from core.book.venue import DAY, Venue
from core.catalogue import clock_time
from core.dialogue import host_commands as h
from core.dialogue.buttons import interpret_tap
from core.dialogue.host.parser import parse_form
from core.flows.host import drafts, messages
from core.flows.turn import Turn
from core.messages import LONGEST_VALUE, OPENS_FORM, Button, Form, FormField, alias
from core.replies.staff import form_button


def form_for(turn: Turn) -> Form | None:
    say, press = turn.say, (turn.message.press or "").removeprefix(OPENS_FORM)
    match interpret_tap(press, turn.scene):
        case [h.ReplyToGuest(code)] if guest := messages.addressee(turn, code):
            field = FormField("text", say("host.form.message", name=guest.name)[:45], kind="paragraph")
            return Form(press, say("host.form.reply"), (field,), say("host.form.send"))
        case [h.BookingForm() as command] if _venue(turn, command):
            draft = _open_draft(turn, command) or h.StaffBooking()
            notes = "\n".join(note.text for note in draft.notes)
            fields = _fields(turn, draft.request, draft.name, draft.phone, notes)
            return Form(press, say("host.form.book"), fields, say("host.form.next"))
        case [h.ChangeForm(code)] if booking := turn.book.find(turn.actor(as_staff=True), code):
            fields = _fields(turn, Request.of(booking), booking.guest_name, booking.phone, "")
            return Form(press, say("host.form.change"), fields, say("host.form.next"))
    return None


def booking_buttons(turn: Turn, *venues: Venue) -> tuple[Button, ...]:
    """One for each of the writer's venues, unless some are given."""
    venues, say = venues or turn.directory.staffed_by(turn.user), turn.say
    labels = (f"{say('host.button.book')}: {venue.name}" if venues[1:] else say("host.button.book") for venue in venues)
    return tuple(form_button(h.BookingForm(alias(v.name)), label) for v, label in zip(venues, labels, strict=True))


def book(turn: Turn, command: h.BookingForm) -> None:
    """Where the form stands for an open draft it replaces that, keeping only its table."""
    if not (venue := _venue(turn, command)):
        turn.answer(turn.say("host.staff_only"))
    elif turn.message.values is None:
        turn.answer(turn.say("host.form.by_command" if command.for_draft else "usage.book"))
    else:
        given, unread = parse_form(turn.message.values, turn.scene, venue)
        draft = _open_draft(turn, command)
        turn.close(lambda frame: frame is draft)
        _mention(turn, unread)
        if unread and not (given.details.dates or given.details.times):  # asked for, and not taken to be now
            given = replace(given, details=replace(given.details, impossible=frozenset(["date"])))
        drafts.book(turn, h.BookGuest(venue.name, replace(given, tables=draft.tables if draft else ())))


def change(turn: Turn, command: h.ChangeForm) -> None:
    booking = turn.book.find(turn.actor(as_staff=True), command.code)
    if not booking or not (venue := turn.book.venue_of(booking)):
        turn.answer(turn.say("host.staff_only"))
    elif turn.message.values is None:
        turn.answer(turn.say("usage.change"))
    else:
        given, unread = parse_form(turn.message.values, turn.scene, venue)
        _mention(turn, unread)
        drafts.change(turn, h.ChangeForGuest(booking.code, given))


def _mention(turn: Turn, unread: list[str]) -> None:
    for words in unread:
        turn.answer(turn.say("usage.problem.words", words=words))


def _venue(turn: Turn, command: h.BookingForm) -> Venue | None:
    return next((v for v in turn.directory.staffed_by(turn.user) if alias(v.name) == command.venue_key), None)


def _open_draft(turn: Turn, command: h.BookingForm) -> h.StaffBooking | None:
    return turn.frame if command.for_draft and isinstance(turn.frame, h.StaffBooking) else None


def _fields(turn: Turn, request: Request, name: str, phone: str, notes: str) -> tuple[FormField, ...]:
    say, minute = turn.say, request.minute
    time = "" if minute is None else f"{minute // 60}:{minute % 60:02}" if minute >= DAY else clock_time(minute)
    fields = (
        FormField("name", say("card.guest"), name, required=False),
        FormField("when", say("host.form.when"), f"{request.day or ''} {time}".strip(), say("host.form.when_hint")),
        FormField("party", say("card.party_size"), str(request.party_size or "")),
        FormField("phone", say("host.phone"), phone, required=False),
        FormField("notes", say("host.form.notes"), notes, say("host.form.notes_hint"), False, "paragraph"),
    )
    return tuple(replace(field, value=field.value[:LONGEST_VALUE]) for field in fields)
