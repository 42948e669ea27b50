"""What a new request leaves unsaid because it was said a moment ago, before any booking had begun."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import date

from core.book.notes import PERSONAL, Note, Notes, added
from core.dialogue.scene import Scene
from core.reading import wish_words
from core.reading.builtin import read
from core.reading.message import Message
from core.reading.questions import has_a_question_mark
from core.reading.reading import MEALS, Details, Field, Reading
from core.reading.topics import holds


def said_before(scene: Scene) -> list[Reading]:
    """The writer's earlier messages, the latest first. None count once there is a draft or a booking."""
    return [] if scene.top or scene.here else list(_said(scene))


def recalled(reading: Reading, said: Sequence[Reading], scene: Scene) -> Details:
    """The restaurant of "where is Blue Fig?" ... "book it for two", and the day of "the same day"."""
    place = None if reading.restaurant else next((each for each in said if _names_a_place(each, scene)), None)
    dates = () if reading.dates or reading.span else _same_day(reading, said) or _day_there(place)
    name = None if reading.guest_name else next(filter(None, (each.guest_name for each in said)), None)
    if place is None:
        return Details(dates=dates, guest_name=name)
    is_listed = scene.directory.find(place.restaurant) is not None
    unsure: frozenset[Field] = frozenset(() if is_listed else ("restaurant",))
    return Details(restaurant=place.restaurant, dates=dates, guest_name=name, unsure=unsure)


def _day_there(said: Reading | None) -> tuple[date, ...]:
    """Not that of a hotel or a train which the same message asks for."""
    return said.dates if said and "other_errand" not in said.hints and "date" not in said.unsure else ()


def _names_a_place(said: Reading, scene: Scene) -> bool:
    """A guessed name is not worth a question where there is a venue to go by."""
    is_a_guess = "restaurant" in said.unsure or not (said.complete or scene.directory.find(said.restaurant))
    return bool(said.restaurant) and not (is_a_guess and scene.directory.sole_venue)


def needs_mentioned(said: Sequence[Reading], scene: Scene) -> Notes:
    """ "My friend is vegan, can you cater for that?" still holds when the table is asked for."""

    def holds(note: Note) -> bool:
        words = Message(note.text, scene.context())
        return note.kind == "allergy" or not (words.has("cue.ask", "cue.propose") or has_a_question_mark(words))

    return added((), (note for each in said for note in each.notes if note.kind in PERSONAL and holds(note)))


def with_the_meal_quoted(reading: Reading, scene: Scene) -> Reading:
    """ "We'll go with that" orders the one meal whose price the bot has just given, unless they name a menu."""
    if not (menus := [name for last in scene.transcript.exchanges[-1:] for name in last.menus]):
        return reading
    venue = scene.directory.find(reading.restaurant or scene.restaurant) or scene.directory.sole_venue
    declines = reading.acts & {"no", "never_mind"} or reading.retractions or reading.intent in ("cancel", "lookup")
    is_taken = holds(reading.text, "link.takes_it") and not holds(reading.text, "link.condition")
    if not (venue and is_taken) or declines or scene.hearing != "always":
        return reading
    if any(each.what == "menu" for note in reading.notes for each in wish_words.read(venue, note).mentions):
        return reading
    ordered = {note.text for note in scene.context().notes} | {name for each in scene.here for name in each.menus}
    if not (new := [Note(name) for name in menus if name not in ordered]):
        return reading
    intent = "new" if reading.intent in ("help", "off_topic", "question") else reading.intent
    unread = tuple(each for each in reading.unread if not holds(each.text, "link.takes_it"))
    return replace(reading, intent=intent, notes=added(reading.notes, new), unread=unread)


def same_day(reading: Reading, scene: Scene) -> tuple[date, ...]:
    """The one that was named last, whatever for."""
    return _same_day(reading, _said(scene))


def time_refused(reading: Reading, scene: Scene) -> tuple[int, ...]:
    """That which the draft could not have on its day, and may have on the day that the message names."""
    last = next((each for each in _said(scene) if each.times or each.wish or "time" in each.rejected), None)
    times = last.times if last and not (last.wish or last.unsure) else ()
    return tuple(time for time in times if not reading.meal or time in MEALS[reading.meal])


def _same_day(reading: Reading, said: Iterable[Reading]) -> tuple[date, ...]:
    return next((each.dates for each in said if each.dates), ()) if "same_day" in reading.hints else ()


def _said(scene: Scene) -> Iterator[Reading]:
    context = replace(scene.with_nothing_open().context(), looks_back=True)
    return (read(exchange.text, context) for exchange in reversed(scene.transcript.exchanges))
