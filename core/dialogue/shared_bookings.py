"""What people may say about a booking that is not theirs alone: an RSVP, their own allergy, a phone call."""

from core.book.booking import Booking
from core.book.notes import Notes, allergies_in
from core.dialogue import commands as c
from core.dialogue.booking_filter import BookingFilter
from core.dialogue.call_reports import about_a_call
from core.dialogue.commands import Command
from core.dialogue.edits import details_in
from core.dialogue.frames import OwnNotesRemoval
from core.dialogue.open_question import on_one_of
from core.dialogue.scene import Scene
from core.dialogue.suggestions import suggested
from core.dialogue.team_commands import JoinGroup, LeaveGroup, PickDiet
from core.reading.reading import Reading


def about_shared_booking(reading: Reading, scene: Scene) -> list[Command]:
    """Empty if the message is none of these."""
    near = [*scene.in_thread, *(scene.tied if scene.message.addressed else ())]
    near = list({booking.code: booking for booking in near}.values())
    if scene.hearing != "bystander" or reading.complete or reading.notes or scene.tied:
        dinners, requests = [b for b in near if b.group], [b for b in near if b.call]
        if commands := _rsvp(reading, scene, dinners) or about_a_call(reading, scene, requests):
            return commands
    notes = _own_notes(reading, scene)
    return [*notes, change] if (change := suggested(reading, scene)) else notes


def _rsvp(reading: Reading, scene: Scene, dinners: list[Booking]) -> list[Command]:
    if not dinners or (reading.intent == "off_topic" and not reading.notes):  # "I'm in a meeting"
        return []
    joined = [booking for booking in dinners if booking.member(scene.user)]
    dinner = (joined or dinners)[0]
    if "in" in reading.acts:
        return [JoinGroup(dinners[0].code, reading.notes)]
    if "out" in reading.acts or (joined and _cannot_come(reading, scene, dinner)):
        return [*_noted(dinner, allergies_in(reading.notes)), LeaveGroup(dinner.code)]
    return [PickDiet(dinner.code)] if "my_diet" in reading.acts else []


def _cannot_come(reading: Reading, scene: Scene, dinner: Booking) -> bool:
    """From a member, "I can't make it" is about the dinner, unless it could be about a booking of their own."""
    about_it = not reading.names_booking and scene.matching(BookingFilter.of(reading), [dinner])
    in_its_thread = dinner.place == scene.message.place and not scene.here
    return reading.intent == "cancel" and bool(about_it) and not scene.draft and (in_its_thread or not scene.own)


def _own_notes(reading: Reading, scene: Scene) -> list[Command]:
    """In somebody else's thread, a person's allergy is for that dinner. Their other notes count once they are heard."""
    retracted = tuple(retraction.note for retraction in reading.retractions if retraction.note)
    rest = tuple(retraction.rest for retraction in reading.retractions if retraction.rest)
    holding = [b for b in (*scene.others_here, *scene.tied) if set(retracted) & set(b.notes_of(scene.user))]
    if holding and not any(set(retracted) & set(booking.notes) for booking in scene.here):
        return [*_noted(holding[0], reading.notes), c.RemoveOwnNotes(holding[0].code, retracted, rest)]
    is_about_theirs = reading.intent == "question" or (reading.intent == "modify" and not scene.own)
    is_about_theirs |= reading.has_allergy and not (scene.own or reading.gives_values or "another" in reading.hints)
    # "I'm one of the three, and have a nut allergy"
    only_counts = reading.has_allergy and not (scene.own or reading.dates or reading.restaurant)
    has_a_party = reading.party_size and not only_counts
    wants_a_table = (reading.stated and not is_about_theirs) or details_in(reading).times or has_a_party
    is_guest_here = not scene.here and (scene.frame is None or isinstance(scene.frame, OwnNotesRemoval))
    if not is_guest_here or (wants_a_table and scene.hearing == "always"):
        return []
    heard = scene.hearing == "always" or any(booking.member(scene.user) for booking in scene.others_here)
    notes = reading.notes if heard or reading.has_allergy else ()
    if not notes:
        return []
    if dinners := scene.matching(BookingFilter(dates=reading.dates), scene.others_here) or scene.others_here:
        joined = [booking for booking in dinners if booking.member(scene.user)]
        return on_one_of(joined or dinners, [c.AddOwnNotes("", notes)])
    return [c.AddToColleaguesDraft(owner, notes) for owner in scene.others_drafting[:1]]


def _noted(booking: Booking, notes: Notes) -> list[Command]:
    return [c.AddOwnNotes(booking.code, notes)] if notes else []
