"""`/plan farewell dinner for 12, two vegans, 5000 yen each`, and "Book this" afterwards."""

from dataclasses import replace

from core.conversation.scene import Scene
from core.flows.plan.chain import PLAN
from core.flows.plan.plan import Plan, Wish
from core.flows.runs.answers import has_words
from core.flows.runs.control import is_bookable, runs_here
from core.flows.runs.launch import has_model, launch
from core.flows.runs.run import Run
from core.flows.turn import Turn
from core.reading.builtin import read
from core.reading.reading import Reading


def start(turn: Turn, subject: str) -> None:
    turn.flow = "plan"
    if not has_model(turn, "plan"):
        return
    task = " ".join(subject.split())
    if not has_words(task):
        turn.answer(turn.say("plan.no_task"))
        return
    # A task stands alone, even where a draft is waiting for an answer.
    context = replace(Scene(turn).context(), stage="opening", asked=frozenset(), offered_dates=())
    launch(turn, "plan", PLAN, Plan(task, Wish.of(read(task, context))))


def proposal(turn: Turn, run_id: str | None) -> Reading | None:
    """What is known of the plan whose button was tapped, or with no id of the user's latest plan in this thread.

    None, with nothing said, if there is no such plan or it is somebody else's.
    """
    runs = runs_here(turn) if run_id is None else [turn.tx.records.get(Run, run_id)]
    own = [run for run in runs if run and run.owner == turn.user and is_bookable(run)]
    plan = turn.tx.records.get(Plan, own[-1].id) if own else None
    if plan is None or plan.outline is None:
        return None
    known = replace(plan.wish, restaurant=plan.outline.restaurant)
    return Reading("new", stated=True, language=own[-1].language, complete=True, **vars(known))
