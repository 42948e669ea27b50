"""The one form that edits a draft or a booking. What it sends is read back like any other correction."""

from collections.abc import Mapping
from dataclasses import replace

from core.book.booking import Booking
from core.book.events import Request
from core.book.notes import Kind, Note, Notes, added, allergies_in, wishes_in, without
from core.book.venue import DAY
from core.catalogue import clock_time
from core.dialogue import commands as c
from core.dialogue.buttons import interpret_tap
from core.dialogue.frames import Change, Draft
from core.dialogue.series import Series
from core.flows import notes as stored_notes
from core.flows.draft import edit
from core.flows.turn import Turn
from core.messages import LONGEST_VALUE, Form, FormField
from core.reading.builtin import read
from core.reading.grammar import languages
from core.reading.reading import Details, Field

_COMMAS = (",", "、", "，", ";", "・", "/", "+", "&")
_FIELDS: tuple[Field, ...] = ("date", "time", "party_size")


def open_form(turn: Turn) -> Form | None:
    press = turn.message.press or ""
    match interpret_tap(press, turn.scene):
        case [c.StartChange(code)] if (booking := turn.book.find(turn.actor(), code)) and booking.live:
            return _form(turn, press, Request.of(booking), _own_notes(booking))
        case [c.Resume(token), c.Edit()]:
            draft = next(question.frame for question in turn.stack if question.token == token)
            if isinstance(draft, Draft):
                request = replace(draft.request, day=None) if isinstance(draft, Series) else draft.request
                return _form(turn, press, request, _notes_of(turn, draft))
    return None


def ask_what_to_change(turn: Turn, _: c.Edit) -> None:
    if draft := edit.draft_in_hand(turn):
        turn.update(replace(draft, denied=True))


def send(turn: Turn, command: c.SendForm) -> None:
    """Only a field that differs from the draft is taken, so an untouched one cannot be misread."""
    if not (draft := edit.draft_in_hand(turn)):
        return
    shown = _values(draft.request)
    for field in _FIELDS:
        if (typed := command.values.get(field, "").strip()) and typed != shown[field]:
            edit.set_details(turn, c.SetDetails(_read_field(turn, draft, field, typed)))
    _take_notes(turn, draft, command.values)
    turn.asks_again = True


def _form(turn: Turn, form_id: str, request: Request, notes: Notes) -> Form:
    say, values = turn.say, _values(request)
    fields = [
        FormField("date", say("card.date"), values["date"], kind="date"),
        FormField("time", say("card.time"), values["time"], say("form.time_hint")),
        FormField("party_size", say("card.party_size"), values["party_size"], say("form.party_hint")),
    ][0 if request.day else 1 :]
    for name, some in (("allergies", allergies_in(notes)), ("notes", wishes_in(notes))):
        # What would not fit is left out whole, since a line that is missing when the form comes back is removed.
        if len(text := "\n".join(map(_line, some))) <= LONGEST_VALUE:
            hint = say("form.one_to_a_line")
            fields.append(FormField(name, say(f"form.{name}"), text, hint, required=False, kind="paragraph"))
    return Form(form_id, say("form.title"), tuple(fields), say("form.submit"))


def _values(request: Request) -> dict[Field, str]:
    """A table after midnight keeps the day of its night, with a time such as 24:30."""
    minute = request.minute
    time = "" if minute is None else clock_time(minute) if minute < DAY else f"{minute // 60}:{minute % 60:02}"
    return {"date": request.day.isoformat() if request.day else "", "time": time, "party_size": str(request.party_size)}


def _read_field(turn: Turn, draft: Draft, field: Field, typed: str) -> Details:
    context = turn.scene.with_nothing_open().context(draft.restaurant)
    # Digits alone show no language, so 3/10 is read in the order of the one that the form is in.
    order = (
        next((each.date_order for each in languages() if each.code == turn.say.language), None) or context.date_order
    )
    reading = read(
        typed, replace(context, stage="answer", asked=frozenset({field}), day_in_hand=None, date_order=order)
    )
    details = {
        "date": Details(dates=reading.dates, span=reading.span),
        "time": Details(times=reading.times, time_choice=reading.time_choice, meal=reading.meal),
        "party_size": Details(party_size=reading.party_size),
    }[field]
    if details.gives_values and reading.complete:
        return details
    turn.answer(turn.say("form.unread", words=typed, field=turn.say(f"form.field.{field}")))
    return Details(rejected=frozenset({field}))


def _take_notes(turn: Turn, draft: Draft, values: Mapping[str, str]) -> None:
    before = _notes_of(turn, draft)
    for name, had in (("allergies", allergies_in(before)), ("notes", wishes_in(before))):
        if name not in values:
            continue
        lines = [line for typed in values[name].splitlines() for line in _split(" ".join(typed.split()), had)]
        typed = (_note(turn, line, name) for line in lines if line not in map(_line, had))
        new = tuple(note for note in typed if note)
        edit.remove_notes(turn, c.RemoveNotes(tuple(note for note in had if _line(note) not in lines)))
        if isinstance(draft, Change) and not draft.as_staff and allergies_in(new):
            stored_notes.add_own(turn, c.AddOwnNotes(draft.code, allergies_in(new)))
            new = wishes_in(new)
        edit.add_notes(turn, c.AddNotes(new))


def _split(line: str, had: Notes) -> list[str]:
    """Words that are added after a comma are a note of their own, and the one before them stays as it was."""
    for old in map(_line, had):
        if line.startswith(old) and (more := line[len(old) :].lstrip()).startswith(_COMMAS):
            return [old, *filter(None, [more[1:].strip()])]
    return [line] if line else []


def _note(turn: Turn, line: str, field: str) -> Note | None:
    """The words stay as typed. "None" in the allergy field is no allergy, and an allergy is one in either field."""
    reading = read(line, replace(turn.scene.with_nothing_open().context(), notes=(), after_allergy=False))
    if line.casefold().strip(".。") in turn.say("form.nothing").split("|") or (
        reading.retractions and reading.complete
    ):
        return None
    kinds: list[Kind] = [note.kind for note in reading.notes]
    return Note(line, "allergy" if field == "allergies" or "allergy" in kinds else kinds[0] if kinds else "other")


def _notes_of(turn: Turn, draft: Draft) -> Notes:
    booking = turn.tx.bookings.get(draft.code) if isinstance(draft, Change) else None
    stored = _own_notes(booking) if booking else ()
    return without(added(stored, (note for note in draft.notes if not note.author)), draft.removed)


def _own_notes(booking: Booking) -> Notes:
    """A colleague's are not the owner's to edit."""
    return tuple(note for note in booking.notes if not note.author)


def _line(note: Note) -> str:
    return " ".join(note.text.split())
