"""Pasted forms and lists, read line by line."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import takewhile
from typing import Any

from core.book.notes import Kind, Note, added
from core.guardrails import personal_data
from core.reading import rolls
from core.reading.builtin import read
from core.reading.context import Context
from core.reading.grammar import languages_in
from core.reading.message import Message
from core.reading.reading import Details, Field, Reading
from core.reading.tokens import tokenise
from core.reading.topics import holds
from core.reading.wish_words import is_a_phone_number

_BULLET = re.compile(r"\s*(?:[-*•・●○■□◆◇▪▶※–—]|\d{1,2}[.)）](?!\d))\s*")
_LABELLED = re.compile(
    r"(?:[【\[](?P<boxed>[^】\]]{1,40})[】\]]\s*[:：]?"  # 【日時】
    r"|(?P<label>[^:：\d]{1,40}?)\s*(?:[:：→=]|\s[-–—]\s|\u3000))"
    r"\s*(?P<value>.*)"
)
_RULE = re.compile(r"[-=_*~─━―ー＝ ]+")
_WHOSE = re.compile(r"\d|\w{1,20}(?: [-–]|[:：])")
_BEFORE_A_PERSON = re.compile(r"(?:[,;] |、)(?=\d\d? ?[x×]|\w{1,20}(?: [-–] |[:：]))")
_FIELDS: dict[str, Field] = {"restaurant": "restaurant", "date": "date", "time": "time", "party_size": "party_size"}
_NOTE_KINDS: dict[str, Kind] = {"allergy": "allergy", "diet": "diet", "notes": "other", "detail": "other"}
_STRONGEST: tuple[Kind, ...] = ("allergy", "diet", "access", "seating", "occasion", "other")


def read_list(text: str, context: Context) -> Reading | None:
    """None if the text is no form or list."""
    lines = text.splitlines()
    if sum(map(bool, map(str.strip, lines))) < 2:
        return None
    marked = [_label(_unbulleted(line), context) is not None or bool(_BULLET.match(line)) for line in lines]
    if not any(marked) and sum(bool(_LABELLED.match(line)) for line in lines) < 2:
        return None
    _, language = languages_in(tokenise(text))  # a line such as 3/12 does not show it
    context = replace(context, date_order=(language and language.date_order) or context.date_order)
    lines, roll = _without_roll(lines)
    return _combined(text, [*_line_readings(lines, context), *_roll_readings(roll, context)], context)


def _without_roll(lines: list[str]) -> tuple[list[str], list[str]]:
    """Gives apart the names that are listed one to a line under "coming:" or 参加者. Counts make one line.

    A list with anything else in it is left as it is, since any of its lines may be an allergy.
    """
    for place, line in enumerate(map(str.strip, lines)):
        if _BULLET.match(line) or (start := rolls.heading_start(line)) is None:
            continue
        roll = list(map(_unbulleted, takewhile(_BULLET.match, lines[place + 1 :])))
        rest = [*lines[:place], line[:start], *lines[place + 1 + len(roll) :]]
        if roll[1:] and all(map(rolls.is_a_count, roll)):
            return [*rest, ", ".join(roll)], []
        if roll[1:] and all(map(rolls.names_people, roll)):
            return rest, roll
    return lines, []


def _roll_readings(roll: list[str], context: Context) -> Iterator[Reading]:
    """A bare name is no note. The count is asked about if a remark may alter it, or only those with one are listed."""
    remarks = [_item(line, None, context) for line in roll if rolls.has_a_remark(line)]
    yield from filter(None, remarks)
    if roll and not context.party_in_hand:
        are_needs = all(each and all(note.kind != "other" for note in each.notes) for each in remarks)
        unsure: set[Field] = set() if are_needs and len(remarks) < len(roll) else {"party_size"}
        yield Reading(party_size=sum(map(rolls.heads_in, roll)), unsure=frozenset(unsure))


def _line_readings(lines: list[str], context: Context) -> Iterator[Reading]:
    heading: Kind | None = None
    prose: list[str] = []
    for number, raw in enumerate(lines):
        line, labelled = _unbulleted(raw), _label(_unbulleted(raw), context)
        if not line or _RULE.fullmatch(line):
            continue
        if labelled:
            label, value = labelled
            heading = _NOTE_KINDS.get(label) if not value or label == "allergy" else None
            yield from _labelled_line(label, value, line, context) if value else ()
        elif (heading or _BULLET.match(raw) or _LABELLED.match(line)) and (item := _item(line, heading, context)):
            yield item
        elif introduced := _introduced(line, context, is_first=number == 0):
            heading = introduced
        elif line.endswith((":", "：")) and not _asks_for_anything(read(line, context)):
            heading = None
        else:
            prose.append(line)
            heading = None
    if prose:
        yield read("\n".join(prose), context)


def _labelled_line(label: str, value: str, line: str, context: Context) -> Iterator[Reading]:
    if field := _FIELDS.get(label):
        reading = read(value, replace(context, stage="answer", asked=frozenset({field}), notes=()))
        yield replace(reading, restaurant=reading.restaurant or value) if field == "restaurant" else reading
    elif label == "name":
        contacts = personal_data.find(value)  # "Name: Okafor 07700 900123"
        name, rest = (value[: contacts[0].start], value[contacts[0].start :]) if contacts else (value, "")
        yield Reading(
            guest_name=name.strip(" \u3000,、(（") or None, notes=(Note(rest),) if rest else (), complete=True
        )
    elif not _says_none(value, context):
        words = line if label == "detail" and not is_a_phone_number(Note(value)) else value
        whole = Note(words, _kind(value, _NOTE_KINDS[label], context))
        several = _several_notes(value, context) if label == "notes" else _needs_of_each(value, label, context)
        yield Reading(notes=several or (whole,), complete=True)


def _needs_of_each(value: str, label: str, context: Context) -> tuple[Note, ...]:
    """ "2x vegan, 1x sesame" and "Al - vegan, Bo - sesame" are different people's."""
    items = _BEFORE_A_PERSON.split(value)
    are_several = label != "detail" and len(items) > 1 and _WHOSE.match(value)
    return tuple(Note(item, _kind(item, _NOTE_KINDS[label], context)) for item in items) if are_several else ()


def _several_notes(value: str, context: Context) -> tuple[Note, ...]:
    """Those of "nut allergy, window seat". Empty if it is one note, or has unread words."""
    alone = read(value, replace(context, stage="followup", asked=frozenset(), notes=()))
    return alone.notes if alone.complete and len(alone.notes) > 1 else ()


def _item(line: str, heading: Kind | None, context: Context) -> Reading | None:
    """One person's line is one note, with their name. None if the line is about the booking itself, or is a goodbye."""
    found = _LABELLED.match(line)
    if _says_none(found["value"] if found else line, context):
        return Reading(complete=True)
    alone = read(line, replace(context, stage="followup", asked=frozenset(), notes=(), after_allergy=False))
    about_the_booking = alone.dates or alone.times or (alone.party_size and not heading) or alone.questions
    is_empty = (found and not found["value"]) or (alone.acts and not alone.notes and not alone.unread)
    if about_the_booking or is_empty or (alone.restaurant and not heading and not found):
        return None
    kind = _kind(line, heading or "other", context)
    return Reading(notes=(Note(line, kind),), complete=bool(heading) or kind != "other")


def _kind(words: str, heading: Kind, context: Context) -> Kind:
    """Under "dietaries", a bare allergen is an allergy; under "allergies", everything but a diet is."""
    message = Message(words, context)
    everything = range(len(message.tokens))
    kinds = {kind for kind in _STRONGEST if message.has(f"note.{kind}")}
    is_denied = message.find("link.not_allergic", everything) and not message.find("link.except", everything)
    if is_denied or _is_on_principle(message):
        return "diet"
    foods = [food for food in message.find("link.food", everything) if not message.owner[food.start]]
    wanted = message.find("link.likes", everything) or "other" in kinds or "occasion" in kinds
    if foods and not wanted and (heading != "other" or _LABELLED.match(words) or message.find("link.harm", everything)):
        kinds.add("allergy")
    if heading == "allergy" and not (kinds == {"diet"} and not message.unknown()):
        kinds.add("allergy")
    return min(kinds or {heading}, key=_STRONGEST.index)


def _is_on_principle(message: Message) -> bool:
    """ "No pork, for religious reasons", and nothing beside it that could be an allergen."""
    foods = message.find("link.food", range(len(message.tokens)))
    says_more = foods[1:] or any(message.holds(f"link.{kind}") for kind in ("any_allergy", "harm", "list"))
    return message.holds("link.on_principle") and message.holds("link.forbidden") and not says_more


def _label(line: str, context: Context) -> tuple[str, str] | None:
    """What a line's label stands for, and the words after it. A heading may go without its colon."""
    found = _LABELLED.match(line)
    words, value = (found["boxed"] or found["label"], found["value"]) if found else (line, "")
    message = Message(words[:40], context)
    for label in (*_FIELDS, "name", *_NOTE_KINDS):
        phrase = message.after(0, f"label.{label}")
        if phrase and phrase.end == len(message.tokens) and (found or label in _NOTE_KINDS):
            return label, value.strip()
    return None


def _says_none(words: str, context: Context) -> bool:
    message = Message(words, context)
    none = message.after(0, "label.none") or message.after(0, "cue.none")
    return none is not None and all(token.shape == "mark" for token in message.tokens[none.end :])


def _introduced(line: str, context: Context, *, is_first: bool) -> Kind | None:
    """What follows a line such as "here are everyone's allergies:", if it says no more than that."""
    message = Message(line, context)
    everything = range(len(message.tokens))
    is_title = is_first and any(message.find(label, everything) for label in ("label.allergy", "label.diet"))
    is_title = is_title and not message.find("link.has_one", everything) and message.unknown() <= 1
    leads_in = is_title or line.endswith((":", "：")) or message.find("label.follows", everything)
    if not leads_in or message.find("link.food", everything) or message.has("value.date", "value.time", "value.party"):
        return None
    return next((_NOTE_KINDS[label] for label in _NOTE_KINDS if message.find(f"label.{label}", everything)), None)


def _asks_for_anything(reading: Reading) -> bool:
    is_a_wish = any(unread.kind == "wish" for unread in reading.unread)
    return bool(reading.gives_details or reading.retractions or is_a_wish) or reading.intent in (
        "new",
        "modify",
        "cancel",
    )


def _unbulleted(line: str) -> str:
    bullet = _BULLET.match(line)
    return line[bullet.end() if bullet else 0 :].strip()


def _combined(text: str, lines: list[Reading], context: Context) -> Reading:
    has_values = any(line.gives_values for line in lines if line.intent != "question")
    passing = ("off_topic", "question") if has_values else ("off_topic",)
    stating = next((line for line in lines if line.stated and line.intent not in passing), Reading("new"))
    details: dict[str, Any] = {
        name: next((value for line in lines if (value := getattr(line, name))), unsaid)
        for name, unsaid in vars(Details()).items()
    }
    if any(line.party_size and "party_size" not in line.unsure for line in lines):
        details["unsure"] -= {"party_size"}
    return replace(
        stating,
        **details,
        text=text,
        acts=frozenset(act for line in lines for act in line.acts if act not in ("yes", "no")),
        notes=added((), (note for line in lines for note in line.notes)),
        unread=tuple(unread for line in lines for unread in line.unread),
        questions=tuple(question for line in lines for question in line.questions),
        retractions=tuple(retraction for line in lines for retraction in line.retractions),
        hints=frozenset(hint for line in lines for hint in line.hints),
        complete=all(line.complete for line in lines),
        second_look=any(line.second_look for line in lines) or _may_order_by_price(lines, context),
    )


def _may_order_by_price(lines: Iterable[Reading], context: Context) -> bool:
    has_menus = any(venue.menus for venue in context.listed)
    return has_menus and any(holds(note.text, "link.money") for line in lines for note in line.notes)
