"""A venue's service charge, and whether it applies to the table in hand."""

from decimal import Decimal

from core.book.venue import Venue
from core.catalogue import Catalogue, clock_time
from core.dialogue.frames import Draft


def service_rule(say: Catalogue, venue: Venue) -> str:
    hours = [clock_time(minute) for minute in venue.service_hours or ()]
    terms = (
        say("price.service_party", least=venue.service_min_party) if venue.service_min_party > 1 else "",
        say("price.service_hours", first=hours[0], last=hours[1]) if hours else "",
    )
    return say("price.service", percent=venue.service_percent, terms="".join(terms))


def service_rate(venue: Venue, table: Draft) -> Decimal:
    return venue.service_percent / 100 if venue.charges_service(table.party_size, table.minute) else Decimal()


def service_verdict(say: Catalogue, venue: Venue, table: Draft) -> str:
    """The rule, and whether it holds for this table. Empty if the venue file sets none."""
    if not venue.service_percent:
        return ""
    applies = venue.charges_service(table.party_size, table.minute)
    verdict = "" if applies is None else say("price.applies" if applies else "price.does_not_apply")
    return say.sentences(service_rule(say, venue), verdict)
