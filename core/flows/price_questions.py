"""Questions about money: a sum, the service charge, and what fits a budget."""

from decimal import Decimal

from core.book.venue import Venue
from core.dialogue.commands import AskVenue
from core.flows.bills import cover_charge, extras_meant, is_served, menus_meant, menus_named, net, other_charges, totals
from core.flows.draft.wish_prompts import menus_for
from core.flows.service_charge import service_rate, service_rule, service_verdict
from core.flows.table_in_hand import table_in_hand
from core.flows.turn import Turn
from core.reading.topics import budget_in, holds
from core.reading.wish_words import is_drinks_plan


def about_a_sum(turn: Turn, venue: Venue, command: AskVenue) -> str:
    """Empty unless the question names a budget or what to add up. A fact that is counted in is quoted, to check by."""
    fits, terms = within_budget(turn, venue, command), command.terms
    table, on_order = table_in_hand(turn, venue, command)
    has_a_course = not all(map(is_drinks_plan, menus_meant(turn, venue, command, on_order)))
    asked = [each.topic for each in command.questions if each.topic and terms.items == ((each.topic, None),)]
    if asked and asked[0] in venue.facts and not fits:
        return venue.facts[asked[0]]  # the answer on that topic works it out
    names_a_sum = bool(terms.items or terms.payers or terms.paid)
    wants_a_total = has_a_course and (names_a_sum or holds(turn.message.text, "link.a_total")) if fits else names_a_sum
    lines = [*filter(None, [fits]), *(totals(turn, venue, command) if wants_a_total else ())]
    if lines and "service_charge" in dict(terms.items) and not _count_the_service(venue, lines):  # so say why not
        lines += filter(None, [service_verdict(turn.say, venue, table)])
    facts = (venue.facts[name] for name, _ in terms.items if name in venue.facts)
    return "\n".join(dict.fromkeys(line for text in (*lines, *facts) for line in text.splitlines()))


def about_service(turn: Turn, venue: Venue, topic: str, command: AskVenue) -> str:
    """With the menus that fit a budget, or the totals, if the question asks for those too."""
    text, (table, has_ordered) = turn.message.text, table_in_hand(turn, venue, command)
    if topic == "service_charge" and not has_ordered and (fits := within_budget(turn, venue, command)):
        return fits
    if not (rule := service_verdict(turn.say, venue, table)):
        return ""
    sums = totals(turn, venue, command) if holds(text, "link.a_total") or holds(text, "link.money") else []
    return "\n".join(sums if _count_the_service(venue, sums) else (rule, *sums))


def _count_the_service(venue: Venue, sums: list[str]) -> bool:
    return any(f"{venue.service_percent}%" in line for line in sums)


def within_budget(turn: Turn, venue: Venue, command: AskVenue) -> str | None:
    """Each course that the party can afford, with the drinks that they ask for. None if they name no budget."""
    say, (table, ordered) = turn.say, table_in_hand(turn, venue, command)
    priced = [menu for menu in menus_for(venue.menus, table.party_size) if menu.price]
    courses = [menu for menu in priced if not is_drinks_plan(menu) and is_served(menu, table)]
    text, named_limit = turn.message.text, command.terms.budget
    budget = (named_limit, holds(text, "link.per_head")) if named_limit else budget_in(text)
    if not (courses and budget):
        return None
    is_net = holds(turn.message.text, "link.before_service")
    is_unsettled = venue.charges_service(table.party_size, table.minute) is None
    wants_it_in = is_unsettled and "service_charge" in dict(command.terms.items)
    rate = Decimal() if is_net else venue.service_percent / 100 if wants_it_in else service_rate(venue, table)
    named = {*ordered, *menus_named(turn, venue), *(name for name, _ in command.terms.items)}
    any_will_do = holds(turn.message.text, "link.with_drinks")
    plans = sorted((menu for menu in priced if is_drinks_plan(menu)), key=lambda menu: menu.name not in named)
    drinks = [menu for menu in plans if menu.name in named or any_will_do][:1]
    (limit, is_for_each), heads, extras = budget, table.party_size or 1, extras_meant(turn, venue, command, table)
    extras |= {} if is_net else cover_charge(turn, venue, command, table)
    meals = sorted(
        (net((each, *drinks)) * (1 + rate) + sum(extras.values(), Decimal()) / heads, each.name) for each in courses
    )
    if not is_for_each and limit > meals[-1][0] and limit >= meals[0][0] * heads / 2:  # too much to be for one
        limit /= heads

    def line(price: Decimal, course: str) -> str:
        menus = say.all_of((course, *(menu.name for menu in drinks), *extras))
        return say("room.terms", name=menus, terms=say.money(price, venue.currency))

    most, fitting = say.money(limit, venue.currency), [line(*meal) for meal in meals if meal[0] <= limit]
    shown = [course for price, course in meals if price <= limit] or [meals[0][1]]
    turn.meals_quoted += ((course, *(menu.name for menu in drinks)) for course in shown)
    verdict = say("price.fits" if fitting else "price.nothing_fits", limit=most)
    service = say("price.with_service", percent=venue.service_percent) if rate else ""
    if venue.service_percent and (is_net or (is_unsettled and not wants_it_in)):
        service = say.sentences(say("price.before_service"), service_rule(say, venue))
    lines = (verdict, *(fitting or [line(*meals[0])]), service, *other_charges(venue, command, table))
    return "\n".join(filter(None, lines))
