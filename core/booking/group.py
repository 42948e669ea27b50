"""Group dinners: people in the thread count themselves in or out, and the table follows."""

from collections.abc import Sequence
from dataclasses import replace

from core.booking import allergies, cards, focus, ledger, waitlist
from core.booking import draft as drafts
from core.booking.booking import Booking, Group, Member
from core.booking.call_sheet import renew_sheet
from core.booking.merge import added
from core.booking.proposal import propose
from core.catalogue import catalogue
from core.messages import Button, Card
from core.reading.reading import Note
from core.turn import Desk, Turn

DIETS = ("vegetarian", "vegan", "halal", "no_alcohol")


def open_to_thread(turn: Turn, booking: Booking) -> None:
    say = turn.say
    turn.flow = "modify"
    if not turn.place.thread:
        turn.answer(say("group.needs_thread"))
    elif not _takes_people(turn, booking):
        turn.answer(say("group.closed"), private=True)
    else:
        if not booking.group or booking.place != turn.place:
            booking = ledger.write(turn, replace(booking, group=booking.group or Group(), place=turn.place), "opened")
        turn.answer(_roll_call(turn, booking, say("group.opened", name=turn.name)))


def count_in(turn: Turn, booking: Booking, diet: tuple[Note, ...] = ()) -> None:
    say = turn.say
    turn.flow = "modify"
    if not booking.group or not _takes_people(turn, booking):
        turn.answer(say("group.closed"), private=True)
    elif diet and is_member(turn.user, booking):
        add_diet(turn, [booking], diet)
    elif turn.user == booking.owner or is_member(turn.user, booking):
        turn.answer(say("group.already_in"), private=True)
    else:
        draft = drafts.find(turn.tx, turn.user, turn.place)  # which an allergy told before joining has opened
        diet = added(focus.earlier_diet(turn, booking), (*allergies.among(draft.notes if draft else ()), *diet))
        members = (*booking.group.members, Member(turn.user, turn.name, diet))
        if resized := resize(turn, booking, members, "joined"):
            focus.tie(turn, turn.user, resized)
            turn.answer(_roll_call(turn, resized, say("group.joined", name=turn.name), booking))
        else:
            turn.answer(say("group.no_room", name=turn.name, party=cards.party(say, booking.party_size)))


def count_out(turn: Turn, booking: Booking) -> None:
    say = turn.say
    turn.flow = "modify"
    if not booking.group or not _takes_people(turn, booking):
        turn.answer(say("group.closed"), private=True)
    elif turn.user == booking.owner:
        turn.answer(say("group.owner_out"), private=True)
    elif not is_member(turn.user, booking):
        turn.answer(say("group.not_in"), private=True)
    else:
        focus.tie(turn, turn.user, booking, next(m.diet for m in booking.group.members if m.user == turn.user))
        turn.answer(_roll_call(turn, without(turn, booking, turn.user), say("group.left", name=turn.name), booking))


def without(desk: Desk, booking: Booking, user: str) -> Booking:
    members = tuple(member for member in (booking.group or Group()).members if member.user != user)
    resized = resize(desk, booking, members, "left")
    assert resized, "a party that shrinks is never refused"
    return resized


def resize(desk: Desk, booking: Booking, members: tuple[Member, ...], what: str) -> Booking | None:
    """None, with the booking left as it was, if the table cannot follow."""
    size = max(booking.party_size + len(members) - len((booking.group or Group()).members), 1)
    proposal = propose(desk, replace(booking, party_size=size, group=Group(members)), booking)
    if proposal is None:
        return None
    resized = ledger.write(desk, proposal.booking, what, moved=proposal.moved)
    renew_sheet(desk, resized)
    waitlist.offer_freed(desk, booking)
    return resized


def offer_diets(turn: Turn, booking: Booking, diet: str) -> None:
    """A tap on "My diet" lists the common ones, and a tap on one of those notes it."""
    say = turn.say
    turn.flow, turn.private = "modify", True
    if not is_member(turn.user, booking) or not booking.live:
        turn.answer(say("group.owner_diet" if turn.user == booking.owner else "group.join_first"))
    elif diet in DIETS:
        add_diet(turn, [booking], (Note(say(f"group.diets.{diet}"), "diet"),))
    else:
        buttons = tuple(Button(f"diet:{booking.code}:{name}", say(f"group.diets.{name}")) for name in DIETS)
        turn.answer(Card(say("group.ask_diet"), buttons=buttons))


def add_diet(turn: Turn, bookings: Sequence[Booking], notes: tuple[Note, ...]) -> None:
    """A diet is the person's own, so it goes to each dinner that they have joined."""
    say = turn.say
    turn.flow = "modify"
    for booking in bookings:
        members = tuple(
            replace(member, diet=added(member.diet, notes)) if member.user == turn.user else member
            for member in (booking.group or Group()).members
        )
        if Group(members) != booking.group:
            resize(turn, booking, members, "diet")
            if booking.call and booking.status == "confirmed":
                theirs = catalogue(booking.language)
                text = theirs("group.diet_to_phone", restaurant=booking.restaurant)
                claim = Button(f"claim:{booking.code}", theirs("button.claim"))
                ledger.tell_owner(turn, booking, Card(text, buttons=(claim,)))
    dinners = say.all_of(cards.line(turn, say, booking) for booking in bookings)
    turn.answer(Card(say("group.diet_noted", dinners=dinners), facts=cards.note_facts(say, notes)), private=True)


def is_member(user: str, booking: Booking) -> bool:
    return booking.group is not None and any(member.user == user for member in booking.group.members)


def _takes_people(desk: Desk, booking: Booking) -> bool:
    return booking.status in ("confirmed", "pending", "requested") and booking.starts_at > desk.now


def _roll_call(turn: Turn, booking: Booking, news: str, was: Booking | None = None) -> Card:
    say = turn.say
    unsettled = booking.status != "confirmed"
    buttons = (
        Button(f"in:{booking.code}", say("button.in"), "primary"),
        Button(f"out:{booking.code}", say("button.out")),
        Button(f"diet:{booking.code}", say("button.diet")),
    )
    text = say.sentences(news, cards.standing(say, booking) if unsettled else "")
    names = say.listing(member.name for member in (booking.group or Group()).members)
    joined = ((say("group.members"), names),) if names else ()
    return Card(text, facts=cards.facts(turn, say, booking, was=was) + joined, buttons=buttons)
