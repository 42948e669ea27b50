"""A group dinner's card, which is edited in place. It shows names, and no code or notes."""

from collections.abc import Iterable
from datetime import datetime

from core.book.booking import Booking
from core.book.groups import heads
from core.catalogue import Catalogue
from core.dialogue.buttons import button
from core.dialogue.team_commands import AddGuest, JoinGroup, LeaveGroup, PickDiet
from core.messages import Card, Section
from core.replies import cards

_ROOM_FOR_NAMES = 1500


def roll_call(say: Catalogue, now: datetime, booking: Booking) -> Card:
    if not booking.live:
        return Card(cards.standing(say, booking), facts=cards.facts(say, now, booking))
    buttons = (
        button(JoinGroup(booking.code), say("button.in"), "primary"),
        button(LeaveGroup(booking.code), say("button.out")),
        button(AddGuest(booking.code, 1), say("group.button.guest")),
        button(PickDiet(booking.code), say("button.diet")),
    )
    text = say.sentences(
        say("group.opened", name=booking.guest_name),
        cards.standing(say, booking) if booking.status in ("requested", "pending") else "",
        too_few_seats(say, booking),
    )
    facts, sections = cards.facts(say, now, booking), (who_is_coming(say, booking),)
    return Card(text, facts=facts, sections=sections, buttons=buttons if booking.expected else ())


def dinner_subject(booking: Booking) -> str:
    """That of every other message with its In or Out button."""
    return f"dinner:{booking.code}"


def who_is_coming(say: Catalogue, booking: Booking) -> Section:
    own = booking.group.owner_seats if booking.group else 1
    people = [*([(booking.guest_name, own - 1)] if own else ()), *((m.name, m.guests) for m in booking.members)]
    unnamed = booking.party_size - heads(booking)
    lines = names(say, people, _ROOM_FOR_NAMES), say("group.unnamed", count=unnamed) if unnamed > 0 else ""
    return Section(say("group.members"), "\n".join(filter(None, lines)))


def too_few_seats(say: Catalogue, booking: Booking) -> str:
    """Empty unless the party has been made smaller than the people who are counted in."""
    if not booking.members or booking.party_size >= heads(booking):
        return ""
    return say(
        "group.too_few_seats", heads=cards.party(say, heads(booking)), party=cards.party(say, booking.party_size)
    )


def names(say: Catalogue, people: Iterable[tuple[str, int]], room: int) -> str:
    """Each with their guests. Those who do not fit into `room` characters are counted."""
    every = [f"{cards.shortened(name)} +{guests}" if guests else cards.shortened(name) for name, guests in people]
    shown: list[str] = []
    for name in every:
        if (room := room - len(name) - 2) < 0 and shown:
            return say("group.and_more", names=say.listing(shown), count=len(every) - len(shown))
        shown.append(name)
    return say.listing(shown)
