"""From what a message says to what it means. These functions are pure: nothing is done until all of it is settled."""

import re
from collections.abc import Sequence
from dataclasses import replace

from core.book.events import Request
from core.book.notes import Note, added, allergies_in
from core.dialogue import commands as c
from core.dialogue.audience import from_the_audience
from core.dialogue.booking_filter import BookingFilter
from core.dialogue.colleagues import to_a_colleague
from core.dialogue.commands import Command
from core.dialogue.edits import edits, notes_in
from core.dialogue.frames import Cancellation, Change, Erasure, NewBooking
from core.dialogue.host.answers import host_answers
from core.dialogue.open_question import answer
from core.dialogue.recall import with_the_meal_quoted
from core.dialogue.requests import new_booking, request
from core.dialogue.run_requests import run_requests
from core.dialogue.scene import Scene
from core.dialogue.series import Series
from core.dialogue.series_draft import leaves_its_date
from core.dialogue.shared_bookings import about_shared_booking
from core.dialogue.side_requests import side_requests
from core.dialogue.suggestions import with_suggestion
from core.dialogue.team_requests import edited_vote, team_requests
from core.reading.reading import Hint, Reading
from core.reading.wish_words import is_a_phone_number

_EMOJI_CODE = re.compile(r":[a-z_+-][\w+-]*:")


def interpret(readings: Sequence[Reading], scene: Scene) -> list[Command]:
    """`readings` are the parts of one message, a request each. With no commands, the bot stays silent."""
    commands = _typed_label(readings[0].text, scene) or host_answers(readings, scene, interpret)
    commands = commands or team_requests(readings, scene) or from_the_audience(readings, scene)
    if not commands:
        for reading in _under_one_name(_with_moves_joined(readings, scene)):
            waiting = _for_a_waiting_draft(reading, scene)
            commands += waiting or (_later_part(reading, scene, commands) if commands else _part(reading, scene))
    if not commands and scene.hearing == "always":
        commands = [_nothing_to_do(readings[0], scene)]
    return _without_blind_consent(commands, scene)


def interpret_edit(difference: Reading, scene: Scene) -> list[Command]:
    """`difference` is what an edited message now says that it did not before."""
    if scene.draft and scene.transcript.find(scene.message.edits):
        return edits(difference, scene, scene.draft.code if isinstance(scene.draft, Change) else None)
    if commands := edited_vote(scene):
        return commands
    known = scene.context().notes
    allergies = tuple(note for note in allergies_in(difference.notes) if note not in known)
    in_hand = scene.draft or scene.here or scene.others_here
    return _part(Reading("new", notes=allergies), scene) if allergies and in_hand else []


def _typed_label(text: str, scene: Scene) -> list[Command]:
    options = scene.top.options if scene.top and scene.hearing != "to_somebody_else" else ()
    typed = text.casefold().strip(" .!。！")
    return next((list(option.commands) for option in options if typed and option.label.casefold() == typed), [])


def _for_a_waiting_draft(reading: Reading, scene: Scene) -> list[Command]:
    """ "The Friday one is a birthday", while another table that they have asked for is being read back."""
    top, waiting = scene.frame, (question.frame for question in scene.conversation.stack[:-1])
    days = [frame.day for frame in waiting if type(frame) is NewBooking and frame.day in reading.dates[:1]]
    is_a_remark = reading.notes and not replace(reading.details, dates=()).gives_values and not reading.acts
    is_its_own = isinstance(top, NewBooking) and top.day not in reading.dates and reading.intent in ("new", "modify")
    if not (days and days[0] and is_a_remark and is_its_own and scene.hearing == "always"):
        return []
    return [c.ResumeDraft(days[0]), c.AddNotes(reading.notes)]


def _part(reading: Reading, scene: Scene) -> list[Command]:
    if scene.hearing == "bystander":
        return about_shared_booking(reading, scene)
    if scene.hearing == "to_somebody_else":
        reading = _overheard(reading)
    elif commands := run_requests(reading, scene) or about_shared_booking(reading, scene):
        return commands
    reading = with_the_meal_quoted(with_suggestion(_back_in_their_name(reading, scene), scene), scene)
    side, reading = side_requests(reading, scene)
    if scene.hearing == "owner" and not _is_clear(reading):
        reading = reading.without_details()
    main = answer(reading, scene)
    main = request(reading, scene) if main is None else main
    unknown_note = any(r.note is None and not r.denies_allergy for r in reading.retractions)
    return [*side, *(_no_such_note(scene) if unknown_note else ()), *main]


def _back_in_their_name(reading: Reading, scene: Scene) -> Reading:
    """ "Under my name", where it stands under another."""
    if "own_name" not in reading.hints or reading.guest_name or reading.has_question_mark:
        return reading
    is_anothers = scene.context().guest_name not in ("", scene.message.name)
    intent = "new" if reading.intent == "off_topic" else reading.intent  # as any other detail alone reads
    return replace(reading, intent=intent, guest_name=scene.message.name) if is_anothers else reading


def _later_part(reading: Reading, scene: Scene, earlier: list[Command]) -> list[Command]:
    """An earlier part of the message has answered the open question, or has put another on top of it."""
    if all(isinstance(command, c.ReportLate | c.AskVenue | c.AskForStaff | c.Say) for command in earlier):
        return _part(reading, scene)
    if isinstance(scene.draft, Series) and reading.intent != "cancel" and leaves_its_date(reading, scene.draft, scene):
        return []
    is_booking = any(isinstance(command, c.StartBooking) for command in earlier)
    if (is_booking or (isinstance(scene.draft, NewBooking) and not scene.own)) and "late" in reading.acts:
        return [c.AddNotes((*reading.notes, Note(reading.text)))]
    if any(isinstance(command, c.RecordCall) and command.result == "declined" for command in earlier):
        reading = replace(reading, hints=reading.hints - {"another"})  # it takes the place of that request
    says_more = reading.stated or reading.hints or replace(reading.details, guest_name=None).gives_values
    if is_booking and reading.intent == "new" and not says_more:
        side, reading = side_requests(reading, scene)
        return [*side, *edits(reading, scene)]  # a remark on the table that was just asked for
    splits = _splits_the_party(reading, scene, earlier)
    if splits and reading.party_size and not notes_in(reading, scene):
        return [*side_requests(reading, scene)[0], c.AddSecondTable(reading.party_size)]
    if reading.intent == "new" and (is_booking or splits or "another" in reading.hints):
        hints: set[Hint] = {"another"} if reading.party_size else {"another", "same_party"}
        hints |= {"same_time"} if splits else set()
        names = (command.details.guest_name for command in earlier if isinstance(command, c.SetDetails))
        known = (reading.guest_name, *names, scene.context().guest_name)
        name = next((each for each in known if each and each != scene.message.name), None)
        for_both = scene.draft.notes if splits and scene.draft else ()
        shared = (note for note in for_both if note.kind in ("occasion", "access"))
        reading = replace(reading, hints=reading.hints | hints, guest_name=name, notes=added(shared, reading.notes))
        side, reading = side_requests(reading, scene.with_nothing_open())
        no_third = [c.AddSecondTable(0)] if splits else []
        return [*side, *no_third, *new_booking(reading, scene.with_nothing_open(), _last_request(earlier, scene))]
    return _part(reading, scene.with_nothing_open())


def _splits_the_party(reading: Reading, scene: Scene, earlier: list[Command]) -> bool:
    """ "Two tables then, 8 and 7" says only how many sit at each."""
    resized = any(isinstance(command, c.SetDetails) and command.details.party_size for command in earlier)
    if not (isinstance(draft := scene.draft, NewBooking) and resized and reading.party_size):
        return False
    is_the_same_meal = reading.dates[:1] in ((), (draft.day,)) and reading.times[:1] in ((), (draft.minute,))
    return is_the_same_meal and not replace(reading.details, party_size=None, dates=(), times=()).gives_values


def _last_request(earlier: list[Command], scene: Scene) -> Request | None:
    given = [command.details for command in reversed(earlier) if isinstance(command, c.SetDetails)]
    if not given:
        return scene.draft.request if scene.draft else None
    draft = scene.draft.request if isinstance(scene.draft, NewBooking) else Request()
    return Request(
        next((details.restaurant for details in given if details.restaurant), draft.restaurant),
        next((details.dates[0] for details in given if details.dates), draft.day),
        next((details.times[0] for details in given if details.times), draft.minute),
        next((details.party_size for details in given if details.party_size), None),
    )


def _with_moves_joined(readings: Sequence[Reading], scene: Scene) -> Sequence[Reading]:
    """ "Cancel Friday and book Saturday instead" is one change, so the notes stay and no table is lost."""
    if sorted(reading.intent for reading in readings) != ["cancel", "new"]:
        return readings
    old, new = sorted(readings, key=lambda reading: reading.intent)
    found = scene.matching(BookingFilter.of(old), None if BookingFilter.of(old) else scene.here or scene.own)
    stays_there = scene.matching(BookingFilter(restaurant=new.restaurant), found)
    if len(stays_there) != 1 or (new.party_size and not new.hints & {"instead", "same_party", "same_time"}):
        return readings
    notes, unread = (*old.notes, *new.notes), (*old.unread, *new.unread)
    hints: frozenset[Hint] = frozenset((*new.hints, "new_day")) - {"another"}
    return [replace(new, intent="modify", stated=True, code=found[0].code, notes=notes, unread=unread, hints=hints)]


def _under_one_name(readings: Sequence[Reading]) -> list[Reading]:
    """Whoever signs a message that asks for two tables has signed for both, and one phone number does for both."""
    names = {reading.guest_name for reading in readings} - {None}
    is_shared = not any("for_another" in reading.hints for reading in readings)
    name = next(iter(names)) if len(names) == 1 and is_shared else None
    numbers = {note for reading in readings for note in reading.notes if is_a_phone_number(note)}
    shared = numbers if len(numbers) == 1 and len(names) < 2 and is_shared else ()
    signed = (replace(each, guest_name=name or each.guest_name, notes=added(each.notes, shared)) for each in readings)
    return [new if old.intent == "new" else old for old, new in zip(readings, signed, strict=True)]


def _overheard(reading: Reading) -> Reading:
    """ "<@ben> is coming too, so make it 3" is for the bot, and so is an allergy. No question is."""
    if reading.has_question_mark:
        return Reading()
    if reading.intent == "modify" and (reading.party_size or reading.party_change):
        return replace(reading, unread=())
    return Reading("new", notes=allergies_in(reading.notes)) if reading.has_allergy else Reading()


def _is_clear(reading: Reading) -> bool:
    """Among other people, "can't wait for Friday" and "7 would have been better" ask for nothing."""
    only_a_day = not replace(reading.details, dates=(), span=None).gives_values
    counts_heads = reading.intent != "off_topic" and not reading.either and (reading.party_size or reading.party_change)
    return bool(reading.stated or counts_heads or (reading.complete and not only_a_day))


def _no_such_note(scene: Scene) -> list[Command]:
    bookings = [] if scene.draft else [booking for booking in scene.here or scene.own if booking.notes]
    return [c.Say("no_such_note"), *(c.ShowNotes(booking.code) for booking in bookings[:1])]


def _nothing_to_do(reading: Reading, scene: Scene) -> Command:
    """Whoever is always heard is answered even so."""
    text, acts = reading.text or scene.message.text.strip(), reading.acts
    if not acts and not any(map(str.isalnum, _EMOJI_CODE.sub("", text))):
        return c.Say("all_set", scene.here[0].code) if text and scene.here and not scene.top else _no_words(text)
    if reading.stated and reading.intent in ("help", "off_topic"):
        return c.Say("help") if reading.intent == "help" else c.OffTopic()
    if reading.retractions:
        return c.Say("no_allergy")
    if "looks_forward" in reading.hints and scene.top:
        return c.AskAgain()
    if reading.hints & {"pause", "gives_up"}:
        return c.Say("no_hurry" if "pause" in reading.hints else "not_booked")
    if "greeting" in acts and "thanks" not in acts and scene.here and not scene.top:
        return c.Say("all_set", scene.here[0].code)
    if acts & {"thanks", "greeting"} and (not reading.unread or not scene.top):
        return c.Say("thanks" if "thanks" in acts else "greeting")
    if scene.is_busy:
        words = tuple(Note(unread.text) for unread in reading.unread) if scene.draft else ()
        return c.AskAgain("unchanged" if reading.complete and reading.intent != "off_topic" else "missed", words)
    if scene.here:
        return c.Say("all_set", scene.here[0].code)
    if scene.others_here and not scene.joined:
        return to_a_colleague(reading)
    if scene.context().follows_a_question and (acts or reading.intent != "off_topic"):
        return c.Say("any_time")  # "right, I'll wait to hear"
    return c.Say("nothing_open") if acts or reading.intent != "off_topic" else c.OffTopic()


def _no_words(text: str) -> Command:
    return c.Say("no_words" if text else "empty")


def _without_blind_consent(commands: list[Command], scene: Scene) -> list[Command]:
    """A typed yes counts only if it follows its card. Nor is a message that was simply sent twice a yes to itself."""
    answers: tuple[type[Command], ...] = (c.Affirm, c.AnswerOffer, c.AnswerVolunteer)
    if not any(isinstance(command, answers) for command in commands):
        return commands
    last = scene.transcript.exchanges[-1:]
    loses_something = isinstance(scene.frame, Cancellation | Erasure)
    if scene.card != "seen":
        again = c.AskAgain("too_early")
    elif loses_something and last and last[0].text == scene.message.text and "confirm" not in last[0].asked:
        again = c.AskAgain("not_a_yes")
    else:
        return commands
    return [again if isinstance(command, answers) else command for command in commands]
