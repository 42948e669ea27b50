"""Plays a run's steps, each as a stored job, so that a restart carries on where the run was."""

import logging
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import replace
from typing import Any, get_args

from core.book.store import BookTransaction
from core.flows.battle.audience import play_on
from core.flows.battle.debate import BATTLE
from core.flows.plan.chain import PLAN
from core.flows.runs.caller import Caller, Halt, Stopped
from core.flows.runs.run import (
    BEGIN,
    RESUME,
    STEP,
    Activity,
    Fault,
    Run,
    end_pause,
    post_under,
    queue_beginning,
    queue_step,
    redraw,
    running,
    save,
    take_stage,
)
from core.flows.runs.script import Script, Step
from core.flows.turn import UnitOfWork
from core.messages import Card
from core.platform import Posted
from core.services import Services
from core.store import Job, Record

log = logging.getLogger(__name__)

_SCRIPTS: Mapping[Activity, Script[Any]] = {"battle": BATTLE, "plan": PLAN}


async def begin(job: Job, services: Services) -> None:
    def start(tx: BookTransaction) -> None:
        run, work = running(tx, job.payload["run"]), UnitOfWork(services, services.book(tx))
        if run is None:
            return
        if job.payload.get("pause"):
            tx.jobs.add(RESUME, run.place.platform, job.payload, due=work.now + services.options.battle_pause)
        elif parent := tx.records.get(Posted, run.ref):
            take_stage(work, run, parent.thread)
            queue_step(work, run)
        else:  # as in a channel that the bot may not post in: nobody would see what the tokens bought
            save(work, replace(run, status="broken"))

    await services.store.finish(job, start)


async def resume(job: Job, services: Services) -> None:
    def go_on(tx: BookTransaction) -> None:
        run = running(tx, job.payload["run"])
        if run and run.pause == job.payload["pause"]:  # the starter may have skipped it
            play_on(UnitOfWork(services, services.book(tx)), run)

    await services.store.finish(job, go_on)


async def play_step(job: Job, services: Services) -> None:
    def load(tx: BookTransaction) -> tuple[Run | None, Record | None]:
        run = running(tx, job.payload["run"])
        return run, tx.records.get(_SCRIPTS[run.activity].shape, run.id) if run else None

    run, state = await services.store.run(load)
    if run is None or state is None:
        await services.store.finish(job, lambda tx: None)
        return
    script = _SCRIPTS[run.activity]
    step, calls = await _play(run, script, state, services)
    played = replace(run, status=step.status, calls=calls, board=script.board(step.state, run.say))

    def commit(tx: BookTransaction) -> None:
        if not (before := running(tx, played.id)):  # it was stopped while the model was thinking
            return
        work = UnitOfWork(services, services.book(tx))
        pause = step.pause if services.options.battle_pause else None
        after = replace(played, pause=f"{played.ref}:pause:{calls}" if pause else "")
        save(work, after, step.state)
        _publish(work, after, step.cards, pause)
        if after.parent != before.parent:
            redraw(work, after)
        if script.on_commit:
            script.on_commit(work, after, step.state)
        if after.status == "running" and (parent := tx.records.get(Posted, after.ref)):
            take_stage(work, after, parent.thread)

    await services.store.finish(job, commit)


def give_up(work: UnitOfWork, job: Job) -> None:
    """The worker has set a step aside, so the run must not be left looking alive."""
    if run := running(work.tx, job.payload["run"]):
        broken = replace(end_pause(work, run, Card(run.say("runs.cut_short"))), status="broken")
        save(work, broken)
        _publish(work, broken, ())
        redraw(work, broken)


async def _play(run: Run, script: Script[Any], state: Record, services: Services) -> tuple[Step[Any], int]:
    if services.model is None:  # restarted without one
        return Step(state, status="unavailable"), run.calls
    caller = Caller(run, services, services.model, script.most_calls, run.calls)
    try:
        step = await script.step(state, caller)
    except Halt as halt:
        step = Step(state, status=halt.fault)
    except Stopped:
        step = Step(state, status="stopped")
    return step, caller.calls


def _publish(work: UnitOfWork, run: Run, cards: tuple[Card, ...], pause: Card | None = None) -> None:
    """Post the cards, and queue whatever comes next."""
    if run.status in get_args(Fault):
        log.warning("run ended early", extra={"activity": run.activity, "fault": run.status, "calls": run.calls})
        cause = run.say(f"runs.fault.{run.status}", most=_SCRIPTS[run.activity].most_calls)
        cards = (Card(run.say.sentences(cause, run.say(f"{run.activity}.cut_short"))), *cards)
    for card in cards:
        post_under(work, run, card)
    if pause:
        post_under(work, run, pause, run.pause)
        queue_beginning(work, run)
    elif run.status == "running":
        queue_step(work, run)


JOBS: Mapping[str, Callable[[Job, Services], Awaitable[None]]] = {BEGIN: begin, STEP: play_step, RESUME: resume}
ON_FAILURE: Mapping[str, Callable[[UnitOfWork, Job], None]] = dict.fromkeys(JOBS, give_up)
