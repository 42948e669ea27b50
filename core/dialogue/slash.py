"""Slash commands."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from core.dialogue import commands as c
from core.dialogue.booking_filter import BookingFilter
from core.dialogue.commands import Command
from core.dialogue.frames import Cancellation
from core.dialogue.host.parser import parse
from core.dialogue.host.verbs import verb_of
from core.dialogue.interpret import interpret
from core.dialogue.run_commands import StartBattle, StartPlan
from core.dialogue.scene import Scene
from core.reading.reading import Reading

_COMMAND = re.compile(r"[/／]([A-Za-z]+)\s*(.*)", re.DOTALL)


class SlashCommand(NamedTuple):
    name: str
    words: str


def slash_command(text: str) -> SlashCommand | None:
    found = _COMMAND.fullmatch(text.strip())
    return SlashCommand(found[1].lower(), found[2]) if found else None


def words_to_read(scene: Scene) -> str | None:
    """The part of a message that is talk. None if it has none, or nothing in it could concern the bot."""
    if command := slash_command(scene.message.text):
        return command.words if command.name == "bookings" or _answers_host_question(command, scene) else None
    return None if scene.is_idle else scene.message.text.strip()


def interpret_slash(readings: Sequence[Reading], scene: Scene) -> list[Command]:
    command = slash_command(scene.message.text)
    assert command, "the caller has checked"
    match command.name:
        case "battle":
            return [StartBattle(command.words)]
        case "plan":
            return [StartPlan(command.words)]
        case "bookings":
            return [c.ListBookings(BookingFilter.of(readings[0]))]
        case "host" if readings and _answers_host_question(command, scene):
            gives_up = verb_of(command.words)[0] == "cancel" and not isinstance(scene.frame, Cancellation)
            return [c.Discard()] if gives_up else interpret(readings, scene)
        case "host":
            return [parse(command.words, scene, scene.directory.staffed_by(scene.user))]
    return [c.Say("help") if command.name == "help" else c.Say("unknown_command", command.name)]


def _answers_host_question(command: SlashCommand, scene: Scene) -> bool:
    """A slash command has no thread to answer in, so `/host 7pm` and `/host yes` carry a question on."""
    if command.name != "host" or not command.words or not (scene.frame and scene.frame.by_staff):
        return False
    verb, rest = verb_of(command.words, may_be_an_answer=True)
    return not verb or (verb == "cancel" and not rest)
