"""A party at the door that gives a name. It may have a booking, and must not be put in the book twice."""

from dataclasses import replace

from core.book import guests
from core.dialogue import host_commands as h
from core.flows.host import drafts, service, usage, walk_ins
from core.flows.host.finding import MOST_LISTED, likeliest, on_days
from core.flows.turn import Turn
from core.reading.reading import Details


def walk_in(turn: Turn, command: h.WalkIn) -> None:
    """With no party given, the name can only be a booking's. With one, it may be a namesake's, so the host is asked."""
    given, size = command.given, command.given.details.party_size
    today = [b for b in on_days(turn, 0, 0) if (venue := turn.book.venue_of(b)) and venue.name == command.venue]
    today = [booking for booking in today if booking.live or booking.status == "no_show"]
    exact = guests.matching(guests.Who(given.name), today)
    found = likeliest(
        turn, h.HostAction("", "seat"), exact or guests.matching(guests.Who(given.name), today, loosely=True)
    )
    if command.has_no_booking or command.queue or not found:
        if size:
            walk_ins.start(turn, command)
        else:
            usage.show(turn, h.ShowUsage("walkin", "not_booked", given.name))
    elif exact and not size and not found[1:]:
        arrive(turn, h.Arrive(found[0].code, given))
    else:
        codes = tuple(booking.code for booking in found[:MOST_LISTED])
        turn.push(h.WhichGuest(codes, h.Arrive("", given), replace(command, has_no_booking=True)))


def arrive(turn: Turn, command: h.Arrive) -> None:
    given = command.given
    service.act(turn, h.HostAction(command.code, "seat", tables=given.tables))
    booking = turn.book.find(turn.actor(as_staff=True), command.code)
    if booking and booking.status == "seated":
        size = given.details.party_size if given.details.party_size != booking.party_size else None
        news = replace(given, name="", tables=(), details=Details(party_size=size))
        if news != h.Particulars():
            drafts.change(turn, h.ChangeForGuest(booking.code, news))
