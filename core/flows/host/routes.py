"""Where the router sends the commands and the questions of staff."""

from core.dialogue.commands import Command
from core.dialogue.frames import Frame
from core.dialogue.host_commands import Closing, HostAction, HostCommand
from core.flows.host import closing, commands
from core.flows.routes import Handler, QuestionFlow

COMMANDS: dict[type[Command], Handler] = {HostCommand: commands.command, HostAction: commands.tapped}
QUESTIONS: dict[type[Frame], QuestionFlow] = {
    Closing: QuestionFlow("host", closing.ask, closing.confirm, "talk.dropped.closure"),
}
