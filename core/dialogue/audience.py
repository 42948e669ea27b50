"""Words in the thread of a battle that is being fought. They are for the cooks, unless they are plainly business."""

import re
from collections.abc import Sequence

from core.catalogue import catalogue, languages
from core.dialogue.commands import Command
from core.dialogue.run_commands import COOKS, Heckle, SkipPause, VoteForCook
from core.dialogue.scene import Scene
from core.guardrails.phrases import folded
from core.reading.reading import Reading


def from_the_audience(readings: Sequence[Reading], scene: Scene) -> list[Command]:
    """Empty unless the whole message is meant for the cooks."""
    run, message = scene.runs.battle, scene.message
    text = " ".join(message.text.split())
    if not run or not text or text.startswith(("/", "／")) or ("<@" in text and not message.addressed):
        return []
    if cook := next((cook for cook in COOKS if _says(text, "vote", cook)), None):
        return [VoteForCook(run, cook)]
    if scene.is_busy:
        return []
    if scene.runs.playing and _says(text, "skip"):
        return [SkipPause(run)]
    return [] if any(_is_business(reading, scene) for reading in readings) else [Heckle(run, text)]


def _says(text: str, phrase: str, cook: str = "") -> bool:
    """Whether the text is one of the phrases under `battle.typed`, in any language, and nothing more."""
    plain = folded(text).strip(" .!。")
    return any(
        re.fullmatch(say(f"battle.typed.{phrase}", cook=say(f"battle.typed.{cook}") if cook else ""), plain)
        for say in map(catalogue, languages())
    )


def _is_business(reading: Reading, scene: Scene) -> bool:
    """ "Make it vegan" and "add 2 eggs" are not. "Make it 8pm" and "cancel my booking" are."""
    if reading.intent in ("battle", "plan") or reading.names_booking or reading.code:
        return True
    if (reading.has_allergy or reading.retractions) and _has_a_dinner(scene):
        return True
    values = sum(map(bool, (reading.dates or reading.span, reading.times, reading.party_size)))
    if not reading.complete:
        return values > 1 or (values == 1 and reading.stated and reading.intent in ("new", "availability"))
    answers_us = scene.frame is not None and bool(reading.acts)
    if reading.gives_values or answers_us or reading.acts - {"yes", "no", "never_mind"}:
        return True
    return reading.stated and reading.intent != "off_topic" and not reading.notes


def _has_a_dinner(scene: Scene) -> bool:
    """One that the writer's allergy could be meant for."""
    return bool(scene.in_thread or scene.others_drafting or (scene.message.addressed and (scene.own or scene.tied)))
