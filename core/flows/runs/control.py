"""What the starter can do to a run from the chat."""

from dataclasses import replace

from core.flows.runs.run import Run, redraw, save
from core.flows.turn import Turn
from core.platform import Posted


def stop(turn: Turn, run_id: str | None) -> bool:
    """Stop the run whose button was tapped, or with no id the user's runs in this thread.

    False, with nothing said, if a typed "stop" finds nothing to stop.
    """
    if run_id is None:
        runs = [run for run in runs_here(turn) if run.status == "running"]
        if runs:
            _stop(turn, runs)
        return bool(runs)
    run = turn.tx.records.get(Run, run_id)
    if run:
        turn.flow = run.activity
    if run is None or run.status != "running":
        turn.answer(turn.say("runs.already_over"), private=True)
    elif run.owner != turn.user:
        turn.answer(turn.say("runs.not_yours"), private=True)
    else:
        _stop(turn, [run])
    return True


def listens(turn: Turn) -> bool:
    """Whether the user has a run here that could be stopped, or a plan that could be booked."""
    return any(run.status == "running" or is_bookable(run) for run in runs_here(turn))


def is_bookable(run: Run) -> bool:
    return run.activity == "plan" and run.status == "finished"


def runs_here(turn: Turn) -> list[Run]:
    """The user's runs that play in the thread of this message, oldest first."""

    def is_here(run: Run) -> bool:
        # A slash command arrives before its thread exists; only the platform's receipt names the thread.
        posted = turn.tx.records.get(Posted, run.ref)
        return turn.place == run.place or (posted is not None and turn.place == posted.thread)

    return sorted(filter(is_here, turn.tx.records.all(Run, owner=turn.user)), key=lambda run: run.started_at)


def _stop(turn: Turn, runs: list[Run]) -> None:
    for run in runs:
        stopped = replace(run, status="stopped")
        save(turn, stopped)
        redraw(turn, stopped)
    turn.flow = runs[-1].activity
    turn.answer(turn.say(f"{turn.flow}.stopped"))
