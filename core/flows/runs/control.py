"""What the starter can do to a run from the chat."""

from dataclasses import replace

from core.dialogue.commands import Command
from core.dialogue.run_commands import RunsHere, StopRun
from core.flows.routes import Handler
from core.flows.runs.run import Run, battle_in, end_pause, redraw, save
from core.flows.turn import Turn
from core.messages import Card, Place
from core.platform import Posted
from core.store import Transaction


def stop(turn: Turn, command: StopRun) -> None:
    if command.run is None:
        _stop(turn, [run for run in runs_in(turn.tx, turn.user, turn.place) if run.status == "running"])
        return
    run = turn.tx.records.get(Run, command.run)
    if run:
        turn.flow = run.activity
    if run is None or run.status != "running":
        turn.answer(turn.say("runs.already_over"), private=True)
    elif run.owner != turn.user:
        turn.answer(turn.say("runs.not_yours"), private=True)
    else:
        _stop(turn, [run])


def is_bookable(run: Run) -> bool:
    return run.activity == "plan" and run.status == "finished"


def runs_here(tx: Transaction, user: str, place: Place) -> RunsHere:
    runs, battle = runs_in(tx, user, place), battle_in(tx, place)
    playing = any(run.status == "running" for run in runs)
    return RunsHere(playing, any(map(is_bookable, runs)), bool(runs), battle.id if battle else None)


def runs_in(tx: Transaction, user: str, place: Place) -> list[Run]:
    """The user's runs that play in this thread, oldest first."""

    def is_here(run: Run) -> bool:
        # A slash command arrives before its thread exists; only the platform's receipt names the thread.
        posted = tx.records.get(Posted, run.ref)
        return place == run.place or (posted is not None and place == posted.thread)

    return sorted(filter(is_here, tx.records.all(Run, owner=user)), key=lambda run: run.started_at)


def _stop(turn: Turn, runs: list[Run]) -> None:
    for run in runs:
        stopped = replace(end_pause(turn, run, Card(run.say("runs.stopped"))), status="stopped")
        save(turn, stopped)
        redraw(turn, stopped)
    turn.flow = runs[-1].activity
    turn.answer(turn.say(f"{turn.flow}.stopped"))


COMMANDS: dict[type[Command], Handler] = {StopRun: stop}
