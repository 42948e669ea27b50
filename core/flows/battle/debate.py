"""The battle itself: one cook speaks in each step, until they agree or the rounds run out."""

import asyncio
from dataclasses import replace

from core.book.store import BookTransaction
from core.flows.battle import audience, cards, hall_of_fame
from core.flows.battle.allergies import Avoided
from core.flows.battle.answers import AuditAnswer, Checks, ComebackAnswer, OpeningAnswer, RulingAnswer
from core.flows.battle.audience import StoredHeckle
from core.flows.battle.battle import Battle, Proposal, Ruling
from core.flows.battle.finale import finale
from core.flows.battle.prompts import Prompts
from core.flows.runs.caller import Caller, Halt, Unfit
from core.flows.runs.run import Run
from core.flows.runs.script import Script, Step
from core.flows.turn import UnitOfWork
from core.messages import Card


async def _step(battle: Battle, caller: Caller) -> Step[Battle]:
    run = caller.run

    def look(tx: BookTransaction) -> tuple[tuple[int, ...], list[StoredHeckle], Avoided]:
        return audience.votes_in(tx, run), audience.heckles_in(tx, run), Avoided.at(tx, run.place)

    votes, heckles, avoided = await caller.services.store.run(look)
    battle = replace(battle, votes=votes)
    if battle.over:
        return Step(battle, finale(battle, run, avoided), "finished")
    if battle.next_up == "alchemist" and battle.rulings:
        battle = replace(battle, heckles=tuple(heckle.key for heckle in heckles))
    heard = await _moderated([heckle.text for heckle in heckles if heckle.key in battle.heckles], caller)
    prompts = Prompts(battle, caller.say, run.id, heard, avoided)
    try:
        return await (_TURNS[battle.next_up] if battle.proposals else _open)(prompts, Checks(avoided), caller)
    except Halt as halt:
        return Step(battle, finale(battle, run, avoided) if battle.rulings else (), halt.fault)


async def _moderated(heckles: list[str], caller: Caller) -> tuple[str, ...]:
    """One that the provider flags is left out, and the show goes on."""
    flagged = await asyncio.gather(*map(caller.model.flags, heckles))
    return tuple(heckle for heckle, is_flagged in zip(heckles, flagged, strict=True) if not is_flagged)


async def _open(prompts: Prompts, checks: Checks, caller: Caller) -> Step[Battle]:
    """The first proposal also says whether the ingredients are food, which saves a call."""
    await caller.moderate(", ".join(prompts.battle.ingredients))
    opening = await caller.ask(prompts.alchemist(), OpeningAnswer, lambda answer: answer.accepted(checks))
    if not isinstance(opening, Proposal):
        return Step(prompts.battle, (Card(caller.say(f"battle.verdict.{opening}")),), "refused")
    battle = replace(prompts.battle, proposals=(opening,))
    return Step(battle, (cards.proposal(battle, caller.say),))


async def _propose(prompts: Prompts, checks: Checks, caller: Caller) -> Step[Battle]:
    calls_before = caller.calls

    def accept(answer: ComebackAnswer) -> Proposal:
        proposal = answer.accepted(checks, heckled=bool(prompts.heckles))
        if caller.calls == calls_before + 1 and prompts.heckles and not proposal.to_audience:
            raise Unfit('"to_audience" must answer the heckles.')
        return proposal

    proposal = await caller.ask(prompts.alchemist(), ComebackAnswer, accept)
    battle = replace(prompts.battle, proposals=(*prompts.battle.proposals, proposal))
    return Step(battle, (cards.proposal(battle, caller.say),))


async def _audit(prompts: Prompts, checks: Checks, caller: Caller) -> Step[Battle]:
    audit = await caller.ask(prompts.accountant(), AuditAnswer, lambda answer: answer.accepted(checks))
    battle = replace(prompts.battle, audits=(*prompts.battle.audits, audit))
    return Step(battle, (cards.audit(battle, caller.say),))


async def _rule(prompts: Prompts, checks: Checks, caller: Caller) -> Step[Battle]:
    battle, calls_before = prompts.battle, caller.calls

    def accept(answer: RulingAnswer) -> Ruling:
        ruling = answer.accepted(checks, battle)
        missing = [name for name in answer.left_out(battle.ingredients) if not checks.avoided.found_in([name])]
        # Only the first answer is sent back for this: a recipe that has strayed is better than none.
        if caller.calls == calls_before + 1 and missing:
            raise Unfit('"ingredients" must list every ingredient of the duel, with an amount.', ", ".join(missing))
        return ruling

    battle = replace(battle, rulings=(*battle.rulings, await caller.ask(prompts.judge(), RulingAnswer, accept)))
    pause = cards.pause(battle, caller.run, caller.services.options.battle_pause)
    return Step(battle, (cards.ruling(battle, caller.say),), pause=pause)


def _commit(work: UnitOfWork, run: Run, battle: Battle) -> None:
    audience.drop_answered(work, run, battle)
    if run.status == "finished":
        hall_of_fame.admit(work, run, battle)


_TURNS = {"alchemist": _propose, "accountant": _audit, "judge": _rule}

# Five rounds take 15 calls; the rest are for repairs.
BATTLE = Script(Battle, _step, cards.board, most_calls=24, on_commit=_commit)
