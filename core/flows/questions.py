"""Questions about a venue. Its facts, hours, areas and menus are the only source."""

import re
from collections.abc import Iterable
from dataclasses import replace
from datetime import date, timedelta
from itertools import groupby

from core.book.events import Request
from core.book.notes import Note
from core.book.rules import is_open, largest_seatable, within_reach
from core.book.venue import Venue
from core.catalogue import Catalogue, clock_time
from core.dialogue.commands import AskForStaff, AskVenue
from core.dialogue.frames import Change, Draft, NewBooking
from core.flows.draft.wish_prompts import menu_lines
from core.flows.draft.wishes import understood
from core.flows.telling import tell_staff
from core.flows.turn import Turn
from core.reading.reading import Question
from core.reading.wish_words import area_names, asks_for_the_menus, counts_in, is_drinks_plan, is_for_some, read
from core.replies import cards
from core.replies.refusals import seasons_text
from core.replies.staff import passed_on, reaches_staff

_SENTENCE = re.compile(r"[^.!?。！？]+[.!?。！？]?")
_A_MONDAY = date(2024, 1, 1)


def answer(turn: Turn, command: AskVenue) -> None:
    turn.enter("question")
    turn.answer("\n".join(dict.fromkeys(_answers(turn, command))))


def _answers(turn: Turn, command: AskVenue) -> list[str]:
    say, restaurant = turn.say, command.restaurant
    venues = _meant(turn, restaurant)
    if not venues:
        return [say("question.unlisted", restaurant=restaurant) if restaurant else say("question.no_venue")]
    said, unknown = [], []
    for question in dict.fromkeys(command.questions):
        known = [(venue, text) for venue in venues if (text := _answer(turn, venue, question, command))]
        said += [f"{venue.name}: {text}" if turn.directory.venues[1:] else text for venue, text in known]
        if not known and question.topic == "allergens":
            said.append(say("question.allergens"))
        elif not known:
            unknown.append(question.words)
    if unknown:
        topics = say.all_of(say("question.topic", words=words) for words in unknown if words)
        said.append(say("question.unknown_topic", topics=topics) if topics else say("question.unknown"))
    if (unknown or say("question.allergens") in said) and len(venues) == 1 and venues[0].staff_channel:
        _pass_to_staff(turn, venues[0], "question")
        if reaches_staff(turn.book, venues[0]):
            said[-1] = say.sentences(said[-1], say("question.passed_on"))
        else:
            said[-1] = say.sentences(said[-1], say("unheard.question", restaurant=venues[0].name))
    return said


def fetch_person(turn: Turn, command: AskForStaff) -> None:
    turn.enter("help")
    if command.complains:
        turn.answer(turn.say("person.sorry"))
    turn.answer(_fetch_person(turn, command))


def _fetch_person(turn: Turn, command: AskForStaff) -> str:
    say = turn.say
    venues = _meant(turn, command.restaurant)
    if len(venues) > 1:
        return say("person.which", venues=say.any_of(venue.name for venue in venues))
    if not venues:
        return say("person.nobody")
    _pass_to_staff(turn, venues[0], "person")
    if not reaches_staff(turn.book, venues[0]):
        return say("person.nobody")
    return say("person.passed_on" if command.complains else "person.told", restaurant=venues[0].name)


def _pass_to_staff(turn: Turn, venue: Venue, kind: str) -> None:
    tell_staff(turn, passed_on(venue, turn.actor(), kind, turn.message.text))


def _meant(turn: Turn, restaurant: str | None) -> tuple[Venue, ...]:
    venue = turn.directory.find(restaurant)
    return (venue,) if venue else () if restaurant else turn.directory.venues


def _answer(turn: Turn, venue: Venue, question: Question, command: AskVenue) -> str | None:
    if fact := venue.facts.get(question.topic or ""):
        return fact
    if question.topic == "duration":
        return _duration(turn, venue, command)
    if question.topic == "seating":
        return _seating(turn, venue)
    if question.topic != "hours":
        return _about_the_room(turn, venue, question.topic, command)
    say = turn.say
    if days := [day for day in command.details.dates if within_reach(turn.book, day)]:
        return say.sentences(*(_hours_on(turn, venue, day) for day in days))
    lines = [say("question.hours")]
    for hours, run in groupby(range(7), key=lambda weekday: cards.hours_text(say, venue, weekday)):
        names = [say.weekday(_A_MONDAY + timedelta(days=weekday)) for weekday in run]
        label = say("card.window", first=names[0], last=names[-1]) if names[1:] else names[0]
        lines.append(f"{label}: {hours or say('free.closed')}")
    return "\n".join(lines)


def _about_the_room(turn: Turn, venue: Venue, topic: str | None, command: AskVenue) -> str | None:
    """For a message that only asks whether there is some area or menu. Whether a menu is vegan, staff must say."""
    is_an_offer = topic in (*area_names(venue), *(name for menu in venue.menus for name in (menu.name, *menu.aliases)))
    question = next((each for each in _SENTENCE.findall(turn.message.text) if each[-1] in "?？"), turn.message.text)
    say, asked = turn.say, read(venue, Note(topic if topic and is_an_offer else question))
    names_a_menu = any(mention.what == "menu" and mention.names for mention in asked.mentions)
    if venue.menus and (asks_for_the_menus(asked) or topic == "menu" or (topic == "price" and names_a_menu)):
        total = _total(turn, venue, command, asked.note if is_an_offer else None)
        return "\n".join((say("room.menus"), *menu_lines(say, venue.menus), *total))
    if topic == "price" and (total := _total(turn, venue, command)):
        return total[0]
    areas = [area for m in asked.mentions if (m.what, m.stance) == ("area", "want") for area in m.names if area]
    if is_an_offer and areas and [booking.areas for booking in turn.scene.here] == [tuple(areas)]:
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


def _seating(turn: Turn, venue: Venue) -> str | None:
    """Where the booking in hand sits, or else what there is."""
    say = turn.say
    seated = (cards.seating(say, venue, each) for each in turn.scene.here if each.restaurant in venue.names)
    if lines := list(dict.fromkeys(filter(None, seated))):
        return "\n".join(lines)
    return _areas_on_offer(say, venue, filter(None, venue.areas))


def _duration(turn: Turn, venue: Venue, command: AskVenue) -> str:
    table, menus = _table_in_hand(turn, venue, command)
    minutes = venue.stay(table.party_size or 2, menus) // timedelta(minutes=1)
    if table.minute is None:
        return turn.say("question.duration", minutes=minutes)
    return turn.say("question.ends", minutes=minutes, end=clock_time(table.minute + minutes))


def _total(turn: Turn, venue: Venue, command: AskVenue, asked_about: Note | None = None) -> list[str]:
    """For the table in hand, if it is known how many have each menu."""
    with_it = replace(command, notes=(*command.notes, asked_about)) if asked_about else command
    table, names = _table_in_hand(turn, venue, with_it)
    if not (size := table.party_size):
        return []
    menus = [menu for menu in venue.menus if menu.name in names]
    prices, counts = {menu.name: menu.price for menu in menus if menu.price}, counts_in(table.notes)
    courses = {menu.name for menu in menus if not is_drinks_plan(menu)}
    is_split = len(courses) > 1 or any(is_for_some(n.text) and read(venue, n).mentions for n in table.notes)
    if not menus or len(prices) < len(menus) or (is_split and courses - counts.keys()):
        return []
    say, each = turn.say, sum(prices.values())
    heads = {name: counts.get(name, size) for name in prices}
    if set(heads.values()) != {size}:
        orders = say.all_of(f"{name} ×{count}" for name, count in heads.items())
        amount = sum(prices[name] * count for name, count in heads.items())
        return [say("room.split_total", menus=orders, total=f"{amount:,}")]
    total = say("room.total", menus=say.all_of(names), party=cards.party(say, size), total=f"{each * size:,}")
    return [say.sentences(total, say("room.each", price=f"{each:,}") if size > 1 else "")]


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


def _hours_on(turn: Turn, venue: Venue, day: date) -> str:
    key = "question.hours_on" if is_open(turn.book, venue, day) else "refused.closed_day"
    hours = cards.hours_text(turn.say, venue, day)
    return turn.say(key, restaurant=venue.name, day=cards.day_text(turn.say, turn.now, day), hours=hours)
