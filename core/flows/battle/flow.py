"""`/battle tomato, miso`"""

import re

from core.catalogue import Catalogue
from core.dialogue.commands import Command
from core.dialogue.run_commands import StartBattle
from core.flows.battle.battle import Battle
from core.flows.battle.debate import BATTLE
from core.flows.battle.inedible import hazard_of
from core.flows.routes import Handler
from core.flows.runs.answers import has_words
from core.flows.runs.launch import has_model, launch
from core.flows.turn import Turn

MOST_INGREDIENTS = 8
LONGEST_INGREDIENT = 60

# A comma inside a number, as in "1,000-year egg", separates nothing.
_SEPARATOR = re.compile(r"[、，､﹐﹑،;；\n]|(?<!\d),|,(?!\d{3})")
_FOOD_EMOJI = re.compile("[\U0001f32d-\U0001f330\U0001f336\U0001f33d\U0001f344-\U0001f37c\U0001f950-\U0001f96f]")


def start(turn: Turn, command: StartBattle) -> None:
    turn.flow = "battle"
    if not has_model(turn, "battle"):
        return
    ingredients = _split(command.subject)
    if objection := _objection(ingredients, turn.say):
        turn.answer(objection)
    else:
        launch(turn, "battle", BATTLE, Battle(ingredients))


def _split(subject: str) -> tuple[str, ...]:
    found: dict[str, str] = {}
    for piece in _SEPARATOR.split(subject):
        name = " ".join(piece.split()).removeprefix("and ").rstrip(".。!！")
        if has_words(name) or _FOOD_EMOJI.search(name):
            found.setdefault(name.casefold(), name)
    return tuple(found.values())


def _objection(ingredients: tuple[str, ...], say: Catalogue) -> str | None:
    if not ingredients:
        return say("battle.no_ingredients", most=MOST_INGREDIENTS)
    if len(ingredients) > MOST_INGREDIENTS:
        return say("battle.too_many", given=len(ingredients), most=MOST_INGREDIENTS)
    for name in ingredients:
        if len(name) > LONGEST_INGREDIENT:
            return say("battle.too_long", start=name[:20].rstrip(), most=LONGEST_INGREDIENT)
        if hazard := hazard_of(name):
            return say(f"battle.refused.{hazard}", name=name)
    return None


COMMANDS: dict[type[Command], Handler] = {StartBattle: start}
