"""The battle itself: one cook speaks in each step, until they agree or the rounds run out."""

from dataclasses import replace

from core.flows.battle import cards, prompts
from core.flows.battle.answers import AuditAnswer, ComebackAnswer, OpeningAnswer, RulingAnswer, leaves_out
from core.flows.battle.battle import Battle, Proposal, Ruling
from core.flows.runs.caller import Caller, Halt, Unfit
from core.flows.runs.script import Script, Step
from core.messages import Card


async def _step(battle: Battle, caller: Caller) -> Step[Battle]:
    if not battle.proposals:
        return await _open(battle, caller)
    try:
        return await _TURNS[battle.next_up](battle, caller)
    except Halt as halt:
        salvaged = (cards.menu(battle, caller.say),) if battle.rulings else ()
        return Step(battle, salvaged, halt.fault)


async def _open(battle: Battle, caller: Caller) -> Step[Battle]:
    """The first proposal also says whether the ingredients are food, which saves a call."""
    await caller.moderate(", ".join(battle.ingredients))
    opening = await caller.ask(prompts.alchemist(battle, caller.say), OpeningAnswer, OpeningAnswer.accepted)
    if not isinstance(opening, Proposal):
        return Step(battle, (Card(caller.say(f"battle.verdict.{opening}")),), "refused")
    battle = replace(battle, proposals=(opening,))
    return Step(battle, (cards.proposal(battle, caller.say),))


async def _propose(battle: Battle, caller: Caller) -> Step[Battle]:
    proposal = await caller.ask(prompts.alchemist(battle, caller.say), ComebackAnswer, ComebackAnswer.accepted)
    battle = replace(battle, proposals=(*battle.proposals, proposal))
    return Step(battle, (cards.proposal(battle, caller.say),))


async def _audit(battle: Battle, caller: Caller) -> Step[Battle]:
    audit = await caller.ask(prompts.accountant(battle, caller.say), AuditAnswer, AuditAnswer.accepted)
    battle = replace(battle, audits=(*battle.audits, audit))
    return Step(battle, (cards.audit(battle, caller.say),))


async def _rule(battle: Battle, caller: Caller) -> Step[Battle]:
    calls_before = caller.calls

    def accept(answer: RulingAnswer) -> Ruling:
        ruling = answer.accepted()
        # Only the first answer is sent back for this, since a cook may rightly call an aubergine an eggplant.
        if caller.calls == calls_before + 1 and leaves_out(ruling, battle.ingredients):
            raise Unfit('"ingredients" must list every ingredient of the duel, by its name and with an amount.')
        return ruling

    ruling = await caller.ask(prompts.judge(battle, caller.say), RulingAnswer, accept)
    battle = replace(battle, rulings=(*battle.rulings, ruling))
    if battle.over:
        return Step(battle, (cards.ruling(battle, caller.say), cards.menu(battle, caller.say)), "finished")
    return Step(battle, (cards.ruling(battle, caller.say),))


_TURNS = {"alchemist": _propose, "accountant": _audit, "judge": _rule}

# Five rounds take 15 calls; the rest are for repairs.
BATTLE = Script(Battle, _step, cards.board, most_calls=24)
