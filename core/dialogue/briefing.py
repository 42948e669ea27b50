"""Picks out of a scene what a model is told, and says how far its word counts there."""

from core.book.booking import Booking
from core.book.events import Request
from core.book.notes import Note, allergies_in
from core.dialogue import frames
from core.dialogue.scene import Scene
from core.dialogue.series import Series, dates_of
from core.dialogue.suggestions import proposed
from core.guardrails import personal_data
from core.reading.message import Message
from core.reading.questions import asks_something
from core.reading.topics import facts_touched
from core.reading.wish_words import is_number_of, read
from core.reading.workflows import values
from core.reading.workflows.briefing import Briefing

_QUESTIONS: dict[type[frames.Frame], str] = {
    frames.NewBooking: "book the draft?",
    Series: "book the dates?",
    frames.Change: "change the booking to the draft?",
    frames.Cancellation: "cancel the booking?",
    frames.WhichBooking: "which booking?",
    frames.Declined: "close the request, as the restaurant said no?",
    frames.OwnNotesRemoval: "remove the note?",
    frames.Erasure: "erase their data?",
    frames.TableOffer: "take the table that came free?",
    frames.Reminder: "still coming?",
    frames.Volunteer: "may a colleague phone the restaurant?",
}
_MOST_TOUCHED = 3
_NEEDS = ("allergy", "diet", "access", "seating")
_HARMLESS_YES = (
    frames.NewBooking,
    Series,
    frames.Change,
    frames.TableOffer,
    frames.Reminder,
    frames.Volunteer,
    frames.Declined,
)
"""Listed one by one, so that a model cannot answer a new kind of question until somebody has thought about it."""


def brief(scene: Scene, last_visit: Booking | None) -> Briefing:
    top, frame, draft = scene.top, scene.frame, scene.draft
    in_hand = getattr(frame, "code", None) or next((booking.code for booking in scene.here), None)
    own = sorted(scene.own, key=lambda booking: booking.code != in_hand)
    stored = next((booking.notes for booking in own if booking.code == in_hand), ())
    allergies = allergies_in(draft.notes) if draft else ()
    drops_an_allergy = bool(draft and allergies_in(draft.removed))
    ends_a_table = isinstance(frame, frames.Declined) and own[:1] and own[0].status == "confirmed"
    facts, other_facts = _facts(scene)
    return Briefing(
        turns=_turns(scene),
        question=_question(scene),
        options=tuple(option.label for option in top.alternatives) if top else (),
        draft=draft.request if draft else None,
        series=tuple(dates_of(draft.repeat, scene.today(draft.restaurant))) if isinstance(draft, Series) else (),
        suggestion=_suggestion(scene),
        notes=tuple(note for note in (draft.notes if draft else stored) if not note.author),
        bookings={booking.code: Request.of(booking) for booking in own},
        in_hand=in_hand,
        needs={each.code: tuple(note for note in each.notes if _lasts(note, each, scene)) for each in own},
        names={each.code: each.guest_name for each in own if each.guest_name != scene.message.name},
        last_visit=Request.of(last_visit) if last_visit else None,
        changes_a_booking=isinstance(frame, frames.Change),
        may_affirm=type(frame) in _HARMLESS_YES and not (drops_an_allergy or ends_a_table),
        may_discard=not allergies and not isinstance(frame, frames.Unprompted),
        gives_up=_given_up(scene),
        facts=facts,
        other_facts=other_facts,
    )


def _suggestion(scene: Scene) -> Request | None:
    """Nothing, if the reader had to guess at it."""
    if not ((details := proposed(scene)) and scene.table) or details.either or details.time_choice:
        return None
    said = values.as_table(values.counted_from(details, scene.table))
    return said if said != Request() else None


def _given_up(scene: Scene) -> str:
    """The booking that a yes would cancel. A mere request takes the place of none."""
    draft = scene.draft
    if not isinstance(draft, frames.NewBooking) or draft.earlier_fate == "stays":
        return ""
    earlier = scene.booking(draft.follows)
    is_a_request = not (scene.directory.find(draft.restaurant) or draft.agreed)
    return "" if is_a_request and earlier and earlier.status == "confirmed" else draft.follows


def _facts(scene: Scene) -> tuple[dict[str, str], dict[str, str]]:
    """Those that the message touches; and the rest, if it is a question."""
    venue = scene.directory.find(scene.restaurant) if scene.restaurant else scene.directory.sole_venue
    if not (venue and venue.facts):
        return {}, {}
    message = Message(scene.message.text, scene.context())
    asks = asks_something(message)
    touched = {topic: venue.facts[topic] for topic in facts_touched(message, venue.facts, asks=asks)[:_MOST_TOUCHED]}
    return touched, {topic: answer for topic, answer in venue.facts.items() if asks and topic not in touched}


def _lasts(note: Note, booking: Booking, scene: Scene) -> bool:
    """A way to reach them holds for the next table too, and a birthday does not."""
    venue = scene.directory.find(booking.restaurant)
    is_an_order = venue is not None and any(mention.what == "menu" for mention in read(venue, note).mentions)
    reaches_them = bool(personal_data.find(note.text)) and not is_number_of(booking.restaurant, note)
    return not note.author and (note.kind in _NEEDS or is_an_order or reaches_them)


def _question(scene: Scene) -> str:
    """Empty where the fields that are asked for say it all."""
    if not scene.top or (scene.draft and scene.top.asking != ("confirm",)):
        return ""
    return _QUESTIONS.get(type(scene.top.frame), "")


def _turns(scene: Scene) -> tuple[tuple[str, str], ...]:
    """What staff are shown is about other guests, so it is left out."""
    if scene.frame and scene.frame.by_staff:
        return ()
    exchanges = (*scene.transcript.earlier, *scene.transcript.exchanges)
    return tuple((each.text, each.answer) for each in exchanges if not each.is_a_command)
