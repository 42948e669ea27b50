"""Finding bookings: listing a guest's own, and asking which of them is meant."""

from core.book.booking import Booking
from core.book.notes import allergies_in
from core.book.placement import status_at
from core.dialogue.buttons import button
from core.dialogue.commands import (
    AskWhichBooking,
    Discard,
    ListBookings,
    ShowNotes,
    StartBooking,
    StartCancel,
    StartChange,
)
from core.dialogue.conversation import Option
from core.dialogue.frames import Draft, WhichBooking
from core.dialogue.open_question import for_booking, for_bookings
from core.dialogue.series_requests import are_one_series
from core.flows.turn import Prompt, Turn
from core.messages import Button, Card, Section
from core.replies import cards
from core.replies.staff import reaches_staff

MOST_WITH_BUTTONS = 8
MOST_CHOICES = 20


def find_managed(turn: Turn, code: str) -> tuple[Booking | None, bool]:
    """The booking, and whether it is the writer's to manage only as staff. If it is neither, they are told so."""
    if booking := turn.book.find(turn.actor(), code):
        return booking, False
    if not (booking := turn.book.find(turn.actor(as_staff=True), code)):
        tapped = turn.message.press is not None
        turn.answer(turn.say("talk.not_your_button" if tapped else "lookup.not_found"), private=tapped)
    return booking, True


def list_bookings(turn: Turn, command: ListBookings) -> None:
    say, which, others = turn.say, command.which, 0
    turn.enter("lookup")
    turn.private = True
    if which.code:
        booking, _ = find_managed(turn, which.code)
        found = [booking] if booking else []
    else:
        mine = sorted((*turn.book.owned_by(turn.user), *turn.scene.joined), key=lambda booking: booking.starts_at)
        found = which.among(mine, turn.directory) or mine
        others = len(mine) - len(found)
        if not found and turn.scene.draft:
            turn.private = False
            turn.answer(say.sentences(say("lookup.only_draft"), _will_wait(turn, turn.scene.draft)))
        elif not found:
            turn.answer(Card(say("lookup.none"), buttons=(button(StartBooking(), say("button.book"), "primary"),)))
    if not found:
        return
    if which and len(found) == 1 and found[0].owner == turn.user:  # "skip that one" may follow
        turn.focus_on(found[0])
    sections = tuple(Section(cards.line(say, turn.now, booking), _particulars(turn, booking)) for booking in found)
    live = [booking for booking in found[:MOST_WITH_BUTTONS] if booking.live]
    buttons = [each for booking in live if booking.owner == turn.user for each in _buttons(turn, booking)]
    heading = say("lookup.some", count=others) if others else say("lookup.heading", count=len(found))
    turn.answer(Card(heading, sections=sections, buttons=tuple(buttons)))


def start_asking_which(turn: Turn, command: AskWhichBooking) -> None:
    turn.enter("cancel" if command.purpose == "cancel" else "modify")
    turn.push(WhichBooking(command))


def ask_which(turn: Turn, frame: WhichBooking) -> Prompt | None:
    say, asked = turn.say, frame.question
    bookings = [b for code in asked.codes[:MOST_CHOICES] if (b := turn.tx.bookings.get(code)) and b.live]
    if not bookings:
        turn.pop()
        turn.answer(say("lookup.none"), private=True)
        return None
    lines = (
        f"{n}. {cards.line(say, turn.now, booking)}" + (f" ({booking.code})" if booking.owner == turn.user else "")
        for n, booking in enumerate(bookings, 1)
    )
    question = say.sentences("" if asked.matched else say("lookup.no_match"), say(f"lookup.which_to_{asked.purpose}"))
    chosen = {booking.code: for_booking(asked.then, booking.code) for booking in bookings}
    options = [
        Option(cards.moment(say, turn.now, b.day, b.minute), (Discard(quietly=True), *chosen[b.code]), listed=True)
        for b in bookings
    ]
    changes_a_series = asked.purpose == "modify" and asked.then[1:] and are_one_series(bookings)
    if len(bookings) > 1 and (asked.purpose == "note" or changes_a_series):
        everywhere = for_bookings(asked.then, bookings)
        options.append(Option(say("button.all_bookings"), (Discard(quietly=True), *everywhere)))
    return Prompt(frame, Card("\n".join((question, *lines))), ("booking",), tuple(options), private=True)


def _buttons(turn: Turn, booking: Booking) -> list[Button]:
    commands = {
        "change_code": StartChange,
        "cancel_code": StartCancel,
        **({"notes_code": ShowNotes} if booking.notes else {}),
    }
    return [button(make(booking.code), turn.say(f"button.{key}", code=booking.code)) for key, make in commands.items()]


def _particulars(turn: Turn, booking: Booking) -> str:
    say = turn.say
    status = say(f"status.{booking.status}")
    if booking.member(turn.user):  # the owner's notes and code are not a member's to see
        heading = say("lookup.joined", name=booking.guest_name, status=status)
        facts = cards.note_facts(say, booking.notes_of(turn.user), read=booking.allergies_read)
    else:
        heading = f"{booking.code} · {status}"
        facts = cards.name_facts(say, booking, turn.name)
        facts += cards.note_facts(say, booking.notes, read=booking.allergies_read)
    venue = turn.book.venue_of(booking)
    in_an_area = venue and any(venue.areas_of(booking.tables))
    seating = cards.seating(say, venue, booking) if venue and in_an_area and booking.live else ""
    waits = say("lookup.not_final") if booking.status == "pending" else ""
    lines = (heading, waits, *(f"{label}: {value}" for label, value in facts), _unread_allergy(turn, booking), seating)
    return "\n".join(filter(None, lines))


def _will_wait(turn: Turn, draft: Draft) -> str:
    status = status_at(turn.directory.find(draft.restaurant), draft.party_size or 0)
    return turn.say("lookup.will_wait") if status == "pending" else ""


def _unread_allergy(turn: Turn, booking: Booking) -> str:
    """Whoever asks after their booking often wants to know just this."""
    venue = turn.book.venue_of(booking)
    is_unread = booking.expected and allergies_in(booking.notes) and not booking.allergies_read
    is_told = booking.owner == turn.user and venue and reaches_staff(turn.book, venue)
    return turn.say("lookup.allergy_unread") if is_unread and is_told else ""
