"""`/battle tomato, miso`"""

import re

from core.catalogue import Catalogue
from core.dialogue.commands import Command
from core.dialogue.run_commands import Heckle, Rematch, ShowHallOfFame, SkipPause, StartBattle, VoteForCook
from core.flows.battle import audience, hall_of_fame
from core.flows.battle.allergies import Avoided
from core.flows.battle.battle import Battle
from core.flows.battle.debate import BATTLE
from core.flows.battle.inedible import hazard_of
from core.flows.routes import Handler
from core.flows.runs.answers import has_words
from core.flows.runs.launch import has_model, launch
from core.flows.runs.run import battle_in
from core.flows.turn import Turn

MOST_INGREDIENTS = 8
LONGEST_INGREDIENT = 60

# A comma inside a number, as in "1,000-year egg", separates nothing.
_SEPARATOR = re.compile(r"[、，､﹐﹑،;；\n]|(?<!\d),|,(?!\d{3})")
_FOOD_EMOJI = re.compile("[\U0001f32d-\U0001f330\U0001f336\U0001f33d\U0001f344-\U0001f37c\U0001f950-\U0001f96f]")


def start(turn: Turn, command: StartBattle) -> None:
    _start(turn, _split(command.subject))


def rematch(turn: Turn, command: Rematch) -> None:
    """Whoever taps is the new battle's starter."""
    turn.flow = "battle"
    if battle_in(turn.tx, turn.place):
        turn.answer(turn.say("battle.rematch.busy"), private=True)
    elif battle := turn.tx.records.get(Battle, command.run):
        turn.private = False
        _start(turn, battle.ingredients)
    else:
        turn.answer(turn.say("battle.rematch.too_old"), private=True)


def _start(turn: Turn, ingredients: tuple[str, ...]) -> None:
    turn.flow = "battle"
    if not has_model(turn, "battle"):
        return
    avoided = Avoided.at(turn.tx, turn.place)
    if objection := _objection(ingredients, turn.say):
        turn.answer(objection)
    elif barred := [name for name in ingredients if avoided.found_in([name])]:
        turn.answer(turn.say("battle.refused.allergen", name=turn.say.listing(barred)), private=True)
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


COMMANDS: dict[type[Command], Handler] = {
    StartBattle: start,
    Rematch: rematch,
    VoteForCook: audience.vote,
    Heckle: audience.heckle,
    SkipPause: audience.skip_pause,
    ShowHallOfFame: hall_of_fame.show,
}
