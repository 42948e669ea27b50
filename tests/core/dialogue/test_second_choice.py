"""Second choices of area and day, and areas that are not wanted. Today is Wednesday 8 May."""

import pytest

from tests.harness import venue

ROOMS = """
[[venue.table]]
name = "P1"
seats = 4
area = "private room"
[[venue.table]]
name = "T1"
seats = 8
area = "terrace"
"""


@pytest.mark.parametrize(
    "wish",
    [
        "the private room, or failing that the terrace",
        "private room if you can, terrace if not",
        "個室希望です。入らなければテラス席で",
        "個室が無理ならテラス席で",
    ],
)
@pytest.mark.parametrize(
    ("size", "is_taken", "area"), [(4, False, "private room"), (6, False, "terrace"), (4, True, "terrace")]
)
async def test_the_second_choice_is_booked_only_when_the_first_fails(open_bot, wish, size, is_taken, area):
    bot = await open_bot(venue() + ROOMS)
    if is_taken:
        await bot.say("bo", "table for 3 on Friday at 7pm in the private room")
        await bot.say("bo", "yes")
    await bot.say("ann", f"table for {size} on Friday at 7pm")
    await bot.say("ann", wish)
    await bot.say("ann", "yes")
    assert [booking.areas for booking in await bot.bookings() if booking.party_size == size] == [(area,)]


@pytest.mark.parametrize("wish", ["anything but the terrace", "any table but the terrace", "anywhere but the terrace"])
async def test_anything_but_an_area_is_not_that_area(open_bot, wish):
    bot = await open_bot(venue() + ROOMS)
    await bot.say("ann", "table for 2 on Friday at 7pm")
    assert "Seating: not terrace" in (await bot.say("ann", wish)).text


async def test_a_regular_table_is_none_in_the_private_room(open_bot):
    bot = await open_bot(venue() + ROOMS.replace("terrace", "座敷"))
    for text in ("金曜19時に2名、個室で", "はい"):
        await bot.say("ann", text)
    assert "private room → テーブル席" in (await bot.say("ann", "テーブル席に変更で")).text
    await bot.say("ann", "はい")
    assert [booking.tables != ("P1",) for booking in await bot.bookings()] == [True]


async def test_the_guest_hears_why_it_is_their_second_choice(open_bot):
    bot = await open_bot(venue(tables=(("A", 4),)))
    await bot.book("bo", "table for 4 on Friday at 7pm")
    reply = await bot.say("ann", "table for 4 on Friday, otherwise Saturday, at 7pm")
    assert ("Sat 11 May, 19:00" in reply.text, "is full" in reply.text, reply.asking) == (True, True, ["confirm"])


@pytest.mark.parametrize(
    ("text", "table"),
    [
        ("table for 4 at 7pm. If Thursday's no good then Friday", "Thu 9 May, 19:00"),
        ("table for 4 on Thursday at 7pm, if Thursday is no good then Friday", "Thu 9 May, 19:00"),
        ("table for 4 on Thursday at 7pm, if 7 is no good then 8", "Thu 9 May, 19:00"),
    ],
)
async def test_what_may_be_no_good_is_still_the_first_choice(open_bot, text, table):
    reply = await (await open_bot(venue())).say("ann", text)
    assert (table in reply.text, reply.draft["party_size"], reply.asking) == (True, 4, ["confirm"]), reply


async def test_a_second_area_that_fails_too_is_not_blamed(open_bot):
    bot = await open_bot(venue(tables=(("A", 10),)) + ROOMS)
    reply = await bot.say("ann", "table for 10 on Friday at 7pm, the private room, or failing that the terrace")
    assert "private room" in reply.text.splitlines()[0], reply.text


@pytest.mark.parametrize(
    ("words", "said"), [("a normal table please", "a regular table"), ("テーブル席でお願い", "テーブル席")]
)
async def test_a_regular_table_is_named_once(open_bot, words, said):
    bot = await open_bot(venue() + ROOMS.replace('area = "terrace"', ""))
    await bot.say("ann", "table for 2 on Friday at 7pm")
    assert (await bot.say("ann", words)).text.count(said) == 1


@pytest.mark.parametrize(
    ("wish", "question", "said"),
    [
        ("", "where are we sitting?", "Seating for now: terrace."),
        ("", "my bookings", "Seating for now: terrace."),
        ("", "どんな席ですか？", "現在terraceの予定"),
        (", on the terrace", "where are we sitting?", "Seating: terrace."),
    ],
)
async def test_a_guest_can_learn_where_they_sit(open_bot, wish, question, said):
    bot = await open_bot(venue(tables=(("A", 2),)) + ROOMS)
    await bot.book("ann", f"table for 6 on Friday at 7pm{wish}")
    assert said in (await bot.say("ann", question)).text
