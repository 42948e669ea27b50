"""The thinking chain: split the task, settle each part, then write the plan."""

import asyncio
from dataclasses import replace
from typing import get_args

from core.flows.plan import cards
from core.flows.plan.answers import AdviceAnswer, IdeaAnswer, MergeAnswer, OutlineAnswer, PartsAnswer
from core.flows.plan.grounding import Grounds
from core.flows.plan.openings import find_openings
from core.flows.plan.plan import Outline, Part, Plan
from core.flows.plan.prompts import Agent, Prompts
from core.flows.runs.caller import Caller, Halt
from core.flows.runs.script import Script, Step
from core.lookup import Lookup


async def _step(plan: Plan, caller: Caller) -> Step[Plan]:
    lookup = Lookup(caller.services, caller.run.owner)
    openings = await find_openings(plan.wish, lookup)
    prompts = Prompts(plan, openings, caller.say)
    grounds = Grounds(plan, openings, caller.services.directory, caller.services.clock())

    if not plan.parts:
        await caller.moderate(plan.task)
        parts = await caller.ask(prompts.decompose(), PartsAnswer, lambda answer: answer.accepted(grounds))
        return Step(replace(plan, parts=parts))

    if plan.current:
        part = await _work_on(plan.current, caller, prompts, grounds)
        plan = plan.with_current(part)
        return Step(plan, (cards.part(plan, part, grounds, caller.say),) if part.done else ())

    outline = await _integrate(plan, caller, prompts, grounds)
    plan = replace(plan, outline=outline)
    # Looked up afresh, since a table may have gone while the model wrote.
    openings = await find_openings(replace(plan.wish, restaurant=outline.restaurant), lookup)
    return Step(plan, (cards.final(plan, outline, openings, caller.run),), "finished")


async def _integrate(plan: Plan, caller: Caller, prompts: Prompts, grounds: Grounds) -> Outline:
    """If the write-up cannot be repaired, the settled parts are the plan, and it says so."""
    try:
        return await caller.ask(prompts.integrate(), OutlineAnswer, lambda answer: answer.accepted(grounds))
    except Halt as halt:
        if halt.fault != "garbled" or not any(part.status == "settled" for part in plan.parts):
            raise
        opening = grounds.choose(None)
        restaurant = opening.venue.name if opening else plan.wish.restaurant
        return Outline(caller.say("plan.unwritten"), (), restaurant, ())


async def _work_on(part: Part, caller: Caller, prompts: Prompts, grounds: Grounds) -> Part:
    try:
        if part.status == "needs_advice":
            return await caller.ask(prompts.advise(part), AdviceAnswer, lambda answer: answer.accepted(part))
        merge = prompts.synthesise(part, await _ideas(part, caller, prompts))
        return await caller.ask(merge, MergeAnswer, lambda answer: answer.accepted(part, grounds))
    except Halt as halt:
        if halt.fault != "garbled":
            raise
        return replace(part, status="open")  # the model still answers, so the other parts can go on


async def _ideas(part: Part, caller: Caller, prompts: Prompts) -> dict[Agent, str]:
    """Both agents work at once. One idea is enough to go on with."""
    agents = get_args(Agent)
    asked = (caller.ask(prompts.think(agent, part), IdeaAnswer, IdeaAnswer.accepted) for agent in agents)
    results = dict(zip(agents, await asyncio.gather(*asked, return_exceptions=True), strict=True))
    for result in results.values():
        if isinstance(result, BaseException) and not isinstance(result, Halt):
            raise result
    if ideas := {agent: result for agent, result in results.items() if isinstance(result, str)}:
        return ideas
    raise next(result for result in results.values() if isinstance(result, Halt))


# Four parts that each need all their advice take 62 calls; the rest are for repairs.
PLAN = Script(Plan, _step, cards.board, most_calls=70)
