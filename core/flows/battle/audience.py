"""The audience's votes and heckles. Each is a record of its writer's, and so goes when they ask to be forgotten."""

from collections import Counter
from dataclasses import dataclass, replace
from datetime import datetime
from typing import ClassVar

from core.dialogue.run_commands import COOKS, Heckle, SkipPause, VoteForCook
from core.flows.battle import cards
from core.flows.battle.battle import Battle
from core.flows.battle.inedible import hazard_of
from core.flows.runs.run import Run, end_pause, queue_step, redraw, running, save
from core.flows.turn import Turn, UnitOfWork
from core.guardrails.personal_data import mask
from core.messages import alias
from core.store import Transaction

LONGEST_HECKLE = 200
HECKLES_EACH = 2
HECKLES_A_ROUND = 10


@dataclass(frozen=True)
class Vote:
    kind: ClassVar[str] = "battle_vote"

    cook: str


@dataclass(frozen=True)
class StoredHeckle:
    kind: ClassVar[str] = "heckle"

    key: str
    text: str
    user: str
    at: datetime


def votes_in(tx: Transaction, run: Run) -> tuple[int, ...]:
    counted = Counter(vote.cook for vote in tx.records.all(Vote, prefix=f"{run.id}:"))
    return tuple(counted[cook] for cook in COOKS)


def heckles_in(tx: Transaction, run: Run) -> list[StoredHeckle]:
    """Those of the round that is being fought and those that wait for the next, oldest first."""
    return sorted(tx.records.all(StoredHeckle, prefix=f"{run.id}:"), key=lambda heckle: heckle.at)


def vote(turn: Turn, command: VoteForCook) -> None:
    """One vote a person for each round. Voting again moves it."""
    if not (found := _live(turn, command.run)):
        return
    run, battle = found
    if command.cook not in COOKS:
        _acknowledge(turn, turn.say("runs.already_over"))
        return
    key = f"{run.id}:{max(len(battle.rulings), 1)}:{alias(turn.user)}"
    turn.tx.records.put(key, Vote(command.cook), owner=turn.user, until=turn.now + turn.services.options.keep_text)
    _acknowledge(turn, turn.say(f"battle.voted.{command.cook}"))


def heckle(turn: Turn, command: Heckle) -> None:
    if not (found := _live(turn, command.run)):
        return
    run, battle = found
    waiting = [each for each in heckles_in(turn.tx, run) if each.key not in battle.heckles]
    if battle.over:
        outcome = "too_late"
    elif len(command.text) > LONGEST_HECKLE:
        outcome = "too_long"
    elif hazard_of(command.text) == "poisonous":
        outcome = "poisonous"
    elif len(waiting) >= HECKLES_A_ROUND or sum(each.user == turn.user for each in waiting) >= HECKLES_EACH:
        outcome = "enough"
    else:
        outcome, key = "heard", f"{run.id}:{alias(turn.message.id)}"
        until = turn.now + turn.services.options.keep_text
        turn.tx.records.put(
            key, StoredHeckle(key, mask(command.text), turn.user, turn.now), owner=turn.user, until=until
        )
    _acknowledge(turn, turn.say(f"battle.heckle.{outcome}", most=LONGEST_HECKLE))


def skip_pause(turn: Turn, command: SkipPause) -> None:
    if not (found := _live(turn, command.run)):
        return
    run, _ = found
    if run.owner != turn.user:
        _acknowledge(turn, turn.say("battle.pause.not_yours"))
        return
    if run.pause:
        play_on(turn, run)
    _acknowledge(turn, turn.say("battle.pause.skipped"))


def play_on(work: UnitOfWork, run: Run) -> None:
    """End the pause. Its card becomes the count of the votes."""
    battle = work.tx.records.get(Battle, run.id)
    assert battle, "it is saved and erased together with its run"
    run = end_pause(work, run, cards.after_pause(replace(battle, votes=votes_in(work.tx, run)), run.say))
    save(work, run, battle)
    redraw(work, run)
    queue_step(work, run)


def drop_answered(work: UnitOfWork, run: Run, battle: Battle) -> None:
    """Once the Judge has ruled on a round, its heckles are no longer needed. Nor are any once the battle is over."""
    if battle.next_up == "alchemist":
        for each in heckles_in(work.tx, run):
            if each.key in battle.heckles or run.status != "running":
                work.tx.records.delete(StoredHeckle, each.key)


def _live(turn: Turn, run_id: str) -> tuple[Run, Battle] | None:
    """If the battle is over, the writer has been told."""
    turn.flow = "battle"
    run, battle = running(turn.tx, run_id), turn.tx.records.get(Battle, run_id)
    if run and battle:
        return run, battle
    _acknowledge(turn, turn.say("runs.already_over"))
    return None


def _acknowledge(turn: Turn, text: str) -> None:
    """A crowd's shouts get no reply each, which would bury the battle. Whoever speaks to the bot gets one."""
    if turn.scene.hearing == "always":
        turn.answer(text, private=turn.message.press is not None)
