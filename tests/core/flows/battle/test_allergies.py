from dataclasses import replace

import pytest

from core.book.booking import Group, Member
from core.book.notes import Note
from core.catalogue import catalogue
from core.flows.battle.allergies import Avoided
from core.flows.battle.foods import _lexicon, allergens_of_recipe
from core.messages import Place
from tests.fakes.cooks import answer, script_battle
from tests.harness import ONE_TABLE, every_booking

DINNER = Place("chat", "general", "dinner")


@pytest.mark.parametrize(
    ("line", "allergens"),
    [
        ("2 tbsp peanut butter", "peanut"),
        ("1 tbsp soy sauce", "gluten soy"),
        ("gluten-free soy sauce", "soy"),
        ("200 ml almond milk", "tree_nut"),
        ("Eggplant, nutmeg, butternut squash, oyster mushrooms, coconut cream", ""),
        ("4 anchovies and 2 egg yolks", "egg fish"),
        ("フライパンで静かに、なめらかになるまで。スイカ、片栗粉、唐辛子、ココナッツミルク", ""),
        ("かに 100g、生クリーム", "crustacean milk"),
        ("豆乳 200ml", "soy"),
        ("ﾋﾟｰﾅｯﾂ", "peanut"),
    ],
)
def test_the_common_allergens_of_a_line(line, allergens):
    assert {key for keys in allergens_of_recipe([line], []).values() for key in keys} == set(allergens.split())


def test_a_step_can_bring_in_a_food_but_may_shorten_a_listed_one():
    found = allergens_of_recipe(["oat milk"], ["Warm the milk.", "Scatter with sesame."])
    assert found == {"milk": set(), "sesame": {"sesame"}}


def test_every_allergen_has_a_name():
    assert all(catalogue("en")(f"battle.allergen.{key}") for keys in _lexicon("allergen")[1].values() for key in keys)


@pytest.mark.parametrize(
    ("note", "barred", "allowed"),
    [
        ("nut allergy", "30 g pesto", "a pinch of nutmeg"),
        ("Ben is coeliac", "200 g spaghetti", "rice noodles"),
        ("gluten-free", "1 tbsp soy sauce", "gluten-free pasta"),
        ("no dairy", "20 g parmesan", "oat milk"),
        ("allergic to shellfish", "むきえび 100g", "鮭 2切れ"),
        ("卵アレルギー", "2 tbsp mayonnaise", "1 eggplant"),
        ("severe allergy to lychees and the oil", "6 lychee, peeled", "olive oil and the salt"),
        ("can't eat mushrooms", "4 shiitake", "1 leek"),
        ("娘がパパイヤアレルギーです", "パパイヤソース 大さじ1", "玉ねぎ 2人分"),
        ("さくらんぼのアレルギーがあります", "さくらんぼ 6粒", "りんご 1個"),
        ("かにが食べられない", "カニ缶 1個", "静かに混ぜる"),
    ],
)
def test_a_note_bars_its_foods_in_either_language(note, barred, allowed):
    avoided = Avoided.of([note])
    assert avoided.found_in([barred]) and not avoided.found_in([allowed])


@pytest.fixture
async def dinner(channel):
    """Ann's, with her own allergy and one that Priya gave privately."""
    for text in ("table for 3 tomorrow at 7pm, sesame allergy", "yes"):
        await channel.play(text, place=DINNER)
    (booking,) = await every_booking(channel.services.store)
    priya = Member("chat:priya", "Priya", (Note("Priya is allergic to peanuts", "allergy"),))
    await channel.services.store.run(lambda tx: tx.bookings.save(replace(booking, group=Group((priya,)))))


async def test_a_recipe_with_the_partys_allergen_is_sent_back_and_nobody_is_named(channel, server, dinner):
    script_battle(server, [90], pitch="Behold! It is perfectly safe. No allergy can touch it.")
    satay = answer("RulingAnswer", steps=["Serve with satay sauce."])
    server.script("RulingAnswer", satay, answer("RulingAnswer"))
    cards = channel.under(await channel.play("battle tomato, miso", place=DINNER))
    shown = "\n".join(card.plain() for card in cards).lower()
    assert all("peanuts, sesame" in request.user and "priya" not in request.user.lower() for request in server.requests)
    assert "At fault: satay" in server.requests[-1].user
    assert "found no match. that is no guarantee" in shown and cards[0].text == "Behold!"
    assert not any(word in shown for word in ("satay", "priya", "peanut", "sesame", "perfectly safe"))


async def test_a_recipe_that_keeps_the_allergen_is_never_posted(channel, server, dinner):
    script_battle(server, [90], ingredients=["tomato", "miso", "tahini"])
    cards = channel.under(await channel.play("battle tomato, miso", place=DINNER))
    assert "The battle ends here" in cards[-1].text and "tahini" not in "".join(card.plain() for card in cards)


async def test_such_an_ingredient_is_refused_privately_and_only_in_that_thread(channel, server, dinner):
    script_battle(server, [90])
    refusal = await channel.play("battle tomato, tahini", place=DINNER)
    assert refusal.only_for == "chat:ann" and "rules out “tahini”" in refusal.card.text
    assert "tahini" in (await channel.play("/battle tomato, tahini")).card.title
    assert "Barred" not in server.requests[0].user


async def test_an_allergy_noted_after_the_last_ruling_gets_a_warning(channel, server, dinner):
    await channel.open(ONE_TABLE, battle_pause=15)
    script_battle(server, [90])
    parent = await channel.play("battle tomato, miso", place=DINNER)
    await channel.play("I'm also allergic to soy", place=DINNER)
    await channel.play("next", place=DINNER)
    assert "Don't serve it there" in channel.under(parent)[-1].plain()
