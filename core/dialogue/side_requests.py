"""What a message may ask for beside a booking: a fact, a person, lateness, an open invitation, being forgotten."""

import re
from dataclasses import replace

from core.book.booking import Booking
from core.book.notes import Note, Notes, added
from core.dialogue import commands as c
from core.dialogue.booking_filter import BookingFilter
from core.dialogue.commands import Command
from core.dialogue.edits import details_in
from core.dialogue.frames import Erasure, NewBooking
from core.dialogue.open_question import on_one_of
from core.dialogue.scene import Scene
from core.dialogue.team_commands import OpenGroup
from core.reading import wish_words
from core.reading.reading import Question, Reading
from core.reading.topics import holds

_CLAUSE_END = re.compile(r"[.,!] |[、。！]")


def side_requests(reading: Reading, scene: Scene) -> tuple[list[Command], Reading]:
    """Also gives the reading without the words that these have used."""
    commands: list[Command] = []
    reading = _as_a_wish(reading, scene)
    for step in (_staff, _questions, _late, _still_coming, _open_group, _forget_me):
        found, reading = step(reading, scene)
        commands += found
    return commands, reading


Step = tuple[list[Command], Reading]


def _as_a_wish(reading: Reading, scene: Scene) -> Reading:
    """Only the venue file tells that some words name one of its areas or menus. They become a note."""
    venue = scene.directory.find(scene.restaurant)
    is_read = reading.retractions or reading.gives_values or (reading.notes and reading.intent != "modify")
    is_read = is_read or (reading.stated and reading.intent == "lookup" and reading.has_question_mark)
    is_read = is_read or any(question.topic == "seating" for question in reading.questions)
    if not venue or is_read or scene.hearing != "always" or not (scene.draft or scene.here):
        return reading
    if any(wish_words.read(venue, note).mentions for note in reading.notes) and reading.needs_model:
        return reading
    note = Note(reading.text)
    if not wish_words.is_only_a_wish(wish_words.read(venue, note)):
        return reading
    return Reading("new", text=reading.text, language=reading.language, notes=(note,), complete=True)


def _staff(reading: Reading, scene: Scene) -> Step:
    if "person" not in reading.acts:
        return [], reading
    request = c.AskForStaff(reading.restaurant or scene.restaurant, complains="complaint" in reading.hints)
    is_its_own = reading.has_question_mark and not reading.complete  # "...and when do you open?"
    questions = tuple(each for each in reading.questions if is_its_own and each.topic and not each.words)
    rest = replace(reading, questions=questions, unread=())
    if scene.draft and scene.top and scene.top.asking != ("confirm",):  # the yes is to "shall I ask the staff?"
        rest = replace(rest, acts=rest.acts - {"yes"})
    if reading.intent == "question":  # it goes to the staff with the message
        rest = replace(rest if rest.notes else rest.without_details(), intent="help", stated=False)
    return [request], rest


def _questions(reading: Reading, scene: Scene) -> Step:
    questions = reading.questions
    about_a_table = scene.top or scene.here or reading.intent in ("new", "modify", "availability")
    unread = any(words.kind == "question" for words in reading.unread) and reading.intent != "help"
    if (reading.intent == "question" and not questions) or (unread and about_a_table and _is_for_the_bot(scene)):
        questions += (Question(None, ""),)
    if reading.intent == "lookup" and not questions and _asks_where_they_sit(reading, scene):
        questions = (Question("seating", ""),)
    if reading.intent == "lookup" and not questions and holds(reading.text, "link.awaits_an_answer"):
        return [c.AskVenue((Question(None, ""),), scene.restaurant)], replace(reading, intent="question")
    if scene.table and scene.table.party_size and holds(reading.text, "link.is_counted"):
        questions = (*(each for each in questions if each.topic), Question("who_counts", ""))
        reading = replace(reading, intent="question") if reading.intent == "lookup" else reading
    if scene.hearing == "owner":
        questions = tuple(question for question in questions if question.topic)
    is_applied = details_in(reading).gives_values  # then the table has its "two more" by the time of the answer
    details = replace(reading.details, party_change=None, time_shift=None) if is_applied else reading.details
    details = replace(details, party_size=None) if reading.intent == "lookup" else details  # the booking has its own
    asked = c.AskVenue(questions, reading.restaurant or scene.restaurant, details, reading.notes)
    return [asked] if questions else [], reading


def _asks_where_they_sit(reading: Reading, scene: Scene) -> bool:
    """A booking's card shows only an area that was asked for."""
    venue = scene.directory.find(scene.restaurant) if scene.here else None
    mentions = wish_words.read(venue, Note(reading.text, "seating")).mentions if venue else ()
    asks_about_steps = venue is not None and holds(reading.text, "link.needs_level")
    return asks_about_steps or any(mention.what == "area" for mention in mentions)


def _is_for_the_bot(scene: Scene) -> bool:
    return scene.message.addressed or not scene.is_shared


def _late(reading: Reading, scene: Scene) -> Step:
    if "late" not in reading.acts or not (reading.complete or scene.hearing == "always"):
        return [], reading
    awaited = _awaited(reading, scene)
    today = [booking for booking in awaited if booking.day == scene.today(booking.restaurant)]
    if isinstance(scene.frame, NewBooking) and not today and not (reading.dates and awaited):
        # About the table that is being booked, so the restaurant will read it there.
        notes = added(reading.notes, _lateness(reading))
        return [], replace(reading.without_details(), guest_name=reading.guest_name, notes=notes, unread=())
    if not awaited:
        return [c.Say("late")], replace(reading.without_details(), unread=())
    report = c.ReportLate((today or awaited)[0].code, reading.late_minutes, "" if reading.complete else reading.text)
    resized = replace(reading.without_details(), party_size=reading.party_size, party_change=reading.party_change)
    notes = tuple(note for note in reading.notes if note.kind != "other" or not report.words)  # staff get its words
    return [report], replace(
        resized, notes=notes, unread=(), intent="modify" if resized.details.gives_values else "help"
    )


def _lateness(reading: Reading) -> Notes:
    """The message without its yes and its name, unless a note says it already."""
    words = _CLAUSE_END.split(reading.text, maxsplit=1)[-1] if "yes" in reading.acts else reading.text
    if reading.guest_name:
        words = ", ".join(clause for clause in _CLAUSE_END.split(words) if clause and reading.guest_name not in clause)
        words = words.removeprefix("and ")
    is_noted = any(note.kind == "other" and 2 * len(note.text) > len(words) for note in reading.notes)
    return () if is_noted else (Note(words or reading.text),)


def _still_coming(reading: Reading, scene: Scene) -> Step:
    alters = reading.party_size or reading.party_change or (reading.intent == "modify" and reading.gives_values)
    if "still_coming" not in reading.acts or alters or scene.draft or not (awaited := _awaited(reading, scene)):
        return [], reading
    return [c.StillComing(awaited[0].code)], replace(reading.without_details(), acts=frozenset())


def _awaited(reading: Reading, scene: Scene) -> list[Booking]:
    """The bookings at which the writer is expected, the likeliest first."""
    named = scene.matching(BookingFilter(reading.code, dates=reading.dates))
    return sorted((booking for booking in named if booking.expected), key=lambda booking: booking not in scene.here)


def _open_group(reading: Reading, scene: Scene) -> Step:
    if "open_group" not in reading.acts:
        return [], reading
    which = BookingFilter(reading.code, dates=reading.dates)
    bookings = scene.matching(which, None if which else scene.here or scene.own)
    if isinstance(scene.frame, NewBooking) or not bookings:
        return [c.Say("open_group")], reading
    return on_one_of(bookings, [OpenGroup("")]), replace(reading.without_details(), stated=False, code=None)


def _forget_me(reading: Reading, scene: Scene) -> Step:
    if "forget_me" not in reading.acts or (isinstance(scene.frame, Erasure) and "yes" in reading.acts):
        return [], reading
    return [c.AskAgain("not_a_yes") if isinstance(scene.frame, Erasure) else c.ForgetMe()], Reading()
