"""A guest's earlier visits."""

from core.book.booking import Booking
from core.book.store import BookTransaction


def last_visit(tx: BookTransaction, user: str, restaurant: str | None = None) -> Booking | None:
    """The latest table of their own that they kept, at this restaurant if one is named."""
    visits = [
        booking
        for booking in tx.bookings.involving(user)
        if booking.owner == user and not booking.by_staff and booking.starts_at < tx.now
        if booking.status in ("confirmed", "seated", "finished") and restaurant in (None, booking.restaurant)
    ]
    return max(visits, key=lambda booking: booking.starts_at, default=None)
