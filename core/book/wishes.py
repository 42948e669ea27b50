"""What a party asks for, besides a time."""

from dataclasses import dataclass

from core.book.booking import Booking


@dataclass(frozen=True)
class Wishes:
    areas: tuple[str, ...] = ()
    """Where it may sit, with "" for the tables that are in no area. Empty means anywhere."""
    menus: tuple[str, ...] = ()

    @classmethod
    def of(cls, booking: Booking | None) -> "Wishes":
        return cls(booking.areas, booking.menus) if booking else NO_WISHES


NO_WISHES = Wishes()
