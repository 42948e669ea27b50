"""Starting a run."""

import secrets

from core.flows.runs.run import Activity, Run, queue_beginning, save, take_stage
from core.flows.runs.script import Script
from core.flows.turn import Turn
from core.guardrails.rules import take_allowance
from core.store import R


def has_model(turn: Turn, activity: Activity) -> bool:
    """If there is none, the user has been told."""
    if turn.services.model is None:
        turn.answer(turn.say(f"{activity}.no_model"))
    return turn.services.model is not None


def launch(turn: Turn, activity: Activity, script: Script[R], state: R) -> None:
    """Answer with the parent message and queue the first step, if the user has any of today's allowance left."""
    today = turn.now.astimezone(turn.book.zone).date()
    allowance = take_allowance(turn.tx, turn.services.options, turn.user, today, activity)
    if not allowance.passed:
        turn.answer(allowance.reply(turn.say))
        return
    board = script.board(state, turn.say)
    run = Run(secrets.token_hex(6), activity, turn.user, turn.place, turn.say.language, turn.now, board)
    save(turn, run, state)
    if turn.place.thread:
        take_stage(turn, run, turn.place)
    turn.answer(run.parent)
    turn.ref = run.ref
    turn.after_reply.append(lambda card: queue_beginning(turn, run))
