"""How a command is written into a button's id."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from core.dialogue.commands import Command

STAMPED = ("code", "stamp")


@dataclass(frozen=True)
class Action:
    command: type[Command]
    arguments: tuple[str, ...] = ("code",)
    """The command's fields that follow the action's name in the id. They are strings without a colon."""
    fixed: Mapping[str, object] = field(default_factory=dict)
