"""What a table's menus come to, with the service charge and whatever else the guest wants counted in."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from decimal import Decimal

from core.book.notes import Note
from core.book.venue import Menu, Venue
from core.dialogue.commands import AskVenue
from core.dialogue.frames import Change, Draft
from core.flows.draft.wish_prompts import menus_for
from core.flows.draft.wishes import understood
from core.flows.fact_sums import bottles_brought, is_about_cancelling, is_for_another_meal
from core.flows.service_charge import service_rate, service_rule
from core.flows.table_in_hand import table_in_hand
from core.flows.turn import Turn
from core.reading.fact_terms import price_a_head, price_of_a_bottle, single_price
from core.reading.reading import MEALS
from core.reading.topics import holds, named, phrases_in, speaks_of
from core.reading.wish_words import counts_in, is_drinks_plan, is_for_some, read
from core.replies import cards

_MOST_TOTALS = 4
_NOON, _EVENING = 12 * 60, 19 * 60


def totals(turn: Turn, venue: Venue, command: AskVenue) -> list[str]:
    """For the table in hand. Drinks alone are no bill, so until a course is chosen each has a total too."""
    text, left_off, (table, on_order) = turn.message.text, _left_off(turn, venue), table_in_hand(turn, venue, command)
    ordered, extras = menus_meant(turn, venue, command, on_order), extras_meant(turn, venue, command, table)
    served = (menu for menu in venue.menus if is_served(menu, table) and menu.name not in left_off)
    bills, courses = [ordered], [menu for menu in served if not is_drinks_plan(menu)]
    only_drinks = ordered and all(map(is_drinks_plan, ordered)) and not holds(text, "link.only_that")
    is_open = only_drinks or (not ordered and holds(text, "link.a_total") and not command.terms.items)
    if is_open and len(courses) <= _MOST_TOTALS and not holds(text, "link.per_head"):
        bills += ([course, *ordered] for course in courses)
    bills = [menus for menus in bills if menus_for(menus, table.party_size) == menus]
    if not (table.party_size or (command.terms.items and not command.terms.budget)):
        return []
    is_the_bill = command.terms.budget or command.terms.payers or holds(text, "link.in_all")
    is_for_everything = is_the_bill and not holds(text, "link.only_that")
    charges = extras | (cover_charge(turn, venue, command, table) if is_for_everything else {})
    lines = [total for menus in bills if (total := _total(turn, venue, command, table, menus, charges))]
    if len(lines) == 1 and holds(text, "link.a_difference"):
        lines += filter(None, (_difference(turn, venue, table, ordered),))
    is_for_all = sum(_heads(table, command, ordered).values()) >= (table.party_size or 0)
    if lines and (is_for_all or not ordered) and any(holds(note.text, "link.a_child") for note in table.notes):
        lines.append(turn.say("price.children_in_full"))
    lines += other_charges(venue, command, table) if lines else ()
    if extras and not lines and command.terms.items:
        total = turn.say.money(sum(extras.values(), Decimal()), venue.currency)
        return [turn.say("price.split_total", menus=turn.say.all_of(extras), total=total)]
    return lines


def other_charges(venue: Venue, command: AskVenue, table: Draft) -> list[str]:
    """The facts on those that the guest has not asked about, and would find on the bill."""
    service = (fact for fact in venue.facts.values() if not venue.service_percent and speaks_of(fact, "service_charge"))
    return [*_unasked_covers(venue, command, table), *service]


def _unasked_covers(venue: Venue, command: AskVenue, table: Draft) -> list[str]:
    asked = {*dict(command.terms.items), *(question.topic for question in command.questions)}
    covers = (fact for key, fact in venue.facts.items() if key not in asked and holds(f"{key} {fact}", "link.cover"))
    return [fact for fact in covers if not is_for_another_meal(fact, table)]


def cover_charge(turn: Turn, venue: Venue, command: AskVenue, table: Draft) -> dict[str, Decimal]:
    """Nobody can turn it down, so it belongs to "how much in all?" and to a budget."""
    facts = _unasked_covers(venue, command, table)
    if len(facts) != 1 or not (price := price_a_head(facts[0])):
        return {}
    own_words = (words for words in named(facts[0], "link.cover") if not words.isascii())  # お通し is no 席料
    return {min(own_words, default=turn.say("price.cover")): price * (table.party_size or 1)}


def menus_meant(turn: Turn, venue: Venue, command: AskVenue, on_order: Sequence[str]) -> list[Menu]:
    """Those that the question supposes, or else the table's. Drinks alone come on top of its course."""
    if supposed := venue.menus_named([name for name, _ in command.terms.items]):
        courses = (menu for menu in venue.menus_named(on_order) if not is_drinks_plan(menu))
        on_top = all(map(is_drinks_plan, supposed)) and not holds(turn.message.text, "link.only_that")
        return [*(courses if on_top else ()), *supposed]
    wanted = set(on_order or menus_named(turn, venue)) - (_left_off(turn, venue) - set(counts_in(command.notes)))
    return [menu for menu in venue.menus if menu.name in wanted]


def menus_named(turn: Turn, venue: Venue) -> set[str]:
    mentions = read(venue, Note(turn.message.text)).mentions
    return {each.names[0] for each in mentions if (each.what, each.stance, len(each.names)) == ("menu", "want", 1)}


def _left_off(turn: Turn, venue: Venue) -> set[str]:
    mentions = read(venue, Note(turn.message.text)).mentions
    return {name for each in mentions if each.stance in ("drop", "avoid") for name in each.names}


def extras_meant(turn: Turn, venue: Venue, command: AskVenue, table: Draft) -> dict[str, Decimal]:
    """What the table pays under each fact that is to be in the total. A deposit is a part of the bill already."""
    text, counts = turn.message.text, dict(command.terms.items)
    asked = (each.topic or "" for each in command.questions if holds(text, "link.included"))
    extras = {}
    for topic in (*counts, *asked):
        fact = venue.facts.get(topic, "")
        if is_about_cancelling(topic) or holds(f"{topic} {fact}", "link.deposit") or is_for_another_meal(fact, table):
            continue
        if price := price_a_head(fact):
            extras[topic] = price * (counts.get(topic) or table.party_size or 1)
        elif topic in counts and (price := price_of_a_bottle(fact)):
            extras[topic] = price * (counts[topic] or bottles_brought(turn, table) or 1)
        elif topic in counts and (price := single_price(fact)):
            extras[topic] = price * (counts[topic] or 1)
    rates = {topic: rate for topic, fact in venue.facts.items() if (rate := price_of_a_bottle(fact))}
    brings_wine = speaks_of(text, "corkage") or holds(text, "link.bottles")
    if len(rates) == 1 and brings_wine and rates.keys().isdisjoint(extras) and (count := bottles_brought(turn, table)):
        extras[turn.say("price.corkage", count=count)] = sum(rates.values(), Decimal()) * count
    return extras


def is_served(menu: Menu, table: Draft) -> bool:
    """Nobody wants to hear of a lunch menu for the evening."""
    is_evening = table.meal == "evening" if table.minute is None else table.minute in MEALS["evening"]
    return not (is_evening and is_for_lunch(menu.name))


def is_for_lunch(words: str) -> bool:
    return any("lunch" in meal for meal in phrases_in(words, "value.meal"))


def net(menus: Sequence[Menu]) -> Decimal:
    return sum((menu.price or Decimal() for menu in menus), Decimal())


def _for_one(venue: Venue, table: Draft, menus: Sequence[Menu]) -> Decimal:
    return net(menus) * (1 + service_rate(venue, table))


def _heads(table: Draft, command: AskVenue, menus: Sequence[Menu]) -> dict[str, int]:
    """How many have each course."""
    counts = _counts(table, command)
    return {menu.name: counts.get(menu.name, table.party_size or 1) for menu in menus if not is_drinks_plan(menu)}


def _counts(table: Draft, command: AskVenue) -> dict[str, int]:
    return counts_in(table.notes) | {name: count for name, count in command.terms.items if count}


def _total(
    turn: Turn, venue: Venue, command: AskVenue, table: Draft, menus: Sequence[Menu], extras: Mapping[str, Decimal]
) -> str:
    """Empty unless it is known how many have each menu. With no party, it is the total for one."""
    say, size, counts = turn.say, table.party_size or 1, _counts(table, command)
    is_a_lunch = any(is_for_lunch(menu.name) for menu in menus) or (table.minute is None and table.meal == "lunch")
    if is_a_lunch and table.minute not in MEALS["lunch"]:  # the evening's service charge is not its own
        table = replace(table, minute=_NOON)
    elif table.minute is None and "evening" in (table.meal, command.details.meal):
        table = replace(table, minute=_EVENING)
    prices, courses = {menu.name: menu.price for menu in menus if menu.price}, _heads(table, command, menus).keys()
    for_some = (venue.menus_named(m.names) for n in table.notes if is_for_some(n.text) for m in read(venue, n).mentions)
    is_split = len(courses) > 1 or any(named and named[0].name not in counts for named in for_some)
    if not menus or len(prices) < len(menus) or (is_split and courses - set(counts) - set(dict(command.terms.items))):
        return ""
    heads = {name: counts.get(name, size) for name in prices}
    amount = sum((prices[name] * count for name, count in heads.items()), Decimal())
    gross = amount * (1 + service_rate(venue, table))
    bill = gross + sum(extras.values())
    is_even = set(heads.values()) == {size}
    orders = say.all_of(name if is_even else f"{name} ×{count}" for name, count in heads.items())
    is_unsettled = venue.service_percent and venue.charges_service(table.party_size, table.minute) is None

    def money(figure: Decimal) -> str:
        return say.money(figure, venue.currency)

    at_most = amount * (1 + venue.service_percent / 100) + sum(extras.values())
    added = say("price.with_charges", topics=say.all_of(extras), fee=money(bill - gross), total=money(bill))
    return say.sentences(
        say(
            "price.total" if is_even else "price.split_total",
            menus=orders,
            party=cards.party(say, size),
            total=money(amount),
        ),
        say("price.gross", percent=venue.service_percent, total=money(gross)) if gross > amount else "",
        added if extras else "",
        say("price.each", price=money(bill / size)) if is_even and size > 1 else "",
        _split(turn, venue, command, bill, size if is_even else 0),
        say("price.if_service", rule=service_rule(say, venue), total=money(at_most)) if is_unsettled else "",
        say("price.each", price=money(at_most / size)) if is_unsettled and is_even and size > 1 else "",
    )


def _split(turn: Turn, venue: Venue, command: AskVenue, bill: Decimal, size: int) -> str:
    """Unless it is among `size`, whose share is told already. The guest of honour may not pay, or the menus differ."""
    said = (phrase.get("n") for phrase in phrases_in(turn.message.text, "link.split_among"))
    payers = command.terms.payers or max(said, default=size)
    say, paid = turn.say, min(command.terms.paid or Decimal(), bill)
    if not payers or (payers == size and not paid):
        return ""
    less = say("price.less_paid", paid=say.money(paid, venue.currency), rest=say.money(bill - paid, venue.currency))
    key = "price.split_ways" if holds(turn.message.text, "link.per_group") else "price.split"
    share = say.money((bill - paid) / payers, venue.currency)
    split = say(key, count=payers, party=cards.party(say, payers), price=share)
    return say.sentences(less if paid else "", split)


def _difference(turn: Turn, venue: Venue, table: Draft, menus: Sequence[Menu]) -> str:
    """Against the menus that the table had before, if everybody has the same."""
    before, stored = turn.scene.draft, turn.scene.booking(table.code) if isinstance(table, Change) else None
    old = venue.menus_named(stored.menus if stored else understood(turn, before, None).menus if before else ())
    more = _for_one(venue, table, menus) - _for_one(venue, table, old)
    if not (old and more) or counts_in(table.notes) or not all(menu.price for menu in old):
        return ""
    price, names = turn.say.money(abs(more), venue.currency), turn.say.all_of(menu.name for menu in old)
    return turn.say("price.more" if more > 0 else "price.less", price=price, menus=names)
