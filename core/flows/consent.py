"""Whether a yes still counts, once the rest of its message has touched the draft."""

from dataclasses import replace

from core.book.notes import Note
from core.book.placement import Placement
from core.book.reservations import quote
from core.dialogue.frames import Change, Draft, Frame, NewBooking
from core.dialogue.series import Series
from core.flows.draft.wishes import order_of
from core.flows.series import free_dates
from core.flows.turn import Turn
from core.reading import wish_words


def agreed_to(turn: Turn, shown: Frame, now: Frame) -> Frame | None:
    """What to carry out. None if that is no longer what the card showed.

    "Yes, my number is…", "the main room it is" and "the other four dates are fine" all book what was shown.
    """
    if shown != now and _terms(turn, _without_replaced_seats(shown, now)) != _terms(turn, now):
        return None
    if isinstance(shown, Series) and isinstance(now, Series):
        return replace(now, bookable=shown.bookable)
    return now


def _without_replaced_seats(shown: Frame, now: Frame) -> Frame:
    """ "The garden, then" takes the place of "the garden if it's warm"."""
    if not (isinstance(shown, Draft) and isinstance(now, Draft)):
        return shown
    return replace(shown, notes=tuple(note for note in shown.notes if note in now.notes or note.kind != "seating"))


def _terms(turn: Turn, frame: Frame) -> object:
    """What would be booked. The dates and the tables stand in for the words that chose them."""
    if not isinstance(frame, Draft):
        return frame
    notes, removed = (tuple(n for n in each if _is_a_term(turn, frame, n)) for each in (frame.notes, frame.removed))
    rest = replace(frame, notes=notes, removed=removed)
    if isinstance(frame, Series) and isinstance(rest, Series):
        areas = order_of(turn, frame, None).areas
        return replace(rest, repeat=replace(rest.repeat, skip=()), bookable=()), free_dates(turn, frame), areas
    current = turn.scene.booking(frame.code) if isinstance(frame, Change) else None
    order = order_of(turn, frame, current)
    offer = None if frame.missing else quote(turn.book, turn.actor(frame.as_staff), order, current)
    return rest, offer.booking.tables if isinstance(offer, Placement) else offer


def _is_a_term(turn: Turn, draft: Draft, note: Note) -> bool:
    """A new table's phone number is not, since the confirmation shows it. Nor is the bare name of an area."""
    if wish_words.is_a_phone_number(note) or wish_words.is_number_of(draft.restaurant or "", note):
        return not isinstance(draft, NewBooking)
    if not (venue := turn.directory.find(draft.restaurant)):
        return True
    asked = wish_words.read(venue, note)
    return not (asked.bare and asked.mentions and all(each.what == "area" and each.names for each in asked.mentions))
