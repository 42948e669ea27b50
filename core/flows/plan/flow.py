"""`/plan farewell dinner for 12, two vegans, 5000 yen each`, and "Book this" afterwards."""

from dataclasses import replace

from core.dialogue.commands import AddNotes, Command, SetDetails, StartBooking
from core.dialogue.run_commands import BookPlan, StartPlan
from core.flows import new
from core.flows.draft import edit
from core.flows.plan.chain import PLAN
from core.flows.plan.plan import Plan, Wish
from core.flows.routes import Handler
from core.flows.runs.answers import has_words
from core.flows.runs.control import is_bookable, runs_in
from core.flows.runs.launch import has_model, launch
from core.flows.runs.run import Run
from core.flows.turn import Turn
from core.reading.builtin import read
from core.reading.reading import Details


def start(turn: Turn, command: StartPlan) -> None:
    turn.flow = "plan"
    if not has_model(turn, "plan"):
        return
    task = " ".join(command.subject.split())
    if not has_words(task):
        turn.answer(turn.say("plan.no_task"))
        return
    # A task stands alone, even where a draft is waiting for an answer.
    context = replace(turn.scene.with_nothing_open().context(), stage="opening", day_in_hand=None)
    launch(turn, "plan", PLAN, Plan(task, Wish.of(read(task, context))))


def book(turn: Turn, command: BookPlan) -> None:
    """Open a draft with what is known of the plan whose button was tapped, or of the writer's latest one here."""
    runs = [turn.tx.records.get(Run, command.run)] if command.run else runs_in(turn.tx, turn.user, turn.place)
    own = [run for run in runs if run and run.owner == turn.user and is_bookable(run)]
    plan = turn.tx.records.get(Plan, own[-1].id) if own else None
    if plan is None or plan.outline is None:
        turn.draft_refused = True
        turn.answer(turn.say("plan.cannot_book"), private=True)
        return
    known = vars(replace(plan.wish, restaurant=plan.outline.restaurant)).copy()
    notes = known.pop("notes")
    new.start(turn, StartBooking())
    edit.set_details(turn, SetDetails(Details(**known)))
    edit.add_notes(turn, AddNotes(notes))


COMMANDS: dict[type[Command], Handler] = {StartPlan: start, BookPlan: book}
