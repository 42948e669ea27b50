"""Cuts what a host says of a booking into its name, phone, tables, day, time, party and notes."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import pairwise
from typing import NamedTuple

from core.book.codes import as_code
from core.book.notes import Kind, Note, allergies_in
from core.book.venue import Venue
from core.dialogue.host.wishes import asked_for, counted_menu, with_wishes_apart
from core.dialogue.host.words import LATIN_END, LATIN_START, NotUnderstood, Words, any_of, cue, fold
from core.dialogue.host_commands import Particulars
from core.reading.builtin import read
from core.reading.context import Context
from core.reading.message import Message
from core.reading.reading import Details

CODE = rf"{LATIN_START}[a-z]{{3}}-?\d{{3}}{LATIN_END}"
PHONE = (
    r"(?<![\d:/.-])(?!\d\d?[-.]\d\d?[-.]\d{4}(?!\d))"
    r"(?:(?:\(?0|\+\d)(?:[-. ()]{0,2}\d){9}\d*(?:-\d+)*|0\d+(?:-\d+){2}|(?:\(\d{3}\) ?|\d{3}[-. ])\d{3}[-. ]\d{4}"
    r"|\d{3,4}-\d{4}|\d{7,15})(?![\d:])"
)
_CLAUSE = re.compile(r"(?:[^,;\n。]|(?<=\d),(?=\d{3}(?!\d)))+")
_SLOTS = {
    "value.date": "day", "value.span": "day", "value.time": "time", "value.soon": "time", "value.shift": "time",
    "value.meal": "meal", "value.party": "party", "value.change": "party", "value.member": "member",
    "value.number": "number",
}  # fmt: skip
_SHORT_DAY = 3
"""Sun, Mon and Sat are names too."""


class Value(NamedTuple):
    start: int
    end: int
    slot: str


@dataclass(frozen=True)
class Reader:
    venues: Sequence[Venue]
    context: Context
    now: datetime
    """The context's clock stops at midnight while the evening's service goes on. This one does not."""

    def particulars(self, words: Words, *, has_party: bool = False) -> tuple[Particulars, list[Words]]:
        """What the words give, and the stretches of them that are no value, in order: names and notes."""
        given, words = self._labelled(words)
        words.check_quotes()
        counted = words.masked(counted_menu(self.venues))
        values = list(self._accepted(counted, self._values(counted)))
        if has_party or counted == words or any(value.slot in ("party", "number") for value in values):
            words = counted
        else:  # "Kim, tasting menu for 4" has no other party
            values = list(self._accepted(words, self._values(words)))
        schedule = " ".join(words.typed[v.start : v.end] for v in values if v.slot in _SLOTS.values())
        for value in values:
            if value.slot == "phone":
                found = words[value.start : value.end].search(PHONE)
                assert found, "that is what made it a phone number"
                given = replace(given, phone=words.typed[value.start + found.start() : value.end])
            elif value.slot == "tables":
                given = replace(given, tables=self.tables_in(words[value.start : value.end]))
        stretches = [
            part for n, whole in enumerate(_stretches(words, values)) for part in self._parts(whole, leads=not n)
        ]
        for stretch in stretches[1:] if not given.tables else ():  # 田中様 4名 松
            if stretch.fullmatch(self.table_list(numbers=False)) and not asked_for(self.venues, stretch.text):
                given, stretches = (
                    replace(given, tables=self.tables_in(stretch)),
                    [s for s in stretches if s != stretch],
                )
        return replace(given, details=self._details(schedule)), stretches

    def _parts(self, stretch: Words, *, leads: bool) -> Iterator[Words]:
        """In Japanese a space does for a comma. In English, only an allergy is parted from a menu beside it."""
        counted = re.search(counted_menu(self.venues), stretch.folded) if leads and not stretch.is_quoted else None
        if counted and stretch.typed.isascii() and stretch[: counted.start()]:  # the name comes before it
            yield stretch[: counted.start()].stripped()
            stretch = stretch[counted.start() :]
        if stretch.is_quoted or (stretch.typed.isascii() and self.note(stretch.text).kind != "allergy"):
            yield stretch
            return
        if leads and (titled := stretch.search(rf"^[^\d]+?{cue('title_after')}\s")):
            yield stretch[: titled.end()].stripped()
            stretch = stretch[titled.end() :]
        yield from with_wishes_apart(self.venues, stretch)

    def note(self, text: str) -> Note:
        """A host who writes down only a food means an allergy."""
        notes, message = read(text, self.context).notes, Message(text, self.context)
        everything = range(len(message.tokens))
        foods = {index for food in message.find("link.food", everything) for index in range(food.start, food.end)}
        only_foods = foods and not message.unknown(index for index in everything if index not in foods)
        kind: Kind = "allergy" if only_foods or allergies_in(notes) else notes[0].kind if notes else "other"
        return Note(text, kind)

    def is_wish(self, words: Words) -> bool:
        """A guest who wrote this would have it noted too."""
        if asked_for(self.venues, words.text):
            return True
        return bool(read(words.text, self.context).notes) or self.note(words.text).kind == "allergy"

    def table_list(self, *, numbers: bool = True) -> str:
        """A pattern for one table's name or several. Without `numbers`, the first may not be a bare number."""
        names = self._table_names()
        first = any_of(name for name in names if numbers or not name.isdecimal())
        one = rf"[\"「]?(?<!\d){{}}(?![\d:])[\"」]?(?:{cue('table_after')})?"
        more = rf"\s*(?:[+&]|{cue('and')})\s*(?:{cue('table')}\s*)?{one.format(any_of(names))}"
        return rf"{one.format(first)}(?:{more})*"

    def table_mentions(self, words: Words) -> list[Value]:
        """ "At table 7", "to T2", 7番に. With no word for table, a number is not one, and a word needs its "at"."""
        lead, trail, some = rf"(?:{cue('onto')}\s+(?:the\s+)?)", cue("onto_after"), self.table_list()
        lettered = any_of(name for name in self._table_names() if re.fullmatch(r"\D+\d+", name))
        patterns = (
            rf"{lead}?{cue('table')}\s*#?{some}{trail}?",
            rf"(?=\d+{cue('table_after')}){some}{trail}?",
            rf"{lead}(?!a\s+[a-z]{{4}}){self.table_list(numbers=False)}",
            rf"{self.table_list(numbers=False)}{trail}",
            rf"(?={lettered}){some}",
        )
        found = re.finditer("|".join(patterns), words.folded)
        return [Value(*m.span(), "tables") for m in found if words.plain[m.start()] == m[0][0] or m[0][0] in '"「']

    def tables_in(self, words: Words) -> tuple[str, ...]:
        names = self._table_names()
        found = re.findall(rf"(?<!\d){any_of(names)}(?!\d)", words.folded)
        named = [names[" ".join(name.split())] for name in found]
        if named[1:] and re.fullmatch(cue("table"), found[0]):  # a table may be called テーブル, beside a テーブル2
            named = named[1:] if not words.search(rf"[+&]|{cue('and')}") else named
        return tuple(dict.fromkeys(named))

    def _table_names(self) -> dict[str, str]:
        tables = [table for venue in self.venues for table in venue.tables]
        return {" ".join(fold(name).split()): table.name for table in tables for name in (*table.aliases, table.name)}

    def _labelled(self, words: Words) -> tuple[Particulars, Words]:
        """A label's text runs to the next label. That of `note:` runs to the end."""
        kinds = ("name", "phone", "allergy", "remove", "note")
        labels = list(re.finditer("|".join(rf"(?P<{k}>{cue(f'label.{k}')})\s*:" for k in kinds), words.plain))
        labels = labels[: next((n + 1 for n, label in enumerate(labels) if label["note"]), None)]
        given = Particulars()
        for label, end in zip(labels, (*(label.start() for label in labels[1:]), None), strict=False):
            if not (text := words[label.end() : end].text):
                raise NotUnderstood("empty", words.typed[label.start() : label.end()])
            match label.lastgroup:
                case "name":
                    given = replace(given, name=text)
                case "phone":
                    given = replace(given, phone=text)
                case "remove":
                    given = replace(given, remove=(*given.remove, text))
                case kind:
                    note = Note(text, "allergy") if kind == "allergy" else self.note(text)
                    given = replace(given, notes=(*given.notes, note))
        return given, words[: labels[0].start()] if labels else words

    def _values(self, words: Words) -> list[Value]:
        values, rest = self.table_mentions(words), words
        for value in values:
            rest = rest.without(value.start, value.end, ",")
        stray = rest.search(rf"{cue('onto')}\s+{cue('table')}\s+\S+|{cue('table')}\s*\d+|\d+{cue('table_after')}")
        if stray and not values and not re.search("[,;]", words.plain[: stray.start()]):
            raise NotUnderstood("table", words.typed[stray.start() : stray.end()])
        for phone in re.finditer(rf"(?:{cue('label.phone')}\.?\s*)?{PHONE}", rest.plain):
            values.append(Value(*phone.span(), "phone"))
            rest = rest.without(*phone.span(), ",")
        if step := rest.search(rf"\d\d?\s*{cue('people')}?\s*{cue('making')}[\s,]*{cue('in_all')}?\s*(?=\d)"):
            values.append(Value(*step.span(), "step"))  # of 1名増えて5名, only the total counts
            rest = rest.without(*step.span())
        if titled := rest.search(rf"[^\d\s,]+?{cue('title_after')}"):  # 五十嵐様 is not fifty
            first = Message(rest.plain[titled.start() : titled.end()], self.context).all("value.date", "value.meal")
            rest = rest if first else rest.without(*titled.span(), "q")
        menus = any_of(name for venue in self.venues for menu in venue.menus for name in (menu.name, *menu.aliases))
        for menu in re.finditer(rf"{menus}|[\d,]+円", rest.plain):  # 2時間飲み放題 is no time
            rest = rest if menu[0].isdecimal() else rest.without(*menu.span(), "q")
        areas = any_of(area for venue in self.venues for area in venue.areas)
        message = Message(rest.plain, self.context)
        for phrase in message.all(*_SLOTS):
            start, end = message.tokens[phrase.start].start, message.tokens[phrase.end - 1].end
            counts_a_thing = (
                any(each.start == phrase.end for each in message.all("note.")) and phrase.end == phrase.start + 1
            )
            counts_a_thing = counts_a_thing and not re.match(rf"\s*(?:{cue('onto')}|{areas})", rest.plain[end:])
            if not (phrase.kind == "value.number" and counts_a_thing):  # "2 high chairs"
                values.append(Value(start, end, _SLOTS[phrase.kind]))
        return _without_names(words, sorted(values))

    def _accepted(self, words: Words, values: list[Value]) -> Iterator[Value]:
        """The first value of each kind. Those in a later clause such as "cake at 9pm" are part of a note."""
        taken: list[str] = []
        for clause in _CLAUSE.finditer(words.plain):
            inside = [value for value in values if clause.start() <= value.start < clause.end()]
            edges = (clause.start(), *(edge for value in inside for edge in value[:2]), clause.end())
            is_worded = [not _is_filler(words[start:end]) for start, end in zip(edges[::2], edges[1::2], strict=True)]
            if taken and inside and any(is_worded) and (is_worded[0] or inside[0].slot in ("number", "meal")):
                continue
            for value, words_before, words_after in zip(inside, is_worded, is_worded[1:], strict=False):
                has_party = bool({"party", "member", "number"} & set(taken))
                if value.slot == "number":
                    fits = not has_party or not (words_after or "time" in taken or taken.count("number") > 1)
                elif value.slot == "member":
                    fits = not has_party or (taken[-1] == "member" and not words_before)
                elif value.slot == "meal":
                    fits = not words_after and not (taken and words_before)
                else:
                    fits = value.slot not in taken
                if fits:
                    taken.append(value.slot)
                    yield value

    def _details(self, schedule: str) -> Details:
        if not schedule:
            return Details()
        is_from_now = Message(schedule, self.context).all("value.soon")
        reading = read(schedule, replace(self.context, now=self.now) if is_from_now else self.context)
        if reading.unread or reading.guest_name or not (reading.gives_values or reading.meal):
            raise NotUnderstood("words", schedule)
        return reading.details


def code_in(words: Words) -> tuple[str | None, Words]:
    for found in re.finditer(CODE, words.plain):
        if code := as_code(found[0]):
            return code, words.without(*found.span())
    return None, words


def name_of(words: Words) -> str:
    """Without the "for" before and after it, and without 様. Only words in lower case are taken for those."""
    if (quoted := words.opening_quote()) and _is_filler(quoted[1].take(cue("title_after"))[1]):
        return quoted[0].text
    while (words := words.stripped()) and (extra := _extra_word(words)):
        words = words.without(*extra.span())
    return words.text


def _extra_word(words: Words) -> re.Match[str] | None:
    for pattern in (rf"^{cue('before_name')}\s", rf"\s{cue('filler')}$"):
        if (found := words.search(pattern)) and words.typed[found.start() : found.end()] == found[0]:
            return found
    # After kana, a particle may be the end of the name, as in うえの.
    return words.search(rf"(?<=.){cue('title_after')}{cue('filler')}*$|(?<=[^ぁ-んa-z]){cue('onto_after', 'of')}$")


def _is_filler(words: Words) -> bool:
    # An atomic group, because Python before 3.11.5 gets `*+` after a group wrong.
    return bool(words.fullmatch(rf"(?>(?:{cue('filler')}|[\s,.。!:@-])*)"))


def _without_names(words: Words, values: list[Value]) -> list[Value]:
    """A day at the very start is a name if another day follows, or if it is the Sun of "Sun Li"."""
    if not values or words[: values[0].start] or values[0].slot not in ("day", "meal"):
        return values
    first, *rest = values
    if not words[first.start : first.end].fullmatch("[a-z]+"):
        return values
    runs_on = not _is_filler(words[first.end : rest[0].start if rest else None].take("[,;].*")[1])
    is_short = first.end - first.start <= _SHORT_DAY
    return rest if any(value.slot == "day" for value in rest) or (runs_on and is_short) else values


def _stretches(words: Words, values: list[Value]) -> Iterator[Words]:
    for clause in _CLAUSE.finditer(words.plain):
        inside = (edge for value in values if clause.start() <= value.start < clause.end() for edge in value[:2])
        for start, end in list(pairwise((clause.start(), *inside, clause.end())))[::2]:
            stretch = words[start:end]
            if start > clause.start():  # the で of 4名で
                stretch = stretch.take(rf"^{cue('onto_after', 'of')}")[1]
            if not _is_filler(stretch):
                yield stretch.stripped()
