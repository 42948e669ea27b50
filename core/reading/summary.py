"""A reading as one line of `maitre read --json`: the likeliest value of each field, with no questions asked."""

from datetime import date, timedelta

from core.book.venue import DAY, Venue
from core.catalogue import clock_time
from core.reading.context import Context
from core.reading.reading import Reading


def summarise(reading: Reading, context: Context, venue: Venue | None) -> dict[str, str | int | bool | None]:
    picked = reading.which_dates if len(reading.which_dates) <= 2 else ()  # more are a whole week or month
    day = next(iter(reading.dates or picked), None)
    times = reading.times or reading.which_times
    minute = _likeliest(times, day, context.now.date(), venue) if times else None
    if day and minute is not None and day < date.max:
        day += timedelta(days=minute // DAY)
    return {
        "intent": reading.intent,
        "restaurant": reading.restaurant,
        "date": day.isoformat() if day else None,
        "time": None if minute is None else clock_time(minute),
        "party_size": reading.party_size,
        "needs_model": reading.needs_model,
    }


def _likeliest(times: tuple[int, ...], day: date | None, today: date, venue: Venue | None) -> int:
    """The first reading at which the venue seats guests: on that day if there is one, or else on any."""
    days = [day] if day else [today + timedelta(days=ahead) for ahead in range(7)]
    seated = (minute for minute in times if venue and any(venue.seats_at(each, minute) for each in days))
    return next(seated, times[0])
