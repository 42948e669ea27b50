"""Questions whose terms a model names, and which code works out. Today is Wednesday 8 May."""

import pytest

from tests.fakes.readings import play
from tests.harness import venue

FACTS = """[venue.facts]
corkage = "Corkage is £15 a bottle."
cake = "You may bring one, and we plate it for £12."
cover = "The cover charge is £3 a head."
deposit = "We take a deposit of £10 a head."
dogs = "Dogs stay outside."
kitchen = "The kitchen handles nuts."
"""
MENUS = """
[[venue.menu]]
name = "Set menu"
price = 38
[[venue.menu]]
name = "Tasting menu"
price = 70
minutes = 180
[[venue.menu]]
name = "Drinks plan"
price = 20
"""
DRAFT = "table for 6 on May 17 at 7pm"
ASKS = "what's the zorblat? => ask:what's the zorblat?="


@pytest.fixture
async def bot(open_bot, server):
    keys = 'currency = "GBP"\nservice_percent = 10\nstaff_channel = "terminal:staff"'
    venues = venue(keys, tables=(("A", 8),)).replace("[venue.facts]\n", FACTS) + MENUS
    return await open_bot(venues, openai_base_url=server.url, openai_model="scripted")


@pytest.mark.parametrize(
    ("terms", "figures"),
    [
        ("total Set menu", ["£228", "£250.80", "£41.80 each"]),
        ("total Set menu + Drinks plan", ["£348", "£382.80"]),
        ("total Set menu ×4 + Tasting menu ×2", ["£292", "£321.20"]),
        ("total Set menu + corkage ×2", ["adds £30, which makes £280.80", "£46.80 each", "£15 a bottle"]),
        ("total Set menu + cover + cake", ["adds £30, which makes £280.80"]),
        ("total Set menu /5", ["which makes £268.80", "Split between 5 people, it is £53.76 each"]),
        ("total Set menu -50.80 /5", ["that leaves £218.", "it is £43.60 each"]),
        ("total Set menu ×4 + Tasting menu ×2 /6", ["Split between 6 people, it is £56.53 each"]),
        ("total cake + corkage ×3", ["is £57."]),
        ("total <50", ["within £50 each:\nSet menu and cover charge (£44.80)\nThat includes"]),
        ("total Drinks plan <60", ["No menu fits", "Set menu, Drinks plan, and cover charge (£66.80)"]),
        ("duration Tasting menu", ["If you have the Tasting menu: The table is booked for 180 minutes, until 22:00"]),
    ],
)
async def test_code_works_out_what_a_model_names(bot, talk, terms, figures):
    reply = await talk(DRAFT, ASKS + terms)
    assert [each for each in figures if each not in reply.text] == [], reply.text
    await talk("yes")
    assert [(booking.menus, booking.notes) for booking in await bot.bookings()] == [((), ())]


@pytest.mark.parametrize("terms", ["total Set menu + deposit", "total Set menu 5 + Lobster 99"])
async def test_no_price_is_a_models_and_a_deposit_is_no_extra(talk, terms):
    reply = await talk(DRAFT, ASKS + terms)
    assert ("it is £250.80. That is £41.80 each." in reply.text, "adds" in reply.text) == (True, False), reply.text


async def test_with_no_party_a_sum_is_for_one(talk):
    assert "for 1 person comes to £58." in (await talk(ASKS + "total Set menu + Drinks plan")).text


async def test_drinks_that_are_asked_about_come_on_top_of_the_course(talk):
    assert "comes to £540." in (await talk(DRAFT, "the tasting menu", ASKS + "total Drinks plan")).text


async def test_drinks_for_some_are_in_the_total(talk):
    reply = await talk(
        DRAFT,
        "set menu all round, drinks plan except for the zorblat, so 5. total? => order:set menu all round=Set menu"
        " | order:drinks plan except for the zorblat, so 5=Drinks plan ×5 | ask:total?=total",
    )
    assert "Set menu ×6 and Drinks plan ×5 is £328." in reply.text


async def test_a_budget_and_a_total_are_both_answered(talk):
    question = "what's the zorblat total, and is it under £50 a head?"
    reply = await talk(DRAFT, "the set menu", f"{question} => ask:{question}=total")
    assert ("fits within £50" in reply.text, "it is £250.80" in reply.text) == (True, True), reply.text


async def test_a_menus_own_length_is_the_only_one_told(talk):
    reply = await talk(
        "how dear is the zorblat, how long? => ask:how dear is the zorblat=Tasting menu | ask:how long?=duration"
    )
    assert ("180 minutes" in reply.text, "120" in reply.text) == (True, False)


async def test_a_fact_on_nuts_bears_on_peanuts(talk):
    reply = await talk(
        "Al has a peanut allergy, is it zorblat? => allergy:Al has a peanut allergy | ask:is it zorblat?=allergens"
    )
    assert "The kitchen handles nuts." in reply.text


async def test_a_budget_quotes_the_cover_charge_that_it_counts(talk):
    assert "The cover charge is £3 a head." in (await talk(DRAFT, ASKS + "total <50")).text


async def test_a_number_in_a_question_beside_a_look_up_changes_no_party(talk):
    question = (
        "when is it? zorblat for 2 more or less? => list:when is it? | ask:zorblat for 2 more or less?=total Set menu"
    )
    assert "for 6 people comes to £228." in (await talk(DRAFT, "yes", question)).text


async def test_the_figures_of_a_sum_begin_no_booking(talk):
    question = "what would 8 zorblat on the set menu, at 140 a head?"
    reply = await talk(f"{question} => ask:{question}=total Set menu <140")
    assert (reply.asking, "for 8 people comes to £304." in reply.text) == ([], True), reply.text


async def test_a_rule_for_pets_is_not_quoted_against_a_guide_dog(talk):
    reply = await talk("is my guide dog zorblat? => ask:is my guide dog zorblat?=dogs")
    assert ("outside" in reply.text, "not counted as a pet" in reply.text) == (False, True)


async def test_whoever_brings_a_cake_hears_what_that_costs(talk):
    reply = await talk(DRAFT, "we'll zorblat a cake => note:we'll zorblat a cake=occasion")
    assert "we plate it for £12" in reply.text


async def test_the_total_needs_no_model(talk):
    assert "comes to £228." in (await talk(DRAFT, "the set menu", "yes", "and the total?")).text


async def test_whether_the_kitchen_will_be_told_is_no_question_about_a_dish(talk):
    reply = await talk(f"{DRAFT}, nut allergy", "will the zorblat be told? => ask:will the zorblat be told?=allergens")
    assert ("goes to the staff with your booking" in reply.text, "in a dish" in reply.text) == (True, False)


async def test_how_late_they_may_stay_is_not_the_hours(talk):
    reply = await talk(DRAFT, "ぞるぶら、何時までいられる？ => ask:何時までいられる？=hours | chat:ぞるぶら")
    assert "21:00までです" in reply.text


async def test_with_no_party_those_who_pay_are_the_party(talk):
    assert "for 7 people comes to £266." in (await talk(ASKS + "total Set menu /7")).text


async def test_the_hours_are_those_of_the_table_in_hand(talk):
    reply = await talk(DRAFT, ASKS + "hours")
    assert ("On Fri 17 May" in reply.text, "Tue" in reply.text) == (True, False)


async def test_whether_the_baby_counts_is_answered(talk):
    reply = await talk(DRAFT, "yes", "zorblat, does the baby count? => chat:zorblat | list:does the baby count?")
    assert reply.text.startswith("I have you down as 6 people.")


async def test_whoever_asks_for_the_latest_table_is_told_it(talk):
    reply = await talk(DRAFT, "how late can we zorblat? => time:how late can we zorblat?=latest")
    assert "The latest that I have is 01:00." in reply.text


async def test_an_evenings_cover_charge_is_not_due_at_lunch(open_bot, server):
    facts = '[venue.facts]\ncover = "At dinner the cover charge is £3 a head."'
    venues = venue(hours="12:00-22:00").replace("[venue.facts]", facts)
    bot = await open_bot(venues, openai_base_url=server.url, openai_model="scripted")
    reply = await play(bot, server, ["table for 4 on May 17 at 12:30pm", ASKS + "cover"])
    assert ("does not apply to your table" in reply.text, "For 4 people" in reply.text) == (True, False)


async def test_how_long_the_drinks_flow_is_for_staff_to_say(talk):
    reply = await talk(DRAFT, "how long is the zorblat? => ask:how long is the zorblat?=Drinks plan")
    assert ("£" in reply.text, "to the staff" in reply.text) == (False, True)


async def test_a_time_that_cannot_be_booked_is_not_taken_for_the_start(talk):
    question = "how long can we stay? zorblat at 3am"
    assert "until 21:00" in (await talk(DRAFT, f"{question} => ask:how long can we stay?=duration")).text


async def test_a_question_beside_a_message_for_staff_is_answered(talk):
    reply = await talk("I left my zorblat. When d'you frob? => staff:I left my zorblat | ask:When d'you frob?=hours")
    assert ("passed your message" in reply.text, "17:00" in reply.text) == (True, True)
