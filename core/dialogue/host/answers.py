"""Talk that belongs to staff: a host's answer to an open question, and a guest's answer to a host."""

import re
from collections.abc import Callable, Sequence

from core.book.codes import as_code
from core.book.guests import is_part_of
from core.catalogue import catalogue, clock_time, languages
from core.dialogue import commands as c
from core.dialogue import host_commands as h
from core.dialogue.commands import Command
from core.dialogue.conversation import Option
from core.dialogue.frames import Frame
from core.dialogue.host.parser import parse_amendment
from core.dialogue.host.words import fold
from core.dialogue.scene import Scene
from core.reading.reading import Reading, picked

Interpret = Callable[[Sequence[Reading], Scene], list[Command]]


def host_answers(readings: Sequence[Reading], scene: Scene, interpret: Interpret) -> list[Command] | None:
    """None if the message is ordinary talk."""
    if scene.hearing != "always":
        return None
    text = scene.message.text.strip()
    is_command = fold(text).startswith("/host")
    text = text[len("/host") :].strip() if is_command else text
    match frame := scene.frame:
        case h.StaffMessage():
            return _to_staff(text, readings, scene, interpret)
        case h.StaffBooking() | h.StaffChange() if venue := scene.directory.find(frame.restaurant):
            if amendment := parse_amendment(text, scene, venue):
                return [amendment]
        case h.WhichGuest() | h.WhichNumber():
            return _picked(text, readings[0], scene)
    if frame and frame.by_staff and is_command and not all(_is_an_answer(reading, frame) for reading in readings):
        return [h.ShowUsage("", "answer", text)]
    return None


def _is_an_answer(reading: Reading, frame: Frame) -> bool:
    """Stray words can pass for a name, so a name is an answer only for a new booking that has none."""
    needs_a_name = isinstance(frame, h.StaffBooking) and not frame.name
    return reading.complete and (needs_a_name or not reading.guest_name)


def _picked(text: str, reading: Reading, scene: Scene) -> list[Command] | None:
    """By its number or code, or by whatever its button shows: a name, a day or a time."""
    assert scene.top, "it is the question being answered"
    frame, options = scene.frame, scene.top.alternatives
    if isinstance(frame, h.WhichGuest):
        if (code := as_code(fold(text))) and code in frame.codes:
            return [c.Discard(quietly=True), frame.command_for(code)]
        if number := re.fullmatch(r"(?:#|no\.?|number)?\s*(\d\d?)(?:[.)]|番目?|つ目)?(?:です|で)?", fold(text)):
            return _only(options[int(number[1]) - 1 : int(number[1])])
        if chosen := picked(options, reading.choice):
            return _only(chosen)
        if reading.complete and "yes" in reading.acts and not frame.codes[1:] and scene.card == "seen":
            return _only(options)
        if reading.complete and "no" in reading.acts and frame.otherwise:
            return [c.Discard(quietly=True), frame.otherwise]
    if reading.acts & {"yes", "no", "never_mind"} or (reading.stated and not scene.message.text.startswith("/")):
        return None
    days = [catalogue(language).day(day) for day in reading.dates for language in languages()]
    shown = [each for each in (days, [clock_time(minute) for minute in reading.times]) if each]
    by_value = [o for o in options if shown and all(any(value in o.label for value in each) for each in shown)]
    return _only([option for option in options if is_part_of(text, option.label)] or by_value)


def _only(options: Sequence[Option]) -> list[Command]:
    return list(options[0].commands) if len(options) == 1 else [c.AskAgain()]


def _to_staff(text: str, readings: Sequence[Reading], scene: Scene, interpret: Interpret) -> list[Command] | None:
    """Staff get the words. A change, a cancellation or an allergy in them is also acted on, as at any other time."""
    is_other_business = any(
        "forget_me" in reading.acts
        or (reading.stated and reading.intent in ("lookup", "battle", "plan"))
        or (reading.stated and reading.intent == "new" and reading.is_whole_request)
        for reading in readings
    )
    if is_other_business or not text:
        return None
    acts = any(r.has_allergy or "late" in r.acts or (r.stated and r.intent in ("modify", "cancel")) for r in readings)
    return [h.AnswerStaff(text), *(interpret(readings, scene.with_nothing_open()) if acts else ())]
