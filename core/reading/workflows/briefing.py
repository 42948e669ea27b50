"""What a model is told of the conversation: the part of a prompt that varies, kept within a budget."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta
from itertools import accumulate
from typing import get_args

from core.book.events import Request
from core.book.notes import Kind, Notes, allergies_in
from core.catalogue import clock_time
from core.guardrails.personal_data import mask
from core.reading.context import Context
from core.reading.reading import Field
from core.reading.topics import foods_in, holds

BUDGET = 303
"""Tokens for the briefing and the message together. The oldest turns give way first, and the message is never cut."""
MOST_TURNS = 6
_JOINTS = frozenset(
    ("a", "an", "the", "my", "our", "is", "are", "of", "for", "and", "to", "has", *"はがをにのでともです")
)
"""Words that a model may add to piece a note together."""
_LINKING_WORDS = frozenset(("bringing", "bring", "with", "in", "on", "at", "we", "will", "be", "need", "use", "who"))
"""These too, where the guest's own words come from several turns."""
_WORTH_KEEPING = 4
"""Fewer words than this, left beside words that are explained, only join them to their sentence."""
_WITH_ANSWERS = 2
"""Of older turns, only the guest's side is shown. The draft and the bookings say what became of them."""
_FOR_TURNS = 45
"""Tokens that no fact may take from the turns."""
_FOR_OFFERS = 44
"""Tokens for the rooms, and as many for the menus."""
_FOR_TOPICS = 64
_FOR_DATES = 24
_FOR_AN_ANSWER = (90, 60, 35)
"""The longest of these that fits. "That one, then" may point at the end of what the bot has said."""
MAIN_ROOM = "main room"
"""The tables that are in no area."""
MOST_BOOKINGS = 4
MOST_OPTIONS = 7
MOST_VENUES = 5
_OWN_TOPICS = ("hours", "allergens", "duration", "seating", "changes")
"""These are answered with no fact in the venue file."""
_TOKEN = re.compile(r"[A-Za-z]{1,8}|\d{1,3}|\S")


@dataclass(frozen=True)
class Briefing:
    turns: tuple[tuple[str, str], ...] = ()
    """The guest's words and the bot's answer, the oldest first."""
    question: str = ""
    """What the bot is waiting to hear."""
    options: tuple[str, ...] = ()
    draft: Request | None = None
    series: tuple[date, ...] = ()
    """The draft's first dates, if it has several."""
    suggestion: Request | None = None
    """What a colleague in the thread would like changed."""
    notes: Notes = ()
    """The draft's, or with no draft those of the booking in hand."""
    bookings: Mapping[str, Request] = field(default_factory=dict)
    """The writer's coming ones by code, with the one that is being talked about first."""
    in_hand: str | None = None
    """The code of that one."""
    needs: Mapping[str, Notes] = field(default_factory=dict)
    """Their own allergies, diets and access needs on each, which a copy of it keeps. A model is not shown these."""
    names: Mapping[str, str] = field(default_factory=dict)
    """Of those that are under another name than the writer's. A model is not shown these either."""
    last_visit: Request | None = None
    changes_a_booking: bool = False
    """The draft is no new one."""
    may_affirm: bool = False
    """A yes to the open question loses nothing, so a model may recognise one."""
    may_discard: bool = False
    gives_up: str = ""
    """The code of the booking that a yes to the draft cancels, as the read-back has said."""
    facts: Mapping[str, str] = field(default_factory=dict)
    """What the venue says on each topic that the message touches, which may not be what the guest asks."""
    other_facts: Mapping[str, str] = field(default_factory=dict)
    """Shown only as far as the turns leave room."""

    @property
    def current(self) -> Request:
        """What "an hour later" and "two more" start from."""
        return self.draft or self.bookings.get(self.in_hand or "") or Request()

    @property
    def has_a_new_draft(self) -> bool:
        return self.draft is not None and not self.changes_a_booking

    @property
    def last_answer(self) -> str:
        return self.turns[-1][1] if self.turns else ""

    @property
    def is_waiting(self) -> bool:
        return bool(self.draft or self.question)

    @property
    def tables(self) -> list[Request]:
        """All that "the same" could point at."""
        return [each for each in (self.draft, *self.bookings.values(), self.last_visit, self.suggestion) if each]

    def tells_apart(self, days: Sequence[date], words: str, moved: Request | None) -> bool:
        """Which "Friday" or "the 11th" is meant follows from the talk so far. Which "next Friday" is does not,
        unless one of the two is the day that they are moving from."""
        is_bare = not holds(words, "link.next_one")
        return bool(self.turns or self.tables) and (is_bare or (moved or self.draft or Request()).day in days)

    def has(self, field: Field) -> bool:
        """Whether the draft does."""
        draft = self.draft or Request()
        given = {
            "restaurant": draft.restaurant,
            "date": draft.day,
            "time": draft.minute,
            "party_size": draft.party_size,
        }
        return given.get(field) is not None

    def is_in_their_words(self, text: str, quotation: str, message: str) -> bool:
        """Whether a note takes every word from what the guest has written, and some from outside its quotation."""
        earlier = " ".join((*(guest for guest, _ in self.turns), *(note.text for note in self.notes)))
        earlier += f" {self.last_answer}"  # "that one, please", of a cake in the venue's facts
        if mask(earlier) != earlier and any(text in mask(guest) for guest, _ in self.turns):
            earlier += text  # a phone number is quoted by its mask
        if foods_in(text) & foods_in(quotation) and any(text in note.text for note in allergies_in(self.notes)):
            return True  # what is left of an allergy
        words, quoted = stems(text), stems(quotation)
        if text in get_args(Kind) or words <= quoted:  # the same words may only be put in order
            return words == quoted and text.casefold() not in quotation.casefold() and "?" in quotation
        if words <= stems(message):  # "she" is given her name, and the rest is as it was
            return len(words & quoted) * 2 >= len(quoted)
        added = words - stems(message) - stems(earlier)
        return not added or (text.isascii() and added <= _LINKING_WORDS)

    def first_of(self, labels: Iterable[str]) -> Request | None:
        """The first booking that any of these stands for."""
        return next((self.bookings[code] for code in map(self.code_of, labels) if code), None)

    def code_of(self, label: str) -> str | None:
        """A booking is shown as B1, B2 and so on, which is harder to miscopy than its code."""
        labels = {f"B{number}": code for number, code in enumerate(self.bookings, 1)}
        label = label.strip().upper()
        return label if label in self.bookings else labels.get(label)


def render(briefing: Briefing, context: Context, text: str) -> str:
    today = context.now.date()
    now, short = f"Now: {context.now:%a %d %b %Y %H:%M} {context.now.tzinfo}", _calendar(today, in_full=False)
    facts, message = list(_facts(briefing, context, text)), f"Message: {text}"
    room = BUDGET - _cost("\n".join((now, short, *facts, message)))
    touched = _fitting(briefing.facts, room - _FOR_TURNS * bool(briefing.turns))
    room -= sum(map(_cost, touched))
    turns: list[str] = []
    for age, (guest, bot) in enumerate(reversed(briefing.turns[-MOST_TURNS:])):
        turn = f"Guest: {_clipped(guest, 60)}"
        lengths = _FOR_AN_ANSWER[-1 if age else 0 :] if bot and age < _WITH_ANSWERS else ()
        answered = (f"{turn}\nBot: {_clipped(bot, tokens)}" for tokens in lengths)
        turn = next((each for each in answered if _cost(each) <= room), turn)
        if _cost(turn) > room:
            break
        room -= _cost(turn)
        turns.insert(0, turn)
    others, full = _fitting(briefing.other_facts, room), _calendar(today, in_full=True)
    calendar = full if _cost(full) - _cost(short) <= room - sum(map(_cost, others)) else short
    return "\n".join((now, calendar, *facts, *touched, *others, *turns, message))


def topics_in(context: Context) -> list[str]:
    return list(dict.fromkeys((*_OWN_TOPICS, *(topic for venue in context.listed for topic in venue.topics))))


def offers_in(context: Context) -> list[str]:
    """The areas and menus that a guest may ask for."""
    names = [name for venue in context.listed for name in venue.offers]
    return list({name.casefold(): name for name in names}.values())


def tokens_in(text: str) -> int:
    """A rough count: a token for each short word, number, mark or Japanese character."""
    return len(_TOKEN.findall(text))


def is_slight(words: str) -> bool:
    return tokens_in(words.replace("'", "")) < _WORTH_KEEPING * (1 if words.isascii() else 2)


def stems(text: str) -> set[str]:
    words = set(re.findall(r"[a-z]+|\d+|\w", text.casefold())) - _JOINTS
    return {word.removesuffix("s") for word in words} - {""}


def _cost(lines: str) -> int:
    """A line break is a token too, and so is the space before a number. A long name takes two."""
    return tokens_in(lines) + len(re.findall(r"\n| \d| [A-Z][A-Za-z]{5,}", lines)) + 1


def _facts(briefing: Briefing, context: Context, text: str) -> Iterator[str]:
    if context.listed:
        yield f"Venues: {_listed([venue.name for venue in context.listed[:MOST_VENUES]], 25)}"
    if len(usual := {venue.stay_minutes for venue in context.listed} - {0}) == 1:
        yield f"A meal takes {usual.pop()} min"
    topics = sorted(topics_in(context), key=lambda topic: topic not in (*_OWN_TOPICS, *briefing.facts))
    yield f"Topics: {_listed(topics, _FOR_TOPICS)}"
    figures = {area: f" ≤{seats}" for venue in context.listed for area, seats in venue.area_seats}
    figures |= {menu: f" {price}" for venue in context.listed for menu, price in venue.prices}
    stays = {menu: f" {minutes} min" for venue in context.listed for menu, minutes in venue.menu_minutes}
    figures |= {menu: figures.get(menu, "") + stay for menu, stay in stays.items()}
    unused = {name for venue in context.listed for name in venue.other_names if name.casefold() not in text.casefold()}
    names = [name for name in offers_in(context) if name not in unused]
    for label, kind in (
        ("Rooms (topics for size only)", "areas"),
        ("Menus (each a topic, or menus)", "menus"),
    ):
        if offers := [name for name in names if any(name in getattr(v, kind) for v in context.listed)]:
            main = [MAIN_ROOM] * (kind == "areas" and any(venue.has_a_main_room for venue in context.listed))
            yield f"{label}: {_with_figures([*main, *offers], figures)}"
    for number, (code, booking) in enumerate(list(briefing.bookings.items())[:MOST_BOOKINGS], 1):
        yield f"B{number}{' (being discussed)' * (code == briefing.in_hand)}: {_table(booking, context)}"
    if briefing.last_visit:
        yield f"Last visit: {_table(briefing.last_visit, context)}"
    notes = _clipped("; ".join(note.text for note in briefing.notes), 30)
    if briefing.draft:
        yield f"Draft: {_table(briefing.draft, context) or 'empty'}{f'; notes: {notes}' * bool(notes)}"
    elif notes:
        yield f"Notes on B1: {notes}"
    if briefing.series:
        yield f"Its dates: {_listed([f'{day.day} {day:%b}' for day in briefing.series], _FOR_DATES)}"
    if briefing.suggestion:
        yield f"A colleague suggests: {_table(briefing.suggestion, context)}"
    if question := briefing.question or ", ".join(sorted(context.asked)):
        yield f"Bot asks: {question}"
    if options := briefing.options[:MOST_OPTIONS]:
        yield "Options: " + " ".join(f"{number}) {_clipped(label, 12)}" for number, label in enumerate(options, 1))


def _fitting(facts: Mapping[str, str], room: int) -> list[str]:
    """A fact is shown whole or not at all."""
    lines = []
    for topic, answer in facts.items():
        if (cost := _cost(line := f"Topic {topic} says: {' '.join(mask(answer).split())}")) <= room:
            room -= cost
            lines.append(line)
    return lines


def _calendar(today: date, *, in_full: bool) -> str:
    monday = today + timedelta(7 - today.weekday())
    if not in_full:
        return f"Next week starts Mon {monday.day}."
    weeks = {"This week": (today, 7 - today.weekday()), "Next week": (monday, 7)}
    return " ".join(
        f"{name}: {' '.join(f'{day:%a} {day.day}' for day in (first + timedelta(n) for n in range(length)))}."
        for name, (first, length) in weeks.items()
    )


def _table(table: Request, context: Context) -> str:
    is_the_only_venue = [venue.name for venue in context.listed] == [table.restaurant]
    parts = (
        table.restaurant and not is_the_only_venue and _clipped(table.restaurant, 8),
        table.day and f"{table.day:%a} {table.day.day} {table.day:%b}",
        table.minute is not None and clock_time(table.minute),
        table.party_size and f"for {table.party_size}",
    )
    return " ".join(part for part in parts if part)


def _with_figures(names: Sequence[str], figures: Mapping[str, str]) -> str:
    """A model cannot order what it is not shown, so the last figures give way before any name does."""
    for count in range(len(names[:_FOR_OFFERS]), 0, -1):
        line = ", ".join((*(name + figures.get(name, "") for name in names[:count]), *names[count:]))
        if tokens_in(line) <= _FOR_OFFERS:
            return _clipped(line, _FOR_OFFERS)
    return _listed(names, _FOR_OFFERS)


def _listed(names: Sequence[str], tokens: int) -> str:
    """As many as fit. None but the first is cut, since a model would copy half a name."""
    costs = accumulate(tokens_in(name) + 1 for name in names)
    fitting = [name for name, cost in zip(names, costs, strict=True) if cost <= tokens]
    return _clipped(", ".join(fitting or names[:1]), tokens)


def _clipped(text: str, tokens: int) -> str:
    """On one line. It is masked before it is cut, since half a phone number would not be known for one."""
    text = " ".join(mask(text).split())
    found = list(_TOKEN.finditer(text))
    return text if len(found) <= tokens else f"{text[: found[tokens - 1].end()]}…"
