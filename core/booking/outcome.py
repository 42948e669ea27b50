"""What is said once a booking is made, changed or ended, and who else hears of it."""

from dataclasses import replace

from core.booking import cards, ledger, waitlist
from core.booking.booking import Booking, Status
from core.booking.calendar import with_calendar
from core.booking.call_sheet import renew_sheet, sheet_section
from core.catalogue import Catalogue, catalogue
from core.messages import Button, Card, Reply
from core.reading.reading import Note
from core.turn import Desk, Turn


def confirmation(
    desk: Desk,
    say: Catalogue,
    booking: Booking,
    was: Booking | None = None,
    notes: tuple[Note, ...] = (),
    *,
    for_staff: bool = False,
) -> Card:
    if for_staff:
        told = say("host.tell_yourself" if booking.by_staff else "host.guest_told") if was else ""
        text = say.sentences(say("host.saved", tables="+".join(booking.tables) or "–"), told)
        return cards.booking_card(desk, say, booking, text, was=was, notes=notes)
    is_news = not was and not booking.call and any(note.kind == "allergy" for note in notes)
    allergy = say("new.allergy_noted") if is_news else ""
    if was and booking.call and booking.status == "confirmed":
        allergy = say("call.mention_notes")
    welcome = say("new.welcome") if booking.status == "confirmed" and not booking.call else ""
    text = say.sentences(say("change.done") if was else "", cards.standing(say, booking), allergy, welcome)
    buttons = []
    if booking.status == "requested":
        buttons.append(Button(f"claim:{booking.code}", say("button.claim"), "primary"))
    if booking.place.thread and not booking.group and booking.status != "waitlisted":
        buttons.append(Button(f"group:{booking.code}", say("button.open_group")))
    card = cards.booking_card(desk, say, booking, text, *buttons, was=was, notes=notes)
    if booking.status == "requested":
        card = replace(card, sections=(sheet_section(desk, say, booking, notes),))
    return with_calendar(card, booking, desk.now)


def spread(turn: Turn, booking: Booking, was: Booking) -> None:
    """After a change: tell those who did not see it happen, and offer what it freed."""
    say = catalogue(booking.language)
    if turn.user != booking.owner:
        text = say.sentences(say("told.changed", restaurant=booking.restaurant), cards.standing(say, booking))
        card = cards.booking_card(turn, say, booking, text, was=was)
        ledger.tell_owner(turn, booking, with_calendar(card, booking, turn.now))
    elif booking.group and turn.place != booking.place and booking.asked != was.asked:
        turn.post(Reply(booking.place, cards.booking_card(turn, say, booking, say("group.changed"), was=was)))
    renew_sheet(turn, booking)
    waitlist.offer_freed(turn, was)


def end(desk: Desk, booking: Booking, status: Status, what: str) -> Booking:
    """Take a booking off the floor, and offer its tables to the waitlist."""
    ended = ledger.write(desk, replace(booking, status=status, offer_until=None), what)
    if booking.call and booking.call.caller and booking.call.caller not in (desk.actor, booking.owner):
        say = catalogue(booking.language)
        card = Card(say("call.called_off", booking=cards.line(desk, say, booking)))
        desk.post(Reply(booking.place, card, only_for=booking.call.caller))
    waitlist.offer_freed(desk, booking)
    return ended


def tell_ended(desk: Desk, booking: Booking, key: str) -> None:
    """Tell the owner that somebody else has ended their booking."""
    say = catalogue(booking.language)
    card = cards.booking_card(desk, say, booking, say(key, restaurant=booking.restaurant))
    ledger.tell_owner(desk, booking, with_calendar(card, booking, desk.now))
