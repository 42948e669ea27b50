"""Talk that belongs to staff: a host's answer to an open question, and a guest's answer to a host."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from core.book.codes import as_code
from core.dialogue import commands as c
from core.dialogue import host_commands as h
from core.dialogue.commands import Command
from core.dialogue.host.parser import parse_amendment
from core.dialogue.host.words import fold
from core.dialogue.scene import Scene
from core.reading.reading import Reading

Interpret = Callable[[Sequence[Reading], Scene], list[Command]]


def host_answers(readings: Sequence[Reading], scene: Scene, interpret: Interpret) -> list[Command] | None:
    """None if the message is ordinary talk."""
    if scene.hearing != "always":
        return None
    text = scene.message.text.strip()
    text = text[len("/host") :].strip() if fold(text).startswith("/host") else text
    match frame := scene.frame:
        case h.StaffMessage():
            return _to_staff(text, readings, scene, interpret)
        case h.StaffBooking() | h.StaffChange() if venue := scene.directory.find(frame.restaurant):
            amendment = parse_amendment(text, scene, venue)
            return [amendment] if amendment else None
        case h.WhichGuest():
            numbered = {str(n): code for n, code in enumerate(frame.codes, 1)}
            code = numbered.get(fold(text)) or as_code(fold(text))
            if not frame.codes[1:] and "yes" in readings[0].acts and readings[0].complete and scene.card == "seen":
                code = frame.codes[0]
            return [c.Discard(quietly=True), replace(frame.then, code=code)] if code and code in frame.codes else None
    return None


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
