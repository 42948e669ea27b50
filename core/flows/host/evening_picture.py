"""The sheet's picture: a row for each table, and each party drawn over its stay."""

from collections.abc import Sequence
from datetime import date, datetime

from core.book.booking import Booking
from core.book.floor import Closure
from core.book.guests import without_title
from core.book.sittings import minute_of, service_day
from core.book.venue import DAY, Venue
from core.flows.turn import Turn
from core.pictures import EveningPicture, Picture, Stay
from core.replies.host_lines import last_minute
from core.replies.staff import name_text


def evening_picture(
    turn: Turn, venue: Venue, day: date, bookings: Sequence[Booking], closure: Closure, heading: str
) -> Picture | None:
    """Today's leaves out a lunch that is over."""
    say, now = turn.say, minute_of(venue, day, turn.now) if day == service_day(venue, turn.now) else None
    if now is not None:
        since = min(
            (b.minute for b in bookings if b.status == "seated" or (b.live and b.ends_at > turn.now)), default=0
        )
        bookings = [booking for booking in bookings if last_minute(booking) > min(since, now)]
    if not any(booking.tables for booking in bookings):
        return None
    rows: dict[str, list[Stay]] = {table.name: [] for table in venue.tables if table.in_season(day)}
    for name in closure.tables:
        rows.setdefault(name, []).append(Stay(0, 2 * DAY, "", "blocked"))
    for booking in bookings:
        stay = _stay(booking, f"{without_title(name_text(say, booking))} ×{booking.party_size}", turn.now)
        for name in booking.tables:
            rows.setdefault(table.name if (table := venue.table(name)) else name, []).append(stay)
    stays = [stay for row in rows.values() for stay in row]
    shown = dict.fromkeys((*(stay.state for stay in stays), *("allergy" for stay in stays if stay.allergy)))
    legend = tuple((state, say(f"sheet.legend.{state}")) for state in shown)
    picture = EveningPicture(heading, tuple((name, tuple(row)) for name, row in rows.items()), legend, now)
    return Picture(f"tables-{day}.png", say("sheet.picture", heading=heading), picture)


def _stay(booking: Booking, label: str, now: datetime) -> Stay:
    first, last, allergy = booking.minute, last_minute(booking), bool(booking.allergies)
    if booking.status == "seated":
        return Stay(first, last, label, "overstay" if booking.ends_at < now else "seated", allergy)
    if not booking.live or booking.ends_at <= now:
        return Stay(first, last, label, "over", allergy)
    is_held = booking.status == "pending"
    return Stay(
        first, last, label, "overdue" if booking.starts_at < now else "held" if is_held else "expected", allergy
    )
