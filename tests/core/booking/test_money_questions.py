"""Totals, the service charge and budgets, and facts that stand under another topic. Today is Wednesday 8 May."""

from decimal import Decimal

import pytest

from core.catalogue import catalogue
from tests.harness import venue

MENUS = """
[[venue.menu]]
name = "Set menu"
price = 36
[[venue.menu]]
name = "Tasting menu"
price = 60
[[venue.menu]]
name = "Drinks plan"
price = 20
"""
SERVICE = 'currency = "GBP"\nservice_percent = 12.5\nservice_min_party = 4\nservice_hours = "18:00-22:00"'
FACTS = """[venue.facts]
drinks = "You may bring your own wine for £12.50 a bottle."
children = "We have two high chairs."
dogs = "Dogs may sit in the garden."
diets = "The pasta can be made without gluten. There is a vegetarian menu."
payment = "Cards only. A service charge is added for larger parties."
"""


@pytest.fixture
def ask(open_bot):
    async def ask(*messages, keys=SERVICE):
        venues = venue().replace("[venue.facts]", FACTS).replace("timezone", f"{keys}\ntimezone", 1) + MENUS
        bot = await open_bot(venues)
        return [await bot.say("ann", text) for text in messages][-1].text

    return ask


@pytest.mark.parametrize(
    ("language", "amount", "currency", "shown"),
    [
        ("en", "1234.00", "GBP", "£1,234"),
        ("en", "39.605", "USD", "$39.61"),
        ("en", "38.5", None, "38.50"),
        ("en", "38", "CHF", "CHF 38"),
        ("en", "4950.5", "JPY", "¥4,951"),
        ("ja", "4500", "JPY", "4,500円"),
    ],
)
def test_an_amount_is_written_as_its_currency_is(language, amount, currency, shown):
    assert catalogue(language).money(Decimal(amount), currency) == shown


async def test_a_total_includes_the_service_charge(ask):
    reply = await ask("table for 4 on May 17 at 7pm, set menu", "how much is that with service?")
    assert "comes to £144. With the 12.5% service charge, it is £162. That is £40.50 each." in reply


@pytest.mark.parametrize("table", ["for 3 on May 17 at 7pm", "for 4 on May 17 at 5pm"])
async def test_a_table_outside_the_terms_pays_no_service(ask, table):
    assert "does not apply" in await ask(f"table {table}", "is there a service charge?")


async def test_with_no_table_in_hand_only_the_rule_is_told(ask):
    assert (await ask("is there a service charge?")).endswith("4 or more when the table is booked for 18:00 to 22:00.")


async def test_a_total_warns_of_a_charge_that_only_a_fact_tells_of(ask):
    reply = await ask("table for 4 on May 17 at 7pm, set menu", "how much is that?", keys="")
    assert "comes to 144. That is 36 each.\nCards only. A service charge is added" in reply


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("can the price stay under £50 each?", "within £50 each:\nSet menu (£40.50)\nThat includes"),
        ("can the price stay under £280?", "within £70 each:\nSet menu (£40.50)\nTasting menu (£67.50)"),
        ("can the price stay under £30 each?", "No menu fits within £30 each. The nearest is:\nSet menu (£40.50)"),
    ],
)
async def test_a_budget_gets_the_menus_that_fit(ask, question, answer):
    assert answer in await ask("table for 4 on May 17 at 7pm", question)


async def test_a_fact_is_found_under_another_topic(ask):
    assert await ask("what's the corkage?") == "You may bring your own wine for £12.50 a bottle."


async def test_a_vegetarian_menu_is_not_offered_as_a_vegan_one(ask):
    assert "no information" in await ask("do you do vegan food?")


@pytest.mark.parametrize(("allergy", "is_told"), [("my dad is coeliac", True), ("nut allergy", False)])
async def test_a_fact_about_their_own_allergen_is_told_with_the_warning(ask, allergy, is_told):
    reply = await ask(f"table for 4 on May 17 at 7pm, {allergy}", "how do you handle allergens?")
    assert ("without gluten" in reply, "ask the staff" in reply) == (is_told, True)


async def test_the_last_seating_is_not_passed_off_as_last_orders(ask):
    reply = await ask("table for 4 on May 17 at 7pm", "when are last orders?")
    assert ("On Fri 17 May" in reply, "I don't know when the kitchen closes" in reply) == (True, True)


async def test_a_total_with_no_time_yet_is_given_with_and_without_service(ask):
    reply = await ask("table for 4 on May 17, set menu", "how much is that?")
    assert ("comes to £144." in reply, "The total is then £162." in reply) == (True, True)


async def test_their_own_bottles_are_added_to_the_total(ask):
    reply = await ask("table for 2 on May 17 at 7pm, set menu", "what's the price with two bottles of our own?")
    assert "adds £25, which makes £97." in reply


async def test_a_change_of_menu_is_told_as_a_difference_when_that_is_asked(ask):
    booked = ("table for 2 on May 17 at 7pm, set menu", "yes", "switch to the tasting menu")
    assert "£24 more each than Set menu" in await ask(*booked, "how much is the price difference?")


@pytest.mark.parametrize(
    ("wish", "told"),
    [
        ("we need three high chairs", "two high chairs"),
        ("we're bringing our dog", "garden"),
        ("I have a guide dog", ""),
    ],
)
async def test_a_fact_that_bears_on_a_wish_is_told_unasked(ask, wish, told):
    reply = await ask(f"table for 4 on May 17 at 7pm, {wish}")
    assert ("Good to know" in reply, told in reply) == (bool(told), True)
