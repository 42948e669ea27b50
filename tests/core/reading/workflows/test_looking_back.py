"""Words that point back at a note, a menu or a day, with a good model. Today is Wednesday 8 May."""

import pytest

from core.reading.workflows.schemas import Route
from tests.fakes.readings import written
from tests.harness import venue

EXTRAS = """
[[venue.table]]
name = "P1"
seats = 8
area = "private room"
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
DRAFT = "table for 4 on May 17 at 7pm"


@pytest.fixture
async def bot(open_bot, server):
    return await open_bot(venue(tables=(("A", 8),)) + EXTRAS, openai_base_url=server.url, openai_model="scripted")


@pytest.fixture
def talk(bot, server):
    async def play(*turns):
        for text, _, answer in (turn.partition(" => ") for turn in turns):
            if answer:
                server.script(Route, written(answer))
            reply = await bot.say("ann", text)
            assert reply.model_calls == bool(answer), text
        return reply

    return play


async def notes(bot):
    (booking,) = await bot.bookings()
    return [f"{'!' * (note.kind == 'allergy')}{note.text}" for note in booking.all_notes]


async def test_saying_who_dropped_out_leaves_the_notes_alone(bot, talk):
    await talk(
        f"{DRAFT}, one guest is pregnant",
        "two have zorblatted off, not the pregnant one => party:two have zorblatted off=-2 | chat:not the pregnant one",
        "yes",
    )
    assert (await notes(bot), (await bot.bookings())[0].party_size) == (["one guest is pregnant"], 2)


async def test_nobody_switches_from_a_course_to_a_drinks_plan(bot, talk):
    await talk(
        DRAFT,
        "4 cheapos and 2 of the zorblat => order:4 cheapos=Set menu ×4 | order:2 of the zorblat=Drinks plan ×2",
        "3 on the zorblat now => order:3 on the zorblat now=Drinks plan ×3",
        "yes",
    )
    assert await notes(bot) == ["Set menu ×4", "Drinks plan ×3"]


async def test_talk_of_gluten_adds_nothing_to_coeliac(bot, talk):
    await talk(
        f"{DRAFT}, my sister is coeliac",
        "yes",
        "did the gluten zorblat get written down? => list:did the gluten zorblat get written down?",
    )
    assert await notes(bot) == ["!my sister is coeliac"]


async def test_a_corrected_allergen_leaves_one_note(bot, talk):
    await talk(
        "5/17の19時に4名。父がエビアレルギーです",
        "エビちゃうわ、本人に聞いたらカニやったわ => remove_note:エビちゃうわ=父がエビアレルギーです"
        " | allergy:本人に聞いたらカニやったわ=父がカニアレルギー",
        "はい",
    )
    assert await notes(bot) == ["!父がカニアレルギー"]


async def test_a_wish_to_come_and_a_question_for_times_are_one_request(talk):
    reply = await talk(
        "We'd zorblat on May 17, four of us. What's going spare? => book:We'd zorblat | date:May 17=17 May"
        " | party:four of us=4 | free:What's going spare?"
    )
    assert (reply.draft["date"], reply.draft["party_size"], reply.asking) == ("2030-05-17", 4, ["time"])


async def test_a_day_that_is_out_is_shifted(bot, talk):
    await talk(
        DRAFT,
        "yes",
        "she can't do Friday, so zorblat it by a week => chat:she can't do Friday | change:zorblat it=B1"
        " | date:by a week=+7",
        "yes",
    )
    assert [booking.day.day for booking in await bot.bookings()] == [24]


async def test_a_look_up_does_not_lose_a_change_beside_it(bot, talk):
    await talk(
        DRAFT,
        "yes",
        "予約いつだっけ？それ1週間後ろにずらしたい => list:予約いつだっけ？ | change:それ=B1"
        " | date:1週間後ろにずらしたい=+7",
        "はい",
    )
    assert [booking.day.day for booking in await bot.bookings()] == [24]


@pytest.mark.parametrize(("topic", "said"), [("total", "comes to 152."), ("price", "Tasting menu")])
async def test_a_question_about_money_needs_no_menu_named(talk, topic, said):
    assert said in (await talk(f"{DRAFT}, the set menu", f"what's the damage? => ask:what's the damage?={topic}")).text


async def test_a_room_that_is_booked_is_confirmed_as_theirs(talk):
    reply = await talk(
        f"{DRAFT}, in the private room", "yes", "is the zorblat ours? => ask:is the zorblat ours?=private room"
    )
    assert "Your booking is for the private room" in reply.text


async def test_the_model_is_told_how_long_a_menu_takes(talk, server):
    await talk(DRAFT, "zorblat => chat:zorblat")
    assert "Tasting menu 70 180 min" in server.requests[-1].user
