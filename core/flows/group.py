"""Group dinners: people in the thread count themselves in or out."""

from core.book import groups
from core.book.events import Refusal
from core.book.notes import Note
from core.dialogue.buttons import button
from core.dialogue.commands import AddOwnNotes, Command
from core.dialogue.team_commands import JoinGroup, LeaveGroup, OpenGroup, PickDiet
from core.flows import notes
from core.flows.routes import Handler
from core.flows.stamps import present_at
from core.flows.turn import Turn
from core.messages import Card
from core.replies import cards
from core.replies.outcomes import roll_call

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
        turn.answer(roll_call(turn.say, turn.now, booking, turn.say("group.opened", name=turn.name)))


def count_in(turn: Turn, command: JoinGroup) -> None:
    if not (booking := present_at(turn, command.code)):
        return
    say = turn.say
    turn.enter("modify")
    outcome = groups.join(turn.book, turn.actor(), booking, command.diet)
    if not isinstance(outcome, Refusal):
        turn.answer(roll_call(say, turn.now, outcome.booking, say("group.joined", name=turn.name), booking))
        turn.outcomes += [Card(say("group.diet_kept"))] if command.diet else []
    elif outcome.reason == "full":
        turn.answer(say("group.no_room", name=turn.name, party=cards.party(say, booking.party_size)))
    elif outcome.reason == "already_in" and command.diet:
        notes.add_own(turn, AddOwnNotes(booking.code, command.diet))
    else:
        turn.refuse(outcome, booking, private=True)


def count_out(turn: Turn, command: LeaveGroup) -> None:
    if not (booking := present_at(turn, command.code)):
        return
    turn.enter("modify")
    if event := turn.accepted(groups.leave(turn.book, turn.actor(), booking), booking):
        turn.answer(roll_call(turn.say, turn.now, event.booking, turn.say("group.left", name=turn.name), booking))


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


COMMANDS: dict[type[Command], Handler] = {
    OpenGroup: open_to_thread,
    JoinGroup: count_in,
    LeaveGroup: count_out,
    PickDiet: pick_diet,
}
