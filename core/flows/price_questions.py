"""Questions about money: what a table's menus come to, the service charge, and what fits a budget."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from decimal import Decimal

from core.book.notes import Note
from core.book.venue import Menu, Venue
from core.catalogue import Catalogue, clock_time
from core.dialogue.commands import AskVenue
from core.dialogue.frames import Change, Draft
from core.flows.draft.wishes import understood
from core.flows.fact_sums import is_about_cancelling
from core.flows.table_in_hand import table_in_hand
from core.flows.turn import Turn
from core.reading.fact_terms import price_a_head, price_of_a_bottle
from core.reading.reading import MEALS
from core.reading.topics import bottles_in, budget_in, holds, phrases_in, speaks_of
from core.reading.wish_words import counts_in, is_drinks_plan, is_for_some, read
from core.replies import cards

_MOST_TOTALS = 4
_NOON = 12 * 60


def totals(turn: Turn, venue: Venue, command: AskVenue) -> list[str]:
    """For the table in hand. Drinks alone are no bill, so until a course is chosen each has a total too."""
    table, names = table_in_hand(turn, venue, command)
    mentions = read(venue, Note(turn.message.text)).mentions
    left_off = {name for each in mentions if each.stance in ("drop", "avoid") for name in each.names}
    wanted = set(names or _named(turn, venue)) - left_off
    ordered = [menu for menu in venue.menus if menu.name in wanted]
    courses = [menu for menu in venue.menus if not is_drinks_plan(menu) and _is_served(menu, table)]
    bills = [ordered]
    only_drinks = ordered and all(map(is_drinks_plan, ordered))
    is_open = only_drinks or (not ordered and holds(turn.message.text, "link.a_total"))
    if is_open and len(courses) <= _MOST_TOTALS and not holds(turn.message.text, "link.per_head"):
        bills += ([course, *ordered] for course in courses)
    bills = [menus for menus in bills if all(menu.min_party <= (table.party_size or 0) for menu in menus)]
    extras = charges_asked_about(turn, venue, command)
    lines = [total for menus in bills if (total := _total(turn, venue, table, menus, extras))]
    if len(lines) == 1 and holds(turn.message.text, "link.a_difference"):
        lines += filter(None, (_difference(turn, venue, table, ordered),))
    if lines and any(holds(note.text, "link.a_child") for note in table.notes):
        lines.append(turn.say("price.children_in_full"))
    asked = {question.topic for question in command.questions}
    covers = (fact for key, fact in venue.facts.items() if key not in asked and holds(f"{key} {fact}", "link.cover"))
    lines += covers if lines else ()  # the guest would find it on the bill
    if lines and not venue.service_percent:  # a fact may tell of a charge that these figures leave out
        lines += (fact for fact in venue.facts.values() if speaks_of(fact, "service_charge"))
    return lines


def about_service(turn: Turn, venue: Venue, topic: str, command: AskVenue) -> str:
    """With the menus that fit a budget, or the totals, if the question asks for those too."""
    text, has_ordered = turn.message.text, table_in_hand(turn, venue, command)[1]
    if topic == "service_charge" and not has_ordered and (fits := within_budget(turn, venue, command)):
        return fits
    if not (rule := _service_charge(turn, venue, command)):
        return ""
    sums = totals(turn, venue, command) if holds(text, "link.a_total") or holds(text, "link.money") else []
    is_in_the_sums = any(f"{venue.service_percent}%" in line for line in sums)
    return "\n".join(sums if is_in_the_sums else (rule, *sums))


def _service_charge(turn: Turn, venue: Venue, command: AskVenue) -> str:
    """The rule, and whether it holds for the table in hand. Empty if the venue file sets none."""
    if not venue.service_percent:
        return ""
    say, (table, _) = turn.say, table_in_hand(turn, venue, command)
    applies = venue.charges_service(table.party_size, table.minute)
    verdict = "" if applies is None else say("price.applies" if applies else "price.does_not_apply")
    return say.sentences(_rule(say, venue), verdict)


def within_budget(turn: Turn, venue: Venue, command: AskVenue) -> str | None:
    """Each course that the party can afford, with the drinks that they ask for. None if they name no budget."""
    say, (table, ordered) = turn.say, table_in_hand(turn, venue, command)
    priced = [menu for menu in venue.menus if menu.price and menu.min_party <= (table.party_size or menu.min_party)]
    courses = [menu for menu in priced if not is_drinks_plan(menu) and _is_served(menu, table)]
    if not (courses and (budget := budget_in(turn.message.text))):
        return None
    is_net = holds(turn.message.text, "link.before_service")
    rate = Decimal() if is_net else _rate(venue, table)
    named = {*ordered, *_named(turn, venue)}
    any_will_do = holds(turn.message.text, "link.with_drinks")
    plans = sorted((menu for menu in priced if is_drinks_plan(menu)), key=lambda menu: menu.name not in named)
    drinks = [menu for menu in plans if menu.name in named or any_will_do][:1]
    meals = sorted((_net((each, *drinks)) * (1 + rate), each.name) for each in courses)
    (limit, is_for_each), heads = budget, table.party_size or 1
    if not is_for_each and limit > meals[-1][0] and limit >= meals[0][0] * heads / 2:  # too much to be for one
        limit /= heads

    def line(price: Decimal, course: str) -> str:
        menus = say.all_of((course, *(menu.name for menu in drinks)))
        return say("room.terms", name=menus, terms=say.money(price, venue.currency))

    most, fitting = say.money(limit, venue.currency), [line(*meal) for meal in meals if meal[0] <= limit]
    verdict = say("price.fits" if fitting else "price.nothing_fits", limit=most)
    service = say("price.with_service", percent=venue.service_percent) if rate else ""
    if venue.service_percent and (is_net or venue.charges_service(table.party_size, table.minute) is None):
        service = say.sentences(say("price.before_service"), _rule(say, venue))
    return "\n".join(filter(None, (verdict, *(fitting or [line(*meals[0])]), service)))


def _is_served(menu: Menu, table: Draft) -> bool:
    """Nobody wants to hear of a lunch menu for the evening."""
    is_evening = table.meal == "evening" if table.minute is None else table.minute in MEALS["evening"]
    return not (is_evening and is_for_lunch(menu.name))


def is_for_lunch(words: str) -> bool:
    return any("lunch" in meal for meal in phrases_in(words, "value.meal"))


def _named(turn: Turn, venue: Venue) -> set[str]:
    mentions = read(venue, Note(turn.message.text)).mentions
    return {each.names[0] for each in mentions if (each.what, each.stance, len(each.names)) == ("menu", "want", 1)}


def _rule(say: Catalogue, venue: Venue) -> str:
    hours = [clock_time(minute) for minute in venue.service_hours or ()]
    terms = (
        say("price.service_party", least=venue.service_min_party) if venue.service_min_party > 1 else "",
        say("price.service_hours", first=hours[0], last=hours[1]) if hours else "",
    )
    return say("price.service", percent=venue.service_percent, terms="".join(terms))


def _rate(venue: Venue, table: Draft) -> Decimal:
    return venue.service_percent / 100 if venue.charges_service(table.party_size, table.minute) else Decimal()


def _for_one(venue: Venue, table: Draft, menus: Sequence[Menu]) -> Decimal:
    return _net(menus) * (1 + _rate(venue, table))


def _net(menus: Sequence[Menu]) -> Decimal:
    return sum((menu.price or Decimal() for menu in menus), Decimal())


def _split(turn: Turn, venue: Venue, bill: Decimal, size: int) -> str:
    """Among fewer than the party, as when the guest of honour does not pay."""
    payers = max((phrase.get("n") for phrase in phrases_in(turn.message.text, "link.split_among")), default=size)
    if not 0 < payers != size:
        return ""
    return turn.say(
        "price.split", party=cards.party(turn.say, payers), price=turn.say.money(bill / payers, venue.currency)
    )


def _difference(turn: Turn, venue: Venue, table: Draft, menus: Sequence[Menu]) -> str:
    """Against the menus that the table had before, if everybody has the same."""
    before, stored = turn.scene.draft, turn.scene.booking(table.code) if isinstance(table, Change) else None
    old = venue.menus_named(stored.menus if stored else understood(turn, before, None).menus if before else ())
    more = _for_one(venue, table, menus) - _for_one(venue, table, old)
    if not (old and more) or counts_in(table.notes) or not all(menu.price for menu in old):
        return ""
    price, names = turn.say.money(abs(more), venue.currency), turn.say.all_of(menu.name for menu in old)
    return turn.say("price.more" if more > 0 else "price.less", price=price, menus=names)


def _corkage(turn: Turn, venue: Venue, bill: Decimal, table: Draft) -> str:
    """For as many bottles as the message counts or asks about, if a fact gives the price of one."""
    rates = [rate for fact in venue.facts.values() if (rate := price_of_a_bottle(fact))]
    noted = (note.text for note in reversed(table.notes) if speaks_of(turn.message.text, "corkage"))
    if len(rates) != 1 or not (count := next(filter(None, map(bottles_in, (turn.message.text, *noted))), 0)):
        return ""
    fee, total = (turn.say.money(amount, venue.currency) for amount in (rates[0] * count, bill + rates[0] * count))
    return turn.say("price.corkage", count=count, fee=fee, total=total)


def charges_asked_about(turn: Turn, venue: Venue, command: AskVenue) -> dict[str, Decimal]:
    """What each guest pays under the facts that are to be in the total. A deposit is a part of the bill already."""
    topics = (each.topic for each in command.questions if each.topic and holds(turn.message.text, "link.included"))
    facts = {topic: venue.facts.get(topic, "") for topic in topics if not is_about_cancelling(topic)}
    prices = {
        topic: price_a_head(fact) for topic, fact in facts.items() if not holds(f"{topic} {fact}", "link.deposit")
    }
    return {topic: price for topic, price in prices.items() if price}


def _with_charges(turn: Turn, venue: Venue, bill: Decimal, size: int, charges: Mapping[str, Decimal]) -> str:
    fee = sum(charges.values(), Decimal()) * size
    sums = {"fee": turn.say.money(fee, venue.currency), "total": turn.say.money(bill + fee, venue.currency)}
    return turn.say("price.with_charges", topics=turn.say.all_of(charges), **sums) if charges else ""


def _total(turn: Turn, venue: Venue, table: Draft, menus: Sequence[Menu], charges: Mapping[str, Decimal]) -> str:
    """Empty unless it is known how many have each menu."""
    say = turn.say
    is_a_lunch = any(is_for_lunch(menu.name) for menu in menus) or (table.minute is None and table.meal == "lunch")
    if is_a_lunch and table.minute not in MEALS["lunch"]:  # the evening's service charge is not its own
        table = replace(table, minute=_NOON)
    prices, counts = {menu.name: menu.price for menu in menus if menu.price}, counts_in(table.notes)
    courses = {menu.name for menu in menus if not is_drinks_plan(menu)}
    is_split = len(courses) > 1 or any(is_for_some(n.text) and read(venue, n).mentions for n in table.notes)
    if not (size := table.party_size) or not menus or len(prices) < len(menus) or (is_split and courses - set(counts)):
        return ""
    heads = {name: counts.get(name, size) for name in prices}
    amount = sum((prices[name] * count for name, count in heads.items()), Decimal())
    net, gross = say.money(amount, venue.currency), amount * (1 + _rate(venue, table))
    bill = gross + sum(charges.values()) * size
    is_even = set(heads.values()) == {size}
    orders = say.all_of(name if is_even else f"{name} ×{count}" for name, count in heads.items())
    at_most = say.money(amount * (1 + venue.service_percent / 100), venue.currency)
    is_unsettled = venue.service_percent and venue.charges_service(size, table.minute) is None
    return say.sentences(
        say("price.total" if is_even else "price.split_total", menus=orders, party=cards.party(say, size), total=net),
        say("price.gross", percent=venue.service_percent, total=say.money(gross, venue.currency)) * (gross > amount),
        say("price.each", price=say.money(gross / size, venue.currency)) if is_even and size > 1 else "",
        _with_charges(turn, venue, gross, size, charges),
        _split(turn, venue, bill, size),
        _corkage(turn, venue, bill, table),
        say("price.if_service", rule=_rule(say, venue), total=at_most) if is_unsettled else "",
    )
