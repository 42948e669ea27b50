"""The values and notes in a reading, as commands for a draft."""

from dataclasses import replace

from core.book.notes import Note, Notes, added, allergies_in, wishes_in
from core.dialogue import commands as c
from core.dialogue.commands import Command
from core.dialogue.frames import Draft
from core.dialogue.scene import Scene
from core.reading.reading import Details, Reading


def notes_in(reading: Reading, scene: Scene) -> Notes:
    """With the unread words that are worth keeping. Among other people, that is only a plain wish."""
    for_the_bot = scene.message.addressed or not scene.is_shared
    kept = ("wish", "statement") if for_the_bot else ("wish",)
    unread = (each.text for each in reading.unread if each.kind in kept and any(map(str.isalnum, each.text)))
    return added(reading.notes, map(Note, unread))


def details_in(reading: Reading) -> Details:
    """The day in "is there parking on Sunday?" and the time in "I went to bed at 9" are not asked for."""
    only_a_day = not replace(reading.details, dates=(), span=None).gives_values
    is_pleasantry = only_a_day and not reading.stated and "looks_forward" in reading.hints
    return Details() if is_pleasantry or reading.intent in ("question", "off_topic", "lookup") else reading.details


def details_of(draft: Draft) -> Details:
    """For a second draft that starts from this one."""
    return Details(
        restaurant=draft.restaurant,
        dates=(draft.day,) if draft.day else (),
        times=() if draft.minute is None else (draft.minute,),
        party_size=draft.party_size,
        guest_name=draft.name or None,
    )


def edits(reading: Reading, scene: Scene, code: str | None = None) -> list[Command]:
    """`code` is the stored booking that the draft changes. An allergy goes on that at once."""
    notes, details = notes_in(reading, scene), details_in(reading)
    removed = tuple(retraction.note for retraction in reading.retractions if retraction.note)
    kept = tuple(retraction.rest for retraction in reading.retractions if retraction.rest)
    at_once, with_the_yes = ((), notes) if code is None else (allergies_in(notes), wishes_in(notes))
    commands: list[Command | None] = [
        c.RemoveNotes(removed, kept) if removed else None,
        c.SetDetails(details) if details != Details() else None,
        c.AddOwnNotes(code or "", at_once) if at_once else None,
        c.AddNotes(with_the_yes) if with_the_yes else None,
        c.JoinWaitlist() if "waitlist" in reading.acts else None,
        c.Say("only_tables") if "other_errand" in reading.hints else None,
    ]
    return [command for command in commands if command]


def only_allergies(commands: list[Command]) -> bool:
    return all(isinstance(command, c.AddOwnNotes) for command in commands)
