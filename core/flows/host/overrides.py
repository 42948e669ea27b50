"""What staff may do in spite of the house rules, once they have been warned."""

import hashlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from core.book.booking import Booking
from core.book.events import OVERRIDABLE, Refusal
from core.book.placement import Placement, place_at
from core.book.reservations import Order
from core.book.rules import check_rules
from core.dialogue.commands import Affirm, Command, Discard
from core.dialogue.conversation import Option
from core.dialogue.host_commands import Warned
from core.flows.routes import Handler
from core.flows.turn import Prompt, Turn
from core.messages import Card


def broken_rules(turn: Turn, order: Order, placement: Placement, current: Booking | None = None) -> list[Refusal]:
    """The hours, the party's size and the tables are each asked about alone, so that one does not hide another."""
    book, request, own_tables = turn.book, order.request, bool(order.tables)
    is_same_time = current is not None and (request.day, request.minute) == (current.day, current.minute)
    parts = (
        (request,)
        if is_same_time
        else (request, replace(request, party_size=None), replace(request, day=None, minute=None))
    )
    actor, wishes = turn.actor(as_staff=True), order.wishes(current)
    found: list[object] = [check_rules(book, actor, part, current, wishes, own_tables=own_tables) for part in parts]
    found += [place_at(book, placement.booking, order.tables)] if own_tables else []
    if not own_tables and current and _outgrows(turn, current, placement.booking):
        found.append(place_at(book, placement.booking, current.tables))
    refusals = (each for each in found if isinstance(each, Refusal) and each.reason in OVERRIDABLE)
    return list({refusal.reason: replace(refusal, request=request) for refusal in refusals}.values())


def _outgrows(turn: Turn, current: Booking, changed: Booking) -> bool:
    """A party that is pinned or seated keeps its tables through a change, even if they are too small for it."""
    venue = turn.book.venue_of(changed)
    if not venue or changed.tables != current.tables or changed.asked == current.asked:
        return False
    return venue.layout.seats(venue.layout.named(changed.tables)) < changed.party_size


@dataclass(frozen=True)
class Careful:
    """A command that is carried out at once, unless there is something to warn of."""

    warning: Callable[[Turn, Any], str]
    carry_out: Handler

    def start(self, turn: Turn, command: Command) -> None:
        if self.warning(turn, command):
            turn.push(Warned(command))
        else:
            self.carry_out(turn, command)


def ask(commands: Mapping[type[Command], Careful], turn: Turn, frame: Warned) -> Prompt | None:
    if not (warning := commands[type(frame.command)].warning(turn, frame.command)):
        turn.pop()
        turn.answer(turn.say("host.meanwhile"), private=True)
        return None
    say = turn.say
    options = Option(say("button.confirm"), (Affirm(),), "primary"), Option(say("button.discard"), (Discard(),))
    return Prompt(replace(frame, terms=_digest(warning)), Card(warning, tone="question"), ("confirm",), options)


def confirm(commands: Mapping[type[Command], Careful], turn: Turn, frame: Warned) -> None:
    careful = commands[type(frame.command)]
    warning = careful.warning(turn, frame.command)
    if not warning or _digest(warning) == frame.terms:
        turn.pop()
        careful.carry_out(turn, frame.command)


def _digest(warning: str) -> str:
    return hashlib.sha256(warning.encode()).hexdigest()[:8]
