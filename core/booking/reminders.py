"""The day before and the day itself: the reminder, "still coming" and "running late"."""

from dataclasses import replace

from core.booking import cards, ledger
from core.booking.booking import Booking
from core.catalogue import catalogue
from core.host.notices import reaches_staff
from core.messages import Button
from core.turn import Desk, Turn


def remind(desk: Desk, booking: Booking) -> None:
    if booking.starts_at <= desk.now:  # the bot was down until too late
        return
    say = catalogue(booking.language)
    caveat = "" if booking.status == "confirmed" else cards.standing(say, booking)
    buttons = (
        Button(f"coming:{booking.code}:{hour_of(booking)}", say("button.still_coming"), "primary"),
        Button(f"cancel:{booking.code}", say("button.cancel")),
    )
    text = say.sentences(say("reminder.text", restaurant=booking.restaurant), caveat)
    ledger.ask_owner(desk, booking, cards.booking_card(desk, say, booking, text, *buttons))
    ledger.write(desk, replace(booking, reminded=True), "reminded")


def hour_of(booking: Booking) -> str:
    """A reminder's button holds for as long as the time does."""
    return f"{booking.starts_at:%y%m%d%H%M}"


def still_coming(turn: Turn, booking: Booking) -> None:
    say = turn.say
    turn.flow = "lookup"
    if not booking.still_coming:
        ledger.write(turn, replace(booking, still_coming=True), "still_coming")
    caveat = "" if booking.status == "confirmed" else cards.standing(say, booking)
    turn.answer(say.sentences(say("reminder.thanks", booking=cards.line(turn, say, booking)), caveat))


def running_late(turn: Turn, booking: Booking, minutes: int | None) -> None:
    say = turn.say
    turn.flow = "modify"
    venue = turn.directory.find(booking.restaurant)
    if booking.call or not venue or not reaches_staff(venue):
        turn.answer(say("late.phone", restaurant=booking.restaurant))
        return
    ledger.write(turn, replace(booking, late_minutes=minutes or 0), "late", detail=f"+{minutes}" if minutes else "")
    turn.answer(say("late.told", booking=cards.line(turn, say, booking)))
