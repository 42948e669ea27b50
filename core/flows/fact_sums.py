"""What a fact comes to for the table in hand: a deposit for the party, corkage, or the end of free cancelling."""

from core.book.venue import Venue, instant
from core.dialogue.commands import AskVenue
from core.dialogue.frames import Draft
from core.flows.table_in_hand import table_in_hand
from core.flows.turn import Turn
from core.reading.fact_terms import free_until, least_party, price_a_head, price_of_a_bottle
from core.reading.reading import MEALS
from core.reading.topics import bottles_in, holds, phrases_in
from core.replies import cards

_CANCELLING = ("cancel", "キャンセル")
"""In the key of a fact."""


def worked_out(turn: Turn, venue: Venue, topic: str, command: AskVenue) -> str:
    """To follow the fact, which the guest can check it against. Empty if the fact has no figure that is clear."""
    fact, table = venue.facts[topic], table_in_hand(turn, venue, command)[0]
    if (rate := price_of_a_bottle(fact)) and (count := bottles_brought(turn, table)) > 1:
        return turn.say("price.bottles", count=count, fee=turn.say.money(rate * count, venue.currency))
    least, size = least_party(fact), table.party_size
    if least and size and size < least:
        return turn.say("price.too_few", party=cards.party(turn.say, size), least=least)
    if is_for_another_meal(fact, table):
        return turn.say("price.does_not_apply")
    each, say = price_a_head(fact), turn.say
    terms = {"party": cards.party(say, size), "fee": say.money(each * size, venue.currency)} if each and size else {}
    if is_about_cancelling(topic):
        asks_how_much = terms and holds(turn.message.text, "link.a_total")
        return say.sentences(_deadline(turn, venue, fact, table), say("price.fee", **terms) if asks_how_much else "")
    return say("price.for_the_party", **terms) if terms and size != 1 else ""


def is_for_another_meal(fact: str, table: Draft) -> bool:
    """An evening's cover charge is not due at lunch."""
    meals = phrases_in(fact, "value.meal")
    is_by_day = table.minute is not None and table.minute not in MEALS["evening"]
    return is_by_day and bool(meals) and all("evening" in meal for meal in meals) and holds(fact, "link.cover")


def bottles_brought(turn: Turn, table: Draft) -> int:
    texts = (turn.message.text, *(note.text for note in reversed(table.notes)))
    return next(filter(None, map(bottles_in, texts)), 0)


def is_about_cancelling(key: str) -> bool:
    return any(word in key.casefold() for word in _CANCELLING)


def _deadline(turn: Turn, venue: Venue, fact: str, table: Draft) -> str:
    if not (table.day and table.minute is not None and (terms := free_until(fact))):
        return ""
    notice, in_days = terms
    if in_days:
        is_past = table.day - notice < turn.book.today(venue.name)
        until = cards.day_text(turn.say, turn.now, table.day - notice)
    else:
        last = (instant(table.day, table.minute, venue.zone) - notice).astimezone(venue.zone)
        is_past = last < turn.now
        until = cards.moment(turn.say, turn.now, last.date(), last.hour * 60 + last.minute)
    return turn.say("price.was_free_until" if is_past else "price.free_until", until=until)
