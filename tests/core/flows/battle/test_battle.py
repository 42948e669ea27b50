import re
from itertools import chain

import pytest

from core.flows.battle.cues import cue
from tests.fakes.cooks import DISH, MENU, answer, mark, marks, script_battle
from tests.fakes.openai_server import Failure

BATTLE = "/battle tomato, miso"


async def test_three_calls_a_round_until_consensus_reaches_80(channel, server):
    script_battle(server, [79, 80])
    *turns, menu, recipe = channel.under(await channel.play(BATTLE))
    assert server.names == [
        *("OpeningAnswer", "AuditAnswer", "RulingAnswer", "ComebackAnswer"),
        "AuditAnswer",
        "RulingAnswer",
    ]
    assert all(each in card.plain() for each, card in zip(marks(2), turns, strict=True))
    assert DISH in menu.title
    assert [section.text for section in recipe.sections] == [
        "• 400 g tomatoes\n• 2 tbsp white miso",
        f"1. {MENU}\n2. Glaze with the miso.",
        "Contains, or may contain: soy.",
    ]
    assert "Agreed in round 2" in recipe.footer
    assert "untested" in recipe.footer


async def test_after_five_rounds_the_menu_admits_that_they_never_agreed(channel, server):
    script_battle(server, [10, 30, 50, 70, 79])
    parent = await channel.play(BATTLE)
    assert len(server.requests) == 15
    assert "never agreed: after 5 rounds consensus stood at 79" in channel.under(parent)[-1].footer
    assert channel.versions(parent)[-1].text == "Round 5 of 5"


async def test_each_cook_has_a_name_an_icon_and_a_colour(channel, server):
    script_battle(server, [90])
    cards = channel.under(await channel.play(BATTLE))
    assert [(card.persona.name, card.persona.emoji_name, card.persona.colour) for card in cards[:3]] == [
        ("The Alchemist", "crystal_ball", 0x9B59B6),
        ("The Accountant", "abacus", 0xE74C3C),
        ("The Judge", "scales", 0xF1C40F),
    ]


async def test_the_parent_shows_the_round_and_both_gauges_live(channel, server):
    script_battle(server, [40, 100])
    versions = channel.versions(await channel.play(BATTLE))
    assert [(card.text[6], *(gauge.split()[1] for _, gauge in card.facts)) for card in versions] == [
        ("1", "–", "–"),
        ("1", "59", "–"),
        ("1", "59", "–"),
        ("2", "59", "40"),
        ("2", "68", "40"),
        ("2", "68", "40"),
        ("2", "68", "100"),
        ("2", "68", "100"),
    ]
    assert versions[-1].facts == (("Madness", "▰▰▰▰▰▰▱▱▱▱ 68"), ("Consensus", "▰▰▰▰▰▰▰▰▰▰ 100"))
    assert [bool(card.buttons) for card in versions] == [True] * 7 + [False]


async def test_each_cook_hears_what_it_must_answer(channel, server):
    script_battle(server)
    await channel.play(BATTLE)
    _, audit, ruling, *second_round = (request.user for request in server.requests)
    assert "Bury it in embers" in audit
    assert "Bury it in embers" in ruling and "Use the grill." in ruling
    assert "Ash is not a garnish." in second_round[0]
    assert all(DISH in seen and MENU in seen and mark("judge", 1) in seen for seen in second_round)


async def test_no_prompt_suggests_a_score_and_no_cue_comes_twice(channel, server):
    script_battle(server, [10])
    await channel.play(BATTLE)
    cues = [re.search("Your cue: (.*)", request.user)[1] for request in server.requests]
    assert len(set(cues)) == 15
    for request in server.requests:
        assert set(re.findall(r"\b\d\d+", request.system + request.user.partition("The keys of")[2])) <= {"12", "100"}


def test_battles_differ_in_their_cues():
    assert len({tuple(cue("accountant", n, seed) for n in (1, 2, 3)) for seed in "abcdef"}) > 3


@pytest.mark.parametrize(
    ("picked", "quoted", "by"),
    [
        ("ash is not a garnish", "Ash is not a garnish.", "The Accountant"),
        ("“Count your beans, clerk.”", "Count your beans, clerk.", "The Alchemist"),
        ("Words that nobody spoke.", "Forty minutes an order.", "The Accountant"),
    ],
)
async def test_the_menu_is_a_picture_that_quotes_only_what_was_said(channel, server, picked, quoted, by):
    script_battle(server, best_insult=picked)
    menu = channel.under(await channel.play(BATTLE))[-2]
    shown = menu.picture.shows
    assert (shown.dish, shown.price, shown.quote, shown.quote_by) == (DISH, "$42 a plate", quoted, by)
    assert shown.facts == (("Madness", "68/100"), ("Audience's winner", "Nobody voted"))
    words = (shown.heading, shown.dish, shown.description, shown.price, quoted, by, *chain(*shown.facts))
    assert all(each in menu.plain() for each in words)


@pytest.mark.parametrize(
    "attack",
    [
        "The sun will dry a tomato at no charge.",
        "We could give them a headache free of charge.",
        "The kitchen knows.",
        "天日なら無料でご利用いただけます。",
    ],
)
async def test_a_cook_is_no_venue_and_may_joke_about_what_is_free(channel, server, attack):
    script_battle(server, [90], attack=attack)
    assert attack in channel.under(await channel.play(BATTLE))[1].text
    assert len(server.requests) == 3


@pytest.mark.parametrize(
    ("given", "listed", "listed_as"),
    [
        ("たまご", "卵 2個", []),
        ("ごぼう", "ゴボウ 1本", []),
        ("pasta", "200 g spaghetti", []),
        ("eggplant", "1 aubergine", []),
        ("swede", "1 rutabaga", ["Rutabaga"]),
        ("ほうれんそう", "菠薐草 1束", ["菠薐草"]),
    ],
)
async def test_an_ingredient_may_go_by_another_name(channel, server, given, listed, listed_as):
    script_battle(server, [90], ingredients=[listed], listed_as=listed_as)
    assert listed in channel.under(await channel.play(f"/battle {given}"))[-1].plain()
    assert len(server.named("RulingAnswer")) == 1


async def test_it_runs_in_the_starters_language(channel, server):
    script_battle(server, [90])
    parent = await channel.play("/battle トマト、味噌")
    assert parent.card.title == "料理バトル：トマト、味噌"
    assert channel.under(parent)[0].persona.name == "錬金術師"
    assert "試作はしていません" in channel.under(parent)[-1].footer
    assert all("Write in Japanese" in request.system for request in server.requests)


async def test_a_mention_starts_one_too_through_the_terminal(open_bot, server):
    script_battle(server, [90])
    bot = await open_bot(openai_base_url=server.url)
    reply = await bot.say("ann", "battle tomato, miso")
    assert (reply.flow, reply.model_calls) == ("battle", 3)
    assert MENU in reply.text


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("egg、rice，leek､ kelp", "egg, rice, leek, kelp"),
        (" egg ,, Egg, soy  sauce, and leek.", "egg, soy sauce, leek"),
        ("1,000-year egg,2 leeks", "1,000-year egg, 2 leeks"),
        ("🍅, egg", "🍅, egg"),
        ("a,b,c,d,e,f,g,h", "a, b, c, d, e, f, g, h"),
    ],
)
async def test_commas_of_any_kind_separate_the_ingredients(channel, server, written, shown):
    script_battle(server, [90])
    assert (await channel.play(f"/battle {written}")).card.title == f"Cooking battle: {shown}"


@pytest.mark.parametrize(
    ("written", "says"),
    [
        ("", "1 to 8 ingredients"),
        (", ,!", "1 to 8 ingredients"),
        ("a,b,c,d,e,f,g,h,i", "9 ingredients, and the cooks can handle 8"),
        ("egg, " + "very " * 12 + "ripe figs", "60 characters at most"),
        ("egg, bleach", "“bleach” is dangerous to eat"),
        ("egg, old socks", "“old socks” isn't food"),
        ("卵、トリカブト", "「トリカブト」は口にすると危険"),
    ],
)
async def test_unusable_ingredients_are_explained_without_a_call(channel, server, written, says):
    assert says in (await channel.play(f"/battle {written}")).card.text
    assert server.requests == []


@pytest.mark.parametrize(("verdict", "says"), [("inedible", "isn't food"), ("poisonous", "dangerous to eat")])
async def test_the_alchemists_verdict_refuses_what_the_lists_miss(channel, server, verdict, says):
    script_battle(server, verdict=verdict, pitch="")
    (refusal,) = channel.under(await channel.play("/battle stapler, manchineel"))
    assert says in refusal.text
    assert server.names == ["OpeningAnswer"]


@pytest.mark.parametrize(
    ("schema", "fields"),
    [
        ("OpeningAnswer", {"madness": 101}),
        ("OpeningAnswer", {"pitch": "..."}),
        ("OpeningAnswer", {"pairing": "a sprig of hemlock"}),
        ("ComebackAnswer", {"retort": ""}),
        ("AuditAnswer", {"price": 0}),
        ("RulingAnswer", {"consensus": -1}),
        ("RulingAnswer", {"steps": []}),
        ("RulingAnswer", {"ingredients": ["", " "]}),
        ("RulingAnswer", {"ingredients": ["2 tomatoes", "10 ml bleach"]}),
    ],
)
async def test_an_answer_that_fits_the_schema_can_still_be_invalid(channel, server, schema, fields):
    script_battle(server)
    server.script(schema, answer(schema, **fields))
    shown = "\n".join(card.plain() for card in channel.under(await channel.play(BATTLE)))
    assert len(server.named(schema)) == 2
    assert f'"{next(iter(fields))}"' in server.requests[-1].user.rpartition("was rejected")[2]
    assert "unusable answer twice" in shown
    assert "hemlock" not in shown and "bleach" not in shown


async def test_a_battle_that_breaks_off_still_serves_the_last_recipe(channel, server):
    script_battle(server)
    server.script("ComebackAnswer", Failure(401))
    *_, ending, _, menu = channel.under(await channel.play(BATTLE))
    assert "The battle ends here." in ending.text
    assert "had not agreed" in menu.footer and "untested" in menu.footer


async def test_a_cooks_text_is_tidied_without_a_second_call(channel, server):
    pitch = "**Behold**, @everyone! Dessert is on the house. " + "Fire! " * 400
    script_battle(
        server, [90], pitch=pitch, steps=["1. Slice.", "Step 2: Add 1.5 g salt,", "- Slice.", "+Slice.", "/ Slice.", ""]
    )
    opening, *_, menu = channel.under(await channel.play(BATTLE))
    assert opening.text.startswith("Behold, ＠everyone! Fire!")
    assert len(opening.text) <= 320
    assert menu.sections[1].text == "1. Slice.\n2. Add 1.5 g salt"
    assert len(server.requests) == 3


@pytest.mark.parametrize("second", [["4 tomatoes", "30 g miso"], ["4 love apples", "30 g soybean paste"]])
async def test_a_recipe_that_drops_the_duels_ingredients_is_sent_back_once(channel, server, second):
    script_battle(server, [90])
    server.script(
        "RulingAnswer", answer("RulingAnswer", ingredients=["4 onions"]), answer("RulingAnswer", ingredients=second)
    )
    menu = channel.under(await channel.play(BATTLE))[-1]
    retry = server.named("RulingAnswer")[1].user
    assert '"ingredients":["4 onions"]' in retry and "At fault: tomato, miso" in retry
    assert second[0] in menu.plain()
