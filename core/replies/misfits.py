"""Why a booking no longer fits the venue file, in words."""

from collections.abc import Iterable
from datetime import datetime

from core.book.audit import misfit_of, missing_tables
from core.book.booking import Booking
from core.book.venue import Directory
from core.catalogue import DEFAULT_LANGUAGE, Catalogue, catalogue
from core.replies import cards


def misfit_text(say: Catalogue, directory: Directory, booking: Booking) -> str:
    """Empty if it fits."""
    if not (misfit := misfit_of(directory, booking)):
        return ""
    return say(f"misfit.{misfit}", zone=booking.zone, tables=say.listing(missing_tables(directory, booking)))


def misfit_report(directory: Directory, bookings: Iterable[Booking], now: datetime) -> list[str]:
    """A line for each, for the operator."""
    say = catalogue(DEFAULT_LANGUAGE)
    return [
        f"{booking.code} ({cards.line(say, now, booking)}): {text}"
        for booking in bookings
        if (text := misfit_text(say, directory, booking))
    ]
