"""What people may say about a booking that is not theirs alone: an RSVP, their own allergy, a phone call."""

from collections.abc import Sequence
from dataclasses import replace

from core.book.booking import Booking
from core.book.notes import Notes, allergies_in
from core.dialogue import commands as c
from core.dialogue.booking_filter import BookingFilter
from core.dialogue.commands import Command
from core.dialogue.edits import details_in
from core.dialogue.frames import OwnNotesRemoval
from core.dialogue.open_question import for_booking
from core.dialogue.requests import new_booking
from core.dialogue.scene import Scene
from core.dialogue.team_commands import JoinGroup, LeaveGroup, PickDiet
from core.reading.reading import Reading


def about_shared_booking(reading: Reading, scene: Scene) -> list[Command]:
    """Empty if the message is none of these."""
    near = [*scene.in_thread, *(scene.tied if scene.message.addressed else ())]
    near = list({booking.code: booking for booking in near}.values())
    if scene.hearing != "bystander" or reading.complete or reading.notes or scene.tied:
        dinners, requests = [b for b in near if b.group], [b for b in near if b.call]
        if commands := _rsvp(reading, scene, dinners) or _call(reading, scene, requests):
            return commands
    return _own_notes(reading, scene)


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


def _call(reading: Reading, scene: Scene, requests: list[Booking]) -> list[Command]:
    acts = reading.acts
    mine = scene.here or (list(scene.own) if scene.message.addressed else [])
    bookings = list({booking.code: booking for booking in (*mine, *requests) if booking.call}.values())
    command: Command
    if "claim_call" in acts:
        command, bookings = c.ClaimCall(""), requests or bookings
    elif acts & {"they_confirmed", "they_offered", "they_declined"}:
        bookings = [booking for booking in bookings if booking.may_record(scene.user)]
        if "they_confirmed" in acts:
            command = c.RecordCall("", "booked", details=reading.details)
        else:
            command = c.RecordCall("", "offered" if "they_offered" in acts else "declined", details=reading.details)
    else:
        return []
    # A table that stands confirmed is not undone by a stray "they're full": that takes a change or a cancellation.
    named = scene.matching(BookingFilter(reading.code, reading.restaurant), bookings)
    names_the_next = "they_declined" in acts and reading.restaurant and not named and not reading.code
    if names_the_next and [booking.status for booking in scene.here] == ["requested"]:  # "they're full, try Sakura"
        another = replace(reading, intent="new", unread=(), hints=reading.hints | {"instead"})
        return [c.RecordCall(scene.here[0].code, "declined"), *new_booking(another, scene, None)]
    if open_ones := [booking for booking in named if booking.status == "requested"]:
        notes = [c.AddOwnNotes("", reading.notes)] if reading.notes else []
        return on_one_of(open_ones, [command, *notes])
    return [c.Say("no_open_call")] if bookings and scene.hearing == "always" and not reading.notes else []


def _own_notes(reading: Reading, scene: Scene) -> list[Command]:
    """In somebody else's thread, a person's allergy is for that dinner. Their other notes count once they are heard."""
    retracted = tuple(retraction.note for retraction in reading.retractions if retraction.note)
    rest = tuple(retraction.rest for retraction in reading.retractions if retraction.rest)
    holding = [b for b in (*scene.others_here, *scene.tied) if set(retracted) & set(b.notes_of(scene.user))]
    if holding and not any(set(retracted) & set(booking.notes) for booking in scene.here):
        return [*_noted(holding[0], reading.notes), c.RemoveOwnNotes(holding[0].code, retracted, rest)]
    wants_a_table = (reading.stated and reading.intent != "question") or details_in(reading).times or reading.party_size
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


def on_one_of(bookings: Sequence[Booking], then: list[Command]) -> list[Command]:
    if len(bookings) == 1:
        return for_booking(tuple(then), bookings[0].code)
    purpose: c.Purpose = "note" if isinstance(then[0], c.AddOwnNotes) else "other"
    return [c.AskWhichBooking(purpose, tuple(booking.code for booking in bookings), tuple(then))]
