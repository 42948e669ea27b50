"""Questions about a venue's areas and menus: what there is, where a party sits, for how long, and at what price."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import timedelta

from core.book.booking import Booking
from core.book.events import Request
from core.book.notes import Note, without
from core.book.placement import Placement
from core.book.reservations import quote
from core.book.rules import largest_seatable
from core.book.venue import Menu, Venue
from core.catalogue import Catalogue, clock_time
from core.dialogue.commands import AskVenue
from core.dialogue.frames import Change, Draft, NewBooking
from core.flows.draft.wish_prompts import menu_lines
from core.flows.draft.wishes import order_of, understood
from core.flows.turn import Turn
from core.reading.wish_words import Asked, area_names, asks_for_the_menus, counts_in, is_drinks_plan, is_for_some, read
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
    return _about_areas(turn, venue, asked, is_its_topic=is_an_area) if is_an_area or asked.bare else None


def _about_areas(turn: Turn, venue: Venue, asked: Asked, *, is_its_topic: bool) -> str | None:
    """What the venue has, unless the party is there already, and where they sit."""
    say, booking = turn.say, _seated_in_hand(turn, venue)
    areas = [area for m in asked.mentions if (m.what, m.stance) == ("area", "want") for area in m.names if area]
    if is_its_topic and areas and booking and booking.areas == tuple(areas) and not isinstance(turn.frame, Draft):
        return say("room.yours", area=areas[0])  # even if the party has shrunk below its least
    if not asked.bare:
        return None
    is_only_areas = {mention.what for mention in asked.mentions} == {"area"}
    seats = cards.seating(say, venue, booking) if booking and is_only_areas else ""
    held = venue.tables_named(booking.tables) if booking and not isinstance(turn.frame, NewBooking) else []
    on_offer = None if any(table.area in areas for table in held) else _areas_on_offer(say, venue, areas)
    return "\n".join(filter(None, (on_offer, seats))) or None


def where_they_sit(turn: Turn, venue: Venue) -> str:
    """Empty with no table in hand, or where the venue has only one room."""
    booking = _seated_in_hand(turn, venue)
    return cards.seating(turn.say, venue, booking) if booking else ""


def _booking_in_hand(turn: Turn) -> Booking | None:
    """As this turn has left it."""
    codes = [event.booking.code for event in turn.book.events if event.booking.owner == turn.user][-1:]
    codes = [turn.frame.code] if isinstance(turn.frame, Change) else codes or [b.code for b in turn.scene.here]
    return next((booking for code in codes if (booking := turn.tx.bookings.get(code)) and booking.live), None)


def _seated_in_hand(turn: Turn, venue: Venue) -> Booking | None:
    """A whole draft has the tables that a yes would give it now."""
    booking, draft = _booking_in_hand(turn), turn.frame
    if isinstance(draft, Draft):
        current = booking if isinstance(draft, Change) else None
        actor, order = turn.actor(draft.as_staff), order_of(turn, draft, current)
        outcome = None if draft.missing else quote(turn.book, actor, order, current)
        booking = outcome.booking if isinstance(outcome, Placement) else current
    return booking if booking and booking.restaurant in venue.names else None


def _table_in_hand(turn: Turn, venue: Venue, command: AskVenue) -> tuple[Draft, tuple[str, ...]]:
    """With the values that the message only supposes and all its notes; and its menus."""
    booking, said = _booking_in_hand(turn), command.details
    start = Change(code=booking.code, **vars(Request.of(booking))) if booking else NewBooking(restaurant=venue.name)
    draft = turn.frame if isinstance(turn.frame, Draft) else start
    if draft.restaurant not in venue.names:
        return NewBooking(), ()
    minute = said.times[0] if len(said.times) == 1 else None if said.time_shift else draft.minute
    size = said.party_size or (draft.party_size and max(draft.party_size + (said.party_change or 0), 1))
    current, notes = booking if isinstance(draft, Change) else None, (*draft.notes, *command.notes)
    table = replace(draft, minute=minute, party_size=size, notes=notes)
    stored = without(current.notes, draft.removed) if current else ()
    return replace(table, notes=(*stored, *notes)), understood(turn, table, current).menus


def _one_menu(turn: Turn, venue: Venue, menu: Menu, command: AskVenue) -> str:
    """The question may be about its price, or about a length of its own, so both are told."""
    with_it = replace(command, notes=(*command.notes, Note(menu.name)))
    length = [_duration(turn, venue, with_it)] if menu.minutes else []
    return "\n".join((*menu_lines(turn.say, [menu]), *_totals(turn, venue, with_it), *length))


def _seating(turn: Turn, venue: Venue) -> str | None:
    """Where the booking in hand sits, or else what there is."""
    say = turn.say
    if not (booking := _seated_in_hand(turn, venue)):
        return _areas_on_offer(say, venue, filter(None, venue.areas))
    tables = venue.tables_named(booking.tables)
    says_something = tables[1:] or (tables and any(venue.areas) and not tables[0].shared)
    together = say("room.together", count=len(tables)) if says_something else ""
    return "\n".join(filter(None, (cards.seating(say, venue, booking), together))) or None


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
    courses = [menu for menu in venue.menus if not is_drinks_plan(menu)]
    bills = [ordered]
    if ordered and all(map(is_drinks_plan, ordered)) and len(courses) <= _MOST_TOTALS:
        bills += ([course, *ordered] for course in courses)
    bills = [menus for menus in bills if all(menu.min_party <= (table.party_size or 0) for menu in menus)]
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
