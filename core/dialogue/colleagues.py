"""Talk between the owner of a booking and the others in its thread that changes nothing, and what is said to it."""

import re

from core.book.notes import allergies_in
from core.dialogue import commands as c
from core.dialogue.scene import Scene
from core.reading.reading import Reading
from core.reading.topics import foods_in, holds

_THEIRS = re.compile(r"(\w+)['’]s(?: one)?(?: too| as well)")
_THEIR_ALLERGY = re.compile(r"[^,.、。]*(?:\w['’]s allerg|さんのアレルギー)[^,.、。]*")
"""One clause, with no word between the name and "allergy" that could be a food."""


def colleagues_allergy(reading: Reading, scene: Scene) -> c.Say | None:
    """ "Add Kim's allergy to my booking" would tell the kitchen nothing, so it is no note."""
    if not scene.here or reading.takes_back or len(reading.notes) != 1 or not reading.has_allergy:
        return None
    text = reading.notes[0].text
    authors = {note.author_name.casefold() for note in allergies_in(scene.here[0].all_notes) if note.author}
    if (theirs := _THEIRS.fullmatch(text)) and theirs[1].casefold() in authors:
        return c.Say("allergy_known")
    if foods_in(text) or not (_THEIR_ALLERGY.fullmatch(text) and holds(text, "link.add_their_allergy")):
        return None
    is_known = authors & set(re.findall(r"(\w+?)(?:['’]s|さん)", text.casefold()))
    return c.Say("allergy_known" if is_known else "which_allergy")


def asks_after_a_colleagues(reading: Reading, scene: Scene) -> bool:
    """ "Wasn't this on Saturday?" is not answered by "you have no bookings"."""
    has_none = not (scene.own or scene.joined or reading.code or holds(reading.text, "link.my_own"))
    return reading.intent == "lookup" and bool(scene.others_here) and has_none and reading.has_question_mark


def to_a_colleague(reading: Reading) -> c.Say:
    """For one who asks for nothing."""
    is_a_pleasantry = "looks_forward" in reading.hints and not reading.has_question_mark
    return c.Say("see_you" if is_a_pleasantry else "colleagues_thread")
