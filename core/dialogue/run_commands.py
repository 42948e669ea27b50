"""What people can mean about a battle or a plan, and its buttons."""

from dataclasses import dataclass
from typing import Literal, get_args

from core.dialogue.button_action import Action
from core.dialogue.commands import Command

Cook = Literal["alchemist", "accountant", "judge"]
COOKS: tuple[Cook, ...] = get_args(Cook)


@dataclass(frozen=True)
class RunsHere:
    """What the writer's words may be about, of the battles and plans in this thread."""

    playing: bool = False
    """One of their own is."""
    plan_to_book: bool = False
    any_own: bool = False
    battle: str | None = None
    """The run of the battle that is being fought here, whoever started it."""


@dataclass(frozen=True)
class StartBattle(Command):
    subject: str


@dataclass(frozen=True)
class StartPlan(Command):
    subject: str


@dataclass(frozen=True)
class StopRun(Command):
    run: str | None = None
    """None means the writer's own in this thread."""


@dataclass(frozen=True)
class BookPlan(Command):
    run: str | None = None


@dataclass(frozen=True)
class Heckle(Command):
    run: str
    text: str


@dataclass(frozen=True)
class VoteForCook(Command):
    run: str
    cook: str


@dataclass(frozen=True)
class SkipPause(Command):
    run: str


@dataclass(frozen=True)
class Rematch(Command):
    run: str


@dataclass(frozen=True)
class ShowHallOfFame(Command):
    run: str
    """The battle from which it was asked for, whose dish is shown whatever its rank."""


BUTTONS = {
    "stop": Action(StopRun, ("run",)),
    "bookplan": Action(BookPlan, ("run",)),
    "cheer": Action(VoteForCook, ("run", "cook")),
    "playon": Action(SkipPause, ("run",)),
    "rematch": Action(Rematch, ("run",)),
    "fame": Action(ShowHallOfFame, ("run",)),
}
