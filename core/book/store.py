"""The book's part of the database port."""

from collections.abc import Collection, Sequence
from datetime import date
from typing import Protocol

from core.book.booking import Booking, HistoryEntry
from core.store import Transaction


class Bookings(Protocol):
    def get(self, code: str) -> Booking | None: ...

    def save(self, *bookings: Booking) -> None:
        """Store them with their hold on tables. The database refuses an overlap."""

    def add(self, new: Sequence[Booking], entry: HistoryEntry) -> None:
        """Store many new bookings at once, each with this start to its history."""

    def codes(self) -> set[str]:
        """Every code in use."""

    def on_days(self, restaurants: Collection[str], first: date, last: date) -> list[Booking]:
        """Whatever their status, in order of time."""

    def upcoming(self, *, owner: str | None = None, place: str | None = None) -> list[Booking]:
        """Live bookings that have not ended, in order of time: all, one owner's, or those of one `Place.key`."""

    def involving(self, user: str) -> list[Booking]:
        """Every booking, however old, that names the user anywhere, its history included."""

    def of_guests(
        self, restaurants: Collection[str], users: Collection[str], names: Collection[str], phone_ends: Collection[str]
    ) -> list[Booking]:
        """However old: those of these owners, under these names in any case, or whose phone ends in these digits."""

    def record(self, code: str, entry: HistoryEntry) -> None: ...

    def history(self, code: str) -> list[HistoryEntry]: ...


class BookTransaction(Transaction, Protocol):
    @property
    def bookings(self) -> Bookings: ...
