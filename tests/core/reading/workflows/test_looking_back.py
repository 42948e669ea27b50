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


@pytest.mark.parametrize(
    ("topic", "said"), [("total", "comes to 152."), ("price", "comes to 152."), ("menu", "Tasting")]
)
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


async def test_a_party_that_is_split_keeps_its_day_and_time(bot, talk):
    await talk(
        "table for 14 on May 17 at 7pm",
        "two zorblats then, 8 and 6 => book:two zorblats then | party:8=8 | book:and 6 | party:6=6",
        "yes",
        "yes",
    )
    tables = {(each.day.day, each.local.hour, each.party_size) for each in await bot.bookings()}
    assert tables == {(17, 19, 8), (17, 19, 6)}


@pytest.mark.parametrize(
    ("note", "shown"),
    [("020 7946 0111", "[phone]"), ("a birthday cake for Zorb", "a birthday cake f…")],
)
async def test_a_note_is_taken_back_as_the_model_saw_it(bot, talk, server, note, shown):
    await bot.say("ann", DRAFT)
    server.script(Route, written(f"note:{note}=occasion"))
    await bot.say("ann", note)
    await talk(f"zorblat the last bit => remove_note:zorblat the last bit={shown}", "yes")
    assert await notes(bot) == []


@pytest.mark.parametrize(
    ("order", "total"),
    [
        ("3 cheapos and 1 posh => order:3 cheapos=Set menu ×3 | order:1 posh=Tasting menu ×1", "is 184."),
        ("3 cheapos => order:3 cheapos=Set menu ×3", "is 114."),
        ("cheapos for the adults => order:cheapos for the adults=Set menu", "I don't"),
    ],
)
async def test_a_total_goes_by_how_many_have_each_menu(talk, order, total):
    assert total in (await talk(DRAFT, order, "what's the damage? => ask:what's the damage?=total")).text


async def test_a_weekday_is_in_the_week_of_the_booking_that_is_meant(bot, talk):
    await talk(
        "table for 2 on May 9 at 7pm",
        "yes",
        DRAFT,
        "yes",
        "the zorblat has moved to Friday => change:the zorblat has moved=B2 | date:to Friday=Friday",
        "yes",
    )
    assert sorted(booking.day.day for booking in await bot.bookings()) == [10, 17]


async def test_a_report_does_not_swallow_a_cancellation(bot, talk):
    await talk(
        DRAFT,
        "yes",
        "book Chez Odile for 4 on May 24 at 7pm => book:book | restaurant:Chez Odile=Chez Odile | party:for 4=4"
        " | date:May 24=24 May | time:7pm=19:00",
        "yes",
        "Chez Odile confirmed. Torpedo the zorblat => phoned:Chez Odile confirmed=booked B1"
        " | cancel:Torpedo the zorblat=B2",
        "yes",
    )
    assert {each.day.day: each.status for each in await bot.bookings()} == {17: "cancelled", 24: "confirmed"}


async def test_a_long_list_of_people_is_added_up(talk):
    people = "Zed … Yara … Xan … Wim … Vic"
    reply = await talk(
        "May 17 at 7pm. Zed; Yara, perhaps; Xan; not Uma; Wim; Vic"
        f" => book:May 17 | date:May 17=17 May | time:7pm=19:00 | party:{people}=5 | chat:not Uma | chat:perhaps"
    )
    assert reply.draft["party_size"] == 5


async def test_a_note_in_two_pieces_is_not_lost_to_one_between_them(bot, talk):
    await talk(
        "It's Zorb's birthday on Thursday but we're celebrating on May 17, she'll be 9. 4 people at 7pm"
        " => book:we're celebrating | note:It's Zorb's birthday…she'll be 9=occasion | party:4 people=4"
        " | date:on Thursday but we're celebrating on May 17=17 May | time:7pm=19:00",
        "yes",
    )
    assert any("birthday" in note for note in await notes(bot))
