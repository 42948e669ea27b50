"""Words in the thread of a battle that is being fought."""

from collections.abc import Sequence

from core.dialogue.commands import Command
from core.dialogue.run_commands import Heckle
from core.dialogue.scene import Scene
from core.reading.reading import Reading


def from_the_audience(readings: Sequence[Reading], scene: Scene) -> list[Command]:
    """Empty unless the whole message is meant for the cooks."""
    if not scene.runs.battle or any(reading.complete for reading in readings):
        return []
    return [Heckle(scene.runs.battle, scene.message.text)]
