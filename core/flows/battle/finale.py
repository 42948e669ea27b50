"""How a battle ends: the menu, and then the Judge's last recipe."""

from core.catalogue import Catalogue
from core.dialogue.buttons import button
from core.dialogue.run_commands import Rematch, ShowHallOfFame
from core.flows.battle import cards
from core.flows.battle.allergies import Avoided
from core.flows.battle.battle import AGREED_FROM, Battle
from core.flows.battle.foods import allergens_of_recipe
from core.flows.runs.run import Run
from core.messages import Card, Section
from core.pictures import MenuPicture, Picture


def finale(battle: Battle, run: Run, avoided: Avoided) -> tuple[Card, Card]:
    return _menu(battle, run.say), _recipe(battle, run, avoided)


def _menu(battle: Battle, say: Catalogue) -> Card:
    last, insult = battle.rulings[-1], battle.rulings[-1].best_insult
    shown = MenuPicture(
        heading=say("battle.board.title", ingredients=say.listing(battle.ingredients)),
        dish=last.dish,
        description=last.description,
        price=cards.price(battle.price, say),
        facts=((say("battle.madness"), f"{battle.madness}/100"), (say("battle.menu.winner"), _winner(battle, say))),
        quote=insult.text if insult else "",
        quote_by=say(f"battle.name.{insult.cook}") if insult else "",
    )
    quote = say("battle.menu.quote", text=shown.quote, cook=shown.quote_by)
    return Card(
        last.description,
        title=say("battle.menu.title", dish=last.dish),
        facts=((say("battle.menu.price"), shown.price), *shown.facts),
        sections=(Section(say("battle.menu.insult"), quote),) if insult else (),
        footer=shown.heading,
        picture=Picture("menu.png", say("battle.menu.alt", dish=last.dish, price=shown.price), shown),
    )


def _winner(battle: Battle, say: Catalogue) -> str:
    names = [say(f"battle.name.{cook}") for cook in battle.favourites]
    if not names:
        return say("battle.menu.no_votes")
    key = "battle.menu.won" if len(names) == 1 else "battle.menu.tied"
    return say(key, cooks=say.all_of(names), votes=max(battle.votes), total=sum(battle.votes))


def _recipe(battle: Battle, run: Run, avoided: Avoided) -> Card:
    say, last = run.say, battle.rulings[-1]
    outcome = "agreed" if battle.agreed else "never_agreed" if battle.over else "unfinished"
    story = say(f"battle.menu.{outcome}", round=len(battle.rulings), consensus=last.consensus, needed=AGREED_FROM)
    return Card(
        title=say("battle.menu.recipe"),
        sections=(
            Section(say("battle.menu.ingredients"), "\n".join(f"• {line}" for line in last.ingredients)),
            Section(say("battle.menu.steps"), "\n".join(f"{n}. {step}" for n, step in enumerate(last.steps, 1))),
            Section(say("battle.menu.allergens"), _allergens(battle, avoided, say)),
        ),
        footer=say.sentences(story, say("battle.menu.untested")),
        buttons=(
            button(Rematch(run.id), say("battle.menu.rematch"), "primary"),
            button(ShowHallOfFame(run.id), say("battle.hall.button")),
        ),
    )


def _allergens(battle: Battle, avoided: Avoided, say: Catalogue) -> str:
    last = battle.rulings[-1]
    keys = {key for found in allergens_of_recipe(last.ingredients, last.steps).values() for key in found}
    names = say.listing(say(f"battle.allergen.{key}") for key in sorted(keys))
    contains = say("battle.menu.contains", allergens=names) if names else say("battle.menu.none_found")
    if not avoided:
        return contains
    # An allergy may have been noted since the last ruling.
    clashes = avoided.found_in(last.ingredients, last.steps)
    return say.sentences(contains, say("battle.menu.clashes" if clashes else "battle.menu.avoids"))
