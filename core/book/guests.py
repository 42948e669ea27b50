"""Knowing a guest by name, phone or table: their bookings, their earlier visits, and a booking made twice."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from core.book.book import Book
from core.book.booking import FORGOTTEN, Booking
from core.book.venue import Venue

FEWEST_DIGITS = 4
_SAME_NUMBER = 9
"""Two phone numbers that end in this many equal digits are one, with or without its country's code."""
_SAME_MEAL = timedelta(hours=3)
_TO_HIRAGANA = {katakana: katakana - 0x60 for katakana in range(ord("ァ"), ord("ヶ") + 1)}
_TO_USUAL_FORM = str.maketrans(
    "髙﨑嵜碕邊邉齋齊斎澤濱濵嶋嶌廣國櫻德惠眞瀨龍冨𠮷栁槗條藏會淺關黑瀧榮壽萬與內驒舘曾籔藪ゖゕ",
    "高崎崎崎辺辺斉斉斉沢浜浜島島広国桜徳恵真瀬竜富吉柳橋条蔵会浅関黒滝栄寿万与内騨館曽薮薮けか",
)
"""Nobody hears on the phone which way a name's kanji is written."""
_TITLE = re.compile(
    r"^(?:(?:mr|mrs|ms|mx|miss|dr|prof|professor|rev|sir|dame)\b\.?\s*(?:(?:and|&)\s+)?)+(?=\S)|(?<=.)(?:様|さま|さん|サマ)$",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Who:
    """How a host has named a booking."""

    text: str
    """A name or a phone number, or a part of one."""
    code: str = ""
    table: str = ""
    before_day: str = ""
    """The name, if the text ends in a `day`. That is only tried when nobody is called by the whole text."""
    day: date | None = None


@dataclass(frozen=True)
class Record:
    """What else the book knows of a booking's guest."""

    visits: int = 0
    no_shows: int = 0
    by_name_only: bool = False
    """Some of those may be a namesake's."""
    duplicates: tuple[Booking, ...] = ()


def matching(who: Who, bookings: Sequence[Booking], *, loosely: bool = False) -> list[Booking]:
    """Those with a whole word of the name, or the phone's last digits. `loosely`, any part of either will do."""
    if who.code:
        return [booking for booking in bookings if booking.code == who.code]
    found = _called(who.text, bookings, loosely=loosely)
    return found or [b for b in _called(who.before_day, bookings, loosely=loosely) if b.day == who.day]


def is_called(name: str, other: str) -> bool:
    """Whatever the case, accents, spaces, title and kind of kana."""
    return bool(_key(name)) and _key(name) == _key(other)


def is_part_of(words: str, text: str) -> bool:
    """As loosely as `is_called`."""
    return bool(_key(words)) and _key(words) in _key(text)


def without_title(name: str) -> str:
    return _TITLE.sub("", name.strip())


def at_table(table: str, bookings: Iterable[Booking], now: datetime) -> list[Booking]:
    """Whoever sits there; or else whoever is due there now or next."""
    there = [booking for booking in bookings if booking.live and table in booking.tables]
    return [b for b in there if b.status == "seated"] or [b for b in there if b.ends_at > now][:1]


def records(book: Book, venue: Venue, bookings: Sequence[Booking]) -> dict[str, Record]:
    """By code. A guest is known by their chat account or phone, and failing those by their name."""
    users = {booking.owner for booking in bookings if not booking.by_staff} - {FORGOTTEN}
    ends = {number[-FEWEST_DIGITS:] for booking in bookings if (number := _number(booking))}
    names = {booking.guest_name for booking in bookings} - {""}
    by_mark: dict[str, list[Booking]] = defaultdict(list)
    for other in book.tx.bookings.of_guests(venue.names, users, names, ends) if bookings else ():
        for mark in _marks(other):
            by_mark[mark].append(other)
    return {
        b.code: _record(book, b, {o.code: o for mark in _marks(b) for o in by_mark[mark]}.values()) for b in bookings
    }


def _record(book: Book, booking: Booking, alike: Iterable[Booking]) -> Record:
    theirs = [other for other in alike if other.code != booking.code and not _are_different_people(booking, other)]
    earlier = [other for other in theirs if other.day < booking.day and other.ends_at <= book.now]
    counted = [other for other in earlier if other.status in ("confirmed", "seated", "finished", "no_show")]
    no_shows = sum(other.status == "no_show" for other in counted)
    twins = (o for o in theirs if o.expected and booking.live and abs(o.starts_at - booking.starts_at) < _SAME_MEAL)
    unsure = any(not _is_same_person(booking, other) for other in counted)
    return Record(len(counted) - no_shows, no_shows, unsure, tuple(sorted(twins, key=lambda twin: twin.starts_at)))


def _marks(booking: Booking) -> set[str]:
    user = "" if booking.by_staff or booking.owner == FORGOTTEN else booking.owner
    return {user, _number(booking), _key(booking.guest_name)} - {""}


def _is_same_person(one: Booking, other: Booking) -> bool:
    same_user = one.owner == other.owner and not one.by_staff and not other.by_staff
    return same_user or (bool(_number(one)) and _number(one) == _number(other))


def _are_different_people(one: Booking, other: Booking) -> bool:
    both_known = bool(_number(one) and _number(other)) or not (one.by_staff or other.by_staff)
    return both_known and not _is_same_person(one, other)


def _called(text: str, bookings: Sequence[Booking], *, loosely: bool) -> list[Booking]:
    if not (key := _key(text)):
        return []
    if key.isdecimal():
        digits = key[-_SAME_NUMBER:]
        numbers = ((b, map(_digits, (b.phone, *(note.text for note in b.notes)))) for b in bookings)
        found = (b for b, each in numbers if any(digits in n if loosely else n.endswith(digits) for n in each))
        return list(found) if len(digits) >= FEWEST_DIGITS else []
    if loosely:
        return [booking for booking in bookings if key in _key(booking.guest_name) + "s"]  # the Smiths
    wanted = set(_words(text))
    return [b for b in bookings if key == _key(b.guest_name) or wanted <= set(_words(b.guest_name))]


def _words(name: str) -> list[str]:
    letters = unicodedata.normalize("NFKD", without_title(name).casefold())
    bare = unicodedata.normalize("NFC", re.sub("[\u0300-\u036f'’]", "", letters))
    return re.findall(r"[^\W_]+", bare.translate(_TO_HIRAGANA).translate(_TO_USUAL_FORM))


def _key(name: str) -> str:
    return "".join(_words(name))


def _digits(text: str) -> str:
    return re.sub(r"\D", "", unicodedata.normalize("NFKC", text))


def _number(booking: Booking) -> str:
    return _digits(booking.phone)[-_SAME_NUMBER:]
