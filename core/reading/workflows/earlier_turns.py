"""Details that a model takes from the guest's earlier messages: the dog or the day that they asked about first."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from core.book.notes import Note, added
from core.reading.context import Context
from core.reading.reading import Reading
from core.reading.workflows import values
from core.reading.workflows.briefing import Briefing
from core.reading.workflows.checks import Checker
from core.reading.workflows.claim import FIELDS, WISHES, Claim
from core.reading.workflows.evidence import Evidence
from core.reading.workflows.note_texts import note_for
from core.reading.workflows.opinion import Opinion
from core.reading.workflows.quotes import Original
from core.reading.workflows.schemas import Command


def quotes_a_turn(command: Command, message: Original, briefing: Briefing) -> bool:
    is_a_detail = command.do in (*FIELDS, *WISHES, "allergy")
    return is_a_detail and not message.quotes(command.words) and _turn_of(command, briefing) is not None


def with_earlier(reading: Reading, commands: Sequence[Command], context: Context, briefing: Briefing) -> Reading:
    """They only fill the gaps of a new table, whose read-back shows them."""
    is_new = reading.intent in ("new", "availability") and (reading.stated or not briefing.bookings)
    if briefing.changes_a_booking or not (is_new or briefing.draft):
        return reading
    for claim, opinion in _checked(commands, context, briefing):
        if field := FIELDS.get(claim.do):
            if not (values.gives(reading, field) or values.is_shift(claim.details) or briefing.has(field)):
                reading = values.with_field(reading, field, claim.details)
        elif (note := _note(claim, opinion)) and not any(
            _says_it(each, note) for each in (*context.notes, *reading.notes)
        ):
            reading = replace(reading, notes=added(reading.notes, [note]))
    return reading


def _turn_of(command: Command, briefing: Briefing) -> str | None:
    return next((guest for guest, _ in reversed(briefing.turns) if Original(guest).quotes(command.words)), None)


def _checked(commands: Sequence[Command], context: Context, briefing: Briefing) -> Iterator[tuple[Claim, Opinion]]:
    """Each is held against its own message, as it would have been then."""
    for command in commands:
        evidence = Evidence(_turn_of(command, briefing) or "", replace(context, asked=frozenset(), stage="opening"))
        checker = Checker(evidence, briefing, foreign=False)
        checker.check([command])
        for claim in checker.claims if not checker.faults else ():
            if claim.do == command.do or (command.do in WISHES and claim.do in WISHES):
                yield claim, Opinion(Reading(), evidence.everything, [claim], evidence, briefing, True, False)


def _note(claim: Claim, opinion: Opinion) -> Note | None:
    note = note_for(claim, opinion)
    return replace(note, text=claim.value) if note and claim.is_reworded and claim.do == "note" else note


def _says_it(known: Note, note: Note) -> bool:
    return known.text.casefold() in note.text.casefold() or note.text.casefold() in known.text.casefold()
