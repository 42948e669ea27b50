"""Taps. A button's id grants nothing: each action checks who tapped, and whether the card still holds."""

from collections.abc import Callable
from functools import partial

from core.book.booking import Booking
from core.booking import calls, existing, focus, group, reminders, waitlist
from core.booking import draft as drafts
from core.booking.draft import Draft
from core.conversation import acts, answers
from core.conversation.scene import Scene
from core.flows.host.commands import tapped
from core.flows.host.service import ON_A_BOOKING
from core.flows.plan.flow import proposal
from core.flows.runs.control import stop
from core.flows.turn import Turn
from core.reading.reading import Reading
from core.replies.offers import hour_of

Action = Callable[[Turn, str, str], object]
"""Takes the two arguments of `action:first:second`."""
OnBooking = Callable[[Turn, Booking], None]


def press(turn: Turn, button: str) -> None:
    name, first, second, *_ = (*button.split(":"), "", "")
    turn.private = not turn.place.thread  # a private list's buttons must not be answered in front of the channel
    if action := _ACTIONS.get(name):
        action(turn, first, second)
    else:
        _outdated(turn)


def _outdated(turn: Turn) -> None:
    turn.answer(turn.say("talk.outdated"), private=True)


def _on_draft(verb: str, turn: Turn, token: str, number: str) -> None:
    draft = drafts.behind_button(turn, token)
    if draft is None:
        return
    turn.flow = draft.flow
    turn.private |= draft.private
    offers = {str(n): offer for n, offer in enumerate(draft.offers, 1)}
    if verb == "yes" and draft.asking == ("confirm",):
        answers.settle(turn, draft, agreed=True)
    elif verb == "drop":
        answers.discard(turn, draft)
    elif verb == "pick" and number in offers:
        answers.respond(Scene(turn), draft, offers[number])
    else:
        _outdated(turn)


def _guarded(allowed: Callable[[Turn, Booking], bool], holds: Callable[[Booking, str], bool], act: OnBooking) -> Action:
    def action(turn: Turn, code: str, stamp: str) -> None:
        booking = turn.tx.bookings.get(code)
        if booking is None or not allowed(turn, booking):
            turn.answer(turn.say("talk.not_your_button"), private=True)
        elif not booking.live or not holds(booking, stamp):
            _outdated(turn)
        else:
            act(turn, booking)

    return action


def _owns(turn: Turn, booking: Booking) -> bool:
    return booking.owner == turn.user and not booking.by_staff


def _is_present(turn: Turn, booking: Booking) -> bool:
    """Whoever can see the booking's thread. Knowing its code elsewhere is not enough."""
    return turn.place == booking.place or _owns(turn, booking) or booking in focus.tied(turn)


def _always(booking: Booking, stamp: str) -> bool:
    return True


def _same_terms(booking: Booking, stamp: str) -> bool:
    return stamp == booking.terms


def _unanswered(booking: Booking, stamp: str) -> bool:
    return booking.status == "requested" and stamp == booking.terms


def _same_volunteer(booking: Booking, stamp: str) -> bool:
    return booking.call is not None and stamp == drafts.mark(booking.call.volunteer or "")


def _cancel(turn: Turn, booking: Booking) -> None:
    turn.flow = "cancel"
    existing.read_back_cancel(turn, Draft(turn.user, turn.place, "cancel"), booking)


def _diet(turn: Turn, code: str, diet: str) -> None:
    _guarded(_is_present, _always, partial(group.offer_diets, diet=diet))(turn, code, "")


def _book_plan(turn: Turn, run: str, _: str) -> None:
    if known := proposal(turn, run):
        acts.book_plan(turn, known)
    else:
        turn.answer(turn.say("plan.cannot_book"), private=True)


def _host(verb: str, turn: Turn, code: str, terms: str) -> None:
    tapped(turn, verb, code, terms)


_ACTIONS: dict[str, Action] = {
    **{verb: partial(_on_draft, verb) for verb in ("yes", "drop", "pick")},
    **{f"host_{verb}": partial(_host, verb) for verb in ON_A_BOOKING},
    "cancel": _guarded(_owns, _always, _cancel),
    "coming": _guarded(_owns, lambda booking, stamp: stamp == hour_of(booking), reminders.still_coming),
    "take": _guarded(_owns, _same_terms, waitlist.take),
    "pass": _guarded(_owns, _same_terms, waitlist.pass_on),
    "group": _guarded(_owns, _always, group.open_to_thread),
    "in": _guarded(_is_present, _always, group.count_in),
    "out": _guarded(_is_present, _always, group.count_out),
    "diet": _diet,
    "claim": _guarded(_is_present, _always, calls.claim),
    "let": _guarded(_owns, _same_volunteer, partial(calls.answer_volunteer, accept=True)),
    "refuse": _guarded(_owns, _same_volunteer, partial(calls.answer_volunteer, accept=False)),
    "rang_yes": _guarded(calls.may_record, _unanswered, partial(calls.record_time, reading=Reading(), agreed=True)),
    "rang_other": _guarded(calls.may_record, _unanswered, calls.ask_time),
    "rang_no": _guarded(calls.may_record, _unanswered, calls.record_declined),
    "stop": lambda turn, run, _: stop(turn, run),
    "bookplan": _book_plan,
}
