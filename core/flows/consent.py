"""Whether a yes still counts, once the rest of its message has touched the draft."""

from dataclasses import replace
from datetime import date

from core.book.notes import Note, Notes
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
    if shown == now:
        return now
    if not (isinstance(shown, Draft) and isinstance(now, Draft)):
        return None
    standing = tuple(note for note in shown.notes if note in now.notes or note.kind != "seating")
    says_the_same = _terms(turn, replace(shown, notes=standing)) == _terms(turn, now)
    if not says_the_same or _places(turn, shown) != _places(turn, now):
        return None
    return replace(now, bookable=shown.bookable) if isinstance(shown, Series) and isinstance(now, Series) else now


def _terms(turn: Turn, draft: Draft) -> Draft:
    """Without the words that only choose its dates and its tables, for which `_places` stands."""

    def terms(notes: Notes) -> Notes:
        return tuple(note for note in notes if _is_a_term(turn, draft, note))

    rest = replace(draft, notes=terms(draft.notes), removed=terms(draft.removed))
    return replace(rest, repeat=replace(rest.repeat, skip=()), bookable=()) if isinstance(rest, Series) else rest


def _places(turn: Turn, draft: Draft) -> tuple[date | str, ...]:
    """The tables that a yes would give it; for a series, its dates and its areas."""
    current = turn.scene.booking(draft.code) if isinstance(draft, Change) else None
    order = order_of(turn, draft, current)
    if isinstance(draft, Series):
        return (*free_dates(turn, draft), *(order.areas or ()))
    offer = None if draft.missing else quote(turn.book, turn.actor(draft.as_staff), order, current)
    return offer.booking.tables if isinstance(offer, Placement) else ()


def _is_a_term(turn: Turn, draft: Draft, note: Note) -> bool:
    """A new table's phone number is not, since the confirmation shows it. Nor is the bare name of an area."""
    if wish_words.is_a_phone_number(note) or wish_words.is_number_of(draft.restaurant or "", note):
        return not isinstance(draft, NewBooking)
    if not (venue := turn.directory.find(draft.restaurant)):
        return True
    asked = wish_words.read(venue, note)
    return not (asked.bare and asked.mentions and all(each.what == "area" and each.names for each in asked.mentions))
