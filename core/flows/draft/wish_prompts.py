"""The cards that say why an area or a menu cannot be had, each with a way forward."""

from collections.abc import Iterable
from dataclasses import replace

from core.book.booking import Booking
from core.book.events import Reason, Refusal
from core.book.notes import Note
from core.book.rules import largest_seatable
from core.book.venue import Menu, Venue
from core.book.waitlist import may_wait
from core.catalogue import Catalogue
from core.dialogue.commands import AddNotes, Discard, JoinWaitlist, RemoveNotes
from core.dialogue.conversation import Option
from core.dialogue.frames import Draft
from core.flows.draft.ask import floor_on, so_far, time_offer
from core.flows.draft.large_party import what_else_would_do
from core.flows.draft.needs import areas_that_suit, rules_against, rules_that_bind
from core.flows.draft.wishes import Doubt, all_notes, understood, wishes_of
from core.flows.turn import Prompt, Turn
from core.messages import Card
from core.reading.reading import Field
from core.reading.wish_words import areas_of_kind
from core.replies import cards
from core.replies.refusals import refusal_text

MOST_MENU_BUTTONS = 10

WISH_REASONS: dict[Reason, tuple[Field, ...]] = {
    "area_season": ("date",),
    "area_too_small": ("party_size",),
    "area_too_large": ("party_size",),
    "area_staff_only": (),
    "area_full": ("time",),
    "menu_too_few": ("party_size",),
    "menu_too_long": ("time",),
}
"""With the field that could change, for the wish to be met."""


def ask_about_refused_wish(turn: Turn, draft: Draft, refusal: Refusal, current: Booking | None) -> Prompt:
    """The draft keeps its values, since giving up the wish may be all that it takes."""
    say, actor, asking = turn.say, turn.actor(draft.as_staff), WISH_REASONS[refusal.reason]
    by_a_need, ways_out = _refused_by_a_need(turn, draft, refusal, current)
    sentences = by_a_need or [say("refused.sorry", reason=refusal_text(say, turn.book, actor, refusal))]
    times = _other_times(turn, draft, current) if asking == ("time",) else []
    if times:
        sentences.append(say("ask.free_instead", options=say.any_of(option.label for option in times)))
    if current:
        sentences.append(say("change.stands"))
    options = [*times]
    if by_a_need:
        sentences.append(say("needs.change_something"))
        options += ways_out
    elif refusal.reason.startswith("area_"):
        offer, split = what_else_would_do(turn, draft, refusal) if refusal.reason == "area_too_large" else ("", [])
        sentences += [offer] * bool(split)
        options += split
        sentences.append(say("room.or_elsewhere"))
        options.append(Option(say("room.anywhere"), (AddNotes((Note(say("room.anywhere"), "seating"),)),)))
    else:
        sentences.append(say("room.or_without"))
        notes = tuple(Note(say("room.without", menu=name)) for name in refusal.about)
        options.append(Option(cards.shortened(say("room.without", menu=say.any_of(refusal.about))), (AddNotes(notes),)))
    if asking == ("time",) and may_wait(actor, current):
        options.append(Option(say("button.waitlist"), (JoinWaitlist(),)))
    card = Card(say.sentences(*sentences), facts=so_far(turn, draft, current))
    return Prompt(draft, card, asking, (*options, Option(say("button.discard"), (Discard(),))))


def _refused_by_a_need(
    turn: Turn, draft: Draft, refusal: Refusal, current: Booking | None
) -> tuple[list[str], list[Option]]:
    """Why, unless their own wish stands in the way; and two tables, or a room with steps, that would do."""
    say, venue, notes = turn.say, turn.directory.find(draft.restaurant), all_notes(draft, current)
    if not venue or draft.as_staff or not (rules := rules_that_bind(say, venue, refusal.about, notes)):
        return [], []
    size, most = draft.party_size or 1, largest_seatable(venue, None, None, refusal.about)
    if "" in refusal.about:  # the usual words would say that they had rather not sit elsewhere
        key = "needs.full" if refusal.reason == "area_full" else "needs.at_most" if most < size else "needs.none"
        why = say(key, most=cards.party(say, most), party=cards.party(say, size))
    else:
        why = say("refused.sorry", reason=refusal_text(say, turn.book, turn.actor(), refusal))
    advice, split = what_else_would_do(turn, draft, refusal) if most < size else ("", [])
    others = (area for area in venue.areas if area and area not in refusal.about)
    roomy = (area for area in others if largest_seatable(venue, size, draft.day, (area,)) >= size)
    options = [
        Option(cards.shortened(say("needs.anyway", area=area)), (AddNotes((Note(area, "seating"),)),))
        for area in roomy
        if areas_that_suit(venue, (area,), notes) == (area,)
    ]
    return [*rules, why, advice], [*split, *options[:MOST_MENU_BUTTONS]]


def ask_which_menu(turn: Turn, draft: Draft, doubt: Doubt, current: Booking | None) -> Prompt:
    say, venue, names = turn.say, turn.directory.find(draft.restaurant), doubt.mention.names
    assert venue, "only a listed venue has menus"
    menus = venue.menus_named(names) or venue.menus
    open_to_them = menus_for(menus, draft.party_size)
    key = "room.none_for_party" if not open_to_them else "room.which_menu" if names else "room.no_such_menu"
    words, party = doubt.asked.words(doubt.mention).strip(), cards.party(say, draft.party_size or 1)
    text = say(key, words=words, restaurant=venue.name, party=party)
    options = [Option(cards.shortened(m.name), (AddNotes((Note(m.name),)),), listed=True) for m in open_to_them]
    none = Option(say("room.no_menu"), (RemoveNotes((doubt.asked.note,)),), listed=not open_to_them)
    card = Card("\n".join((text, *menu_lines(say, venue, open_to_them or menus))), facts=so_far(turn, draft, current))
    return Prompt(draft, card, options=(*options[:MOST_MENU_BUTTONS], none))


def with_wishes(turn: Turn, draft: Draft, booking: Booking, current: Booking | None, card: Card) -> Card:
    """A read-back that also says where the party will not sit, and what is wrong with an area that it asks for."""
    say, venue = turn.say, turn.book.venue_of(booking)
    if venue and "" in booking.areas and any(booking.areas):
        avoided = say.any_of(area for area in venue.areas if area not in booking.areas)
        others = (fact for fact in card.facts if fact[0] != say("card.area"))
        is_noted = any(note.text == say("room.not_this", area=avoided) for note in draft.notes)
        row = () if is_noted else ((say("card.area"), say("room.not_in", area=avoided)),)
        card = replace(card, facts=(*others, *row))
    elif venue and booking.areas[1:] and (planned := say.any_of(venue.areas_of(booking.tables))):
        area, for_now = say("card.area"), say("room.for_now", area=planned)
        rows = ((key, for_now if key == area else text) for key, text in card.facts)
        card = card if current else replace(card, facts=tuple(rows))
    found = understood(turn, draft, current)
    if venue and draft.notes:
        rules = rules_against(say, venue, found.named_areas, booking.notes)
        card = replace(card, text=say.sentences(*rules, card.text))
    if venue and not draft.as_staff and _is_outdoors(venue, booking) and not (current and _is_outdoors(venue, current)):
        seats = cards.seating(say, venue, booking)
        is_said = any(seats in outcome.plain() for outcome in turn.outcomes)
        card = card if is_said else replace(card, text=say.sentences(seats, card.text))
    if found.second_choice and found.areas and set(found.areas).isdisjoint(booking.areas):
        first = say.any_of(area or say("room.regular") for area in found.areas)
        reason = say("room.second_choice", area=first, party=cards.party(say, booking.party_size))
        card = replace(card, text=say.sentences(reason, card.text))
    if venue and (doubt := found.no_such_area):
        areas = say.listing(filter(None, venue.areas))
        remark = say("room.no_such_area", restaurant=venue.name, words=doubt.asked.words(doubt.mention), areas=areas)
        card = replace(card, text=say.sentences(remark, card.text))
    return card


def _is_outdoors(venue: Venue, booking: Booking) -> bool:
    """And they have not asked to be."""
    outside = areas_of_kind(venue, "outside")
    is_chosen = booking.areas and set(booking.areas) <= set(outside)
    return not is_chosen and any(area in outside for area in venue.areas_of(booking.tables))


def menus_for(menus: Iterable[Menu], party_size: int | None) -> list[Menu]:
    return [menu for menu in menus if menu.min_party <= (party_size or menu.min_party)]


def menu_lines(say: Catalogue, venue: Venue, menus: Iterable[Menu]) -> list[str]:
    lines = []
    for menu in menus:
        terms = (
            "" if menu.price is None else say.money(menu.price, venue.currency),
            say("room.minutes", count=menu.minutes) if menu.minutes else "",
            say("room.from_party", least=menu.min_party) if menu.min_party > 1 else "",
        )
        listed = say.listing(filter(None, terms))
        lines.append(say("room.terms", name=menu.name, terms=listed) if listed else menu.name)
    return lines


def _other_times(turn: Turn, draft: Draft, current: Booking | None) -> list[Option]:
    venue = turn.directory.find(draft.restaurant)
    assert venue and draft.day and draft.minute is not None and draft.party_size
    day, minute = venue.sheet_of(draft.day, draft.minute)
    free = floor_on(turn, venue, day, current).nearby(minute, draft.party_size, wishes=wishes_of(turn, draft, current))
    return [time_offer(turn, day, other, name_day=day != draft.day) for other in free]
