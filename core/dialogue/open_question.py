"""A message as the answer to the question on top of the stack.

Each function gives None if the message is about something else, and so starts an errand.
"""

from collections.abc import Sequence
from dataclasses import replace

from core.book.booking import Booking
from core.book.events import Request
from core.book.notes import allergies_in, wishes_in
from core.dialogue import commands as c
from core.dialogue import frames
from core.dialogue.booking_filter import BookingFilter
from core.dialogue.commands import Command
from core.dialogue.conversation import OpenQuestion, Option
from core.dialogue.edits import details_in, edits, notes_in
from core.dialogue.recall import same_day, time_refused
from core.dialogue.scene import Scene
from core.dialogue.series import Series, SeriesChange
from core.dialogue.series_draft import about_some_dates
from core.dialogue.series_requests import as_one_request, corrected, widened
from core.reading.reading import MEALS, Details, Meal, Reading, picked
from core.reading.topics import holds, is_only

Answer = list[Command] | None


def answer(reading: Reading, scene: Scene) -> Answer:
    if not (question := scene.top) or reading.intent in ("battle", "plan"):
        return None
    if reading.intent == "lookup" and not reading.acts & {"yes", "no"} and not (reading.code and question.alternatives):
        return None
    match frame := question.frame:
        case Series() if commands := about_some_dates(reading, frame, scene):
            return commands
        case frames.NewBooking():
            return None if _leaves_new_booking(reading, frame, scene) else _for_draft(reading, question, scene, None)
        case frames.Change():
            return widened(reading, frame, scene) or _for_change(reading, question, frame, scene)
        case SeriesChange() if reading.intent != "cancel" and (commands := corrected(reading, frame, scene)):
            return commands
        case frames.Cancellation():
            return _for_cancellation(reading, frame, scene)
        case frames.WhichBooking():
            return _for_which_booking(reading, question, frame, scene)
        case frames.CallTime():
            return _for_call_time(reading, frame)
        case frames.NoteList():
            return [c.Discard()] if reading.acts & {"no", "never_mind"} and not reading.retractions else None
        case frames.Unprompted():
            return _for_unprompted(reading, frame, scene)
    return _yes_or_no(reading) if not _asks_for_something(reading) else None


def is_second_booking(reading: Reading, draft: frames.Draft) -> bool:
    """It would overwrite the draft's day or time, and says "another" or is a whole request of its own."""
    other_day = bool(draft.day and reading.dates and draft.day not in reading.dates)
    other_time = bool(draft.minute is not None and reading.times and draft.minute not in reading.times)
    if reading.intent != "new" or "instead" in reading.hints or "no" in reading.acts:
        return False
    if "another" in reading.hints:
        return other_day or other_time
    return other_day and reading.is_whole_request and not draft.missing and "yes" not in reading.acts


def _for_draft(reading: Reading, question: OpenQuestion, scene: Scene, code: str | None) -> list[Command]:
    if "as_last_time" in reading.hints and code is None:
        return [*edits(reading, scene), c.RepeatLastVisit()]
    if reading.intent == "availability" and not reading.times:
        return [c.ShowFreeTimes(reading.details), *edits(reading.without_details(), scene, code)]
    if chosen := _chosen(reading, question):
        return [*chosen, *edits(replace(reading, dates=(), day_shift=None, wish=None), scene, code)]
    if without := _does_without(reading, question, scene):
        return without
    changes = edits(_with_the_same(reading, scene) if code is None else reading, scene, code)
    gives_up = "never_mind" in reading.acts or (reading.intent == "cancel" and "no" not in reading.acts)
    resizes = reading.party_change or reading.party_size not in (None, scene.draft and scene.draft.party_size)
    if gives_up and not resizes and (reading.intent == "cancel" or not (reading.gives_details or reading.retractions)):
        return [*(command for command in changes if isinstance(command, c.AddOwnNotes)), c.Discard()]
    if _agrees(reading):
        only = [option for option in question.options if option.listed or option.commands == (c.JoinWaitlist(),)]
        takes_the_only_offer = len(only) == 1 and question.asking != ("confirm",) and not changes
        return list(only[0].commands) if takes_the_only_offer else [*changes, c.Affirm()]
    if changes:
        return [*changes, c.Affirm()] if _says_it_suits(reading, question, scene) else changes
    if "no" in reading.acts and "pause" not in reading.hints:
        return [c.Deny()]
    if "yes" in reading.acts and scene.draft and allergies_in(scene.draft.removed):
        return [c.AskAgain("not_a_yes")]
    return [c.AskAgain()] if reading.stated and reading.intent in ("new", "modify") else []


def _says_it_suits(reading: Reading, question: OpenQuestion, scene: Scene) -> bool:
    """ "9:30 works" is a yes to a card for 9:30. Under any other card it is a change, and is read back."""
    is_plain = reading.complete and not (reading.has_question_mark or reading.notes or reading.acts - {"thanks"})
    loses_nothing = question.asking == ("confirm",) and scene.draft is not None and not scene.draft.removed
    return is_plain and loses_nothing and is_only(reading.text, "link.suits_them")


def _does_without(reading: Reading, question: OpenQuestion, scene: Scene) -> list[Command]:
    """The answer to "shall I leave it off?" or "would a table elsewhere do?". A room with steps must be named."""
    venue = scene.directory.find(scene.restaurant)
    offers = [each for option in question.options for each in option.commands if isinstance(each, c.AddNotes)]
    is_asked = venue and not question.misses and len(offers) == 1 and offers[0].notes[0].text not in venue.areas
    if not is_asked or question.asking == ("confirm",) or question.alternatives or reading.gives_details:
        return []
    agrees = _agrees(reading) or (holds(reading.text, "link.without_it") and not reading.retractions)
    return [*offers] if agrees and not reading.questions else []


def _with_the_same(reading: Reading, scene: Scene) -> Reading:
    """ "The same time", of a draft that has none yet, is that of the writer's booking."""
    others, draft = scene.here or scene.own, scene.draft
    if draft and not draft.day and not reading.dates and (dates := same_day(reading, scene)):
        reading = replace(reading, intent="new", dates=dates)
    moves = draft and draft.day and len(reading.dates) == 1 and draft.day not in reading.dates
    has_a_time = draft and (draft.minute is not None or draft.time_options or draft.full_at or draft.wish)
    if moves and not (has_a_time or reading.times or reading.wish or reading.rejected):
        reading = replace(reading, times=time_refused(reading, scene))
    if len(others) != 1 or not draft:
        return reading
    other = Request.of(others[0])
    if "same_time" in reading.hints and draft.minute is None and other.minute is not None and not reading.times:
        reading = replace(reading, intent="new", times=(other.minute,))
    if "same_party" in reading.hints and draft.party_size is None and not reading.party_size:
        reading = replace(reading, intent="new", party_size=other.party_size)
    return reading


def _leaves_new_booking(reading: Reading, draft: frames.NewBooking, scene: Scene) -> bool:
    """With a new draft open, "change it" and "cancel" mean the draft, unless the words point at a booking."""
    if reading.code or is_second_booking(reading, draft):
        return True
    if draft.as_staff:  # a whole request outside `/host` is for a table of their own
        return reading.stated and reading.is_whole_request and not scene.message.text.startswith("/")
    if any(retraction.note and retraction.note not in draft.notes for retraction in reading.retractions):
        return True
    if not reading.stated or reading.intent not in ("modify", "cancel"):
        return False
    picking = reading.which_dates or (() if "new_day" in reading.hints else reading.dates)
    if picking and draft.day not in picking:
        return bool(scene.matching(BookingFilter(dates=picking))) or (reading.intent == "cancel" and bool(scene.own))
    if picking:  # the draft's own day, on which they may have a table already
        return reading.names_booking and bool(draft.missing and scene.matching(BookingFilter(dates=picking)))
    return reading.names_booking and bool(scene.own if draft.missing else scene.here)


def _for_change(reading: Reading, question: OpenQuestion, change: frames.Change, scene: Scene) -> Answer:
    if (reading.code and reading.code != change.code) or is_second_booking(reading, change):
        return None
    if reading.stated and reading.intent == "new" and reading.dates and reading.party_size:
        return None
    # "No, cancel" or "no, move it to 8" under the offer of a note says that the words were no note.
    corrects_the_bot = "no" in reading.acts and change.request == change.was and not change.removed
    if reading.intent == "cancel" and "never_mind" not in reading.acts:
        names_it = reading.names_booking or BookingFilter.of(reading) or "the_rest" in reading.hints
        wants_it_gone = names_it or not change.resumes or corrects_the_bot
        return None if wants_it_gone else _for_draft(reading, question, scene, change.code)
    if change.tentative and not (reading.acts & {"yes", "no", "never_mind"} and reading.complete):
        return None
    other = _other_booking(reading, change.code, scene)
    if other and (reading.which_dates or details_in(replace(reading, dates=())).gives_values):
        return None
    if other and reading.names_booking:  # "no, the Saturday booking"
        moved = Details(times=(change.minute,)) if change.minute not in (None, change.was.minute) else Details()
        resized = change.party_size if change.party_size != change.was.party_size else None
        carried = c.SetDetails(replace(moved, party_size=resized)), c.AddNotes(change.notes)
        return [c.Discard(quietly=True), c.StartChange(other.code), *carried]
    if corrects_the_bot and details_in(reading).gives_values and wishes_in(change.notes):
        return [c.RemoveNotes(wishes_in(change.notes)), *_for_draft(reading, question, scene, change.code)]
    return _for_draft(reading, question, scene, change.code)


def _for_cancellation(reading: Reading, frame: frames.Cancellation, scene: Scene) -> Answer:
    if (reading.code and reading.code != frame.code) or reading.retractions:
        return None
    notes = notes_in(reading, scene)
    allergies = [c.AddOwnNotes(frame.code, allergies_in(notes))] if allergies_in(notes) else []
    other = None if frame.as_staff or reading.intent == "modify" else _other_booking(reading, frame.code, scene)
    if other and "another" in reading.hints:  # "and Saturday too"
        return [c.StartCancel(other.code), c.StartCancel(frame.code, frame.reason)]
    if other:  # "no, Saturday"
        return [c.Discard(quietly=True), c.StartCancel(other.code, frame.reason)]
    if "agrees_to_lose" in reading.hints and not (reading.gives_details or reading.questions):
        return [c.Affirm()] if reading.complete else [c.AskAgain("not_a_yes")]
    if reading.intent == "cancel" and "no" in reading.acts and reading.names_booking:  # "no, cancel the booking"
        return [*allergies, c.AskAgain("not_a_yes")]
    if reading.intent == "cancel" and not reading.acts & {"no", "never_mind"}:
        booking = scene.booking(frame.code)
        if booking and not scene.matching(BookingFilter.of(reading), [booking]):
            return None
        asks = scene.message.text.rstrip().endswith(("?", "？"))
        if reading.complete and not asks:
            return [*allergies, c.Affirm()]
    elif reading.stated and reading.intent == "new" and "yes" not in reading.acts:
        return None
    elif (details_in(reading).gives_values or reading.intent == "modify") and "yes" not in reading.acts:
        return [c.Discard(quietly=True), c.StartChange(frame.code), *edits(reading, scene, frame.code)]
    if answered := _yes_or_no(reading):
        return [*allergies, *answered]
    reason = [c.StartCancel(frame.code, (*frame.reason, *wishes_in(notes)))] if wishes_in(notes) else []
    return [*allergies, *reason] or ([c.AskAgain("not_a_yes")] if reading.intent == "cancel" else [])


def _for_which_booking(reading: Reading, question: OpenQuestion, frame: frames.WhichBooking, scene: Scene) -> Answer:
    asked = frame.question
    if reading.stated and reading.intent not in (asked.purpose, "help", "question", "off_topic", "lookup"):
        return None
    if reading.acts & {"no", "never_mind"} and not reading.gives_details:
        return [c.Discard()]
    listed = [b for code in asked.codes for b in (*scene.own, *scene.tied, *scene.in_thread) if b.code == code]
    listed = list({booking.code: booking for booking in listed}.values())
    if reading.hints & {"every", "the_rest"}:
        found = listed
    elif not BookingFilter.of(reading) and (chosen := picked(listed, reading.choice)):
        found = list(chosen)
    elif (which := BookingFilter.of(reading)) or _agrees(reading):
        found = scene.matching(which, (*scene.own, *scene.joined) if reading.code else listed)
        found = found if len(found) == 1 else []
    else:
        found = []
    # "The Friday one, and make it 8pm" says the change too. Otherwise the details only describe the booking.
    more = edits(reading if reading.which_dates and asked.purpose == "modify" else reading.without_details(), scene, "")
    more = more if asked.purpose != "cancel" else [command for command in more if isinstance(command, c.AddOwnNotes)]
    then = (*asked.then, *more)
    if found:
        return [c.Discard(quietly=True), *for_bookings(then, found)]
    return [c.Discard(quietly=True), replace(asked, then=then)] if more else []


def for_booking(commands: tuple[Command, ...], code: str) -> list[Command]:
    """Commands that waited for "which booking?", now that it is answered."""
    done = [replace(command, code=code) if isinstance(command, c.OnBooking) else command for command in commands]
    needs_a_draft = any(
        isinstance(command, c.AddNotes | c.RemoveNotes | c.SetDetails | c.JoinWaitlist) for command in done
    )
    has_one = any(isinstance(command, c.StartChange) for command in done)
    return [c.StartChange(code), *done] if needs_a_draft and not has_one else done


def for_bookings(commands: tuple[Command, ...], bookings: Sequence[Booking]) -> list[Command]:
    together = as_one_request(commands, bookings) if len(bookings) > 1 else []
    return together or [command for booking in bookings for command in for_booking(commands, booking.code)]


def on_one_of(bookings: Sequence[Booking], then: list[Command]) -> list[Command]:
    if len(bookings) == 1:
        return for_booking(tuple(then), bookings[0].code)
    purpose: c.Purpose = "note" if isinstance(then[0], c.AddOwnNotes) else "other"
    return [c.AskWhichBooking(purpose, tuple(booking.code for booking in bookings), tuple(then))]


def _for_call_time(reading: Reading, frame: frames.CallTime) -> Answer:
    if reading.stated and reading.intent in ("new", "cancel"):
        return None
    reading = replace(reading, times=reading.times or picked(frame.times, reading.choice))
    if reading.times or reading.dates or reading.time_shift:
        allergies = [c.AddOwnNotes(frame.code, reading.notes)] if reading.notes else []
        details = replace(reading.details, dates=reading.dates or frame.dates)
        is_offer = frame.only_offered and "they_confirmed" not in reading.acts
        report = c.RecordCall(frame.code, "offered" if is_offer else "booked", details=details)
        return [c.Discard(quietly=True), report, *allergies]
    return None if reading.notes else [c.Discard()] if reading.acts & {"no", "never_mind"} else []


def _for_unprompted(reading: Reading, frame: frames.Unprompted, scene: Scene) -> Answer:
    if not (booking := scene.booking(frame.code)):
        return None
    alters = reading.party_change or reading.time_shift or reading.day_shift or reading.rejected or reading.takes_back
    same = scene.matching(BookingFilter.of(reading), [booking]) and reading.party_size in (None, booking.party_size)
    yes = "yes" in reading.acts and bool(reading.complete or notes_in(reading, scene)) and bool(same) and not alters
    no = bool(reading.acts & {"no", "never_mind"}) and not details_in(reading).gives_values
    if not yes and not (no and (reading.complete or notes_in(reading, scene))):
        return None
    noted = edits(reading.without_details(), scene, booking.code)
    wishes = (
        list(for_booking(tuple(noted), booking.code)) if yes else [n for n in noted if isinstance(n, c.AddOwnNotes)]
    )
    match frame:
        case frames.TableOffer():
            return [c.AnswerOffer(booking.code, take=yes), *(wishes if yes else ())]
        case frames.Volunteer():
            return [c.AnswerVolunteer(booking.code, accept=yes), *wishes]
    if yes:
        return [c.StillComing(booking.code), *wishes]
    return [*wishes, c.StartCancel(booking.code, wishes_in(notes_in(reading, scene)))] if "no" in reading.acts else None


def _yes_or_no(reading: Reading) -> list[Command]:
    """For a question whose yes loses something. 大丈夫です may as well mean "no need", so it is not enough."""
    if _agrees(reading):
        return [c.AskAgain("not_a_yes") if reading.mild else c.Affirm()]
    if reading.acts & {"no", "never_mind"}:
        return [c.Discard()]
    return [c.AskAgain("not_a_yes")] if "yes" in reading.acts else []


def _agrees(reading: Reading) -> bool:
    """A yes with words after it that nobody understood may be a "yes, if"."""
    return "yes" in reading.acts and "no" not in reading.acts and reading.complete


def _asks_for_something(reading: Reading) -> bool:
    requests = reading.stated and reading.intent in ("new", "modify", "cancel", "availability")
    return bool(reading.notes) or (
        (requests or reading.gives_values) and not reading.acts & {"yes", "no", "never_mind"}
    )


def _chosen(reading: Reading, question: OpenQuestion) -> tuple[Command, ...]:
    listed, choice = question.alternatives, reading.choice
    if listed and "closest" in reading.hints:
        return next((option for option in listed if option.closest), listed[0]).commands
    if reading.day_shift == 1 and question.asking[:1] == ("date",):  # after a day that was refused
        choice = 1
    if len(listed) % 2 and "middle" in reading.hints:
        return listed[len(listed) // 2].commands
    if reading.meal and not (choice or reading.gives_values) and len(its := _in_the_meal(listed, reading.meal)) == 1:
        return its[0].commands
    if reading.wish and (reading.meal or reading.bare_weekday):  # "the earliest dinner" is none of the lunches offered
        return ()
    return next((option.commands for option in picked(listed, choice)), ())


def _in_the_meal(options: Sequence[Option], meal: Meal) -> list[Option]:
    def times(option: Option) -> list[int]:
        return [time for each in option.commands if isinstance(each, c.SetDetails) for time in each.details.times]

    return [option for option in options if any(time in MEALS[meal] for time in times(option))]


def _other_booking(reading: Reading, code: str, scene: Scene) -> Booking | None:
    """Another of the writer's bookings, on a day that they name without speaking of moving to it."""
    days = reading.which_dates or (() if "new_day" in reading.hints else reading.dates)
    found = scene.matching(BookingFilter(dates=days)) if days else []
    return found[0] if len(found) == 1 and found[0].code != code else None
