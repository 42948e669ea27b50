"""What a new request leaves unsaid because it was said a moment ago, before any booking had begun."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date

from core.book.notes import Notes, added
from core.dialogue.scene import Scene
from core.reading.builtin import read
from core.reading.message import Message
from core.reading.reading import Details, Field, Reading


def recalled(reading: Reading, scene: Scene) -> Details:
    """The restaurant of "where is Blue Fig?" ... "book it for two", and the day of "the same day"."""
    if scene.top or scene.here:
        return Details()
    place = None if reading.restaurant else next((each for each in _said(scene) if each.restaurant), None)
    dates = () if reading.dates or reading.span else same_day(reading, scene) or (place.dates if place else ())
    name = None if reading.guest_name else next(filter(None, (each.guest_name for each in _said(scene))), None)
    if place is None:
        return Details(dates=dates, guest_name=name)
    is_listed = scene.directory.find(place.restaurant) is not None
    unsure: frozenset[Field] = frozenset(() if is_listed else ("restaurant",))
    return Details(restaurant=place.restaurant, dates=dates, guest_name=name, unsure=unsure)


def needs_mentioned(scene: Scene) -> Notes:
    """ "My friend is vegan, can you cater for that?" still holds when the table is asked for."""
    if scene.top or scene.here:
        return ()
    needs = (note for each in _said(scene) for note in each.notes if note.kind in ("allergy", "diet", "access"))
    context = scene.context()
    return added(
        (),
        (
            note
            for note in needs
            if note.kind == "allergy" or not Message(note.text, context).has("cue.ask", "cue.propose")
        ),
    )


def same_day(reading: Reading, scene: Scene) -> tuple[date, ...]:
    """The one that was named last, whatever for."""
    return next((each.dates for each in _said(scene) if each.dates), ()) if "same_day" in reading.hints else ()


def _said(scene: Scene) -> Iterator[Reading]:
    """The latest first."""
    context = replace(scene.with_nothing_open().context(), looks_back=True)
    return (read(exchange.text, context) for exchange in reversed(scene.transcript.exchanges))
