"""What follows when the venue file is edited under a running bot."""

from dataclasses import dataclass
from datetime import timedelta
from typing import ClassVar

from core.book.actor import MAITRE
from core.book.ledger import offer_free_tables
from core.book.venue import Venue
from core.catalogue import catalogue
from core.flows.events import publish
from core.flows.telling import tell_staff
from core.flows.turn import UnitOfWork
from core.messages import Card
from core.replies import cards
from core.replies.misfits import misfit_text
from core.replies.staff import StaffNotice

MOST_LINES = 10


@dataclass(frozen=True)
class EditNoticed:
    """Every process sees the same edit, and only the first tells the staff."""

    kind: ClassVar[str] = "venue_edit"


def take_up(work: UnitOfWork, version: str) -> None:
    """Offer new tables to the waitlist, and tell staff of the bookings that the file no longer fits."""
    if not _is_first_to_see(work, version):
        return
    upcoming = work.tx.bookings.upcoming()
    for venue in work.directory.venues:
        say, own = catalogue(venue.language), [b for b in upcoming if work.book.venue_of(b) is venue]
        for day in sorted({booking.day for booking in own if booking.status == "waitlisted"}):
            offer_free_tables(work.book, venue, day, day)
        misfits = ((booking, misfit_text(say, work.directory, booking)) for booking in own)
        if lines := [f"{b.code} ({cards.line(say, work.now, b)}): {text}" for b, text in misfits if text]:
            _tell(work, venue, "room.file_misfits", lines)
    publish(work)


def keep_the_old(work: UnitOfWork, version: str, faults: str) -> None:
    if _is_first_to_see(work, version):
        for venue in {(venue.staff_channel or venue.staff): venue for venue in work.directory.venues}.values():
            _tell(work, venue, "room.file_faulty", faults.splitlines())


def _is_first_to_see(work: UnitOfWork, version: str) -> bool:
    seen = work.tx.records.get(EditNoticed, version)
    work.tx.records.put(version, EditNoticed(), until=work.now + timedelta(days=1))
    return seen is None


def _tell(work: UnitOfWork, venue: Venue, headline: str, lines: list[str]) -> None:
    say = catalogue(venue.language)
    more = [say("room.file_more", count=len(lines) - MOST_LINES)] if lines[MOST_LINES:] else []
    card = Card("\n".join((say(headline), *lines[:MOST_LINES], *more)))
    tell_staff(work, StaffNotice(venue, MAITRE, card, people=(), urgent=True))
