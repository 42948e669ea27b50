"""Words that start a battle or a plan, or are about one in this thread."""

from core.dialogue.commands import Command
from core.dialogue.edits import edits
from core.dialogue.run_commands import BookPlan, StartBattle, StartPlan, StopRun
from core.dialogue.scene import Scene
from core.reading.reading import Reading


def run_requests(reading: Reading, scene: Scene) -> list[Command]:
    if reading.intent == "battle":
        return [StartBattle(reading.subject)]
    if reading.intent == "plan":
        return [StartPlan(reading.subject)]
    if "stop" in reading.acts and scene.runs.playing:
        return [StopRun()]
    if "book_this" in reading.acts and scene.runs.plan_to_book and not scene.draft:
        return [BookPlan(), *edits(reading, scene)]
    return []
