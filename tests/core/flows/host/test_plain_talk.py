"""A yes acts or says why not, and words change only what they name."""

import pytest

from tests.harness import venue

ROOM = (
    venue('staff_channel = "terminal:staff"', (("7", 2), ("12", 6), ("14", 6)), hours="12:00-22:00")
    + """
[[venue.table]]
name = "20"
seats = 2
area = "terrace"
[[venue.menu]]
name = "2時間飲み放題"
[[venue.menu]]
name = "Cheese board"
"""
)


@pytest.fixture
async def bot(open_bot):
    return await open_bot(ROOM)


async def host(bot, words):
    return await bot.say("host", f"/host {words}")


async def phoned(bot, words):
    return await bot.book("host", f"/host book {words}")


@pytest.mark.parametrize("change", ["to 5 people", "to 5 people at 8.30"])
async def test_a_pinned_party_that_outgrows_its_table_is_warned_of_and_saved(bot, change):
    booking = await phoned(bot, "Kim for 2 today 7pm at table 7")
    assert "⚠" in (await host(bot, f"change Kim {change}")).text
    await host(bot, "yes")
    now = await bot.booking(booking)
    assert (now.party_size, now.tables) == (5, ("7",))


@pytest.mark.parametrize(
    "words",
    ["wipe down table 12 before 9pm", "let Lee have another half hour", "order more lemons", "12番の電球が切れた"],
)
async def test_words_that_are_no_answer_leave_the_draft_alone(bot, words):
    booking = await phoned(bot, "Kim for 2 today 7pm")
    await host(bot, "change Kim to 8pm")
    await host(bot, words)
    await host(bot, "yes")
    now = await bot.booking(booking)
    assert (now.guest_name, now.minute, now.tables, now.notes) == ("Kim", 1200, booking.tables, ())


async def test_a_draft_ends_soon_after_another_command(bot):
    booking = await phoned(bot, "Kim for 2 today 7pm")
    await host(bot, "change Kim to 8pm")
    for _ in range(3):
        await host(bot, "sheet")
        await bot.wait(minutes=4)
    await host(bot, "yes")
    assert (await bot.booking(booking)).minute == 1140


@pytest.mark.parametrize(
    ("name", "note"),
    [
        ("森様", "飲み放題3名追加"),
        ("森様", "飲み放題 3名のみ"),
        ("森様", "3名だけ飲み放題"),
        ("森", "飲み放題×3"),
        ("Kim", "cheese board for 3 only"),
        ("Kim,", "cheese board x3"),
    ],
)
async def test_a_count_beside_a_menu_is_a_note_for_the_kitchen(bot, name, note):
    booking = await phoned(bot, f"{name} for 5 today 7pm")
    await host(bot, f"change {name} {note}")
    await host(bot, "yes")
    now = await bot.booking(booking)
    assert (now.party_size, [each.text for each in now.notes]) == (5, [note])
    kitchen = (await host(bot, "kitchen")).text
    assert f"{now.menus[0]} · {note}" in kitchen
    assert f"{now.menus[0]}: {now.guest_name}" in kitchen


@pytest.mark.parametrize(
    ("words", "party"), [("Kim today 7pm cheese board for 4", 4), ("Kim today 7pm cheese board x2, 5 people", 5)]
)
async def test_a_menus_count_is_the_party_only_of_a_new_booking_with_no_other(bot, words, party):
    booking = await phoned(bot, words)
    assert (booking.party_size, booking.menus) == (party, ("Cheese board",))


@pytest.mark.parametrize("words", ["明日の予約", "木曜のご予約は？", "tomorrow's bookings"])
async def test_a_days_bookings_are_its_sheet(bot, words):
    booking = await phoned(bot, "Kim for 2 tomorrow 7pm")
    assert booking.code in (await host(bot, words)).text


@pytest.mark.parametrize(("words", "party"), [("木曜 2名増えて6名", 6), ("1人減って計3人", 3)])
async def test_the_total_after_a_step_is_the_party(bot, words, party):
    booking = await phoned(bot, "森様 明日19時 4名")
    await host(bot, f"変更 森様 {words}")
    await host(bot, "はい")
    assert (await bot.booking(booking)).party_size == party


async def test_tables_change_in_everyday_words_and_staff_hear_of_both_parties(bot):
    pair = [await phoned(bot, f"{name}様 今日19時 2名 {table}番") for name, table in (("森", 7), ("林", 12))]
    heard = (await host(bot, "森様と林様の席を入れ替えて")).in_thread("staff")
    assert (heard.count("森"), heard.count("林")) == (1, 1)
    await host(bot, "森様を14番に")
    await host(bot, "林 to table 12")
    assert [(await bot.booking(booking)).tables for booking in pair] == [("14",), ("12",)]


@pytest.mark.parametrize(
    ("words", "answer"),
    [
        ("we are closed next Tuesday and Wednesday, new floor", "Tue 14 May to Wed 15 May"),
        ("森様 来ない", "時間前"),
        ("give table 7 another half hour", "until 21:30"),
        ("could you swap those two", "/host swap"),
        ("order more lemons", "/host help"),
    ],
)
async def test_everyday_commands_get_a_short_answer(bot, words, answer):
    await phoned(bot, "森 for 2 today 7pm at table 7")
    text = (await host(bot, words)).text
    assert answer in text
    assert "/host report" not in text


async def test_a_party_at_the_door_is_not_on_the_waitlist(bot):
    assert "Waiting at the door: Kim" in (await host(bot, "queue Kim 2 wait 20")).in_thread("staff")


async def test_giving_up_an_area_leaves_no_note(bot):
    await phoned(bot, "Lee for 2 today 7pm, terrace")
    asked = await host(bot, "book Kim for 2 today 7pm, terrace")
    await bot.tap("host", asked.buttons["Any table is fine"])
    await host(bot, "yes")
    assert [(b.areas, b.notes) for b in await bot.bookings() if b.guest_name == "Kim"] == [((), ())]
