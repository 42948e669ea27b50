"""Interpreting needs no database, and whatever it yields can be carried out and stored."""

from zoneinfo import ZoneInfo

from core.book.venue import Directory
from core.dialogue import commands as c
from core.dialogue import frames
from core.dialogue.conversation import LIFE, Conversation, OpenQuestion
from core.dialogue.interpret import interpret
from core.dialogue.scene import Scene
from core.messages import Incoming, Place
from core.reading.parts import read_parts
from core.router import COMMANDS, QUESTIONS
from tests.harness import WEDNESDAY

PLACE = Place("terminal", "channel", "thread")
READ_BACK = OpenQuestion(frames.NewBooking(party_size=2), WEDNESDAY + LIFE, ("confirm",), token="t")


def meaning(text, *stack, **more):
    message = Incoming(id="1", place=PLACE, user="terminal:ann", name="ann", text=text, addressed=True)
    conversation = Conversation(message.user, PLACE, stack)
    scene = Scene(message, WEDNESDAY, Directory(()), ZoneInfo("Asia/Tokyo"), conversation, **more)
    return interpret(read_parts(text, scene.context()), scene)


def concrete(family):
    """Its leaves, and the questions that are asked themselves and also have kinds of their own."""
    kinds = {kind for child in family.__subclasses__() for kind in concrete(child)}
    return kinds | {family} if not kinds or family in (frames.NewBooking, frames.Change, frames.Cancellation) else kinds


def test_one_message_yields_several_commands():
    commands = meaning("table for 2 on Friday, I'm allergic to lupin. Is there parking?")
    assert {type(command) for command in commands} == {c.StartBooking, c.SetDetails, c.AddNotes, c.AskVenue}


def test_a_yes_counts_only_if_its_card_was_seen():
    assert meaning("yes", READ_BACK) == [c.Affirm()]
    assert meaning("yes", READ_BACK, card="on_its_way") == [c.AskAgain("too_early")]


def test_every_command_and_every_question_has_a_flow():
    assert set(COMMANDS) == concrete(c.Command)
    assert set(QUESTIONS) == concrete(frames.Frame)
