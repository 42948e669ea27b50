"""The area and the menus that a draft's notes ask for. A later note beats an earlier one."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace

from core.book.booking import Booking
from core.book.events import Request
from core.book.notes import Note, Notes, added, without
from core.book.placement import Placement
from core.book.reservations import Order, quote
from core.book.rules import check_fields, halves, largest_seatable
from core.book.venue import Venue
from core.book.wishes import Wishes
from core.dialogue.frames import Draft, NewBooking
from core.flows.draft.merge import D
from core.flows.draft.needs import areas_that_suit, needs_in, rules_against
from core.flows.turn import Turn
from core.reading.wish_words import (
    Asked,
    Mention,
    are_a_course_and_its_drinks,
    areas_of_kind,
    asks_for_a_window,
    is_drinks_plan,
    is_for_some,
    is_only_a_second_choice,
    read,
)


@dataclass(frozen=True)
class Doubt:
    """Words that name no menu or area of the venue, or several menus."""

    asked: Asked
    mention: Mention


@dataclass(frozen=True)
class Understood:
    areas: tuple[str, ...] = ()
    menus: tuple[str, ...] = ()
    menu_doubts: tuple[Doubt, ...] = ()
    no_such_area: Doubt | None = None
    second_choice: tuple[str, ...] = ()
    """Areas that will do if the party cannot be seated in the first."""
    named_areas: tuple[str, ...] = ()
    """Those that they asked for, before their needs were weighed."""


def order_of(turn: Turn, draft: Draft, current: Booking | None) -> Order:
    """The draft's order, with what its notes ask for."""
    order, found = draft.order, understood(turn, draft, current)
    areas = found.areas if order.areas is None else order.areas
    order = replace(order, areas=areas, menus=found.menus if order.menus is None else order.menus)
    if current and found.areas and set(found.named_areas).isdisjoint(found.areas):  # a dog has ruled that room out
        order = replace(
            order, remove_notes=added(order.remove_notes, (n for n in current.notes if n.text in found.named_areas))
        )
    second = replace(order, areas=found.second_choice)

    def is_refused(each: Order) -> bool:
        refusal = check_fields(turn.book, turn.actor(draft.as_staff), draft.request, current, each.wishes(current))
        return refusal is not None and refusal.reason.startswith("area_")

    indoors = replace(order, areas=() if current or areas else _rooms_with_windows(turn, draft))
    if indoors.areas and not is_refused(indoors):
        return indoors
    for area in _rooms_for_both(turn, draft, areas):
        if not is_refused(there := replace(order, areas=(area,))):
            return there
    first = turn.tx.bookings.get(draft.first_table) if isinstance(draft, NewBooking) and draft.first_table else None
    if first and (venue := turn.book.venue_of(first)):  # a party's two tables are in one room, if that can be
        room = venue.areas_of(first.tables)
        beside = replace(order, areas=room)
        if any(venue.areas) and set(room) <= set(areas or venue.areas) and not is_refused(beside):
            offer = None if draft.missing else quote(turn.book, turn.actor(draft.as_staff), beside, None)
            moved = offer.moved if isinstance(offer, Placement) else ()
            if not any(each.code == first.code and venue.areas_of(each.tables) != room for each in moved):
                return beside
    return second if found.second_choice and is_refused(order) and not is_refused(second) else order


def _rooms_with_windows(turn: Turn, draft: Draft) -> tuple[str, ...]:
    """Empty unless they would like a window, and the venue has tables out of doors."""
    venue = turn.directory.find(draft.restaurant)
    if not (venue and any(note.kind == "seating" and asks_for_a_window(note.text) for note in draft.notes)):
        return ()
    outside = areas_of_kind(venue, "outside")
    return tuple(area for area in venue.areas if outside and area not in outside)


def _rooms_for_both(turn: Turn, draft: Draft, areas: tuple[str, ...]) -> list[str]:
    """Where the first of a party's two tables leaves room for the second."""
    venue = turn.directory.find(draft.restaurant)
    if not (venue and any(venue.areas) and isinstance(draft, NewBooking) and draft.second_table and draft.party_size):
        return []
    sizes = (draft.party_size, draft.second_table)
    return [room for room in areas or venue.areas if halves(venue, sum(sizes), draft.day, (room,)) == sizes]


def wishes_of(turn: Turn, draft: Draft, current: Booking | None) -> Wishes:
    return order_of(turn, draft, current).wishes(current)


def understood(turn: Turn, draft: Draft, current: Booking | None) -> Understood:
    venue = turn.directory.find(draft.restaurant)
    if not venue or not (venue.menus or any(venue.areas)):
        return Understood(current.areas, current.menus) if current else Understood()
    found = _outcome(venue, current, _read_all(venue, draft, current), draft.notes, draft.removed)
    notes = () if draft.as_staff else all_notes(draft, current)
    if not needs_in(venue, notes):
        return found
    areas = areas_that_suit(venue, found.areas, notes)
    is_too_large = largest_seatable(venue, draft.party_size, draft.day, areas) < (draft.party_size or 0)
    if is_too_large and current and draft.request == Request.of(current):
        # They cannot be moved, and staff must still hear of the need.
        return replace(found, named_areas=venue.areas_of(current.tables))
    rest = draft.second_table if isinstance(draft, NewBooking) else 0
    if is_too_large and rest and largest_seatable(venue, rest, draft.day, areas) >= rest:
        return found  # whoever has the need sits at the party's other table
    second = found.second_choice and areas_that_suit(venue, found.second_choice, notes)
    return replace(found, areas=areas, second_choice=second, named_areas=found.areas)


def all_notes(draft: Draft, current: Booking | None) -> Notes:
    return added(without(current.notes, draft.removed) if current else (), draft.notes)


def is_said_already(turn: Turn, draft: Draft, note: Note) -> bool:
    """It only names an area or a menu that the draft's notes have asked for, as the "inside" of "yes, inside" may."""
    venue = turn.directory.find(draft.restaurant)
    if not venue or not (asked := read(venue, note)).bare or not any(mention.names for mention in asked.mentions):
        return False
    before = understood(turn, draft, None)
    is_idle = before == understood(turn, replace(draft, notes=(*draft.notes, note)), None)
    return is_idle and before != Understood() and all(mention.stance == "want" for mention in asked.mentions)


def without_rooms_ruled_out(turn: Turn, draft: D) -> D:
    """A room that a child or a dog may not enter comes off a new table's notes, and the guest is told why."""
    if not (isinstance(draft, NewBooking) and draft.notes and (venue := turn.directory.find(draft.restaurant))):
        return draft
    found = understood(turn, draft, None)
    rooms = [note for note in draft.notes if note.text in found.named_areas]
    if not rooms or not set(found.named_areas).isdisjoint(found.areas):
        return draft
    turn.answer(turn.say.sentences(*rules_against(turn.say, venue, found.named_areas, draft.notes)))
    return replace(draft, notes=without(draft.notes, rooms))


def without_spent_second_choice(turn: Turn, draft: NewBooking) -> NewBooking:
    """Once the first choice of room is booked, "or else a table" would only puzzle the staff."""
    venue = turn.directory.find(draft.restaurant)
    spent = [note for note in draft.notes if venue and is_only_a_second_choice(read(venue, note))]
    rest = replace(draft, notes=without(draft.notes, spent))
    return rest if spent and order_of(turn, rest, None).areas == order_of(turn, draft, None).areas else draft


def with_plain_names(turn: Turn, draft: D) -> D:
    """A note that only asks for one area or menu becomes the venue's name for it, so that no card says it twice."""
    if not (venue := turn.directory.find(draft.restaurant)):
        return draft
    regular = turn.say("room.regular")
    return replace(draft, notes=added((), (each for note in draft.notes for each in _by_name(venue, note, regular))))


def _by_name(venue: Venue, note: Note, regular: str) -> list[Note]:
    """`regular` stands for the tables in no area, unless it would let in a terrace that "inside" keeps out."""
    asked = read(venue, note)
    names = [name for mention in asked.mentions for name in mention.names if mention.stance == "want"]
    is_plain = asked.bare and len(names) == len(asked.mentions) and not asked.adds
    is_a_meal = are_a_course_and_its_drinks(venue.menus_named(names))
    is_a_room_and_its_menu = Counter(mention.what for mention in asked.mentions) == {"area": 1, "menu": 1 + is_a_meal}
    is_plain &= len(names) == 1 + is_a_meal + (is_a_room_and_its_menu and all(names))
    if is_plain and names == [""]:
        is_plain = [mention.names for mention in read(venue, Note(regular, "seating")).mentions] == [("",)]
    return [replace(note, text=name or regular) for name in names] if is_plain else [note]


def without_outdated_notes(turn: Turn, draft: D, current: Booking | None) -> D:
    """A note that only named an area or a menu, and has been overruled, would mislead the staff."""
    venue = turn.directory.find(draft.restaurant)
    if not venue or not (venue.menus or any(venue.areas)):
        return draft
    asked = _read_all(venue, draft, current)
    if not any(each.mentions for each in asked if each.note in draft.notes):
        return draft
    outcome = _outcome(venue, current, asked, draft.notes, draft.removed)
    for note in (each.note for each in asked if each.bare and _names_something(each)):
        is_stored = current is not None and note in current.notes
        fewer = replace(draft, notes=without(draft.notes, [note]), removed=added(draft.removed, [note] * is_stored))
        is_said_again = is_stored and draft.notes[-1] == note
        if not is_said_again and _outcome(venue, current, asked, fewer.notes, fewer.removed) == outcome:
            draft = fewer
    return draft


def _names_something(asked: Asked) -> bool:
    return any(mention.names or mention.what == "menu" for mention in asked.mentions)


def _read_all(venue: Venue, draft: Draft, current: Booking | None) -> list[Asked]:
    stored = without(current.notes, draft.notes) if current else ()
    return [read(venue, note) for note in (*stored, *draft.notes)]


def _outcome(venue: Venue, current: Booking | None, asked: list[Asked], new: Notes, removed: Notes) -> Understood:
    """A booking keeps what it has, which may never have been in a note, until a note on the subject comes off."""
    state = Understood(current.areas, current.menus) if current else Understood()
    stored = [each for each in asked if current and each.note in current.notes]
    gone = {mention.what for each in stored if each.note in removed for mention in each.mentions}
    if gone := gone | ({"area"} if needs_in(venue, removed) else set()):
        before = _after(venue, Understood(), stored)
        unwritten = Understood(menus=tuple(name for name in state.menus if name not in before.menus))
        left = _after(venue, unwritten, (each for each in stored if each.note not in removed))
        state = Understood(left.areas if "area" in gone else state.areas, left.menus if "menu" in gone else state.menus)
    return _after(venue, state, (each for each in asked if each.note in new))


def _after(venue: Venue, state: Understood, notes: Iterable[Asked]) -> Understood:
    for asked in notes:
        state = _with_menus(venue, _with_areas(venue, state, asked), asked)
    return state


def _with_areas(venue: Venue, state: Understood, asked: Asked) -> Understood:
    mentions = [mention for mention in asked.mentions if mention.what == "area"]
    if not mentions:
        return state
    wanted = [mention for mention in mentions if mention.stance == "want"]
    second = [mention for mention in mentions if mention.stance == "fallback"]
    if not (state.areas or any(mention.names for mention in wanted)):  # there is no first choice that could fail
        wanted, second = [*wanted, *second], []
    areas = {name for mention in wanted for name in mention.names} or set(state.areas)
    if len(areas) > 1 and len(state.areas) == 1 and areas > set(state.areas):  # "chairs", in the private room
        areas = set(state.areas)
    for mention in mentions:
        if mention.stance == "avoid":
            areas = areas.difference(mention.names) or set(venue.areas).difference(mention.names)
        elif mention.stance == "drop" and (not wanted or areas.difference(mention.names)):
            areas = areas.difference(mention.names)
    unknown = Doubt(asked, wanted[0]) if wanted and not any(mention.names for mention in wanted) else None
    chosen = () if areas == set(venue.areas) else tuple(area for area in venue.areas if area in areas)
    second_choice = tuple(area for area in venue.areas if any(area in mention.names for mention in second))
    return replace(
        state,
        areas=chosen,
        no_such_area=unknown or (None if wanted else state.no_such_area),
        second_choice=second_choice,
    )


def _with_menus(venue: Venue, state: Understood, asked: Asked) -> Understood:
    """A course takes the place of an earlier course, and a drinks plan that of an earlier plan."""
    only_some = is_for_some(asked.text)  # the rest keep the menu that one of them does without
    mentions = [each for each in asked.mentions if each.what == "menu" and (each.stance == "want" or not only_some)]
    if not mentions:
        return state
    is_drinks = {menu.name: is_drinks_plan(menu) for menu in venue.menus}
    menus, doubts, named_here = list(state.menus), list(state.menu_doubts), set[str]()
    for mention in sorted(mentions, key=lambda mention: len(mention.names) != 1):
        kinds = {is_drinks[name] for name in mention.names}
        if mention.stance != "want":
            menus = [name for name in menus if name not in mention.names or name in named_here]
        elif len(mention.names) == 1:
            adds = asked.adds or (not asked.bare and mention.names[0] in menus)  # a remark on one that is ordered
            menus = [name for name in menus if adds or name in named_here or is_drinks.get(name) not in kinds]
            menus += mention.names
            named_here.update(mention.names)
        else:
            if not set(mention.names) & set(menus):  # else "the course" is the one that they have chosen
                doubts.append(Doubt(asked, mention))
            continue
        doubts = [d for d in doubts if d.asked is asked or kinds.isdisjoint(_kinds_of(d.mention, is_drinks))]
    in_order = sorted(set(menus), key=lambda name: ([*is_drinks, name].index(name), name))
    return replace(state, menus=tuple(in_order), menu_doubts=tuple(doubts))


def _kinds_of(mention: Mention, is_drinks: dict[str, bool]) -> set[bool]:
    """Words that match no menu are taken to be about a course, if the venue has any."""
    return {is_drinks[name] for name in mention.names} or {all(is_drinks.values())}
