"""Cuts a message that asks for several things into one part for each, and reads them."""

from dataclasses import dataclass, replace
from itertools import pairwise

from core.book.notes import Note, added, allergies_in
from core.reading.builtin import read, read_message
from core.reading.chart import Phrase
from core.reading.context import Context
from core.reading.labels import typed_label
from core.reading.lists import read_list
from core.reading.message import Message
from core.reading.poll_talk import read_team_talk
from core.reading.reading import Intent, Reading
from core.reading.statements import is_remark, stretches
from core.reading.zones import with_timestamps_spelt

MOST_PARTS = 5
_VERBS = {
    **dict.fromkeys(("act.late", "value.late"), "late"),
    "cue.cancel": "cancel",
    "cue.change": "change",
    "cue.make_it": "change",
    "cue.book": "book",
}
_FIELDS = {
    **dict.fromkeys(("value.date", "value.code"), "day"),
    **dict.fromkeys(("value.time", "value.shift"), "time"),
    **dict.fromkeys(("value.party", "value.change", "value.number"), "party"),
}


@dataclass(frozen=True)
class _Stretch:
    """Some tokens of the message, and what kinds of thing they hold."""

    message: Message
    tokens: range
    remarks: frozenset[int] = frozenset()

    @property
    def values(self) -> list[Phrase]:
        """Without those of a remark, which asks for no table of its own."""
        phrases = self.message.within(self.tokens)
        return [phrase for phrase in phrases if phrase.kind in _FIELDS and phrase.start not in self.remarks]

    @property
    def verb(self) -> str | None:
        return next((_VERBS[p.kind] for p in self.message.within(self.tokens) if p.kind in _VERBS), None)

    @property
    def fields(self) -> set[str]:
        return {_FIELDS[phrase.kind] for phrase in self.values}

    @property
    def days(self) -> list[str]:
        days = (phrase for phrase in self.values if _FIELDS[phrase.kind] == "day")
        return [str(sorted(day.slots.items())) if day.slots else str(day.start) for day in days]

    def has(self, *kinds: str) -> bool:
        return any(self.message.find(kind, self.tokens) for kind in kinds)


def read_parts(text: str, context: Context) -> tuple[Reading, ...]:
    message = Message(with_timestamps_spelt(text, context.now), context)
    if talk := read_team_talk(message):
        return (talk,)
    if label := typed_label(text):
        return (replace(label, text=text),)
    if form := read_list(text, context):
        return (form,)
    text = message.text
    cuts = _cuts(message)
    if not cuts:
        return (read_message(message),)
    if message.count("value.time") <= 1 and (whole := read(text, context)).repeat and whole.repeat.days:
        return (whole,)  # a list of dates, with one time for all
    edges = [0, *(message.tokens[cut].start for cut in cuts), len(text)]
    first, *later = (text[start:end].strip(" ,、") for start, end in pairwise(edges))
    readings = [read(first, context)]
    alone = replace(context, stage="opening" if context.stage == "opening" else "followup", asked=frozenset())
    for words in later:
        if not _only_spares_one(readings[-1], reading := read(words, alone), context):
            readings.append(_after(readings[-1], reading))
    if context.has_bookings or not all(each.is_whole_request for each in readings):  # such a cut is easily mistaken
        readings = [replace(each, second_look=each.complete) for each in readings]
    return _with_own_allergies(_with_delays_as_reasons(readings, context), context)


def _with_delays_as_reasons(readings: list[Reading], context: Context) -> list[Reading]:
    """A delay is no report of lateness from somebody with no table, nor where it is why a time is changed."""
    late = next((reading for reading in readings if "late" in reading.acts and not reading.notes), None)
    others = [reading for reading in readings if reading is not late]
    if late is readings[0] and not context.has_bookings and context.stage == "opening" and others[0].intent == "new":
        return others
    if late and context.asked and others[0].times and (late is readings[0] or context.has_bookings):
        return others
    if late and late.late_minutes and others[0].intent == "modify" and not others[0].gives_details:
        return [replace(others[0], time_shift=late.late_minutes), *others[1:]]
    return readings


def _with_own_allergies(readings: list[Reading], context: Context) -> tuple[Reading, ...]:
    """The writer will sit at each table that they ask for. Somebody else's allergy stays with the one it is said of."""
    allergies = [note for reading in readings for note in allergies_in(reading.notes)]
    own = [note for note in allergies if is_about_the_writer(note, context)]
    return tuple(replace(each, notes=added(each.notes, own)) if each.intent == "new" else each for each in readings)


def is_about_the_writer(note: Note, context: Context) -> bool:
    return bool(Message(note.text, context).after(0, "link.myself"))


def _only_spares_one(earlier: Reading, reading: Reading, context: Context) -> bool:
    """ "Cancel the 12th. We're still coming on the 19th" asks for nothing on the 19th."""
    only_a_day = not (reading.stated or reading.notes or replace(reading.details, dates=()).gives_values)
    return earlier.intent == "cancel" and only_a_day and Message(reading.text, context).holds("link.stands")


def _after(earlier: Reading, reading: Reading) -> Reading:
    """In "cancel Friday and Saturday", the verb is for both."""
    if reading.stated or earlier.intent not in ("cancel", "modify") or reading.is_whole_request:
        return reading
    only_names_one = not (reading.party_size or reading.party_change or reading.time_shift or reading.day_shift)
    intent: Intent = (
        "cancel" if earlier.intent == "cancel" and only_names_one and "instead" not in reading.hints else "modify"
    )
    if earlier.intent == "cancel" and "instead" in reading.hints:
        intent = "new"
    return replace(reading, intent=intent, stated=True)


def _cuts(message: Message) -> list[int]:
    """The tokens at which a new request begins."""
    joints = _joints(message)
    parts = stretches(message) if joints else []
    remarks = frozenset(index for part in parts if _is_only_a_remark(message, part) for index in part)
    cuts: list[int] = []
    start = 0
    for place, joint in enumerate(joints):
        so_far = _Stretch(message, range(start, joint), remarks)
        ends = [*joints[place + 1 :], len(message.tokens)]
        clause = _Stretch(message, range(joint, ends[0]), remarks)
        if len(cuts) < MOST_PARTS - 1 and (clause.verb or clause.fields or clause.has("link.another")):
            # The request that begins here runs on over commas, as far as the next day or verb.
            end = next(
                (e for e, further in pairwise(ends[:4]) if _begins_anew(message, range(e, further))), ends[:4][-1]
            )
            if _is_another_request(so_far, clause, _Stretch(message, range(joint, end), remarks)):
                cuts.append(start := joint)
    return cuts


def _is_only_a_remark(message: Message, tokens: range) -> bool:
    stretch = _Stretch(message, tokens)
    return "party" not in stretch.fields and not stretch.has("link.another") and is_remark(message, tokens)


def _joints(message: Message) -> list[int]:
    """Where clauses begin, and where "and" joins two halves of one."""
    if len(message.all(*_VERBS, *_FIELDS)) < 2:
        return []
    joints = {clause.start for clause in message.clauses[1:]}
    for link in message.find("link.next_request", range(len(message.tokens))):
        inside = message.owner[link.start]
        if link.start and not (inside and inside.start < link.start):
            joints.add(link.start)
    return sorted(joints)


def _begins_anew(message: Message, tokens: range) -> bool:
    stretch = _Stretch(message, tokens)
    return bool(stretch.verb or stretch.days)


def _ends_in_a_correction(stretch: _Stretch) -> bool:
    """As "Friday at 7... no wait," does."""
    words = [index for index in stretch.tokens if stretch.message.tokens[index].shape != "mark"]
    return bool(words and stretch.message.before(words[-1] + 1, "link.correction"))


def _is_another_request(first: _Stretch, clause: _Stretch, second: _Stretch) -> bool:
    message = first.message
    if "late" in (first.verb, clause.verb) and first.verb != clause.verb:
        other = clause if first.verb == "late" else first
        return bool(other.verb or "party" in other.fields)
    says_another = second.has("link.another") and bool(second.fields & {"day", "time"})
    if says_another and first.has("act.yes") and not first.fields and "confirm" in message.context.asked:
        return True
    is_fallback = clause.has("link.fallback") or message.before(clause.tokens.start, "link.ranks")
    corrects = clause.has("link.instead") or _ends_in_a_correction(first)
    if is_fallback or (corrects and first.verb != "cancel"):
        return False
    if not clause.days or not first.days or set(clause.days) <= set(first.days):
        return says_another and clause.has("link.another") and "time" in first.fields & second.fields
    joined = bool(message.after(clause.tokens.start, "link.next_request")) or says_another
    match first.verb, clause.verb:
        case "cancel", "change":  # "I can't make Friday, move it to Saturday" is one request
            moves_there = clause.has("link.to", "link.into") and len(clause.days) == 1 and second.fields == {"day"}
            return not moves_there and not clause.has("link.it")
        case ("cancel", "book") | (_, "cancel"):
            return True
        case "cancel", None:
            return joined
        case "change", "change" | "book":
            return not clause.has("link.it")
        case "change", None:
            return joined and len(second.fields) > 1 and len(first.fields) + len(first.days) > 2
        case _, "change":
            return first.verb == "book" and joined and not clause.has("link.it")
    both = first.fields & second.fields
    return "time" in both or (joined and "party" in both) or (says_another and len(first.fields) > 1)
