"""Questions about a venue's areas and menus: what there is, where a party sits, for how long, and at what price."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import timedelta

from core.book.booking import Booking
from core.book.events import Request
from core.book.notes import Note
from core.book.rules import largest_seatable
from core.book.venue import Menu, Venue
from core.catalogue import Catalogue, clock_time
from core.dialogue.commands import AskVenue
from core.dialogue.frames import Change, Draft, NewBooking
from core.flows.draft.wish_prompts import menu_lines
from core.flows.draft.wishes import understood
from core.flows.turn import Turn
from core.reading.wish_words import area_names, asks_for_the_menus, counts_in, is_drinks_plan, is_for_some, read
from core.replies import cards
from core.replies.refusals import seasons_text

_SENTENCE = re.compile(r"[^.!?。！？]+[.!?。！？]?")
_MOST_TOTALS = 4


def about_the_room(turn: Turn, venue: Venue, topic: str | None, command: AskVenue) -> str | None:
    """None unless the venue file answers it. Whether a menu is vegan, staff must say."""
    if topic == "duration":
        return _duration(turn, venue, command)
    if topic == "seating":
        return _seating(turn, venue)
    if menu := next((menu for menu in venue.menus if topic in (menu.name, *menu.aliases)), None):
        return _one_menu(turn, venue, menu, command)
    is_an_area = topic in area_names(venue)
    question = next((each for each in _SENTENCE.findall(turn.message.text) if each[-1] in "?？"), turn.message.text)
    say, asked = turn.say, read(venue, Note(topic if topic and is_an_area else question))
    names_a_menu = any(mention.what == "menu" and mention.names for mention in asked.mentions)
    if topic == "price" and not names_a_menu and (totals := _totals(turn, venue, command)):
        return "\n".join(totals)
    if venue.menus and (asks_for_the_menus(asked) or topic == "menu" or (topic == "price" and names_a_menu)):
        return "\n".join((say("room.menus"), *menu_lines(say, venue.menus), *_totals(turn, venue, command)))
    areas = [area for m in asked.mentions if (m.what, m.stance) == ("area", "want") for area in m.names if area]
    if is_an_area and areas and [booking.areas for booking in turn.scene.here] == [tuple(areas)]:
        return say("room.yours", area=areas[0])  # even if the party has shrunk below its least
    return _areas_on_offer(say, venue, areas) if asked.bare else None


def _table_in_hand(turn: Turn, venue: Venue, command: AskVenue) -> tuple[Draft, tuple[str, ...]]:
    """As the message that asks leaves it, and its menus."""
    booking, said = next(iter(turn.scene.here), None), command.details
    start = Change(code=booking.code, **vars(Request.of(booking))) if booking else NewBooking(restaurant=venue.name)
    draft = turn.scene.draft or start
    size = said.party_size or (draft.party_size and max(draft.party_size + (said.party_change or 0), 1))
    if draft.restaurant not in venue.names:
        return NewBooking(), ()
    minute = (said.times[0] if len(said.times) == 1 else None) if said.times or said.time_shift else draft.minute
    table = replace(draft, minute=minute, party_size=size, notes=(*draft.notes, *command.notes))
    return table, understood(turn, table, booking if isinstance(draft, Change) else None).menus


def _with_menu(command: AskVenue, menu: Menu) -> AskVenue:
    return replace(command, notes=(*command.notes, Note(menu.name)))


def _one_menu(turn: Turn, venue: Venue, menu: Menu, command: AskVenue) -> str:
    """The question may be about its price or its length, so both are told."""
    with_it = _with_menu(command, menu)
    length = [] if is_drinks_plan(menu) and not menu.minutes else [_duration(turn, venue, with_it)]
    return "\n".join((*menu_lines(turn.say, [menu]), *_totals(turn, venue, with_it), *length))


def _seating(turn: Turn, venue: Venue) -> str | None:
    """Where the booking in hand sits, or else what there is."""
    say = turn.say
    seated = (_seats(say, venue, each) for each in turn.scene.here if each.restaurant in venue.names)
    if lines := list(dict.fromkeys(filter(None, seated))):
        return "\n".join(lines)
    return _areas_on_offer(say, venue, filter(None, venue.areas))


def _seats(say: Catalogue, venue: Venue, booking: Booking) -> str:
    tables = [table for table in venue.tables if table.name in booking.tables]
    together = say("room.together", count=len(tables)) if tables and not tables[0].shared else ""
    return say.sentences(cards.seating(say, venue, booking), together) if any(venue.areas) or tables[1:] else ""


def _duration(turn: Turn, venue: Venue, command: AskVenue) -> str:
    table, menus = _table_in_hand(turn, venue, command)
    minutes = venue.stay(table.party_size or 2, menus) // timedelta(minutes=1)
    if table.minute is None:
        return turn.say("question.duration", minutes=minutes)
    return turn.say("question.ends", minutes=minutes, end=clock_time(table.minute + minutes))


def _totals(turn: Turn, venue: Venue, command: AskVenue) -> list[str]:
    """For the table in hand. Drinks alone are no bill, so until a course is chosen each has a total too."""
    table, names = _table_in_hand(turn, venue, command)
    ordered = [menu for menu in venue.menus if menu.name in names]
    courses = [menu for menu in venue.menus if not is_drinks_plan(menu) and menu.min_party <= (table.party_size or 0)]
    bills = [ordered]
    if ordered and all(map(is_drinks_plan, ordered)) and len(courses) <= _MOST_TOTALS:
        bills += ([course, *ordered] for course in courses)
    return [total for menus in bills if (total := _total(turn.say, venue, table, menus))]


def _total(say: Catalogue, venue: Venue, table: Draft, menus: Sequence[Menu]) -> str:
    """Empty unless it is known how many have each menu."""
    prices, counts = {menu.name: menu.price for menu in menus if menu.price}, counts_in(table.notes)
    courses = {menu.name for menu in menus if not is_drinks_plan(menu)}
    is_split = len(courses) > 1 or any(is_for_some(n.text) and read(venue, n).mentions for n in table.notes)
    if not (size := table.party_size) or not menus or len(prices) < len(menus) or (is_split and courses - set(counts)):
        return ""
    heads, each = {name: counts.get(name, size) for name in prices}, sum(prices.values())
    if set(heads.values()) != {size}:
        orders = say.all_of(f"{name} ×{count}" for name, count in heads.items())
        amount = sum(prices[name] * count for name, count in heads.items())
        return say("room.split_total", menus=orders, total=f"{amount:,}")
    total = say("room.total", menus=say.all_of(prices), party=cards.party(say, size), total=f"{each * size:,}")
    return say.sentences(total, say("room.each", price=f"{each:,}") if size > 1 else "")


def _areas_on_offer(say: Catalogue, venue: Venue, areas: Iterable[str]) -> str | None:
    lines = [_area_line(say, venue, area) for area in areas if largest_seatable(venue, None, None, (area,))]
    return "\n".join((say("room.areas"), *lines)) if lines else None


def _area_line(say: Catalogue, venue: Venue, area: str) -> str:
    tables = [table for table in venue.tables if table.area == area and table.online]
    least = min(table.min_seats for table in tables)
    terms = (
        say("room.from_party", least=least) if least > 1 else "",
        say("room.up_to", largest=cards.party(say, largest_seatable(venue, None, None, (area,)))),
        seasons_text(say, tables) if all(table.season for table in tables) else "",
    )
    return say("room.terms", name=area, terms=say.listing(filter(None, terms)))
