"""Times that are given on another clock than the venue's."""

import re
from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from core.book.venue import DAY
from core.reading.message import Message
from core.reading.reading import Reading

_DISCORD_TIMESTAMP = re.compile(r"<t:(\d{1,10})(?::(?P<style>[a-zA-Z]))?>")
_ZONES = {
    "utc": "UTC",
    "japan": "Asia/Tokyo",
    "eastern": "America/New_York",
    "pacific": "America/Los_Angeles",
    "britain": "Europe/London",
    "central_europe": "Europe/Berlin",
}
"""By the slot that the word files give. People write EST all year, so a name stands for a region and not an offset."""


def with_timestamps_spelt(text: str, now: datetime) -> str:
    """Discord sends a picked moment as `<t:1804845600:F>`. Its date styles show no time, so none is meant."""

    def spelt(found: re.Match[str]) -> str:
        moment = datetime.fromtimestamp(int(found[1]), UTC).astimezone(now.tzinfo)
        return (
            f"{moment:%Y-%m-%d}"
            if found["style"] in ("d", "D")
            else f"{moment:%Y-%m-%d %I:%M}{'ap'[moment.hour // 12]}m"
        )

    return _DISCORD_TIMESTAMP.sub(spelt, text)


def on_the_venues_clock(message: Message, reading: Reading) -> Reading:
    phrases = message.all("value.time")
    links = (message.after(p.end, "link.zone") or message.before(p.start, "link.zone") for p in phrases)
    if not reading.times or not (link := next(filter(None, links), None)):
        return reading
    message.take(link.start, link.end)
    zone, now = ZoneInfo(next(name for slot, name in _ZONES.items() if slot in link)), message.context.now
    day = next(iter(reading.dates), message.context.day_in_hand or now.date())
    if {date.min, date.max} & {day, *reading.dates}:
        return reading
    there = datetime.combine(day, time(12), zone)
    ahead = (now.tzinfo or UTC).utcoffset(there.replace(tzinfo=None)) or timedelta()
    shift = (ahead - (there.utcoffset() or timedelta())) // timedelta(minutes=1)
    shift -= 60 * (link.get("east") - link.get("west"))  # UTC+2
    days = (reading.times[0] + shift) // DAY
    times = tuple((minute + shift) % DAY for minute in reading.times if (minute + shift) // DAY == days)
    return replace(reading, times=times, dates=tuple(each + timedelta(days) for each in reading.dates))
