"""Resolves time phrases to minutes from the midnight that starts the day."""

from core.reading.chart import Slots
from core.reading.reading import Meal

_MEALS: tuple[Meal, ...] = ("morning", "lunch", "evening")
_LATEST_HOUR = 29
_LAST_SMALL_HOUR = 4
_FIRST_DAYTIME_HOUR = 10


def meal_in(slots: Slots) -> Meal | None:
    return next((meal for meal in _MEALS if meal in slots), None)


def resolve_time(slots: Slots, meal: Meal | None = None) -> list[int]:
    """Every reading, the likeliest first; none if there is no such time. `meal` is from elsewhere in the message."""
    hour, minute = divmod(slots["hhmm"], 100) if "hhmm" in slots else (slots["hour"], slots.get("minute", 0))
    if hour > _LATEST_HOUR or minute >= 60:
        return []
    return [each * 60 + minute - slots.get("before", 0) for each in _hours(hour, slots, meal_in(slots) or meal)]


def _hours(hour: int, slots: Slots, meal: Meal | None) -> list[int]:
    if hour > 12:
        return [hour]
    if "pm" in slots or (hour == 0 and "lunch" in slots):
        return [hour % 12 + 12]
    if hour == 0 or (hour == 12 and "am" in slots):
        return [24]
    if "am" in slots or ("exact" in slots and meal != "evening"):
        return [hour + 24 if meal == "evening" and hour <= _LAST_SMALL_HOUR else hour]
    if meal == "morning":
        return [hour]
    if meal == "lunch":
        return [hour if hour >= _FIRST_DAYTIME_HOUR else hour + 12]
    if meal == "evening":
        return [hour + 24 if hour < _LAST_SMALL_HOUR else hour + 12]
    return [hour, hour + 12] if hour >= _FIRST_DAYTIME_HOUR else [hour + 12, hour]
