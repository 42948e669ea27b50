"""Finds a venue's areas and menus in the words of a note."""

import re
import tomllib
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cache, reduce
from importlib.resources import files
from typing import Literal

from core.book.notes import Note
from core.book.venue import Menu, Venue
from core.catalogue import languages
from core.guardrails.personal_data import mask

Stance = Literal["want", "avoid", "drop", "beside", "fallback"]
"""`beside` asks for nothing, as in "a view of the terrace". `fallback` is an area for when the first cannot be had."""

_A_STEM = 2
_COMPOUND = re.compile("[ぁ-ヿ一-龠](?![のはがをにでともや])[ぁ-ヿ一-龠]")
_KINDS = ("outside", "inside", "private", "counter", "tatami", "table", "chairs", "window", "upstairs")
_OPPOSITES = {
    "inside": ("outside",),
    "table": ("counter", "tatami", "private", "outside"),
    "chairs": ("counter", "tatami"),
}
_WORTH_SAYING = ("outside", "private", "counter", "tatami")
"""A guest who asks for one of these is told if the venue has none. Any room has a window."""
_NUMBER = r"(?<![\d.,])(\d{1,3}(?:,\d{3}){1,2}|\d{1,9})(\.\d\d?)?(?!\d)"
_LEAST_BARE_PRICE = 10
_COUNTED = re.compile(r"(.+) ×(\d{1,3})")


@dataclass(frozen=True)
class Mention:
    what: Literal["area", "menu"]
    start: int
    end: int
    names: tuple[str, ...]
    """The venue's own. Areas: any will do. Menus: it means one of them. Empty if the venue has no such thing."""
    stance: Stance = "want"
    priced: bool = False


@dataclass(frozen=True)
class Asked:
    """What one note asks for."""

    note: Note
    text: str
    mentions: tuple[Mention, ...]
    bare: bool
    """It says nothing else."""
    adds: bool
    """Its menus come on top of earlier ones."""

    def words(self, mention: Mention) -> str:
        return self.text[mention.start : mention.end]


def read(venue: Venue, note: Note) -> Asked:
    text = _folded(note.text)
    found: list[Mention] = []
    menus = (each for each in _menus(venue, text) if not _ends_a_dish(venue, text, each))
    for mention in (*menus, *_areas(venue, text)) if note.kind != "allergy" else ():
        is_a_label = any(each.start() <= mention.start < each.end() for each in _words("label").finditer(text))
        if not is_a_label and not any(mention.start < other.end and other.start < mention.end for other in found):
            found.append(mention)
    found.sort(key=lambda mention: mention.start)
    rest = _without(text, found)
    bare = _is_filler(rest)
    about_seats = bare or note.kind in ("seating", "diet") or _words("sitting", "failing_that").search(text)
    about_seats = about_seats or _words("placed").match(text)
    meant = (m for m in _with_stances(text, found) if m.stance != "beside" and (m.what == "menu" or about_seats))
    return Asked(note, text, tuple(meant), bare, bool(_words("also").search(rest) or re.search(r"\d", rest)))


def asks_for_the_menus(asked: Asked) -> bool:
    return asked.bare and any(mention.what == "menu" for mention in asked.mentions)


def is_only_a_second_choice(asked: Asked) -> bool:
    """As なければテーブルでも大丈夫です is."""
    rest = _words("failing_that").sub(" ", _without(asked.text, asked.mentions))
    return {mention.stance for mention in asked.mentions} == {"fallback"} and _is_filler(rest)


def _without(text: str, mentions: Sequence[Mention]) -> str:
    return reduce(lambda rest, each: f"{rest[: each.start]} {rest[each.end :]}", reversed(mentions), text)


def is_only_a_wish(asked: Asked) -> bool:
    """ "Could we have the set menu?" is one, though it is put as a question. "Is there a set menu?" is not."""
    return asked.bare and bool(asked.mentions) and not _words("enquiry").search(asked.text)


def names_a_kind_of_seat(words: str) -> bool:
    return bool(_words(*(f"areas.{kind}" for kind in _KINDS)).search(_folded(words)))


def is_for_some(words: str) -> bool:
    """Whether they order for only a part of the party."""
    return bool(_words("some").search(_folded(words)))


def is_a_second_choice(words: str) -> bool:
    return bool(_words("failing_that").search(_folded(words)))


def is_a_phone_number(note: Note) -> bool:
    """And nothing else."""
    return mask(note.text) == "[phone]" and not note.author


def is_their_number(words: str) -> bool:
    """Whether they bring in the restaurant's own phone number."""
    return bool(_words("their_number").search(_folded(words)))


def is_the_number_to_ring(lead_in: str, number: str) -> bool:
    """Whether these words, in a message that names a restaurant, bring in a number that is not the guest's."""
    return bool(_words("the_number").search(_folded(f"{lead_in[-20:]}{number}")))


def number_of(restaurant: str, number: str) -> Note:
    """A bare number is taken for the guest's, so the restaurant's goes under its name."""
    return Note(f"{restaurant} {number}")


def is_number_of(restaurant: str, note: Note) -> bool:
    return is_their_number(note.text) or mask(note.text) == number_of(restaurant, "[phone]").text


def area_names(venue: Venue) -> dict[str, str]:
    """Each area under its own name. One that is a single table, such as a private room, also goes by that table's."""
    names = {area: area for area in venue.areas if area}
    for area in list(names):
        tables = [table for table in venue.tables if table.area == area]
        spellings = (tables[0].name, *tables[0].aliases) if len(tables) == 1 else ()
        names |= {name: area for name in spellings if len(name.encode()) >= len("den") and not re.search(r"\d", name)}
    return names


def short_name(name: str) -> str:
    """会席, for 季節の会席."""
    return _folded(name).rpartition("の")[2]


def is_named_in(words: str, name: str) -> bool:
    """The コース of 旬のコース names no course in particular."""
    short = short_name(name)
    return (_folded(name) if _words("course").fullmatch(short) else short) in _folded(words)


def counts_in(notes: Iterable[Note]) -> dict[str, int]:
    """How many have each menu, from notes such as "Set menu ×2"."""
    return {found[1]: int(found[2]) for note in notes if (found := _COUNTED.fullmatch(note.text))}


def is_drinks_plan(menu: Menu) -> bool:
    names = [_folded(name) for name in (menu.name, *menu.aliases)]
    of_no_course = [name for name in names if not _words("course").search(name)]
    return names[0] in of_no_course and any(map(_words("drinks", "drinks_name").search, of_no_course))


def are_a_course_and_its_drinks(menus: Iterable[Menu]) -> bool:
    return sorted(map(is_drinks_plan, menus)) == [False, True]


def _areas(venue: Venue, text: str) -> Iterator[Mention]:
    named = sorted(area_names(venue).items(), key=lambda pair: -len(pair[0]))
    if not named:
        return
    for match in _words("anywhere").finditer(text):
        yield Mention("area", *match.span(), venue.areas, "drop")
    for name, area in named:
        yield from (Mention("area", *match.span(), (area,)) for match in _name(name).finditer(text))
    if "" in venue.areas:
        yield from (Mention("area", *match.span(), ("",)) for match in _words("areas.main").finditer(text))
    for kind in _KINDS:
        for match in _words(f"areas.{kind}").finditer(text):
            areas = areas_of_kind(venue, kind)
            if unlike := {area for other in _OPPOSITES.get(kind, ()) for area in areas_of_kind(venue, other)}:
                areas = tuple(area for area in venue.areas if area not in unlike)
            if areas or kind in _WORTH_SAYING:
                yield Mention("area", *match.span(), areas)


def asks_for_a_window(text: str) -> bool:
    text = _folded(text)
    return bool(_words("areas.window").search(text)) and not _words("before.avoid", "after.avoid").search(text)


def areas_of_kind(venue: Venue, kind: str) -> tuple[str, ...]:
    return tuple(area for area in venue.areas if _words(f"areas.{kind}").search(_folded(area)))


def _menus(venue: Venue, text: str) -> Iterator[Mention]:
    """The surest first, since a later mention of the same words is passed over."""
    if not venue.menus:
        return
    for match in _words("no_menus").finditer(text) if not is_for_some(text) else ():
        yield Mention("menu", *match.span(), _names(m for m in venue.menus if not is_drinks_plan(m)), "drop")
    names = [(name, menu) for menu in venue.menus for name in (menu.name, *menu.aliases)]
    for name, menu in sorted(names, key=lambda pair: -len(pair[0])):
        for match in _name(name).finditer(text):
            is_any_menus_name = _words("course", "drinks").fullmatch(match[0])
            alike = [other for other in venue.menus if is_drinks_plan(other) == is_drinks_plan(menu)]
            alike = [other for other in alike if not _name(other.name).search(text)]  # those have mentions of their own
            meant = [other for other in alike if is_any_menus_name and _singled_out(other, text)] or [menu]
            yield _priced(text, match, meant, venue.menus if is_any_menus_name else [menu])
    for key in ("course", "drinks"):
        alike = [menu for menu in venue.menus if is_drinks_plan(menu) == (key == "drinks")]
        picked = {menu: found for menu in alike if (found := _singled_out(menu, text))}
        if len(picked) > 1 and all(map(_is_counted, picked.values())):  # four of one, and two of the other
            yield from (Mention("menu", *found.span(), (menu.name,)) for menu, found in picked.items())
            continue
        alike = list(picked) or alike
        yield from (_priced(text, match, alike, alike) for match in _words(key).finditer(text))
    for match in _words("priced").finditer(text):
        if (mention := _priced(text, match, [], venue.menus)).priced:
            yield mention
    for name, menu in names:  # "the omakase", for "Omakase course"
        short = _words("course", "priced").sub("", _folded(name)).strip()
        is_its_own = len(short.encode()) > len("set") and short not in map(_folded, venue.names)
        if is_its_own and (found := _name(short).search(text)) and _is_filler(text.replace(found[0], " ")):
            yield Mention("menu", *found.span(), (menu.name,))
        counted = _singled_out(menu, text)
        if counted and _is_counted(counted):  # the 特選 of 特選を2人分
            yield Mention("menu", *counted.span(), (menu.name,))
        head = short_name(name)
        if len(head) > 1 and sum(head in _folded(other.name) for other in venue.menus) == 1:
            yield from (Mention("menu", *match.span(), (menu.name,)) for match in _name(head).finditer(text))


def _ends_a_dish(venue: Venue, text: str, name: Mention) -> bool:
    """A menu that is called 御膳 for short is not the 天ぷら御膳 that the venue's facts speak of."""
    longer = text[name.start - _A_STEM : name.end] if name.start >= _A_STEM else ""
    is_a_compound = _COMPOUND.match(longer)
    is_a_menu = any(longer in _folded(each) for menu in venue.menus for each in (menu.name, *menu.aliases))
    return bool(is_a_compound) and not is_a_menu and any(longer in _folded(fact) for fact in venue.facts.values())


def _is_counted(name: re.Match[str]) -> bool:
    before, after = name.string[: name.start()], name.string[name.end() :]
    return bool(
        re.search(r"(?<!\d)\d(?: x? ?|[人名つ][がは]?)\Z", before) or re.match(r"の?[ をがは×x]{0,3}\d\d?(?!\d)", after)
    )


def _singled_out(menu: Menu, text: str) -> re.Match[str] | None:
    """By the rest of its name, as in "the premium one, for the drinks plan"."""
    own = _words("course", "drinks", "priced").sub("", _folded(menu.name)).strip(" の")
    return _name(own).search(text) if len(own.encode()) > len("set") else None


def _priced(text: str, match: re.Match[str], unpriced: Iterable[Menu], among: Iterable[Menu]) -> Mention:
    """A price beside the words picks from `among`. In "12 set menus" the number is a count."""
    money = _words("currency").pattern
    before = re.search(rf"([$£€¥])? ?{_NUMBER} ?({money}|€)? ?の? ?\Z", text[: match.start()])
    after = re.match(rf" ?(?:at|for|は|\()? ?([$£€¥])? ?{_NUMBER} ?({money}|€)?", text[match.end() :])
    for price, start, end in ((before, before and before.start(), match.end()), (after, match.start(), None)):
        if not price:
            continue
        amount = Decimal(price[2].replace(",", "") + (price[3] or ""))
        if price[1] or price[4] or (price is before and amount >= _LEAST_BARE_PRICE and not match[0].endswith("s")):
            alike = [m for m in among if m.price == amount] or [m for m in unpriced if m.price is None]
            return Mention("menu", start or 0, end or match.end() + price.end(), _names(alike), priced=True)
    return Mention("menu", *match.span(), _names(unpriced))


def _with_stances(text: str, mentions: list[Mention]) -> list[Mention]:
    """An English cue reaches on over the mentions after it, and a Japanese one back over those joined to it."""
    edges = [0, *(edge for mention in mentions for edge in (mention.start, mention.end)), len(text)]
    gaps = [text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]
    stances: list[Stance] = []
    for gap in gaps[:-1]:
        *ended, lead_in = _words("before.until").split(gap)
        carries_on = stances and not ended and not _words("before.in_its_place").search(lead_in)
        stances.append(_cue("before", lead_in) or (stances[-1] if carries_on else "want"))
    later: Stance | None = None
    for n in reversed(range(len(mentions))):
        tail = gaps[n + 1].strip()
        own = _words("failing_that").split(re.split("[,;.、。]", tail)[0])[0]  # 座敷が無理なら is no wish to avoid it
        later = later if _words("after.joiner").fullmatch(tail) else _cue("after", own)
        stances[n] = later or stances[n]
    for n, mention in enumerate(mentions):
        *first, rest = _words("failing_that").split(gaps[n])
        is_ranked_after = (n or len(mentions) == 1) and _words("after.failing_that").match(gaps[n + 1].lstrip())
        if mention.what == "area" and (first or is_ranked_after):
            stances[n] = _cue("before", rest) or _cue("after", gaps[n + 1]) or "fallback"
    return [m if m.stance == "drop" else replace(m, stance=s) for m, s in zip(mentions, stances, strict=True)]


def _cue(side: str, words: str) -> Stance | None:
    stances: tuple[Stance, ...] = ("drop", "avoid")
    beside = _words(f"{side}.beside")
    if found := next((stance for stance in stances if _words(f"{side}.{stance}").search(words)), None):
        return found
    return "beside" if (beside.search(words) if side == "before" else beside.match(words)) else None


def _is_filler(text: str) -> bool:
    cues = (f"{side}.{stance}" for side in ("before", "after") for stance in ("drop", "avoid"))
    return not re.search(r"\w", _words(*cues, "label", "sitting", "filler").sub("", text))


def _names(menus: Iterable[Menu]) -> tuple[str, ...]:
    return tuple(menu.name for menu in menus)


def _folded(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().replace("’", "'").split())


def _name(name: str) -> re.Pattern[str]:
    return re.compile(_whole("[ -]?".join(map(re.escape, _folded(name).split())).replace("の", "の?") + "s?"))


def _whole(pattern: str) -> str:
    """Not from or to the middle of a word in Latin letters."""
    return rf"(?:(?<![a-z])|(?![a-z]))(?:{pattern})(?:(?<![a-z])|(?![a-z]))"


@cache
def _words(*keys: str) -> re.Pattern[str]:
    """In any language, since a note may mix them."""
    texts = ((files("core") / "locales" / language / "wishes.toml").read_text("utf-8") for language in languages())
    tables = list(map(tomllib.loads, texts))
    patterns = (reduce(lambda table, step: table[step], key.split("."), table) for key in keys for table in tables)
    return re.compile(_whole("|".join(str(pattern) for pattern in patterns if pattern)))
