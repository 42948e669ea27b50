"""Offers to phone an unlisted restaurant, and reports of what it said."""

from collections.abc import Sequence
from dataclasses import replace

from core.book.booking import Booking
from core.dialogue import commands as c
from core.dialogue.booking_filter import BookingFilter, is_at, is_called
from core.dialogue.commands import Command
from core.dialogue.edits import edits
from core.dialogue.frames import CallTime, Change, NewBooking
from core.dialogue.open_question import answer, on_one_of
from core.dialogue.requests import new_booking
from core.dialogue.scene import Scene
from core.reading.reading import REPORTS, Details, Reading, picked


def about_a_call(reading: Reading, scene: Scene, requests: Sequence[Booking]) -> list[Command]:
    """`requests` are anybody's that the message could be about."""
    mine = scene.here or (list(scene.own) if scene.message.addressed else [])
    bookings = list({booking.code: booking for booking in (*mine, *requests) if booking.call}.values())
    which = BookingFilter(reading.code, reading.restaurant)
    confirmed = [booking for booking in scene.here if booking.call and booking.status == "confirmed"]
    if "not_booked_yet" in reading.hints and len(confirmed) == len(bookings) == 1:  # it was recorded by mistake
        return [c.RecordCall(confirmed[0].code, "offered", details=reading.details), *_notes(reading)]
    if "not_booked_yet" in reading.hints and reading.notes and not reading.gives_values and _open(scene.here):
        return on_one_of(_open(scene.here), _notes(reading))  # it is what they said, so nobody need tell them
    if "claim_call" in reading.acts:
        if open_ones := _open(scene.matching(which, requests or bookings)):
            return on_one_of(open_ones, [c.ClaimCall(""), *_notes(reading)])
    elif reading.acts & REPORTS:
        if isinstance(asked := scene.frame, CallTime) and "they_confirmed" in reading.acts:
            reading = replace(
                reading, times=reading.times or picked(asked.times, reading.choice), dates=reading.dates or asked.dates
            )
            if asked.only_offered and not reading.times:
                return [c.RecordCall(asked.code, "booked_other_time", details=reading.details), *_notes(reading)]
        bookings = [booking for booking in bookings if booking.may_record(scene.user)]
        if _open(scene.matching(which, requests)) and not bookings and scene.hearing == "always":
            return [] if reading.has_allergy else [c.Say("colleagues_table")]
        report = _booked if "they_confirmed" in reading.acts else _not_booked
        if commands := report(reading, scene, scene.matching(which, bookings)):
            return commands
    else:
        return []
    return [c.Say("no_open_call")] if bookings and scene.hearing == "always" and not reading.notes else []


def _booked(reading: Reading, scene: Scene, named: list[Booking]) -> list[Command]:
    """An open request is settled at once. Anything else that they have agreed to is read back first."""
    table = replace(reading, intent="new", acts=reading.acts - REPORTS)
    is_clear = "unclear_report" not in reading.hints
    if _is_about_the_draft(reading, scene, named):
        is_asked = scene.draft and scene.draft.agreed  # so to say it again is to say yes
        if is_asked and is_clear and not (reading.acts & {"no"} or replace(table, restaurant=None).gives_details):
            return [c.Affirm()]
        said = table if is_clear or is_asked else replace(table, acts=table.acts - {"yes"})
        return [c.MarkAgreed(), *(answer(replace(said, stated=False, code=None), scene) or ())]
    own = [booking for booking in _open(named) or named if booking.owner == scene.user]
    if _open(named) and (is_clear or not own):
        return on_one_of(_open(named), [c.RecordCall("", "booked", details=reading.details), *_notes(reading)])
    if scene.hearing != "always":
        return []
    if own and (_open(own) or not all(scene.leaves_as_it_is(reading, booking) for booking in own)):
        return on_one_of(own, [c.StartChange(""), c.MarkAgreed(), *edits(replace(table, restaurant=None), scene, "")])
    if own:
        return on_one_of(own, _notes(reading)) if reading.notes else [c.Say("all_set", own[0].code)]
    ended = scene.turned_down
    if ended and is_at(scene.directory, ended, reading.restaurant or ended.restaurant):  # they have a table after all
        return [c.StartBooking(), c.TryAgain(), *edits(replace(table, restaurant=None), scene), c.MarkAgreed()]
    is_news = reading.restaurant and reading.dates and not scene.directory.find(reading.restaurant)
    return [*new_booking(table, scene, None), c.MarkAgreed()] if is_news else []


def _is_about_the_draft(reading: Reading, scene: Scene, named: list[Booking]) -> bool:
    draft = scene.draft
    if not draft or not draft.restaurant or scene.directory.find(draft.restaurant):
        return False
    if reading.restaurant and not is_called(draft.restaurant, reading.restaurant):
        return False
    if isinstance(draft, Change):
        return (draft.resumes or draft.agreed) and reading.code in (None, draft.code)
    return type(draft) is NewBooking and ("yes" in reading.acts or not _open(named))


def _not_booked(reading: Reading, scene: Scene, named: list[Booking]) -> list[Command]:
    """A table that stands confirmed is not undone by a stray "they're full", so its owner is asked."""
    confirmed = [booking for booking in named if booking.status == "confirmed" and booking.owner == scene.user]
    if confirmed and not (_open(named) or scene.draft or "they_offered" in reading.acts) and scene.hearing == "always":
        return on_one_of(confirmed, [c.CheckDeclined("")])
    if "they_offered" in reading.acts:
        command: Command = c.RecordCall("", "offered", details=reading.details)
    elif reading.restaurant and not (named or reading.code) and [b.status for b in scene.here] == ["requested"]:
        another = replace(reading, intent="new", unread=(), hints=reading.hints | {"instead"})  # "they're full, try X"
        return [c.RecordCall(scene.here[0].code, "declined"), *new_booking(another, scene, None)]
    else:
        command = c.CheckDeclined("") if "unclear_report" in reading.hints else c.RecordCall("", "declined")
    return on_one_of(_open(named), [command, *_notes(reading)]) if _open(named) else []


def _open(bookings: Sequence[Booking]) -> list[Booking]:
    return [booking for booking in bookings if booking.status == "requested"]


def _notes(reading: Reading) -> list[Command]:
    gone = tuple(each.note for each in reading.retractions if each.note)
    kept = tuple(each.rest for each in reading.retractions if each.rest)
    changes: list[Command] = [c.RemoveNotes(gone, kept)] if gone else []
    changes += [c.SetDetails(Details(guest_name=reading.guest_name))] if reading.guest_name else []
    noted = [c.AddOwnNotes("", reading.notes)] if reading.notes else []
    return [*noted, c.StartChange(""), *changes] if changes else [*noted]
