"""A booking that a host takes or changes. It is read back with its table, and with any rule that it breaks."""

from dataclasses import replace
from datetime import timedelta

from core.book import guests
from core.book.booking import Booking
from core.book.events import Event, Refusal, Request
from core.book.placement import Placement
from core.book.reservations import quote, reserve
from core.book.service import now_at
from core.book.venue import DAY
from core.catalogue import clock_time
from core.dialogue import host_commands as h
from core.dialogue.commands import AddNotes, Affirm, Discard, RemoveNotes, SetDetails
from core.dialogue.conversation import LIFE, Option
from core.dialogue.frames import Change
from core.dialogue.host.words import fold
from core.flows import modify, new
from core.flows.draft import edit
from core.flows.draft.advance import advance, note_options
from core.flows.draft.wishes import order_of, without_outdated_notes
from core.flows.host.overrides import broken_rules
from core.flows.host.service import managed, refusal_for_staff, reseatings
from core.flows.turn import Prompt, Turn
from core.messages import Button, Card, alias
from core.reading.reading import Details
from core.replies import cards, host_lines
from core.replies.outcomes import who_tells_the_guest
from core.replies.staff import form_button, guest_text, name_text, staff_card, staff_facts, tables_text

StaffDraft = h.StaffBooking | h.StaffChange
_USUAL_PARTIES = range(1, 9)
_KEPT_ASIDE = timedelta(minutes=10)


def book(turn: Turn, command: h.BookGuest) -> None:
    """With neither day nor time the guest is at the door, and with a time alone it is for today."""
    venue, details = turn.directory.find(command.venue), command.given.details
    assert venue, "the route has checked"
    if not (details.dates or details.span or details.impossible or details.wish):
        day, minute = now_at(turn.book, venue)
        is_now = not (details.times or details.meal)
        is_in_this_service = any(venue.seats_at(day, m) and m >= minute for t in details.times for m in (t, t + DAY))
        details = replace(
            details,
            dates=(day if is_now or is_in_this_service else turn.book.today(venue.name),),
            times=(minute,) if is_now else details.times,
        )
    new.open_draft(turn, h.StaffBooking(restaurant=venue.name, as_staff=True))
    amend(turn, h.AmendDraft(replace(command.given, details=details)))


def change(turn: Turn, command: h.ChangeForGuest) -> None:
    if booking := managed(turn, command.code):
        modify.open_change(turn, booking, as_staff=True)
        assert isinstance(turn.frame, Change), "it has just been opened"
        turn.update(replace(h.StaffChange(**vars(turn.frame)), as_staff=True))
        amend(turn, h.AmendDraft(command.given))


def amend(turn: Turn, command: h.AmendDraft) -> None:
    given, draft = command.given, turn.frame
    if turn.draft_refused or not isinstance(draft, StaffDraft):
        return
    current = _current(turn, draft)
    notes = (*draft.notes, *(current.notes if current else ()))
    unwanted = {words: tuple(note for note in notes if fold(words) in fold(note.text)) for words in given.remove}
    if unknown := [words for words, found in unwanted.items() if not found]:
        turn.answer(turn.say("host.no_such_note", words=unknown[0]))
        return
    turn.update(
        replace(
            draft, name=given.name or draft.name, phone=given.phone or draft.phone, tables=given.tables or draft.tables
        )
    )
    edit.set_details(turn, SetDetails(given.details))
    edit.remove_notes(turn, RemoveNotes(tuple(note for found in unwanted.values() for note in found)))
    edit.add_notes(turn, AddNotes(given.notes))


def set_aside(turn: Turn) -> None:
    """Once the host has turned to something else, a draft lasts only a few minutes from when it was last shown."""
    for n, question in enumerate(turn.stack):
        if isinstance(question.frame, StaffDraft) and question.until > turn.now + _KEPT_ASIDE:
            turn.stack[n] = replace(question, until=question.until - LIFE + _KEPT_ASIDE)
    turn.stack[:] = (question for question in turn.stack if question.until > turn.now)


def ask(turn: Turn, draft: StaffDraft) -> Prompt | None:
    current = _current(turn, draft)
    if isinstance(draft, h.StaffChange) and current and Request.of(current) != draft.was:
        return modify.ask(turn, replace(draft, overriding=()))
    draft = without_outdated_notes(turn, draft, current)
    is_settled = not (draft.impossible or draft.either or draft.denied or draft.browsing or draft.wish)
    if is_settled and draft.missing == ("party_size",):
        sizes = (Option(cards.party(turn.say, n), (SetDetails(Details(party_size=n)),)) for n in _USUAL_PARTIES)
        prompt = Prompt(draft, Card(turn.say("ask.one.party_size"), tone="question"), ("party_size",), tuple(sizes))
        return _with_form(turn, prompt, draft)
    if is_settled and not draft.missing:
        plan = quote(
            turn.book, turn.actor(as_staff=True), replace(order_of(turn, draft, current), override=True), current
        )
        if isinstance(plan, Placement):
            return _read_back(turn, draft, plan)
        if draft.tables and plan.about:  # the read-back that follows shows the table that it would get instead
            turn.answer(refusal_for_staff(turn, plan))
            return ask(turn, replace(draft, tables=()))
    asked = advance(turn, replace(draft, overriding=()), current, _read_back)
    return asked and (asked if asked.asking == ("confirm",) else _with_form(turn, asked, draft))


def confirm(turn: Turn, draft: StaffDraft) -> None:
    """If the booking has changed, or it would now get another table or break another rule, it is read back again."""
    say, current = turn.say, _current(turn, draft)
    actor = replace(turn.actor(as_staff=True), place=turn.scene.conversation.place)
    if isinstance(draft, h.StaffChange) and (not current or Request.of(current) != draft.was):
        return
    order = order_of(turn, draft, current)
    if isinstance(plan := quote(turn.book, actor, order, current), Refusal):
        is_read_back_again = isinstance(quote(turn.book, actor, replace(order, override=True), current), Placement)
        reason = refusal_for_staff(turn, plan, current) if is_read_back_again else ""
        turn.answer(say.sentences(reason, say("host.not_saved")))
        return
    if {rule.reason for rule in broken_rules(turn, order, plan, current)} - set(draft.overriding):
        turn.answer(say("host.not_saved"))
        return
    if draft.shown_tables not in ((), plan.booking.tables):
        turn.answer(say("host.table_changed"))
        return
    if isinstance(event := reserve(turn.book, actor, order, current), Event):
        turn.pop()
        booking = event.booking
        saved = say("host.saved_for", guest=guest_text(say, booking), tables=tables_text(say, booking))
        told = who_tells_the_guest(say, booking) if current and current.asked != booking.asked else ""
        text = "\n".join((say.sentences(saved, told), *reseatings(turn)))
        turn.answer(replace(staff_card(say, turn.now, booking, text, was=current), tone="done"))


def _current(turn: Turn, draft: StaffDraft) -> Booking | None:
    return turn.tx.bookings.get(draft.code) if isinstance(draft, Change) else None


def _read_back(turn: Turn, draft: StaffDraft, plan: Placement) -> Prompt | None:
    say, booking, current = turn.say, plan.booking, _current(turn, draft)
    if booking == current:
        return _nothing_to_change(turn, draft, booking)
    venue = turn.book.venue_of(booking)
    record = guests.records(turn.book, venue, [booking])[booking.code] if venue else guests.Record()
    rules = broken_rules(turn, order_of(turn, draft, current), plan, current)
    question = "host.change" if current else "host.book"
    lines = (
        *(f"⚠ {refusal_for_staff(turn, rule)}" for rule in rules),
        host_lines.duplicates_text(say, record),
        *(
            say("host.would_move", guest=guest_text(say, b), time=clock_time(b.minute), tables=tables_text(say, b))
            for b in plan.moved
        ),
        say(f"{question}.anyway" if rules else f"{question}.ask"),
    )
    card = cards.booking_card(say, turn.now, booking, "\n".join(filter(None, lines)), was=current, notes=draft.notes)
    name = name_text(say, booking)
    name = f"{name_text(say, current)} → {name}" if current and current.guest_name != booking.guest_name else name
    facts = (
        (say("card.guest"), name),
        *card.facts,
        *cards.removed_facts(say, draft.removed, draft.notes),
        *staff_facts(say, booking, current),
        (say("host.record"), host_lines.record_text(say, record)),
    )
    options = (
        Option(say("button.confirm"), (Affirm(),), "danger" if rules else "primary"),
        Option(say("button.discard"), (Discard(),)),
        *note_options(turn, draft.notes, draft.removed),
    )
    card = replace(card, facts=tuple(dict.fromkeys(fact for fact in facts if fact[1])), tone="read_back")
    draft = replace(draft, overriding=tuple(rule.reason for rule in rules), shown_tables=booking.tables)
    return _with_form(turn, Prompt(draft, card, ("confirm",), options), draft)


def _nothing_to_change(turn: Turn, draft: StaffDraft, booking: Booking) -> Prompt | None:
    if draft.notes or draft.name or draft.phone or turn.stack[-1].asking == ("confirm",):
        turn.pop()
        turn.answer(turn.say("host.change.same", guest=guest_text(turn.say, booking)))
        return None
    text = f"{guest_text(turn.say, booking)}\n{turn.say('change.what')}"
    return _with_form(turn, Prompt(draft, cards.booking_card(turn.say, turn.now, booking, text)), draft)


def _with_form(turn: Turn, prompt: Prompt, draft: StaffDraft) -> Prompt:
    """A slash command has no thread to answer in."""
    return replace(prompt, card=replace(prompt.card, buttons=(*prompt.card.buttons, _form_button(turn, draft))))


def _form_button(turn: Turn, draft: StaffDraft) -> Button:
    command = (
        h.ChangeForm(draft.code) if isinstance(draft, Change) else h.BookingForm(alias(draft.restaurant or ""), True)
    )
    return form_button(command, turn.say("host.button.fill"))
