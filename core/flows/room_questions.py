"""Questions about a venue's areas and menus: what there is, where a party sits, and for how long."""

import re
from collections.abc import Iterable
from dataclasses import replace
from datetime import timedelta

from core.book.notes import Note
from core.book.rules import largest_seatable
from core.book.venue import Menu, Venue
from core.catalogue import Catalogue
from core.dialogue.commands import AskVenue
from core.dialogue.frames import Change, Draft, NewBooking
from core.flows.bills import is_for_lunch, net, totals
from core.flows.draft.wish_prompts import menu_lines, menus_for
from core.flows.stay_questions import about_the_stay
from core.flows.table_in_hand import seated_in_hand, table_in_hand
from core.flows.turn import Turn
from core.reading.builtin import read as read_message
from core.reading.reading import Question
from core.reading.topics import holds
from core.reading.wish_words import (
    Asked,
    are_a_course_and_its_drinks,
    area_names,
    asks_for_the_menus,
    is_drinks_plan,
    read,
)
from core.replies import cards
from core.replies.refusals import seasons_text

_SENTENCE = re.compile(r"[^.!?。！？]+[.!?。！？]?")


def about_the_room(turn: Turn, venue: Venue, question: Question, command: AskVenue) -> str | None:
    """None unless the venue file answers it. Whether a menu is vegan, staff must say."""
    topic = question.topic
    if topic == "duration":  # with a menu, if the message asks about one
        names = [*(name for name, _ in command.terms.items), *(each.topic or "" for each in command.questions)]
        courses = [menu for menu in venue.menus_named(names) if not (is_for_lunch(menu.name) or is_drinks_plan(menu))]
        supposed = [Note(menu.name) for menu in courses if len(courses) == 1]
        table, on_order = table_in_hand(turn, venue, command)
        if "menu" in names and table.minute is None and (usual := _usual_stay(turn, venue, table)):
            return usual[0]  # the list of menus ends in this very line
        stay = about_the_stay(turn, venue, replace(command, notes=(*command.notes, *supposed)))
        is_ordered = not supposed or supposed[0].text in on_order
        return stay if is_ordered else turn.say("question.with_menu", menu=supposed[0].text, stay=stay)
    if topic == "seating":
        return _no_such_area(turn, venue) or _seating(turn, venue)
    if menu := next((menu for menu in venue.menus if topic in (menu.name, *menu.aliases)), None):
        return _one_menu(turn, venue, menu, command)
    is_an_area = topic in area_names(venue)
    words = next((each for each in _SENTENCE.findall(turn.message.text) if each[-1] in "?？"), turn.message.text)
    say, asked = turn.say, read(venue, Note(topic if topic and is_an_area else words))
    named = {name for mention in asked.mentions if mention.what == "menu" for name in mention.names}
    table, menus = table_in_hand(turn, venue, command)
    ordered = set(menus)
    if topic == "price" and not named and holds(words, "link.the_room") and not holds(words, "link.in_all"):
        return None  # what a room costs, only a fact can say
    lunches = [menu for menu in venue.menus if is_for_lunch(menu.name)]
    if topic == "price" and not named and len(lunches) == 1 and is_for_lunch(words):
        return _one_menu(turn, venue, lunches[0], command)
    is_a_meal = are_a_course_and_its_drinks(venue.menus_named(named))
    if topic == "price" and len(named) == 1 and not named & ordered:
        return _one_menu(turn, venue, venue.menus_named(named)[0], command)
    if topic == "price" and (not named or named & ordered or is_a_meal) and (lines := totals(turn, venue, command)):
        return "\n".join(lines)
    size = table.party_size or 0
    has_its_menu = any(menu.min_party <= size for menu in venue.menus_named(ordered))  # else they need another
    asks_for_prices = topic == "price" and (named or not (question.words or has_its_menu))
    if venue.menus and (asks_for_the_menus(asked) or topic == "menu" or asks_for_prices):
        on_offer = menus_for(venue.menus, table.party_size) if len(named) != 1 else []
        courses = [menu for menu in on_offer if menu.price and not is_drinks_plan(menu)]
        if courses and holds(words, "link.cheapest"):
            cheapest = min(courses, key=lambda menu: net([menu]))
            turn.meals_quoted.append((cheapest.name,))
            return say("room.cheapest", menu=menu_lines(say, venue, [cheapest])[0])
        lines = [say("room.menus"), *menu_lines(say, venue, on_offer or venue.menus), *_usual_stay(turn, venue, table)]
        return "\n".join((*lines, *totals(turn, venue, command)))
    return _about_areas(turn, venue, asked, command, is_its_topic=is_an_area) if is_an_area or asked.bare else None


def _no_such_area(turn: Turn, venue: Venue) -> str | None:
    """For "is there a bar?". A fact may still know of one that cannot be booked."""
    asked = read(venue, Note(turn.message.text, "seating"))
    lacking = [asked.words(each).strip() for each in asked.mentions if each.what == "area" and not each.names]
    if not (lacking and (on_offer := _areas_on_offer(turn.say, venue, venue.areas))):
        return None
    facts = [fact for fact in venue.facts.values() if lacking[0].casefold() in fact.casefold()]
    may_have_it = any(lacking[0].casefold() in table.name.casefold() for table in venue.tables)
    return "\n".join((*facts, *([] if may_have_it else [turn.say("room.not_bookable", words=lacking[0])]), on_offer))


def _usual_stay(turn: Turn, venue: Venue, table: Draft) -> list[str]:
    """Where only some courses have a length of their own, the others' would seem to be unknown."""
    has_its_own = {bool(menu.minutes) for menu in venue.menus if not is_drinks_plan(menu)}
    minutes = venue.stay(table.party_size or 2, ()) // timedelta(minutes=1)
    return [turn.say("room.usual_stay", minutes=minutes)] if has_its_own == {True, False} else []


def _about_areas(turn: Turn, venue: Venue, asked: Asked, command: AskVenue, *, is_its_topic: bool) -> str | None:
    """What the venue has, unless the party is there already, and where they sit."""
    say, booking = turn.say, seated_in_hand(turn, venue)
    areas = [area for m in asked.mentions if (m.what, m.stance) == ("area", "want") for area in m.names if area]
    size, is_supposed = _party_asked_about(turn, venue, command)
    sized = [_holds_them(say, venue, area, size) for area in areas if size]
    if is_its_topic and areas and booking and booking.areas == tuple(areas):
        if is_supposed:
            return sized[0][1]
        is_whole = all(table.name in booking.tables for table in venue.tables if table.area in areas)
        # It is theirs even if the party has shrunk below its least.
        is_new, fits = isinstance(turn.frame, NewBooking), all(fits for fits, _ in sized)
        stands = (
            say("room.yours", area=_with_its_size(say, venue, areas[0]))
            if fits
            else say("room.still_yours", area=areas[0])
        )
        theirs = sized[0][1] if is_new else stands
        return say.sentences(theirs, say("room.to_yourselves", area=areas[0]) if is_whole else "")
    if not asked.bare or (not is_its_topic and areas[1:] and len(set(areas)) == 1):
        return None  # the second asks what that room is like: 座敷は掘りごたつですか
    is_only_areas = {mention.what for mention in asked.mentions} == {"area"}
    seats = cards.seating(say, venue, booking) if booking and is_only_areas else ""
    held = venue.tables_named(booking.tables) if booking and not isinstance(turn.frame, NewBooking) else []
    on_offer = None if any(table.area in areas for table in held) else _areas_on_offer(say, venue, areas)
    verdicts = [text for fits, text in sized if is_supposed or not fits]
    return "\n".join(filter(None, (*(verdicts or [on_offer or ""]), seats))) or None


def _party_asked_about(turn: Turn, venue: Venue, command: AskVenue) -> tuple[int, bool]:
    """And whether the question only supposes it, as "would one more fit?" does."""
    size = table_in_hand(turn, venue, command)[0].party_size or 0
    said = read_message(turn.message.text, turn.scene.context())
    if size and size != (turn.scene.table and turn.scene.table.party_size):  # this message has set it
        return size, False
    supposed = said.party_size or (size and size + (said.party_change or 0))
    return supposed or size, supposed not in (0, size)


def _holds_them(say: Catalogue, venue: Venue, area: str, size: int) -> tuple[bool, str]:
    fits, party = largest_seatable(venue, size, None, (area,)) >= size, cards.party(say, size)
    return fits, say("room.fits" if fits else "room.no_fit", area=_with_its_size(say, venue, area), party=party)


def _with_its_size(say: Catalogue, venue: Venue, area: str) -> str:
    return _area_line(say, venue, area) if largest_seatable(venue, None, None, (area,)) else area


def where_they_sit(turn: Turn, venue: Venue) -> str:
    """Empty with no table in hand, or where the venue has only one room."""
    booking = seated_in_hand(turn, venue)
    if not booking:
        return ""
    stored = turn.scene.booking(booking.code) if isinstance(turn.frame, Change) else None
    areas = [set(venue.areas_of(each.tables)) for each in (stored or booking, booking)]
    was = turn.say.any_of(area or turn.say("room.regular") for area in sorted(areas[0]))
    moves = turn.say("room.moves", area=was) if was and areas[0] != areas[1] else ""
    return turn.say.sentences(moves, cards.seating(turn.say, venue, booking))


def with_their_seats(turn: Turn, venue: Venue, fact: str) -> str:
    names_an_area = any(area and area.casefold() in fact.casefold() for area in venue.areas)
    return "\n".join(filter(None, (fact, where_they_sit(turn, venue) if names_an_area else "")))


def _one_menu(turn: Turn, venue: Venue, menu: Menu, command: AskVenue) -> str | None:
    """The question may be about its price, or about a length of its own, so both are told.

    How long the drinks flow is for staff to say, unless the venue file does.
    """
    asked = venue.menus_named([question.topic or "" for question in command.questions])
    others = [each for each in asked if is_drinks_plan(each) != is_drinks_plan(menu)]
    table, ordered = table_in_hand(turn, venue, command)
    if is_drinks_plan(menu) and not (others or ordered):  # on top of the last answer's
        said = "".join(each.answer for each in turn.scene.transcript.exchanges[-1:])
        others = [each for each in venue.menus if each.name in said and not is_drinks_plan(each)]
    meal = (menu, *others) if len(others) == 1 else (menu,)  # a course and its drinks make one bill
    if len(ordered) > 1 and menu.name in ordered and holds(turn.message.text, "link.a_total"):
        return "\n".join(totals(turn, venue, command) or menu_lines(turn.say, venue, [menu]))
    with_it = replace(command, notes=(*command.notes, *(Note(each.name) for each in meal)))
    if (
        holds(turn.message.text, "link.how_long")
        and not holds(turn.message.text, "link.a_total")
        and is_drinks_plan(menu)
    ):
        return menu_lines(turn.say, venue, [menu])[0] if menu.minutes else None
    stay = about_the_stay(turn, venue, with_it)
    length = (
        [stay if menu.name in ordered else turn.say("question.with_menu", menu=menu.name, stay=stay)]
        if menu.minutes and set(asked) <= set(meal) and not is_for_lunch(menu.name)
        else []
    )
    (terms,), size = menu_lines(turn.say, venue, [menu]), table.party_size
    if size and size < menu.min_party:
        return turn.say("room.menu_too_few", menu=terms, party=cards.party(turn.say, size))
    turn.meals_quoted.append(tuple(each.name for each in meal))
    is_compared = not menu.minutes and not is_drinks_plan(menu) and any(each.minutes for each in asked)
    if is_compared:
        length = [turn.say("question.with_menu", menu=menu.name, stay=stay)]
    return "\n".join((terms, *totals(turn, venue, with_it), *length))


def _seating(turn: Turn, venue: Venue) -> str | None:
    """Where the booking in hand sits, or else what there is."""
    say = turn.say
    if not (booking := seated_in_hand(turn, venue)):
        return _areas_on_offer(say, venue, venue.areas if any(venue.areas) else ())
    others = [each for each in turn.scene.own if each.overlaps(booking) and each.place == booking.place]
    if others[1:] and any(venue.areas) and not isinstance(turn.frame, Draft):  # a party at two tables
        return "\n".join(f"{cards.party(say, each.party_size)}: {cards.seating(say, venue, each)}" for each in others)
    tables = venue.tables_named(booking.tables)
    says_something = tables[1:] or (tables and any(venue.areas) and not tables[0].shared)
    together = say("room.together", count=len(tables)) if says_something else ""
    seats = where_they_sit(turn, venue)
    is_said = any(seats in card.plain() for card in turn.outcomes)  # by their list of bookings
    return "\n".join(filter(None, ("" if is_said and together else seats, together))) or None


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
    return say("room.terms", name=area or say("room.regular"), terms=say.listing(filter(None, terms)))
