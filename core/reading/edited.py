"""What has changed in a message that its writer has edited."""

from dataclasses import replace

from core.book.notes import Note, Notes, without
from core.reading.context import Context
from core.reading.parts import read_parts
from core.reading.reading import Details, Reading, Retraction

_FIELDS = (("restaurant",), ("dates", "span"), ("times", "time_choice", "meal"), ("party_size",), ("guest_name",))


def read_edit(before: str, after: str, context: Context) -> Reading:
    """Only the difference, so that an edit does not undo what later messages have corrected."""
    fresh = replace(context, notes=(), after_allergy=False, day_in_hand=None)
    old, new = (read_parts(text, fresh)[0] for text in (before, after))
    changed = {
        name: getattr(new, name)
        for names in _FIELDS
        if any(getattr(old, name) != getattr(new, name) for name in names)
        for name in names
    }
    more = (new.party_change or 0) - (old.party_change or 0)
    later = (new.time_shift or 0) - (old.time_shift or 0)
    details = Details(**changed, party_change=more or None, time_shift=later or None, impossible=new.impossible)
    if new.intent in ("off_topic", "question", "cancel", "lookup"):
        details = Details()
    still_there = {note.text for note in _notes(new)}
    gone = {note.text for note in _notes(old)} - still_there
    retractions = tuple(Retraction(note) for note in context.notes if note.text in gone)
    return Reading("new", **vars(details), text=after, notes=without(_notes(new), _notes(old)), retractions=retractions)


def _notes(reading: Reading) -> Notes:
    return (*reading.notes, *(Note(unread.text) for unread in reading.unread if unread.kind in ("wish", "statement")))
