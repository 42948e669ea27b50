"""Group dinners: people in the thread count themselves and their guests in or out.

The thread sees that on the dinner's card, so each of them is answered privately.
"""

from core.book import groups
from core.book.booking import Booking
from core.book.events import Event, Refusal
from core.book.invitations import Invitation
from core.book.notes import Note
from core.catalogue import Catalogue, catalogue
from core.dialogue.buttons import button
from core.dialogue.commands import AddOwnNotes, Command
from core.dialogue.team_commands import (
    AddGuest,
    JoinGroup,
    LeaveGroup,
    ListGroup,
    OfferGroupButtons,
    OpenGroup,
    PickDiet,
    RemoveMember,
)
from core.flows import hand_over, notes, unnamed_seats
from core.flows.live_cards import show_group
from core.flows.nudges import nudge
from core.flows.routes import Handler
from core.flows.stamps import present_at
from core.flows.turn import Turn
from core.messages import Button, Card, Place, Reply, alias
from core.replies import cards
from core.replies.calendar import with_calendar
from core.replies.roll_call import dinner_subject, names, too_few_seats, who_is_coming

DIETS = ("vegetarian", "vegan", "halal", "no_alcohol")


def open_to_thread(turn: Turn, command: OpenGroup) -> None:
    if not (booking := present_at(turn, command.code)):
        return
    turn.enter("modify")
    if not turn.place.thread:
        turn.answer(turn.say("group.needs_thread"))
    elif isinstance(outcome := groups.open_group(turn.book, turn.actor(), booking), Refusal):
        turn.refuse(outcome, booking, private=True)
    else:
        show_group(turn, outcome.booking if outcome else booking)


def count_in(turn: Turn, command: JoinGroup) -> None:
    if not (booking := present_at(turn, command.code)):
        return
    say, invitation = turn.say, _invitation(turn, booking)
    turn.enter("modify")
    guests = invitation.guests if invitation and command.guests is None else command.guests
    if (guests or 0) > groups.MOST_GUESTS:
        turn.answer(say("group.too_many_guests", count=groups.MOST_GUESTS), private=True)
        return
    outcome = groups.join(turn.book, turn.actor(), booking, command.diet, guests)
    if isinstance(outcome, Event):
        if invitation:
            invitation.close(turn.tx)
        _welcome(turn, booking, outcome.booking)
        turn.outcomes += [Card(say("group.diet_kept"))] if command.diet else []
        return
    if outcome.reason == "full":
        more = cards.party(say, (outcome.request.party_size or 0) - booking.party_size)
        turn.answer(say("group.no_room", name=turn.name, more=more, party=cards.party(say, booking.party_size)))
    elif outcome.reason != "already_in":
        turn.refuse(outcome, booking, private=True)
    elif not command.diet:
        brings = groups.seats_of(booking, turn.user) - 1
        text = say.sentences(say("group.already_in"), say("group.your_guests", count=brings) if brings else "")
        turn.answer(Card(text, buttons=_own_buttons(say, booking, brings)), private=True)
    if command.diet and groups.seats_of(booking, turn.user):
        notes.add_own(turn, AddOwnNotes(booking.code, command.diet))
    elif command.diet:
        groups.remember_diet(turn.book, turn.user, booking, command.diet)


def add_guest(turn: Turn, command: AddGuest) -> None:
    if not (booking := present_at(turn, command.code)):
        return
    seats = groups.seats_of(booking, turn.user)
    if seats or command.step > 0:
        count_in(turn, JoinGroup(booking.code, guests=max(max(seats - 1, 0) + command.step, 0)))
    else:
        turn.answer(turn.say("group.not_in"), private=True)


def count_out(turn: Turn, command: LeaveGroup) -> None:
    if not (booking := present_at(turn, command.code)):
        return
    say = turn.say
    turn.enter("modify")
    if invitation := _invitation(turn, booking):
        invitation.close(turn.tx)
        turn.answer(Card(say("group.left"), buttons=(_in_button(say, booking),)), private=True)
    elif not groups.seats_of(booking, turn.user) and turn.user != booking.owner and booking.expected:
        has_left = any(tied.code == booking.code for tied in turn.scene.tied)
        if booking.party_size > groups.heads(booking) and not has_left:
            turn.answer(unnamed_seats.ask_if_counted(turn, booking), private=True)
        else:
            turn.answer(Card(say("group.not_in"), buttons=(_in_button(say, booking),)), private=True)
    elif event := turn.accepted(groups.leave(turn.book, turn.actor(), booking), booking):
        guests, party = groups.seats_of(booking, turn.user) - 1, cards.party(say, event.booking.party_size)
        is_unchanged = event.booking.party_size == booking.party_size
        text = say.sentences(
            say("group.left_with_guests", count=guests) if guests else say("group.left"),
            say("group.was_taken_off" if is_unchanged else "group.party_is", party=party),
        )
        turn.answer(Card(text, buttons=(_in_button(say, booking),)), private=True)


def remove_member(turn: Turn, command: RemoveMember) -> None:
    """They are told, so that they can put a mistake right."""
    if not (booking := present_at(turn, command.code)) or not (member := booking.member(command.user)):
        return
    say, theirs = turn.say, catalogue(booking.language)
    turn.enter("modify")
    if event := turn.accepted(groups.leave(turn.book, turn.actor(), booking, member.user), booking):
        who = names(say, [(member.name, member.guests)], room=0)
        party = cards.party(say, event.booking.party_size)
        turn.answer(say.sentences(say("group.removed", name=who), say("group.party_is", party=party)))
        text = theirs("group.you_were_removed", name=turn.name, booking=cards.line(theirs, turn.now, event.booking))
        card, about = Card(text, buttons=(_in_button(theirs, booking),)), (alias(turn.user),)
        turn.post(Reply(Place.direct(member.user), card, member.user, about=about, subject=dinner_subject(booking)))


def offer_buttons(turn: Turn, command: OfferGroupButtons) -> None:
    if not (booking := present_at(turn, command.code)) or not booking.expected:
        return
    say, seats = turn.say, groups.seats_of(booking, turn.user)
    turn.enter("modify")
    buttons = _own_buttons(say, booking, seats - 1) if seats else (_in_button(say, booking), _out_button(say, booking))
    nudge(turn, booking.code, str(seats), Card(say("group.still_in" if seats else "group.not_yet_in"), buttons=buttons))


def list_people(turn: Turn, command: ListGroup) -> None:
    if booking := present_at(turn, command.code):
        say = turn.say
        turn.enter("lookup")
        diets = say("group.diets_are_private") if command.about_diets else ""
        text = "\n".join(filter(None, (diets, cards.line(say, turn.now, booking), too_few_seats(say, booking))))
        card = Card(text, sections=(who_is_coming(say, booking),))
        if not booking.group:
            opening = button(OpenGroup(booking.code), say("button.open_group"))
            card = Card(f"{text}\n{say('group.nobody_asked')}", buttons=(opening,))
        turn.answer(card, private=turn.place != booking.place)


def pick_diet(turn: Turn, command: PickDiet) -> None:
    """A tap on "My diet" lists the common ones, and a tap on one of those notes it."""
    if not (booking := present_at(turn, command.code)):
        return
    say = turn.say
    turn.enter("modify")
    if not booking.member(turn.user):
        turn.answer(say("group.owner_diet" if turn.user == booking.owner else "group.join_first"), private=True)
    elif command.diet in DIETS:
        notes.add_own(turn, AddOwnNotes(booking.code, (Note(say(f"group.diets.{command.diet}"), "diet"),)))
    else:
        buttons = tuple(button(PickDiet(booking.code, diet), say(f"group.diets.{diet}")) for diet in DIETS)
        turn.answer(Card(say("group.ask_diet"), buttons=buttons), private=True)


def _invitation(turn: Turn, booking: Booking) -> Invitation | None:
    return turn.tx.records.get(Invitation, f"{booking.code}|{turn.user}")


def _in_button(say: Catalogue, booking: Booking) -> Button:
    return button(JoinGroup(booking.code), say("button.in"))


def _out_button(say: Catalogue, booking: Booking) -> Button:
    return button(LeaveGroup(booking.code), say("button.out"))


def _own_buttons(say: Catalogue, booking: Booking, guests: int) -> tuple[Button, ...]:
    """For somebody who is counted in."""
    fewer = (button(AddGuest(booking.code, -1), say("group.button.no_guest")),) if guests else ()
    return _out_button(say, booking), button(AddGuest(booking.code, 1), say("group.button.guest")), *fewer


def _welcome(turn: Turn, was: Booking, booking: Booking) -> None:
    say, guests = turn.say, groups.seats_of(booking, turn.user) - 1
    text = say.sentences(
        say("group.joined", booking=cards.line(say, turn.now, booking)),
        say("group.your_guests", count=guests) if guests else "",
        say("group.no_guests") if not guests and groups.seats_of(was, turn.user) else "",
        "" if booking.status == "confirmed" else cards.standing(say, booking),
    )
    card = Card(text, buttons=_own_buttons(say, booking, guests))
    turn.answer(card if groups.seats_of(was, turn.user) else with_calendar(card, booking, turn.now), private=True)


COMMANDS: dict[type[Command], Handler] = {
    OpenGroup: open_to_thread,
    JoinGroup: count_in,
    AddGuest: add_guest,
    LeaveGroup: count_out,
    RemoveMember: remove_member,
    OfferGroupButtons: offer_buttons,
    ListGroup: list_people,
    PickDiet: pick_diet,
    **hand_over.COMMANDS,
    **unnamed_seats.COMMANDS,
}
