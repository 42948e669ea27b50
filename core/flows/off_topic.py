"""Messages that ask for nothing that the bot can do: other subjects, small talk, and words that it missed."""

from dataclasses import replace

from core.dialogue.buttons import button
from core.dialogue.commands import AddNotes, AskAgain, OffTopic, Say, StartBooking
from core.dialogue.conversation import Option
from core.dialogue.frames import NewBooking
from core.flows.turn import Turn
from core.messages import Card
from core.replies import cards

_WORDING = {
    "none_to_change": "lookup.none_to_change",
    "no_bookings": "lookup.none",
    "no_open_call": "call.nothing_open",
    "no_such_note": "notes.not_found",
}
_INVITATIONS = ("greeting", "empty", "no_words", "nothing_open", "any_time", "no_bookings")
_TO_A_BUTTON = ("outdated", "not_your_button")


def decline(turn: Turn, _: OffTopic) -> None:
    turn.enter("off_topic")
    turn.answer(turn.say("talk.off_topic"))


def say(turn: Turn, command: Say) -> None:
    words, booking = turn.say, turn.scene.booking(command.about)
    if command.what in _TO_A_BUTTON:
        turn.answer(words(f"talk.{command.what}"), private=True)
        return
    turn.enter("help")
    if booking and booking.status == "requested":
        turn.answer(words("call.still_open", booking=cards.line(words, turn.now, booking)))
    elif booking:
        caveat = "" if booking.status == "confirmed" else cards.standing(words, booking)
        turn.answer(words.sentences(words("talk.all_set", booking=cards.line(words, turn.now, booking)), caveat))
    elif command.what == "unknown_command":
        turn.answer(_help(turn, words("talk.unknown_command", name=command.about)))
    elif command.what == "no_hurry" and isinstance(turn.frame, NewBooking):
        turn.lets_it_rest = True
        turn.answer(words.sentences(words("talk.no_hurry"), "" if turn.frame.missing else words("talk.not_held")))
    elif command.what == "not_booked":
        turn.lets_it_rest = True
        turn.answer(words("talk.not_booked"))
    elif command.what == "help":
        turn.answer(_help(turn))
    elif command.what in _INVITATIONS:
        turn.answer(_inviting(turn, words(_WORDING.get(command.what, f"talk.{command.what}"))))
    else:
        turn.answer(words(_WORDING.get(command.what, f"talk.{command.what}")))


def ask_again(turn: Turn, command: AskAgain) -> None:
    """Says why. The open question then ends the card, as it always does."""
    if command.why == "missed" and turn.stack:
        turn.stack[-1] = replace(turn.stack[-1], misses=turn.stack[-1].misses + 1)
    if command.why != "unchanged":
        turn.answer(turn.say(f"talk.{command.why}"))
    if command.maybe_notes:
        turn.extra_options.append(Option(turn.say("button.add_as_note"), (AddNotes(command.maybe_notes),)))
    turn.asks_again = True


def _help(turn: Turn, first: str = "") -> Card:
    commands = turn.say("talk.commands") if turn.message.commands_work else ""
    return _inviting(turn, turn.say.sentences(first, turn.say("talk.help"), commands))


def _inviting(turn: Turn, text: str) -> Card:
    return Card(text, buttons=() if turn.stack else (button(StartBooking(), turn.say("button.book"), "primary"),))
