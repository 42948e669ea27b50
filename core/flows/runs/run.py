"""A run: a battle or a plan, played out step by step under one parent message."""

from dataclasses import dataclass, replace
from datetime import datetime
from typing import ClassVar, Literal

from core.catalogue import Catalogue, catalogue
from core.dialogue.buttons import button
from core.dialogue.run_commands import StopRun
from core.flows.turn import UnitOfWork
from core.messages import Card, Place, Reply, alias
from core.store import Record, Transaction

BEGIN = "run.begin"
STEP = "run.step"
RESUME = "run.resume"

Activity = Literal["battle", "plan"]
Fault = Literal["declined", "garbled", "timeout", "unavailable", "budget", "capped", "broken"]
Status = Literal["running", "finished", "stopped", "refused"] | Fault
"""A script that refuses its subject gives the reason itself. A fault is explained for it."""


@dataclass(frozen=True)
class Run:
    """What every run has. The battle's or the plan's own state is a second record under the same key."""

    kind: ClassVar[str] = "run"

    id: str
    activity: Activity
    owner: str
    place: Place
    """Where the parent message is. Every reply is addressed here, so that they all go out in order."""
    language: str
    started_at: datetime
    board: Card
    """The parent message, without its status line and its Stop button."""
    status: Status = "running"
    calls: int = 0
    pause: str = ""
    """While it waits for its audience, the `ref` of the card that says so."""

    @property
    def ref(self) -> str:
        return f"run:{self.id}"

    @property
    def say(self) -> Catalogue:
        return catalogue(self.language)

    @property
    def parent(self) -> Card:
        if self.status == "running":
            stop = button(StopRun(self.id), self.say("runs.stop"), "danger")
            footer = self.say("runs.paused") if self.pause else self.board.footer
            return replace(self.board, footer=footer, buttons=(stop,))
        if self.status == "finished":
            return self.board
        return replace(self.board, footer=self.say("runs.stopped" if self.status == "stopped" else "runs.cut_short"))


@dataclass(frozen=True)
class Stage:
    """The latest battle of a thread, under the thread's key."""

    kind: ClassVar[str] = "stage"

    run: str


def running(tx: Transaction, run_id: str) -> Run | None:
    """None once it has ended, been stopped, or been forgotten with its starter."""
    run = tx.records.get(Run, run_id)
    return run if run and run.status == "running" else None


def save(work: UnitOfWork, run: Run, *state: Record) -> None:
    """Store the run and its state. Both hold the starter's words, so they are kept no longer than other text."""
    until = work.now + work.services.options.keep_text
    for record in (run, *state):
        work.tx.records.put(run.id, record, owner=run.owner, until=until)


def battle_in(tx: Transaction, place: Place) -> Run | None:
    """The one that is being fought there."""
    stage = tx.records.get(Stage, place.key)
    return running(tx, stage.run) if stage else None


def take_stage(work: UnitOfWork, run: Run, thread: Place) -> None:
    """From now on the thread's heckles are this battle's, unless an earlier one is still being fought there."""
    if run.activity == "battle" and not battle_in(work.tx, thread):
        until = work.now + work.services.options.keep_text
        work.tx.records.put(thread.key, Stage(run.id), owner=run.owner, until=until)


def queue_beginning(work: UnitOfWork, run: Run) -> None:
    """Of the run, or of its pause. In the outbox's lane, this comes up once the cards before it have been sent."""
    work.tx.jobs.add(BEGIN, run.place.platform, {"run": run.id, "pause": run.pause}, lane=f"out:{run.place.key}")


def queue_step(work: UnitOfWork, run: Run) -> None:
    # A lane of its own: in the thread's lane, a slow model would hold up every booking made there.
    work.tx.jobs.add(STEP, run.place.platform, {"run": run.id}, lane=run.ref)


def post_under(work: UnitOfWork, run: Run, card: Card, ref: str | None = None) -> None:
    work.post(Reply(run.place, card, ref=ref, under=run.ref, about=(alias(run.owner),)))


def end_pause(work: UnitOfWork, run: Run, outcome: Card) -> Run:
    """The outcome takes the place of the pause's card and its buttons."""
    if run.pause:
        work.post(Reply(run.place, outcome, replaces=run.pause))
    return replace(run, pause="")


def redraw(work: UnitOfWork, run: Run) -> None:
    work.post(Reply(run.place, run.parent, replaces=run.ref, about=(alias(run.owner),)))
