"""Steps, children and pets decide where a party sits. Today is Wednesday 8 May."""

import pytest

from tests.harness import talk, venue

ROOM = (
    venue(tables=(("A", 8),))
    + """
[[venue.table]]
name = "L"
seats = 4
area = "loft"
step_free = false
children = false

[[venue.table]]
name = "H"
seats = 12
min_seats = 9
area = "hall"
step_free = false

[[venue.table]]
name = "Y"
seats = 6
area = "yard"
pets = true
"""
)
DRAFT = "table for 4 on Friday at 7pm"


@pytest.fixture
async def bot(open_bot):
    return await open_bot(ROOM)


async def tables(bot):
    return [each.tables for each in await bot.bookings()]


@pytest.mark.parametrize(
    ("text", "table"),
    [
        (DRAFT, "L"),
        (f"{DRAFT}, my dad uses a wheelchair", "Y"),
        (f"{DRAFT}, my gran can't do stairs", "Y"),
        ("金曜19時に4名、祖母は足が悪いです", "Y"),
        (f"{DRAFT}, he can manage stairs", "L"),
        ("table for 2 adults and 2 kids on Friday at 7pm", "Y"),
        ("金曜19時に大人2人と子ども2人", "Y"),
        (f"{DRAFT}, we're bringing our dog", "Y"),
        (f"{DRAFT}, I have a guide dog", "L"),
    ],
)
async def test_the_smallest_table_that_suits_them_is_given(bot, text, table):
    await talk(bot, text, "yes")
    assert await tables(bot) == [(table,)]


async def test_a_need_that_comes_later_moves_the_booking(bot):
    await talk(bot, DRAFT, "yes", "one of us uses a wheelchair", "yes")
    assert await tables(bot) == [("Y",)]


async def test_the_area_is_free_again_once_the_need_is_taken_back(bot):
    await talk(bot, f"{DRAFT}, we're bringing our dog", "yes", "remove the note about the dog", "yes")
    assert [each.areas for each in await bot.bookings()] == [()]


async def test_a_party_too_large_for_the_level_tables_is_told_and_may_take_the_steps(bot):
    reply = await talk(bot, "table for 10 on Friday at 7pm, my dad uses a wheelchair")
    assert "steps to the loft or hall" in reply.text and "at most 8 people" in reply.text
    assert [label for label in reply.buttons if "anyway" in label] == ["hall anyway"]
    assert "steps to the" in (await talk(bot, "hall anyway")).text
    await talk(bot, "yes")
    assert await tables(bot) == [("H",)]


async def test_a_wish_for_an_area_gives_way_to_the_rule_on_pets(bot):
    reply = await talk(bot, f"{DRAFT}, we're bringing our dog", "in the loft please")
    assert "Pets can come only into the yard." in reply.text
    await talk(bot, "yes")
    assert await tables(bot) == [("Y",)]


async def test_they_are_not_told_that_they_may_be_moved_anywhere(bot):
    reply = await talk(bot, f"{DRAFT}, my dad uses a wheelchair", "yes", "where are we sitting?")
    assert "You won't be moved to loft or hall" in reply.text


async def test_children_are_not_noted_where_they_may_sit_anywhere(open_bot):
    bot = await open_bot(ROOM.replace("children = false\n", ""))
    await talk(bot, "table for 2 adults and 2 kids on Friday at 7pm", "yes")
    assert [each.notes for each in await bot.bookings()] == [()]


async def test_a_party_too_large_for_one_level_table_is_offered_two(bot):
    reply = await talk(bot, "table for 10 on Friday at 7pm, my dad uses a wheelchair")
    assert "not be in the same room" in reply.text
    await talk(bot, "Two tables: 5 and 5", "yes", "yes")
    assert sorted(await tables(bot)) == [("A",), ("Y",)]
    assert (await talk(bot, "where are we sitting?")).text.count("5 people: Seating") == 2


@pytest.mark.parametrize("note", ["note: our spaniel is coming", "note: our 5 year old is coming"])
async def test_a_breed_or_an_age_says_as_much(bot, note):
    await talk(bot, DRAFT, note, "yes")
    assert await tables(bot) == [("Y",)]


@pytest.mark.parametrize(("text", "is_told"), [("table for 6 on Friday at 7pm", True), (DRAFT, False)])
async def test_a_party_is_told_before_it_is_seated_outdoors(open_bot, text, is_told):
    bot = await open_bot(ROOM.replace('"yard"', '"garden"'))
    assert ("Seating for now" in (await talk(bot, text)).text) == is_told


@pytest.mark.parametrize(("answers", "table"), [(["yes"], "Y"), (["Keep: loft", "yes"], "L")])
async def test_a_room_with_steps_is_given_up_for_a_later_need_unless_they_keep_it(bot, answers, table):
    await talk(bot, f"{DRAFT} in the loft", "yes", "one of us uses a wheelchair", *answers)
    assert await tables(bot) == [(table,)]


async def test_saying_downstairs_again_is_no_further_note(bot):
    await talk(bot, f"{DRAFT}, my dad uses a wheelchair", "yes, downstairs please")
    assert [len(each.notes) for each in await bot.bookings()] == [1]


@pytest.mark.parametrize(("note", "table"), [("one of us is deaf", "L"), ("one of us is disabled", "Y")])
async def test_an_access_need_keeps_them_off_steps_unless_it_is_of_another_kind(bot, note, table):
    await talk(bot, f"{DRAFT}, {note}", "yes")
    assert await tables(bot) == [(table,)]


async def test_a_need_is_noted_with_a_warning_where_the_party_cannot_be_moved(bot):
    reply = await talk(bot, "table for 10 on Friday at 7pm", "yes", "one of us uses a wheelchair")
    assert "steps to the loft or hall" in reply.text
    await talk(bot, "yes")
    assert [(each.tables, len(each.notes)) for each in await bot.bookings()] == [(("H",), 1)]


async def test_the_second_table_of_a_party_is_in_the_room_of_the_first_if_it_can_be(open_bot):
    garden = '[[venue.table]]\nname = "G"\nseats = 5\narea = "garden"\n'
    bot = await open_bot(venue(tables=(("A", 6), ("B", 6))) + garden)
    await talk(bot, "table for 11 on Friday at 7pm", "yes", "yes", "yes")
    assert sorted(await tables(bot)) == [("A",), ("B",)]


@pytest.mark.parametrize(("text", "table"), [("Can I bring my spaniel? If so", "Y"), ("Do you allow dogs?", "L")])
async def test_only_a_pet_of_their_own_decides_the_table(bot, text, table):
    await talk(bot, f"{text} {DRAFT}", "yes")
    assert await tables(bot) == [(table,)]


@pytest.mark.parametrize("wish", ["can we sit indoors instead", "can we sit in the main room instead"])
async def test_a_party_can_move_in_from_a_yard(bot, wish):
    await talk(bot, "table for 6 on Friday at 7pm in the yard", "yes", wish, "yes")
    assert await tables(bot) == [("A",)]


async def test_a_series_that_only_avoids_steps_is_not_said_to_be_in_the_yard(bot):
    reply = await talk(bot, "table for 4 on May 10 and May 17 at 7pm, my dad uses a wheelchair", "yes")
    assert ("confirmed" in reply.text, "Seating: yard" in reply.text) == (True, False)
