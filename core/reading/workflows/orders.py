"""The note for a room or a menu that a model says the guest has asked for."""

import re

from core.book.notes import Kind, Note
from core.reading.reading import Retraction
from core.reading.wish_words import is_for_some, short_name
from core.reading.workflows.claim import Claim
from core.reading.workflows.opinion import Opinion


def order_note(claim: Claim, words: str, opinion: Opinion) -> Note:
    """A room or a menu is booked by the venue's name for it. The words stay if they say for how many, or what with."""
    name = claim.value
    if claim.details.party_size:
        return Note(f"{name} ×{claim.details.party_size}")
    is_an_area = any(name in venue.areas for venue in opinion.evidence.context.listed)
    kind: Kind = "seating" if is_an_area else "other"
    known = opinion.evidence.alone(words)
    has_other_wishes = len(known.notes) > max(words.count(name), 1)
    says_more = has_other_wishes or {note.kind for note in known.notes} - {"seating", "other"}
    is_counted = bool(known.party_size) and short_name(name) in words.casefold()
    if len(opinion.all("order")) > 1 and not (is_an_area or says_more) and (count := opinion.evidence.count_in(words)):
        return Note(f"{name} ×{count}")
    joining = sum(claim.details.party_change or 0 for claim in opinion.all("party"))
    counts = (re.fullmatch(rf"{re.escape(name)} ×(\d+)", note.text) for note in opinion.briefing.notes)
    if joining > 0 and (so_far := next(filter(None, counts), None)):  # "one more, and the same for her"
        return Note(f"{name} ×{int(so_far[1]) + joining}")
    if not says_more and (is_an_area or not (is_counted or is_for_some(words))):
        return Note(name, kind)
    return Note(words if short_name(name) in words.casefold() else f"{name}: {words}", kind)


def recounted(notes: tuple[Note, ...], opinion: Opinion) -> list[Retraction]:
    """A menu's new count takes the place of its old one."""
    menus = {note.text.partition(" ×")[0] for note in notes if " ×" in note.text}
    standing = (note for note in opinion.evidence.context.notes if " ×" in note.text and note not in notes)
    return [Retraction(note) for note in standing if note.text.partition(" ×")[0] in menus]
